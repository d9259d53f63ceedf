// Decides each block of the `block` layer. The twin of src/side/ground.rs.

const PENDING = 128i;
const FAR_ROCK = 253i;
const FAR_HILLS = 254i;
const DIAMOND_SQUARE = 8i;

struct Noises {
    density: i32,
    broad: vec2<i32>,
    cave: vec2<i32>,
    patches: vec2<i32>,
    fine: vec2<i32>,
}

struct Owner {
    biome: Biome,
    is_in_row: bool,
}

struct Draft {
    block: i32,
    look: u32,
}

// One loop serves both cases, so that a kernel holds one copy of the draft.
fn settle(drafted: i32, x: vec2<u32>, z: vec2<u32>) -> i32 {
    var side = vec2(0, 1);
    var neighbour = AIR;
    loop {
        neighbour = draft_at(offset_by(x, side.x), offset_by(z, side.y)).block;
        continuing {
            side = vec2(side.y, -side.x);
            break if has_seen_enough(drafted, neighbour, side);
        }
    }
    return settled(drafted, neighbour);
}

fn has_seen_enough(drafted: i32, neighbour: i32, next_side: vec2<i32>) -> bool {
    return (drafted & (PENDING - 1)) != DIAMOND || neighbour == AIR || next_side.y == 1;
}

// What a pending block becomes, given the last neighbour that was looked at.
fn settled(drafted: i32, neighbour: i32) -> i32 {
    let block = drafted & (PENDING - 1);
    let holds = select(neighbour >= STONE && neighbour < PENDING, neighbour == DIRT, block <= FLOWER);
    return select(select(AIR, block, holds), select(STONE, DIAMOND, neighbour == AIR), block == DIAMOND);
}

fn draft_at(x: vec2<u32>, z: vec2<u32>) -> Draft {
    let column = column_at(x);
    return draft(column, profile_at(column, x, z), inside_cell(z), noises_at(column, density_at(x, z), z), owner_at(x, z));
}

fn noises_at(column: Column, density: i32, z: vec2<u32>) -> Noises {
    return Noises(
        density,
        blend(column.broad, lattice_row(params.ground.broad, z)),
        blend(column.cave, lattice_row(params.ground.cave, z)),
        blend(column.patch_span, lattice_row(params.ground.patch_noise, z)),
        blend(column.fine, lattice_row(params.ground.fine, z)),
    );
}

fn owner_at(x: vec2<u32>, z: vec2<u32>) -> Owner {
    let cell = owner_cell(x, z);
    return Owner(params.biomes[cell_biome(cell.x, cell.z)], cell.is_in_row);
}

fn draft(column: Column, profile: Profile, y: i32, noises: Noises, owner: Owner) -> Draft {
    let middle = cell_size() >> 1u;
    let home = forms_of(profile.home.forms);
    let home_strata = strata_of(profile.home.strata);
    let horizon = (profile.land * (middle - abs(y - middle))) >> ((params.fields.cell_bits - 1u) & 31u);
    let margin = margins(profile, y, noises, horizon);
    let depth = y - profile.top;
    let is_buried = margin.x > column.teeth;
    let is_ground = is_buried || (depth >= 0 && margin.y > column.teeth >> 1u);
    let near = slice(column, profile, y, (noises.cave.y + noises.patches.x) >> 1u);
    let is_hollow = near.is_near && near.body.role == HOLLOW;
    let is_in = near.is_near && is_within(y, near.top, near.bottom);

    let is_peak = y < middle && !owner.is_in_row && !is_buried;
    let strata = strata_of(select(owner.biome.strata, profile.home.strata, is_peak));
    let is_sealed = is_within(y, profile.waterline, profile.hull_end) || (is_hollow && near.is_in_shell && near.is_under_pool);
    var wall = select(AIR, FAR_HILLS, is_within(y, profile.skylines.x, middle));
    wall = select(wall, FAR_HILLS + 1, is_within(y, profile.skylines.y, middle));
    var shade = horizon;
    wall = select(wall, FAR_ROCK, margin.x > -FULL_FIELD / 32);
    if is_ground || is_sealed {
        let bed = select(AIR, home_strata.bed, profile.shore > -5);
        let is_rock = is_buried && (bed == AIR || depth < 0);
        wall = select(layered(strata, noises, depth, middle - profile.top, y, bed), rock(strata, noises), is_rock);
        shade = max(margin.x >> 6u, min(margin.y >> 6u, 2 * min(depth, 20 + max(y - middle + 16, 0))));
    }

    var block = AIR;
    let is_in_basin = profile.shore > 0 && is_within(y, profile.waterline, profile.top);
    if is_in_basin || (is_hollow && near.is_under_pool && is_in) {
        let under = y - select(near.pool_top, profile.waterline, is_in_basin);
        wall = select(wall, AIR, is_in_basin);
        shade = 2 * under;
        block = select(home.fluid, ICE, under < home.frozen);
    } else if is_sealed || (is_ground && !(is_hollow && is_in) && !is_tunnel(strata, noises, shade)) {
        block = select(AIR, lining(near, y), is_hollow);
        block = select(block, wall, block == AIR);
    } else if !is_ground && !is_hollow && is_in {
        block = filling(near, home_strata, noises, y);
        wall = block;
        shade = select(255 - 12 * (near.bottom - y), 2 * (y - near.top), block >= STONE);
    } else if depth == -1 || (near.is_near && select(near.top, near.bottom, is_hollow) == y + 1) {
        block = tuft(forms_of(select(profile.home.forms, owner.biome.forms, depth == -1 && !is_peak)), column, profile, y);
    }
    let lit = select(near.body.block, near.body.trim, near.body.block == AIR);
    wall = select(wall, lit, is_ground && is_hollow && is_in && lit != AIR);
    if block == STONE && is_diamond_spot(column, profile, y, noises.density) {
        block = PENDING | DIAMOND;
    }
    let tint = select(profile.biomes.x, profile.biomes.y, noises.fine.y < 2 * profile.neighbour_share);
    return Draft(block, u32(wall | (noises.density & 0xFF00) | (clamp(shade, 0, 255) << 16u)) | (tint << 24u));
}

fn margins(profile: Profile, y: i32, noises: Noises, horizon: i32) -> vec2<i32> {
    let middle = cell_size() >> 1u;
    let lumps = (16 * noises.broad.x + 11 * noises.cave.y + 4 * noises.patches.x + noises.fine.x) >> 5u;
    let mass = noises.density + (((lumps - FULL_FIELD / 2) * params.ground.roughness) >> 8u);
    let below = max(y - clamp(profile.top, middle - 24, middle), 0);
    let way = min((below << 8u) >> ((params.fields.cell_bits - 1u) & 31u), 256);
    let lower = params.ground.shelves_from;
    let need = lower + (((params.ground.rock_from - lower) * ((way * way) >> 8u)) >> 8u);
    let firm = (profile.land * params.ground.firmness * (256 - way)) >> 8u;
    return vec2(mass - params.ground.rock_from - params.ground.clearing * horizon, mass - need + firm);
}

fn is_tunnel(biome: Strata, noises: Noises, shade: i32) -> bool {
    let course = (24 * noises.cave.x + 7 * noises.patches.x + noises.fine.y) >> 5u;
    let mouth = max(noises.broad.y - FULL_FIELD * 3 / 4, 0) >> 7u;
    let opening = clamp(min(shade - 30 + mouth, (noises.broad.y - FULL_FIELD / 4) >> 9u), 0, 16);
    return opening > 0 && abs(course - FULL_FIELD / 2) < biome.tunnels * (opening + 16);
}

fn lining(hollow: Slice, y: i32) -> i32 {
    let is_floor = hollow.top < hollow.bottom && is_within(y, hollow.bottom, hollow.bottom + 3);
    return select(select(AIR, hollow.body.block, hollow.is_in_shell), hollow.body.trim, is_floor && hollow.body.trim != AIR);
}

fn filling(solid: Slice, home: Strata, noises: Noises, y: i32) -> i32 {
    let own = select(solid.body.block, solid.body.trim, solid.body.trim != AIR && noises.fine.x > FULL_FIELD * 11 / 16);
    return select(own, layered(home, noises, y - solid.top, 0, y, AIR), solid.body.block == AIR);
}

fn tuft(biome: Forms, column: Column, profile: Profile, y: i32) -> i32 {
    let draws = bytes(local_hash(profile.cell_hash, FOR_TUFT, column.inside, y));
    let block = select(biome.tuft, biome.bloom, draws.y < 40);
    return select(AIR, PENDING | block, block != AIR && draws.x < full(biome.tufts));
}

fn is_diamond_spot(column: Column, profile: Profile, y: i32, density: i32) -> bool {
    let at = vec2(column.inside, y);
    let corner = at & vec2(-DIAMOND_SQUARE);
    let draws = bytes(local_hash(profile.cell_hash, FOR_DIAMOND, corner.x, corner.y));
    let chance = params.ground.diamond_chance;
    let way = clamp((density - FULL_FIELD / 4) >> 7u, 0, 256);
    return all(at == corner + (draws.yz & vec2(DIAMOND_SQUARE - 1))) && draws.x < chance.x + (((chance.y - chance.x) * way) >> 8u);
}
