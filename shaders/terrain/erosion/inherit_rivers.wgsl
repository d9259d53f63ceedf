// Draws the parent level's rivers into a finer level.
// The twin of src/terrain/erosion/inherit_rivers.rs. Here each child gathers, where the CPU scatters.

const CLAIM_REACH = 2i;
const BANK_REACH = 4i;
const WIDE = 128i;
const WIDEST = 512i;
const NEAR = 448i;
const FAR = 1152i;
const DAMP_STRIP = 6144i;
const I32_MAX = 2147483647i;

struct Inherited {
    claim: Lanes,
    code: i32,
    bank: vec2<i32>,
    current: vec2<i32>,
    plain: vec2<i32>,
    moisture: vec2<i32>,
    lowest: i32,
}

fn damp_radius(half_width: i32) -> i32 {
    return (DAMP_STRIP >> (batch.level & 31u)) + 16 * half_width;
}

@compute @workgroup_size(WORKGROUP)
fn reaches(@builtin(global_invocation_id) id: vec3<u32>) {
    let job = id.y;
    let found = parent_of(id);
    let parent = found.xy;
    if found.z < 3 {
        return;
    }
    if (parent_word(job, PARENT_LINK, parent) & CHANNEL) != 0 {
        note_middle(job, parent);
    }
    // A bit for each parent in this row that may claim a child of this one, or shape its ground.
    var spans = 0;
    for (var offset = -BANK_REACH; offset <= BANK_REACH; offset += 1) {
        let other = vec2(clamp(parent.x + offset, 0, i32(jobs[job].windows[PARENT_HEIGHT].z) - 1), parent.y);
        let link = parent_word(job, PARENT_LINK, other);
        let half_width = noted(job, other, HALF_WIDTH);
        let holds_water = parent_code(job, other) >= params.source && (link & 15) != SINK;
        let shapes = holds_water && half_width < WIDEST && damp_radius(half_width) >= 64;
        let bits = select(0, 1, abs(offset) <= CLAIM_REACH) | select(0, 0x10000, shapes);
        spans |= select(0, bits, (link & CHANNEL) != 0) << (u32(offset + BANK_REACH) & 31u);
    }
    note(job, parent, SPANS, spans);
}

fn max_pair(a: vec2<i32>, b: vec2<i32>) -> vec2<i32> {
    return -min_pair(-a, -b);
}

fn shaped_beside(found: Inherited, job: u32, parent: vec2<i32>, piece: Piece, cell: vec2<i32>) -> Inherited {
    let half_width = noted(job, parent, HALF_WIDTH);
    let damp = damp_radius(half_width);
    let radius = clamp(damp, NEAR, FAR);
    let centre = 256 * cell + 128;
    let nearest = nearest_on(4 * (piece.start - centre), 4 * (piece.end - centre));
    if nearest.x >= 16 * radius * radius {
        return found;
    }
    let apart = root(u32(nearest.x)) >> 2u;
    let heights = max(piece.heights, vec2(piece.lake));
    let surface = heights.x + scale(heights.y - heights.x, nearest.y << 3u);
    let speed = river_speed(piece.code, gradient_at(job, parent));
    let current = valley_of(0, (heading(piece.end - piece.start) * speed) >> vec2(8u));
    let dampness = times(min(damp * 255 / NEAR, 255), ease(UNIT - apart * UNIT / radius));
    let plain = min(times(12 * half_width, noted(job, parent, CALM)), FAR);
    let share = ease((plain - apart) * UNIT / max(plain / 2, 192));
    let level = max(surface, 0) + METRE / 2 + ((apart << (batch.level & 31u)) >> 1u);

    var more = found;
    more.current = min_pair(found.current, vec2(apart - half_width, current));
    more.bank = select(found.bank, min_pair(found.bank, vec2((apart - half_width) >> 2u, surface)), half_width >= WIDE);
    more.moisture = max_pair(found.moisture, vec2(dampness, max(surface, 0)));
    more.plain = select(found.plain, max_pair(found.plain, vec2(share, level)), apart < plain);
    more.lowest = select(found.lowest, min(found.lowest, surface), apart - half_width < NEAR);
    return more;
}

fn point_on(piece: Piece, steps: i32, taken: i32) -> vec2<i32> {
    return ((piece.start + 2048) * (steps - taken) + (piece.end + 2048) * taken) / max(steps, 1) - 2048;
}

// `cell` counts from the corner of the river's parent. Only one step can lie in it, since each
// step moves one cell along the longer axis.
fn claimed(found: Inherited, piece: Piece, cell: vec2<i32>) -> Inherited {
    let cells = abs((piece.end >> vec2(8u)) - (piece.start >> vec2(8u)));
    let steps = select(max(cells.x, cells.y), 1, piece.is_sink);
    let gone = abs(cell - (piece.start >> vec2(8u)));
    let taken = min(max(gone.x, gone.y), steps);
    let here = point_on(piece, steps, taken);
    if taken == steps || any((here >> vec2(8u)) != cell) {
        return found;
    }
    let way = way_of((point_on(piece, steps, taken + 1) >> vec2(8u)) - cell);
    let fall = (piece.heights.x - piece.heights.y) / max(steps, 1);
    let height = piece.heights.x - fall * taken;
    let link = link_of(way, piece.flags, (here & vec2(255)) >> vec2(1u));
    let in_lake = Lanes(piece.lake - 1 - (piece.code >> 8u), link | LAKE, height, piece.lake);
    let claim = select(Lanes(height, link, height, height - max(fall, 0)), in_lake, height < piece.lake);

    var more = found;
    let wins = select(any(min_pair(found.claim.xy, claim.xy) != found.claim.xy), any(min_pair(found.claim.zw, claim.zw) != found.claim.zw), all(found.claim.xy == claim.xy));
    more.claim = select(found.claim, claim, wins);
    more.code = max(found.code, piece.code);
    return more;
}

// `child` is 0 or 1 on each axis of `parent`.
fn inherit(job: u32, parent: vec2<i32>, child: vec2<i32>) -> Inherited {
    var found = Inherited(Lanes(I32_MAX), 0, vec2(NO_BANK, I32_MAX), vec2(I32_MAX, 0), vec2(0), vec2(0), I32_MAX);
    var row = -BANK_REACH;
    var left = spans_in(job, parent, row);
    var is_first = true;
    // One loop over the rows, their bits and two pieces each, so that the turns taken follow the rivers that there are.
    while row <= BANK_REACH {
        if left != 0u {
            let bit = firstTrailingBit(left);
            let offset = vec2(i32(bit & 15u) - BANK_REACH, row);
            let piece = piece_of(job, parent + offset, is_first);
            if bit < 16u {
                found = claimed(found, piece, child - 2 * offset);
            } else {
                found = shaped_beside(found, job, parent + offset, piece, child - 2 * offset);
            }
            left &= left - select(1u, 0u, is_first);
            is_first = !is_first;
        }
        if left == 0u {
            row += 1;
            left = spans_in(job, parent, row);
        }
    }
    return found;
}

fn spans_in(job: u32, parent: vec2<i32>, row: i32) -> u32 {
    let spans = u32(noted(job, parent + vec2(0, row), SPANS));
    return select(spans & 0xFFFF0000u, spans, abs(row) <= CLAIM_REACH);
}
