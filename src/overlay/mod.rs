//! Local data, such as images and edits, as stages that lie over a world's own.
//!
//! The CPU turns the data under a region into one record for each sample, and a stage merges those
//! with the stage below it. Where no data reaches, the graph skips that stage.

pub mod ballot;
pub mod paint_stage;
pub mod value_stage;
pub mod weights;

use crate::graph::stage::SlowSource;
use crate::math::coords::Region;
use bytemuck::{Pod, Zeroable};

/// Data that gives a record for each sample of any region.
pub trait Raster<T>: Send + Sync {
    /// If not, every record of the region changes nothing.
    fn reaches(&self, region: Region) -> bool;

    /// A hash of all that the region's records depend on.
    fn digest(&self, region: Region) -> u64;

    /// Row by row.
    fn records(&self, region: Region) -> Vec<T>;

    /// See [`BulkData::slow_source`](crate::graph::stage::BulkData::slow_source).
    fn slow_source(&self) -> Option<&dyn SlowSource> {
        None
    }
}

/// Painted ids.
pub trait Paint: Raster<Dab> {
    /// Whether one of the marked ids may be among a region's.
    fn has_any(&self, region: Region, ids: &[bool; 256]) -> bool;
}

/// The id at a sample, and the one that it blends with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Dab(u32);

/// In place of an id: what the stage below gives.
pub const UNPAINTED: u16 = 256;

impl Dab {
    pub const NONE: Self = Self::only(UNPAINTED);

    /// `share` is the other's, out of 255. It is kept under a half.
    pub const fn new(own: u16, other: u16, share: u8) -> Self {
        let share = if own == other {
            0
        } else if share > 127 {
            127
        } else {
            share
        };
        Self(own as u32 | (other as u32) << 12 | (share as u32) << 24)
    }

    pub const fn only(id: u16) -> Self {
        Self::new(id, id, 0)
    }

    pub fn own(self) -> u16 {
        self.0 as u16 & 0xFFF
    }

    pub fn other(self) -> u16 {
        (self.0 >> 12) as u16 & 0xFFF
    }

    pub fn share(self) -> u8 {
        (self.0 >> 24) as u8
    }

    pub fn id(self) -> Option<u8> {
        self.own().try_into().ok()
    }
}

/// A value, and the share of it that counts, out of [`UNIT`](crate::math::curves::UNIT).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Covered {
    pub value: i32,
    pub cover: i32,
    /// The share that counts where it is mixed into a lower value.
    pub cover_of_lower: i32,
}

/// What happens to the ground at a sample, in this order. Heights are in fixed point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Shift {
    pub rise: i32,
    /// If it is above 0 and `rise` is below, water stands at least this high.
    pub flood: i32,
    /// The share of the way to `target` that the ground goes, while rivers and lakes sink by as much of
    /// their height. If it is negative, the ground only goes down.
    pub pull: i32,
    pub target: i32,
}

/// The heights between which dry ground must lie at a sample, in fixed point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Limits {
    pub lowest: i32,
    pub highest: i32,
}

impl Limits {
    pub const NONE: Self = Self { lowest: i32::MIN, highest: i32::MAX };
}

/// Makes a stage's field `raster` its bulk data. The records cover `margin` more samples on each side.
macro_rules! bulk_data_from_raster {
    ($stage:ty, $record:ty, $margin:expr $(, $generic:ident: $bound:path)?) => {
        impl$(<$generic: $bound>)? crate::graph::stage::BulkData for $stage {
            fn reaches(&self, region: Region) -> bool {
                self.raster.reaches(region.grown($margin))
            }

            fn digest(&self, region: Region) -> u64 {
                self.raster.digest(region.grown($margin))
            }

            fn slow_source(&self) -> Option<&dyn crate::graph::stage::SlowSource> {
                self.raster.slow_source()
            }

            fn word_count(&self, region: Region) -> usize {
                region.grown($margin).samples() * size_of::<$record>() / 4
            }

            fn words(&self, region: Region) -> Vec<u32> {
                bytemuck::cast_slice(&self.raster.records(region.grown($margin))).to_vec()
            }
        }
    };
}
pub(crate) use bulk_data_from_raster;
