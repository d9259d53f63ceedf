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
    /// Take the biome and the block from the chunk, which has trees and structures but no tiny patches
    #[arg(long)]
    authoritative: bool,
}

impl Sample {
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let world = self.recipe.load()?;
        let mut biome = world.biome_at(self.at)?;
        let mut block = None;
        if self.authoritative {
            let chunk = world.chunk(self.at.chunk(world.chunk_size()))?;
            biome = chunk.biome_at(self.at).and_then(|id| world.biome(id)).unwrap_or(biome);
            block =
                chunk.section().zip(chunk.index_of(self.at)).map(|(it, index)| it.blocks()[index]);
        }
        let mut object =
            json!({ "x": self.at.x, "z": self.at.z, "biome": biome.name, "biome_id": biome.id });
        for layer in &world.layers()[1..] {
            let value = world.sample(layer.name, self.at)?;
            if layer.encoding != Encoding::Id {
                object[layer.name] = json!(value);
                continue;
            }
            let id = block.filter(|_| layer.name == "block").unwrap_or(value as u8);
            if let Some(label) = layer.labels().iter().find(|label| label.id == id) {
                object[layer.name] = json!(label.name);
                object[format!("{}_id", layer.name)] = json!(id);
            } else {
                object[layer.name] = json!(id);
            }
        }
        Ok(writeln!(out, "{object}")?)
    }
}
