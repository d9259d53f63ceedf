// Fills 4×4 samples per invocation, working out each row and column once and never dividing.

const PATCH = 4u;

// All that a sample needs to know about one of its coordinates.
struct Axis {
    cell: vec2<u32>,
    inside: i32,
    warp: Span,
    // The climate lattice at the first cell that could own the sample, two before `cell`.
    climate: Split,
}

fn axis_of(cell: Split, warp: Split, climate: Split, warp_key: vec2<u32>) -> Axis {
    let inside = i32(divide(cell.remainder << CELL_BITS, params.cell_size).x);
    return Axis(cell.square, inside, span_of(warp_key, warp.square, fade_fast(warp.remainder, params.warp_period)), climate);
}

fn axis_at(block: vec2<u32>, warp_key: vec2<u32>) -> Axis {
    let cell = split_fast(block, params.cell_size);
    let climate = split_fast(offset_by(cell.square, -2), params.climate_period);
    return axis_of(cell, split_fast(block, params.warp_period), climate, warp_key);
}

fn advance(start: Split, distance: u32, period: Divisor) -> Split {
    let whole = divide(start.remainder + distance, period);
    return Split(offset_by(start.square, i32(whole.x)), whole.y);
}

// The climate of the cell `offset` cells from an axis's own.
fn climate_span(axis: Axis, key: vec2<u32>, offset: i32) -> Span {
    let lattice = advance(axis.climate, u32(offset + 2), params.climate_period);
    return span_of(key, lattice.square, fade_fast(lattice.remainder, params.climate_period));
}

fn climate_near(field: Field, column: Axis, row: Axis, offset: vec2<i32>) -> vec2<i32> {
    return blend(climate_span(column, field.climate_key.column, offset.x), climate_span(row, field.climate_key.row, offset.y));
}

fn climate_of(field: Field, column: Axis, row: Axis) -> vec2<i32> {
    let offset = owner_offset(field.voronoi, Cell(column.cell, row.cell), vec2(column.inside, row.inside), blend(column.warp, row.warp));
    return climate_near(field, column, row, offset);
}

fn row_values(field: Field, a: Axis, b: Axis, c: Axis, d: Axis, row: Axis) -> vec4<i32> {
    return cell_values(climate_of(field, a, row), climate_of(field, b, row), climate_of(field, c, row), climate_of(field, d, row));
}

// The top-left sample of the square with this index.
fn square_corner(index: u32, side: u32) -> vec2<u32> {
    let across = batch.width / side;
    let row = index / across;
    return vec2(index - row * across, row) * side;
}

@compute @workgroup_size(WORKGROUP)
fn patches(@builtin(global_invocation_id) id: vec3<u32>) {
    let corner = square_corner(id.x, PATCH);
    if corner.y >= batch.height {
        return;
    }
    let field = field_of(id.y);
    let key = field.voronoi.warp_key;
    let first_x = jobs[id.y].first_x;
    let first_z = jobs[id.y].first_z;
    let a = axis_at(block_of(first_x, corner.x), key.column);
    let b = axis_at(block_of(first_x, corner.x + 1u), key.column);
    let c = axis_at(block_of(first_x, corner.x + 2u), key.column);
    let d = axis_at(block_of(first_x, corner.x + 3u), key.column);
    var row = corner.y;
    loop {
        let values = row_values(field, a, b, c, d, axis_at(block_of(first_z, row), key.row));
        store_four(id.y, batch.planes[0], corner.x, row, values);
        continuing {
            row += 1u;
            break if row == corner.y + PATCH;
        }
    }
}
