//! Layers, the planes that hold them, and their plain colours.

pub mod biome;
pub mod buffer;
pub mod color;
pub mod id;
pub mod light;
pub mod plane;
pub mod scale;

use crate::math::coords::{MAX_LEVEL, Region};
use crate::math::fixed::ONE;
use id::{Input, PlaneId};
use std::{ops::RangeInclusive, sync::Arc};

/// How a layer stores one sample.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Encoding {
    /// A `u8` that names something, such as a biome.
    Id,
    /// An `i32`; multiplied by [`Layer::scale`], it is in the layer's unit.
    Fixed,
}

impl Encoding {
    /// Bytes in one sample.
    pub const fn bytes(self) -> usize {
        match self {
            Self::Id => 1,
            Self::Fixed => 4,
        }
    }
}

/// One named value per sample. [`World::layers`](crate::World::layers) lists those of a world.
///
/// ```
/// use vastmap::{Block, Region, World};
///
/// let world = World::preset("terrain")?;
/// let (layer, region) = (world.layer("height")?, Region::new(0, 10, 20, 4, 4));
/// let mut stored = vec![0_i32; region.samples()];
/// world.fill(layer.name(), region, &mut stored)?;
/// let metres = f64::from(stored[0]) * layer.scale();
/// assert_eq!(metres, world.sample("height", Block::new(10, 20))?);
/// # Ok::<(), vastmap::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    pub(crate) name: &'static str,
    pub(crate) encoding: Encoding,
    pub(crate) scale: f64,
    pub(crate) unit: &'static str,
    /// What each id stands for, unless they are biomes.
    pub(crate) labels: Option<Arc<[Label]>>,
    pub(crate) range: [f64; 2],
    /// The range of what a formula has replaced, if one has.
    pub(crate) original_range: Option<[f64; 2]>,
    /// The width in blocks of a field's largest features, if they may be wider than its world's.
    pub(crate) feature_blocks: f64,
    /// Colours from the low end of the range to the high end. Ids take their biome's instead.
    pub(crate) ramp: &'static [[u8; 3]],
    /// Finer levels repeat this one's samples.
    pub(crate) finest_level: u8,
    pub(crate) max_level: u8,
    pub(crate) meaning: Meaning,
    pub(crate) plane: PlaneId,
}

/// A layer's role, by which painting and export find it without knowing its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// The ground, in metres above the sea.
    Height,
    /// The blocks of a world that is seen from the side.
    Blocks,
    /// The area that drains through a place.
    Drainage,
    Other,
}

/// The meaning of one id in a layer that does not hold biomes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Label {
    /// What the layer holds.
    pub id: u8,
    /// Such as `stone` or `north-east`.
    pub name: String,
    /// Red, green and blue, in sRGB.
    pub color: [u8; 3],
}

impl Layer {
    /// A layer of biome ids.
    pub(crate) fn ids(name: &'static str, plane: PlaneId) -> Self {
        Self {
            name,
            encoding: Encoding::Id,
            scale: 1.0,
            unit: "",
            labels: None,
            range: [0.0, 255.0],
            original_range: None,
            feature_blocks: 0.0,
            ramp: &[],
            finest_level: 0,
            max_level: MAX_LEVEL,
            meaning: Meaning::Other,
            plane,
        }
    }

    /// A layer of numbers in fixed point.
    pub(crate) fn numbers(
        name: &'static str,
        plane: PlaneId,
        range: [f64; 2],
        ramp: &'static [[u8; 3]],
    ) -> Self {
        let scale = 1.0 / f64::from(ONE);
        Self { encoding: Encoding::Fixed, scale, range, ramp, ..Self::ids(name, plane) }
    }

    /// What the ids stand for, in order of id. It is empty for `biome` and for layers of numbers.
    pub fn labels(&self) -> &[Label] {
        self.labels.as_deref().unwrap_or_default()
    }

    /// What [`World::fill`](crate::World::fill) and [`World::sample`](crate::World::sample) call it.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// How its samples are stored.
    pub fn encoding(&self) -> Encoding {
        self.encoding
    }

    /// What one step of a stored sample is worth.
    pub fn scale(&self) -> f64 {
        self.scale
    }

    /// The unit of scaled values; empty when they have none.
    pub fn unit(&self) -> &'static str {
        self.unit
    }

    /// Bounds on the scaled values in this world. Those of `height` and `water` leave room for
    /// simulated erosion, which is not cut off at them.
    pub fn range(&self) -> RangeInclusive<f64> {
        self.range[0]..=self.range[1]
    }

    /// The levels of detail at which the layer has data. Coarser ones can be read too, and hold one
    /// value everywhere.
    pub fn levels(&self) -> RangeInclusive<u8> {
        0..=self.max_level
    }

    /// Its plane over a region.
    pub(crate) fn over(&self, region: Region) -> Input {
        self.plane.over(region)
    }

    /// Where a stored sample lies in the range, from 0 to 1.
    pub(crate) fn share(&self, stored: i32) -> f64 {
        let [low, high] = self.range;
        ((f64::from(stored) * self.scale() - low) / (high - low)).clamp(0.0, 1.0)
    }
}

/// A type that samples can be written to: `u8` for [`Encoding::Id`], `i32` for [`Encoding::Fixed`].
pub trait Sample: sealed::Sealed {}
impl Sample for u8 {}
impl Sample for i32 {}

pub mod sealed {
    use super::Encoding;

    pub trait Sealed: bytemuck::Pod + Send {
        const ENCODING: Encoding;
    }

    impl Sealed for u8 {
        const ENCODING: Encoding = Encoding::Id;
    }

    impl Sealed for i32 {
        const ENCODING: Encoding = Encoding::Fixed;
    }
}
