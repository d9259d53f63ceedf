using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using System.Text.Encodings.Web;
using System.Text.Json;
using Vastmap;

/// <summary>Prints samples and chunks as the JSON of `vastmap sample` and `vastmap chunk`.</summary>
static class Query
{
    private static readonly JsonSerializerOptions Options =
        new() { Encoder = JavaScriptEncoder.UnsafeRelaxedJsonEscaping };

    public static void Answer(World world, string[] words)
    {
        Console.OutputEncoding = new UTF8Encoding(encoderShouldEmitUTF8Identifier: false);
        foreach (string[] question in words.Chunk(2))
        {
            long[] pair = question is [_, string text] ? Array.ConvertAll(text.Split(','), long.Parse) : [];
            object answer = (question[0], pair) switch
            {
                ("sample", [long x, long z]) => Describe(world, new Block(x, z)),
                ("chunk", [long x, long z]) => Describe(world.MakeChunk(new ChunkCoord(x, z))),
                _ => throw new FormatException($"Cannot read `{string.Join(' ', question)}`."),
            };
            Console.WriteLine(JsonSerializer.Serialize(answer, Options));
        }
    }

    private static object Describe(World world, Block at)
    {
        var biome = world.BiomeAt(at);
        var sample = new Dictionary<string, object>
        {
            ["x"] = at.X, ["z"] = at.Z, ["biome"] = biome.Name, ["biome_id"] = biome.Id,
        };
        foreach (var layer in world.Layers.Skip(1)) sample[layer.Name] = world.Sample(layer.Name, at);
        return sample;
    }

    private static object Describe(Chunk chunk) => new
    {
        chunk = new[] { chunk.Coord.X, chunk.Coord.Z },
        size = chunk.Size,
        biomes = chunk.BiomeIds.ToArray().Select(id => (int)id),
        plants = chunk.Plants.Select(plant => new
        {
            id = plant.Id,
            species = plant.Species.Name,
            x = plant.X,
            z = plant.Z,
            size = new[] { plant.Size.Width, plant.Size.Height, plant.Size.Depth },
            yaw = plant.Yaw,
            spacing = plant.Spacing,
        }),
        spawn_plots = chunk.SpawnPlots.Select(plot => new
        {
            plot = new[] { plot.X, plot.Z },
            biome = plot.Biome.Name,
            biome_id = plot.Biome.Id,
            weight = plot.Weight,
        }),
    };
}
