// Temperature and humidity. The twin of src/terrain/climate.rs.

const MAX_OCTAVES = 21u;
const LATTICE_STEPS = 2u;

struct ClimateSettings {
    warps: array<FractalSpan, 2>,
    heat: FractalSpan,
    damp: FractalSpan,
    equator: vec2<u32>,
    per_block: vec2<u32>,
    latitude: i32,
    heat_variation: i32,
    heat_bias: i32,
    lapse: i32,
    damp_variation: i32,
    damp_bias: i32,
    coarsest_lattice: u32,
    rain_level: u32,
    moisture: i32,
    valley_level: u32,
    valley_levels_end: u32,
    padding: u32,
}

struct Params {
    settings: ClimateSettings,
    octaves: array<Octave, MAX_OCTAVES>,
}

struct Air {
    temperature: Lanes,
    humidity: Lanes,
}

fn lattice_steps() -> u32 {
    return max(min(batch.level + LATTICE_STEPS, params.settings.coarsest_lattice), batch.level) - batch.level;
}

fn lattice_width() -> u32 {
    return ((batch.width >> (lattice_steps() & 31u)) + 6u) & ~3u;
}

// The lattice's first node on one axis.
fn first_node(first: vec2<u32>) -> vec2<u32> {
    let steps = lattice_steps();
    return shifted_right(offset_by(first, -i32((1u << (steps & 31u)) >> 1u)), steps);
}

fn warmth_at(z: vec2<u32>) -> i32 {
    let turn = product(difference(z, params.settings.equator), params.settings.per_block);
    return UNIT / 2 + params.settings.heat_bias + scale(UNIT / 2 - abs(bitcast<i32>(turn.y) >> 16u), params.settings.latitude);
}

// Four nodes, each with its temperature in the high half and its humidity in the low.
fn nodes(spot: Spot) -> Lanes {
    let level = batch.level + lattice_steps();
    let x = offset_by(first_node(jobs[spot.job].first_x), spot.column);
    let z = offset_by(first_node(jobs[spot.job].first_z), spot.row);
    let row = row_of_samples(level, x, z);
    let warp_x = plain_fractal(params.settings.warps[0], row, level);
    let warp_z = plain_fractal(params.settings.warps[1], row, level);
    let heat = fractal(FractalSpan(params.settings.heat.first, params.settings.heat.end, 0, 0u), row, level, warp_x, warp_z);
    let damp = fractal(FractalSpan(params.settings.damp.first, params.settings.damp.end, 0, 0u), row, level, warp_x, warp_z);
    let rain = input_between(spot.job, 1u, x.x + vec4(0u, 1u, 2u, 3u), vec4(z.x), max(level, params.settings.rain_level) - level);
    let warm = bound4(down4(warmth_at(row.z) + scale4(heat, Lanes(params.settings.heat_variation)), 1u), -UNIT / 2, UNIT * 3 / 2 - 1);
    let usual = UNIT / 2 + params.settings.damp_bias + scale4(damp, Lanes(params.settings.damp_variation));
    return (warm - UNIT / 2) * 65536 + bound4(scale4(usual, rain), 0, UNIT);
}

fn air_of(packed: Lanes) -> Air {
    return Air((down4(packed, 16u) + UNIT / 2) * 4, (packed & Lanes(0xFFFF)) * 2);
}

fn mix_air(start: Air, end: Air, share: Lanes) -> Air {
    return Air(mix4(start.temperature, end.temperature, share), mix4(start.humidity, end.humidity, share));
}

fn cooled(temperature: Lanes, height: Lanes) -> Lanes {
    return bound4(temperature - scale4(down4(max(height, Lanes(0)), 8u), Lanes(params.settings.lapse)), 0, 2 * UNIT);
}

fn moisture_along(job: u32, x: Between, row: i32) -> Lanes {
    return mix4((input_lanes(job, 2u, x.node, row) & Lanes(255)) * 128, (input_lanes(job, 2u, x.node + 1, row) & Lanes(255)) * 128, x.share);
}

fn dampened(spot: Spot, humidity: Lanes) -> Lanes {
    if batch.level >= params.settings.valley_levels_end {
        return humidity;
    }
    let steps = max(batch.level, params.settings.valley_level) - batch.level;
    let x = between(columns_of(spot), jobs[spot.job].windows[2].x, steps);
    let z = between(rows_of(spot), jobs[spot.job].windows[2].y, steps);
    let share = mix4(moisture_along(spot.job, x, z.node.x), moisture_along(spot.job, x, z.node.x + 1), z.share);
    return humidity + scale4(2 * UNIT - humidity, times4(share, Lanes(params.settings.moisture)));
}

fn between_columns(spot: Spot) -> Between {
    return between(columns_of(spot), first_node(jobs[spot.job].first_x).x, lattice_steps());
}

fn between_rows(spot: Spot) -> Between {
    return between(rows_of(spot), first_node(jobs[spot.job].first_z).x, lattice_steps());
}

@compute @workgroup_size(WORKGROUP)
fn direct(@builtin(global_invocation_id) id: vec3<u32>) {
    let spot = spot_of(id, batch.width, 1u);
    if spot.row >= i32(batch.height) {
        return;
    }
    let x = between_columns(spot);
    let z = between_rows(spot);
    var top = Lanes(0);
    var bottom = Lanes(0);
    var row = 0;
    loop {
        top = bottom;
        bottom = nodes(Spot(spot.job, x.node.x, z.node.x + row));
        continuing {
            row += 1;
            break if row == 2;
        }
    }
    let air = mix_air(mix_air(air_of(top), air_of(top.yyyy), x.share), mix_air(air_of(bottom), air_of(bottom.yyyy), x.share), z.share);
    put(spot, 0u, cooled(air.temperature, Lanes(input_at(spot.job, 0u, spot.column, spot.row))).x);
    put(spot, 1u, dampened(spot, air.humidity).x);
}

@compute @workgroup_size(WORKGROUP)
fn lattice(@builtin(global_invocation_id) id: vec3<u32>) {
    let spot = spot_of(id, lattice_width(), 4u);
    if u32(spot.row) < (batch.height >> (lattice_steps() & 31u)) + 3u {
        var along = 0;
        loop {
            write_lanes(scratch_at(spot.job, id.x * 4u + u32(along)), nodes(moved_along(spot, along)));
            along += LANES;
            if LANES == 4 || along == 4 {
                break;
            }
        }
    }
}

fn air_at(job: u32, at: Lanes) -> Air {
    return air_of(Lanes(scratch_word(job, at.x), scratch_word(job, at.y), scratch_word(job, at.z), scratch_word(job, at.w)));
}

@compute @workgroup_size(WORKGROUP)
fn fours(@builtin(global_invocation_id) id: vec3<u32>) {
    let spot = spot_of(id, batch.width, 4u);
    if spot.row >= i32(batch.height) {
        return;
    }
    let x = between_columns(spot);
    let z = between_rows(spot);
    let stride = i32(lattice_width());
    let at = z.node * stride + x.node;
    let top = mix_air(air_at(spot.job, at), air_at(spot.job, at + 1), x.share);
    let bottom = mix_air(air_at(spot.job, at + stride), air_at(spot.job, at + stride + 1), x.share);
    let air = mix_air(top, bottom, z.share);
    put_four(spot, 0u, cooled(air.temperature, input_four(spot.job, 0u, spot.column, spot.row)));
    put_four(spot, 1u, dampened(spot, air.humidity));
}
