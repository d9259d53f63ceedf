// Applies islands, peaks, ridges and valleys to the relief.
// The twin of src/terrain/shapes.rs. The stage defines `params.segments`.

const MAX_SEGMENTS = 128u;
const FAR = 33554432i;
const UNFINISHED = 0u;
const ISLAND = 1u;
const PEAK = 2u;
const SUMMIT_ISLAND = 4u;

struct Segment {
    x: vec2<u32>,
    z: vec2<u32>,
    direction: vec2<i32>,
    length: i32,
    reach: i32,
    shift: u32,
    factor: i32,
    height: i32,
    roughness: i32,
    wobble: i32,
    form: u32,
    last_level: u32,
    padding: u32,
}

fn blend_shapes(count: u32, row: Row, level: u32, warp_x: Lanes, warp_z: Lanes, detail: Lanes, natural: Lanes) -> Lanes {
    let second = sum(row.x, row.stride);
    let third = sum(second, row.stride);
    let fourth = sum(third, row.stride);
    var heights = natural;
    var square = Lanes(UNIT);
    for (var index = 0u; index < count; index += 1u) {
        let segment = params.segments[index];
        let dx = Lanes(offset_of(row.x, segment.x), offset_of(second, segment.x), offset_of(third, segment.x), offset_of(fourth, segment.x));
        let dz = Lanes(offset_of(row.z, segment.z));
        square = min(square, square_share(segment, dx + scale4(Lanes(segment.wobble), warp_x), dz + scale4(Lanes(segment.wobble), warp_z)));
        if segment.form != UNFINISHED {
            let applies = select(Lanes(UNIT), square, segment.last_level >= level) < Lanes(UNIT);
            heights = select(heights, shaped(segment, heights, square, detail), applies);
            square = Lanes(UNIT);
        }
    }
    return heights;
}

fn square_share(segment: Segment, dx: Lanes, dz: Lanes) -> Lanes {
    let x = Lanes(segment.direction.x);
    let z = Lanes(segment.direction.y);
    let along = scale4(dx, x) + scale4(dz, z);
    let across = scale4(dz, x) - scale4(dx, z);
    let beyond = max(max(-along, along - segment.length), Lanes(0));
    return min(squared_part(segment, abs(across)) + squared_part(segment, beyond), Lanes(UNIT));
}

fn squared_part(segment: Segment, gap: Lanes) -> Lanes {
    let wide = min(gap, Lanes(segment.reach)) << vec4(segment.shift & 31u);
    let part = min(down4(scale4(wide, Lanes(segment.factor)), 14u), Lanes(UNIT));
    return times4(part, part);
}

fn shaped(segment: Segment, heights: Lanes, square: Lanes, detail: Lanes) -> Lanes {
    let noise = times4(detail, Lanes(segment.roughness));
    let ground = bound4(heights, -HIGHEST, HIGHEST);
    let rest = UNIT - root4(vec4<u32>(square) << vec4(15u));
    let has_summit = segment.form == SUMMIT_ISLAND;
    let out = select(4 * square, UNIT - rest + 2 * square, has_summit);
    let dome = bound4(UNIT - out + select(noise, times4(noise, min(2 * out, Lanes(UNIT))), has_summit) / 2, -UNIT, UNIT);
    let land = max(dome, Lanes(0));
    let flank = times4(land, land);
    let rise = select(dome / 8 + times4(flank, times4(land, UNIT * 3 / 4 + noise * 3 / 4)), down4(dome + 7 * times4(flank, land), 3u), has_summit);
    let own = scale4(Lanes(segment.height), rise);
    let blended = own + scale4(ground - own, ease4(2 * square - UNIT));
    let island = select(blended, max(blended, ground), has_summit);

    let bell = max(decay4(9 * square) - UNIT / 512, Lanes(0));
    let profile = select(bell, (bell + times4(times4(rest, rest), rest)) / 2, segment.form == PEAK);
    return select(ground + scale4(scale4(Lanes(segment.height), profile), UNIT + noise), island, segment.form == ISLAND || has_summit);
}

fn offset_of(block: vec2<u32>, origin: vec2<u32>) -> i32 {
    let gap = difference(block, origin);
    let low = bitcast<i32>(gap.x);
    let fits = bitcast<i32>(gap.y) == (low >> 31u);
    return select(select(FAR, -FAR, gap.y >= 0x80000000u), clamp(low, -FAR, FAR), fits) * 16;
}
