#nullable enable
using System;
using System.Collections.Generic;
using static Vastmap.Native;

namespace Vastmap
{
    /// <summary>A road between the centres of two places. Its width is in metres.</summary>
    public sealed record Road(
        string Kind, string Name, string Data, Block From, Block To, double Width,
        IReadOnlyList<RoadPoint> Points, IReadOnlyList<Bridge> Bridges)
    {
        internal static Road Of(Native.Road it) => new(
            Text(it.Kind), Text(it.Name), Text(it.Data), it.From, it.To, it.Width,
            Copy<RoadPoint>(it.Points, it.PointCount),
            Read(it.Bridges, it.BridgeCount, (Native.Bridge ends) => new Bridge((int)ends.First, (int)ends.Last)));

        /// <summary>Where in the world one of its points lies.</summary>
        public WorldPosition PositionOf(RoadPoint point) => new WorldPosition(From).Moved(point.X, point.Z);
    }

    /// <summary>The part of a road or a street that runs through a chunk. A bridge is a piece of its own.</summary>
    public sealed record RoadPiece(string Kind, double Width, bool IsBridge, IReadOnlyList<RoadPoint> Points)
    {
        internal static RoadPiece Of(Native.RoadPiece it) => new(
            Text(it.Kind), it.Width, it.IsBridge != 0, Copy<RoadPoint>(it.Points, it.PointCount));
    }

    /// <summary>A point of a middle line, in metres from the top-left corner of a road's From or a piece's chunk.</summary>
    public readonly struct RoadPoint : IEquatable<RoadPoint>
    {
        public RoadPoint(double X, double Z, double Height) => (this.X, this.Z, this.Height) = (X, Z, Height);

        public double X { get; init; }
        public double Z { get; init; }
        public double Height { get; init; }

        private (double, double, double) Fields => (X, Z, Height);
        public void Deconstruct(out double X, out double Z, out double Height) =>
            (X, Z, Height) = (this.X, this.Z, this.Height);
        public bool Equals(RoadPoint other) => Fields.Equals(other.Fields);
        public override bool Equals(object? other) => other is RoadPoint it && Equals(it);
        public override int GetHashCode() => Fields.GetHashCode();
        public override string ToString() => nameof(RoadPoint) + Fields;
        public static bool operator ==(RoadPoint one, RoadPoint other) => one.Equals(other);
        public static bool operator !=(RoadPoint one, RoadPoint other) => !one.Equals(other);
    }

    /// <summary>The indices of the points at which a bridge begins and ends.</summary>
    public readonly struct Bridge : IEquatable<Bridge>
    {
        public Bridge(int First, int Last) => (this.First, this.Last) = (First, Last);

        public int First { get; init; }
        public int Last { get; init; }

        private (int, int) Fields => (First, Last);
        public void Deconstruct(out int First, out int Last) => (First, Last) = (this.First, this.Last);
        public bool Equals(Bridge other) => Fields.Equals(other.Fields);
        public override bool Equals(object? other) => other is Bridge it && Equals(it);
        public override int GetHashCode() => Fields.GetHashCode();
        public override string ToString() => nameof(Bridge) + Fields;
        public static bool operator ==(Bridge one, Bridge other) => one.Equals(other);
        public static bool operator !=(Bridge one, Bridge other) => !one.Equals(other);
    }
}
