//! Formulas give the CPU's bits on every adapter.

use super::devices::{assert_cached, assert_parity, with_each_adapter};
use crate::formulas::{OPS, random::case, steered_worlds, with_field};
use crate::worlds::region_around;
use std::sync::Arc;
use std::time::Duration;
use vastmap::internals::formula::run::stage::{FormulaStage, Sampling};
use vastmap::internals::formula::{
    arithmetic::Op, dag::Dag, dag::ZERO, source::Source, tape::Tape,
};
use vastmap::internals::graph::{builder::GraphBuilder, evaluate::Evaluator};
use vastmap::internals::sampler::hardware::Backend;
use vastmap::internals::{evaluator, generator, request, tiles::Tile};
use vastmap::{Encoding, MAX_LEVEL, Region, WORLD_LIMIT};

#[test]
fn hundreds_of_random_formulas_agree_at_the_origin_and_at_the_edges() {
    let cases: Vec<_> = (0..300).map(case).collect();
    with_each_adapter(|engine| {
        for (number, (world, regions)) in cases.iter().enumerate() {
            println!("case {number}");
            for region in regions {
                assert_parity(
                    engine,
                    evaluator(world),
                    request(world.layer("f").unwrap(), *region),
                );
            }
        }
    });
}

/// A later step of a random formula often hides an earlier one's last bits.
#[test]
fn each_operation_agrees_alone_on_values_of_every_size() {
    let mut dag = Dag::default();
    let operands = ["a", "b", "c"].map(|name| {
        let mut random =
            |salt: &str| dag.sample(Source::Random { salt: format!("{name} {salt}") }, [ZERO; 2]);
        let (size, sign, pick) = (random("size"), random("sign"), random("pick"));
        let (size, sign) = (dag.with(Op::Subtract, size, 0.49), dag.with(Op::Subtract, sign, 0.5));
        let exponent = dag.with(Op::Multiply, size, 32767.0);
        let exponent = dag.with(Op::Multiply, exponent, 1.1);
        let (size, rounds) = (dag.unary(Op::Exp2, exponent), dag.with(Op::Less, pick, 0.2));
        let whole = dag.unary(Op::Floor, size);
        let size = dag.select(rounds, whole, size);
        let negative = dag.negate(size);
        dag.select(sign, size, negative)
    });
    with_each_adapter(|engine| {
        for op in OPS {
            let [a, b, c] = operands;
            let result = match op.operands() {
                1 => dag.unary(op, a),
                2 => dag.binary(op, a, b),
                _ => dag.select(a, b, c),
            };
            let (tape, mut stages) =
                (Tape::new(&dag, &[(result, Encoding::Fixed)]).unwrap(), GraphBuilder::default());
            let stage = stages.add(
                &format!("{op:?}"),
                FormulaStage::new(&Arc::new(tape), 1, Sampling::default()),
            );
            println!("{op:?}");
            assert_parity(
                engine,
                &Evaluator::new(stages.build().unwrap(), 0),
                stage.plane(0).over(Region::new(0, 0, 0, 160, 128)),
            );
        }
    });
}

#[test]
fn worlds_that_formulas_steer_agree_in_every_layer() {
    with_each_adapter(|engine| {
        for world in steered_worlds() {
            let places = [
                (0, 250, -250),
                (1, WORLD_LIMIT, -WORLD_LIMIT),
                (5, 0, 0),
                (8, -WORLD_LIMIT, 0),
                (10, 0, 0),
                (33, 0, 0),
                (MAX_LEVEL, 0, 0),
            ];
            for region in places.map(|(level, x, z)| region_around(level, x, z, 56, 40)) {
                let planes = world.layers().iter().map(|layer| request(layer, region).plane);
                for plane in planes
                    .chain(generator(&world).blend.iter().flat_map(|it| [it.biomes, it.weights]))
                {
                    assert_parity(engine, evaluator(&world), plane.over(region));
                }
            }
        }
    });
}

#[test]
fn tiles_of_one_batch_skip_different_sources_and_agree() {
    let world = with_field(
        "flat",
        "ramp(east_km(0), 0.3, 0.5) * noise(40, 3) + (east_km(0) < 0.2) * spots(30, 9, warp = 4)",
    );
    let tiles = [-1, 0, 1, 2].map(|x| Tile { level: 0, x, z: 0 });
    let stage = request(world.layer("f").unwrap(), tiles[0].region()).plane.stage;
    with_each_adapter(|engine| {
        assert_eq!(
            engine.make(evaluator(&world), &[stage], &tiles, Backend::Gpu, Duration::MAX).unwrap(),
            0
        );
        tiles.into_iter().for_each(|tile| assert_cached(engine, evaluator(&world), stage, tile));
    });
}
