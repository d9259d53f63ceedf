//! What a decoder gives, and bringing that into the one form that worlds read.

use crate::image::pixels::{Layout, Pixels, Samples, check_size};
use crate::math::fixed::ONE;

/// No height on Earth is this large, so files use such numbers for missing data without saying so.
const LARGEST_NUMBER: f64 = 32_767.0;

/// Row by row, with the channels of each pixel together.
pub enum Channels {
    Bytes(Vec<u8>),
    Words(Vec<u16>),
    /// NaN is missing data.
    Floats(Vec<f32>),
}

pub struct Raster {
    /// Its `is_colored` is worked out here.
    pub layout: Layout,
    /// Grey or colour, each with or without alpha: 1 to 4.
    pub count: usize,
    pub channels: Channels,
    /// The value that every channel of a missing pixel has.
    pub missing: Option<f64>,
}

pub fn checked_size(width: u64, height: u64) -> anyhow::Result<[u32; 2]> {
    check_size([width, height]).map_err(anyhow::Error::msg)?;
    Ok([width as u32, height as u32])
}

impl Raster {
    pub fn new(size: [u32; 2], count: usize, channels: Channels) -> Self {
        let holds_numbers = matches!(channels, Channels::Floats(_));
        Self {
            layout: Layout { size, holds_numbers, ..Layout::default() },
            count,
            channels,
            missing: None,
        }
    }

    pub fn into_pixels(self) -> Result<Pixels, String> {
        let Self { mut layout, count, channels, missing } = self;
        let (samples, alpha) = match channels {
            Channels::Bytes(all) => {
                let (samples, alpha) = split(all, count, missing, |alpha| alpha);
                (Samples::Bytes(samples), alpha)
            }
            Channels::Words(all) => {
                let narrowed = |word: u16| ((u32::from(word) + 128) / 257) as u8;
                match split(all, count, missing, narrowed) {
                    // 8 bits that were saved as 16.
                    (words, alpha)
                        if !layout.holds_numbers && words.iter().all(|it| it % 257 == 0) =>
                    {
                        (Samples::Bytes(words.into_iter().map(narrowed).collect()), alpha)
                    }
                    (words, alpha) => (Samples::Words(words), alpha),
                }
            }
            Channels::Floats(all) => numbers(&all, count, missing),
        };
        let pixels = layout.size[0] as usize * layout.size[1] as usize;
        layout.is_colored = match &samples {
            Samples::Bytes(all) => all.len() > pixels,
            Samples::Words(all) => all.len() > pixels,
            Samples::Numbers(_) => false,
        };
        if !alpha.is_empty() && alpha.iter().all(|it| *it == 0) {
            return Err("all of it is transparent or missing".into());
        }
        let is_opaque = alpha.iter().all(|it| *it == u8::MAX);
        Pixels::new(layout, samples, if is_opaque { Vec::new() } else { alpha })
    }
}

/// Takes the alpha out, blanks what is transparent, and keeps one channel of a grey picture.
fn split<T>(
    all: Vec<T>,
    count: usize,
    missing: Option<f64>,
    opacity: fn(T) -> u8,
) -> (Vec<T>, Vec<u8>)
where
    T: Copy + Default + PartialEq + Into<f64>,
{
    if count == 1 && missing.is_none() {
        return (all, Vec::new());
    }
    let colors = if count < 3 { 1 } else { 3 };
    let alpha_of =
        |pixel: &[T]| match pixel[..colors].iter().all(|it| Some((*it).into()) == missing) {
            true => 0,
            false => pixel.get(colors).map_or(u8::MAX, |it| opacity(*it)),
        };
    let alpha: Vec<u8> = all.chunks_exact(count).map(alpha_of).collect();
    let pixels = || all.chunks_exact(count).zip(&alpha);
    let is_grey = pixels()
        .all(|(pixel, alpha)| *alpha == 0 || pixel[..colors].iter().all(|it| *it == pixel[0]));
    let kept = if is_grey { 1 } else { 3 };
    let mut samples = Vec::with_capacity(alpha.len() * kept);
    for (pixel, alpha) in pixels() {
        samples.extend(pixel[..kept].iter().map(|it| if *alpha == 0 { T::default() } else { *it }));
    }
    (samples, alpha)
}

/// Of several channels it takes the first, as engines do with heights.
fn numbers(all: &[f32], count: usize, missing: Option<f64>) -> (Samples, Vec<u8>) {
    let number = |pixel: &[f32]| {
        let is_there = f64::from(pixel[0]).abs() < LARGEST_NUMBER
            && Some(pixel[0]) != missing.map(|it| it as f32);
        let alpha = if count.is_multiple_of(2) {
            (pixel[count - 1] * 255.0).round() as u8
        } else {
            u8::MAX
        };
        match is_there && alpha > 0 {
            true => ((f64::from(pixel[0]) * f64::from(ONE)).round() as i32, alpha),
            false => (0, 0),
        }
    };
    let (numbers, alpha) = all.chunks_exact(count).map(number).unzip();
    (Samples::Numbers(numbers), alpha)
}
