#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.ExceptionServices;
using System.Threading;

namespace Vastmap.Map;

/// <summary>A tile's place: 256 by 256 samples of one level.</summary>
public readonly record struct TileKey(int Level, long X, long Z)
{
    public const int Shift = 8, Size = 1 << Shift;

    public TileKey Ancestor(int steps) => new(Level + steps, X >> steps, Z >> steps);
}

/// <summary>A picture in RGBA, row by row. It never changes, so an engine uploads it once.</summary>
public sealed class MapImage(int width, int height, byte[] rgba)
{
    public int Width { get; } = width;
    public int Height { get; } = height;
    public byte[] Rgba { get; } = rgba;
}

/// <summary>
/// Makes tiles on background threads and keeps a bounded number, of 256 KiB each. A minimap and a
/// full map share one. Dispose of it before its world.
/// </summary>
public sealed class TileCache : IDisposable
{
    /// <summary>Writes a region's pixels row by row. It is called on several threads at once.</summary>
    public delegate void Painter(Region region, Span<byte> rgba);

    private const int LeastCapacity = 256, ScreensKept = 3;

    private readonly Painter paint;
    private readonly bool followsViews;
    private readonly Thread[] workers;
    // The lock guards everything below it.
    private readonly object gate = new();
    private readonly Dictionary<TileKey, (MapImage Image, long LastUse)> tiles = new();
    private readonly Dictionary<object, TileKey[]> requests = new();
    private readonly HashSet<TileKey> started = new();
    /// <summary>The most urgent first, and never more than fit.</summary>
    private List<TileKey> wanted = new();
    private long uses;
    private ExceptionDispatchInfo? failure;
    private bool disposed;

    /// <summary>Tiles of one layer. Without a capacity, it grows to three times what its views want.</summary>
    public TileCache(
        World world, string layer = "biome", PlantStyle plants = PlantStyle.Dots, int? capacity = null, int threads = 2)
        : this(LayerPainter(world, layer, plants), capacity, threads)
    {
    }

    /// <summary>Tiles in a game's own colours.</summary>
    public TileCache(Painter paint, int? capacity = null, int threads = 2)
    {
        ArgumentOutOfRangeException.ThrowIfLessThan(capacity ?? 1, 1, nameof(capacity));
        ArgumentOutOfRangeException.ThrowIfLessThan(threads, 1);
        (this.paint, workers) = (paint, new Thread[threads]);
        (Capacity, followsViews) = (capacity ?? LeastCapacity, capacity is null);
        for (int i = 0; i < threads; i++)
        {
            workers[i] = new Thread(Work) { IsBackground = true, Name = "vastmap tiles" };
            workers[i].Start();
        }
    }

    public int Capacity { get; private set; }

    public int Count
    {
        get { lock (gate) return tiles.Count; }
    }

    /// <summary>A finished tile, or null. It never waits for one.</summary>
    public MapImage? Find(TileKey key)
    {
        lock (gate)
        {
            if (!tiles.TryGetValue(key, out var tile)) return null;
            tiles[key] = (tile.Image, ++uses);
            return tile.Image;
        }
    }

    /// <summary>
    /// Replaces what one view wants, the most urgent first. Throws what a worker threw, if one did.
    /// </summary>
    public void Request(object view, TileKey[] keys)
    {
        lock (gate)
        {
            ObjectDisposedException.ThrowIf(disposed, this);
            failure?.Throw();
            if (requests.TryGetValue(view, out var before) && before.SequenceEqual(keys)) return;
            requests[view] = keys.ToArray();
            Schedule();
        }
    }

    /// <summary>Forgets what a view wanted, so that its tiles may go.</summary>
    public void Withdraw(object view)
    {
        lock (gate)
        {
            if (requests.Remove(view)) Schedule();
        }
    }

    /// <summary>Stops the workers, after the tiles that they are making.</summary>
    public void Dispose()
    {
        lock (gate)
        {
            disposed = true;
            Monitor.PulseAll(gate);
        }
        foreach (var worker in workers) worker.Join();
    }

    private static Painter LayerPainter(World world, string layer, PlantStyle plants)
    {
        // An empty fill reports a misspelt layer here, and not later from a worker.
        world.FillRgba(layer, default, plants, default);
        return (region, rgba) => world.FillRgba(layer, region, plants, rgba);
    }

    /// <summary>Views take turns. What does not fit is left out, or tiles would evict each other for ever.</summary>
    private void Schedule()
    {
        if (followsViews) Capacity = Math.Max(Capacity, ScreensKept * requests.Values.Sum(keys => keys.Length));
        var ranked = requests.Values.SelectMany(keys => keys.Select((key, rank) => (key, rank)));
        wanted = ranked.OrderBy(it => it.rank).Select(it => it.key).Distinct().Take(Capacity).ToList();
        Monitor.PulseAll(gate);
    }

    private void Work()
    {
        try
        {
            while (StartNext() is TileKey key) Finish(key, Make(key));
        }
        catch (Exception error)
        {
            lock (gate) failure = ExceptionDispatchInfo.Capture(error);
        }
    }

    private TileKey? StartNext()
    {
        lock (gate)
        {
            while (!disposed)
            {
                foreach (var key in wanted)
                {
                    if (!tiles.ContainsKey(key) && started.Add(key)) return key;
                }
                Monitor.Wait(gate);
            }
            return null;
        }
    }

    private MapImage Make(TileKey key)
    {
        const int Size = TileKey.Size;
        // The last row and column of tiles reach past the world's edge, and stay clear there.
        long x = key.X * Size, z = key.Z * Size, end = (Block.Limit >> key.Level) + 1;
        int width = (int)(Math.Min(x + Size, end) - x), height = (int)(Math.Min(z + Size, end) - z);
        var rgba = new byte[4 * Size * Size];
        var painted = width == Size ? rgba : new byte[4 * width * height];
        paint(new Region(x, z, width, height, key.Level), painted.AsSpan(0, 4 * width * height));
        if (painted != rgba)
        {
            for (int row = 0; row < height; row++)
                Array.Copy(painted, 4 * width * row, rgba, 4 * Size * row, 4 * width);
        }
        return new MapImage(Size, Size, rgba);
    }

    private void Finish(TileKey key, MapImage image)
    {
        lock (gate)
        {
            started.Remove(key);
            tiles[key] = (image, ++uses);
            if (tiles.Count > Capacity) tiles.Remove(tiles.Keys.Except(wanted).MinBy(it => tiles[it].LastUse));
        }
    }
}
