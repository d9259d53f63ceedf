// Initialises a finer level by upsampling its parent. The twin of src/terrain/erosion/upsample.rs.

const RAGGED_BANKS = 110i;
const GENTLE_LEVEL = 10u;
const OWN_RELIEF = 5u;
const PARENT_RELIEF = 6u;

fn through(taps: Lanes, t: i32) -> i32 {
    return clamp(blend_taps(THROUGH, taps.xxxx, taps.yyyy, taps.zzzz, taps.wwww, Lanes(t)).x, -HIGHEST, HIGHEST);
}

fn enlarge(job: u32, input: u32, first: vec2<i32>, t: vec2<i32>) -> i32 {
    let lines = Lanes(
        through(input_four(job, input, first.x, first.y), t.x),
        through(input_four(job, input, first.x, first.y + 1), t.x),
        through(input_four(job, input, first.x, first.y + 2), t.x),
        through(input_four(job, input, first.x, first.y + 3), t.x),
    );
    return through(lines, t.y);
}

// `noises` are the warps along x and z, the bump and the coast's.
fn enlarged(job: u32, parent: vec2<i32>, child: vec2<i32>, place: vec2<i32>, noises: Lanes) -> Start {
    let first = parent + child - 1;
    let share = 24576 - 16384 * child;
    let link = parent_word(job, PARENT_LINK, parent);

    let warped = share + ((noises.xy * 3) >> vec2(2u));
    let taps = first + (warped >> vec2(15u)) - 1;
    let t = warped & vec2(UNIT - 1);
    var gained = 0;
    if params.scales[batch.level].gains_detail != 0u {
        gained = input_at(job, OWN_RELIEF, place.x, place.y) - enlarge(job, PARENT_RELIEF, taps, t);
        gained -= clamp(gained, -params.min_detail, params.min_detail);
    }
    let ground = clamp(lowered(enlarge(job, PARENT_HEIGHT, taps, t)) + clamp(gained, -HIGHEST, HIGHEST), -HIGHEST, params.highest);

    let surfaces = square_of(job, PARENT_SURFACE, first);
    let inherited = (blend_square((surfaces & Lanes(255)) * 16, share) + 8) >> 4u;
    let roughness = max(inherited, min(abs(gained) >> ((batch.level + 6u) & 31u), 255));
    let rise = (abs(parent_word(job, PARENT_HEIGHT, parent + vec2(1, 0)) - parent_word(job, PARENT_HEIGHT, parent - vec2(1, 0))) >> 2u)
        + (abs(parent_word(job, PARENT_HEIGHT, parent + vec2(0, 1)) - parent_word(job, PARENT_HEIGHT, parent - vec2(0, 1))) >> 2u);
    let relief = min(rise, 131072000);
    let full = scale(params.scales[batch.level].noise, roughness << 7u);
    let vigour = select(min(48 + relief / max(full >> 8u, 1), 256), 256, batch.level > GENTLE_LEVEL);
    let lake = lowered_lake(link);
    let swing = min(relief, 8192i << (batch.level & 31u));
    let near_shore = 256 - min(abs(ground - (lake << 17u)) / max(swing >> 6u, 1), 256);
    let ragged = 3 * scale(scale(swing, near_shore << 7u), 2 * noises.w);
    let height = clamp(ground + ragged + scale(scale(full, vigour << 7u), noises.z), -HIGHEST, params.highest);

    let uplift = scale(params.scales[batch.level].uplift, times(roughness << 7u, vigour << 7u)) + clamp(gained, 0, max(height, 0)) / 2;
    var start = dry(height, uplift, roughness);
    start.is_sink = height < params.sea_floor || ((link & 15) == SINK && lake == 0 && height < 0);
    start.lake = select(lake, 0, start.is_sink);
    start.bank = clamp(2 * blend_square(down4(square_of(job, PARENT_RIVER, first), 16u), share) + times(noises.w, RAGGED_BANKS), -NO_BANK, NO_BANK);
    start.surface = lowered(blend_square(surfaces & Lanes(~255), share));
    return start;
}

fn with_rivers(bare: Start, inherited_river: InheritedRiver) -> Start {
    var start = bare;
    let nearest = min_pair(vec2(start.bank, start.surface), inherited_river.bank);
    start.bank = nearest.x;
    start.surface = nearest.y;
    if start.bank < 128 && !start.is_sink {
        let gap = max(start.bank, -64) * (16i << (batch.level & 31u));
        let plain = start.surface + select(UNIT + gap, max(max(gap, -2 * UNIT) * 8, -6 * UNIT), gap < 0);
        let kept = max(ease(start.bank * 256), clamp(start.bank * 512, 0, start.roughness << 7u));
        start.height = plain + scale(start.height - plain, kept);
        start.uplift = scale(start.uplift, kept);
    } else if start.bank == NO_BANK {
        start.surface = start.height;
    }
    if inherited_river.claim.x != 0x7FFFFFFF {
        start.is_claimed = true;
        start.height = inherited_river.claim.x;
        start.link = inherited_river.claim.y;
        start.code = inherited_river.code;
    }
    return start;
}

@compute @workgroup_size(WORKGROUP)
fn start_from_parent(@builtin(global_invocation_id) id: vec3<u32>) {
    let cell = cell_of(id);
    if !cell.is_inside {
        return;
    }
    let job = cell.job;
    let x = world_x(job, cell.place.x);
    let z = world_z(job, cell.place.y);
    let among_parents = vec2<i32>(vec2(x.x, z.x) - 2u * jobs[job].windows[PARENT_HEIGHT].xy);
    let parent = among_parents >> vec2(1u);
    let child = among_parents & vec2(1);
    let cell_hash = hash_of_cell(x, z);
    let bumps = noise_at(BUMPS, x, z);
    let noises = Lanes(noise_at(WARPS, x, z), noise_at(WARPS + 1u, x, z), bump_of(cell_hash, bumps), (bumps + noise_at(COAST, x, z)) >> 1u);
    begin(cell, cell_hash, with_rivers(enlarged(job, parent, child, cell.place, noises), inherit(job, parent, child)));
}
