// Temperature, humidity, density and biomes.
// The twin of src/side/fields.rs. A cell is identified by the block at its centre.

const OUTPUT_DENSITY = 2u;
const OUTPUT_BIOME = 3u;

struct OwnerCell {
    x: vec2<u32>,
    z: vec2<u32>,
    is_in_row: bool,
}

fn owner_cell(x: vec2<u32>, z: vec2<u32>) -> OwnerCell {
    let bits = params.fields.cell_bits;
    let middle_x = vec2((x.x & ~3u) + 2u, x.y);
    let middle_z = vec2((z.x & ~7u) + 4u, z.y);
    let voronoi = Voronoi(0u, 0u, params.fields.warp_reach, params.fields.site_reach, params.fields.warp.key, params.fields.site_key);
    let inside = vec2(inside_cell(middle_x), inside_cell(middle_z)) << vec2((CELL_BITS - bits) & 31u);
    let warp = lattice_noise(params.fields.warp, middle_x, middle_z);
    let offset = owner_offset(voronoi, Cell(shifted_right(x, bits), shifted_right(z, bits)), inside, warp);
    return OwnerCell(centre(x, offset.x), centre(z, offset.y), offset.y == 0);
}

fn choose(fields: vec3<i32>) -> u32 {
    let steps = (fields * STEPS) >> vec3(16u);
    let index = u32((steps.z * STEPS + steps.y) * STEPS + steps.x);
    return (params.fields.choices[index >> 4u][(index >> 2u) & 3u] >> ((index * 8u) & 31u)) & (MAX_BIOMES - 1u);
}

fn cell_fields(x: vec2<u32>, z: vec2<u32>) -> vec3<i32> {
    let climate = lattice_noise(params.fields.climate, x, z);
    return vec3(
        contrasted(climate.x, params.fields.climate_contrast, params.fields.means.x),
        contrasted(climate.y, params.fields.climate_contrast, params.fields.means.y),
        density_at(x, z),
    );
}

fn density_at(x: vec2<u32>, z: vec2<u32>) -> i32 {
    return density_of(lattice_noise(params.fields.density, x, z), lattice_noise(params.fields.continents, x, z), tier_phase(z));
}

fn density_of(near: vec2<i32>, far: vec2<i32>, row_phase: i32) -> i32 {
    let both = near.x + (((far.x - near.x) * params.fields.continent_share) >> 8u);
    let phase = (row_phase + 2 * far.y + (near.y >> 2u)) & (FULL_FIELD - 1);
    let tier = min(phase + (phase >> 2u), 5 * (FULL_FIELD - phase));
    return contrasted(both, params.fields.density_contrast, params.fields.means.z + (((tier - FULL_FIELD / 2) * params.fields.tiering) >> 8u));
}

fn tier_phase(z: vec2<u32>) -> i32 {
    return i32((z.x << ((32u - params.fields.tier_bits) & 31u)) >> 16u);
}

fn contrasted(noise: i32, contrast: i32, mean: i32) -> i32 {
    return clamp(mean + (((noise - FULL_FIELD / 2) * contrast) >> 8u), 0, FULL_FIELD - 1);
}

fn cell_size() -> i32 {
    return 1i << (params.fields.cell_bits & 31u);
}

fn inside_cell(coordinate: vec2<u32>) -> i32 {
    return bitcast<i32>(coordinate.x) & (cell_size() - 1);
}

// The centre of the cell that is `offset` cells from the one that holds a coordinate.
fn centre(coordinate: vec2<u32>, offset: i32) -> vec2<u32> {
    return offset_by(coordinate, offset * cell_size() + (cell_size() >> 1u) - inside_cell(coordinate));
}

fn block_of(first: vec2<u32>, index: u32) -> vec2<u32> {
    return sample_block(offset_by(first, i32(index)), batch.level, u32(cell_size()));
}
