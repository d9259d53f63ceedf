using System;
using System.Linq;
using System.Numerics;
using Vastmap;
using static Expect;

static class GroundChecks
{
    private static readonly Block Village = new(3772, 1476);

    public static void APatchHoldsTheChunksGroundAndWhatStandsOnIt()
    {
        using var world = World.Preset("frontier");
        var (patch, chunk) = (world.MakePatch(PatchCoord.Holding(Village, 0), minPlantHeight: 0), world.MakeChunk(Village.Chunk(32)));
        Equal((patch.Origin, patch.Size, patch.Positions.Length), (chunk.Origin, 32, 33 * 33 + 128));
        That(chunk.Surface!.Heights.Select(it => (float)it).SequenceEqual(patch.Positions.Take(33 * 33).Select(it => it.Y)));
        That(chunk.Surface.Normals.SequenceEqual(patch.Normals.Take(33 * 33)) && patch.Triangles.Max() == 33 * 33 + 127);
        That(patch.Blends.Take(8).SequenceEqual(chunk.Surface.Blends.Take(8)) && patch.Roads.Max() == 255 && patch.Colors[^1] == 255);

        var wide = world.MakePatch(PatchCoord.Holding(Village, 5), minPlantHeight: 2);
        That(wide.Buildings.Count > 8 && wide.Bridges.All(it => it.IsBridge) && wide.Bridges.Count > 0);
        That(wide.Plants.Count > 500 && wide.Plants.All(it => it.Size.Y >= 2 && Math.Abs(it.MorphHeight - it.Position.Y) < 40));
        var coast = world.MakePatch(PatchCoord.Holding(world.FindWhere("water > 6", Village, 40_000)!.Value.At, 5));
        That(coast.WaterTriangles.Length > 0 && coast.WaterPositions[^1].Z == 1024 && coast.WaterMorphHeights.Length == 33 * 33);
        Equal(world.MakePatch(wide.Coord).Plants.Count, 0);
    }

    public static void AGameStreamsStandsAimsDigsAndTeleportsFarOut()
    {
        using var world = World.Preset("terrain");
        world.SetMemoryBudget(96 << 20);
        var start = world.FindSafePlace(world.FindWhere("height > 50 and slope < 9", new Block(1L << 60, 0), 1 << 20)!.Value.At, 64)!.Value;
        WorldPosition[] players = [new(start, 0.5, 0.5), new(start, 5000, 0)];
        var settings = TerrainSettings.Default with { ViewDistance = 300 };
        using var terrain = new TerrainStreamer(world, settings);
        using var loader = new Loader(world);
        using var population = new Population(world, 1);
        bool Frame()
        {
            terrain.FollowEdits(loader);
            loader.UpdateAround(players);
            terrain.UpdateAround(players);
            population.UpdateAround(0.05, players, loader);
            return terrain.Pending + loader.Pending.Count == 0;
        }
        Equal((loader.GroundAt(players[0]), terrain.GroundAt(players[0])), (null, null));
        Eventually(() => Frame() && population.Animals.Count > 0);
        That(loader.Chunks.Count == 162 && terrain.Patches.ContainsKey(PatchCoord.Holding(start, 0)) && world.MemoryUsed > 20 << 20);
        That(population.Animals.All(it => it.Height >= world.GroundAt(it.Position).Height && it.Normal.Y > 0.7));
        Equal(terrain.MorphRange(1).End, 255);

        var ground = world.GroundAt(players[0]);
        Equal(loader.GroundAt(players[0]), ground);
        var hit = loader.CastRay(players[0], ground.Height + 2, new Vector3(1, -1, 0), 50)!.Value;
        Equal(world.CastRay(players[0], ground.Height + 2, new Vector3(1, -1, 0), 50), hit);
        That(Math.Abs(world.GroundAt(hit.Position).Height - hit.Height) < 1e-3 && !hit.IsWater && hit.Biome == world.BiomeAt(hit.Position.Block));
        Equal(loader.CastRay(players[0], ground.Height + 2, Vector3.UnitY, 50), null);
        loader.Sculpt(new Sculpt(SculptTool.Lower, hit.Position, 4, 2));
        Eventually(Frame);
        That(terrain.GroundAt(hit.Position)!.Value.Height < hit.Height - 1.5);
        using (var none = new Edits(world)) terrain.SetEdits(none);
        Eventually(Frame);
        That(Math.Abs(terrain.GroundAt(hit.Position)!.Value.Height - hit.Height) < 1e-3);

        var target = players[0].Moved(1e7, 0);
        terrain.Prefetch(target);
        loader.Prefetch(target);
        Eventually(() => Frame() && terrain.IsReady(target) && loader.IsReady(target));
        terrain.Prefetch();
        That(!terrain.IsReady(target));
    }

    public static void NonsenseIsRefused()
    {
        using var world = World.Preset("terrain");
        using var terrain = new TerrainStreamer(world);
        Refused(VastmapStatus.OutOfRange, "finite", () => world.GroundAt(new WorldPosition(default, double.NaN)));
        Refused(VastmapStatus.OutOfRange, "out of the world", () => terrain.Update(new WorldPosition(default, 1e300)));
        Refused(VastmapStatus.OutOfRange, "direction", () => world.CastRay(default, 0, Vector3.Zero, 1));
        Refused(VastmapStatus.OutOfRange, "0 to 32", () => world.MakePatch(new PatchCoord(0, 0, -1)));
        Refused(VastmapStatus.OutOfRange, "view_distance", () => new TerrainStreamer(world, default(TerrainSettings)));
        Refused(VastmapStatus.OutOfRange, "budget", () => world.SetMemoryBudget(-1));
        Refused(VastmapStatus.OutOfRange, "512", () => world.FindSafePlace(default, -1));
    }
}
