//! Markers and what the land has, with their names.

use super::arguments::{answer, create, free, required, text};
use super::coordinates::VastmapBlock;
use super::status::VastmapStatus;
use super::{texts::Texts, world::VastmapWorld};
use crate::world::{World, features::Feature};
use std::{ffi::c_char, mem::MaybeUninit};

/// A city, a structure, a place, or something that the land has, such as a summit.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct VastmapFeature {
    /// A marker's name, such as "village", or else "summit", "river", "lake", "bay", "sea" or "region".
    pub kind: *const c_char,
    /// Its own name, which is empty in a world without `[names]`.
    pub name: *const c_char,
    /// Its kind's `data`.
    pub data: *const c_char,
    /// Its centre, or the middle of a river's course.
    pub at: VastmapBlock,
    /// A summit's height in metres, and otherwise 0.
    pub height: f64,
    /// About how many blocks it reaches from `at`.
    pub radius: u32,
    /// How many of its species a place scatters.
    pub richness: u32,
}

/// A list of features. It is valid as long as the `VastmapFeatures` that it came from.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct VastmapFeatureList {
    pub features: *const VastmapFeature,
    pub feature_count: usize,
}

/// The features of an area, or the one that a search has found. Any number of threads may read them.
pub struct VastmapFeatures {
    list: Vec<VastmapFeature>,
    _texts: Texts,
}

impl VastmapFeatures {
    fn of(world: &World, features: impl IntoIterator<Item = Feature>) -> Self {
        let mut texts = Texts::default();
        let lent = |it: Feature| VastmapFeature {
            kind: texts.keep(it.kind),
            name: texts.keep(&it.name.unwrap_or_default()),
            data: texts.keep(world.data_of(it.kind)),
            at: it.at.into(),
            height: it.height.unwrap_or(0.0),
            radius: it.radius,
            richness: it.richness,
        };
        Self { list: features.into_iter().map(lent).collect(), _texts: texts }
    }
}

/// Finds the features in a rectangle of blocks, both corners included. It can take seconds.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_world_features(
    world: Option<&VastmapWorld>,
    from: VastmapBlock,
    to: VastmapBlock,
    out: Option<&mut MaybeUninit<Option<Box<VastmapFeatures>>>>,
) -> VastmapStatus {
    create(out, || {
        let world = &required(world, "world")?.world;
        Ok(VastmapFeatures::of(world, world.features(from.into(), to.into())?))
    })
}

/// Finds the nearest feature with a name, at most `within` blocks from a block. The list is empty if
/// there is none. Case and accents do not count, and one whole word will do. It can take seconds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vastmap_world_find_name(
    world: Option<&VastmapWorld>,
    name: *const c_char,
    from: VastmapBlock,
    within: u64,
    out: Option<&mut MaybeUninit<Option<Box<VastmapFeatures>>>>,
) -> VastmapStatus {
    create(out, || {
        // SAFETY: the header's contract for text.
        let (world, name) = (&required(world, "world")?.world, unsafe { text(name, "name") }?);
        Ok(VastmapFeatures::of(world, world.find_name(name, from.into(), within)?))
    })
}

/// Lends the features.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_features_list(
    features: Option<&VastmapFeatures>,
    out: Option<&mut MaybeUninit<VastmapFeatureList>>,
) -> VastmapStatus {
    answer(out, || {
        let list = &required(features, "features")?.list;
        Ok(VastmapFeatureList { features: list.as_ptr(), feature_count: list.len() })
    })
}

/// Frees the features, and what they lent.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_features_free(features: Option<Box<VastmapFeatures>>) {
    free(features);
}
