// The passes that make every cell drain. The twin of src/terrain/erosion/routing.rs.

const UNREACHED = 1073741824i;
const MAX_RAIN = 1048575i;
const SPRING_RAIN = 2048i;
const MAX_GROWTH = 1280i;
const LAKE_MARK = 2097152i;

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
    let stays = (traits & FROZEN) != 0 && (old_way.x == SINK || (link & LAKE) != 0);
    let way = select(select(best & 7, SINK, best < 8), old_way.x, leads_down || stays);
    let is_river = (link & CHANNEL) != 0 || (way == SINK && heights.here >= 0);
    keep_own(cell, flows_now(), (((traits >> 9u) & 63) << 8u) + select(0, RIVER_LENGTH << 4u, is_river) + way);
    keep_own(cell, debts_now(), ((link & LAKE) << 16u) + (own(cell, RIVERS) & 0xFFFF));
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
    let marks = around(cell, debts_now());
    let arriving = max_of(max(marks.sides & sides & Lanes(0xFFFF), marks.corners & diagonal & Lanes(0xFFFF)));
    let code = max(marks.here & 0xFFFF, arriving);
    let swollen = min(code, max(arriving, area_code(SPRING_RAIN, batch.level)) + MAX_GROWTH);
    let is_by_lake = max(marks.here, max_of(max(marks.sides, marks.corners))) >= LAKE_MARK;
    keep_own(cell, flows_now() ^ 1u, (min(rain, MAX_RAIN) << 8u) + (min(max(longest, (flow >> 4u) & 15), RIVER_LENGTH) << 4u) + (flow & 15));
    keep_own(cell, debts_now() ^ 1u, (marks.here & LAKE_MARK) + select(swollen, code, is_by_lake));
}

@compute @workgroup_size(WORKGROUP)
fn keep(@builtin(global_invocation_id) id: vec3<u32>) {
    let cell = cell_of(id);
    if !cell.is_inside {
        return;
    }
    let spot = Spot(cell.job, cell.place.x - margin(), cell.place.y - margin());
    let flow = own(cell, flows_now());
    let way = flow & 15;
    let held = with_rim(cell, way);
    let is_river = (flow >> 8u) >= RIVER_RAIN || ((flow >> 4u) & 15) >= RIVER_LENGTH;
    let code = max(own(cell, debts_now()) & 0xFFFF, area_code(flow >> 8u, batch.level));
    var valley = own(cell, VALLEYS);
    if code >= params.source && (valley >> 8u) == 0 {
        valley = valley_of(valley, way_to(way) * river_speed(code, 1024) * (4 - (way & 1)) / 4);
    }
    put(spot, 0u, held.x);
    put(spot, 1u, (own(cell, LINKS) & ~(15 | CHANNEL | LAKE)) | select(0, CHANNEL, is_river) | select(0, LAKE, held.y != DRY) | way);
    put(spot, 2u, (own(cell, RIVERS) & ~0xFFFF) | code);
    put(spot, 3u, select(own(cell, SURFACES), held.y, held.y != DRY));
    put(spot, 4u, valley);
}
