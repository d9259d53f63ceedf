// The 3×3 stencil passes of erosion: wearing down, filling pits and routing water.
// The twin of src/terrain/erosion/passes.rs.

const UNREACHED = 1073741824i;
const MAX_CUTTING_RAIN = 16384i;
const MAX_RAIN = 1048575i;
const HYDRAULIC = 16384u;
const THERMAL = 32768u;
const TRIMS = 16384u;
const SIDE_WAYS = Lanes(0, 2, 4, 6);
const CORNER_WAYS = Lanes(1, 3, 5, 7);

struct Around {
    here: i32,
    sides: Lanes,
    corners: Lanes,
}

fn around(cell: Cell, of_array: u32) -> Around {
    let at = word_in(cell.job, of_array, cell.at);
    let width = u32(grid_size().x);
    let sides = vec4(work[at + 1u], work[at + width], work[at - 1u], work[at - width]);
    let diagonal = vec4(work[at + width + 1u], work[at + width - 1u], work[at - width - 1u], work[at - width + 1u]);
    return Around(bitcast<i32>(work[at]), bitcast<Lanes>(sides), bitcast<Lanes>(diagonal));
}

fn total(four: Lanes) -> i32 {
    return four.x + four.y + four.z + four.w;
}

fn min_of(four: Lanes) -> i32 {
    return min(min(four.x, four.y), min(four.z, four.w));
}

fn max_of(four: Lanes) -> i32 {
    return max(max(four.x, four.y), max(four.z, four.w));
}

// `values` where a neighbour drains into the cell, and zero elsewhere.
fn from_donors(values: Lanes, flows: Lanes, ways: Lanes) -> Lanes {
    return select(Lanes(0), values, (flows & Lanes(15)) == (ways ^ Lanes(4)));
}

fn shaken(drops: Lanes, hashes: i32, ways: Lanes) -> Lanes {
    let bounded = bound4(drops, 0, 134217728);
    return bounded - down4(bounded, 5u) * ((Lanes(hashes) >> (vec4<u32>(4 * ways) & vec4(31u))) & Lanes(15));
}

fn steepest(heights: Around, hashes: i32) -> i32 {
    let across = shaken(heights.here - heights.corners, hashes, CORNER_WAYS);
    let slopes = across - down4(across, 2u) - down4(across, 5u);
    return max_of(max(shaken(heights.here - heights.sides, hashes, SIDE_WAYS) * 8 + SIDE_WAYS, slopes * 8 + CORNER_WAYS));
}

fn min_drop_of(traits: i32) -> i32 {
    return (traits >> 16u) << ((batch.level + 1u) & 31u);
}

fn crumbled(rises: Lanes, limit: i32, bits: u32) -> Lanes {
    return down4(rises - bound4(rises, -limit, limit), bits);
}

@compute @workgroup_size(WORKGROUP)
fn wear(@builtin(global_invocation_id) id: vec3<u32>) {
    let cell = cell_of(id);
    if !cell.is_inside {
        return;
    }
    let traits = own(cell, TRAITS);
    if (traits & FROZEN) != 0 {
        keep_own(cell, heights_now() ^ 1u, own(cell, heights_now()));
        keep_own(cell, flows_now() ^ 1u, SINK);
        return;
    }
    let actual = around(cell, heights_now());
    let heights = Around(actual.here, max(actual.sides, Lanes(params.sea_floor)), max(actual.corners, Lanes(params.sea_floor)));
    let flows = around(cell, flows_now());
    let uplift = own(cell, UPLIFTS);
    let talus = params.scales[batch.level].talus;
    let gathered = from_donors(down4(flows.sides, 8u), flows.sides, SIDE_WAYS) + from_donors(down4(flows.corners, 8u), flows.corners, CORNER_WAYS);
    let rain = min(((traits >> 9u) & 63) + total(gathered), MAX_CUTTING_RAIN);
    let scree = total(crumbled(heights.sides - heights.here, talus, 3u) + crumbled(heights.corners - heights.here, talus + (talus >> 5u) * 13, 4u));
    let creep = total(down4(heights.sides - heights.here, 4u) + down4(heights.corners - heights.here, 5u));
    let pace = traits & 511;
    let power = clamp(min_of(down4(rain * params.cut_rates, 8u) + params.cut_starts), 0, UNIT);
    let best = steepest(heights, own(cell, HASHES));
    let cut = scale(max((best >> 3u) - (uplift >> 2u), 0), (power * pace) >> 8u);
    let raised = heights.here + uplift + scale(creep, pace * params.creep) - cut;
    let worn = select(raised, max(raised, min_of(min(heights.sides, heights.corners)) + min_drop_of(traits)), best < 8);
    let height = select(heights.here, worn, (this_pass.argument & HYDRAULIC) != 0u) + select(0, scree, (this_pass.argument & THERMAL) != 0u);
    keep_own(cell, heights_now() ^ 1u, clamp(height, -HIGHEST, params.highest));
    keep_own(cell, flows_now() ^ 1u, (rain << 8u) + select(best & 7, SINK, best < 8));
}

// `fill_pits` is this pass, then many of `drain`, then `settle`.
@compute @workgroup_size(WORKGROUP)
fn flood(@builtin(global_invocation_id) id: vec3<u32>) {
    let cell = cell_of(id);
    if cell.is_inside {
        keep_own(cell, flows_now(), select(UNREACHED, own(cell, heights_now()), (own(cell, TRAITS) & FROZEN) != 0));
    }
}

@compute @workgroup_size(WORKGROUP)
fn drain(@builtin(global_invocation_id) id: vec3<u32>) {
    let cell = cell_of(id);
    if !cell.is_inside {
        return;
    }
    let ground = own(cell, heights_now());
    var water = own(cell, flows_now());
    // Most cells are dry after a few passes, and can fall no further.
    if water > ground {
        let near = around(cell, flows_now());
        let gap = min_drop_of(own(cell, TRAITS));
        water = min(water, max(ground, min(min_of(near.sides), min_of(near.corners) + (gap >> 1u)) + gap));
    }
    keep_own(cell, flows_now() ^ 1u, water);
}

@compute @workgroup_size(WORKGROUP)
fn settle(@builtin(global_invocation_id) id: vec3<u32>) {
    let cell = cell_of(id);
    if cell.is_inside {
        let water = own(cell, flows_now());
        keep_own(cell, heights_now(), select(own(cell, heights_now()), water, water < UNREACHED));
        keep_own(cell, flows_now(), SINK);
    }
}

@compute @workgroup_size(WORKGROUP)
fn steer(@builtin(global_invocation_id) id: vec3<u32>) {
    let cell = cell_of(id);
    if !cell.is_inside {
        return;
    }
    let heights = around(cell, heights_now());
    let link = own(cell, LINKS);
    let traits = own(cell, TRAITS);
    let old_way = Lanes(link & 15);
    let leads_down = any((old_way == SIDE_WAYS) & (heights.sides < Lanes(heights.here))) || any((old_way == CORNER_WAYS) & (heights.corners < Lanes(heights.here)));
    let best = steepest(heights, own(cell, HASHES));
    let way = select(select(best & 7, SINK, best < 8), old_way.x, leads_down || ((traits & FROZEN) != 0 && old_way.x == SINK));
    let lake = max(lake_of(link), select(0, (heights.here >> 17u) + 1, way == SINK));
    let is_river = (link & CHANNEL) != 0 || (way == SINK && lake > 0);
    keep_own(cell, flows_now(), (((traits >> 9u) & 63) << 8u) + select(0, RIVER_LENGTH << 4u, is_river) + way);
    keep_own(cell, marks_now(), (lake << 16u) + (own(cell, RIVERS) & 0xFFFF));
}

@compute @workgroup_size(WORKGROUP)
fn gather(@builtin(global_invocation_id) id: vec3<u32>) {
    let cell = cell_of(id);
    if !cell.is_inside {
        return;
    }
    let flow = own(cell, flows_now());
    let flows = around(cell, flows_now());
    let sides = from_donors(Lanes(-1), flows.sides, SIDE_WAYS);
    let diagonal = from_donors(Lanes(-1), flows.corners, CORNER_WAYS);
    let rain = ((own(cell, TRAITS) >> 9u) & 63) + total((down4(flows.sides, 8u) & sides) + (down4(flows.corners, 8u) & diagonal));
    let longest = max_of(max(((down4(flows.sides, 4u) & Lanes(15)) + 1) & sides, ((down4(flows.corners, 4u) & Lanes(15)) + 1) & diagonal));
    let marks = around(cell, marks_now());
    let arriving = max_of(max(marks.sides & sides & Lanes(0xFFFF), marks.corners & diagonal & Lanes(0xFFFF)));
    let way = Lanes(flow & 15);
    let downstream = total(select(Lanes(0), marks.sides, way == SIDE_WAYS) + select(Lanes(0), marks.corners, way == CORNER_WAYS));
    let code = marks.here & 0xFFFF;
    let is_cut_off = (this_pass.argument & TRIMS) != 0u && area_code(MAX_CUTTING_RAIN, batch.level) < code && arriving + 3072 < code;
    keep_own(cell, flows_now() ^ 1u, (min(rain, MAX_RAIN) << 8u) + (min(max(longest, (flow >> 4u) & 15), RIVER_LENGTH) << 4u) + way.x);
    keep_own(cell, marks_now() ^ 1u, (select(downstream, marks.here, way.x == SINK) & ~0xFFFF) + select(max(code, arriving), arriving, is_cut_off));
}
