//! The brush: its modes, and the edits that a stroke makes.

use crate::edit::brush::{FINE_WIDTH, Footprint, WIDEST, level_for};
use crate::edit::{Aspect, COARSEST_LEVEL};
use crate::error::Error;
use crate::layer::Layer;
use crate::math::{coords::Block, position::Position};
use crate::viewer::library::edits::UndoableEdits;
use crate::world::World;
use crate::world::edits::{Edit, SculptTool, sculpt::Touch};

/// The narrowest that a brush is on screen, in pixels. A narrower one would fill the store from afar.
const NARROWEST_PX: f64 = 4.0;
/// What one touch at full strength raises, as a share of the brush's radius.
const RISE: f64 = 0.04;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Block,
    Biome,
    Clear,
    Plant,
    Sapling,
    Raise,
    Lower,
    Flatten,
    Smooth,
    Restore,
}

/// A name to paint or plant, and its colour.
pub type Choice = (String, [u8; 3]);

impl Mode {
    /// The modes that apply to a world.
    pub fn offered(world: &World) -> Vec<Self> {
        let [has_blocks, has_plants] =
            [Self::Block, Self::Plant].map(|it| !it.choices(world).is_empty());
        let all = [
            (Self::Block, has_blocks),
            (Self::Biome, true),
            (Self::Clear, has_plants),
            (Self::Plant, has_plants),
            (Self::Sapling, has_blocks),
            (Self::Restore, true),
        ];
        let sculpting = [Self::Raise, Self::Lower, Self::Flatten, Self::Smooth];
        all.into_iter()
            .chain(sculpting.map(|it| (it, world.heights().is_some())))
            .filter(|it| it.1)
            .map(|it| it.0)
            .collect()
    }

    pub fn choices(self, world: &World) -> Vec<Choice> {
        let labels = |aspect: Aspect| {
            world.paints(aspect).into_iter().map(|it| (it.name, it.color)).collect()
        };
        match self {
            Self::Block => labels(Aspect::Block),
            Self::Biome => labels(Aspect::Biome),
            Self::Plant => {
                let plants = world.species().iter().filter(|species| !species.is_animal());
                plants.map(|species| (species.name.clone(), species.color)).collect()
            }
            _ => Vec::new(),
        }
    }

    pub fn has_width(self) -> bool {
        !matches!(self, Self::Plant | Self::Sapling)
    }

    pub fn sculpts(self) -> bool {
        matches!(self, Self::Raise | Self::Lower | Self::Flatten | Self::Smooth)
    }

    /// Whether it works on single blocks, however wide it is.
    fn is_fine(self) -> bool {
        matches!(self, Self::Block | Self::Plant | Self::Sapling)
    }

    /// The furthest out that it works.
    pub fn farthest_zoom(self) -> f64 {
        if self.is_fine() { 2.0 } else { COARSEST_LEVEL.into() }
    }

    /// The widths that it can have at a zoom, in blocks.
    pub fn widths(self, zoom: f64) -> [u32; 2] {
        let widest = if self.is_fine() {
            FINE_WIDTH
        } else {
            (512.0 * zoom.exp2()).clamp(FINE_WIDTH, WIDEST)
        };
        let narrowest = if self.is_fine() || zoom <= 2.0 {
            1.0
        } else {
            (NARROWEST_PX * zoom.exp2()).min(widest)
        };
        [narrowest.max(if self.sculpts() { 2.0 } else { 1.0 }), widest].map(|it| it as u32)
    }

    /// The layer on which its work shows, unless it shows on several.
    pub fn layer(self, world: &World) -> Option<&Layer> {
        match self {
            Self::Block | Self::Sapling | Self::Restore => {
                world.layer(world.looks().opening_layer).ok()
            }
            _ if self.sculpts() => None,
            _ => world.layers().first(),
        }
    }

    pub fn help(self) -> &'static str {
        match self {
            Self::Block => "Drag to set blocks. Air digs.",
            Self::Biome => "Drag to paint. The plants and the land follow the biome.",
            Self::Clear => "Drag to remove plants and buildings.",
            Self::Plant => "Click to plant one, or drag for a row.",
            Self::Sapling => "Click just above dirt to grow a tree.",
            Self::Raise => "Drag or hold to raise the ground.",
            Self::Lower => "Drag or hold to dig. The sea and lakes run in.",
            Self::Flatten => "Drag to level the ground to where you begin.",
            Self::Smooth => "Drag or hold to smooth the ground.",
            Self::Restore => "Drag to give blocks back to the generator.",
        }
    }
}

pub struct Brush {
    pub mode: Mode,
    /// One of its mode's choices.
    pub name: String,
    /// In blocks.
    pub width: u32,
    /// From 0 to 1, for sculpting.
    pub strength: f64,
}

impl Default for Brush {
    fn default() -> Self {
        Self { mode: Mode::Block, name: String::new(), width: 16, strength: 0.5 }
    }
}

impl Brush {
    /// The level of the cells that it works on. None is much finer than a pixel.
    fn level(&self, zoom: f64) -> u8 {
        let shown = if self.mode.is_fine() || zoom <= 2.0 { 0 } else { zoom as u8 - 1 };
        level_for(self.width.into()).max(shown)
    }

    /// What it does at a place, if it sculpts.
    pub fn touch(&self, centre: Position, zoom: f64) -> Option<Touch> {
        let radius = f64::from(self.width) / 2.0;
        // A continent's mountains are far less steep than a hill.
        let metres = self.strength * (RISE * radius).min(radius.sqrt() / 2.0);
        let tool = match self.mode {
            Mode::Raise => SculptTool::Raise(metres),
            Mode::Lower => SculptTool::Lower(metres),
            Mode::Flatten => SculptTool::Flatten(0.0),
            Mode::Smooth => SculptTool::Smooth(self.strength),
            _ => return None,
        };
        Some(Touch { centre, radius, tool, level: self.level(zoom) })
    }

    /// Continues a stroke from `last`, and returns the new end of the stroke. `world` has no edits.
    pub fn draw(
        &self,
        world: &World,
        edits: &mut UndoableEdits,
        last: Option<Position>,
        to: Position,
        zoom: f64,
    ) -> Result<Position, Error> {
        let current = &edits.current;
        let swept = || self.swept(last.unwrap_or(to), to, self.level(zoom));
        let paint = |aspect: Aspect| {
            Ok(current.covering(aspect, &swept(), Some(world.mark(aspect, &self.name)?)))
        };
        let single = |edit: Edit| {
            edit.changes(world, current, &|at| Ok(world.chunk_with(current, at).into()))
        };
        let changes = match (self.mode, last) {
            (Mode::Block, _) => paint(Aspect::Block),
            (Mode::Biome, _) => paint(Aspect::Biome),
            (Mode::Clear, _) => Ok(current.clearing(&swept())),
            (Mode::Restore, _) => Ok(current.restoring(&swept())),
            (Mode::Plant, Some(last)) if last.distance(to) < self.row_step(world) => {
                return Ok(last);
            }
            (Mode::Plant, _) => single(Edit::Plant(to, &self.name)),
            (Mode::Sapling, None) => single(Edit::Sapling(to.block)),
            _ => return Ok(last.unwrap_or(to)),
        };
        edits.make(&changes?).map(|()| to)
    }

    /// The brush's centre: a block's middle if its width is odd, and otherwise a block's corner.
    pub fn centre(&self, pointer: Position) -> Position {
        match self.width % 2 {
            _ if self.mode == Mode::Plant || self.mode.sculpts() => pointer,
            0 if self.mode.has_width() => Position::corner(pointer.moved(0.5, 0.5).block),
            _ => Position::centre(pointer.block),
        }
    }

    fn row_step(&self, world: &World) -> f64 {
        let species = world.species().iter().find(|species| species.name == self.name);
        species.map_or(0.0, |species| species.largest[0]).max(1.5)
    }

    /// The cells whose centres lie within half its width of a line.
    fn swept(&self, from: Position, to: Position, level: u8) -> Footprint {
        /// A line of more cells comes from a jump of the camera, and is not painted.
        const LONGEST: f64 = 8192.0;
        let (from, to) = (self.centre(from), self.centre(to));
        let (side, first) =
            (f64::from(1_u32 << level), [to.block.x, to.block.z].map(|it| it >> level << level));
        let line = glam::DVec2::from(from.offset_from(to)) / side;
        let line = if line.length() > LONGEST { glam::DVec2::ZERO } else { line };
        let corner =
            glam::DVec2::from(to.offset_from(Position::corner(Block::new(first[0], first[1]))))
                / side;
        let radius = f64::from(self.width) / 2.0 / side;
        let span = |low: f64, high: f64| (low - radius - 1.0) as i64..=(high + radius + 1.0) as i64;
        let mut cells = Vec::new();
        for row in span(line.y.min(0.0), line.y.max(0.0)) {
            // Only the part of the line that is near this row can reach it.
            let [a, b] = [(-1.0, 0.0), (1.0, 1.0)].map(|(side, end): (f64, f64)| {
                let along = (row as f64 + side * (radius + 1.0)) / line.y;
                line.x * if line.y == 0.0 { end } else { along.clamp(0.0, 1.0) }
            });
            for column in span(a.min(b), a.max(b)) {
                let point = glam::DVec2::new(column as f64, row as f64) + 0.5 - corner;
                let along = (point.dot(line) / line.length_squared().max(1e-9)).clamp(0.0, 1.0);
                let at = Block::new(first[0] + (column << level), first[1] + (row << level));
                if point.distance(line * along) <= radius && at.is_in_world() {
                    cells.push(at);
                }
            }
        }
        Footprint { level, cells }
    }
}
