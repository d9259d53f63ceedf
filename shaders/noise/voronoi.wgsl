// Warped Voronoi cells. The twin of src/noise/voronoi.rs.

const CELL_BITS = 14u;
const CELL = 16384i;

struct Voronoi {
    cell_size: u32,
    warp_period: u32,
    warp_reach: i32,
    site_reach: i32,
    warp_key: Key,
    site_key: Key,
}

struct Cell {
    x: vec2<u32>,
    z: vec2<u32>,
}

fn cell_at(voronoi: Voronoi, x: vec2<u32>, z: vec2<u32>) -> Cell {
    let warp = value_noise(voronoi.warp_key, x, z, voronoi.warp_period);
    let column = split(x, voronoi.cell_size);
    let row = split(z, voronoi.cell_size);
    let inside = (vec2(column.remainder, row.remainder) << vec2(CELL_BITS)) / voronoi.cell_size;
    let offset = owner_offset(voronoi, Cell(column.square, row.square), vec2<i32>(inside), warp);
    return Cell(offset_by(column.square, offset.x), offset_by(row.square, offset.y));
}

// The cell that owns a block, as an offset from the cell that holds it.
fn owner_offset(voronoi: Voronoi, cell: Cell, inside: vec2<i32>, warp: vec2<i32>) -> vec2<i32> {
    let moved = inside + spread(warp, voronoi.warp_reach);
    let home = moved >> vec2(CELL_BITS);
    let columns = halves_around(voronoi.site_key.column, cell.x, home.x);
    let rows = halves_around(voronoi.site_key.row, cell.z, home.y);
    let at = moved & vec2(CELL - 1);
    var nearest = vec2(0x7FFFFFFF, 0);
    nearest = nearest_in_row(voronoi, nearest, columns, rows.x, at, 0);
    nearest = nearest_in_row(voronoi, nearest, columns, rows.y, at, 1);
    nearest = nearest_in_row(voronoi, nearest, columns, rows.z, at, 2);
    return home + vec2(nearest.y & 3, nearest.y >> 2u) - 1;
}

fn site(voronoi: Voronoi, cell_hash: u32) -> vec2<i32> {
    return CELL / 2 + spread(pair(cell_hash), voronoi.site_reach);
}

fn halves_around(key: vec2<u32>, cell: vec2<u32>, home: i32) -> vec3<u32> {
    return vec3(half(key, offset_by(cell, home - 1)), half(key, offset_by(cell, home)), half(key, offset_by(cell, home + 1)));
}

// `nearest` is a squared distance, and a site's column plus four times its row.
fn nearest_in_row(voronoi: Voronoi, nearest: vec2<i32>, columns: vec3<u32>, row_half: u32, at: vec2<i32>, row: i32) -> vec2<i32> {
    let left = nearer(voronoi, nearest, join(columns.x, row_half), at, vec2(0, row));
    let middle = nearer(voronoi, left, join(columns.y, row_half), at, vec2(1, row));
    return nearer(voronoi, middle, join(columns.z, row_half), at, vec2(2, row));
}

fn nearer(voronoi: Voronoi, nearest: vec2<i32>, cell_hash: u32, at: vec2<i32>, place: vec2<i32>) -> vec2<i32> {
    let offset = (place - 1) * CELL + site(voronoi, cell_hash) - at;
    let squared = offset.x * offset.x + offset.y * offset.y;
    return select(nearest, vec2(squared, place.x + 4 * place.y), squared < nearest.x);
}
