// Copies the parent level's rivers into a finer level.
// The twin of src/terrain/erosion/inherit_rivers.rs. Here each child gathers, where the CPU scatters.

const PARENT_HEIGHT = 1u;
const PARENT_LINK = 2u;
const PARENT_RIVER = 3u;
const PARENT_SURFACE = 4u;
const CLAIM_REACH = 2i;
const BANK_REACH = 4i;
const WIDE = 128i;
const WIDEST = 512i;
const FURTHEST_BANK = 640i;
const MAX_MOVE = 300i;
// Until the routing, the marks hold each parent's node, and which parents beside it have rivers.
const NODES = 4u;
const SPANS = 5u;

struct InheritedRiver {
    // Its height and link.
    claim: vec2<i32>,
    code: i32,
    bank: vec2<i32>,
}

struct Reach {
    start: vec2<i32>,
    end: vec2<i32>,
    heights: vec2<i32>,
    link: i32,
    code: i32,
}

fn parent_word(job: u32, input: u32, parent: vec2<i32>) -> i32 {
    return input_at(job, input, parent.x, parent.y);
}

fn parent_index(job: u32, parent: vec2<i32>) -> i32 {
    return parent.y * i32(jobs[job].windows[PARENT_HEIGHT].z) + parent.x;
}

fn lowered(height: i32) -> i32 {
    return min(height, 0) + scale(max(height, 0), params.scales[batch.level].kept);
}

fn lowered_lake(link: i32) -> i32 {
    return (lake_of(link) * params.scales[batch.level].kept + UNIT - 1) >> 15u;
}

fn half_width_here(code: i32) -> i32 {
    return half_width_of(code, params.width_factor) >> (batch.level & 31u);
}

fn place_toward(job: u32, parent: vec2<i32>, way: i32) -> vec2<i32> {
    return 4 * place_of(parent_word(job, PARENT_LINK, parent + way_to(way))) + 2 + 512 * way_to(way);
}

fn node_of(job: u32, parent: vec2<i32>) -> vec2<i32> {
    var donor = vec2(-1, SINK);
    for (var way = 0; way < 8; way += 1) {
        let feeds = (parent_word(job, PARENT_LINK, parent + way_to(way)) & 31) == (CHANNEL | (way ^ 4));
        let code = parent_word(job, PARENT_RIVER, parent + way_to(way)) & 0xFFFF;
        donor = select(donor, vec2(code, way), feeds && code >= donor.x);
    }
    let way = parent_word(job, PARENT_LINK, parent) & 15;
    let half_width = half_width_here(parent_word(job, PARENT_RIVER, parent) & 0xFFFF);
    let flatness = UNIT - ((parent_word(job, PARENT_SURFACE, parent) & 255) << 7u);
    let winding = times(times(flatness, params.meanders), min(UNIT / 5 + (min(half_width, WIDE) << 9u), UNIT));
    let amount = select(0, 200 + times(1500, winding), half_width < WIDE);
    let x = offset_by(shifted_right(world_x(job, 0), 1u), parent.x - BANK_REACH - 2);
    let z = offset_by(shifted_right(world_z(job, 0), 1u), parent.y - BANK_REACH - 2);
    let bend = vec2(times(amount, noise_at(MEANDERS, x, z)), times(amount, noise_at(MEANDERS + 1u, x, z)));
    let here = place_toward(job, parent, SINK);
    let pull = select(vec2(0), place_toward(job, parent, donor.y) + place_toward(job, parent, way) - 2 * here, donor.y != SINK && way != SINK);
    return here + clamp(clamp((pull * 3) >> vec2(4u), vec2(-128), vec2(128)) + bend, vec2(-MAX_MOVE), vec2(MAX_MOVE));
}

@compute @workgroup_size(WORKGROUP)
fn nodes(@builtin(global_invocation_id) id: vec3<u32>) {
    let job = id.y;
    let size = vec2<i32>(jobs[job].windows[PARENT_HEIGHT].zw);
    let spot = spot_of(id, u32(size.x), 1u);
    let parent = vec2(spot.column, spot.row);
    if any(parent < vec2(1)) || any(parent >= size - 1) {
        return;
    }
    if (parent_word(job, PARENT_LINK, parent) & CHANNEL) != 0 {
        let node = node_of(job, parent) + 2048;
        set_at(job, NODES, i32(id.x), node.x | (node.y << 16u));
    }
    // A bit for each parent in this row that may claim a child of this one, or give it a bank.
    var spans = 0;
    for (var offset = -BANK_REACH; offset <= BANK_REACH; offset += 1) {
        let other = vec2(clamp(parent.x + offset, 0, size.x - 1), parent.y);
        let link = parent_word(job, PARENT_LINK, other);
        let is_wide = half_width_here(parent_word(job, PARENT_RIVER, other) & 0xFFFF) >= WIDE && (link & 15) != SINK;
        let bits = select(0, 1, abs(offset) <= CLAIM_REACH) | select(0, 0x10000, is_wide);
        spans |= select(0, bits, (link & CHANNEL) != 0) << (u32(offset + BANK_REACH) & 31u);
    }
    set_at(job, SPANS, i32(id.x), spans);
}

fn node_at(job: u32, parent: vec2<i32>) -> vec2<i32> {
    let packed = get_at(job, NODES, parent_index(job, parent));
    return vec2(packed & 0xFFFF, packed >> 16u) - 2048;
}

fn reach_from(job: u32, parent: vec2<i32>) -> Reach {
    let link = parent_word(job, PARENT_LINK, parent);
    let next = parent + way_to(link & 15);
    let heights = vec2(lowered(parent_word(job, PARENT_HEIGHT, parent)), lowered(parent_word(job, PARENT_HEIGHT, next)));
    return Reach(node_at(job, parent), node_at(job, next) + 512 * way_to(link & 15), heights, link, parent_word(job, PARENT_RIVER, parent) & 0xFFFF);
}

fn point_on(reach: Reach, steps: i32, taken: i32) -> vec2<i32> {
    return ((reach.start + 2048) * (steps - taken) + (reach.end + 2048) * taken) / max(steps, 1) - 2048;
}

// `cell` counts from the corner of the river's parent. Only one step can lie in it, since each
// step moves one cell along the longer axis.
fn claimed(inherited_river: InheritedRiver, reach: Reach, cell: vec2<i32>) -> InheritedRiver {
    let cells = abs((reach.end >> vec2(8u)) - (reach.start >> vec2(8u)));
    let steps = select(max(cells.x, cells.y), 1, (reach.link & 15) == SINK);
    let gone = abs(cell - (reach.start >> vec2(8u)));
    let taken = min(max(gone.x, gone.y), steps);
    let here = point_on(reach, steps, taken);
    if taken == steps || any((here >> vec2(8u)) != cell) {
        return inherited_river;
    }
    let way = way_of((point_on(reach, steps, taken + 1) >> vec2(8u)) - cell);
    let link = link_of(way, true, (here & vec2(255)) >> vec2(1u), lowered_lake(reach.link));
    let claim = vec2(reach.heights.x - (reach.heights.x - reach.heights.y) / max(steps, 1) * taken, link);
    return InheritedRiver(min_pair(inherited_river.claim, claim), max(inherited_river.code, reach.code), inherited_river.bank);
}

fn embanked(nearest: vec2<i32>, reach: Reach, cell: vec2<i32>) -> vec2<i32> {
    let centre = 256 * cell + 128;
    let found = nearest_on(4 * (reach.start - centre), 4 * (reach.end - centre));
    let bank = (root(u32(found.x)) >> 2u) - min(half_width_here(reach.code), WIDEST);
    let depth = river_depth(half_width_of(reach.code, params.width_factor));
    let surface = reach.heights.x + scale(reach.heights.y - reach.heights.x, found.y << 3u) + depth;
    return select(nearest, min_pair(nearest, vec2(bank >> 2u, surface)), bank < FURTHEST_BANK);
}

fn min_pair(a: vec2<i32>, b: vec2<i32>) -> vec2<i32> {
    return select(a, b, b.x < a.x || (b.x == a.x && b.y < a.y));
}

// `child` is 0 or 1 on each axis of `parent`.
fn inherit(job: u32, parent: vec2<i32>, child: vec2<i32>) -> InheritedRiver {
    var inherited_river = InheritedRiver(vec2(0x7FFFFFFF), 0, vec2(NO_BANK, 0x7FFFFFFF));
    var row = -BANK_REACH;
    var left = spans_in(job, parent, row);
    // One loop over the rows and their bits, so that the turns taken follow the rivers that there are.
    while row <= BANK_REACH {
        if left != 0u {
            let bit = firstTrailingBit(left);
            let offset = vec2(i32(bit & 15u) - BANK_REACH, row);
            let reach = reach_from(job, parent + offset);
            if bit < 16u {
                inherited_river = claimed(inherited_river, reach, child - 2 * offset);
            } else {
                inherited_river.bank = embanked(inherited_river.bank, reach, child - 2 * offset);
            }
            left &= left - 1u;
        }
        if left == 0u {
            row += 1;
            left = spans_in(job, parent, row);
        }
    }
    return inherited_river;
}

fn spans_in(job: u32, parent: vec2<i32>, row: i32) -> u32 {
    let spans = u32(get_at(job, SPANS, parent_index(job, parent + vec2(0, row))));
    return select(spans & 0xFFFF0000u, spans, abs(row) <= CLAIM_REACH);
}
