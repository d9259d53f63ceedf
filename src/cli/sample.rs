use crate::layer::Encoding;
use crate::math::coords::Block;
use crate::viewer::{launch::Recipe, place::parse_pair};
use serde_json::json;
use std::io::Write;

#[derive(clap::Args)]
pub struct Sample {
    #[command(flatten)]
    recipe: Recipe,
    /// The block
    #[arg(long, value_name = "X,Z", allow_hyphen_values = true, value_parser = parse_pair)]
    at: Block,
    /// Take the biome from the chunk, after small patches were removed
    #[arg(long)]
    authoritative: bool,
}

impl Sample {
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let world = self.recipe.load()?;
        let mut biome = world.biome_at(self.at)?;
        if self.authoritative {
            let id = world.chunk(self.at.chunk(world.chunk_size()))?.biome_at(self.at);
            biome = id.and_then(|id| world.biome(id)).unwrap_or(biome);
        }
        let mut object =
            json!({ "x": self.at.x, "z": self.at.z, "biome": biome.name, "biome_id": biome.id });
        for layer in &world.layers()[1..] {
            let value = world.sample(layer.name, self.at)?;
            object[layer.name] =
                if layer.encoding == Encoding::Id { json!(value as u8) } else { json!(value) };
        }
        Ok(writeln!(out, "{object}")?)
    }
}
