//! The parts of the tilted view that need no device.

use std::time::Duration;
use vastmap::internals::life::species::SHAPES;
use vastmap::internals::math::square::Square;
use vastmap::internals::models;
use vastmap::internals::paint::landscape::fineness::Fineness;
use vastmap::internals::stream::rings::{MORPH_START, Piece, Rings, Verdict};
use vastmap::{Block, Position, WORLD_LIMIT};

fn random_rings(random: &mut fastrand::Rng) -> Rings {
    let [x, z] = [(); 2].map(|()| {
        random.choice([0, WORLD_LIMIT - 999, -WORLD_LIMIT + 999]).unwrap() + random.i64(-999..999)
    });
    let (clearance, reach) = ((14.0 * random.f64()).exp2() - 1.0, 64.0 + 60.0 * random.f64());
    Rings { eye: Position::centre(Block::new(x, z)), clearance, reach, far: 9000.0, log_quads: 4 }
}

fn pieces_at(pieces: &[Piece], at: Block) -> Vec<&Piece> {
    pieces.iter().filter(|it| Square::holding(at, it.area.log_side) == it.area).collect()
}

#[test]
fn pieces_cover_the_ground_once_even_when_patches_are_missing() {
    let mut random = fastrand::Rng::with_seed(24);
    for case in 0..20 {
        let rings = random_rings(&mut random);
        let is_missing =
            |it: Square| case % 2 == 1 && rings.level_of(it) < 6 && (it.x ^ it.z) % 5 == 0;
        let pieces =
            rings.choose(&mut |it| if is_missing(it) { Verdict::Missing } else { Verdict::Ready });
        for _ in 0..200 {
            let [x, z] = [(); 2].map(|()| random.i64(-6000..6000) >> random.u32(..10));
            assert_eq!(
                pieces_at(&pieces, Block::new(rings.eye.block.x + x, rings.eye.block.z + z)).len(),
                1,
                "{rings:?}"
            );
        }
    }
}

#[test]
fn where_two_levels_meet_the_finer_has_morphed_fully_and_the_coarser_not_at_all() {
    let (mut random, mut meetings) = (fastrand::Rng::with_seed(25), 0);
    for _ in 0..12 {
        let rings = random_rings(&mut random);
        let pieces = rings.choose(&mut |_| Verdict::Ready);
        for piece in &pieces {
            let (Block { x, z }, side) = (piece.area.corner().block, piece.area.side() as i64);
            for [across, down] in [[-1, 0], [0, -1], [side, side - 1], [side - 1, side]] {
                let beyond = Block::new(x + across, z + down);
                let Some(other) =
                    pieces_at(&pieces, beyond).pop().filter(|it| it.level > piece.level)
                else {
                    continue;
                };
                let distance = Position::centre(beyond).distance(rings.eye).hypot(rings.clearance);
                assert_eq!(other.level, piece.level + 1);
                assert!(
                    distance >= 0.99 * rings.range(piece.level)
                        && distance <= MORPH_START * rings.range(other.level),
                    "{rings:?}"
                );
                meetings += 1;
            }
        }
    }
    assert!(meetings > 500);
}

#[test]
fn every_shape_has_a_model_of_few_triangles_that_fills_its_box() {
    let meshes = models::all();
    for name in SHAPES.into_iter().chain(["explorer", "house", "hut", "tower", "ruin", "shrine"]) {
        let vertices = &meshes[usize::from(models::index_of(name))].vertices;
        assert!((12..=1000).contains(&vertices.len()), "{name} has {}", vertices.len());
        let reach =
            |axis: usize| vertices.iter().map(|it| it.position[axis].abs()).fold(0.0, f32::max);
        assert!(
            (0.55..1.35).contains(&reach(1)) && (0.25..0.7).contains(&reach(0)) && reach(2) < 0.7,
            "{name}"
        );
        assert!(
            vertices.iter().all(|it| (glam::Vec3::from(it.normal).length() - 1.0).abs() < 1e-3),
            "{name}"
        );
    }
}

#[test]
fn slow_frames_cost_triangles_first_and_then_pixels_and_quick_ones_win_both_back() {
    let (mut fineness, refresh) = (Fineness::new(false), Duration::from_micros(16_667));
    let mut run = |frame: Duration, count: usize| {
        (0..count).for_each(|_| fineness.record(frame, Some(refresh)));
        (fineness.quad_px(), fineness.resolution())
    };
    assert!(matches!(run(2 * refresh, 20), (8.0..11.0, 1.0)));
    assert_eq!(run(2 * refresh, 200), (11.0, 0.5));
    assert_eq!(run(refresh, 4000), (4.0, 1.0));
}
