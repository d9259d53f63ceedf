// Draws lakes and rivers on the ground.
// The twin of src/terrain/rivers.rs. Here each sample gathers, where the CPU scatters.

const CELL = 4096i;
const REACH = 3i;
const WIDEST = 3072i;
const DRAWN_FROM = 300i;
const CELL_HEIGHT = 0u;
const CELL_LINK = 1u;
const CELL_RIVER = 2u;
const CELL_SURFACE = 3u;

struct Stream {
    bank: i32,
    surface: i32,
    depth: i32,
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

// The distance from a place to the bend that leaves a cell, and the height of the bed there.
fn nearest_bend(job: u32, cell: vec2<i32>, place: vec2<i32>) -> vec2<i32> {
    let first = input_at(job, CELL_LINK, cell.x, cell.y);
    let next = cell + way_to(first & 15);
    let second = input_at(job, CELL_LINK, next.x, next.y);
    let last = next + way_to(second & 15);
    let a = 32 * place_of(first) + 16;
    let b = CELL * (next - cell) + 32 * place_of(second) + 16;
    let c = CELL * (last - cell) + 32 * place_of(input_at(job, CELL_LINK, last.x, last.y)) + 16;
    let five = vec2(5u);
    let early = ((7 * a + 23 * b + 2 * c) >> five) - place;
    let late = ((2 * a + 23 * b + 7 * c) >> five) - place;
    var best = nearest_on(((16 * a + 16 * b) >> five) - place, early);
    let middle = nearest_on(early, late) + vec2(0, CELL);
    best = select(best, middle, middle.x < best.x);
    let end = nearest_on(late, ((16 * b + 16 * c) >> five) - place) + vec2(0, 2 * CELL);
    best = select(best, end, end.x < best.x);
    let height = input_at(job, CELL_HEIGHT, next.x, next.y);
    let upper = (input_at(job, CELL_HEIGHT, cell.x, cell.y) + height) >> 1u;
    let lower = (height + input_at(job, CELL_HEIGHT, last.x, last.y)) >> 1u;
    return vec2(root(u32(best.x)), upper + scale(lower - upper, (best.y * 683) >> 8u));
}

fn offered(stream: Stream, code: i32, found: vec2<i32>) -> Stream {
    let steps = cell_level() - batch.level;
    let metres = half_width_of(code, params.detail.waters.width_factor);
    let one_sample = max(CELL >> (steps & 31u), 1);
    let half_width = (metres << 4u) >> (cell_level() & 31u);
    let size = code - threshold();
    let water = min(select(select(0, half_width, 2 * half_width >= one_sample), max(half_width, one_sample * 3 / 4), batch.level == 0u), WIDEST);
    let drawn = select(0, max(half_width, times(one_sample, min(9000 + 2 * size, UNIT))), batch.level > 0u && half_width < one_sample);

    var nearer = stream;
    let bank = found.x - water;
    let depth = river_depth(metres);
    let surface = found.y + depth / 4;
    let wins = bank < stream.bank || (bank == stream.bank && (surface < stream.surface || (surface == stream.surface && depth < stream.depth)));
    if water > 0 && bank < WIDEST && wins {
        nearer = Stream(bank, surface, depth, stream.cover);
    }
    let factor = 1i << (steps & 31u);
    let inside = clamp((drawn - found.x) * factor + CELL / 2, 0, min(2 * drawn * factor, CELL));
    nearer.cover = max(stream.cover, select(0, (inside * min(110 + size / 12, 255)) >> 12u, found.x < 2 * WIDEST));
    return nearer;
}

fn nearest_stream(job: u32, cell: vec2<i32>, place: vec2<i32>) -> Stream {
    var stream = Stream(NO_BANK * 64, 0, 0, 0);
    var row = -REACH;
    var left = u32(scratch_word(job, span_index(job, cell + vec2(0, row))));
    while row <= REACH {
        if left != 0u {
            let offset = vec2(i32(firstTrailingBit(left)) - REACH, row);
            let code = input_at(job, CELL_RIVER, cell.x + offset.x, cell.y + row) & 0xFFFF;
            stream = offered(stream, code, nearest_bend(job, cell + offset, place - CELL * offset));
            left &= left - 1u;
        }
        if left == 0u {
            row += 1;
            left = u32(scratch_word(job, span_index(job, cell + vec2(0, row))));
        }
    }
    return stream;
}

fn to_metres(size: i32) -> i32 {
    let limit = 1i << ((23u - cell_level()) & 31u);
    return clamp(size, -limit, limit) * (16i << (cell_level() & 31u));
}

// Runs over the scratch's heights, which begin one sample before the region.
@compute @workgroup_size(WORKGROUP)
fn pour(@builtin(global_invocation_id) id: vec3<u32>) {
    let job = id.y;
    let padded = spot_of(id, batch.width + 4u, 1u);
    let spot = Spot(job, padded.column - 1, padded.row - 1);
    if spot.row > i32(batch.height) || spot.column > i32(batch.width) {
        return;
    }
    let steps = cell_level() - batch.level;
    let window = jobs[job].windows[0].xy;
    let index = vec2(columns_of(spot).x, rows_of(spot).x) - (window << vec2(steps & 31u));
    let cell = vec2<i32>(index >> vec2(steps & 31u));
    let inside = index & vec2((1u << (steps & 31u)) - 1u);
    let stream = nearest_stream(job, cell, vec2<i32>(((2u * inside + 1u) << vec2(11u)) >> vec2(steps & 31u)));
    let x = between(columns_of(spot), window.x, steps);
    let z = between(rows_of(spot), window.y, steps);
    let first = vec2(x.node.x, z.node.x);
    let share = vec2(x.share.x, z.share.x);
    let still = lake_of(input_at(job, CELL_LINK, cell.x, cell.y)) << 17u;
    let wide = blend_square(down4(square_of(job, CELL_RIVER, first), 16u) * 64, share);

    var height = scratch_word(job, i32(id.x));
    if steps > 0u && stream.bank < WIDEST && stream.surface > still {
        let gap = to_metres(stream.bank);
        let bed = stream.surface + min(max(min(gap >> 1u, 2 * UNIT + (gap >> 5u)), -stream.depth), max(gap, 0));
        let shaped = bed + scale(height - bed, ease(stream.bank * 11));
        height = select(shaped, min(shaped, height), wide < 0);
        set_scratch(job, i32(id.x), height);
    }
    let bank = min(wide, stream.bank);
    let surface = select(stream.surface, blend_square(square_of(job, CELL_SURFACE, first) & Lanes(~255), share), wide < stream.bank);
    let beside = max(to_metres(bank) >> 2u, min(height - surface, -UNIT / 2));
    let is_near = bank < NO_BANK * 64 && to_metres(bank) < 134217728;
    let above_water = select(height - still, min(beside, height - still), is_near);
    if u32(spot.column) < batch.width && u32(spot.row) < batch.height {
        put(spot, 2u, max(-above_water, 0));
        put(spot, 3u, (above_water & ~0xFF) | stream.cover);
    }
}
