// Fractal noise: a sum of octaves.
// The twin of src/noise/fractal.rs. The stage defines `basis` and `params.octaves`.

const MEAN_SIZE = 7200i;

struct FractalSpan {
    first: u32,
    end: u32,
    ridged: i32,
    padding: u32,
}

fn fractal(span: FractalSpan, row: Row, level: u32, warp_x: Lanes, warp_z: Lanes) -> Lanes {
    var total = Lanes(0);
    // The test comes last, because a software adapter pays in full for a turn that only tests.
    var index = span.first;
    loop {
        let octave = params.octaves[index];
        let at = places(octave, row);
        let moved = moved_by(octave, warp_x, warp_z);
        let noise = basis(at.u + moved.u, at.v + moved.v, octave.salt);
        let amplitude = select(0, octave.amplitude, octave.last_level >= level);
        total += down4(fold(noise, total, span.ridged) * amplitude, 5u);
        continuing {
            index += 1u;
            break if index == span.end || params.octaves[min(index, span.end - 1u)].last_level < level;
        }
    }
    return bound4(down4(total, 9u), -UNIT, UNIT);
}

fn plain_fractal(span: FractalSpan, row: Row, level: u32) -> Lanes {
    return fractal(FractalSpan(span.first, span.end, 0, 0u), row, level, Lanes(0), Lanes(0));
}

fn fold(noise: Lanes, total: Lanes, ridged: i32) -> Lanes {
    let weight = bound4(UNIT + down4(total, 8u), UNIT / 4, UNIT * 3 / 2);
    return noise + scale4(times4(down4((MEAN_SIZE - abs(noise)) * 3, 1u), weight) - noise, Lanes(ridged));
}
