#nullable enable
using System.Numerics;

namespace Vastmap
{
    /// <summary>The ground at one point, on the triangles of a mesh.</summary>
    public readonly struct Ground
    {
        internal Ground(World world, Native.Ground it) =>
            (Height, Normal, Water, Biome) = (it.Height, it.Normal.Narrowed(), it.Water, world.BiomeById(it.Biome));

        /// <summary>Metres above sea level. It is zero in a world without relief.</summary>
        public double Height { get; }
        /// <summary>The triangle's unit normal: along X, upward, and along Z.</summary>
        public Vector3 Normal { get; }
        /// <summary>The depth of the water over it in metres, which is zero on dry land.</summary>
        public double Water { get; }
        public Biome Biome { get; }
    }

    /// <summary>Where a ray ended.</summary>
    public readonly struct RayHit
    {
        internal RayHit(World world, Native.Hit it)
        {
            (Position, Height, Distance) = (it.Position, it.Height, it.Distance);
            (Normal, Biome, IsWater) = (it.Normal.Narrowed(), world.BiomeById(it.Biome), it.IsWater != 0);
        }

        public WorldPosition Position { get; }
        /// <summary>Metres above sea level.</summary>
        public double Height { get; }
        /// <summary>Metres along the ray. It is zero for one that begins under the ground.</summary>
        public double Distance { get; }
        public Vector3 Normal { get; }
        public Biome Biome { get; }
        /// <summary>Whether it met water, and not the ground.</summary>
        public bool IsWater { get; }
    }
}
