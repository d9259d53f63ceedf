//! A decoded image, in whole numbers.

use super::{biome_map::BiomeMap, pyramid::Pyramid};
use crate::math::hash::hash_bytes;
use bytemuck::cast_slice;
use serde::{Deserialize, Serialize};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// Of all the images of one world together.
pub const MAX_PIXELS: u64 = 1 << 27;
pub const MAX_SIDE: u64 = 1 << 16;
/// What white is in [`Pixels::value`].
const WHITE: i64 = 1 << 30;

/// Row by row, with the channels of each pixel together.
#[derive(Debug, PartialEq)]
pub enum Samples {
    Bytes(Vec<u8>),
    Words(Vec<u16>),
    /// In fixed point, with one channel.
    Numbers(Vec<i32>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Layout {
    pub size: [u32; 2],
    pub is_colored: bool,
    /// Whether each sample is the number that it stands for, as in an elevation model.
    pub holds_numbers: bool,
    /// The whole metres that it covers, if its file says.
    pub metres: Option<[i64; 2]>,
    /// Whether another decoder might give slightly different pixels.
    pub is_lossy: bool,
}

pub struct Pixels {
    pub layout: Layout,
    pub samples: Samples,
    /// Empty if it is opaque. Missing data has none.
    pub alpha: Vec<u8>,
    pub digest: u64,
    pyramid: OnceLock<Pyramid>,
    biome_map: Mutex<Option<Arc<BiomeMap>>>,
}

/// Call it before decoding, so that a huge image is refused at once.
pub fn check_size([width, height]: [u64; 2]) -> Result<(), String> {
    if width == 0 || height == 0 {
        Err("it has no pixels".into())
    } else if width.max(height) > MAX_SIDE || width * height > MAX_PIXELS {
        Err(format!(
            "it has {width}x{height} pixels, over the limit of {MAX_SIDE} a side and {MAX_PIXELS} in all"
        ))
    } else {
        Ok(())
    }
}

impl Samples {
    pub fn bytes(&self) -> &[u8] {
        match self {
            Self::Bytes(samples) => samples,
            Self::Words(samples) => cast_slice(samples),
            Self::Numbers(samples) => cast_slice(samples),
        }
    }

    fn len(&self) -> usize {
        match self {
            Self::Bytes(samples) => samples.len(),
            Self::Words(samples) => samples.len(),
            Self::Numbers(samples) => samples.len(),
        }
    }
}

impl Pixels {
    pub fn new(layout: Layout, samples: Samples, alpha: Vec<u8>) -> Result<Self, String> {
        check_size(layout.size.map(u64::from))?;
        let count = layout.size[0] as usize * layout.size[1] as usize;
        let is_numbers = matches!(samples, Samples::Numbers(_));
        if samples.len() != count * if layout.is_colored { 3 } else { 1 }
            || ![0, count].contains(&alpha.len())
            || (is_numbers && layout.is_colored)
        {
            return Err("its pixels do not fit its size".into());
        }
        let parts = [format!("{layout:?}").as_bytes(), samples.bytes(), &alpha].map(hash_bytes);
        let (digest, pyramid, biome_map) =
            (hash_bytes(cast_slice(&parts)), <_>::default(), <_>::default());
        Ok(Self { layout, samples, alpha, digest, pyramid, biome_map })
    }

    pub fn count(&self) -> usize {
        self.layout.size[0] as usize * self.layout.size[1] as usize
    }

    /// What [`Pixels::value`] gives for white, or for the number 1.
    pub fn one(&self) -> i64 {
        if matches!(self.samples, Samples::Numbers(_)) { 1 << 16 } else { WHITE }
    }

    /// What [`Pixels::one`] stands for without a `range`.
    pub fn natural_white(&self) -> f64 {
        match self.samples {
            Samples::Bytes(_) if self.layout.holds_numbers => u8::MAX.into(),
            Samples::Words(_) if self.layout.holds_numbers => u16::MAX.into(),
            _ => 1.0,
        }
    }

    /// A pixel's number or its lightness.
    #[inline]
    pub fn value(&self, at: usize) -> i32 {
        let lightness = match (&self.samples, self.layout.is_colored) {
            (Samples::Numbers(numbers), _) => return numbers[at],
            (_, false) => 256 * self.channel(at),
            (_, true) => {
                77 * self.channel(3 * at)
                    + 150 * self.channel(3 * at + 1)
                    + 29 * self.channel(3 * at + 2)
            }
        };
        ((lightness * (WHITE / 256) + 32_767) / 65_535) as i32
    }

    pub fn color(&self, at: usize) -> [u8; 3] {
        let index = |channel: usize| if self.layout.is_colored { 3 * at + channel } else { at };
        [0, 1, 2].map(|channel| ((self.channel(index(channel)) + 128) / 257) as u8)
    }

    /// From 0 to 65,535.
    #[inline]
    fn channel(&self, index: usize) -> i64 {
        match &self.samples {
            Samples::Bytes(samples) => 257 * i64::from(samples[index]),
            Samples::Words(samples) => samples[index].into(),
            Samples::Numbers(samples) => samples[index].clamp(0, 65_535).into(),
        }
    }

    pub(super) fn pyramid(&self) -> &Pyramid {
        self.pyramid.get_or_init(|| {
            // Steps between numbers, such as whole metres, are meant.
            let is_banded = matches!(self.samples, Samples::Bytes(_)) && !self.layout.holds_numbers;
            let values = (0..self.count()).map(|at| self.value(at)).collect();
            Pyramid::new(
                self.layout.size,
                values,
                self.alpha.clone(),
                is_banded.then_some(WHITE as i32 / 255),
            )
        })
    }

    /// It is kept for as long as the biomes' ids and colours stay the same.
    pub(super) fn biome_map(&self, palette: &[(u8, [u8; 3])]) -> Arc<BiomeMap> {
        let mut kept = self.biome_map.lock().unwrap_or_else(PoisonError::into_inner);
        kept.take_if(|map| map.palette != palette);
        let size = self.layout.size.map(|side| side as usize);
        kept.get_or_insert_with(|| {
            Arc::new(BiomeMap::new(size, &|at| self.color(at), &self.alpha, palette))
        })
        .clone()
    }
}
