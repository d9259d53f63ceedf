#nullable enable
using System.Numerics;
using System.Runtime.InteropServices;
using System.Text;

// The library fills these fields.
#pragma warning disable CS0649

namespace Vastmap
{
    // The structs of vastmap.h, with their fields in its order.
    internal static partial class Native
    {
        public readonly struct WorldInfo
        {
            public readonly nint Kind;
            public readonly ulong Seed;
            public readonly int ChunkSize, PlotSize;
            public readonly nint Layers, LayerCount, Biomes, BiomeCount, Species, SpeciesCount, MarkerNames, MarkerNameCount;
        }

        public readonly struct Layer
        {
            public readonly nint Name, Unit;
            public readonly double Scale, Least, Most;
            public readonly LayerEncoding Encoding;
            public readonly int FirstLevel, LastLevel;
        }

        public readonly struct Biome
        {
            public readonly nint Name, Data;
            public readonly byte Id;
            public readonly Rgb Color;
        }

        public readonly struct Species
        {
            public readonly nint Name, Shape, Data;
            public readonly Extent Smallest, Largest;
            public readonly double Speed;
            public readonly Rgb Color;
            public readonly byte IsAnimal;
        }

        public readonly struct Parameter
        {
            public readonly nint Name, About;
            public readonly double Value, Min, Max;
        }

        public readonly struct ParameterValue
        {
            public readonly nint Name;
            public readonly double Value;

            public ParameterValue(nint Name, double Value) => (this.Name, this.Value) = (Name, Value);
        }

        public readonly struct ChunkInfo
        {
            public readonly ChunkCoord Coord;
            public readonly Block Origin;
            public readonly nint Biomes, Plants, PlantCount, SpawnPlots, SpawnPlotCount;
            public readonly int Size;
        }

        public readonly struct Plant
        {
            public readonly uint Id;
            public readonly int Species;
            public readonly double X, Z;
            public readonly Extent Size;
            public readonly double Yaw, Spacing;
        }

        public readonly struct Place
        {
            public readonly nint Kind, Name, Data;
            public readonly Block At;
            public readonly int Radius, Richness;
        }

        public readonly struct RoadPiece
        {
            public readonly nint Kind, Points, PointCount;
            public readonly double Width;
            public readonly byte IsBridge;
        }

        public readonly struct Places
        {
            public readonly nint First, Count, Roads, RoadCount, Buildings, BuildingCount;
        }

        public readonly struct Feature
        {
            public readonly nint Kind, Name, Data;
            public readonly Block At;
            public readonly double Height;
            public readonly int Radius, Richness;
        }

        public readonly struct Road
        {
            public readonly nint Kind, Name, Data;
            public readonly Block From, To;
            public readonly double Width;
            public readonly nint Points, PointCount, Bridges, BridgeCount;
        }

        public readonly struct Bridge
        {
            public readonly nint First, Last;
        }

        public readonly struct SpawnPlot
        {
            public readonly long X, Z;
            public readonly double Weight;
            public readonly byte Biome;
        }

        /// <summary>Each struct that is only a pointer and a count.</summary>
        public readonly struct Items
        {
            public readonly nint First, Count;
        }

        public readonly struct Label
        {
            public readonly nint Name;
            public readonly byte Id;
            public readonly Rgb Color;
        }

        public readonly struct Marker
        {
            public readonly HeldName Name;
            public readonly Block At;
            public readonly int Radius;
        }

        public readonly struct Surface
        {
            public readonly nint Heights, Normals, Water, Blends, PlantHeights, Buildings, BuildingCount;
        }

        public readonly struct Building
        {
            public readonly HeldName Kind;
            public readonly double X, Y, Z;
            public readonly Extent Size;
            public readonly double Yaw;
            public readonly uint Id;
        }

        public readonly struct Section
        {
            public readonly nint Blocks, Structures, StructureCount;
        }

        public readonly struct Structure
        {
            public readonly HeldName Name;
            public readonly Block At, From;
            public readonly int Width, Height;
        }

        /// <summary>32 bytes of text that ends in NUL.</summary>
        public readonly struct HeldName
        {
            public readonly long A, B, C, D;

            public override string ToString() =>
                Encoding.UTF8.GetString(MemoryMarshal.AsBytes<long>(new[] { A, B, C, D })).TrimEnd('\0');
        }

        public readonly struct Changes
        {
            public readonly nint Loaded, LoadedCount, Unloaded, UnloadedCount, Pending, PendingCount, Errors, ErrorCount;
        }

        public enum EditAction { Biome, Block, RemovePlants, Plant, Sapling, Restore }
        public readonly struct Edit
        {
            public readonly EditAction Action;
            public readonly WorldPosition At;
            public readonly nint Name;

            public Edit(EditAction Action, WorldPosition At, nint Name) =>
                (this.Action, this.At, this.Name) = (Action, At, Name);
        }

        public readonly struct Storage
        {
            public readonly nint Context, Load, Save;

            public Storage(nint Context, nint Load, nint Save) =>
                (this.Context, this.Load, this.Save) = (Context, Load, Save);
        }

        public readonly struct Animal
        {
            public readonly ulong Id;
            public readonly WorldPosition Position;
            public readonly double Heading;
            public readonly Extent Size;
            public readonly ChunkCoord Home;
            public readonly int Species;
            public readonly byte Persistent, Walking;
        }

        public readonly struct PopulationInfo
        {
            public readonly nint Animals, AnimalCount;
            public readonly AnimalRules Rules;
        }

        public readonly struct Pose
        {
            public readonly double Height;
            public readonly Direction Normal;
        }

        public readonly struct Direction
        {
            public readonly double X, Y, Z;

            public Direction(double X, double Y, double Z) => (this.X, this.Y, this.Z) = (X, Y, Z);

            public Vector3 Narrowed() => new((float)X, (float)Y, (float)Z);
        }

        public readonly struct Ground
        {
            public readonly double Height;
            public readonly Direction Normal;
            public readonly double Water;
            public readonly byte Biome;
        }

        public readonly struct Ray
        {
            public readonly WorldPosition From;
            public readonly double Height;
            public readonly Direction Along;
            public readonly double Reach;
            public readonly byte HitsWater;

            public Ray(WorldPosition From, double Height, Direction Along, double Reach, byte HitsWater) =>
                (this.From, this.Height, this.Along, this.Reach, this.HitsWater) =
                    (From, Height, Along, Reach, HitsWater);

            public static Ray Of(WorldPosition from, double height, Vector3 along, double reach, bool hitsWater) =>
                new(from, height, new Direction(along.X, along.Y, along.Z), reach, hitsWater ? (byte)1 : (byte)0);
        }

        public readonly struct Hit
        {
            public readonly WorldPosition Position;
            public readonly double Height, Distance;
            public readonly Direction Normal;
            public readonly byte Biome, IsWater;
        }

        public readonly struct FarPlant
        {
            public readonly uint Id;
            public readonly int Species;
            public readonly Vector3 Position;
            public readonly float MorphHeight;
            public readonly Vector3 Size;
            public readonly float Yaw;
        }

        public readonly struct PatchInfo
        {
            public readonly PatchCoord Coord;
            public readonly Block Origin;
            public readonly double Size;
            public readonly nint Positions, Normals, MorphHeights, Blends, Roads, Colors, VertexCount, Triangles, TriangleCount,
                WaterPositions, WaterMorphHeights, WaterVertexCount, WaterTriangles, WaterTriangleCount, Plants,
                PlantCount, Buildings, BuildingCount, Bridges, BridgeCount;
        }

        public readonly struct TerrainChanges
        {
            public readonly nint Removed, RemovedCount, Added, AddedCount, PendingCount;
        }

        public readonly struct MorphRange
        {
            public readonly double Start, End;
        }
    }
}
