//! What a user or a game asks to change, checked against the world.

use super::sculpt::{SculptTool, Touch};
use crate::chunk::Chunk;
use crate::edit::{Aspect, Change, Edits, Mark, Slot, brush::Footprint};
use crate::error::Error;
use crate::life::species::Species;
use crate::math::coords::{Block, ChunkCoord};
use crate::math::position::Position;
use crate::schema::problems::{shorten, suggest};
use crate::world::{World, check_block};
use std::sync::Arc;

/// One change to a world, for [`Edits::add`](crate::Edits::add) or [`Loader::edit`](crate::Loader::edit).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Edit<'a> {
    /// Paints a biome, by name. Its plants and animals follow. A water biome sinks the ground into the sea.
    Biome(Block, &'a str),
    /// Sets a block of a side world, by the name of its label in the `block` layer.
    Block(Block, &'a str),
    /// Removes the plants that stand in a block, generated or planted, and any building on it.
    RemovePlants(Block),
    /// Plants one of a species, to the millimetre. A block holds one, which replaces any earlier.
    /// It is refused in a building, and in deeper water than the species grows in.
    Plant(Position, &'a str),
    /// Grows a tree of blocks in a side world. It needs dirt below and room above, edits included.
    Sapling(Block),
    /// Takes these edits off a block. Those that the world was loaded with stay.
    Restore(Block),
    /// Moves the ground within a radius in metres, in a world with relief. A loader takes a radius of
    /// up to 64.
    Sculpt(Position, f64, SculptTool),
}

impl Edits {
    /// Makes one edit. It is refused if the world has no such name, or past 4,000,000 edits.
    pub fn add(&mut self, world: &World, edit: Edit) -> Result<(), Error> {
        let changes =
            edit.changes(world, self, &|coord| Ok(Arc::new(world.chunk_with(self, coord))))?;
        self.make(&changes).map(drop)
    }
}

impl Edit<'_> {
    /// `world` lacks `edits`. `chunk_at` is asked only for a planting in a world with relief.
    pub(crate) fn changes(
        self,
        world: &World,
        edits: &Edits,
        chunk_at: &dyn Fn(ChunkCoord) -> Result<Arc<Chunk>, Error>,
    ) -> Result<Vec<Change>, Error> {
        let (Self::Biome(at, _)
        | Self::Block(at, _)
        | Self::RemovePlants(at)
        | Self::Plant(Position { block: at, .. }, _)
        | Self::Sculpt(Position { block: at, .. }, ..)
        | Self::Sapling(at)
        | Self::Restore(at)) = self;
        check_block(at)?;
        let change =
            |aspect: Aspect, mark: Option<Mark>| Change { slot: Slot::new(aspect, 0, at), mark };
        Ok(match self {
            Self::Biome(_, name) => {
                vec![change(Aspect::Biome, Some(world.mark(Aspect::Biome, name)?))]
            }
            Self::Block(_, name) => {
                vec![change(Aspect::Block, Some(world.mark(Aspect::Block, name)?))]
            }
            Self::RemovePlants(_) => edits.clearing(&Footprint::of_block(at)),
            Self::Plant(Position { fraction, .. }, name) => {
                let plants: Vec<&Species> =
                    world.species().iter().filter(|species| !species.is_animal()).collect();
                let names: Vec<&str> = plants.iter().map(|species| &*species.name).collect();
                let species = plants[find("plant", name, &names)?];
                if world.heights().is_some() {
                    check_ground(species, &*chunk_at(at.chunk(world.chunk_size()))?, at)?;
                }
                let place = fraction.map(|part| ((part * 1000.0).round() as u32).min(999));
                vec![change(Aspect::Plant, Some(Mark::plant(name.into(), place)))]
            }
            Self::Sapling(_) => tree(world, edits, at)?,
            Self::Restore(_) => edits.restoring(&Footprint::of_block(at)),
            Self::Sculpt(centre, radius, tool) => {
                Touch::new(centre, radius, tool)?.changes(world, edits)?
            }
        })
    }
}

fn check_ground(species: &Species, chunk: &Chunk, at: Block) -> Result<(), Error> {
    let (footing, max_depth) = (chunk.footing(at), species.max_water_depth);
    let why = if footing.is_built_on {
        "a building stands there".to_owned()
    } else if footing.water_depth > max_depth {
        let needs =
            if max_depth > 0.0 { format!("at most {max_depth} m") } else { "dry ground".into() };
        format!("the water there is {:.1} m deep, and it needs {needs}", footing.water_depth)
    } else {
        return Ok(());
    };
    Err(Error::Edit(format!("no `{}` grows at {},{}: {why}", shorten(&species.name), at.x, at.z)))
}

impl World {
    /// The mark that paints a biome or a block.
    pub(crate) fn mark(&self, aspect: Aspect, name: &str) -> Result<Mark, Error> {
        let labels = self.paints(aspect);
        let names: Vec<&str> = labels.iter().map(|label| &*label.name).collect();
        let id = labels[find(aspect.layer().unwrap_or_default(), name, &names)?].id;
        let biome = self.biome(id).filter(|_| aspect == Aspect::Biome);
        Ok(biome.map_or_else(|| Mark { name: name.into(), detail: 0 }, Mark::of_biome))
    }
}

fn find(sort: &str, name: &str, known: &[&str]) -> Result<usize, Error> {
    known.iter().position(|it| *it == name).ok_or_else(|| {
        Error::Edit(match known {
            [] => format!("this world has no {sort}s"),
            _ => format!("this world has no {sort} `{}`; {}", shorten(name), suggest(name, known)),
        })
    })
}

fn tree(world: &World, edits: &Edits, foot: Block) -> Result<Vec<Change>, Error> {
    let painted = |at: Block| {
        edits.id_at(world, Aspect::Block, at).or_else(|| world.painted(Aspect::Block, at))
    };
    let (blocks, labels) = (world.grow_sapling_among(foot, &painted)?, world.paints(Aspect::Block));
    let change = |(at, id): (Block, u8)| {
        let name = &*labels.iter().find(|label| label.id == id && at.is_in_world())?.name;
        Some(Change {
            slot: Slot::new(Aspect::Block, 0, at),
            mark: Some(Mark { name: name.into(), detail: 0 }),
        })
    };
    Ok(blocks.into_iter().filter_map(change).collect())
}
