#nullable enable
using System;
using System.Collections.Generic;

namespace Vastmap.Map
{
    /// <summary>A disc or an icon on the map, of a radius in pixels.</summary>
    public readonly struct MapMarker : IEquatable<MapMarker>
    {
        public MapMarker(WorldPosition Position, Rgb Color, double Radius = 3, bool Pinned = false) : this() =>
            (this.Position, this.Color, this.Radius, this.Pinned) = (Position, Color, Radius, Pinned);

        public WorldPosition Position { get; init; }
        public Rgb Color { get; init; }
        public double Radius { get; init; }
        /// <summary>It shows through fog, and waits at the map's edge while it is out of view.</summary>
        public bool Pinned { get; init; }

        /// <summary>A picture to draw in place of the disc, stretched over the square around that.</summary>
        public MapImage? Icon { get; init; }
        /// <summary>Where in the world the icon's top points, in radians from +X toward +Z. Without one it stays upright.</summary>
        public double? Heading { get; init; }

        private (WorldPosition, Rgb, double, bool, MapImage?, double?) Fields =>
            (Position, Color, Radius, Pinned, Icon, Heading);
        public void Deconstruct(out WorldPosition Position, out Rgb Color, out double Radius, out bool Pinned) =>
            (Position, Color, Radius, Pinned) = (this.Position, this.Color, this.Radius, this.Pinned);
        public bool Equals(MapMarker other) => Fields.Equals(other.Fields);
        public override bool Equals(object? other) => other is MapMarker it && Equals(it);
        public override int GetHashCode() => Fields.GetHashCode();
        public override string ToString() => nameof(MapMarker) + Fields;
        public static bool operator ==(MapMarker one, MapMarker other) => one.Equals(other);
        public static bool operator !=(MapMarker one, MapMarker other) => !one.Equals(other);
    }

    /// <summary>Part of a picture, stretched over part of the view.</summary>
    public readonly struct ImageDraw : IEquatable<ImageDraw>
    {
        public ImageDraw(MapImage Image, MapRect Source, MapRect Target) =>
            (this.Image, this.Source, this.Target) = (Image, Source, Target);

        public MapImage Image { get; init; }
        public MapRect Source { get; init; }
        public MapRect Target { get; init; }

        private (MapImage, MapRect, MapRect) Fields => (Image, Source, Target);
        public void Deconstruct(out MapImage Image, out MapRect Source, out MapRect Target) =>
            (Image, Source, Target) = (this.Image, this.Source, this.Target);
        public bool Equals(ImageDraw other) => Fields.Equals(other.Fields);
        public override bool Equals(object? other) => other is ImageDraw it && Equals(it);
        public override int GetHashCode() => Fields.GetHashCode();
        public override string ToString() => nameof(ImageDraw) + Fields;
        public static bool operator ==(ImageDraw one, ImageDraw other) => one.Equals(other);
        public static bool operator !=(ImageDraw one, ImageDraw other) => !one.Equals(other);
    }

    /// <summary>A marker at its pixel.</summary>
    public readonly struct MarkerDraw : IEquatable<MarkerDraw>
    {
        public MarkerDraw(MapMarker Marker, double X, double Y) : this() =>
            (this.Marker, this.X, this.Y) = (Marker, X, Y);

        public MapMarker Marker { get; init; }
        public double X { get; init; }
        public double Y { get; init; }

        /// <summary>Radians by which to turn its icon, clockwise.</summary>
        public double Rotation { get; init; }

        private (MapMarker, double, double, double) Fields => (Marker, X, Y, Rotation);
        public void Deconstruct(out MapMarker Marker, out double X, out double Y) =>
            (Marker, X, Y) = (this.Marker, this.X, this.Y);
        public bool Equals(MarkerDraw other) => Fields.Equals(other.Fields);
        public override bool Equals(object? other) => other is MarkerDraw it && Equals(it);
        public override int GetHashCode() => Fields.GetHashCode();
        public override string ToString() => nameof(MarkerDraw) + Fields;
        public static bool operator ==(MarkerDraw one, MarkerDraw other) => one.Equals(other);
        public static bool operator !=(MarkerDraw one, MarkerDraw other) => !one.Equals(other);
    }

    /// <summary>What to draw, in order: tiles unfiltered, fog with linear filtering, and markers.</summary>
    public sealed class MapFrame
    {
        public int Width { get; internal set; }
        public int Height { get; internal set; }
        /// <summary>Radians by which to turn the tiles and the fog, clockwise around the middle. Markers are already in place.</summary>
        public double Rotation { get; internal set; }
        public List<ImageDraw> Tiles { get; } = new();
        public ImageDraw? Fog { get; internal set; }
        public List<MarkerDraw> Markers { get; } = new();
        /// <summary>Every tile is up to date and at its own level, and none is missing or a stand-in.</summary>
        public bool IsComplete { get; internal set; }
    }
}
