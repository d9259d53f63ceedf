//! Reads the files that a world file names from beside it, or from its pack.

use crate::edit::file::{EditsFile, check_file_size};
use crate::image::{keys::ImageFile, pixels::Pixels};
use crate::import;
use crate::world::{folder::Folder, pack::Pack};
use std::collections::HashMap;
use std::hash::Hash;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

/// A file's length and time of change. `None` if it cannot be seen.
pub type Stamp = Option<(u64, SystemTime)>;

pub fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}

/// Where a world's images and edits are. Clones share what has been read.
#[derive(Clone)]
pub struct WorldFolder {
    place: Place,
    /// Whether it gives the edits that the world file names.
    gives_edits: bool,
}

#[derive(Clone)]
enum Place {
    Disk(Arc<Disk>),
    Pack(Arc<Pack>),
}

/// Each file as it was last read. It is read again only when its stamp has changed.
type Kept<K, V> = Mutex<HashMap<K, (Stamp, Result<V, String>)>>;

struct Disk {
    /// A name means the file in the first of them that has it.
    roots: Vec<PathBuf>,
    images: Kept<ImageFile, Arc<Pixels>>,
    edits: Kept<String, EditsFile>,
}

impl WorldFolder {
    pub fn on_disk(roots: Vec<PathBuf>) -> Self {
        let disk = Disk { roots, images: <_>::default(), edits: <_>::default() };
        Self { place: Place::Disk(disk.into()), gives_edits: true }
    }

    pub fn of_pack(pack: Pack) -> Self {
        Self { place: Place::Pack(pack.into()), gives_edits: true }
    }

    #[must_use]
    pub fn without_edits(&self) -> Self {
        Self { gives_edits: false, ..self.clone() }
    }

    #[must_use]
    pub fn with_edits(&self) -> Self {
        Self { gives_edits: true, ..self.clone() }
    }

    pub fn is_pack(&self) -> bool {
        matches!(self.place, Place::Pack(_))
    }

    /// Shares what an earlier one has read, if it is the same folder.
    #[must_use]
    pub fn after(self, earlier: &Self) -> Self {
        match (&self.place, &earlier.place) {
            (Place::Disk(new), Place::Disk(old)) if new.roots == old.roots => {
                Self { place: earlier.place.clone(), ..self }
            }
            _ => self,
        }
    }

    pub fn stamp_of(&self, name: &str) -> Stamp {
        stamp(&self.path_of(name)?)
    }

    /// Where a file is, or where a new one goes. A pack's have no path.
    pub fn path_of(&self, name: &str) -> Option<PathBuf> {
        if let Place::Disk(disk) = &self.place { Some(disk.path_of(name).1) } else { None }
    }

    /// Whether one of these images has changed since it was read. It forgets all others.
    pub fn has_changed(&self, images: &[ImageFile]) -> bool {
        let Place::Disk(disk) = &self.place else { return false };
        let mut kept = disk.images.lock().unwrap_or_else(PoisonError::into_inner);
        kept.retain(|file, _| images.contains(file));
        kept.iter().any(|(file, (seen, _))| *seen != stamp(&disk.path_of(&file.name).1))
    }
}

impl Disk {
    fn path_of(&self, name: &str) -> (&Path, PathBuf) {
        // A file from Windows may have its separators.
        let mut paths = self.roots.iter().map(|root| (&**root, root.join(name.replace('\\', "/"))));
        let last = paths.next_back().expect("it has a root");
        paths.find(|it| it.1.exists()).unwrap_or(last)
    }

    /// A world file may come from a stranger, so it reads nothing outside its folder, even through a link.
    fn bytes(
        &self,
        name: &str,
        check_size: fn(u64) -> Result<(), String>,
    ) -> Result<Vec<u8>, String> {
        const OUTSIDE: &str = "it must lie in the world file's folder or below it";
        let ((root, path), plain) = (self.path_of(name), name.replace('\\', "/"));
        if !Path::new(&plain)
            .components()
            .all(|it| matches!(it, Component::Normal(_) | Component::CurDir))
        {
            return Err(OUTSIDE.into());
        }
        let told = |cause: std::io::Error| cause.to_string();
        let path = path.canonicalize().map_err(told)?;
        let metadata = path.metadata().map_err(told)?;
        if !path.starts_with(root.canonicalize().map_err(told)?) {
            return Err(format!("it is a link that leads elsewhere; {OUTSIDE}"));
        } else if !metadata.is_file() {
            return Err("it is not a plain file".into());
        }
        check_size(metadata.len())?;
        std::fs::read(path).map_err(told)
    }

    fn kept<K: Hash + Eq, V: Clone>(
        &self,
        kept: &Kept<K, V>,
        (key, name): (K, &str),
        read: impl FnOnce() -> Result<V, String>,
    ) -> Result<V, String> {
        // The lock is not held while a file is decoded, since a frame may want it.
        let (now, lock) =
            (stamp(&self.path_of(name).1), || kept.lock().unwrap_or_else(PoisonError::into_inner));
        let known =
            lock().get(&key).filter(|it| it.0 == now && it.1.is_ok()).map(|it| it.1.clone());
        let outcome = known.unwrap_or_else(read);
        lock().insert(key, (now, outcome.clone()));
        outcome
    }
}

impl Folder for WorldFolder {
    fn image(&self, file: &ImageFile) -> Result<Arc<Pixels>, String> {
        let check_size = |bytes: u64| {
            let excess = || "it is larger than 2 GiB, the limit for an image".into();
            (bytes <= import::MAX_FILE_BYTES).then_some(()).ok_or_else(excess)
        };
        match &self.place {
            Place::Pack(pack) => pack.image(file),
            Place::Disk(disk) => disk.kept(&disk.images, (file.clone(), &file.name), || {
                import::decode(disk.bytes(&file.name, check_size)?, file).map(Arc::new)
            }),
        }
    }

    fn edits(&self, name: &str) -> Result<Option<EditsFile>, String> {
        match &self.place {
            _ if !self.gives_edits => Ok(None),
            Place::Pack(pack) => pack.edits(name),
            Place::Disk(disk) => {
                let read = || EditsFile::read(&disk.bytes(name, check_file_size)?);
                disk.kept(&disk.edits, (name.to_owned(), name), read).map(Some)
            }
        }
    }
}
