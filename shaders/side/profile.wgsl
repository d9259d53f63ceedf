// The surface profile of a row of cells: hills, lakes and seas. The twin of src/side/profile.rs.

const UNIT = 256i;
const WHOLE = 4096i;
const HULL = 3i;

struct Column {
    inside: i32,
    side: i32,
    cell_halves: vec2<u32>,
    broad: Span,
    cave: Span,
    patch_span: Span,
    fine: Span,
    teeth: i32,
}

struct Profile {
    biomes: vec2<u32>,
    home: Biome,
    neighbour_share: i32,
    cell_hash: u32,
    top: i32,
    waterline: i32,
    hull_end: i32,
    shore: i32,
    footing: i32,
    land: i32,
    density_below: i32,
    skylines: vec2<i32>,
}

struct Basin {
    shore: i32,
    height: i32,
    reach: i32,
    depth: i32,
}

fn column_at(x: vec2<u32>) -> Column {
    let inside = inside_cell(x);
    let side = select(1, -1, 2 * inside < cell_size());
    let cell = shifted_right(x, params.fields.cell_bits);
    let key = params.ground.cell_key.column;
    let patches = lattice_column(params.ground.patch_noise, x);
    let fine = lattice_column(params.ground.fine, x);
    return Column(
        inside,
        side,
        vec2(half(key, cell), half(key, offset_by(cell, side))),
        lattice_column(params.ground.broad, x),
        lattice_column(params.ground.cave, x),
        patches,
        fine,
        (2 * along(patches, 0u).x + along(fine, 0u).x) >> 5u,
    );
}

fn profile_at(column: Column, x: vec2<u32>, z: vec2<u32>) -> Profile {
    let row = centre(z, 0);
    let biomes = vec2(cell_biome(centre(x, 0), row), cell_biome(centre(x, column.side), row));
    let below = density_at(centre(x, 0), offset_by(row, cell_size() >> 1u));
    return profile_of(column, half(params.ground.cell_key.row, shifted_right(z, params.fields.cell_bits)), biomes, below);
}

fn profile_of(column: Column, row_half: u32, biomes: vec2<u32>, density_below: i32) -> Profile {
    let size = cell_size();
    let middle = size >> 1u;
    let bits = params.fields.cell_bits;
    let record = params.biomes[biomes.x];
    let home = forms_of(record.forms);
    let beside = forms_of(params.biomes[biomes.y].forms);
    let cell_hash = join(column.cell_halves.x, row_half);
    let draws = bytes(cell_hash);
    let footing = footing_of(home, cell_hash);
    let other_footing = footing_of(beside, join(column.cell_halves.y, row_half));

    let off_centre = abs(column.inside - middle);
    let share = smooth_share(max(2 * off_centre - middle, 0), bits);
    let broad = along(column.broad, row_half);
    let cave = along(column.cave, row_half);
    let patches = along(column.patch_span, row_half);
    let fine = along(column.fine, row_half);
    let amounts = vec4(blended(home.relief.xy, beside.relief.xy, share), blended(home.relief.zw, beside.relief.zw, share));
    let parts = amounts * relief_forms(broad, cave, patches, fine);

    let from_centre = abs(column.inside - middle - (((draws.y - 128) * size) >> 10u));
    let peak = (home.peak * (768 + draws.w)) >> 2u;
    let tent = max(WHOLE - ((from_centre * (WHOLE * 8 / 3)) >> (bits & 31u)), 0);
    var height = lerp2(vec2(footing * UNIT), vec2(other_footing * UNIT), smooth_share(off_centre, bits)).x
        + ((parts.x + parts.y + parts.z + parts.w) >> 12u)
        + ((peak * tent) >> 12u);

    let edge = middle - off_centre;
    let at_sea = select(edge - (size >> 4u), middle, beside.sea > 0);
    let on_land = select(-size, -edge - (size >> 4u), beside.sea > 0);
    var basin = Basin(select(on_land, at_sea, home.sea > 0), 0, (size * 3) >> 3u, params.ground.sea_depth);
    let land_and_sea = blended(vec2(home.land, home.sea), vec2(beside.land, beside.sea), share) >> vec2(4u);
    let deepness = select(255, land_and_sea.y, home.sea > 0);
    height = banked(basin, height, bits - 2u);
    if home.sea == 0 && draws.z < full(home.lakes) {
        let reach = max((home.lake_size * (256 + draws.w)) >> 9u, 1);
        let rise = footing + (home.relief.x >> 2u) + ((peak * 7) >> 11u);
        basin = Basin(reach - from_centre, min(rise, middle - 8), reach, (reach >> 1u) + 2);
        height = banked(basin, height, select(5u, 4u, home.peak > 0));
    }

    let waterline = middle - basin.height;
    let reciprocal = i32(u32(WHOLE << 8u) / u32(basin.reach));
    let bumps = (2 * cave.y + patches.y) >> 11u;
    let bed = (depth_at(basin, basin.shore, reciprocal) * deepness * (256 - bumps)) >> 16u;
    let top = select(max(middle - (height >> 8u), 2), waterline + bed, basin.shore > 0);
    let hull = depth_at(basin, basin.shore + HULL, reciprocal) + HULL + 1;
    let far = 56 + ((3 * ridge(broad.y) + ridge(cave.x) + (patches.y >> 2u)) >> 12u);
    let near = 30 + ((2 * cave.y + ridge(broad.x) + (patches.x >> 1u)) >> 12u);
    return Profile(
        biomes,
        record,
        share,
        cell_hash,
        top,
        waterline,
        select(waterline, waterline + hull, basin.shore > -HULL),
        basin.shore,
        footing,
        land_and_sea.x,
        density_below,
        middle - ((vec2(far, near) * land_and_sea.x) >> vec2(8u)),
    );
}

fn footing_of(biome: Forms, cell_hash: u32) -> i32 {
    return select((bytes(cell_hash).x * params.ground.swell) >> 8u, 0, biome.sea > 0);
}

fn blended(own: vec2<i32>, other: vec2<i32>, share: i32) -> vec2<i32> {
    return lerp2(own * 16, other * 16, share);
}

fn banked(basin: Basin, height: i32, bits: u32) -> i32 {
    let weight = smooth_share(clamp(-basin.shore, 0, 1i << (bits & 31u)), bits) >> 4u;
    let surface = basin.height * UNIT + UNIT / 2;
    return surface + (((height - surface) * weight) >> 11u);
}

fn depth_at(basin: Basin, shore: i32, reciprocal: i32) -> i32 {
    let rest = WHOLE - ((clamp(shore, 0, basin.reach) * reciprocal) >> 8u);
    return (basin.depth * (WHOLE - ((rest * rest) >> 12u))) >> 12u;
}

fn relief_forms(broad: vec2<i32>, cave: vec2<i32>, patches: vec2<i32>, fine: vec2<i32>) -> vec4<i32> {
    let plateau = (7 * cave.x + patches.y) >> 3u;
    let steps = clamp((plateau - vec2(7, 10) * (FULL_FIELD / 16)) * 10, vec2(0), vec2(FULL_FIELD / 2));
    return vec4((broad.x + cave.x) >> 1u, ridge(cave.y), steps.x + steps.y, (3 * patches.x + fine.x) >> 2u);
}

fn ridge(noise: i32) -> i32 {
    return FULL_FIELD - abs(2 * noise - FULL_FIELD);
}

fn smooth_share(blocks: i32, bits: u32) -> i32 {
    return smoothstep_weight((u32(blocks) << 15u) >> (bits & 31u));
}
