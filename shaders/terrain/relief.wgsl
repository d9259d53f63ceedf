// The land before erosion. The twin of src/terrain/relief.rs.

const MAX_OCTAVES = 40u;

struct Forms {
    warps: array<FractalSpan, 2>,
    continents: FractalSpan,
    ranges: FractalSpan,
    detail: FractalSpan,
    terraces: Terraces,
    land_bias: i32,
    range_bias: i32,
    lowland: i32,
    depth: i32,
    mountains: i32,
    hills: i32,
    sea_level: i32,
    power: i32,
    segment_count: u32,
    padding: u32,
    more_padding: vec2<u32>,
}

struct Params {
    forms: Forms,
    segments: array<Segment, MAX_SEGMENTS>,
    octaves: array<Octave, MAX_OCTAVES>,
}

fn height(continent: Lanes, range: Lanes, detail: Lanes) -> Lanes {
    let inland = continent + params.forms.land_bias;
    let offshore = bound4(-2 * inland, 0, UNIT);
    let base = scale4(Lanes(params.forms.lowland), bound4(2 * inland, 0, 2 * UNIT)) - scale4(Lanes(params.forms.depth), down4(offshore + 3 * ease4(offshore), 2u));
    let mask = times4(ease4(3 * inland + UNIT / 4), ease4(2 * (range + params.forms.range_bias) + UNIT / 2));
    let rise = bound4(UNIT * 7 / 16 + down4(detail * 5, 3u), 0, UNIT);
    let mountains = scale4(scale4(Lanes(params.forms.mountains), mask), raised(rise));
    let hills = scale4(Lanes(params.forms.hills), times4(detail, UNIT / 2 + ease4(2 * inland)));
    return bound4(base + mountains + hills, -HIGHEST, HIGHEST);
}

fn raised(rise: Lanes) -> Lanes {
    return times4(times4(rise, power_factor(rise, 1)), times4(power_factor(rise, 2), power_factor(rise, 3)));
}

fn power_factor(rise: Lanes, whole: i32) -> Lanes {
    return UNIT - times4(UNIT - rise, Lanes(clamp(params.forms.power - whole * UNIT, 0, UNIT)));
}

fn relief(row: Row) -> Lanes {
    let level = batch.level;
    let warp_x = plain_fractal(params.forms.warps[0], row, level);
    let warp_z = plain_fractal(params.forms.warps[1], row, level);
    let continents = FractalSpan(params.forms.continents.first, params.forms.continents.end, 0, 0u);
    let continent = fractal(continents, row, level, warp_x, warp_z);
    let range = fractal(params.forms.ranges, row, level, warp_x, warp_z);
    let detail = fractal(params.forms.detail, row, level, warp_x, warp_z);
    let natural = height(continent, range, detail) - params.forms.sea_level;
    let shaped = blend_shapes(params.forms.segment_count, row, level, warp_x, warp_z, detail, natural);
    return terraced(params.forms.terraces, bound4(shaped, -HIGHEST, HIGHEST));
}

@compute @workgroup_size(WORKGROUP)
fn direct(@builtin(global_invocation_id) id: vec3<u32>) {
    let spot = spot_of(id, batch.width, 1u);
    if spot.row < i32(batch.height) {
        put(spot, 0u, relief(row_at(spot)).x);
    }
}

@compute @workgroup_size(WORKGROUP)
fn heights(@builtin(global_invocation_id) id: vec3<u32>) {
    let spot = spot_of(id, batch.width, 4u);
    if spot.row < i32(batch.height) {
        var along = 0;
        loop {
            put_lanes(moved_along(spot, along), 0u, relief(row_at(moved_along(spot, along))));
            along += LANES;
            if LANES == 4 || along == 4 {
                break;
            }
        }
    }
}
