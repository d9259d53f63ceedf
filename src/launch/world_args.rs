//! The arguments that name a world (preset or file, seed, overrides), and loading from them.

use super::built_in;
use super::folder::{WorldFolder, stamp};
use super::world_file::{WorldFile, pack, written_seed};
use crate::edit::Edits;
use crate::edit::{self, file::check_file_size};
use crate::error::Error;
use crate::export::file::{Inputs, resolve_links};
use crate::export::sidecar::Provenance;
use crate::math::seed::Seed;
use crate::schema::edit::{Edit, key_path};
use crate::schema::node::{Node, Value};
use crate::schema::{parse::MAX_FILE_BYTES, parse::decode, problems::suggest};
use crate::store::worlds::{Identity, StoredWorld};
use crate::store::{self, Store};
use crate::world::World;
use crate::world::pack::{MAX_PACK_BYTES, Pack, is_pack};
use std::io::Read;
use std::path::{Path, PathBuf};

const DEFAULT_WORLD: &str = "flat";

/// Where a world comes from.
#[derive(Clone, Debug, Default, PartialEq, clap::Args)]
pub struct WorldArgs {
    /// A preset, a recipe, or the path of a world file or a pack [default: flat]
    pub world: Option<PathBuf>,
    /// A whole number or any text, instead of the world file's seed
    #[arg(long, allow_negative_numbers = true, value_parser = check_seed)]
    pub seed: Option<String>,
    /// Change one key of the world file, such as cells.size=48
    #[arg(long = "set", value_name = "KEY=VALUE")]
    pub overrides: Vec<String>,
    /// An edits file, in place of any that the world file names
    #[arg(long, value_name = "FILE")]
    pub edits: Option<PathBuf>,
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

    /// A seed as it was typed, or as the world file in `tree` has it.
    pub fn seed_text(&self, tree: &Node, seed: Seed) -> String {
        let written = match &tree.get("seed").value {
            Value::Text(text) => Some(text.trim().to_owned()),
            Value::Integer(number) => Some(number.to_string()),
            _ => None,
        };
        // A file that is being edited may have another seed, and a field or a command holds only one line.
        let is_usable =
            |text: &String| text.parse().ok() == Some(seed) && !text.contains(char::is_control);
        self.seed.clone().or(written.filter(is_usable)).unwrap_or_else(|| seed.to_string())
    }

    /// What an export records of its world. It omits the folder, which differs between machines.
    pub fn provenance(&self) -> Provenance {
        let world = self.path().file_name().unwrap_or_default().to_string_lossy().into_owned();
        Provenance { world, overrides: self.overrides.clone() }
    }

    /// Whether it is inside the program. A recipe counts as a preset.
    pub fn is_preset(&self) -> bool {
        built_in::names().any(|preset| preset == self.path().as_os_str())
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
        let stored = Store::open_at_home()?.load(&opened, world)?.edits.unwrap_or_default();
        Ok(world
            .edits()
            .next()
            .map_or_else(Edits::default, |saved| Edits::clone(saved))
            .updated(stored))
    }

    pub fn load(&self) -> Result<World, Error> {
        self.load_from(&self.open()?)
    }

    /// The folder in which its file's names are looked up, unless it is a pack. A preset has the
    /// current one, and the images that were dropped on presets.
    pub fn folder(&self) -> WorldFolder {
        let beside = self.file().map(|file| resolve_links(&file).parent().map(Path::to_owned));
        let of_presets = || [Some(".".into()), store::home().ok().map(|home| home.join("images"))];
        let roots = beside.map_or_else(of_presets, |folder| [folder, None]).into_iter().flatten();
        let roots: Vec<PathBuf> =
            roots.map(|root| std::path::absolute(&root).unwrap_or(root)).collect();
        WorldFolder::on_disk(if roots.is_empty() { vec![self.path().into()] } else { roots })
    }

    /// Reads its preset, file or pack.
    pub fn open(&self) -> Result<WorldFile, Error> {
        let stamp = self.file().and_then(|file| stamp(&file));
        let bytes = if self.is_preset() {
            built_in::text(&self.name())?.into()
        } else {
            read_file(self.path())?
        };
        if !is_pack(&bytes) {
            return Ok(WorldFile { bytes, folder: self.folder(), stamp });
        }
        let pack = Pack::read(&bytes)
            .map_err(|why| Error::World(format!("cannot read {}: {why}", self.name())))?;
        Ok(WorldFile { bytes: pack.text.clone().into(), folder: WorldFolder::of_pack(pack), stamp })
    }

    /// The same, without decoding again the images that a folder has read.
    pub fn reopen(&self, earlier: &WorldFolder) -> Result<WorldFile, Error> {
        self.open().map(|file| WorldFile { folder: file.folder.after(earlier), ..file })
    }

    /// The text of its preset, of its file, or of the world file in its pack.
    pub fn read(&self) -> Result<Vec<u8>, Error> {
        Ok(self.open()?.bytes)
    }

    pub fn load_from(&self, file: &WorldFile) -> Result<World, Error> {
        let folder = if self.edits.is_some() { &file.folder.without_edits() } else { &file.folder };
        let mut world = World::load_in(folder, &self.name(), &file.bytes, &self.overrides)?;
        if let Some(seed) = &self.seed {
            world = world.with_seed(seed.parse::<Seed>()?);
        }
        let edits = self.edits.as_ref().map(|path| read_edits(&world, path)).transpose()?;
        Ok(world.with_shared_edits(&edits.unwrap_or_default().into()))
    }

    /// The bytes of a pack that gives the same world without any of these flags.
    pub fn pack(&self, file: &WorldFile, world: &World) -> Result<Vec<u8>, Error> {
        let mut draft = file.draft(world, &self.overrides)?;
        draft.apply(&Vec::from_iter(
            self.seed.iter().map(|seed| Edit::Set(key_path("seed"), written_seed(seed))),
        ));
        pack(&mut draft, world, world.own_edits())
            .map_err(|why| Error::World(format!("cannot pack {}: {why}", self.name())))
    }

    /// The files that its world was made from, other than edits.
    pub fn sources(&self, world: &World) -> Vec<PathBuf> {
        let folder = self.folder();
        let images = world.formulas().images.iter().filter_map(|it| folder.path_of(&it.keys.file));
        self.file().into_iter().chain(images).collect()
    }

    /// All that no command may write over.
    pub fn inputs(&self, world: &World) -> Inputs {
        let named = world.tree().get("edits").text().and_then(|name| self.folder().path_of(name));
        Inputs::new(self.sources(world).into_iter().chain(named).chain(self.edits.clone()))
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

/// Reads one byte past the limit at most, so that a huge file is refused at once. `limit` is given the
/// file's first bytes.
fn read_up_to(path: &Path, limit: fn(&[u8]) -> usize) -> std::io::Result<Vec<u8>> {
    let (mut bytes, mut file) = (Vec::new(), std::fs::File::open(path)?);
    file.by_ref().take(16).read_to_end(&mut bytes)?;
    file.take((limit(&bytes) + 1 - bytes.len()) as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn read_edits(world: &World, path: &Path) -> Result<Edits, Error> {
    let name = path.display().to_string();
    let unreadable = |cause| Error::Edit(format!("cannot read the edits in {name}: {cause}"));
    let size = path.metadata().map_err(|cause| unreadable(cause.to_string()))?.len();
    check_file_size(size).map_err(unreadable)?;
    let bytes = read_up_to(path, |_| edit::file::MAX_FILE_BYTES)
        .map_err(|cause| unreadable(cause.to_string()))?;
    Edits::from_bytes(world, &name, &bytes)
}

fn read_file(path: &Path) -> Result<Vec<u8>, Error> {
    read_up_to(path, |start| if is_pack(start) { MAX_PACK_BYTES } else { MAX_FILE_BYTES }).map_err(
        |cause| {
            let name = path.display().to_string();
            let mut message = format!("cannot read the world file {name}: {cause}");
            if path.extension().is_none() {
                let help = suggest(&name, &Vec::from_iter(built_in::names()));
                message += &format!("\nIt is not a preset either; {help}");
            }
            Error::World(message)
        },
    )
}
