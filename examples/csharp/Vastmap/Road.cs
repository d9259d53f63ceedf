#nullable enable
using System.Collections.Generic;
using static Vastmap.Native;

namespace Vastmap;

/// <summary>A road between the centres of two places. Its width is in metres.</summary>
public sealed record Road(
    string Kind, string Name, string Data, Block From, Block To, double Width,
    IReadOnlyList<RoadPoint> Points, IReadOnlyList<Bridge> Bridges)
{
    internal static Road Of(Native.Road it) => new(
        Text(it.Kind), Text(it.Name), Text(it.Data), it.From, it.To, it.Width,
        Read(it.Points, it.PointCount, (RoadPoint point) => point),
        Read(it.Bridges, it.BridgeCount, (Native.Bridge ends) => new Bridge((int)ends.First, (int)ends.Last)));

    /// <summary>Where in the world one of its points lies.</summary>
    public WorldPosition PositionOf(RoadPoint point) => new WorldPosition(From).Moved(point.X, point.Z);
}

/// <summary>The part of a road or a street that runs through a chunk. A bridge is a piece of its own.</summary>
public sealed record RoadPiece(string Kind, double Width, bool IsBridge, IReadOnlyList<RoadPoint> Points)
{
    internal static RoadPiece Of(Native.RoadPiece it) => new(
        Text(it.Kind), it.Width, it.IsBridge != 0, Read(it.Points, it.PointCount, (RoadPoint point) => point));
}

/// <summary>A point of a middle line, in metres from the top-left corner of a road's From or a piece's chunk.</summary>
public readonly record struct RoadPoint(double X, double Z, double Height);

/// <summary>The indices of the points at which a bridge begins and ends.</summary>
public readonly record struct Bridge(int First, int Last);
