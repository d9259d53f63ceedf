#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Vastmap.Map;

/// <summary>A disc on the map, of a radius in pixels.</summary>
/// <param name="Pinned">It shows through fog, and waits at the map's edge while it is out of view.</param>
public readonly record struct MapMarker(WorldPosition Position, Rgb Color, double Radius = 3, bool Pinned = false);

/// <summary>Part of a picture, stretched over part of the view.</summary>
public readonly record struct ImageDraw(MapImage Image, MapRect Source, MapRect Target);

public readonly record struct MarkerDraw(MapMarker Marker, double X, double Y);

/// <summary>What to draw, in order: tiles unfiltered, fog with linear filtering, and markers.</summary>
/// <param name="IsComplete">Every tile is at its own level, and none is missing or a stand-in.</param>
public sealed record MapFrame(
    int Width, int Height, IReadOnlyList<ImageDraw> Tiles, ImageDraw? Fog, IReadOnlyList<MarkerDraw> Markers,
    bool IsComplete);

/// <summary>A minimap or a full map, for any engine: it says what to draw, and never waits.</summary>
public sealed class MapView(TileCache tiles)
{
    /// <summary>A tile this many levels up covers 16, so it is asked for first to fill the view.</summary>
    private const int PreviewSteps = 2;

    private (FogArea Area, MapImage Image)? lastFog;

    public MapCamera Camera { get; } = new();
    /// <summary>The game changes these as things move.</summary>
    public List<MapMarker> Markers { get; } = new();
    /// <summary>Null shows everything, even places never visited.</summary>
    public Fog? Fog { get; set; }
    public Rgb FogColor { get; set; } = new(22, 26, 34);
    /// <summary>255 hides unseen ground, and less only dims it.</summary>
    public byte FogOpacity { get; set; } = 255;

    /// <summary>Asks for the tiles in view, and lays out those that are ready.</summary>
    public MapFrame Frame()
    {
        var visible = VisibleTiles();
        var previews = visible.Select(key => key.Ancestor(Math.Min(PreviewSteps, Region.MaxLevel - key.Level)));
        tiles.Request(this, previews.Concat(visible).Distinct().ToArray());

        var draws = visible.Select(DrawTile).OfType<ImageDraw>().ToList();
        bool isComplete = draws.Count(draw => draw.Source.Width == TileKey.Size) == visible.Count;
        var markers = Markers.Select(DrawMarker).OfType<MarkerDraw>().ToList();
        return new MapFrame(Camera.Width, Camera.Height, draws, DrawFog(), markers, isComplete);
    }

    /// <summary>Lets this view's tiles leave the cache until its next frame. Call it on closing the map.</summary>
    public void Suspend() => tiles.Withdraw(this);

    /// <summary>From the middle of the view outward.</summary>
    private List<TileKey> VisibleTiles()
    {
        int level = Camera.Level;
        var (left, top, right, bottom) = Camera.Squares(level + TileKey.Shift);
        var keys = new List<TileKey>();
        for (long z = top; z <= bottom; z++)
        {
            for (long x = left; x <= right; x++) keys.Add(new TileKey(level, x, z));
        }
        return keys.OrderBy(key => Math.Abs(2 * key.X - left - right) + Math.Abs(2 * key.Z - top - bottom)).ToList();
    }

    /// <summary>The tile itself, or its part of the nearest ancestor that is ready.</summary>
    private ImageDraw? DrawTile(TileKey key)
    {
        for (int steps = 0; steps <= TileKey.Shift; steps++)
        {
            if (tiles.Find(key.Ancestor(steps)) is not MapImage image) continue;
            long side = TileKey.Size >> steps, within = (1L << steps) - 1;
            var source = new MapRect((key.X & within) * side, (key.Z & within) * side, side, side);
            return new ImageDraw(image, source, Camera.Place(key.Level + TileKey.Shift, key.X, key.Z));
        }
        return null;
    }

    private MarkerDraw? DrawMarker(MapMarker marker)
    {
        var (x, y) = Camera.ToScreen(marker.Position);
        double midX = Camera.Width / 2.0, midY = Camera.Height / 2.0, dx = x - midX, dy = y - midY;
        if (marker.Pinned)
        {
            double roomX = Math.Max(midX - marker.Radius, 1), roomY = Math.Max(midY - marker.Radius, 1);
            double excess = Math.Max(1, Math.Max(Math.Abs(dx) / roomX, Math.Abs(dy) / roomY));
            return new MarkerDraw(marker, midX + dx / excess, midY + dy / excess);
        }
        bool inView = Math.Abs(dx) < midX + marker.Radius && Math.Abs(dy) < midY + marker.Radius;
        bool shows = inView && (Fog?.IsRevealed(marker.Position.Moved(0, 0).Block) ?? true);
        return shows ? new MarkerDraw(marker, x, y) : null;
    }

    /// <summary>One small picture over the whole view, with a sample for about 8 pixels a side.</summary>
    private ImageDraw? DrawFog()
    {
        if (Fog is null) return null;
        int shift = Camera.Level + Fog.FinestShift;
        var (left, top, right, bottom) = Camera.Squares(shift);
        // Whole groups of 8 with a margin: filtering has neighbours, and a small move keeps the picture.
        (left, top, right, bottom) = ((left - 1) & ~7, (top - 1) & ~7, (right + 1) | 7, (bottom + 1) | 7);
        int columns = (int)(right - left + 1), rows = (int)(bottom - top + 1);
        var area = new FogArea(Fog, Fog.Revision, FogColor, FogOpacity, shift, left, top, columns, rows);
        if (lastFog?.Area != area) lastFog = (area, area.Paint());
        var target = Camera.Place(shift, left, top, columns, rows);
        return new ImageDraw(lastFog!.Value.Image, new MapRect(0, 0, columns, rows), target);
    }

    /// <summary>Everything that the picture of the fog depends on.</summary>
    private readonly record struct FogArea(
        Fog Fog, long Revision, Rgb Color, byte Opacity, int Shift, long Left, long Top, int Columns, int Rows)
    {
        public MapImage Paint()
        {
            var rgba = new byte[4 * Columns * Rows];
            for (int run = 0; run < Columns * Rows; run += 8)
            {
                int seen = Fog.SeenRun(Shift, Left + run % Columns, Top + run / Columns);
                for (int at = run; at < run + 8; at++, seen >>= 1)
                {
                    (rgba[4 * at], rgba[4 * at + 1], rgba[4 * at + 2]) = Color;
                    rgba[4 * at + 3] = (seen & 1) == 1 ? (byte)0 : Opacity;
                }
            }
            return new MapImage(Columns, Rows, rgba);
        }
    }
}
