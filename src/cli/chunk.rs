//! `vastmap chunk`: prints chunks as JSON Lines or as text.

use super::{area::parse_size, messages::Usage};
use crate::chunk::{Chunk, section::Section};
use crate::export::json;
use crate::launch::{WorldArgs, parse_pair};
use crate::math::coords::{Block, ChunkCoord};
use crate::world::World;
use clap::ColorChoice;
use std::io::{self, IsTerminal, Write};

/// A row of chunks is held in memory until its lines are printed.
const MAX_LETTERS_ACROSS: i64 = 65_536;

#[derive(clap::Args)]
pub struct Chunks {
    #[command(flatten)]
    world_args: WorldArgs,
    /// The top-left chunk; with --text, the one where the world starts unless given
    #[arg(long, value_name = "CX,CZ", allow_hyphen_values = true, value_parser = parse_pair)]
    #[arg(required_unless_present = "text")]
    chunk: Option<Block>,
    /// How many chunks across and down
    #[arg(long, value_name = "WxH", default_value = "1x1", value_parser = parse_size)]
    count: [u32; 2],
    /// Print a character for each block instead: the block's own, or its biome's initial
    #[arg(long)]
    text: bool,
    /// When to colour the text; `auto` does so on a terminal, unless NO_COLOR is set
    #[arg(long, value_name = "WHEN", default_value = "auto", requires = "text")]
    color: ColorChoice,
}

impl Chunks {
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let world = super::edits::load(&self.world_args)?;
        let first = match self.chunk {
            Some(pair) => ChunkCoord::new(pair.x, pair.z),
            None => world.start().unwrap_or_default().chunk(world.chunk_size()),
        };
        let [width, height] = self.count.map(i64::from);
        let letters = width * i64::from(world.chunk_size());
        if self.text && letters > MAX_LETTERS_ACROSS {
            let message =
                format!("lines of {letters} characters are over the limit of {MAX_LETTERS_ACROSS}");
            return Err(Usage(message).into());
        }
        // Refuse a block of chunks that leaves the world before printing any of it.
        world.chunk(ChunkCoord::new(first.x + width - 1, first.z + height - 1))?;
        for z in first.z..first.z + height {
            let row = (first.x..first.x + width).map(|x| ChunkCoord::new(x, z));
            if self.text {
                let chunks = row.map(|coord| world.chunk(coord));
                let glyphs = chunks.map(|chunk| chunk.map(|chunk| Glyphs::of(&chunk)));
                let glyphs = glyphs.collect::<Result<Vec<_>, _>>()?;
                Glyphs::write(&world, &glyphs, self.is_colored(), out)?;
            } else {
                for coord in row {
                    writeln!(out, "{}", json::chunk(&world, coord)?)?;
                }
            }
        }
        Ok(())
    }

    fn is_colored(&self) -> bool {
        let is_declined = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        match self.color {
            ColorChoice::Auto => io::stdout().is_terminal() && !is_declined,
            choice => choice == ColorChoice::Always,
        }
    }
}

/// What text shows of a chunk.
struct Glyphs {
    ids: Vec<u8>,
    /// By id, if the ids are blocks and not biomes.
    letters: Option<&'static [char]>,
}

impl Glyphs {
    fn of(chunk: &Chunk) -> Self {
        let ids = chunk.section().map_or(chunk.biomes(), Section::blocks).to_vec();
        Self { ids, letters: chunk.section().map(|section| section.letters) }
    }

    /// Chunks side by side.
    fn write(
        world: &World,
        chunks: &[Self],
        is_colored: bool,
        out: &mut impl Write,
    ) -> anyhow::Result<()> {
        let mut looks = [('?', [0; 3]); 256];
        if let Some(letters) = chunks[0].letters {
            for (label, letter) in
                world.blocks().map_or(&[][..], |it| it.labels()).iter().zip(letters)
            {
                looks[usize::from(label.id)] = (*letter, label.color);
            }
        } else {
            for biome in world.biomes() {
                looks[usize::from(biome.id)] =
                    (biome.name.chars().next().unwrap_or('?'), biome.color);
            }
        }
        let size = world.chunk_size() as usize;
        for row in 0..size {
            let mut shown = None;
            for id in chunks.iter().flat_map(|chunk| &chunk.ids[row * size..][..size]) {
                let (letter, color) = looks[usize::from(*id)];
                if is_colored && shown.replace(color) != Some(color) {
                    let ([red, green, blue], [r, g, b]) = (color, color.map(|it| it / 3 * 2));
                    write!(out, "\x1b[38;2;{r};{g};{b};48;2;{red};{green};{blue}m")?;
                }
                write!(out, "{letter}")?;
            }
            writeln!(out, "{}", if is_colored { "\x1b[0m" } else { "" })?;
        }
        Ok(())
    }
}
