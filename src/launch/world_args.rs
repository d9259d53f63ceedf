//! The arguments that name a world (preset or file, seed, overrides), and loading from them.

use crate::edit::Edits;
use crate::edit::{self, file::check_file_size};
use crate::error::Error;
use crate::export::sidecar::Provenance;
use crate::math::seed::Seed;
use crate::schema::{parse::MAX_FILE_BYTES, parse::decode, problems::suggest};
use crate::store::Store;
use crate::store::worlds::{Identity, StoredWorld};
use crate::world::{World, load};
use std::io::Read;
use std::path::{Path, PathBuf};

const DEFAULT_WORLD: &str = "flat";

/// Where a world comes from.
#[derive(Clone, Debug, Default, PartialEq, clap::Args)]
pub struct WorldArgs {
    /// A preset, or the path of a world file [default: flat]
    pub world: Option<PathBuf>,
    /// A whole number or any text, instead of the world file's seed
    #[arg(long, allow_negative_numbers = true, value_parser = check_seed)]
    pub seed: Option<String>,
    /// Change one key of the world file, such as cells.size=48
    #[arg(long = "set", value_name = "KEY=VALUE")]
    pub overrides: Vec<String>,
}

fn check_seed(text: &str) -> Result<String, Error> {
    text.parse::<Seed>().map(|_| text.trim().to_owned())
}

impl WorldArgs {
    pub fn of(world: impl Into<PathBuf>) -> Self {
        Self { world: Some(world.into()), ..Self::default() }
    }

    pub fn path(&self) -> &Path {
        self.world.as_deref().unwrap_or(Path::new(DEFAULT_WORLD))
    }

    pub fn name(&self) -> String {
        self.path().display().to_string()
    }

    /// What an export records of its world. It omits the folder, which differs between machines.
    pub fn provenance(&self) -> Provenance {
        let world = self.path().file_name().unwrap_or_default().to_string_lossy().into_owned();
        Provenance { world, overrides: self.overrides.clone() }
    }

    pub fn is_preset(&self) -> bool {
        World::presets().any(|preset| preset == self.path().as_os_str())
    }

    /// Its file's full path, unless it is a preset.
    pub fn file(&self) -> Option<PathBuf> {
        std::path::absolute(self.path()).ok().filter(|_| !self.is_preset())
    }

    /// The world's key in the store. A file has the same key by whichever path it is reached.
    pub fn identity(&self, world: &World) -> Identity {
        let origin = self.file().map_or_else(|| self.name(), |path| true_name(&path));
        Identity { origin, seed: world.seed() }
    }

    /// The edits that the viewer would show with its world.
    pub fn stored_edits(&self, world: &World) -> anyhow::Result<Edits> {
        let opened = StoredWorld {
            identity: self.identity(world),
            seed_text: self.seed.clone().unwrap_or_else(|| world.seed().to_string()),
            definition: decode(&self.read()?).map_err(Error::World)?.replace("\r\n", "\n"),
            is_tuned: !self.overrides.is_empty(),
            viewport: String::new(),
        };
        Ok(Store::open_at_home()?.load(&opened, world)?.edits.unwrap_or_default())
    }

    pub fn load(&self) -> Result<World, Error> {
        self.load_from(&self.read()?)
    }

    /// The bytes of its preset or file.
    pub fn read(&self) -> Result<Vec<u8>, Error> {
        if self.is_preset() {
            Ok(load::preset_text(&self.name())?.into())
        } else {
            read_file(self.path())
        }
    }

    pub(super) fn load_from(&self, bytes: &[u8]) -> Result<World, Error> {
        let world = World::load(&self.name(), bytes, &self.overrides)?;
        Ok(match &self.seed {
            Some(seed) => world.with_seed(seed.parse::<Seed>()?),
            None => world,
        })
    }
}

/// A full path without links, as far as it exists.
fn true_name(path: &Path) -> String {
    let in_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    let name = path.canonicalize().ok().or_else(in_folder).unwrap_or_else(|| path.into());
    let name = name.display().to_string();
    // Windows puts this before a drive's letter, and nobody would type it.
    let plain = name.strip_prefix(r"\\?\").filter(|rest| rest.get(1..2) == Some(":"));
    plain.unwrap_or(&name).to_owned()
}

/// Reads one byte past the limit at most, so that a huge file is refused at once.
fn read_up_to(path: &Path, limit: usize) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn read_edits(world: &World, path: &Path) -> Result<Edits, Error> {
    let name = path.display().to_string();
    let unreadable = |cause| Error::Edit(format!("cannot read the edits in {name}: {cause}"));
    let size = path.metadata().map_err(|cause| unreadable(cause.to_string()))?.len();
    check_file_size(size).map_err(unreadable)?;
    let bytes = read_up_to(path, edit::file::MAX_FILE_BYTES)
        .map_err(|cause| unreadable(cause.to_string()))?;
    Edits::from_bytes(world, &name, &bytes)
}

fn read_file(path: &Path) -> Result<Vec<u8>, Error> {
    read_up_to(path, MAX_FILE_BYTES).map_err(|cause| {
        let name = path.display().to_string();
        let mut message = format!("cannot read the world file {name}: {cause}");
        if path.extension().is_none() {
            let help = suggest(&name, &World::presets().collect::<Vec<_>>());
            message += &format!("\nIt is not a preset either; {help}");
        }
        Error::World(message)
    })
}
