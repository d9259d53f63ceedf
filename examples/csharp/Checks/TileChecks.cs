using System;
using System.Collections.Concurrent;
using System.Linq;
using System.Threading;
using Vastmap;
using Vastmap.Map;
using static Expect;

static class TileChecks
{
    public static void TwoViewsShareTilesThatAreMadeOnceAndOffTheCallersThread()
    {
        var made = new ConcurrentQueue<(Region Region, Thread Thread)>();
        using var tiles = new TileCache((region, _) => made.Enqueue((region, Thread.CurrentThread)), threads: 3);
        MapView minimap = View(tiles, 200), fullMap = View(tiles, 1500);
        minimap.Frame();
        var large = Complete(fullMap).Tiles.Select(draw => draw.Image).ToHashSet();
        That(large.IsSupersetOf(Complete(minimap).Tiles.Select(draw => draw.Image)));
        Equal(made.DistinctBy(it => it.Region).Count(), made.Count);
        That(made.All(it => it.Thread != Thread.CurrentThread));
    }

    public static void AFlightKeepsTheCacheBoundedAndSparesAnotherViewsTiles()
    {
        using var tiles = new TileCache((_, _) => { }, capacity: 24);
        MapView still = View(tiles, 200), flying = View(tiles, 400);
        var before = Complete(still).Tiles;
        for (int step = 0; step < 60; step++)
        {
            flying.Camera.Pan(-300, 170);
            Complete(flying);
            That(tiles.Count <= 24);
        }
        That(still.Frame().Tiles.SequenceEqual(before));

        still.Suspend();
        for (int step = 0; step < 20; step++)
        {
            flying.Camera.Pan(-900, 0);
            Complete(flying);
        }
        Equal(tiles.Find(new TileKey(0, 0, 0)), null);
    }

    public static void AViewOf4KPansThereAndBackWithoutMakingATileTwice()
    {
        var made = new ConcurrentQueue<Region>();
        using var tiles = new TileCache((region, _) => made.Enqueue(region));
        var view = new MapView(tiles) { Camera = { Width = 3840, Height = 2160 } };
        foreach (int step in new[] { 0, 1920, 1920, -1920, -1920 })
        {
            view.Camera.Pan(step, 0);
            Complete(view);
        }
        That(made.Count > 256);
        Equal(made.Distinct().Count(), made.Count);
    }

    public static void AViewLargerThanTheCacheFillsItOnceAndIsStillCovered()
    {
        int made = 0;
        using var tiles = new TileCache((_, _) => Interlocked.Increment(ref made), capacity: 10);
        var view = View(tiles, 1500);
        Eventually(() => view.Frame() is not null && tiles.Count == 10);
        for (int frame = 0; frame < 300; frame++) Equal(view.Frame().Tiles.Count, 36);
        tiles.Dispose();
        Equal(made, 10);
    }

    public static void AnAncestorStandsInUntilTheTileIsReady()
    {
        using var finest = new ManualResetEventSlim();
        // Each pixel tells which group of four blocks it shows.
        using var tiles = new TileCache((region, rgba) =>
        {
            if (region.Level == 0) Eventually(() => finest.IsSet);
            for (int i = 0; i < rgba.Length / 4; i++)
            {
                long x = (region.X + i % 256) << region.Level, z = (region.Z + i / 256) << region.Level;
                (rgba[4 * i], rgba[4 * i + 1], rgba[4 * i + 3]) = ((byte)(x >> 2), (byte)(z >> 2), 255);
            }
        });
        var view = View(tiles, 300);
        view.Camera.Centre = new WorldPosition(new Block(-(1L << 61) - 300, 700));
        Eventually(() => view.Frame().Tiles.Count == 4);
        var early = view.Frame();
        finest.Set();
        That(!early.IsComplete);
        That(MapPainter.Paint(early).Rgba.SequenceEqual(MapPainter.Paint(Complete(view)).Rgba));
    }

    public static void TilesThatLeftTheViewAreNotStarted()
    {
        using var go = new ManualResetEventSlim();
        var made = new ConcurrentQueue<Region>();
        using var tiles = new TileCache((region, _) =>
        {
            made.Enqueue(region);
            Eventually(() => go.IsSet);
        }, threads: 1);
        var view = View(tiles, 1500);
        view.Frame();
        Eventually(() => made.Count == 1);
        view.Camera.Pan(-1e6, 0);
        view.Frame();
        go.Set();
        Complete(view);
        Equal(made.Count(region => region.X < 100_000), 1);
    }

    public static void AnInvalidatedTileStaysUntilItIsPaintedAgainEvenIfItWasUnderWay()
    {
        using var go = new ManualResetEventSlim(true);
        var (shade, begun) = ((byte)1, 0);
        using var tiles = new TileCache((region, rgba) =>
        {
            byte seen = shade;
            Interlocked.Increment(ref begun);
            Eventually(() => go.IsSet);
            rgba.Fill(seen);
        }, threads: 1);
        var view = View(tiles, 400);
        var before = Complete(view).Tiles;
        go.Reset();
        begun = 0;
        tiles.Invalidate(new Block(100, 100), new Block(90, 120));
        Eventually(() => begun == 1);
        That(!view.Frame().IsComplete && view.Frame().Tiles.SequenceEqual(before));
        shade = 2;
        tiles.Invalidate(new Block(100, 100), new Block(100, 100));
        go.Set();
        Equal(Complete(view).Tiles.Except(before).Single().Image.Rgba[0], 2);

        tiles.Paint = TileCache.PainterOf((x, z) => new Rgb((byte)x, (byte)z, 7));
        tiles.Invalidate();
        That(Complete(view).Tiles.All(it => it.Image.Rgba.AsSpan(4 * 258, 4).SequenceEqual<byte>([2, 1, 7, 255])));
    }

    public static void FailuresReachTheCaller()
    {
        using var world = World.Preset("flat");
        Refused(VastmapStatus.BadLayer, "`habitat`", () => new TileCache(world, "habitats"));
        using var tiles = new TileCache(world);
        world.Dispose();
        Throws<ObjectDisposedException>(() => Complete(View(tiles, 100)));
    }

    private static MapView View(TileCache tiles, int side) => new(tiles) { Camera = { Width = side, Height = side } };
}
