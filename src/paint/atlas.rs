//! Draws each species once, at a size that suits it, into one texture with mip levels.

use super::art::{BADGES, badge_index};
use super::sprite_cache::{MIP_LEVELS, Mips, SMALLEST_SIDE, mips, side_for};
use crate::gpu::device::Gpu;
use crate::life::species::Species;
use bytemuck::{Pod, Zeroable};
use rayon::prelude::*;
use std::cmp::Reverse;

/// The explorer's index in the atlas. A world has at most 255 species, which leaves it free.
pub const EXPLORER: u32 = 255;
const FIRST_BADGE: usize = 256;
pub const PICTURES: usize = 288;
pub const EXPLORER_COLOR: [u8; 3] = [232, 84, 52];
const WIDTH: u32 = 2048;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Picture {
    pub area: [f32; 4],
    pub dot_and_side: [f32; 4],
}

pub struct Atlas {
    pub texture: wgpu::Texture,
    pub pictures: Vec<Picture>,
}

struct Drawing<'a> {
    index: usize,
    shape: &'a str,
    color: [u8; 3],
    side: u32,
    corner: [u32; 2],
}

/// An atlas before its upload. Drawing it takes long, and needs no device.
pub struct Drawings {
    height: u32,
    /// Each picture's index, top-left corner and side, with its texels.
    placed: Vec<(usize, [u32; 2], u32, Mips)>,
}

impl Drawings {
    /// For a painter that draws only roads.
    pub fn blank() -> Self {
        Self { height: SMALLEST_SIDE, placed: Vec::new() }
    }

    pub fn new(species: &[Species], max_texture_side: u32) -> Self {
        let mut drawings = vec![Drawing {
            index: EXPLORER as usize,
            shape: "explorer",
            color: EXPLORER_COLOR,
            side: 128,
            corner: [0; 2],
        }];
        drawings.extend(species.iter().enumerate().map(|(index, it)| {
            let side = side_for(it);
            Drawing { index, shape: &it.shape, color: it.color, side, corner: [0; 2] }
        }));
        drawings.extend((FIRST_BADGE..).zip(BADGES).map(|(index, (shape, color))| Drawing {
            index,
            shape,
            color,
            side: SMALLEST_SIDE,
            corner: [0; 2],
        }));
        let max_height = max_texture_side.min(4096);
        let mut height = pack(&mut drawings);
        while height > max_height {
            drawings
                .iter_mut()
                .for_each(|drawing| drawing.side = (drawing.side / 2).max(SMALLEST_SIDE));
            height = pack(&mut drawings);
        }

        let draw = |it: &Drawing| (it.index, it.corner, it.side, mips(it.shape, it.color, it.side));
        Self { height, placed: drawings.par_iter().map(draw).collect() }
    }
}

impl Atlas {
    pub fn new(gpu: &Gpu, drawings: &Drawings) -> Self {
        let height = drawings.height;
        let (format, usage) =
            (wgpu::TextureFormat::Rgba8Unorm, wgpu::TextureUsages::TEXTURE_BINDING);
        let texture = gpu.texture("species", [WIDTH, height], format, MIP_LEVELS, usage);
        let mut pictures = vec![Picture::zeroed(); PICTURES];
        for (index, corner, side, mips) in &drawings.placed {
            super::mips::write(gpu, &texture, *corner, [*side; 2], mips);
            let ([x, y], side) = (corner.map(|at| at as f32), *side as f32);
            let [red, green, blue] = mean_color(&mips[mips.len() - 1]);
            pictures[*index] = Picture {
                area: [
                    x / WIDTH as f32,
                    y / height as f32,
                    side / WIDTH as f32,
                    side / height as f32,
                ],
                dot_and_side: [red, green, blue, side],
            };
        }
        Self { texture, pictures }
    }
}

pub fn badge_picture(marker: &str) -> u32 {
    (FIRST_BADGE + badge_index(marker)) as u32
}

/// Places the drawings on shelves, the largest first, and gives the height that they need.
fn pack(drawings: &mut [Drawing]) -> u32 {
    drawings.sort_by_key(|drawing| Reverse(drawing.side));
    let (mut x, mut y, mut shelf) = (WIDTH, 0, 0);
    for drawing in drawings {
        if x + drawing.side > WIDTH {
            (x, y, shelf) = (0, y + shelf, drawing.side);
        }
        drawing.corner = [x, y];
        x += drawing.side;
    }
    y + shelf
}

fn mean_color(premultiplied: &[u8]) -> [f32; 3] {
    let sum = |channel: usize| {
        premultiplied[channel..].iter().step_by(4).map(|byte| f32::from(*byte)).sum::<f32>()
    };
    [0, 1, 2].map(|channel| sum(channel) / sum(3).max(1.0))
}
