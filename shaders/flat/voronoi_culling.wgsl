// The flat world's fast kernels for fine levels.
// `cull` fills each square in which every site that can win has one value, and lists
// the 4×4 patches of the other squares. `refine` then samples those.

// Rounding can carry the warp this far past its values at a square's corners.
const WARP_SLACK = 32i;
// Offsets to sites are clamped to this, so that two squares add up within 32 bits.
const FURTHEST = 40000i;

fn advance(square: vec2<u32>, distance: u32, period: Divisor) -> Split {
    let whole = divide(distance, period);
    return Split(offset_by(square, i32(whole.x)), whole.y);
}

// An axis at levels whose samples are evenly spaced, counted from the job's start in 32 bits.
fn axis_from(start: Start, index: u32, warp_key: vec2<u32>) -> Axis {
    let distance = index << (batch.level & 31u);
    let cell = advance(start.cell, start.cell_remainder + distance, params.cell_size);
    let warp = advance(start.warp_line, start.warp_remainder + distance, params.warp_period);
    return axis_of(cell, warp, warp_key);
}

// A square's side. It crosses at most one line of the warp's lattice.
struct Side {
    first: Axis,
    halves: vec3<u32>,
    last_weight: i32,
    crosses: bool,
    last_place: i32,
}

fn side_from(start: Start, index: u32, length: u32, warp_key: vec2<u32>) -> Side {
    let first = axis_from(start, index, warp_key);
    let last = axis_from(start, index + length - 1u, warp_key);
    let last_place = i32(last.cell.x - first.cell.x) * CELL + last.inside;
    let crosses = any(last.warp.halves != first.warp.halves);
    return Side(first, vec3(first.warp.halves, last.warp.halves.y), last.warp.weight, crosses, last_place);
}

// The warp at a side's two ends and at the lattice line between them, where its extremes lie.
struct Extremes {
    first: vec2<i32>,
    middle: vec2<i32>,
    last: vec2<i32>,
}

fn extremes(side: Side, a: vec2<i32>, b: vec2<i32>, c: vec2<i32>) -> Extremes {
    let first = lerp2(a, b, side.first.warp.weight);
    let last = lerp2(select(a, b, side.crosses), select(b, c, side.crosses), side.last_weight);
    return Extremes(first, select(first, b, side.crosses), last);
}

fn extremes_along(side: Side, row_half: u32) -> Extremes {
    return extremes(side, pair(join(side.halves.x, row_half)), pair(join(side.halves.y, row_half)), pair(join(side.halves.z, row_half)));
}

fn min_of(of_side: Extremes) -> vec2<i32> {
    return min(of_side.first, min(of_side.middle, of_side.last));
}

fn max_of(of_side: Extremes) -> vec2<i32> {
    return max(of_side.first, max(of_side.middle, of_side.last));
}

struct Bounds {
    low: vec2<i32>,
    high: vec2<i32>,
}

// A box around a square's moved positions, measured from the cell of its first sample.
fn moved_bounds(xs: Side, zs: Side) -> Bounds {
    let top = extremes_along(xs, zs.halves.x);
    let centre = extremes_along(xs, zs.halves.y);
    let bottom = extremes_along(xs, zs.halves.z);
    let left = extremes(zs, top.first, centre.first, bottom.first);
    let middle = extremes(zs, top.middle, centre.middle, bottom.middle);
    let right = extremes(zs, top.last, centre.last, bottom.last);
    let low = max(min_of(Extremes(min_of(left), min_of(middle), min_of(right))) - WARP_SLACK, vec2(0));
    let high = min(max_of(Extremes(max_of(left), max_of(middle), max_of(right))) + WARP_SLACK, vec2(0xFFFF));
    return Bounds(
        vec2(xs.first.inside, zs.first.inside) + spread(low, params.warp_reach),
        vec2(xs.last_place, zs.last_place) + spread(high, params.warp_reach),
    );
}

fn squared_distance(a: vec2<i32>, b: vec2<i32>) -> u32 {
    let offset = vec2<u32>(min(abs(a - b), vec2(FURTHEST)));
    return offset.x * offset.x + offset.y * offset.y;
}

fn closer(to: vec2<i32>, a: vec2<i32>, b: vec2<i32>) -> vec2<i32> {
    return select(a, b, squared_distance(b, to) < squared_distance(a, to));
}

// The difference of two squared distances is linear, so the corner that favours `rival` decides.
fn can_win(rival: vec2<i32>, best: vec2<i32>, bounds: Bounds) -> u32 {
    let corner = select(bounds.low, bounds.high, rival > best);
    return select(0u, 1u, squared_distance(rival, corner) <= squared_distance(best, corner));
}

fn four_halves(key: vec2<u32>, cell: vec2<u32>, first: i32) -> vec4<u32> {
    return vec4(halves_around(key, cell, first + 1), half(key, offset_by(cell, first + 3)));
}

fn site_in(voronoi: Voronoi, cell: vec2<i32>, column_half: u32, row_half: u32) -> vec2<i32> {
    return cell * CELL + site(voronoi, join(column_half, row_half));
}

// One bit for each of the 4×4 cells from `first` whose site can win inside `bounds`.
fn contenders(voronoi: Voronoi, cell: Cell, first: vec2<i32>, bounds: Bounds) -> u32 {
    let columns = four_halves(voronoi.site_key.column, cell.x, first.x);
    var rows = four_halves(voronoi.site_key.row, cell.z, first.y);
    // The inner four are among the nine of every position in the box, so they may rule others out.
    let centre = (bounds.low + bounds.high) >> vec2(1u);
    let best = closer(
        centre,
        closer(centre, site_in(voronoi, first + vec2(1, 1), columns.y, rows.y), site_in(voronoi, first + vec2(2, 1), columns.z, rows.y)),
        closer(centre, site_in(voronoi, first + vec2(1, 2), columns.y, rows.z), site_in(voronoi, first + vec2(2, 2), columns.z, rows.z)),
    );
    var bits = 0u;
    var row = 0;
    loop {
        let four = can_win(site_in(voronoi, first + vec2(0, row), columns.x, rows.x), best, bounds)
            | (can_win(site_in(voronoi, first + vec2(1, row), columns.y, rows.x), best, bounds) << 1u)
            | (can_win(site_in(voronoi, first + vec2(2, row), columns.z, rows.x), best, bounds) << 2u)
            | (can_win(site_in(voronoi, first + vec2(3, row), columns.w, rows.x), best, bounds) << 3u);
        bits = (bits >> 4u) | (four << 12u);
        continuing {
            rows = rows.yzwx;
            row += 1;
            break if row == 4;
        }
    }
    return bits;
}

struct Verdict {
    value: i32,
    is_mixed: bool,
}

fn judge(field: Field, xs: Side, zs: Side) -> Verdict {
    let bounds = moved_bounds(xs, zs);
    let first = ((bounds.low + bounds.high - CELL) >> vec2(CELL_BITS + 1u)) - 1;
    var is_mixed = any((bounds.low >> vec2(CELL_BITS)) <= first) || any((bounds.high >> vec2(CELL_BITS)) > first + 2);
    var bits = contenders(field.voronoi, Cell(xs.first.cell, zs.first.cell), first, bounds);
    // No layer's value is negative.
    var value = -1;
    loop {
        let index = i32(firstTrailingBit(bits) & 15u);
        let climate = climate_near(field, xs.first, zs.first, first + vec2(index & 3, index >> 2u));
        let own = cell_values(climate, climate, climate, climate).x;
        is_mixed = is_mixed || (value >= 0 && own != value);
        value = own;
        continuing {
            bits &= bits - 1u;
            break if bits == 0u || is_mixed;
        }
    }
    return Verdict(value, is_mixed);
}

fn flood(job: u32, corner: vec2<u32>, side: u32, value: i32) {
    let plane = batch.planes[0];
    let word = bitcast<u32>(value) * select(1u, 0x01010101u, plane.holds_ids != 0u);
    let across = select(side, side >> 2u, plane.holds_ids != 0u);
    let start = word_at(job, plane, corner.x, corner.y);
    let row_shift = firstTrailingBit(across);
    for (var index = 0u; index < across * side; index += 4u) {
        let four = index + vec4(0u, 1u, 2u, 3u);
        let at = start + (four >> vec4(row_shift & 31u)) * plane.stride + (four & vec4(across - 1u));
        work[at.x] = word;
        work[at.y] = word;
        work[at.z] = word;
        work[at.w] = word;
    }
}

// The argument is the side of a square, 4 or 8.
@compute @workgroup_size(WORKGROUP)
fn cull(@builtin(global_invocation_id) id: vec3<u32>) {
    let side = this_pass.argument;
    let corner = square_corner(id.x, side);
    if corner.y >= batch.height {
        return;
    }
    let field = field_of(id.y);
    let xs = side_from(jobs[id.y].start_x, corner.x, side, field.voronoi.warp_key.column);
    let zs = side_from(jobs[id.y].start_z, corner.y, side, field.voronoi.warp_key.row);
    let verdict = judge(field, xs, zs);
    if verdict.is_mixed {
        let count = side * side / (PATCH * PATCH);
        let slot = atomicAdd(&counters[id.y], count);
        for (var index = 0u; index < count; index += 1u) {
            let at = corner + vec2(index & 1u, index >> 1u) * PATCH;
            work[scratch_at(id.y, slot + index)] = at.x | (at.y << 16u);
        }
    } else {
        flood(id.y, corner, side, verdict.value);
    }
}

// The argument is how many invocations share a job's list.
@compute @workgroup_size(WORKGROUP)
fn refine(@builtin(global_invocation_id) id: vec3<u32>) {
    let count = atomicLoad(&counters[id.y]);
    let field = field_of(id.y);
    let key = field.voronoi.warp_key;
    var item = id.x;
    if item >= count {
        return;
    }
    loop {
        let corner = vec2<u32>(pair(work[scratch_at(id.y, item)]));
        let start_x = jobs[id.y].start_x;
        let a = axis_from(start_x, corner.x, key.column);
        let b = axis_from(start_x, corner.x + 1u, key.column);
        let c = axis_from(start_x, corner.x + 2u, key.column);
        let d = axis_from(start_x, corner.x + 3u, key.column);
        var row = corner.y;
        loop {
            let values = row_values(field, a, b, c, d, axis_from(jobs[id.y].start_z, row, key.row));
            store_four(id.y, batch.planes[0], corner.x, row, values);
            continuing {
                row += 1u;
                break if row == corner.y + PATCH;
            }
        }
        continuing {
            item += this_pass.argument;
            break if item >= count;
        }
    }
}
