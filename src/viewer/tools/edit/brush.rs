//! The brush: its modes, and the edits that a stroke makes.

use crate::edit::{Aspect, Change, Edit};
use crate::error::Error;
use crate::layer::Layer;
use crate::math::{coords::Block, position::Position};
use crate::viewer::library::edits::UndoableEdits;
use crate::world::World;

pub const WIDEST: u32 = 128;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Block,
    Biome,
    Clear,
    Plant,
    Sapling,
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
        all.into_iter().filter(|it| it.1).map(|it| it.0).collect()
    }

    pub fn choices(self, world: &World) -> Vec<Choice> {
        let labels = |aspect: Aspect| {
            aspect.labels(world).into_iter().map(|it| (it.name, it.color)).collect()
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

    /// The layer on which its work shows.
    pub fn layer(self, world: &World) -> Option<&Layer> {
        match self {
            Self::Block | Self::Sapling | Self::Restore => {
                world.layer(world.looks().opening_layer).ok()
            }
            _ => world.layers().first(),
        }
    }

    pub fn help(self) -> &'static str {
        match self {
            Self::Block => "Drag to set blocks. Air digs.",
            Self::Biome => "Drag to paint. Plants that do not live there go.",
            Self::Clear => "Drag to remove plants.",
            Self::Plant => "Click to plant one, or drag for a row.",
            Self::Sapling => "Click just above dirt to grow a tree.",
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
}

impl Default for Brush {
    fn default() -> Self {
        Self { mode: Mode::Block, name: String::new(), width: 16 }
    }
}

impl Brush {
    /// Continues a stroke from `last`, and returns the new end of the stroke.
    pub fn draw(
        &self,
        world: &World,
        edits: &mut UndoableEdits,
        last: Option<Position>,
        to: Position,
    ) -> Result<Position, Error> {
        let edit = match (self.mode, last) {
            (Mode::Block, _) => Edit::Block(to.block, &self.name),
            (Mode::Biome, _) => Edit::Biome(to.block, &self.name),
            (Mode::Clear, _) => Edit::RemovePlants(to.block),
            (Mode::Restore, _) => Edit::Restore(to.block),
            (Mode::Plant, Some(last)) if last.distance(to) < self.row_step(world) => {
                return Ok(last);
            }
            (Mode::Plant, _) => Edit::Plant(to, &self.name),
            (Mode::Sapling, Some(last)) => return Ok(last),
            (Mode::Sapling, None) => Edit::Sapling(to.block),
        };
        let painted = |at: Block| edits.current.id_at(world, at, Aspect::Block);
        let mut changes = edit.changes(world, &painted, &|at| world.chunk(at).map(Into::into))?;
        if self.mode.has_width() {
            let blocks = self.swept(last.unwrap_or(to), to);
            let at_each = |at: Block| changes.iter().map(move |it| Change { at, ..it.clone() });
            changes = blocks.into_iter().flat_map(at_each).collect();
        }
        edits.make(&changes).map(|()| to)
    }

    /// The brush's centre: a block's middle if its width is odd, and otherwise a block's corner.
    pub fn centre(&self, pointer: Position) -> Position {
        match self.width % 2 {
            _ if self.mode == Mode::Plant => pointer,
            0 if self.mode.has_width() => Position::corner(pointer.moved(0.5, 0.5).block),
            _ => Position::centre(pointer.block),
        }
    }

    fn row_step(&self, world: &World) -> f64 {
        let species = world.species().iter().find(|species| species.name == self.name);
        species.map_or(0.0, |species| species.largest[0]).max(1.5)
    }

    /// The blocks whose centres lie within half its width of a line.
    fn swept(&self, from: Position, to: Position) -> Vec<Block> {
        /// A longer line comes from a jump of the camera, and is not painted.
        const LONGEST: f64 = 8192.0;
        let (from, to) = (self.centre(from), self.centre(to));
        let line = glam::DVec2::from(from.offset_from(to));
        let line = if line.length() > LONGEST { glam::DVec2::ZERO } else { line };
        let (radius, corner) = (f64::from(self.width) / 2.0, glam::DVec2::from(to.fraction));
        let span = |low: f64, high: f64| (low - radius - 1.0) as i64..=(high + radius + 1.0) as i64;
        let mut blocks = Vec::new();
        for row in span(line.y.min(0.0), line.y.max(0.0)) {
            // Only the part of the line that is near this row can reach it.
            let [a, b] = [(-1.0, 0.0), (1.0, 1.0)].map(|(side, end): (f64, f64)| {
                let along = (row as f64 + side * (radius + 1.0)) / line.y;
                line.x * if line.y == 0.0 { end } else { along.clamp(0.0, 1.0) }
            });
            for column in span(a.min(b), a.max(b)) {
                let point = glam::DVec2::new(column as f64, row as f64) + 0.5 - corner;
                let along = (point.dot(line) / line.length_squared().max(1e-9)).clamp(0.0, 1.0);
                let at = Block::new(to.block.x + column, to.block.z + row);
                if point.distance(line * along) <= radius && at.is_in_world() {
                    blocks.push(at);
                }
            }
        }
        blocks
    }
}
