// The passes that shape the land between the inherited rivers.
// The twin of src/terrain/erosion/wear.rs.

const MAX_CUTTING_RAIN = 16384i;
const BASE_LEVEL = -32768i;
const MAX_CUT = 30000i;
const MAX_DEBT = 262144000i;
const HYDRAULIC = 16384u;
const THERMAL = 32768u;

@compute @workgroup_size(WORKGROUP)
fn raise_shores(@builtin(global_invocation_id) id: vec3<u32>) {
    let cell = cell_of(id);
    if !cell.is_inside {
        return;
    }
    let waters = around(cell, HEIGHTS + 1u);
    let here = own(cell, HEIGHTS);
    let beside = max(min(here, BASE_LEVEL), max_of(max(waters.sides, waters.corners)));
    let lowest = select(beside, here, (own(cell, TRAITS) & SUBMERGED) != 0);
    let debt = clamp(own(cell, DEBTS) + here - max(here, lowest), -MAX_DEBT, MAX_DEBT);
    keep_own(cell, FLOORS, lowest);
    keep_own(cell, HEIGHTS, max(here, lowest));
    keep_own(cell, DEBTS, debt);
    keep_own(cell, LOSSES, debt);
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
    let debts = around(cell, debts_now());
    let debt = (total(debts.sides + debts.corners) + 4) >> 3u;
    if (traits & FROZEN) != 0 {
        keep_own(cell, heights_now() ^ 1u, own(cell, heights_now()));
        keep_own(cell, flows_now() ^ 1u, SINK);
        keep_own(cell, debts_now() ^ 1u, clamp(debt, -MAX_DEBT, MAX_DEBT));
        return;
    }
    let heights = around(cell, heights_now());
    let flows = around(cell, flows_now());
    let here = heights.here;
    let lowest = own(cell, FLOORS);
    let freedom = traits >> 24u;
    let talus = params.scales[batch.level].talus;
    let gathered = from_donors(down4(flows.sides, 8u), flows.sides, SIDE_WAYS) + from_donors(down4(flows.corners, 8u), flows.corners, CORNER_WAYS);
    let rain = min(((traits >> 9u) & 63) + total(gathered), MAX_CUTTING_RAIN);
    let sides = max(heights.sides, Lanes(BASE_LEVEL)) - here;
    let across = max(heights.corners, Lanes(BASE_LEVEL)) - here;
    let scree = total(crumbled(sides, talus, 3u) + crumbled(across, talus + (talus >> 5u) * 13, 4u));
    let creep = total(down4(sides, 4u) + down4(across, 5u));
    let power = min(min_of(down4(rain * params.cut_rates, 8u) + params.cut_starts), UNIT);
    let best = steepest(heights, own(cell, HASHES));
    let cut = scale(min(best >> 3u, here - lowest), clamp((power * (traits & 511)) >> 8u, 0, MAX_CUT));
    let room = max(min_of(heights.sides) - here + params.scales[batch.level].steepest, 0) >> 1u;
    let due = min(scale(debt, freedom << 7u), room);
    let raised = here + scale(due, params.uplift);
    let shaped = raised + scale(creep, (freedom * params.scales[batch.level].creep) >> 6u) - cut;
    let filled = max(shaped, min_of(min(heights.sides, heights.corners)) + min_drop_of(traits));
    let worn = max(select(shaped, filled, best < 8), lowest);
    let runs = (this_pass.argument & HYDRAULIC) != 0u && freedom > 0;
    let height = select(here, worn, runs) + select(0, scree, (this_pass.argument & THERMAL) != 0u);
    keep_own(cell, LOSSES, clamp(own(cell, LOSSES) + select(0, here - worn, runs), -MAX_DEBT, MAX_DEBT));
    keep_own(cell, heights_now() ^ 1u, select(here, max(clamp(height, -HIGHEST, params.highest), lowest), freedom > 0));
    keep_own(cell, debts_now() ^ 1u, clamp(debt + select(0, raised - worn - due, runs), -MAX_DEBT, MAX_DEBT));
    keep_own(cell, flows_now() ^ 1u, (rain << 8u) + select(best & 7, SINK, best < 8));
}

@compute @workgroup_size(WORKGROUP)
fn restore_mean(@builtin(global_invocation_id) id: vec3<u32>) {
    let cell = cell_of(id);
    if !cell.is_inside {
        return;
    }
    let losses = around(cell, LOSSES);
    let sides = select(losses.sides, Lanes(losses.here), losses.sides == Lanes(0));
    let across = select(losses.corners, Lanes(losses.here), losses.corners == Lanes(0));
    let lost = (losses.here >> 3u) + total(down4(sides, 3u) + down4(across, 4u));
    let here = own(cell, heights_now());
    let spared = params.scales[batch.level].spared;
    let gain = 81 + spared / 8 - min(own(cell, flows_now()) >> 11u, spared);
    let height = here + scale(lost, ((own(cell, TRAITS) >> 24u) * params.uplift * gain) >> 12u);
    keep_own(cell, heights_now(), max(min(height, max(here, params.highest)), own(cell, FLOORS)));
}
