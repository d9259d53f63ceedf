//! The numbers that the ground's shaders get for one view.

use super::source::{Look, Source};
use crate::kind::style::{Effect, Style};
use crate::layer::color::{Palette, mix, rgb, smoothstep};
use crate::layer::{Encoding, scale::Scale};
use crate::math::coords::{Block, WORLD_LIMIT};
use crate::math::hash::words;
use crate::math::position::Position;
use crate::tiles::{APRON, Tile, schedule::Piece, view::View};
use bytemuck::{Pod, Zeroable};
use glam::{DVec2, UVec2};

/// The map's colour in the first frames, until the world's mean is known.
const BEFORE_PRELOAD: [f32; 3] = [18.0, 20.0, 26.0];

/// What a canvas shows, and where on its target.
pub struct GroundView<'a> {
    pub source: &'a Source,
    pub look: Look,
    /// How much of the plants' tint the biomes take.
    pub tint: f32,
    /// The tiles of level 0 whose sprites are not yet all there, with how much is missing.
    pub unfinished: &'a [(Tile, f32)],
    pub seconds: f32,
    pub view: View,
    pub origin_px: UVec2,
    pub target_px: UVec2,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Mottle {
    pub start: [f32; 2],
    pub per_px: f32,
    pub strength: f32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Ground {
    pub target_px: [f32; 2],
    pub origin_px: [f32; 2],
    pub world_px: [f32; 4],
    pub mean: [f32; 4],
    pub fine: Mottle,
    pub coarse: Mottle,
    pub blocks: Mottle,
    pub pattern: Mottle,
    pub numbers: [[f32; 4]; 4],
    pub bends: [[f32; 2]; 2],
    pub entry_scale: f32,
    pub entry_offset: f32,
    pub border_strength: f32,
    pub zoom: f32,
    pub hillshade: f32,
    pub contours: f32,
    pub ecotones: f32,
    pub textures: f32,
    pub plants: f32,
    pub seconds: f32,
    pub highlight: i32,
    pub plant_tint: f32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Quad {
    corners_px: [f32; 4],
    starts: [[f32; 2]; 2],
    scales: [[f32; 2]; 2],
    calms: [f32; 2],
    opacity: f32,
    blocks_per_sample: f32,
    first: [[u32; 2]; 2],
    missing: f32,
}

impl GroundView<'_> {
    pub fn style(&self) -> Option<&Style> {
        self.source.active_style(self.look)
    }

    fn highlight(&self) -> Option<u8> {
        self.look.highlight.filter(|_| self.source.layer.encoding == Encoding::Id)
    }

    pub fn palette(&self) -> Palette {
        self.highlighted(self.source.world.palette(&self.source.layer, self.tint))
    }

    fn highlighted(&self, palette: Palette) -> Palette {
        let Some(kept) = self.highlight() else { return palette };
        Palette::from_fn(|id| {
            let own = palette.0[usize::from(id)];
            let grey = 18.0 + own.iter().sum::<f32>() / 12.0;
            if id == kept {
                own.map(|channel| (channel * 1.15 + 14.0).min(255.0))
            } else {
                mix(own, [grey; 3], 0.92)
            }
        })
    }

    pub fn uniform(&self, palette: &Palette) -> Ground {
        let (view, Source { world, layer }) = (&self.view, self.source);
        let corner_px =
            |block: i64| view.px_of(Position::corner(Block::new(block, block))).as_vec2();
        let (first, last) = (corner_px(-WORLD_LIMIT), corner_px(WORLD_LIMIT + 1));
        let tints = self
            .source
            .tints(self.look)
            .map(|tints| self.highlighted(Palette::from_fn(|id| rgb(tints(id)))));
        let mean = world.known_shares(layer).map(|it| tints.as_ref().unwrap_or(palette).mean(it));
        let [red, green, blue] = mean.unwrap_or(BEFORE_PRELOAD).map(|channel| channel / 255.0);
        let switch = |effect: Effect| f32::from(self.look.has(effect));
        let textures = switch(Effect::Textures);

        // Two scales of mottling take turns as the zoom changes, so it stays fixed to the ground.
        let (octave, between) = (view.zoom.floor() as i32, (view.zoom - view.zoom.floor()) as f32);
        let strength = 0.17 * textures * (1.0 - 0.5 * smoothstep(1.0, 5.0, view.zoom));
        let grain = 0.045 * textures * (1.0 - smoothstep(-3.5, -1.5, view.zoom));
        let cell_px =
            world.generator().cell_size().map_or(f64::MAX, f64::from) / view.blocks_per_px();
        let scale = Scale::of(layer);
        Ground {
            target_px: self.target_px.as_vec2().into(),
            origin_px: self.origin_px.as_vec2().into(),
            world_px: [first.x, first.y, last.x, last.y],
            mean: [red, green, blue, 1.0],
            fine: self.mottle(octave + 10, 1.0, strength * (1.0 - between).sqrt()),
            coarse: self.mottle(octave + 11, 1.0, strength * between.sqrt()),
            blocks: self.mottle(12, 4096.0, grain),
            pattern: self.mottle(octave + 14, 16384.0, between),
            numbers: self.style().map_or_else(Default::default, |style| style.numbers),
            bends: scale.bends,
            entry_scale: scale.per_step,
            entry_offset: scale.offset,
            border_strength: 0.3
                * f32::from(layer.holds_biomes())
                * textures
                * smoothstep(1.0, 5.0, cell_px.log2()),
            zoom: view.zoom as f32,
            hillshade: switch(Effect::Hillshade),
            contours: switch(Effect::Contours),
            ecotones: switch(Effect::Ecotones),
            textures,
            plants: switch(Effect::Plants),
            seconds: self.seconds * switch(Effect::Animation),
            highlight: self.highlight().map_or(-1, i32::from),
            plant_tint: self.tint,
        }
    }

    /// A pattern that repeats every 2^`log_period` blocks, measured in `units` to the period.
    fn mottle(&self, log_period: i32, units: f64, strength: f32) -> Mottle {
        let (view, period) = (&self.view, 1_i64 << log_period);
        let centre = view.centre;
        let inside = DVec2::new(
            centre.block.x.rem_euclid(period) as f64,
            centre.block.z.rem_euclid(period) as f64,
        );
        let start = inside + DVec2::from(centre.fraction)
            - view.size_px.as_dvec2() / 2.0 * view.blocks_per_px();
        let start = ((start / period as f64).rem_euclid(DVec2::ONE) * units).as_vec2().into();
        Mottle { start, per_px: (view.blocks_per_px() / period as f64 * units) as f32, strength }
    }

    /// Woods keep their tint until their trees have arrived, and towns their specks.
    fn missing_in(&self, tile: Tile) -> f32 {
        let inside = self.unfinished.iter().filter(|it| it.0.ancestor(tile.level) == tile);
        (inside.map(|it| it.1).sum::<f32>() / 4_f32.powi(tile.level.min(2).into())).min(1.0)
    }

    pub fn quad(&self, piece: &Piece) -> Quad {
        let (view, world) = (&self.view, &self.source.world);
        let stored = piece.tile.map(|tile| tile.stored_region());
        let mut quad = Quad {
            corners_px: [piece.from_px.x, piece.from_px.y, piece.to_px.x, piece.to_px.y]
                .map(|px| px as f32),
            starts: [[APRON as f32; 2]; 2],
            scales: [[1e-6, 1.0]; 2],
            calms: [1.0; 2],
            opacity: piece.opacity,
            blocks_per_sample: stored.map_or(1.0, |it| f32::from(it.level).exp2()),
            first: stored.map_or([0; 2], |it| [it.x, it.z]).map(|it| words(it as u64)),
            missing: piece.tile.map_or(0.0, |tile| self.missing_in(tile)),
        };
        for (index, tile) in [piece.tile, piece.under].into_iter().enumerate() {
            let Some(tile) = tile else { continue };
            let samples_per_px = (view.zoom - f64::from(tile.level)).exp2();
            let start = (piece.from_px.as_dvec2() - view.px_of_tile(tile)) * samples_per_px
                + f64::from(APRON);
            // Blocks are real squares. Coarser samples are not, so they blend into each other.
            let crispness = if tile.level == 0 { samples_per_px.recip().max(1.0) } else { 1.0 };
            quad.starts[index] = start.as_vec2().into();
            quad.scales[index] = [samples_per_px as f32, crispness as f32];
            quad.calms[index] =
                world.calm(&self.source.layer, view.zoom.max(f64::from(tile.level) - 1.0));
        }
        quad
    }
}
