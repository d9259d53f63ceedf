// What the 3×3 passes of erosion share. The twin of src/terrain/erosion/stencil.rs.

const SIDE_WAYS = Lanes(0, 2, 4, 6);
const CORNER_WAYS = Lanes(1, 3, 5, 7);

struct Around {
    here: i32,
    sides: Lanes,
    corners: Lanes,
}

fn around(cell: Cell, of_array: u32) -> Around {
    let at = word_in(cell.job, of_array, cell.at);
    let width = u32(grid_size().x);
    let sides = vec4(work[at + 1u], work[at + width], work[at - 1u], work[at - width]);
    let diagonal = vec4(work[at + width + 1u], work[at + width - 1u], work[at - width - 1u], work[at - width + 1u]);
    return Around(bitcast<i32>(work[at]), bitcast<Lanes>(sides), bitcast<Lanes>(diagonal));
}

// `values` where a neighbour drains into the cell, and zero elsewhere.
fn from_donors(values: Lanes, flows: Lanes, ways: Lanes) -> Lanes {
    return select(Lanes(0), values, (flows & Lanes(15)) == (ways ^ Lanes(4)));
}

fn shaken(drops: Lanes, hashes: i32, ways: Lanes) -> Lanes {
    let bounded = bound4(drops, 0, 134217728);
    return bounded - down4(bounded, 5u) * ((Lanes(hashes) >> (vec4<u32>(4 * ways) & vec4(31u))) & Lanes(15));
}

fn steepest(heights: Around, hashes: i32) -> i32 {
    let across = shaken(heights.here - heights.corners, hashes, CORNER_WAYS);
    let slopes = across - down4(across, 2u) - down4(across, 5u);
    return max_of(max(shaken(heights.here - heights.sides, hashes, SIDE_WAYS) * 8 + SIDE_WAYS, slopes * 8 + CORNER_WAYS));
}

fn min_drop_of(traits: i32) -> i32 {
    return max(((traits >> 16u) & 127) * params.scales[batch.level].min_drop, params.scales[batch.level].level_drop);
}
