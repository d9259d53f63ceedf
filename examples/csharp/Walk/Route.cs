using System;
using System.Linq;
using System.Threading;
using Vastmap;
using Vastmap.Map;

/// <summary>A game without an engine: it walks a route, then saves its minimap and its full map.</summary>
static class Route
{
    private const double FrameSeconds = 1.0 / 30, MetresPerSecond = 7, SightMetres = 100;
    private static readonly WorldPosition Camp = new(new Block(1L << 60, -(1L << 60)));
    /// <summary>Metres from the camp.</summary>
    private static readonly (double X, double Z)[] Waypoints =
        [(260, -60), (420, -330), (760, -380), (980, -120), (900, 190), (640, 300)];

    public static void Walk(World world, string minimapPath, string fullMapPath)
    {
        using var loader = new Loader(world);
        using var population = new Population(world, randomSeed: 1);
        using var tiles = new TileCache(world);
        var fog = new Fog();
        var minimap = new MapView(tiles) { Camera = { Width = 384, Height = 384, BlocksPerPixel = 0.75 } };

        var explorer = Camp;
        foreach (var waypoint in Waypoints.Select(it => Camp.Moved(it.X, it.Z)))
        {
            while (StepToward(explorer, waypoint) is WorldPosition next)
            {
                explorer = next;
                loader.Update(explorer);
                // A game never waits. This one runs faster than time, so it lets the chunks catch up.
                while (loader.Pending.Count > 0)
                {
                    Thread.Sleep(1);
                    loader.Update(explorer);
                }
                population.Update(FrameSeconds, explorer, loader);
                fog.Reveal(explorer, SightMetres);

                minimap.Camera.Centre = explorer;
                minimap.Markers.Clear();
                minimap.Markers.AddRange(population.Animals.Select(it => new MapMarker(it.Position, it.Species.Color)));
                minimap.Markers.Add(new MapMarker(Camp, new Rgb(255, 200, 40), Radius: 6, Pinned: true));
                minimap.Markers.Add(new MapMarker(explorer, new Rgb(255, 64, 96), Radius: 5, Pinned: true));
                minimap.Frame();
            }
            Console.WriteLine(
                $"{explorer.Block.X},{explorer.Block.Z}: {loader.BiomeAt(explorer.Block)?.Name}, " +
                $"{loader.Chunks.Count} chunks, {loader.Chunks.Values.Sum(it => it.Plants.Count)} plants, " +
                $"{population.Animals.Count} animals");
        }
        Save(minimap, minimapPath);

        var fullMap = new MapView(tiles)
        {
            Camera = { Width = 960, Height = 600, BlocksPerPixel = 2, Centre = Camp.Moved(490, -40) },
            Fog = fog,
            FogOpacity = 170,
        };
        fullMap.Markers.AddRange(minimap.Markers.Where(marker => marker.Pinned));
        Save(fullMap, fullMapPath);
    }

    /// <summary>One frame's step, or null on arriving.</summary>
    private static WorldPosition? StepToward(WorldPosition from, WorldPosition goal)
    {
        var (dx, dz) = goal.OffsetFrom(from);
        double steps = double.Hypot(dx, dz) / (MetresPerSecond * FrameSeconds);
        return steps < 1 ? null : from.Moved(dx / steps, dz / steps);
    }

    private static void Save(MapView view, string path)
    {
        MapFrame frame;
        while (!(frame = view.Frame()).IsComplete) Thread.Sleep(1);
        Png.Write(MapPainter.Paint(frame), path);
        Console.WriteLine($"wrote {path}");
    }
}
