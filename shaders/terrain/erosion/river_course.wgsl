// Where the parent level's rivers run among the finer cells.
// The twin of src/terrain/erosion/river_course.rs.

const MEANDERING = 35i;
const MAX_MOVE = 440i;
const MAX_BULGE = 160i;
const TORRENT = 1100i;
// The words that are noted for each parent.
const NODE = 0i;
const HALF_WIDTH = 1i;
const CALM = 2i;
const MIDDLE = 3i;
const HALFWAY = 4i;
const SPANS = 5i;

fn packed_point(at: vec2<i32>) -> i32 {
    return (at.x + 2048) | ((at.y + 2048) << 12u);
}

fn unpacked_point(word: i32) -> vec2<i32> {
    return (vec2(word, word >> 12u) & vec2(4095)) - 2048;
}

fn heading(line: vec2<i32>) -> vec2<i32> {
    return line * 256 / max(root(u32(line.x * line.x + line.y * line.y)), 1);
}

fn next_parent(job: u32, parent: vec2<i32>) -> vec2<i32> {
    return parent + way_to(parent_word(job, PARENT_LINK, parent) & 15);
}

fn gradient_at(job: u32, parent: vec2<i32>) -> i32 {
    let fall = parent_word(job, PARENT_HEIGHT, parent) - parent_word(job, PARENT_HEIGHT, next_parent(job, parent));
    return max(fall, 0) >> ((batch.level + 1u) & 31u);
}

fn calm_at(job: u32, parent: vec2<i32>) -> i32 {
    let link = parent_word(job, PARENT_LINK, parent);
    let slowness = UNIT - min(gradient_at(job, parent), TORRENT) * UNIT / TORRENT;
    let is_flooded = (link & LAKE) != 0 || parent_word(job, PARENT_HEIGHT, parent) < 0;
    return select(times(slowness, clamp(UNIT * 5 / 4 - (link >> 21u) * 112, 0, UNIT)), 0, is_flooded);
}

fn luck_at(job: u32, parent: vec2<i32>) -> i32 {
    return bitcast<i32>(join(bitcast<u32>(parent_word(job, PARENT_HEIGHT, parent)), bitcast<u32>(parent_word(job, PARENT_LINK, parent))));
}

fn place_toward(job: u32, parent: vec2<i32>, way: i32) -> vec2<i32> {
    return 4 * place_of(parent_word(job, PARENT_LINK, parent + way_to(way))) + 2 + 512 * way_to(way);
}

@compute @workgroup_size(WORKGROUP)
fn nodes(@builtin(global_invocation_id) id: vec3<u32>) {
    let job = id.y;
    let found = parent_of(id);
    let parent = found.xy;
    if found.z < 1 || (parent_word(job, PARENT_LINK, parent) & CHANNEL) == 0 {
        return;
    }
    var donor = vec2(-1, SINK);
    for (var way = 0; way < 8; way += 1) {
        let feeds = (parent_word(job, PARENT_LINK, parent + way_to(way)) & 31) == (CHANNEL | (way ^ 4));
        let code = parent_code(job, parent + way_to(way));
        donor = select(donor, vec2(code, way), feeds && code >= donor.x);
    }
    let link = parent_word(job, PARENT_LINK, parent);
    let half_width = half_width_of(parent_code(job, parent), parent_word(job, PARENT_HEIGHT, parent), params.width_factor) >> (batch.level & 31u);
    let calm = calm_at(job, parent);
    let here = place_toward(job, parent, SINK);
    let before = place_toward(job, parent, donor.y);
    let after = place_toward(job, parent, link & 15);
    let luck = luck_at(job, parent) & 255;
    let size = 2 * half_width / MEANDERING;
    let loops = select(-1, 1, (link & LEFT) != 0) * (390 + 2 * luck);
    let widest = select(select(0, loops, size == 2 || size == 3), 3 * (luck - 128), size == 1);
    let swing = times(times(widest, params.meanders), calm);
    let smoothing = select(select(select(0, 3, size < 16), 4, size < 8), 1, size < 4);
    let ahead = heading(after - before);
    let moved = (((before + after - 2 * here) * smoothing) >> vec2(4u)) + vec2((ahead.y * swing) >> 8u, -((ahead.x * swing) >> 8u));
    let node = here + select(vec2(0), clamp(moved, vec2(-MAX_MOVE), vec2(MAX_MOVE)), donor.y != SINK && (link & 15) != SINK);
    note(job, parent, NODE, packed_point(node) | (donor.y << 24u));
    note(job, parent, HALF_WIDTH, half_width);
    note(job, parent, CALM, calm);
}

fn node_toward(job: u32, parent: vec2<i32>, way: i32) -> vec2<i32> {
    return unpacked_point(noted(job, parent + way_to(way), NODE)) + 512 * way_to(way);
}

// How far the main river through a node points to the side of a heading.
fn turn_at(job: u32, parent: vec2<i32>, ahead: vec2<i32>) -> i32 {
    let node = noted(job, parent, NODE);
    let arriving = heading(unpacked_point(node) - node_toward(job, parent, node >> 24u));
    let leaving = heading(node_toward(job, parent, parent_word(job, PARENT_LINK, parent) & 15) - unpacked_point(node));
    let tangent = heading(arriving + leaving);
    return (tangent.x * ahead.y - tangent.y * ahead.x) >> 8u;
}

// Notes the middle of the reach that leaves a parent, and its height there.
fn note_middle(job: u32, parent: vec2<i32>) {
    let way = parent_word(job, PARENT_LINK, parent) & 15;
    let next = parent + way_to(way);
    let start = node_toward(job, parent, SINK);
    let end = node_toward(job, parent, way);
    let chord = end - start;
    let is_main = (noted(job, next, NODE) >> 24u) == (way ^ 4);
    let ahead = heading(chord);
    let curve = turn_at(job, parent, ahead) - select(0, turn_at(job, next, ahead), is_main);
    let wiggle = (((luck_at(job, parent) >> 8u) & 127) - 64) * max(64 - (gradient_at(job, parent) >> 9u), 8) / 56;
    let size = noted(job, parent, HALF_WIDTH) / MEANDERING;
    let bulge = select(select(curve >> 3u, curve >> 2u, size < 4), (curve >> 3u) + wiggle, size == 0);
    let aside = clamp((vec2(chord.y, -chord.x) * bulge) >> vec2(8u), vec2(-MAX_BULGE), vec2(MAX_BULGE));
    note(job, parent, MIDDLE, packed_point(((start + end) >> vec2(1u)) + aside));

    let top = parent_word(job, PARENT_HEIGHT, parent);
    let bottom = parent_word(job, PARENT_HEIGHT, next);
    let submerged = select(min(noted(job, next, HALF_WIDTH), 120), 0, is_main);
    let beside = gradient_at(job, next) << (batch.level & 31u);
    let half_fall = (top - bottom) >> 1u;
    let halfway = bottom + max(half_fall - (half_fall >> 7u) * submerged, min(half_fall, beside));
    note(job, parent, HALFWAY, select(halfway, halfway >> 2u, top > 0 && bottom < 0));
}

// One of the two straight halves of a reach.
struct Piece {
    start: vec2<i32>,
    end: vec2<i32>,
    heights: vec2<i32>,
    lake: i32,
    code: i32,
    flags: i32,
    is_sink: bool,
}

fn piece_of(job: u32, parent: vec2<i32>, is_first: bool) -> Piece {
    let way = parent_word(job, PARENT_LINK, parent) & 15;
    let next = parent + way_to(way);
    let middle = unpacked_point(noted(job, parent, MIDDLE));
    let halfway = noted(job, parent, HALFWAY);
    let outer = node_toward(job, parent, select(way, SINK, is_first));
    let height = parent_word(job, PARENT_HEIGHT, select(next, parent, is_first));
    let heights = select(vec2(halfway, height), vec2(height, halfway), is_first);
    let lake = select(parent_lake(job, parent), parent_lake(job, next), parent_lake(job, parent) == DRY);
    let flags = CHANNEL | select(0, LEFT, is_first);
    return Piece(select(middle, outer, is_first), select(outer, middle, is_first), heights, lake, parent_code(job, parent), flags, way == SINK);
}
