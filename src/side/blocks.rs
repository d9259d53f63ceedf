//! The side world's block types. Ids run from open space through fluids and tufts to solids.

macro_rules! blocks {
    ($($constant:ident $name:literal $letter:literal,)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms, reason = "only counts")]
        enum Id { $($constant,)* }
        $(#[allow(dead_code, reason = "world files name the rest")]
        pub const $constant: u8 = Id::$constant as u8;)*
        /// By id.
        pub const NAMES: &[&str] = &[$($name,)*];
        /// By id: what stands for each in text.
        pub const LETTERS: &[char] = &[$($letter,)*];
    };
}

blocks! {
    AIR "air" ' ',
    WATER "water" '~',
    LAVA "lava" '^',
    GRASS "grass" '"',
    FLOWER "flower" 'f',
    REED "reed" 'r',
    SHRUB "shrub" 'v',
    TOADSTOOL "toadstool" 't',
    SHARD "shard" '\'',
    VINE "vine" '!',
    LEAVES "leaves" '&',
    KELP "kelp" 'k',
    CLOUD "cloud" '.',
    STORM_CLOUD "storm_cloud" ',',
    PORTAL "portal" '@',
    BACK_WALL "back_wall" '_',
    STONE "stone" '#',
    DIRT "dirt" '%',
    SAND "sand" ':',
    SNOW "snow" '*',
    ICE "ice" '=',
    DIAMOND "diamond" 'D',
    WOOD "wood" '|',
    BLUE_ICE "blue_ice" 'I',
    SLATE "slate" 'H',
    GRANITE "granite" 'G',
    MARBLE "marble" 'W',
    GRAVEL "gravel" ';',
    SANDSTONE "sandstone" 'S',
    RED_SAND "red_sand" '-',
    CLAY "clay" 'c',
    OCHRE "ochre" 'o',
    MUD "mud" 'm',
    MOSS "moss" 'w',
    BASALT "basalt" 'B',
    ASH "ash" 'a',
    MAGMA "magma" 'x',
    MYCELIUM "mycelium" 'y',
    STALK "stalk" 'i',
    MUSHROOM "mushroom" 'M',
    CRYSTAL "crystal" 'A',
    FLESH "flesh" 'F',
    TENTACLE "tentacle" 'T',
    CORAL "coral" 'Y',
    CACTUS "cactus" 'U',
    COAL "coal" 'e',
    COPPER "copper" 'u',
    GOLD "gold" '$',
    BRICK "brick" 'E',
    OBSIDIAN "obsidian" 'O',
}

/// Whether a player can stand on it.
#[inline]
pub fn is_solid(block: u8) -> bool {
    block >= STONE
}

#[inline]
pub fn is_fluid(block: u8) -> bool {
    block == WATER || block == LAVA
}

/// Air, or a tuft in it: where a player or a trunk has room.
#[inline]
pub fn is_clear(block: u8) -> bool {
    block == AIR || (GRASS..=SHARD).contains(&block)
}

pub fn id_of(name: &str) -> Option<u8> {
    NAMES.iter().position(|known| *known == name).map(|id| id as u8)
}
