using System;
using System.IO;
using Vastmap;

const string Usage = """
    usage: Walk WORLD SEED walk MINIMAP.png FULL_MAP.png
           Walk WORLD SEED [sample X,Z | chunk CX,CZ]...
    WORLD is a preset, a world file or a pack. VASTMAP_LIBRARY names the folder of the shared library.
    """;

try
{
    if (args is not [string name, string seed, _, _, ..]) throw new FormatException("Too few arguments.");
    if (Environment.GetEnvironmentVariable("VASTMAP_LIBRARY") is string folder) Library.LoadFrom(folder);

    using var definition = Path.HasExtension(name) ? World.FromBytes(File.ReadAllBytes(name), name) : World.Preset(name);
    using var world = definition.WithSeed(seed);
    if (args is [_, _, "walk", string minimap, string fullMap]) Route.Walk(world, minimap, fullMap);
    else Query.Answer(world, args[2..]);
    return 0;
}
catch (Exception error) when (error is FormatException or OverflowException or DllNotFoundException)
{
    Console.Error.WriteLine($"{error.Message}\n{Usage}");
    return 2;
}
catch (Exception error) when (error is VastmapException or IOException or UnauthorizedAccessException)
{
    Console.Error.WriteLine(error.Message);
    return 1;
}
