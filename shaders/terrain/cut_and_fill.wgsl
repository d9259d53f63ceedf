// Cuts and fills the ground under roads and levelled places. The twin of src/terrain/cut_and_fill.rs.

const FREEBOARD = 8192i;

struct Params {
    unused: vec4<u32>,
}

@compute @workgroup_size(WORKGROUP)
fn heights(@builtin(global_invocation_id) id: vec3<u32>) {
    let spot = spot_of(id, batch.width + 2u, 1u);
    if spot.row >= i32(batch.height) + 2 {
        return;
    }
    let height = input_at(spot.job, 0u, spot.column, spot.row);
    let water = input_at(spot.job, 1u, spot.column, spot.row);
    let deepest = height - max((input_at(spot.job, 2u, spot.column, spot.row) & ~0xFF) - FREEBOARD, 0);
    let lowest = bitcast<i32>(data_word(spot.job, 2u * id.x));
    let highest = bitcast<i32>(data_word(spot.job, 2u * id.x + 1u));
    set_scratch(spot.job, i32(id.x), select(max(min(max(height, lowest), highest), deepest), height, water > 0));
}

@compute @workgroup_size(WORKGROUP)
fn finish(@builtin(global_invocation_id) id: vec3<u32>) {
    let spot = spot_of(id, batch.width, 4u);
    if spot.row >= i32(batch.height) {
        return;
    }
    let job = spot.job;
    let stride = i32(batch.width) + 2;
    let at = (spot.row + 1) * stride + spot.column + 1;
    let here = scratch_four(job, at);
    let moved = here - input_four(job, 0u, spot.column + 1, spot.row + 1);
    let along_x = scratch_four(job, at + 1) - scratch_four(job, at - 1);
    put_four(spot, 0u, here);
    put_four(spot, 1u, slope_of(along_x, scratch_four(job, at + stride) - scratch_four(job, at - stride)));
    put_four(spot, 2u, input_four(job, 1u, spot.column + 1, spot.row + 1));
    put_four(spot, 3u, input_four(job, 2u, spot.column + 1, spot.row + 1) + (moved & Lanes(~0xFF)));
}
