#nullable enable
using System.Collections.Generic;
using System.Numerics;
using static Vastmap.Native;

namespace Vastmap;

/// <summary>The ground of a chunk with relief. Lists run row by row.</summary>
/// <param name="Heights">Metres above sea level, with one more row and column than the chunk has blocks.</param>
/// <param name="Water">The depth of water over each height.</param>
/// <param name="Blends">For each block, its four strongest biomes and then their weights out of 255.</param>
/// <param name="PlantHeights">For each of the chunk's plants, the height that it stands on.</param>
public sealed record Surface(
    IReadOnlyList<double> Heights, IReadOnlyList<Vector3> Normals, IReadOnlyList<double> Water,
    IReadOnlyList<byte> Blends, IReadOnlyList<double> PlantHeights, IReadOnlyList<Building> Buildings)
{
    internal static Surface? Of(nint chunk, ChunkInfo info)
    {
        if (vastmap_chunk_surface(chunk, out var found) != VastmapStatus.Ok) return null;
        int corners = (info.Size + 1) * (info.Size + 1);
        return new Surface(
            Read(found.Heights, corners, (double it) => it),
            Read(found.Normals, corners, (Vector3 it) => it),
            Read(found.Water, corners, (double it) => it),
            ReadBytes(found.Blends, 8 * info.Size * info.Size),
            Read(found.PlantHeights, info.PlantCount, (double it) => it),
            Read<Native.Building, Building>(found.Buildings, found.BuildingCount, Building.Of));
    }
}

/// <summary>X and Z are metres from the chunk's corner to its centre; Y is the lowest ground under it.</summary>
public readonly record struct Building(uint Id, string Kind, double X, double Y, double Z, Extent Size, double Yaw)
{
    internal static Building Of(Native.Building it) => new(it.Id, it.Kind.ToString(), it.X, it.Y, it.Z, it.Size, it.Yaw);
}

/// <summary>The block ids of a chunk seen from the side, row by row, and the structures centred in it.</summary>
public sealed record Section(IReadOnlyList<byte> Blocks, IReadOnlyList<Structure> Structures)
{
    internal static Section? Of(nint chunk, ChunkInfo info)
    {
        if (vastmap_chunk_section(chunk, out var found) != VastmapStatus.Ok) return null;
        return new Section(
            ReadBytes(found.Blocks, info.Size * info.Size),
            Read(found.Structures, found.StructureCount, (Native.Structure it) => new Structure(
                it.Name.ToString(), it.At, it.From, it.Width, it.Height)));
    }
}

/// <summary>At is its centre. It changes nothing outside the rectangle whose top-left block is From.</summary>
public readonly record struct Structure(string Name, Block At, Block From, int Width, int Height);
