// Soil, subsoil, rock, veins and ores.
// The twin of src/side/strata.rs. A `bed` of air means that there is none.

const BANDS = 0x0C107046u;

fn layered(biome: Strata, noises: Noises, depth: i32, height: i32, y: i32, bed: i32) -> i32 {
    let varied = (vec3(biome.soil_depth, biome.subsoil_depth, 4) * (384 + (noises.patches.y >> 8u)) + 256) >> vec3(9u);
    var soil = vec2(biome.soil, varied.x);
    if bed != AIR {
        soil = vec2(bed, varied.z);
    } else if biome.cap_line > 0 {
        let over = height - biome.cap_line + (noises.patches.x >> 13u);
        let cap = vec2(biome.cap, 1 + ((over * (128 + (noises.fine.x >> 9u))) >> 8u));
        soil = select(vec2(biome.soil, min(varied.x, (-over - 8) >> 1u)), cap, over > 0);
    }
    let is_band = ((BANDS >> ((u32(y + (noises.broad.x >> 12u)) >> 1u) & 31u)) & 1u) != 0u && biome.bands != AIR;
    let under = select(select(biome.subsoil, biome.bands, is_band), rock(biome, noises), depth >= varied.y);
    return select(under, soil.x, depth < soil.y);
}

fn rock(biome: Strata, noises: Noises) -> i32 {
    let vein = (5 * noises.patches.y + 2 * noises.cave.y + noises.fine.x) >> 3u;
    let is_ore = biome.ore != AIR && noises.fine.y > FULL_FIELD * 7 / 8 && noises.patches.y < FULL_FIELD / 4;
    return select(select(biome.rock, biome.vein, (vein >> 8u) >= 256 - full(biome.veins)), biome.ore, is_ore);
}
