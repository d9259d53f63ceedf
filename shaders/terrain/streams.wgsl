// Traces narrow rivers as smooth curves.
// The twin of src/terrain/streams.rs. Here each sample gathers, where the CPU scatters.

const CELL = 4096i;
const REACH = 3i;
const WIDEST = 3072i;
const DRAWN_FROM = 300i;
const CELL_HEIGHT = 0u;
const CELL_LINK = 1u;
const CELL_RIVER = 2u;
const CELL_SURFACE = 3u;

struct Stream {
    bank: vec2<i32>,
    cover: i32,
}

fn cell_level() -> u32 {
    return max(batch.level, params.detail.waters.finest);
}

fn threshold() -> i32 {
    return max(area_code(DRAWN_FROM * USUAL_RAIN, 3u) + (i32(batch.level) - 3) * 2048, params.detail.waters.source);
}

// After the heights, the scratch holds for each cell which others in its row have a stream to show.
fn span_index(job: u32, cell: vec2<i32>) -> i32 {
    return i32((batch.width + 4u) * (batch.height + 2u)) + cell.y * i32(jobs[job].windows[0].z) + cell.x;
}

@compute @workgroup_size(WORKGROUP)
fn spans(@builtin(global_invocation_id) id: vec3<u32>) {
    let size = vec2<i32>(jobs[id.y].windows[0].zw);
    let cell = spot_of(id, u32(size.x), 1u);
    if cell.row >= size.y {
        return;
    }
    var bits = 0;
    for (var offset = -REACH; offset <= REACH; offset += 1) {
        let column = clamp(cell.column + offset, 0, size.x - 1);
        let link = input_at(id.y, CELL_LINK, column, cell.row);
        let shows = (link & (CHANNEL | SINK)) == CHANNEL && (input_at(id.y, CELL_RIVER, column, cell.row) & 0xFFFF) >= threshold();
        bits |= select(0, 1, shows) << (u32(offset + REACH) & 31u);
    }
    set_scratch(id.y, span_index(id.y, vec2(cell.column, cell.row)), bits);
}

fn surface_at(job: u32, cell: vec2<i32>, link: i32) -> i32 {
    return max(max(input_at(job, CELL_HEIGHT, cell.x, cell.y), lake_of(link, input_at(job, CELL_SURFACE, cell.x, cell.y))), 0);
}

// The distance from a place to the bend that leaves a cell, and the height of the surface there.
fn nearest_bend(job: u32, cell: vec2<i32>, place: vec2<i32>) -> vec2<i32> {
    let first = input_at(job, CELL_LINK, cell.x, cell.y);
    let next = cell + way_to(first & 15);
    let second = input_at(job, CELL_LINK, next.x, next.y);
    let last = next + way_to(second & 15);
    let a = 32 * place_of(first) + 16;
    let b = CELL * (next - cell) + 32 * place_of(second) + 16;
    let third = input_at(job, CELL_LINK, last.x, last.y);
    let c = CELL * (last - cell) + 32 * place_of(third) + 16;
    let five = vec2(5u);
    let early = ((7 * a + 23 * b + 2 * c) >> five) - place;
    let late = ((2 * a + 23 * b + 7 * c) >> five) - place;
    var best = nearest_on(((16 * a + 16 * b) >> five) - place, early);
    let middle = nearest_on(early, late) + vec2(0, CELL);
    best = select(best, middle, middle.x < best.x);
    let end = nearest_on(late, ((16 * b + 16 * c) >> five) - place) + vec2(0, 2 * CELL);
    best = select(best, end, end.x < best.x);
    let height = surface_at(job, next, second);
    let upper = (surface_at(job, cell, first) + height) >> 1u;
    let lower = (height + surface_at(job, last, third)) >> 1u;
    return vec2(root(u32(best.x)), upper + scale(lower - upper, (best.y * 683) >> 8u));
}

fn offered(stream: Stream, code: i32, height: i32, found: vec2<i32>) -> Stream {
    let steps = cell_level() - batch.level;
    let metres = half_width_of(code, height, params.detail.waters.width_factor);
    let one_sample = max(CELL >> (steps & 31u), 1);
    let half_width = (metres << 4u) >> (cell_level() & 31u);
    let size = code - threshold();
    let water = min(select(select(0, half_width, 2 * half_width >= one_sample), max(half_width, one_sample * 3 / 4), batch.level == 0u), WIDEST);
    let drawn = select(0, max(half_width, times(one_sample, min(9000 + 2 * size, UNIT))), batch.level > 0u && half_width < one_sample);

    var nearer = stream;
    let bank = found.x - water;
    if water > 0 && bank < WIDEST {
        nearer.bank = min_pair(stream.bank, vec2(bank, found.y));
    }
    let factor = 1i << (steps & 31u);
    let inside = clamp((drawn - found.x) * factor + CELL / 2, 0, min(2 * drawn * factor, CELL));
    nearer.cover = max(stream.cover, select(0, (inside * min(110 + size / 12, 255)) >> 12u, found.x < 2 * WIDEST));
    return nearer;
}

fn nearest_stream(job: u32, cell: vec2<i32>, place: vec2<i32>) -> Stream {
    var stream = Stream(vec2(NO_BANK * 64, 0), 0);
    var row = -REACH;
    var left = u32(scratch_word(job, span_index(job, cell + vec2(0, row))));
    while row <= REACH {
        if left != 0u {
            let offset = vec2(i32(firstTrailingBit(left)) - REACH, row);
            let code = input_at(job, CELL_RIVER, cell.x + offset.x, cell.y + row) & 0xFFFF;
            let height = input_at(job, CELL_HEIGHT, cell.x + offset.x, cell.y + row);
            stream = offered(stream, code, height, nearest_bend(job, cell + offset, place - CELL * offset));
            left &= left - 1u;
        }
        if left == 0u {
            row += 1;
            left = u32(scratch_word(job, span_index(job, cell + vec2(0, row))));
        }
    }
    return stream;
}
