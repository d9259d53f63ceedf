// Initialises a finer level by upsampling its parent. The twin of src/terrain/erosion/upsample.rs.

const RAGGED_BANKS = 40i;
const DAMP_SHORE = 24576i;
const OWN_RELIEF = 6u;
const PARENT_RELIEF = 7u;

// A cell's parent, and the way to the next nearest along each axis.
struct Child {
    job: u32,
    parent: vec2<i32>,
    toward: vec2<i32>,
}

fn four_parents(child: Child, input: u32) -> Lanes {
    let x = child.parent.x + vec2(0, child.toward.x);
    let z = child.parent.y + vec2(0, child.toward.y);
    return Lanes(input_at(child.job, input, x.x, z.x), input_at(child.job, input, x.y, z.x), input_at(child.job, input, x.x, z.y), input_at(child.job, input, x.y, z.y));
}

fn blend_parents(four: Lanes) -> i32 {
    return (9 * four.x + 3 * (four.y + four.z) + four.w + 8) >> 4u;
}

fn through(taps: Lanes) -> i32 {
    let rises = down4(taps - taps.y, 7u);
    return clamp(taps.y + 29 * rises.z - 9 * rises.x - 3 * rises.w, -HIGHEST, HIGHEST);
}

fn enlarge(child: Child, input: u32) -> i32 {
    let columns = child.parent.x + Lanes(-1, 0, 1, 2) * child.toward.x;
    let rows = child.parent.y + Lanes(-1, 0, 1, 2) * child.toward.y;
    return through(Lanes(
        through(input_lanes(child.job, input, columns, rows.x)),
        through(input_lanes(child.job, input, columns, rows.y)),
        through(input_lanes(child.job, input, columns, rows.z)),
        through(input_lanes(child.job, input, columns, rows.w)),
    ));
}

fn lake_beside(links: Lanes, surfaces: Lanes, here: i32) -> i32 {
    let level = lake_among(links, surfaces);
    let spreads = 4 * blend_parents(links & Lanes(LAKE)) >= LAKE && here >= level;
    return select(select(DRY, level, spreads), surfaces.x, (links.x & LAKE) != 0);
}

fn enlarged(child: Child, place: vec2<i32>, bump: i32, coast: i32) -> Start {
    let job = child.job;
    let parent = child.parent;
    let smoothed = enlarge(child, PARENT_HEIGHT);
    let here = parent_word(job, PARENT_HEIGHT, parent);
    let near = Lanes(
        parent_word(job, PARENT_HEIGHT, parent - vec2(1, 0)),
        parent_word(job, PARENT_HEIGHT, parent + vec2(1, 0)),
        parent_word(job, PARENT_HEIGHT, parent - vec2(0, 1)),
        parent_word(job, PARENT_HEIGHT, parent + vec2(0, 1)),
    );
    let relief = min(total(down4(abs(near - here), 2u)), 2000 * METRE);
    let lowest = min(min_of(near), here);

    var gained = 0;
    if params.scales[batch.level].gains_detail != 0u {
        let before = enlarge(child, PARENT_RELIEF);
        gained = input_at(job, OWN_RELIEF, place.x, place.y) - before;
        gained = clamp(gained - clamp(gained, -params.min_detail, params.min_detail), -HIGHEST, HIGHEST);
        let shed = select(0, max(gained, 0) >> 2u, here < params.sea_floor);
        gained += clamp(before - smoothed, -shed, shed);
    }
    let links = four_parents(child, PARENT_LINK);
    let surfaces = four_parents(child, PARENT_SURFACE);
    let roughness = max(blend_parents(down4(links, 21u)), min(abs(gained) >> ((batch.level + 6u) & 31u), 255));

    let lake = lake_beside(links, surfaces, here);
    let ground = clamp(smoothed + gained, -HIGHEST, params.highest);
    let swing = min(relief, 8192i << (batch.level & 31u));
    let near_shore = 256 - min(abs(ground - max(lake, 0)) / max(swing >> 6u, 1), 256);
    let ragged = scale(scale(swing, near_shore << 7u), 2 * coast);
    let noise = scale(select(relief, swing, here < 0), params.scales[batch.level].grain) + scale(params.scales[batch.level].noise, roughness << 7u);
    let wanted = clamp(ground + 2 * ragged + scale(noise, bump), -HIGHEST, params.highest);
    let wet = select(wanted, min(wanted, (wanted + here) >> 1u), here < lake);
    let height = select(wet, max(wanted, min(lowest, smoothed) - (relief >> 2u)), lowest > 0 && lake == DRY);

    let valleys = four_parents(child, PARENT_VALLEY);
    let current = vec2(blend_parents(currents_of(valleys, 0u)), blend_parents(currents_of(valleys, 1u)));
    var start = dry(height, roughness);
    start.debt = clamp(wanted - height, -MAX_DEBT, MAX_DEBT);
    start.lake = select(DRY, lake, height < lake);
    start.is_sink = height < params.sea_floor || (lake == DRY && (links.x & 15) == SINK && height < 0);
    start.bank = clamp(2 * blend_parents(down4(four_parents(child, PARENT_RIVER), 16u)) + times(coast, RAGGED_BANKS), -32767, NO_BANK);
    start.surface = blend_parents(down4(surfaces, 4u)) * 16;
    start.valley = valley_of(blend_parents(valleys & Lanes(255)), current);
    return start;
}

fn with_rivers(bare: Start, rivers: Inherited) -> Start {
    var start = bare;
    let climb = clamp((start.height - rivers.moisture.y) >> ((batch.level + 8u) & 31u), 0, 256);
    let moisture = max(start.valley & 255, (rivers.moisture.x * (256 - climb)) >> 8u);
    let nearest = min_pair(vec2(start.bank, start.surface), rivers.bank);
    start.bank = nearest.x;
    start.surface = nearest.y;
    let current = current_of(select(start.valley, rivers.current.y, rivers.current.x < 4 * start.bank + 4 || start.bank == NO_BANK));
    start.lake = select(start.lake, DRY, rivers.lowest < start.lake - METRE / 4);
    if start.lake == DRY && !start.is_sink {
        if start.height > 0 {
            start.height += scale(rivers.plain.y - start.height, rivers.plain.x);
            start.freedom = UNIT - rivers.plain.x;
        }
        if start.bank < 0 {
            start.height = select(min(start.height, -METRE), start.surface, start.surface > 0);
        }
    }
    if rivers.claim.x != I32_MAX {
        let is_drowned = rivers.claim.z < start.lake && rivers.code < params.source;
        start.lake = select(select(DRY, start.lake, is_drowned), rivers.claim.w, (rivers.claim.y & LAKE) != 0);
        start.debt = clamp(start.debt + start.height - rivers.claim.z, -MAX_DEBT, MAX_DEBT);
        start.height = rivers.claim.z;
        start.is_claimed = true;
        start.link = rivers.claim.y;
        start.code = rivers.code;
        start.banks = rivers.claim.w;
    }
    let shore = select(min(DAMP_SHORE >> (batch.level & 31u), 255), 0, start.lake == DRY);
    start.valley = valley_of(max(moisture, shore), current);
    return start;
}

@compute @workgroup_size(WORKGROUP)
fn start_from_parent(@builtin(global_invocation_id) id: vec3<u32>) {
    let cell = cell_of(id);
    if !cell.is_inside {
        return;
    }
    let job = cell.job;
    let x = world_x(job, cell.place.x);
    let z = world_z(job, cell.place.y);
    let among_parents = vec2<i32>(vec2(x.x, z.x) - 2u * jobs[job].windows[PARENT_HEIGHT].xy);
    let parent = among_parents >> vec2(1u);
    let child = among_parents & vec2(1);
    let cell_hash = hash_of_cell(x, z);
    let bumps = noise_at(BUMPS, x, z);
    let start = enlarged(Child(job, parent, 2 * child - 1), cell.place, bump_of(cell_hash, bumps), (bumps + noise_at(COAST, x, z)) >> 1u);
    begin(cell, cell_hash, with_rivers(start, inherit(job, parent, child)));
}
