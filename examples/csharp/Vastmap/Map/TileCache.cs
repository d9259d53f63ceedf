#nullable enable
using System;
using System.Collections.Generic;

using System.Runtime.ExceptionServices;
using System.Threading;

namespace Vastmap.Map
{
    /// <summary>A tile's place: 256 by 256 samples of one level.</summary>
    public readonly struct TileKey : IEquatable<TileKey>
    {
        public TileKey(int Level, long X, long Z) => (this.Level, this.X, this.Z) = (Level, X, Z);

        public int Level { get; init; }
        public long X { get; init; }
        public long Z { get; init; }

        public const int Shift = 8, Size = 1 << Shift;

        public TileKey Ancestor(int steps) => new(Level + steps, X >> steps, Z >> steps);

        private (int, long, long) Fields => (Level, X, Z);
        public void Deconstruct(out int Level, out long X, out long Z) => (Level, X, Z) = (this.Level, this.X, this.Z);
        public bool Equals(TileKey other) => Fields.Equals(other.Fields);
        public override bool Equals(object? other) => other is TileKey it && Equals(it);
        public override int GetHashCode() => Fields.GetHashCode();
        public override string ToString() => nameof(TileKey) + Fields;
        public static bool operator ==(TileKey one, TileKey other) => one.Equals(other);
        public static bool operator !=(TileKey one, TileKey other) => !one.Equals(other);
    }

    /// <summary>A picture in RGBA, row by row. It never changes, so an engine uploads it once.</summary>
    public sealed class MapImage
    {
        public MapImage(int width, int height, byte[] rgba) => (Width, Height, Rgba) = (width, height, rgba);

        public int Width { get; }
        public int Height { get; }
        public byte[] Rgba { get; }
    }

    /// <summary>
    /// Makes tiles on background threads and keeps a bounded number, of 256 KiB each. A minimap and a
    /// full map share one. Dispose of it before its world.
    /// </summary>
    public sealed partial class TileCache : IDisposable
    {
        /// <summary>Writes a region's pixels row by row. It is called on several threads at once.</summary>
        public delegate void Painter(Region region, Span<byte> rgba);

        private const int LeastCapacity = 256, ScreensKept = 3;

    
        private readonly bool followsViews;
        private readonly Thread[] workers;
        // The lock guards everything below it.
        private readonly object gate = new();
        private readonly Dictionary<TileKey, (MapImage Image, long LastUse)> tiles = new();
        private readonly Dictionary<object, List<TileKey>> requests = new();
        /// <summary>Tiles that are being made, and tiles that were made or begun before their ground changed.</summary>
        private readonly HashSet<TileKey> started = new(), stale = new();
        /// <summary>The most urgent first, and never more than fit. The set has the same.</summary>
        private readonly List<TileKey> wanted = new();
        private readonly HashSet<TileKey> isWanted = new();
        private Painter paint;
        private long uses;
        private ExceptionDispatchInfo? failure;
        private bool disposed;

        /// <summary>Tiles in a game's own colours. Without a capacity, it grows to three times what its views want.</summary>
        public TileCache(Painter paint, int? capacity = null, int threads = 2)
        {
            if (capacity < 1) throw new ArgumentOutOfRangeException(nameof(capacity), capacity, "It must be at least 1.");
            if (threads < 1) throw new ArgumentOutOfRangeException(nameof(threads), threads, "It must be at least 1.");
            (this.paint, workers) = (paint, new Thread[threads]);
            (Capacity, followsViews) = (capacity ?? LeastCapacity, capacity is null);
            for (int i = 0; i < threads; i++)
            {
                workers[i] = new Thread(Work) { IsBackground = true, Name = "vastmap tiles" };
                workers[i].Start();
            }
        }

        /// <summary>Paints each sample in the colour of the block at its centre. It calls that on several threads at once.</summary>
        public static Painter PainterOf(Func<long, long, Rgb> colorAt) => (region, rgba) =>
        {
            long half = (1L << region.Level) / 2;
            for (int index = 0; index < region.Width * region.Height; index++)
            {
                long x = region.X + index % region.Width, z = region.Z + index / region.Width;
                var (red, green, blue) = colorAt((x << region.Level) + half, (z << region.Level) + half);
                (rgba[4 * index], rgba[4 * index + 1], rgba[4 * index + 2], rgba[4 * index + 3]) = (red, green, blue, 255);
            }
        };

        /// <summary>What paints the tiles that are begun from now on. Those that exist stay until they are invalidated.</summary>
        public Painter Paint
        {
            get { lock (gate) return paint; }
            set { lock (gate) paint = value; }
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
        public void Request(object view, IReadOnlyList<TileKey> keys)
        {
            lock (gate)
            {
                if (disposed) throw new ObjectDisposedException(nameof(TileCache));
                failure?.Throw();
                if (!requests.TryGetValue(view, out var own)) requests[view] = own = new List<TileKey>();
                bool isSame = own.Count == keys.Count;
                for (int i = 0; isSame && i < keys.Count; i++) isSame = own[i] == keys[i];
                if (isSame) return;
                own.Clear();
                for (int i = 0; i < keys.Count; i++) own.Add(keys[i]);
                Schedule();
            }
        }

        /// <summary>Paints again the tiles that touch a rectangle of blocks. Each stays on the map until its successor is ready.</summary>
        public void Invalidate(Block from, Block to)
        {
            // A tile's edge may be shaded from the next sample.
            static bool Touches(long tile, int level, long one, long other) =>
                ((Math.Min(one, other) >> level) - 1) >> TileKey.Shift <= tile
                && tile <= ((Math.Max(one, other) >> level) + 1) >> TileKey.Shift;
            void Mark(TileKey key)
            {
                if (Touches(key.X, key.Level, from.X, to.X) && Touches(key.Z, key.Level, from.Z, to.Z)) stale.Add(key);
            }
            lock (gate)
            {
                foreach (var key in tiles.Keys) Mark(key);
                foreach (var key in started) Mark(key);
                Monitor.PulseAll(gate);
            }
        }

        /// <summary>Paints every tile again.</summary>
        public void Invalidate() => Invalidate(new Block(-Block.Limit, -Block.Limit), new Block(Block.Limit, Block.Limit));

        internal bool IsCurrent(TileKey key)
        {
            lock (gate) return tiles.ContainsKey(key) && !stale.Contains(key) && !started.Contains(key);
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

        /// <summary>Views take turns. What does not fit is left out, or tiles would evict each other for ever.</summary>
        private void Schedule()
        {
            int total = 0, longest = 0;
            foreach (var keys in requests.Values) (total, longest) = (total + keys.Count, Math.Max(longest, keys.Count));
            if (followsViews) Capacity = Math.Max(Capacity, ScreensKept * total);
            wanted.Clear();
            isWanted.Clear();
            for (int rank = 0; rank < longest; rank++)
            {
                foreach (var keys in requests.Values)
                {
                    if (rank < keys.Count && wanted.Count < Capacity && isWanted.Add(keys[rank])) wanted.Add(keys[rank]);
                }
            }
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
                        if ((tiles.ContainsKey(key) && !stale.Contains(key)) || !started.Add(key)) continue;
                        stale.Remove(key);
                        return key;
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
            Paint(new Region(x, z, width, height, key.Level), painted.AsSpan(0, 4 * width * height));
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
                if (tiles.Count <= Capacity) return;
                var (oldest, lastUse) = (key, long.MaxValue);
                foreach (var (other, tile) in tiles)
                {
                    if (tile.LastUse < lastUse && !isWanted.Contains(other)) (oldest, lastUse) = (other, tile.LastUse);
                }
                tiles.Remove(oldest);
                if (!started.Contains(oldest)) stale.Remove(oldest);
            }
        }
    }
}
