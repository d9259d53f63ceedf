using System;
using System.IO;
using System.Linq;
using Vastmap;
using Vastmap.Map;
using static Expect;

static class ViewChecks
{
    private static readonly WorldPosition Far = new(new Block((1L << 61) + 64, -(1L << 60) - 128));
    private static readonly Rgb White = new(255, 255, 255), Red = new(255, 0, 0);

    public static void TheMapShowsExactlyTheWorldsPixels()
    {
        using var world = World.Preset("flat");
        using var tiles = new TileCache(world);
        foreach (int level in new[] { 0, 1, 6, 40 })
        {
            var middle = Region.FromBlock(Far.Block, 300, 280, level);
            var centre = new WorldPosition(new Block(middle.X << level, middle.Z << level));
            var view = new MapView(tiles)
            {
                Camera = { Width = 300, Height = 280, Centre = centre, BlocksPerPixel = 1L << level },
            };
            var expected = new byte[4 * 300 * 280];
            world.FillRgba("biome", middle with { X = middle.X - 150, Z = middle.Z - 140 }, PlantStyle.Dots, expected);
            That(MapPainter.Paint(Complete(view)).Rgba.SequenceEqual(expected), $"level {level} is equal");
        }
    }

    public static void TheMapEndsWhereTheWorldEnds()
    {
        using var world = World.Preset("flat");
        using var tiles = new TileCache(world);
        foreach (var (edge, zoom) in new[] { (1, 1L), (-1, 1L), (1, 1L << 40), (-1, 1L << 40) })
        {
            var corner = new WorldPosition(new Block(edge * Block.Limit, edge * Block.Limit));
            var view = new MapView(tiles) { Camera = { Width = 40, Height = 40, Centre = corner, BlocksPerPixel = zoom } };
            var picture = MapPainter.Paint(Complete(view), Red);
            That(Pixel(picture, 20, 20) != Red && Pixel(picture, 20 - edge, 20 - edge) != Red);
            Equal((Pixel(picture, 20 + edge, 20), Pixel(picture, 20, 20 + edge)), (Red, Red));
        }
    }

    public static void TilesLeaveNoGapAtAnyZoom()
    {
        using var tiles = WhiteTiles();
        var view = new MapView(tiles) { Camera = { Width = 401, Height = 203, Centre = Far } };
        var random = new Random(1);
        for (int trial = 0; trial < 30; trial++)
        {
            view.Camera.BlocksPerPixel = Math.Pow(2, random.NextDouble() * 46 - 6);
            view.Camera.Pan(random.NextDouble() * 500, random.NextDouble() * 500);
            That(MapPainter.Paint(Complete(view)).Rgba.All(channel => channel == 255));
        }
    }

    public static void PanAndZoomAreExactFarFromTheOrigin()
    {
        var camera = new MapCamera { Width = 800, Height = 600, Centre = Far, BlocksPerPixel = 0.125 };
        camera.Pan(3, -1);
        Equal(camera.ToScreen(Far), (403, 299));
        var held = camera.ToWorld(70, 500);
        foreach (double factor in new[] { 1.3, 1e9, 0.001, 0.4, 77 })
        {
            camera.ZoomAt(70, 500, factor);
            var (x, y) = camera.ToScreen(held);
            That(double.Hypot(x - 70, y - 500) < 1e-6);
        }
        Throws<ArgumentOutOfRangeException>(() => camera.ZoomAt(0, 0, double.NaN));
    }

    public static void MarkersFollowTheirPlacesAndPinnedOnesWaitAtTheEdge()
    {
        using var tiles = WhiteTiles();
        var view = new MapView(tiles) { Camera = { Width = 100, Height = 100, Centre = Far, BlocksPerPixel = 2 } };
        view.Markers.Add(new MapMarker(Far.Moved(21, -41), Red));
        view.Markers.Add(new MapMarker(Far.Moved(4000, 2000), Red));
        view.Markers.Add(new MapMarker(Far.Moved(3200, 1600), Red, Radius: 10, Pinned: true));
        var frame = Complete(view);
        That(frame.Markers.Select(draw => (draw.X, draw.Y)).SequenceEqual([(60.5, 29.5), (90, 70)]));
        Equal(Pixel(MapPainter.Paint(frame), 60, 29), Red);

        view.Fog = new Fog();
        That(view.Frame().Markers.Single().Marker.Pinned);
    }

    public static void FogLiftsWhereThePlayerHasBeenAtEveryZoom()
    {
        using var tiles = WhiteTiles();
        var view = new MapView(tiles) { Camera = { Width = 200, Height = 200, Centre = Far }, Fog = new Fog() };
        Equal(Pixel(MapPainter.Paint(Complete(view)), 100, 100), view.FogColor);
        view.Fog.Reveal(Far, 50);
        var picture = MapPainter.Paint(view.Frame());
        Equal((Pixel(picture, 60, 100), Pixel(picture, 100, 165)), (White, view.FogColor));

        var image = view.Frame().Fog!.Value.Image;
        view.Fog.Reveal(Far, 40);
        Equal(view.Frame().Fog!.Value.Image, image);

        view.Camera.BlocksPerPixel = MapCamera.Furthest;
        picture = MapPainter.Paint(Complete(view));
        That(Pixel(picture, 103, 96).R > 200 && Pixel(picture, 130, 100) == view.FogColor);
    }

    public static void ATurnedMapHasNoGapAndPutsEachPlaceWhereTheCameraSays()
    {
        var spot = Far.Moved(60, 10);
        using var tiles = new TileCache(TileCache.PainterOf((x, z) =>
            Math.Abs(x - spot.Block.X) < 4 && Math.Abs(z - spot.Block.Z) < 4 ? Red : White));
        var view = new MapView(tiles) { Camera = { Width = 520, Height = 300, Centre = Far } };
        foreach (double heading in new[] { Math.Atan2(10, 60), 2, -0.7 })
        {
            view.Camera.Face(heading);
            var (picture, (x, y)) = (MapPainter.Paint(Complete(view)), view.Camera.ToScreen(spot));
            Equal(Pixel(picture, (int)x, (int)y), Red);
            That(picture.Rgba.Where((_, index) => index % 4 == 0).All(red => red == 255));
            That(double.Hypot(view.Camera.ToWorld(x, y).OffsetFrom(spot).X, view.Camera.ToWorld(x, y).OffsetFrom(spot).Z) < 1e-9);
            var (aheadX, aheadY) = view.Camera.ToScreen(Far.Moved(50 * Math.Cos(heading), 50 * Math.Sin(heading)));
            That(double.Hypot(aheadX - 260, aheadY - 100) < 1e-9);
        }
    }

    public static void AnIconPointsAlongItsHeading()
    {
        using var tiles = WhiteTiles();
        var view = new MapView(tiles) { Camera = { Width = 40, Height = 40, Centre = Far } };
        var redTop = new MapImage(1, 2, [255, 0, 0, 255, 0, 0, 0, 0]);
        view.Markers.Add(new MapMarker(Far, default, Radius: 10) { Icon = redTop, Heading = 0 });
        var picture = MapPainter.Paint(Complete(view));
        Equal((Pixel(picture, 25, 20), Pixel(picture, 15, 20), Pixel(picture, 32, 20)), (Red, White, White));
        view.Camera.Face(0);
        Equal(Pixel(MapPainter.Paint(Complete(view)), 20, 15), Red);
    }

    public static void AFrameMakesNoGarbageWhileTheMapMovesAndTurns()
    {
        using var tiles = WhiteTiles();
        var view = new MapView(tiles) { Camera = { Width = 1920, Height = 1080, Centre = Far }, Fog = new Fog() };
        double sum = 0;
        var reused = new MapFrame();
        void Lap(bool turns)
        {
            for (int step = 0; step < 100; step++)
            {
                view.Camera.Centre = Far.Moved(1 + step * (turns ? 4 : 0.03), 2);
                view.Camera.Rotation = turns ? step : 0;
                view.Fog?.Reveal(view.Camera.Centre, 100);
                view.Markers.Clear();
                view.Markers.Add(new MapMarker(Far, Red, Pinned: true));
                foreach (var tile in view.Frame(reused).Tiles) sum += tile.Target.Width;
            }
        }
        foreach (bool turns in new[] { false, true })
        {
            // The fog gets a new picture when it changes, or covers another area.
            if (turns) view.Fog = null;
            Eventually(() =>
            {
                long before = GC.GetAllocatedBytesForCurrentThread();
                Lap(turns);
                return GC.GetAllocatedBytesForCurrentThread() == before && view.Frame().IsComplete;
            });
        }
        That(sum > 0);
    }

    public static void FogSurvivesSavingAndRefusesOtherData()
    {
        var fog = new Fog();
        fog.Reveal(Far, 100);
        var stream = new MemoryStream();
        fog.Save(stream);
        var loaded = Fog.Load(new MemoryStream(stream.ToArray()));
        That(loaded.IsRevealed(Far.Moved(-90, 0).Block) && !loaded.IsRevealed(Far.Moved(-80, 80).Block));
        Throws<EndOfStreamException>(() => Fog.Load(new MemoryStream(stream.ToArray()[..^1])));
        Throws<InvalidDataException>(() => Fog.Load(new MemoryStream(new byte[40])));
        Throws<ArgumentOutOfRangeException>(() => fog.Reveal(Far, double.NaN));
    }

    private static TileCache WhiteTiles() => new((_, rgba) => rgba.Fill(255));

    private static Rgb Pixel(MapImage image, int x, int y)
    {
        int at = 4 * (y * image.Width + x);
        return new Rgb(image.Rgba[at], image.Rgba[at + 1], image.Rgba[at + 2]);
    }
}
