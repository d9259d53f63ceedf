//! Fixed point, and positions at the ends of the world.

use crate::worlds::LANDMARKS;
use fastrand::Rng;
use vastmap::internals::math::fixed::{WEIGHT_ONE, fade, split};
use vastmap::{Block, ChunkCoord, Position, WORLD_LIMIT};

/// Of the warp in the largest cells: 3/8 of 4096.
const LONGEST_PERIOD: u32 = 1536;

/// The GPU bounds the warp of a patch from the weights at its ends, with this much slack.
#[test]
fn fade_never_falls_more_than_four_below_an_earlier_weight() {
    for period in 1..=LONGEST_PERIOD {
        let mut highest = 0;
        for remainder in 0..period {
            let weight = fade(remainder, period);
            assert!(weight >= highest - 4, "{remainder}/{period}: {weight} after {highest}");
            highest = highest.max(weight);
        }
    }
}

#[test]
fn fade_is_smoothstep_and_stays_a_weight() {
    for period in 1..=LONGEST_PERIOD {
        for remainder in 0..period {
            let (weight, t) = (fade(remainder, period), f64::from(remainder) / f64::from(period));
            let exact = t * t * (3.0 - 2.0 * t) * f64::from(WEIGHT_ONE);
            assert!((0..=WEIGHT_ONE as i32).contains(&weight), "{remainder}/{period}");
            assert!((f64::from(weight) - exact).abs() < 5.0, "{remainder}/{period}: {weight}");
        }
    }
}

#[test]
fn division_rounds_down_below_zero() {
    assert_eq!(
        [-49, -48, -1, 0, 47].map(|at| split(at, 48)),
        [(-2, 47), (-1, 0), (-1, 47), (0, 0), (0, 47)]
    );
    assert_eq!(Block::new(-1, -33).chunk(32), ChunkCoord::new(-1, -2));
}

#[test]
fn a_walk_is_as_exact_at_the_edge_of_the_world_as_at_the_origin() {
    for at in LANDMARKS.map(|at| at - at.signum() * 1000) {
        let rng = &mut Rng::with_seed(3);
        let (home, away) =
            (Position::centre(Block::new(0, 0)), Position::centre(Block::new(at, -at)));
        let (mut near, mut far, mut sum) = (home, away, [0.0; 2]);
        for _ in 0..2000 {
            let step = [(); 2].map(|()| (rng.f64() - 0.5) * 0.01_f64.powi(rng.i32(0..3)) * 9.0);
            (near, far) = (near.moved(step[0], step[1]), far.moved(step[0], step[1]));
            sum = [sum[0] + step[0], sum[1] + step[1]];
            assert_eq!(far.offset_from(away), near.offset_from(home));
            assert!(far.fraction.iter().all(|fraction| (0.0..1.0).contains(fraction)));
        }
        assert!((far.distance(away) - sum[0].hypot(sum[1])).abs() < 1e-9);
    }
}

#[test]
fn a_position_stops_at_the_edge_whatever_the_step() {
    let corner = Block::new(WORLD_LIMIT, -WORLD_LIMIT);
    for metres in [0.5, 1.0, 1e9, 1e19, f64::MAX, f64::INFINITY] {
        let stopped = Position::centre(corner).moved(metres, -metres);
        assert_eq!(stopped.block, corner, "{metres}");
        assert!(stopped.fraction[0] > 0.999 && stopped.fraction[0] < 1.0, "{stopped:?}");
        assert_eq!(stopped.fraction[1], 0.0);
    }
    let across = Position::centre(corner).moved(f64::NEG_INFINITY, f64::INFINITY);
    assert_eq!(across.block, Block::new(-WORLD_LIMIT, WORLD_LIMIT));
    assert_eq!(Position::centre(corner).moved(f64::NAN, f64::NAN).block, corner);
}

#[test]
fn a_tiny_step_back_from_a_corner_keeps_the_fraction_below_one() {
    let moved = Position::corner(Block::new(WORLD_LIMIT, 0)).moved(-1e-300, -1e-17);
    assert_eq!(moved.block, Block::new(WORLD_LIMIT - 1, -1));
    assert!(moved.fraction.iter().all(|fraction| (0.999..1.0).contains(fraction)));
}

#[test]
fn opposite_edges_are_two_to_the_63_apart() {
    let [left, right] = [-WORLD_LIMIT, WORLD_LIMIT].map(|x| Position::corner(Block::new(x, 5)));
    assert_eq!(right.offset_from(left), [2_f64.powi(63), 0.0]);
    assert_eq!(left.distance(right), 2_f64.powi(63));
}
