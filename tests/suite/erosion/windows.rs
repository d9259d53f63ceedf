//! No cell depends on the window that it was made in.

use super::{CONTINENTS, MOUNTAINS, Survey, continents, small, square};
use vastmap::internals::graph::evaluate::{Evaluator, MEMO_BYTES};
use vastmap::internals::graph::stage::{Kernel, Stage};
use vastmap::internals::graph::{Graph, builder::GraphBuilder};
use vastmap::internals::layer::id::StageId;
use vastmap::internals::layer::plane::Plane;
use vastmap::internals::terrain::erosion::{Erosion, settings::Step};
use vastmap::internals::terrain::{
    self, planes::EROSION, planes::GROUND, rain::Rain, relief::Relief, terraces::Terraces,
};
use vastmap::internals::{definition, evaluator};
use vastmap::internals::{schema::typed::Table, terrain::keys::WorldFile};
use vastmap::{Block, Region, WORLD_LIMIT, World};

fn graph(world: &World) -> Graph {
    let mut stages = GraphBuilder::default();
    (terrain::KIND.build)(
        definition(world),
        vastmap::internals::formulas(world),
        world.seed().bits(),
        &mut stages,
    );
    stages.build().unwrap()
}

fn erosion(world: &World) -> Erosion {
    let (file, seed) = (&WorldFile::read(definition(world)), world.seed().bits());
    Erosion::new(file, seed, &Relief::new(file, seed, Terraces::read(file)), &Rain::new(file))
}

/// One call of the stage on exactly this region, and the same for each of its ancestors. The memo
/// would snap them to its pieces.
fn made_alone(erosion: &Erosion, world: &World, region: Region) -> Vec<Plane> {
    let mut parent = None;
    let mut input = |stage: StageId, plane: usize, region: Region| match stage {
        EROSION => parent.get_or_insert_with(|| made_alone(erosion, world, region))[plane].clone(),
        _ => evaluator(world).all_planes(stage, region, Kernel::Tuned).swap_remove(plane),
    };
    let inputs: Vec<Plane> = erosion
        .inputs(region)
        .iter()
        .map(|it| input(it.plane.stage, it.plane.index, it.region))
        .collect();
    let mut planes: Vec<Plane> =
        erosion.planes().iter().map(|it| Plane::new(region, *it)).collect();
    erosion.fill(
        region,
        Kernel::Tuned,
        &inputs,
        &mut planes.iter_mut().map(Plane::bytes_mut).collect::<Vec<_>>(),
    );
    planes
}

/// How many words differ where two windows of unlike size and parity overlap.
fn differences(erosion: &Erosion, world: &World, level: u8, at: Block) -> usize {
    let first = square(level, at, 96);
    let second = Region::new(level, first.x - 37, first.z + 23, 110, 61);
    let shared = Region::new(level, first.x, second.z, 73, 61);
    let [a, b] = [first, second].map(|region| made_alone(erosion, world, region));
    assert!(
        a[0].values().any(|height| height > 0) && a[1].values().any(|link| link & 31 > 16),
        "no land or no channels"
    );
    let differing = |(a, b): (&Plane, &Plane)| {
        a.cropped(shared).values().zip(b.cropped(shared).values()).filter(|(a, b)| a != b).count()
    };
    a.iter().zip(&b).map(differing).sum()
}

#[test]
fn overlapping_windows_with_separate_ancestors_agree_through_the_whole_pyramid() {
    assert_eq!(differences(&erosion(&CONTINENTS), &CONTINENTS, 3, MOUNTAINS), 0);
}

#[test]
fn they_agree_far_out_and_with_droplets() {
    let world =
        small(&["erosion.droplets=3", "continents.land=1", "erosion.order=\"thermal_first\""]);
    for at in [Block::new(WORLD_LIMIT, -WORLD_LIMIT), Block::new(-(1 << 53), 1 << 32)] {
        assert_eq!(differences(&erosion(&world), &world, 4, at), 0);
    }
}

#[test]
fn a_margin_of_eight_makes_them_differ() {
    let world = small(&["continents.land=1"]);
    let mut erosion = erosion(&world);
    assert_eq!(differences(&erosion, &world, 4, Block::default()), 0);
    erosion.settings.scales[4].margin = 8;
    assert!(differences(&erosion, &world, 4, Block::default()) > 0);
}

#[test]
fn the_margin_is_the_sum_of_the_steps_reaches() {
    let cases = [
        (&[][..], 24),
        (&["erosion.passes=10", "erosion.thermal_passes=50"], 50),
        (
            &[
                "erosion.passes=10",
                "erosion.thermal_passes=50",
                "erosion.order=\"hydraulic_first\"",
            ],
            60,
        ),
        (&["erosion.droplets=2", "erosion.finest=7"], 24 + 2 * 16),
    ];
    for (settings, wearing) in cases {
        let erosion = erosion(&continents(settings));
        // Shores, the wear and its mean, then filling, steering, gathering and lakes.
        assert_eq!(erosion.margin(7), 1 + wearing + 1 + 20 + 1 + 8 + 2, "{settings:?}");
        for level in erosion.levels.clone() {
            let margin = erosion.steps(level).iter().copied().map(Step::reach).sum::<u32>();
            assert_eq!(erosion.margin(level), margin);
            // The shader's last pass must have shrunk to exactly the wanted cells.
            let passes = erosion.plan(Region::new(level, 0, 0, 8, 16), Kernel::Tuned).passes;
            assert_eq!(passes.last().unwrap().invocations, 8 * 16);
        }
    }
}

#[test]
fn eviction_changes_nothing() {
    let world = small(&["continents.land=1"]);
    let region = square(2, Block::default(), 200);
    Survey::new(&world, square(4, Block::default(), 64)).assert_land_and_channels();
    let [roomy, starved] = [MEMO_BYTES, 100_000].map(|bytes| Evaluator::new(graph(&world), bytes));
    let expected = roomy.all_planes(GROUND, region, Kernel::Tuned);
    assert!(starved.all_planes(GROUND, region, Kernel::Tuned) == expected);
    assert!(starved.memo_bytes() < roomy.memo_bytes() / 4);
}
