// The flat world's fast kernel for coarse levels.
// It fills 4×4 samples per invocation, working out each row and column once and never dividing.

const PATCH = 4u;

// What a sample needs to know about one of its coordinates. Four columns are held at once, and
// anything more in here would cost a real GPU over half of its waves.
struct Axis {
    cell: vec2<u32>,
    inside: i32,
    warp: Span,
}

fn axis_of(cell: Split, warp: Split, warp_key: vec2<u32>) -> Axis {
    let inside = i32(divide(cell.remainder << CELL_BITS, params.cell_size).x);
    return Axis(cell.square, inside, span_of(warp_key, warp.square, fade_fast(warp.remainder, params.warp_period)));
}

fn axis_at(block: vec2<u32>, warp_key: vec2<u32>) -> Axis {
    return axis_of(split_fast(block, params.cell_size), split_fast(block, params.warp_period), warp_key);
}

fn climate_span(key: vec2<u32>, cell: vec2<u32>) -> Span {
    let lattice = split_fast(cell, params.climate_period);
    return span_of(key, lattice.square, fade_fast(lattice.remainder, params.climate_period));
}

// The climate of the cell at an offset from the one that holds a sample.
fn climate_near(field: Field, column: Axis, row: Axis, offset: vec2<i32>) -> vec2<i32> {
    return blend(
        climate_span(field.climate_key.column, offset_by(column.cell, offset.x)),
        climate_span(field.climate_key.row, offset_by(row.cell, offset.y)),
    );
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
