//! A pack: one file with a world file, its edits and its images.
//!
//! Its images are decoded, so a game needs no decoder and every machine gets the same pixels.

use super::folder::Folder;
use crate::edit::file::{self, EditsFile};
use crate::image::keys::ImageFile;
use crate::image::pixels::{Layout, MAX_PIXELS, Pixels, Samples, check_size};
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// As in PNG, its first and last bytes show a transfer that took it for text.
const MAGIC: &[u8] = b"\x89vastmap\r\n";
const FORMAT: u32 = 1;
pub const MAX_PACK_BYTES: usize = 1 << 30;
/// Room for the largest world file with every character escaped.
const MAX_INDEX_BYTES: usize = 8 << 20;
const DAMAGED: &str = "the pack is damaged or cut short";

pub struct Pack {
    /// The world file.
    pub text: String,
    pub edits: Option<EditsFile>,
    pub images: Vec<(ImageFile, Arc<Pixels>)>,
}

/// The first section. The edits follow, and then each image's samples and its alpha.
#[derive(Serialize, Deserialize)]
struct Index {
    world: String,
    images: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    file: ImageFile,
    layout: Layout,
    sample_bytes: usize,
}

pub fn is_pack(bytes: &[u8]) -> bool {
    bytes.starts_with(&MAGIC[..8])
}

impl Pack {
    pub fn read(bytes: &[u8]) -> Result<Self, String> {
        if bytes.len() > MAX_PACK_BYTES {
            return Err("it is larger than 1 GiB, the limit for a pack".into());
        }
        let (format, mut rest) =
            bytes.strip_prefix(MAGIC).and_then(<[u8]>::split_first_chunk).ok_or(DAMAGED)?;
        let format = u32::from_le_bytes(*format);
        if format != FORMAT {
            return Err(format!(
                "it is a pack of format {format}, but this vastmap reads format {FORMAT}"
            ));
        }
        let mut section = |limit: usize| {
            let (length, after) = rest.split_first_chunk().ok_or(DAMAGED)?;
            let (packed, after) =
                after.split_at_checked(u32::from_le_bytes(*length) as usize).ok_or(DAMAGED)?;
            rest = after;
            decompress_to_vec_zlib_with_limit(packed, limit).map_err(|_| DAMAGED)
        };
        let index: Index =
            serde_json::from_slice(&section(MAX_INDEX_BYTES)?).map_err(|_| DAMAGED)?;
        let edits = Some(section(file::MAX_FILE_BYTES)?).filter(|json| !json.is_empty());
        let edits = edits.map(|json| EditsFile::read(&json)).transpose()?;
        let (mut images, mut room) = (Vec::new(), MAX_PIXELS as usize);
        for Entry { file, layout, sample_bytes } in index.images {
            check_size(layout.size.map(u64::from))?;
            let (count, channels) =
                (layout.size[0] as usize * layout.size[1] as usize, channels(layout));
            room = room
                .checked_sub(count)
                .filter(|_| [1, 2, 4].contains(&sample_bytes))
                .ok_or(DAMAGED)?;
            let planes = section(count * channels * sample_bytes)?;
            let numbers = accumulated(&planes, sample_bytes, channels);
            let samples = match sample_bytes {
                1 => Samples::Bytes(numbers.map(|it| it as u8).collect()),
                2 => Samples::Words(numbers.map(|it| it as u16).collect()),
                _ => Samples::Numbers(numbers.map(|it| it as i32).collect()),
            };
            images.push((file, Arc::new(Pixels::new(layout, samples, section(count)?)?)));
        }
        Ok(Self { text: index.world, edits, images })
    }

    /// Equal packs give equal bytes.
    #[cfg(feature = "app")]
    pub fn to_bytes(&self) -> Result<Vec<u8>, String> {
        let mut bytes = [MAGIC, &FORMAT.to_le_bytes()].concat();
        let mut section = |plain: &[u8]| {
            let packed = miniz_oxide::deflate::compress_to_vec_zlib(plain, 4);
            bytes.extend((packed.len() as u32).to_le_bytes().iter().chain(&packed));
        };
        let entry = |(file, pixels): &(ImageFile, Arc<Pixels>)| Entry {
            file: file.clone(),
            layout: pixels.layout,
            sample_bytes: pixels.samples.bytes().len() / pixels.count() / channels(pixels.layout),
        };
        let index =
            Index { world: self.text.clone(), images: self.images.iter().map(entry).collect() };
        section(serde_json::json!(index).to_string().as_bytes());
        section(self.edits.as_ref().map(EditsFile::to_json).unwrap_or_default().as_bytes());
        for (_, pixels) in &self.images {
            let channels = channels(pixels.layout);
            section(&match &pixels.samples {
                Samples::Bytes(samples) => differences(samples, channels, u32::from),
                Samples::Words(samples) => differences(samples, channels, u32::from),
                Samples::Numbers(samples) => differences(samples, channels, i32::cast_unsigned),
            });
            section(&pixels.alpha);
        }
        let excess = || "it would be larger than 1 GiB, the limit for a pack".into();
        (bytes.len() <= MAX_PACK_BYTES).then_some(bytes).ok_or_else(excess)
    }
}

fn channels(layout: Layout) -> usize {
    if layout.is_colored { 3 } else { 1 }
}

/// Each sample less that of the pixel before, with all their lowest bytes first. That compresses well.
#[cfg(feature = "app")]
fn differences<T: Copy>(samples: &[T], channels: usize, number: fn(T) -> u32) -> Vec<u8> {
    let before = |at: usize| at.checked_sub(channels).map_or(0, |it| number(samples[it]));
    let byte = |index: usize| {
        (0..samples.len())
            .map(move |at| number(samples[at]).wrapping_sub(before(at)).to_le_bytes()[index])
    };
    (0..size_of::<T>()).flat_map(byte).collect()
}

/// The samples that such differences add up to.
fn accumulated(planes: &[u8], sample_bytes: usize, channels: usize) -> impl Iterator<Item = u32> {
    let (count, mut sums) = (planes.len() / sample_bytes, [0_u32; 3]);
    (0..count).map(move |at| {
        let difference: u32 =
            (0..sample_bytes).map(|byte| u32::from(planes[byte * count + at]) << (8 * byte)).sum();
        sums[at % channels] = sums[at % channels].wrapping_add(difference);
        sums[at % channels]
    })
}

const ABSENT: &str = "the pack has no such file";

impl Folder for Pack {
    fn image(&self, file: &ImageFile) -> Result<Arc<Pixels>, String> {
        Ok(self.images.iter().find(|it| it.0 == *file).ok_or(ABSENT)?.1.clone())
    }

    fn edits(&self, _: &str) -> Result<Option<EditsFile>, String> {
        Ok(Some(self.edits.clone().ok_or(ABSENT)?))
    }
}
