//! Chooses the cells around the eye in which blades of grass are drawn. They are ornament, and in no chunk.

use super::needs::LOG_SKIN;
use super::{reaches::Reaches, uniform::Setting};
use super::{stand::wrapped, supply::Supply};
use crate::kind::style::Effect;
use crate::math::square::Square;

/// As `GRASS_CELL` and `THICKEST_WITHIN` in `plants.wgsl`.
const LOG_CELL: u8 = 2;
const THICKEST_WITHIN: f64 = 6.0;

pub struct Cell {
    /// In the repeating square.
    pub corner: [f32; 2],
    pub skin: wgpu::BindGroup,
    pub blades: u32,
}

/// From near to far.
pub fn cells(Setting { outlook, lens, .. }: &Setting, supply: &mut Supply) -> Vec<Cell> {
    let (Reaches { grass, blades, .. }, frustum, look) =
        (Reaches::of(outlook), lens.frustum(), supply.shown.look);
    if !supply.shown.source.is_natural(look) || !look.has(Effect::Plants) || lens.clearance > grass
    {
        return Vec::new();
    }
    let mut cells = Vec::new();
    for skin in Square::around(lens.origin, grass, LOG_SKIN).filter_map(|it| supply.skin(it)) {
        for square in Square::around(lens.origin, grass, LOG_CELL)
            .filter(|it| it.within(LOG_SKIN) == skin.square)
        {
            let distance = outlook.rings.distance(square);
            if distance < grass && frustum.sees(square, skin.bounds(square), 0.8) {
                let blades = (blades * (THICKEST_WITHIN / distance).min(1.0).powf(1.5)) as u32;
                cells.push(Cell {
                    corner: wrapped(square.corner()),
                    skin: skin.binding.clone(),
                    blades,
                });
            }
        }
    }
    cells.sort_by_key(|it| std::cmp::Reverse(it.blades));
    cells
}
