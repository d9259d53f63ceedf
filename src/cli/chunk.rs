use super::parse_size;
use crate::chunk::{Chunk, Plant, SpawnPlot};
use crate::math::coords::{Block, ChunkCoord};
use crate::viewer::{launch::Recipe, place::parse_pair};
use crate::world::World;
use serde_json::{Value, json};
use std::io::Write;

#[derive(clap::Args)]
pub struct Chunks {
    #[command(flatten)]
    recipe: Recipe,
    /// The top-left chunk
    #[arg(long, value_name = "CX,CZ", allow_hyphen_values = true, value_parser = parse_pair)]
    chunk: Block,
    /// How many chunks across and down
    #[arg(long, value_name = "WxH", default_value = "1x1", value_parser = parse_size)]
    count: [u32; 2],
}

impl Chunks {
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let world = self.recipe.load()?;
        let (first, [width, height]) = (self.chunk, self.count.map(i64::from));
        // Refuse a block of chunks that leaves the world before printing any of it.
        world.chunk(ChunkCoord::new(first.x + width - 1, first.z + height - 1))?;
        for z in first.z..first.z + height {
            for x in first.x..first.x + width {
                writeln!(out, "{}", to_json(&world, &world.chunk(ChunkCoord::new(x, z))?))?;
            }
        }
        Ok(())
    }
}

fn to_json(world: &World, chunk: &Chunk) -> Value {
    let plant = |plant: &Plant| {
        let Plant { id, x, z, size, yaw, spacing, .. } = plant;
        let species = &world.species()[usize::from(plant.species)].name;
        json!({ "id": id, "species": species, "x": x, "z": z, "size": size, "yaw": yaw, "spacing": spacing })
    };
    let spawn_plot = |it: &SpawnPlot| {
        let name = world.biome(it.biome).map(|biome| &biome.name);
        json!({ "plot": it.plot, "biome": name, "biome_id": it.biome, "weight": it.weight })
    };
    json!({
        "chunk": [chunk.coord().x, chunk.coord().z],
        "size": chunk.size(),
        "biomes": chunk.biomes(),
        "plants": chunk.plants().iter().map(plant).collect::<Value>(),
        "spawn_plots": chunk.spawn_plots().iter().map(spawn_plot).collect::<Value>(),
    })
}
