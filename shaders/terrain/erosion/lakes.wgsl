// Digs lakes behind chosen cells of the rivers. The twin of src/terrain/erosion/lakes.rs.

const LAKE_LENGTH = 8i;
const LOWEST_OUTLET = 131072i;

fn cell_toward(cell: Cell, way: i32) -> Cell {
    let offset = way_to(way);
    return Cell(cell.job, cell.place + offset, cell.at + offset.y * grid_size().x + offset.x, true);
}

fn is_outlet(cell: Cell) -> bool {
    let luck = bitcast<i32>(join(bitcast<u32>(own(cell, HASHES)), 0u));
    if (luck & 0xFFFF) >= params.lakes || (own(cell, TRAITS) & FROZEN) == 0 {
        return false;
    }
    let height = own(cell, heights_now());
    let river = own(cell, RIVERS);
    let half_width = half_width_of(river & 0xFFFF, height, params.width_factor) >> (batch.level & 31u);
    return height >= LOWEST_OUTLET && (river & 0xFFFF) >= params.source && (river >> 16u) == NO_BANK && half_width < MEANDERING;
}

fn depth_behind(outlet: Cell) -> i32 {
    let luck = bitcast<i32>(join(bitcast<u32>(own(outlet, HASHES)), 0u));
    let heights = around(outlet, heights_now());
    let rises = down4(max(heights.sides - heights.here, Lanes(0)), 3u) + down4(max(heights.corners - heights.here, Lanes(0)), 3u);
    let relief = min(total(rises), 500 * METRE);
    return METRE + relief + scale(relief, ((luck >> 16u) & 255) << 8u);
}

// A cell's height, and the level of its lake or `DRY`.
fn dug(cell: Cell) -> vec2<i32> {
    let height = own(cell, heights_now());
    let old = lake_of(own(cell, LINKS), own(cell, SURFACES));
    if height < old {
        return vec2(height, old);
    }
    var below = cell;
    for (var steps = 1; steps <= LAKE_LENGTH; steps += 1) {
        below = cell_toward(below, own(below, flows_now()) & 15);
        if (own(below, LINKS) & LAKE) != 0 {
            break;
        }
        if is_outlet(below) {
            let lowered = height - depth_behind(below) / 6 * min(LAKE_LENGTH + 1 - steps, 6);
            let lake = own(below, heights_now());
            return select(vec2(lowered + 1, DRY), vec2(lake - 1 - (lake - lowered) / 4 * min(steps, 3), lake), lowered < lake);
        }
    }
    return vec2(height, DRY);
}

@compute @workgroup_size(WORKGROUP)
fn dig_lakes(@builtin(global_invocation_id) id: vec3<u32>) {
    let cell = cell_of(id);
    if cell.is_inside {
        let found = dug(cell);
        keep_own(cell, heights_now() ^ 1u, found.x);
        keep_own(cell, debts_now() ^ 1u, found.y);
    }
}

// The same once rims are closed and pits have their puddles.
fn with_rim(cell: Cell, way: i32) -> vec2<i32> {
    let heights = around(cell, heights_now() ^ 1u);
    let lakes = around(cell, debts_now() ^ 1u);
    let leaks = min_of(min(max(heights.sides, lakes.sides), max(heights.corners, lakes.corners))) < lakes.here;
    let below = cell_toward(cell, way);
    let is_pit = max(own(below, heights_now() ^ 1u), own(below, debts_now() ^ 1u)) >= heights.here;
    let has_puddle = lakes.here == DRY && is_pit && heights.here >= 0;
    return vec2(select(heights.here, lakes.here - 1, leaks), select(lakes.here, heights.here + 1, has_puddle));
}
