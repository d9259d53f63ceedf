#nullable enable

namespace Vastmap.Map
{
    // The part of the cache that needs the library, so that the folder Map compiles alone.
    public sealed partial class TileCache
    {
        /// <summary>Tiles of one layer. Without a capacity, it grows to three times what its views want.</summary>
        public TileCache(
            World world, string layer = "biome", PlantStyle plants = PlantStyle.Dots, int? capacity = null, int threads = 2)
            : this(PainterOf(world, layer, plants), capacity, threads)
        {
        }

        /// <summary>Paints one layer of a world. Assign it to <see cref="Paint"/> to show a world with newer edits.</summary>
        public static Painter PainterOf(World world, string layer = "biome", PlantStyle plants = PlantStyle.Dots)
        {
            // An empty fill reports a misspelt layer here, and not later from a worker.
            world.FillRgba(layer, default, plants, default);
            return (region, rgba) => world.FillRgba(layer, region, plants, rgba);
        }
    }
}
