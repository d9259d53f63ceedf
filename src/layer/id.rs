//! Ids for stages and for the planes that they write.

use crate::math::coords::Region;

/// Identifies a stage in a world's graph. It is a hash of the stage's name, so that code can have it
/// as a constant, and a world file can choose it, without knowing what else is in the graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StageId(u64);

/// Set in an id that passes over edits.
const UNEDITED: u64 = 1 << 63;

impl StageId {
    pub const fn named(name: &str) -> Self {
        // FNV-1a. A graph refuses two stages with one id, so a collision cannot pass unseen.
        let (mut hash, mut bytes) = (0xCBF2_9CE4_8422_2325_u64, name.as_bytes());
        while let [byte, rest @ ..] = bytes {
            (hash, bytes) = ((hash ^ *byte as u64).wrapping_mul(0x0100_0000_01B3), rest);
        }
        Self(hash & !UNEDITED)
    }

    /// The same stage as it is without edits, in itself and in all that it reads.
    #[must_use]
    pub const fn unedited(self) -> Self {
        Self(self.0 | UNEDITED)
    }

    /// The id by which a graph knows it.
    #[must_use]
    pub const fn plain(self) -> Self {
        Self(self.0 & !UNEDITED)
    }

    /// This stage, unedited if its reader is.
    #[must_use]
    pub const fn read_by(self, reader: Self) -> Self {
        Self(self.0 | (reader.0 & UNEDITED))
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
    #[must_use]
    pub const fn unedited(self) -> Self {
        self.stage.unedited().plane(self.index)
    }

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
