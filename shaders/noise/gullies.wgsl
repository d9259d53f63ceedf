// Gullies that run downhill and branch.
// The twin of src/noise/gullies.rs. The stage defines `params.octaves`.

const GRADE = 16384i;
const STEEPEST = 32767i;
const DEEPEST_AT = 10240i;

struct Pair {
    x: Lanes,
    z: Lanes,
}

struct Cut {
    slope: Pair,
    mask: Lanes,
    profile: Lanes,
}

// Its first octave must belong to the level.
fn gullies(first: u32, end: u32, tilt: i32, row: Row, level: u32, slope: Pair) -> Lanes {
    let steepness = steepness_of(slope);
    var cut = Cut(slope, Lanes(UNIT), Lanes(0));
    var total = Lanes(0);
    var index = first;
    loop {
        let octave = params.octaves[index];
        cut = deepen(cut, octave, places(octave, row), times4(steepness, Lanes(tilt)));
        total += scale4(Lanes(octave.amplitude), down4(cut.profile * steepness, 14u));
        continuing {
            index += 1u;
            break if index >= end || params.octaves[min(index, end - 1u)].last_level < level;
        }
    }
    return total;
}

fn steepness_of(slope: Pair) -> Lanes {
    let downhill = direction(slope);
    let size = down4(slope.x * downhill.x + slope.z * downhill.z, 14u);
    let lack = max(2 * DEEPEST_AT - size, Lanes(0));
    return times4(DEEPEST_AT - lack * lack / (4 * DEEPEST_AT), ease4(size * 24));
}

fn deepen(cut: Cut, octave: Octave, at: Places, tilt: Lanes) -> Cut {
    let along = direction(cut.slope);
    let across = Pair(down4(along.x * octave.turn.y - along.z * octave.turn.x, 14u), down4(along.x * octave.turn.x + along.z * octave.turn.y, 14u));
    let around = triangle_at(at.u, at.v, octave.salt);
    let a = ripple(around.a, across);
    let b = ripple(around.b, across);
    let c = ripple(around.c, across);
    let waves = lengthen(lengthen(Pair(down4(a.x + b.x + c.x, 16u), down4(a.z + b.z + c.z, 16u))));
    let push = times4(down4(bound4(waves.z * 4, -GRADE, GRADE) * tilt, 14u), cut.mask);
    let open = UNIT - times4(UNIT - cut.mask, UNIT - cut.mask);
    return Cut(
        Pair(bound4(cut.slope.x + down4(along.z * push, 14u), -STEEPEST, STEEPEST), bound4(cut.slope.z - down4(along.x * push, 14u), -STEEPEST, STEEPEST)),
        times4(open, ease4(abs(waves.z) * 3)),
        cut.profile + scale4(2 * waves.x - cut.profile, cut.mask),
    );
}

fn ripple(it: Corner, across: Pair) -> Pair {
    let turns = down4(it.x * across.x + it.y * across.z, 12u) + (down4(it.hash, 16u) & Lanes(0xFFFF));
    let weight = weight_of(it);
    return Pair(wave4(turns + UNIT / 2) * weight, wave4(turns) * weight);
}

fn direction(vector: Pair) -> Pair {
    let bits = 14u - firstLeadingBit(vec4<u32>(abs(vector.x) | abs(vector.z) | Lanes(1)));
    let factor = Lanes(vec4(1u) << (bits & vec4(31u)));
    return lengthen(lengthen(lengthen(lengthen(lengthen(Pair(down4(vector.x * factor, 1u), down4(vector.z * factor, 1u)))))));
}

fn lengthen(vector: Pair) -> Pair {
    let factor = 3 * GRADE - down4(vector.x * vector.x + vector.z * vector.z, 14u);
    return Pair(times4(vector.x, factor), times4(vector.z, factor));
}
