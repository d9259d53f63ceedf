//! Seeded random formulas, and that the tuned evaluator gives the plain one's bits for them.

use super::{KINDS, file};
use crate::worlds::{LANDMARKS, region_around};
use fastrand::Rng;
use vastmap::internals::formula::syntax::functions::FUNCTIONS;
use vastmap::internals::graph::stage::Kernel;
use vastmap::internals::{evaluator, request};
use vastmap::{MAX_LEVEL, Region, World};

const OPERATORS: [&str; 16] =
    ["+", "+", "-", "-", "*", "*", "*", "/", "<", "<=", ">", ">=", "==", "!=", "and", "or"];

/// `names` are the values that it may read.
pub fn formula(rng: &mut Rng, names: &[&str], depth: u32) -> String {
    let inner = |rng: &mut Rng| formula(rng, names, depth.saturating_sub(1));
    match rng.u8(..if depth == 0 { 6 } else { 20 }) {
        0 => number(rng),
        1 => (*rng.choice(names).unwrap()).into(),
        2..6 => source(rng),
        6 => format!("({}{})", rng.choice(["-", "not "]).unwrap(), inner(rng)),
        7 => format!(
            "curve({}, [[-0.5, {}], [0.1, {}], [40, 1]])",
            inner(rng),
            number(rng),
            inner(rng)
        ),
        8..13 => format!("({} {} {})", inner(rng), rng.choice(OPERATORS).unwrap(), inner(rng)),
        _ => {
            let of_values =
                FUNCTIONS.iter().filter(|it| !it.builtin.is_source() && it.name != "curve");
            let function = rng.choice(Vec::from_iter(of_values)).unwrap();
            let arguments: Vec<String> = function.arguments.iter().map(|_| inner(rng)).collect();
            format!("{}({})", function.name, arguments.join(", "))
        }
    }
}

fn number(rng: &mut Rng) -> String {
    let edges = [0.0, 1.0, -1.0, 2.0, 0.5, 32767.99999, -32767.99999, 0.00002, 181.02];
    let any = (rng.f64() - 0.4) * 10_f64.powi(rng.i32(-2..5));
    format!("({})", if rng.bool() { rng.choice(edges).unwrap() } else { any })
}

fn source(rng: &mut Rng) -> String {
    let length = rng.choice([2.0, 7.3, 40.0, 300.0, 5000.0, 16e6]).unwrap();
    let warp = rng.choice([0.0, 0.0, 0.0, 9.0, 2e6]).unwrap();
    let [x, z] = [(); 2]
        .map(|()| rng.choice(LANDMARKS).unwrap() / 2 * rng.i64(1..3) - rng.i64(0..2))
        .map(|it| it.max(-1 << 62));
    match rng.u8(..12) {
        0..3 => format!("noise({length}, {})", rng.u8(1..4)),
        3 | 4 => {
            let kind = rng.choice(["simplex", "perlin", "value"]).unwrap();
            let (gain, ridged) = (2.0 * rng.f64(), rng.choice([0.0, 0.4, 1.0]).unwrap());
            format!(
                "noise({length}, {}, {gain}, {}, {ridged}, {warp}, '{kind}')",
                rng.u8(1..6),
                1.1 + 3.0 * rng.f64()
            )
        }
        5 => format!("cells({length}, {warp})"),
        6 => format!("cell_edge({length}, {warp})"),
        7 => format!(
            "spots({length}, {}, {}, {warp})",
            length * rng.choice([0.05, 0.4, 1.0]).unwrap(),
            1.2 * rng.f64()
        ),
        8 => "random()".into(),
        9 => format!("distance_km({x}, {z})"),
        10 => format!("{}({x})", rng.choice(["east_km", "south_km"]).unwrap()),
        _ => format!("bearing({x}, {z})"),
    }
}

/// A world of each kind in turn, whose field `f` is random, and regions in which to compare it: at the
/// origin, at both edges of the world, and at any level.
pub fn case(number: u64) -> (World, [Region; 4]) {
    let (rng, kind) = (&mut Rng::with_seed(number), KINDS[number as usize % 3]);
    // Reading the terrain's layers takes far longer than any formula.
    let names: &[&str] =
        if kind == "terrain" && number % 8 != 1 { &["p"] } else { &["p", "humidity", "biome"] };
    let world = std::iter::repeat_with(|| {
        let formula = format!("{} + {}", formula(rng, names, 3), formula(rng, names, 2));
        let keys = format!(
            "seed = {}\nparameters.p = {}\nfields.f = \"{formula}\"",
            rng.i64(..),
            rng.f64()
        );
        World::from_toml(&file(kind, &keys))
            .inspect_err(|it| assert!(it.to_string().contains("over the limit"), "{it}"))
    });
    let world = world.flatten().next().unwrap();
    let [x, z] = [(); 2].map(|()| rng.choice(LANDMARKS).unwrap());
    let level = rng.choice([1, 3, 6, 9, 13, 31, 33, MAX_LEVEL]).unwrap();
    let places =
        [(0, 0, 0), (0, 1 << 62, -1 << 62), (rng.u8(..3), -1 << 62, 1 << 62), (level, x, z)];
    (world, places.map(|(level, x, z)| region_around(level, x, z, rng.u32(1..30), rng.u32(2..12))))
}

#[test]
fn the_tuned_evaluator_equals_the_plain_one() {
    let mut varied = 0;
    for (world, regions) in (1000..2200).map(case) {
        for region in
            regions.into_iter().chain([Region { width: 530, height: 2, x: -9, ..regions[0] }])
        {
            let wanted = request(world.layer("f").unwrap(), region);
            let [plain, tuned] =
                [Kernel::Reference, Kernel::Tuned].map(|it| evaluator(&world).plane(wanted, it));
            assert!(
                plain == tuned,
                "{:?} in {region:?}",
                vastmap::internals::definition(&world).get("fields.f.formula").text()
            );
            varied += usize::from(plain.values().any(|it| it != plain.get(0)));
        }
    }
    assert!(varied > 3000, "only {varied} regions held more than one value");
}
