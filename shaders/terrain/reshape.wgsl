// Moves the finished ground. The twin of src/terrain/reshape.rs.

const DEEPEST = -786432000i;
const TALLEST = 1048576000i;

struct Params {
    unused: vec4<u32>,
}

fn shift_word(job: u32, at: i32, word: u32) -> i32 {
    return bitcast<i32>(data_word(job, 4u * u32(at) + word));
}

fn shift_words(job: u32, at: i32, word: u32) -> Lanes {
    return Lanes(shift_word(job, at, word), shift_word(job, at + 1, word), shift_word(job, at + 2, word), shift_word(job, at + 3, word));
}

@compute @workgroup_size(WORKGROUP)
fn heights(@builtin(global_invocation_id) id: vec3<u32>) {
    let spot = spot_of(id, batch.width + 2u, 1u);
    if spot.row >= i32(batch.height) + 2 {
        return;
    }
    let at = i32(id.x);
    let risen = clamp(input_at(spot.job, 0u, spot.column, spot.row) + shift_word(spot.job, at, 0u), DEEPEST, TALLEST);
    let pull = shift_word(spot.job, at, 2u);
    let aim = shift_word(spot.job, at, 3u);
    set_scratch(spot.job, at, risen + scale(select(aim, min(aim, risen), pull < 0) - risen, abs(pull)));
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
    let before = input_four(job, 0u, spot.column + 1, spot.row + 1);
    let water = input_four(job, 1u, spot.column, spot.row);
    let wet = input_four(job, 2u, spot.column, spot.row);
    let flood = shift_words(job, at, 1u);
    let pull = abs(shift_words(job, at, 2u));
    let old = before - select((wet & Lanes(~0xFF)) | (before & Lanes(0xFF)), -water, water > Lanes(0));
    let surface = select(old, max(old, flood), (shift_words(job, at, 0u) < Lanes(0)) & (flood > Lanes(0)));
    let here = scratch_four(job, at);
    let above = here - (surface - scale4(surface, pull));
    let west = Lanes(scratch_word(job, at - 1), here.xyz);
    let east = Lanes(here.yzw, scratch_word(job, at + 4));
    put_four(spot, 0u, here);
    put_four(spot, 1u, slope_of(east - west, scratch_four(job, at + stride) - scratch_four(job, at - stride)));
    put_four(spot, 2u, max(-above, Lanes(0)));
    put_four(spot, 3u, (above & Lanes(~0xFF)) | scale4(wet & Lanes(0xFF), UNIT - pull));
}
