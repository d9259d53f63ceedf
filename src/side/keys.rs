//! The keys of a side world's file. Each range keeps the integer arithmetic from overflowing.

use crate::formula::keys::{HUMIDITY, TEMPERATURE};
use crate::kind::keys::{Header, Streaming};
use crate::life::keys::DATA;
use crate::rules::{BIOME, Bounds, bounds};
use crate::schema::typed::{Color, Named, choices, tables};
use crate::schema::{
    COLOR, FORMULA, Field, SHARE, Step, TEXT, integer, list, merging, number, table, tuple,
};

pub const MAX_BIOMES: usize = 64;
/// The first stands for no body.
pub const MAX_BODIES: usize = 64;
pub const MAX_ORES: usize = 16;
/// Rules tell this many steps of each field apart.
pub const STEPS: usize = 20;

const FACTOR: Field = number(0.0, 2.0, "");
const BLOCK: Field = TEXT.naming("blocks");
const CHANCE: Field = SHARE.described("The chance that a cell tries to hold one");
const PERIODS: Field = tuple(&integer(256, 16384, "blocks"), &["x", "z"])
    .in_steps(Step::Doubling)
    .described("The size of its features; powers of two");
const BOUNDS: Field = table(&bounds(
    SHARE.in_steps(Step::Of(1.0 / STEPS as f64)),
    "Matches from here up; a multiple of 0.05",
    "Matches up to here; a multiple of 0.05",
));

const fn length(max: i64) -> Field {
    integer(0, max, "blocks")
}

choices! {
    Role { Floating = "floating", Hollow = "hollow", Rooted = "rooted" }
    Tree { Oak = "oak", Conifer = "conifer", Jungle = "jungle", Willow = "willow", Acacia = "acacia" }
    Plant { Cactus = "cactus", Mushroom = "mushroom", Kelp = "kelp", Coral = "coral" }
}

tables! {
    #[allow(dead_code, reason = "`formulas` is compiled with the other formulas")]
    WorldFile {
        ..header: Header;
        formulas: Replacements;
        cells: Cells;
        climate: Climate;
        density: Density;
        ground: Ground;
        diamonds: Diamonds;
        growth: Growth;
        structures: Structures;
        streaming: Streaming;
        blocks: Named<Color> = merging(&COLOR, 255) => "The colour of each block, by name";
        bodies: Named<Body> = merging(&Body::FIELD, MAX_BODIES - 1)
            => "Islands, clouds, chambers and spires by name. A file's own add to the preset's, or change them";
        biomes: Named<Biome> = merging(&Biome::FIELD, MAX_BIOMES)
            => "Biomes by name. A file's own add to the preset's, or change them. A number left out is 0";
        rules: Vec<Rule> = list(&Rule::FIELD, 256)
            => "The first rule that matches a cell gives its biome";
        ores: Vec<Ore> = list(&Ore::FIELD, MAX_ORES) => "Blocks that formulas put into the rock; the first that fits wins";
    }

    #[allow(dead_code, reason = "they are compiled with the other formulas")]
    Replacements "Each replaces the built-in layer of its name, which it may read, at each cell's centre" {
        temperature: String = TEMPERATURE;
        humidity: String = HUMIDITY;
    }

    Ore {
        block: String = BLOCK.required() => "What it is made of";
        #[allow(dead_code, reason = "it is compiled with the other formulas")]
        when: String = FORMULA.required() => "It lies where this is above 0";
        replaces: Option<Vec<String>> = list(&TEXT, 16).naming("blocks")
            => "The blocks that it lies in; stone, slate, granite, marble, basalt and sandstone if left out";
    }

    Cells "Each cell has one biome, and each row of cells one shelf" {
        size: u32 = integer(256, 1024, "blocks").in_steps(Step::Doubling)
            => "The side of a cell; a power of two";
        site_jitter: f64 = number(0.0, 0.5, "cells")
            => "How far a site lies from its cell's centre";
        border_jitter: f64 = number(0.0, 128.0, "blocks") => "How far noise bends borders";
    }

    Climate "Temperature and humidity" {
        period: [u32; 2] = PERIODS;
        contrast: f64 = number(0.0, 8.0, "") => "How far both fields stray from their means";
        temperature: f64 = SHARE => "The mean temperature";
        humidity: f64 = SHARE => "The mean humidity";
    }

    Density "The field that shapes the ground" {
        period: [u32; 2] = PERIODS;
        contrast: f64 = number(0.0, 8.0, "") => "How far it strays from its mean";
        mean: f64 = SHARE => "Lower gives more sky, and higher more rock";
        continents: f64 = SHARE => "The share of a second noise, four times as large";
        tiering: f64 = FACTOR => "How much it rises from the top of a tier to the bottom";
        tier_height: u32 = integer(512, 16384, "blocks").in_steps(Step::Doubling)
            => "The mean height of a tier of sky, land and rock; a power of two";
    }

    Ground "Where density becomes ground" {
        shelves_from: f64 = SHARE => "The density from which a shelf has ground";
        rock_from: f64 = SHARE => "The density from which all is rock; at least `shelves_from`";
        roughness: f64 = FACTOR => "How much noise is added to the density for both";
        firmness: f64 = FACTOR => "How much density a land biome adds under its surface";
        clearing: f64 = FACTOR => "How much density a land biome takes away above it";
        swell: i32 = length(64) => "The most that a cell's land is raised above sea level";
        sea_depth: i32 = length(100) => "The depth of the deepest sea";
    }

    Diamonds "Diamonds in the faces of stone" {
        chance: [f64; 2] = tuple(&SHARE, &["sparse", "dense"])
            => "The chance that an 8×8 square has a spot for one, at densities up to 0.25 and from 0.75";
    }

    Growth "Trees and plants" {
        spacing: i32 = integer(2, 16, "blocks")
            => "The least distance between columns that may hold a tree or a plant";
    }

    Structures "A cell holds at most one structure" {
        frequency: f64 = number(0.0, 100.0, "") => "Multiplies every biome's chances";
    }

    Body {
        role: Role = Role::FIELD.required()
            => "Whether it hangs in the air, is dug out of the ground, or stands on the land";
        chance: f64 = SHARE.required() => "The chance that a slot of a cell holds one";
        split: f64 = SHARE
            => "The chance that a slot is cut in four, for bodies of half the size; not for rooted ones";
        radius: u8 = integer(1, 92, "blocks").required()
            => "Half the width of the largest; others are down to half its size";
        up: u8 = length(104) => "Its height above its centre; with `down`, at most 104";
        down: u8 = length(104) => "Its depth below its centre";
        point: [f64; 2] = tuple(&SHARE, &["top", "bottom"]) => "From a dome at 0 to a spike at 1";
        rough: f64 = SHARE => "How much of its outline broad bites take";
        teeth: f64 = SHARE => "How much of its outline narrow bites take";
        sway: u8 = length(24) => "How far its upper part bends sideways";
        curl: u8 = integer(0, 64, "") => "Turns of that bend in 1,024 blocks; at 0 it leans";
        block: String = BLOCK
            => "What it is made of, or what lines a hollow; the biome's ground if left out";
        trim: String = BLOCK => "Spots in that block, or the floor of a hollow";
        pool: f64 = SHARE => "How much of a hollow's depth is filled, in three of four hollows";
    }

    Biome {
        id: u8 = integer(0, MAX_BIOMES as i64 - 1, "").required()
            => "What layers and chunks hold; unique";
        color: Color = COLOR.required() => "Its colour on the `biome` layer";
        data: String = DATA;
        land: f64 = SHARE
            => "How firmly it keeps ground below its surface and air above; 0 leaves both to density";
        hills: u8 = length(100) => "The height of rolling hills";
        ridges: u8 = length(100) => "The height of sharp crests and dunes";
        mesas: u8 = length(100) => "The height of flat-topped cliffs";
        crags: u8 = length(100) => "The height of small bumps";
        peak: u8 = length(100) => "The height of one mountain near the cell's centre";
        sea: f64 = SHARE => "Above 0, the cell is a sea with this share of `ground.sea_depth`";
        lakes: f64 = SHARE => "The chance of a lake; on a peak it is a crater";
        lake_size: u8 = length(64) => "Half the width of the largest lake";
        fluid: String = BLOCK
            => "`water`, `lava` or `ice`, for its seas, lakes and pools; `water` if left out";
        frozen: u8 = length(32) => "The thickness of ice on them";
        bed: String = BLOCK => "The soil of their beds and shores; `sand` if left out";
        soil: String = BLOCK => "The top of the ground; `dirt` if left out";
        soil_depth: u8 = length(64) => "Its mean thickness";
        subsoil: String = BLOCK => "What lies under the soil; `stone` if left out";
        subsoil_depth: u8 = length(200) => "The mean depth at which the subsoil ends";
        bands: String = BLOCK => "Level stripes in the subsoil";
        cap: String = BLOCK => "What covers high ground; `snow` if left out";
        cap_line: u8 = length(200)
            => "The height above sea level where the cap begins; 0 for no cap";
        rock: String = BLOCK => "What lies under the subsoil; `stone` if left out";
        vein: String = BLOCK => "Blobs in the rock; `stone` if left out";
        veins: f64 = SHARE => "How common they are; at 0.5 they are half of it";
        ore: String = BLOCK => "Specks in the rock";
        tunnels: f64 = SHARE => "The width of tunnels";
        above: String = TEXT.naming("bodies") => "The body in the upper half of its cells";
        below: String = TEXT.naming("bodies") => "The body in the lower half";
        tuft: String = BLOCK => "What grows on its surface and on its bodies' floors";
        bloom: String = BLOCK => "What grows in place of one tuft in six";
        tufts: f64 = SHARE => "The share of the surface that has one";
        tree: Tree => "What grows on its dirt; `oak` if left out";
        trees: f64 = SHARE => "The share of the possible places that have one";
        vines: f64 = SHARE => "The share of those that carry vines";
        plant: Option<Plant> = Plant::FIELD => "What grows on its other ground";
        plants: f64 = SHARE => "The share of the possible places that have one";
        foliage: Option<Color> = COLOR
            => "How the map paints its leaves and grass; like `leaves` if left out";
        frost: f64 = SHARE => "How much snow the map paints on them";
        structures: Chances;
    }

    Chances "Chances that add up to more than 1 favour the first" {
        portal_temple: f64 = CHANCE;
        portal_eye: f64 = CHANCE;
        tentacle_rock: f64 = CHANCE;
        four_fort: f64 = CHANCE;
        diamond_boulder: f64 = CHANCE;
    }

    Rule {
        biome: String = BIOME;
        temperature: Bounds = BOUNDS => "Bounds on the cell's temperature";
        humidity: Bounds = BOUNDS => "Bounds on the cell's humidity";
        density: Bounds = BOUNDS => "Bounds on the density at the cell's centre";
        when: Option<String> = FORMULA => "It matches only where this is above 0 at the cell's centre";
    }
}

impl WorldFile {
    pub fn biome_of(&self, rule: &Rule) -> u8 {
        self.biomes.get(&rule.biome).map_or(0, |biome| biome.id)
    }

    /// The preset gives every block one.
    pub fn block_color(&self, name: &str) -> [u8; 3] {
        self.blocks.get(name).copied().unwrap_or_default().0
    }
}
