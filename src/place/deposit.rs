//! Deposits: a cluster of one species around the centre of a place.

use crate::graph::{evaluate::Evaluator, stage::Kernel};
use crate::layer::id::PlaneId;
use crate::math::coords::{Block, Region};
use crate::math::disc::{Ranked, each_square};
use crate::math::fixed::ONE;
use crate::math::hash::{Key, below, hash, join};

const USUAL_RICHNESS: u32 = 12;
const MAX_RICHNESS: i32 = 1024;

#[derive(Clone, Copy)]
pub struct Deposit {
    pub species: u16,
    pub(super) richness: Option<PlaneId>,
    /// The side in blocks of the room that one takes.
    pub(super) plot: u32,
    pub may_be_wet: bool,
}

impl Deposit {
    /// How many a place has.
    pub fn richness(&self, centre: Block, evaluator: &Evaluator) -> u32 {
        self.richness.map_or(USUAL_RICHNESS, |plane| {
            let value = evaluator
                .plane(plane.over(Region::from_block(0, centre, 1, 1)), Kernel::Tuned)
                .get(0);
            ((value.clamp(0, MAX_RICHNESS * ONE) + ONE / 2) / ONE) as u32
        })
    }

    /// The blocks that they stand in, which thin out from the centre. A richer place has all of a poorer one's.
    pub fn cluster(&self, key: Key, centre: Block, radius: u32, richness: u32) -> Vec<Block> {
        let (plot, plots) =
            (i64::from(self.plot), i64::from((radius / self.plot).min(3 * richness.isqrt() + 3)));
        let placed = |[x, z]: [i64; 2]| {
            let corner = Block::new(centre.x + x * plot, centre.z + z * plot);
            let bits = hash(key, corner.x, corner.z);
            let [across, down] =
                [1, 2].map(|salt| i64::from(below(join(bits, salt), self.plot.div_ceil(2))));
            let at = Block::new(corner.x + across, corner.z + down);
            let rank = (x * x + z * z + 1) * (16 + i64::from(bits >> 24));
            Ranked::new(centre, at).is_within(radius.into()).then_some((rank, at))
        };
        let mut all: Vec<_> = each_square([[-plots; 2], [plots; 2]]).filter_map(placed).collect();
        all.sort_by_key(|it| it.0);
        all.into_iter().take(richness as usize).map(|it| it.1).collect()
    }
}
