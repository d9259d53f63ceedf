//! `vastmap check`: validates a world file and describes it.

use crate::launch::WorldArgs;
use crate::layer::{Label, Layer, biome::Biome};
use crate::life::species::Species;
use crate::schema::parse::hex;
use crate::world::{World, warnings::warnings};
use serde_json::{Value, json};
use std::io::Write;

#[derive(clap::Args)]
pub struct Check {
    #[command(flatten)]
    world_args: WorldArgs,
    /// Describe it as one JSON object
    #[arg(long)]
    json: bool,
}

impl Check {
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let world = super::edits::load(&self.world_args)?;
        let layers: Vec<&str> = world.layers().iter().map(Layer::name).collect();
        let (spawn, start) = (
            world
                .generator()
                .blocks
                .as_ref()
                .map(|it| it.spawn_area(world.evaluator()))
                .transpose()?,
            world.start(),
        );
        let blocks = world.blocks().map(Layer::labels);
        let mut warnings: Vec<String> = warnings(&world).into_iter().map(|it| it.message).collect();
        warnings.extend(start.as_ref().err().map(ToString::to_string));
        warnings.iter().for_each(|warning| super::messages::say(format!("warning: {warning}")));
        if self.json {
            let mut object = to_json(&world, &layers);
            object["warnings"] = json!(warnings);
            object["start"] = json!(start.ok().map(|at| [at.x, at.z]));
            if let Some(blocks) = blocks {
                let block =
                    |it: &Label| json!({ "id": it.id, "name": it.name, "color": hex(it.color) });
                object["blocks"] = blocks.iter().map(block).collect();
            }
            if let Some(centre) = spawn {
                object["spawn"] = json!([centre.x, centre.z]);
            }
            return Ok(writeln!(out, "{object}")?);
        }
        let (name, kind, seed) = (self.world_args.name(), world.kind(), world.seed());
        writeln!(out, "{name} is a valid {kind} world with seed {seed}")?;
        writeln!(out, "layers:  {}", layers.join(", "))?;
        if let Some(blocks) = blocks {
            let names: Vec<&str> = blocks.iter().map(|block| block.name.as_str()).collect();
            writeln!(out, "blocks:  {}", names.join(", "))?;
        }
        for (label, place) in [("spawn:  ", spawn), ("start:  ", start.ok())] {
            place.map_or(Ok(()), |at| writeln!(out, "{label} {},{}", at.x, at.z))?;
        }
        for (label, is_animal) in [("plants: ", false), ("animals:", true)] {
            let species = world.species().iter().filter(|species| species.is_animal() == is_animal);
            let names: Vec<&str> = species.map(|species| species.name.as_str()).collect();
            if !names.is_empty() {
                writeln!(out, "{label} {}", names.join(", "))?;
            }
        }
        let shares = world.biome_shares();
        if shares.is_of_island {
            writeln!(out, "shares:  of the area around the land, since the rest is sea")?;
        }
        writeln!(out, "\n id  colour   about  biome")?;
        for Biome { id, name, color, .. } in world.biomes() {
            let percent = 100.0 * shares.by_id[usize::from(*id)];
            writeln!(out, "{id:3}  {} {percent:5.1}%  {name}", hex(*color))?;
        }
        Ok(())
    }
}

fn to_json(world: &World, layers: &[&str]) -> Value {
    let biome = |it: &Biome| json!({ "id": it.id, "name": it.name, "color": hex(it.color), "data": it.data });
    let species = |it: &Species| json!({ "name": it.name, "shape": it.shape, "animal": it.is_animal(), "color": hex(it.color), "data": it.data });
    json!({
        "kind": world.kind(),
        "seed": world.seed().to_string(),
        "layers": layers,
        "biomes": world.biomes().iter().map(biome).collect::<Value>(),
        "species": world.species().iter().map(species).collect::<Value>(),
        "chunk_size": world.chunk_size(),
        "plot_size": world.plot_size(),
    })
}
