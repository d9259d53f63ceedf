//! Ids for stages and for the planes that they write.

use crate::math::coords::Region;

/// Identifies a stage in a world's graph. It is a hash of the stage's name, so that code can have it
/// as a constant, and a world file can choose it, without knowing what else is in the graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StageId(u64);

impl StageId {
    pub const fn named(name: &str) -> Self {
        // FNV-1a. A graph refuses two stages with one id, so a collision cannot pass unseen.
        let (mut hash, mut bytes) = (0xCBF2_9CE4_8422_2325_u64, name.as_bytes());
        while let [byte, rest @ ..] = bytes {
            (hash, bytes) = ((hash ^ *byte as u64).wrapping_mul(0x0100_0000_01B3), rest);
        }
        Self(hash)
    }

    pub const fn plane(self, index: usize) -> PlaneId {
        PlaneId { stage: self, index }
    }
}

/// One of the arrays that a stage writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlaneId {
    pub stage: StageId,
    /// Among that stage's planes.
    pub index: usize,
}

impl PlaneId {
    pub const fn over(self, region: Region) -> Input {
        Input { plane: self, region }
    }
}

/// A plane over a region: what a stage reads, or a caller asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Input {
    pub plane: PlaneId,
    pub region: Region,
}
