// The side world's settings and block ids. The twin of src/side/params.rs and src/side/blocks.rs.

const MAX_BIOMES = 64u;
const MAX_BODIES = 64u;
const STEPS = 20i;
const BODY_MARGIN = 6i;
const FLOATING = 0i;
const HOLLOW = 1i;
const ROOTED = 2i;

const AIR = 0i;
const FLOWER = 4i;
const STONE = 16i;
const DIRT = 17i;
const ICE = 20i;
const DIAMOND = 21i;

const FULL_FIELD = 65536i;

struct Fields {
    climate: Lattice,
    density: Lattice,
    continents: Lattice,
    warp: Lattice,
    site_key: Key,
    means: vec4<i32>,
    climate_contrast: i32,
    density_contrast: i32,
    continent_share: i32,
    cell_bits: u32,
    warp_reach: i32,
    site_reach: i32,
    tiering: i32,
    tier_bits: u32,
    choices: array<vec4<u32>, 500>,
}

struct Ground {
    broad: Lattice,
    cave: Lattice,
    patch_noise: Lattice,
    fine: Lattice,
    cell_key: Key,
    shelves_from: i32,
    rock_from: i32,
    roughness: i32,
    firmness: i32,
    clearing: i32,
    swell: i32,
    sea_depth: i32,
    padding: u32,
    diamond_chance: vec2<i32>,
    more_padding: vec2<u32>,
}

// A biome's bytes. The functions below name them.
struct Biome {
    forms: vec4<u32>,
    strata: vec4<u32>,
}

struct Params {
    fields: Fields,
    ground: Ground,
    biomes: array<Biome, MAX_BIOMES>,
    bodies: array<vec4<u32>, MAX_BODIES>,
}

struct Job {
    first_x: vec2<u32>,
    first_z: vec2<u32>,
    first_cell: vec4<u32>,
    padding: array<vec4<u32>, 6>,
}

struct Forms {
    relief: vec4<i32>,
    land: i32,
    sea: i32,
    peak: i32,
    lakes: i32,
    lake_size: i32,
    fluid: i32,
    frozen: i32,
    tufts: i32,
    bodies: vec2<i32>,
    tuft: i32,
    bloom: i32,
}

struct Strata {
    soil: i32,
    soil_depth: i32,
    subsoil: i32,
    subsoil_depth: i32,
    rock: i32,
    vein: i32,
    veins: i32,
    ore: i32,
    bands: i32,
    cap: i32,
    cap_line: i32,
    bed: i32,
    tunnels: i32,
}

struct Body {
    slot_bits: vec2<i32>,
    split: i32,
    chance: i32,
    role: i32,
    radius: i32,
    up: i32,
    down: i32,
    sway: i32,
    point: vec2<i32>,
    rough: i32,
    teeth: i32,
    block: i32,
    trim: i32,
    pool: i32,
    curl: i32,
}

fn forms_of(words: vec4<u32>) -> Forms {
    let b = bytes(words.y);
    let c = bytes(words.z);
    let d = bytes(words.w);
    return Forms(bytes(words.x), b.x, b.y, b.z, b.w, c.x, c.y, c.z, c.w, d.xy, d.z, d.w);
}

fn strata_of(words: vec4<u32>) -> Strata {
    let a = bytes(words.x);
    let b = bytes(words.y);
    let c = bytes(words.z);
    return Strata(a.x, a.y, a.z, a.w, b.x, b.y, b.z, b.w, c.x, c.y, c.z, c.w, bytes(words.w).x);
}

fn body_of(words: vec4<u32>) -> Body {
    let a = bytes(words.x);
    let b = bytes(words.y);
    let c = bytes(words.z);
    let d = bytes(words.w);
    return Body(vec2(a.x & 15, a.x >> 4u), a.y, a.z, a.w, b.x, b.y, b.z, b.w, c.xy, c.z, c.w, d.x, d.y, d.z, d.w);
}

fn bytes(word: u32) -> vec4<i32> {
    return vec4<i32>((vec4(word) >> vec4(0u, 8u, 16u, 24u)) & vec4(255u));
}

fn full(share: i32) -> i32 {
    return share + (share >> 7u);
}

fn is_within(value: i32, first: i32, end: i32) -> bool {
    return value >= first && value < end;
}
