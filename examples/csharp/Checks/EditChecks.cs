using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;
using Vastmap;
using static Expect;

static class EditChecks
{
    private static readonly Block Far = new(-(1L << 61) - 5, (1L << 60) + 77);
    private static readonly WorldPosition Here = new(Far), Away = new(Far, Dx: 5000);

    public static void TheNearestBiomeAndStructureAreFound()
    {
        using World flat = World.Preset("flat"), side = World.Preset("side");
        var found = flat.Find(OtherBiome(flat), Far, 100_000)!.Value;
        Equal(flat.BiomeAt(found.At).Name, OtherBiome(flat));
        That(Math.Abs(found.Distance - double.Hypot(found.At.X - Far.X, found.At.Z - Far.Z)) < 1e-9);
        That(found.Resolution >= 1 && flat.Find(OtherBiome(flat), Far, 0) is null);
        Refused(VastmapStatus.BadName, "`desert`", () => flat.Find("dessert", Far, 10));

        var marker = side.Markers(new Block(-4096, -4096), new Block(4096, 4096))[0];
        That(side.MarkerNames.Contains(marker.Name) && flat.MarkerNames.Count == 0);
        Equal(side.Find(marker.Name, marker.At with { X = marker.At.X + 3 }, 100), new Found(marker.At, 3, 1));
    }

    public static void EditsComeBackFromTheirText()
    {
        using var world = World.Preset("flat");
        using var edits = new Edits(world);
        var generated = world.MakeChunk(Far.Chunk(32));
        edits.Add(Edit.Biome(Far, OtherBiome(world)));
        edits.Add(Edit.RemovePlants(Far));
        edits.Add(Edit.Plant(Here.Moved(0.25, 0.5), "agave"));

        using var read = Edits.FromJson(world, edits.ToJson());
        var chunk = read.MakeChunk(generated.Coord);
        Equal((read.Count, chunk.BiomeAt(Far)!.Name), (3, OtherBiome(world)));
        Equal((chunk.Plants[^1].Species.Name, chunk.PositionOf(chunk.Plants[^1])), ("agave", Here.Moved(0.25, 0.5)));
        read.Add(Edit.Restore(Far));
        That(read.Count == 0 && read.MakeChunk(chunk.Coord).Plants.SequenceEqual(generated.Plants));

        using var renamed = Edits.FromJson(world, edits.ToJson().Replace("agave", "木"));
        Equal(renamed.UnknownNames().Single(), "木");
        using var other = world.WithSeed(world.Seed + 1);
        Refused(VastmapStatus.BadEdit, "seed", () => Edits.FromJson(other, edits.ToJson()));
        Refused(VastmapStatus.BadEdit, "no blocks", () => edits.Add(Edit.Block(Far, "stone")));
        Refused(VastmapStatus.BadEdit, "no dirt", () => edits.Add(Edit.Sapling(Far)));
    }

    public static void PaintPlantsAndSculptingReachChunksLayersAndMapPixels()
    {
        using var world = World.Preset("terrain");
        using var edits = new Edits(world);
        var at = world.Start();
        var (top, height) = (new WorldPosition(at, 0.5, 0.5), world.Sample("height", at));
        edits.Sculpt(new Sculpt(SculptTool.Raise, top, Radius: 6, Amount: 5));
        edits.Add(Edit.Biome(at, "snowy_peak"));
        edits.Add(Edit.Plant(top, "oak"));

        using var edited = edits.MakeWorld();
        var chunk = edited.MakeChunk(at.Chunk(world.ChunkSize));
        That(Math.Abs(edited.Sample("height", at) - height - 5) < 0.001);
        Equal((edited.BiomeAt(at).Name, chunk.BiomeAt(at)!.Name), ("snowy_peak", "snowy_peak"));
        That(chunk.Plants[^1].Species.Name == "oak" && chunk.Surface!.PlantHeights[^1] > height + 4);
        byte[] Pixel(World of)
        {
            var pixel = new byte[4];
            of.FillRgba("biome", Region.FromBlock(at, 1, 1), PlantStyle.Hidden, pixel);
            return pixel;
        }
        That(Pixel(edited)[2] > Pixel(world)[2] + 40);

        using var loader = new Loader(edits);
        Settle(loader, top);
        loader.Sculpt(new Sculpt(SculptTool.Flatten, top, Radius: 8, Amount: 321));
        Equal(Math.Round(loader.Chunks[chunk.Coord].Surface!.PlantHeights[^1], 2), 321);
        Refused(VastmapStatus.OutOfRange, "radius", () => loader.Sculpt(new Sculpt(SculptTool.Lower, top, 65, 1)));
    }

    public static void ALoaderInMemoryHandsItsEditsToTheNext()
    {
        using var world = World.Preset("flat");
        using var first = new Loader(world);
        Refused(VastmapStatus.BadEdit, "not loaded", () => first.Edit(Edit.RemovePlants(Far)));
        Settle(first, Here);
        That(first.Edit(Edit.Biome(Far, OtherBiome(world))).Single() == first.Chunks[Far.Chunk(32)]);
        Equal(first.BiomeAt(Far)!.Name, OtherBiome(world));

        using var edits = first.CopyEdits();
        using var second = new Loader(edits);
        Settle(second, Here);
        Equal(second.BiomeAt(Far)!.Name, OtherBiome(world));
    }

    public static void AGamesStorageKeepsEditsAndItsExceptionsBecomeErrors()
    {
        using var world = World.Preset("flat");
        var game = new SavedGame { IsFull = true };
        using (var loader = new Loader(world, game))
        {
            GC.Collect();
            Settle(loader, Here);
            loader.Edit(Edit.Biome(Far, OtherBiome(world)));
            Refused(VastmapStatus.Storage, "the disk is full", loader.Save);
            That(loader.Update(Away).Errors.Single().Contains("the disk is full") && loader.BiomeAt(Far) != null);
            game.IsFull = false;
            Eventually(() => loader.Update(Away).Errors.Count == 0 && loader.BiomeAt(Far) == null);
            Equal(game.Chunks.Keys.Single(), Far.Chunk(32));
            Equal(Settle(loader, Here).Count, 0);
            Equal(loader.BiomeAt(Far)!.Name, OtherBiome(world));
            loader.Edit(Edit.RemovePlants(Far));
        }
        using var saved = Edits.FromBytes(world, game.Chunks[Far.Chunk(32)]);
        Equal(saved.Count, 2);

        game.Chunks[Far.Chunk(32)] = Encoding.UTF8.GetBytes("{");
        using var damaged = new Loader(world, game);
        That(Settle(damaged, Here).Single().Contains("not an edits file"));
        Refused(VastmapStatus.Storage, "without its stored edits", () => damaged.Edit(Edit.RemovePlants(Far)));
    }

    private static string OtherBiome(World world) => world.Biomes.First(it =>
        it != world.BiomeAt(Far) && it != world.MakeChunk(Far.Chunk(32)).BiomeAt(Far)).Name;

    private sealed class SavedGame : IEditStorage
    {
        public ConcurrentDictionary<ChunkCoord, byte[]> Chunks { get; } = new();
        public bool IsFull { get; set; }

        public byte[]? Load(ChunkCoord coord) => Chunks.GetValueOrDefault(coord);

        public void Save(ChunkCoord coord, byte[] bytes) =>
            Chunks[coord] = IsFull ? throw new IOException("the disk is full") : bytes;
    }
}
