using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using System.Threading;
using System.Threading.Tasks;
using Vastmap;
using static Expect;

static class WrapperChecks
{
    private static readonly Block Far = new(-(1L << 61) - 5, (1L << 60) + 77);

    public static void TheTablesHoldWhatTheWorldFileSays()
    {
        const string File = """
            format = 1
            kind = "flat"
            seed = -1
            chunks.size = 48
            plants.plot_size = 3
            biomes."forêt" = { id = 9, color = "#010203", data = "木", animals = { aardvark = 1 } }
            rules = [{ biome = "forêt" }]
            [species.aardvark]
            shape = "boar"
            color = "#040506"
            smallest = [1, 2, 3]
            largest = [4, 5, 6]
            speed = 7
            data = "res://a.tscn"
            """;
        using var world = World.FromBytes(Encoding.Unicode.GetBytes("\uFEFF" + File));
        Equal((world.Kind, world.Seed, world.ChunkSize, world.PlotSize), ("flat", ulong.MaxValue, 48, 3));
        Equal(world.Biomes.Single(), new Biome(9, "forêt", new Rgb(1, 2, 3), "木"));
        Equal(world.Species[0], new Species(
            "aardvark", "boar", true, new Rgb(4, 5, 6), new Extent(1, 2, 3), new Extent(4, 5, 6), 7, "res://a.tscn"));
        Equal((world.Species[1].Name, world.Species[1].IsAnimal), ("agave", false));
        var heat = world.Layers[1];
        Equal(heat, new Layer("temperature", "", LayerEncoding.Fixed, heat.Scale, 0, 1, 0, Region.MaxLevel));
    }

    public static void ParametersMakeAnotherWorldAndFormulasFindPlacesInIt()
    {
        using var world = World.FromToml("""
            format = 1
            kind = "flat"
            parameters.safe_km = { value = 1, min = 0, about = "Près d'ici" }
            fields.danger = "east_km(0) - safe_km"
            """);
        using var safer = world.WithParameters(new Dictionary<string, double> { ["safe_km"] = 0.25 });
        Equal(safer.Parameters.Single(), new Parameter("safe_km", 0.25, 0, double.PositiveInfinity, "Près d'ici"));
        Equal((world.Sample("danger", new Block(2000, 0)), safer.Sample("danger", new Block(2000, 0))), (1, 1.75));
        Equal(safer.FindWhere("danger > 0", default, 1000), new Found(new Block(251, 0), 251, 1));
        Equal(safer.FindWhere("danger > 0", default, 200), null);
        Refused(VastmapStatus.BadFormula, "`danger`", () => safer.FindWhere("dangr", default, 200));
        Refused(VastmapStatus.OutOfRange, "safe_km", () => world.WithParameters([new("safe_km", -1)]));
    }

    public static void FillsEqualSamplesOnEightThreads()
    {
        using var world = World.Preset("flat");
        double scale = world.Layers.Single(layer => layer.Name == "humidity").Scale;
        using var start = new Barrier(8);
        Task.WaitAll(Enumerable.Range(0, 8).Select(thread => Task.Factory.StartNew(() =>
        {
            var region = Region.FromBlock(Far with { X = Far.X + 300 * thread }, 90, 7);
            var (ids, humidity) = (new byte[630], new int[630]);
            start.SignalAndWait();
            world.Fill("biome", region, ids);
            world.Fill("humidity", region, humidity);
            for (int i = 0; i < 630; i++)
            {
                var at = new Block(region.X + i % 90, region.Z + i / 90);
                Equal((ids[i], humidity[i] * scale), (world.BiomeAt(at).Id, world.Sample("humidity", at)));
            }
        }, TaskCreationOptions.LongRunning)).ToArray());
    }

    public static void RefusalsAreExceptionsWithTheLibrarysMessage()
    {
        using var world = World.Preset("flat");
        var small = new Region(0, 0, 4, 4);
        Refused(VastmapStatus.BadWorld, "`cells.sise`", () => World.FromToml("format = 1\nkind = 'flat'\ncells.sise = 3"));
        Refused(VastmapStatus.BadWorld, "UTF-8", () => World.FromBytes([35, 32, 0xE9]));
        Refused(VastmapStatus.BadWorld, "`format` is missing", () => World.FromBytes([]));
        Refused(VastmapStatus.BadSeed, "empty", () => world.WithSeed(" "));
        Refused(VastmapStatus.BadText, "NUL", () => world.WithSeed("7\0 more"));
        Refused(VastmapStatus.BadLayer, "`biome`", () => world.Sample("biomes", Far));
        Refused(VastmapStatus.BadLayer, "8-bit", () => world.Fill("biome", small, new int[16]));
        Refused(VastmapStatus.ShortBuffer, "needs 16", () => world.Fill("biome", small, Span<byte>.Empty));
        Refused(VastmapStatus.ShortBuffer, "needs 64", () => world.FillRgba("biome", small, 0, new byte[63]));
        Refused(VastmapStatus.OutOfRange, "65536", () => world.Fill("biome", small with { Width = -1 }, new byte[16]));
        Refused(VastmapStatus.OutOfRange, "2^62", () => world.MakeChunk(new ChunkCoord(long.MaxValue, 0)));
        Refused(VastmapStatus.OutOfRange, "not 0", () => new Loader(world, 0));
    }

    public static void WhatIsDisposedThrowsAndWhatCameFromItLivesOn()
    {
        var world = World.Preset("flat");
        var (loader, population) = (new Loader(world), new Population(world, 1));
        var expected = world.MakeChunk(Far.Chunk(32));
        world.Dispose();
        Throws<ObjectDisposedException>(() => world.BiomeAt(Far));

        Settle(loader, new WorldPosition(Far));
        That(loader.Chunks[expected.Coord].Plants.SequenceEqual(expected.Plants));
        Equal(loader.BiomeAt(Far), expected.BiomeAt(Far) ?? throw new Exception("the chunk lacks its block"));
        loader.Dispose();
        Throws<ObjectDisposedException>(() => population.Update(0.1, default, loader));
        population.Dispose();
        Throws<ObjectDisposedException>(() => population.Remove(1));
    }

    public static void TheLoaderUnloadsTheObjectsThatItLoaded()
    {
        using var world = World.Preset("flat");
        using var loader = new Loader(world);
        Settle(loader, new WorldPosition(Far));
        var loaded = new HashSet<Chunk>(loader.Chunks.Values);
        Equal(loaded.Count, 81);
        That(loaded.SetEquals(loader.Update(new WorldPosition(Far, Dx: 5000)).Unloaded));
        Equal(loader.BiomeAt(Far), null);
    }

    public static void AnimalsLiveNearTheExplorerAndATamedOneStays()
    {
        using var world = World.Preset("flat");
        using var loader = new Loader(world);
        using var population = new Population(world, 3);
        var explorer = new WorldPosition(Far);
        Equal(population.Rules, new AnimalRules(24, 96, 112, 48, 4));
        Settle(loader, explorer);
        for (int second = 0; second < 5; second++) population.Update(1, explorer, loader);
        foreach (var animal in population.Animals)
        {
            var (dx, dz) = animal.Position.OffsetFrom(explorer);
            That(animal.Species.IsAnimal && double.Hypot(dx, dz) <= 112 && loader.Chunks.ContainsKey(animal.Home));
            That(animal.Size.Width >= animal.Species.Smallest.Width && animal.Heading is >= 0 and <= Math.Tau);
        }
        That(population.Animals.Any(it => it.Walking) && population.Animals.Any(it => !it.Walking));

        ulong caught = population.Animals[0].Id, tamed = population.Animals[1].Id;
        That(population.Remove(caught) && !population.Remove(caught) && population.SetPersistent(tamed, true));
        population.Update(0.1, explorer.Moved(9000, 0), loader);
        Equal(population.Animals.Select(it => (it.Id, it.Persistent)).Single(), (tamed, true));
    }

    public static void PositionsAreExactFarOutAndStopAtTheEdge()
    {
        var moved = new WorldPosition(Far, 0.25, 0.25).Moved(-1.5, 2);
        Equal(moved, new WorldPosition(new Block(Far.X - 2, Far.Z + 2), 0.75, 0.25));
        Equal(moved.OffsetFrom(new WorldPosition(Far)), (-1.25, 2.25));
        Equal(moved.Moved(1e300, -1e300).Block, new Block(Block.Limit, -Block.Limit));
        Equal(new Block(-1, -48).Chunk(48), new ChunkCoord(-1, -1));
        Throws<ArgumentOutOfRangeException>(() => moved.Moved(double.NaN, 0));
    }
}
