// The operations that formulas are made of, for four samples. The twin of src/formula/arithmetic.rs.

alias Words = vec4<u32>;

const ONE = 65536i;
const MAX = 0x7FFFFFFFi;
const LOG_BITS = 26u;

const ADD = 0u;
const SUBTRACT = 1u;
const MULTIPLY = 2u;
const MIN_OF = 3u;
const MAX_OF = 4u;
const LESS = 5u;
const AT_MOST = 6u;
const EQUAL = 7u;
const SELECT = 8u;
const ABS = 9u;
const FLOOR = 10u;
const DIVIDE = 11u;
const MODULO = 12u;
const TERRACE = 13u;
const ROOT = 14u;
const HYPOT = 15u;
const LOG2 = 16u;
const EXP2 = 17u;
const SINE = 18u;

// Four numbers of 64 bits.
struct Longs {
    low: Words,
    high: Words,
}

fn multiply_high4(a: Words, b: Words) -> Words {
    let low = Words(0xFFFFu);
    let first = (a >> Words(16u)) * (b & low) + (((a & low) * (b & low)) >> Words(16u));
    let second = (a & low) * (b >> Words(16u)) + (first & low);
    return (a >> Words(16u)) * (b >> Words(16u)) + (first >> Words(16u)) + (second >> Words(16u));
}

fn carry(holds: vec4<bool>) -> Words {
    return select(Words(0u), Words(1u), holds);
}

fn long_product(a: Words, b: Words) -> Longs {
    return Longs(a * b, multiply_high4(a, b));
}

fn long_sum(a: Longs, b: Longs) -> Longs {
    let low = a.low + b.low;
    return Longs(low, a.high + b.high + carry(low < a.low));
}

fn size_of(a: Lanes) -> Words {
    return bitcast<Words>(select(a, -a, a < Lanes(0)));
}

fn signed(size: Words, is_negative: vec4<bool>) -> Lanes {
    let value = bitcast<Lanes>(min(size, Words(0x7FFFFFFFu)));
    return select(value, -value, is_negative);
}

// Unsigned, since some compilers take a signed overflow for impossible.
fn add(a: Lanes, b: Lanes) -> Lanes {
    let total = bitcast<Lanes>(bitcast<Words>(a) + bitcast<Words>(b));
    let limit = select(Lanes(MAX), Lanes(-MAX), a < Lanes(0));
    return select(max(total, Lanes(-MAX)), limit, ((a ^ total) & (b ^ total)) < Lanes(0));
}

// A half rounds up, which is toward zero for a negative product.
fn multiply(a: Lanes, b: Lanes) -> Lanes {
    let is_negative = (a ^ b) < Lanes(0);
    let total = long_sum(long_product(size_of(a), size_of(b)), Longs(0x8000u - carry(is_negative), Words(0u)));
    let size = (total.high << Words(16u)) | (total.low >> Words(16u));
    return signed(select(size, Words(0xFFFFFFFFu), total.high > Words(0xFFFFu)), is_negative);
}

fn truth(holds: vec4<bool>) -> Lanes {
    return select(Lanes(0), Lanes(ONE), holds);
}

fn quick_op(op: u32, a: Lanes, b: Lanes, c: Lanes) -> Lanes {
    var result = add(a, select(b, -b, op == SUBTRACT));
    switch op {
        case MULTIPLY: { result = multiply(a, b); }
        case MIN_OF: { result = min(a, b); }
        case MAX_OF: { result = max(a, b); }
        case LESS: { result = truth(a < b); }
        case AT_MOST: { result = truth(a <= b); }
        case EQUAL: { result = truth(a == b); }
        case SELECT: { result = select(c, b, a > Lanes(0)); }
        case ABS: { result = max(a, -a); }
        case FLOOR: { result = max(a & Lanes(-ONE), Lanes(-MAX)); }
        default: {}
    }
    return result;
}

// The whole part by one division, and the fraction bit by bit.
fn divide(a: Lanes, b: Lanes) -> Lanes {
    let divisor = max(size_of(b), Words(1u));
    let whole = size_of(a) / divisor;
    var rest = size_of(a) - whole * divisor;
    var quotient = whole;
    for (var bit = 0u; bit < 16u; bit += 1u) {
        let fits = 2u * rest >= divisor;
        rest = 2u * rest - select(Words(0u), divisor, fits);
        quotient = 2u * quotient + carry(fits);
    }
    let saturates = (whole > Words(0x7FFFu)) | ((b == Lanes(0)) & (a != Lanes(0)));
    return signed(select(quotient, Words(0xFFFFFFFFu), saturates), (a ^ b) < Lanes(0));
}

fn modulo(a: Lanes, b: Lanes) -> Lanes {
    let divisor = max(size_of(b), Words(1u));
    let rest = size_of(a) - size_of(a) / divisor * divisor;
    return bitcast<Lanes>(select(rest, divisor - rest, (a < Lanes(0)) & (rest != Words(0u))));
}

fn division_op(op: u32, a: Lanes, b: Lanes) -> Lanes {
    let rest = modulo(a, b);
    return select(select(rest, add(a, -rest), op == TERRACE), divide(a, b), op == DIVIDE);
}

// Leaving out the top bit makes a larger root saturate.
fn long_root(square: Longs) -> Lanes {
    var found = Words(0u);
    for (var bit = 0x40000000u; bit != 0u; bit >>= 1u) {
        let trial = found | Words(bit);
        let tried = long_product(trial, trial);
        let fits = (tried.high < square.high) | ((tried.high == square.high) & (tried.low <= square.low));
        found = select(found, trial, fits);
    }
    return bitcast<Lanes>(found);
}

fn root_op(op: u32, a: Lanes, b: Lanes) -> Lanes {
    let first = size_of(select(a, max(a, Lanes(0)), op == ROOT));
    let second = select(first, Words(65536u), op == ROOT);
    return long_root(long_sum(long_product(first, second), long_product(size_of(b), size_of(b))));
}

fn log_two(a: Lanes) -> Lanes {
    let size = bitcast<Words>(max(a, Lanes(1)));
    let top = firstLeadingBit(size);
    var rest = size << ((31u - top) & Words(31u));
    var log = top - 16u;
    for (var bit = 0u; bit < LOG_BITS; bit += 1u) {
        let squared = multiply_high4(rest, rest);
        let is_set = squared >= Words(0x80000000u);
        rest = select(2u * squared, squared, is_set);
        log = 2u * log + carry(is_set);
    }
    return bitcast<Lanes>(log);
}

fn exp_two(exponent: Lanes) -> Lanes {
    let whole = down4(exponent, LOG_BITS);
    let fraction = bitcast<Words>(exponent) << Words(6u);
    var power = 1419u + multiply_high4(Words(109u), fraction);
    power = 16377u + multiply_high4(power, fraction);
    power = 165394u + multiply_high4(power, fraction);
    power = 1431680u + multiply_high4(power, fraction);
    power = 10327387u + multiply_high4(power, fraction);
    power = 59597083u + multiply_high4(power, fraction);
    power = 257941248u + multiply_high4(power, fraction);
    power = 744261118u + multiply_high4(power, fraction);
    power = 0x40000000u + multiply_high4(power, fraction);
    let rounded = (((2u * power) >> (bitcast<Words>(14 - whole) & Words(31u))) + 1u) >> Words(1u);
    return select(select(bitcast<Lanes>(rounded), Lanes(0), whole < Lanes(-17)), Lanes(MAX), whole >= Lanes(15));
}

fn sine(angle: Lanes) -> Lanes {
    let turns = long_product(size_of(angle), Words(683565276u));
    let turn = (turns.high << Words(16u)) | (turns.low >> Words(16u));
    let quarter = min(2u * turn, 0u - 2u * turn);
    let square = multiply_high4(quarter, quarter);
    var total = 5026995u - 4u * multiply_high4(Words(172272u), square);
    total = 85569306u - 4u * multiply_high4(total, square);
    total = 693598668u - 4u * multiply_high4(total, square);
    total = 1686629713u - 4u * multiply_high4(total, square);
    let size = min((multiply_high4(total, quarter) + 4096u) >> Words(13u), Words(65536u));
    return signed(size, (angle < Lanes(0)) != (turn >= Words(0x80000000u)));
}

fn curve_op(op: u32, a: Lanes) -> Lanes {
    return select(select(sine(a), exp_two(a), op == EXP2), log_two(a), op == LOG2);
}
