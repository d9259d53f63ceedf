//! A biome as games and the map see it.

/// A sort of place, as the world file describes it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Biome {
    /// What the `biome` layer and chunks hold.
    pub id: u8,
    /// Its key under `[biomes]`.
    pub name: String,
    /// Red, green and blue, in sRGB.
    pub color: [u8; 3],
    /// Free text for the game, such as the path of a scene.
    pub data: String,
}

pub fn sorted_by_id(biomes: impl Iterator<Item = Biome>) -> Vec<Biome> {
    let mut biomes: Vec<Biome> = biomes.collect();
    biomes.sort_by_key(|biome| biome.id);
    biomes
}
