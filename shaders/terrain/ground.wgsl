// The finished heights, with their slope and water. The twin of src/terrain/ground.rs.

const MAX_OCTAVES = 12u;

struct RiverSettings {
    source: i32,
    width_factor: i32,
    finest: u32,
    levels_end: u32,
}

struct Detail {
    grain: FractalSpan,
    terraces: Terraces,
    waters: RiverSettings,
    gullies_end: u32,
    tilt: i32,
    roughness: i32,
    base_level: u32,
    steering_level: u32,
    gully_levels: u32,
    grain_levels: u32,
    lowest: i32,
    highest: i32,
    padding: u32,
    more_padding: vec2<u32>,
}

struct Params {
    detail: Detail,
    octaves: array<Octave, MAX_OCTAVES>,
}

// One row of an input, blended along x.
struct Stretched {
    value: Lanes,
    slope: Lanes,
}

struct Smooth {
    value: Lanes,
    slope: Pair,
}

// The input must be coarser than the job, so that four samples lie in at most three of its squares.
fn stretched(job: u32, input: u32, x: Between, row: i32) -> Stretched {
    let first = x.node.x - 1;
    let taps = input_four(job, input, first, row);
    let fifth = input_at(job, input, first + 4, row);
    let sixth = input_at(job, input, first + 5, row);
    let ahead = x.node - x.node.x;
    let a = pick(ahead, taps.x, taps.y, taps.z);
    let b = pick(ahead, taps.y, taps.z, taps.w);
    let c = pick(ahead, taps.z, taps.w, fifth);
    let d = pick(ahead, taps.w, fifth, sixth);
    return Stretched(blend_taps(SPLINE, a, b, c, d, x.share), blend_taps(SPLINE_SLOPE, a, b, c, d, x.share));
}

fn pick(index: Lanes, first: i32, second: i32, third: i32) -> Lanes {
    return select(select(Lanes(third), Lanes(second), index == Lanes(1)), Lanes(first), index == Lanes(0));
}

fn spline(spot: Spot, input: u32, level: u32) -> Smooth {
    let x = between(columns_of(spot), jobs[spot.job].windows[input].x, level - batch.level);
    let z = between(rows_of(spot), jobs[spot.job].windows[input].y, level - batch.level);
    let a = stretched(spot.job, input, x, z.node.x - 1);
    let b = stretched(spot.job, input, x, z.node.x);
    let c = stretched(spot.job, input, x, z.node.x + 1);
    let d = stretched(spot.job, input, x, z.node.x + 2);
    let along_x = blend_taps(SPLINE, a.slope, b.slope, c.slope, d.slope, z.share);
    let along_z = blend_taps(SPLINE_SLOPE, a.value, b.value, c.value, d.value, z.share);
    return Smooth(blend_taps(SPLINE, a.value, b.value, c.value, d.value, z.share), Pair(along_x, along_z));
}

// An input of the job's own level, whose window is the first.
fn own_level(spot: Spot, input: u32) -> Lanes {
    let window = jobs[spot.job].windows[0];
    return input_four(spot.job, input, i32(columns_of(spot).x - window.x), i32(rows_of(spot).x - window.y));
}

fn fine_ground(spot: Spot) -> Lanes {
    let row = row_at(spot);
    var heights: Lanes;
    if batch.level < params.detail.base_level {
        heights = spline(spot, 0u, params.detail.base_level).value;
    } else {
        heights = own_level(spot, 0u);
    }
    if batch.level < params.detail.gully_levels {
        let level = params.detail.steering_level;
        let steering_input = select(1u, 0u, batch.level < params.detail.waters.levels_end);
        let rise = spline(spot, steering_input, level).slope;
        let slope = Pair(bound4(down4(rise.x, level + 2u), -STEEPEST, STEEPEST), bound4(down4(rise.z, level + 2u), -STEEPEST, STEEPEST));
        heights += gullies(params.detail.grain.end, params.detail.gullies_end, params.detail.tilt, row, batch.level, slope);
    }
    if batch.level < params.detail.grain_levels {
        heights += scale4(Lanes(params.detail.roughness), plain_fractal(params.detail.grain, row, batch.level));
    }
    return settled(heights);
}

fn settled(heights: Lanes) -> Lanes {
    return bound4(terraced(params.detail.terraces, heights), params.detail.lowest, params.detail.highest);
}

@compute @workgroup_size(WORKGROUP)
fn direct(@builtin(global_invocation_id) id: vec3<u32>) {
    let spot = spot_of(id, batch.width, 1u);
    if spot.row >= i32(batch.height) {
        return;
    }
    var north = Lanes(0);
    var here = Lanes(0);
    var south = Lanes(0);
    var row = -1;
    loop {
        north = here;
        here = south;
        south = fine_ground(Spot(spot.job, spot.column - 1, spot.row + row));
        continuing {
            row += 1;
            break if row == 2;
        }
    }
    put(spot, 0u, here.y);
    put(spot, 1u, slope_of(here.zzzz - here.x, south.yyyy - north.y).x);
    put(spot, 2u, max(-here.y, 0));
    put(spot, 3u, here.y & ~0xFF);
}

// The scratch holds heights from one sample before the region, in rows four longer than its own.
fn padded_spot(id: vec3<u32>) -> Spot {
    let spot = spot_of(id, batch.width + 4u, 4u);
    return Spot(spot.job, spot.column - 1, spot.row - 1);
}

@compute @workgroup_size(WORKGROUP)
fn fine_heights(@builtin(global_invocation_id) id: vec3<u32>) {
    let spot = padded_spot(id);
    if spot.row <= i32(batch.height) {
        var along = 0;
        loop {
            write_lanes(scratch_at(spot.job, id.x * 4u + u32(along)), fine_ground(moved_along(spot, along)));
            along += LANES;
            if LANES == 4 || along == 4 {
                break;
            }
        }
    }
}

// For levels with no detail to add, which a software adapter would pay for all the same.
@compute @workgroup_size(WORKGROUP)
fn coarse_heights(@builtin(global_invocation_id) id: vec3<u32>) {
    let spot = padded_spot(id);
    if spot.row <= i32(batch.height) {
        set_scratch_four(spot.job, i32(id.x * 4u), settled(own_level(spot, 0u)));
    }
}

@compute @workgroup_size(WORKGROUP)
fn finish(@builtin(global_invocation_id) id: vec3<u32>) {
    let spot = spot_of(id, batch.width, 4u);
    if spot.row >= i32(batch.height) {
        return;
    }
    let stride = i32(batch.width) + 4;
    let at = (spot.row + 1) * stride + spot.column + 1;
    let here = scratch_four(spot.job, at);
    let west = Lanes(scratch_word(spot.job, at - 1), here.xyz);
    let east = Lanes(here.yzw, scratch_word(spot.job, at + 4));
    put_four(spot, 0u, here);
    put_four(spot, 1u, slope_of(east - west, scratch_four(spot.job, at + stride) - scratch_four(spot.job, at - stride)));
    if batch.level >= params.detail.waters.levels_end {
        put_four(spot, 2u, max(-here, Lanes(0)));
        put_four(spot, 3u, here & Lanes(~0xFF));
    }
}
