#nullable enable
using System.Collections.Generic;
using static Vastmap.Native;

namespace Vastmap
{
    /// <summary>A city, a structure, a place, or something that the land has, such as a summit.</summary>
    /// <param name="Name">Its own name, which is empty in a world without names.</param>
    /// <param name="Height">A summit's height in metres, and otherwise 0.</param>
    /// <param name="Richness">How many of its species a place scatters.</param>
    public sealed record Feature(string Kind, string Name, string Data, Block At, double Height, int Radius, int Richness)
    {
        internal static IReadOnlyList<Feature> AllOf(FeaturesHandle features)
        {
            using (features)
            {
                Check(vastmap_features_list(features, out var list));
                return Read(list.First, list.Count, (Native.Feature it) => new Feature(
                    Text(it.Kind), Text(it.Name), Text(it.Data), it.At, it.Height, it.Radius, it.Richness));
            }
        }
    }
}
