// Rainfall, with rain shadows behind crests. The twin of src/terrain/rain.rs.

struct Wind {
    upwind: vec2<i32>,
    reach: u32,
    shadow: i32,
    lift: i32,
    padding: u32,
}

struct Params {
    wind: Wind,
}

fn upwind(spot: Spot, steps: i32) -> Lanes {
    let job = spot.job;
    let start = bitcast<vec2<i32>>(vec2(jobs[job].first_x.x, jobs[job].first_z.x) - jobs[job].windows[0].xy);
    let at = start + vec2(spot.column, spot.row) + ((params.wind.upwind * steps + UNIT / 2) >> vec2(15u));
    return down4(max(input_four(job, 0u, at.x, at.y), Lanes(0)), 8u);
}

@compute @workgroup_size(WORKGROUP)
fn fours(@builtin(global_invocation_id) id: vec3<u32>) {
    let spot = spot_of(id, batch.width, 4u);
    if spot.row >= i32(batch.height) {
        return;
    }
    let taps = i32(min(params.wind.reach >> (min(batch.level, 31u) & 31u), 32u));
    let here = upwind(spot, 0);
    var crest = Lanes(0);
    for (var steps = 1; steps <= taps; steps += 1) {
        let weight = min(2 * UNIT * (taps + 1 - steps) / max(taps, 1), UNIT);
        crest = max(crest, scale4(upwind(spot, steps) - here, Lanes(weight)));
    }
    let foot = down4(upwind(spot, (taps + 7) / 8) + upwind(spot, (taps + 3) / 4), 1u);
    let lifted = UNIT + bound4(scale4(here - foot, Lanes(params.wind.lift)), 0, UNIT * 3 / 4);
    put_four(spot, 0u, times4(decay4(scale4(crest, Lanes(params.wind.shadow))), lifted));
}
