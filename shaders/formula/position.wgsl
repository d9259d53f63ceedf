// Distances and directions from a block. The twin of src/formula/position.rs.

struct Gap {
    size: Longs,
    is_negative: vec4<bool>,
}

// From a coordinate to four others. The size may take all 64 bits.
fn gap_from(start: vec2<u32>, end: Longs) -> Gap {
    let is_negative = (bitcast<Lanes>(end.high) < Lanes(bitcast<i32>(start.y))) | ((end.high == Words(start.y)) & (end.low < Words(start.x)));
    let low = end.low - start.x;
    let high = end.high - start.y - carry(end.low < Words(start.x));
    let negated = Longs(0u - low, ~high + carry(low == Words(0u)));
    return Gap(Longs(select(low, negated.low, is_negative), select(high, negated.high, is_negative)), is_negative);
}

fn kilometres(start: vec2<u32>, end: Longs) -> Lanes {
    let gap = gap_from(start, end);
    let blocks = select(min(gap.size.low, Words(0x2000000u)), Words(0x2000000u), gap.size.high != Words(0u));
    let whole = blocks / 125u;
    return signed(whole * 8192u + (blocks - whole * 125u) * 8192u / 125u, gap.is_negative);
}

// The low word after a shift of up to 34 bits.
fn shifted_down(number: Longs, bits: Words) -> Lanes {
    let low = (number.low >> (bits & Words(31u))) | ((2u * number.high) << (~bits & Words(31u)));
    return bitcast<Lanes>(select(low, number.high >> (bits & Words(31u)), bits >= Words(32u)));
}

fn bearing(start: vec4<u32>, x: Longs, z: Longs) -> Lanes {
    let east = gap_from(start.xy, x);
    let south = gap_from(start.zw, z);
    let high = east.size.high | south.size.high;
    let low = east.size.low | south.size.low;
    let top = select(firstLeadingBit(low | Words(0x20000000u)), firstLeadingBit(high | Words(1u)) + 32u, high != Words(0u));
    let across = shifted_down(east.size, top - 29u);
    let along = shifted_down(south.size, top - 29u);
    let tangent = divide(min(across, along), max(across, along));
    let square = multiply(tangent, tangent);
    var total = multiply(Lanes(78234), square) - 319669;
    total = multiply(total, square) + 676418;
    total = multiply(total, square) - 1240254;
    total = multiply(total, square) + 3754433;
    var angle = min(multiply(total, tangent), Lanes(45 * ONE));
    angle = select(angle, 90 * ONE - angle, across > along);
    angle = select(angle, 180 * ONE - angle, !south.is_negative & ((south.size.low | south.size.high) != Words(0u)));
    return select(angle, 360 * ONE - angle, east.is_negative & (angle > Lanes(0)));
}
