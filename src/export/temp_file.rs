//! The hidden `.vastmap-*.part` files and folders that hold unfinished work.
//!
//! A process keeps a lock on each of its part files, and the system releases it however the process
//! ends. So a part file that can be locked is abandoned, and anyone may remove it.

use same_file::Handle;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock};
use tempfile::TempPath;

const PREFIX: &str = ".vastmap-";
const SUFFIX: &str = ".part";
const FOLDER_SUFFIX: &str = "-files.part";
const RANDOM_CHARS: usize = 6;
/// Whoever holds this part file may rename an export's files in its folder.
const FOLDER_LOCK: &str = ".vastmap-commit.part";

/// This process's part files.
static LIVE: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
/// Held for reading while part folders have files that a rollback would need.
pub(super) static COMMITS: RwLock<()> = RwLock::new(());

/// A locked part file. Dropping it removes it.
pub struct PartFile {
    // It comes before the file, so that the name is removed before the lock is released.
    path: TempPath,
    file: File,
    _listed: Listed,
}

impl PartFile {
    /// It first removes what dead processes have left in the folder.
    pub fn create(folder: &Path) -> io::Result<Self> {
        remove_abandoned(folder);
        let create = |path: &Path| {
            let file = File::options().write(true).create_new(true).open(path)?;
            // This error makes the builder try another name.
            if lock(&file, path)? { Ok(file) } else { Err(io::ErrorKind::AlreadyExists.into()) }
        };
        let mut builder = tempfile::Builder::new();
        let builder = builder.prefix(PREFIX).suffix(SUFFIX).rand_bytes(RANDOM_CHARS);
        let (file, path) = builder.make_in(folder, create)?.into_parts();
        Ok(Self { _listed: Listed::new(&path), path, file })
    }

    /// Waits until no other export is renaming files in the folder, and keeps them out.
    pub fn lock_folder(folder: &Path) -> io::Result<Self> {
        let path = folder.join(FOLDER_LOCK);
        loop {
            let file = File::options().write(true).create(true).truncate(false).open(&path)?;
            if lock(&file, &path)? {
                let path = TempPath::try_from_path(path)?;
                return Ok(Self { _listed: Listed::new(&path), path, file });
            }
        }
    }

    pub fn file(&self) -> &File {
        &self.file
    }

    pub fn rename(self, to: &Path) -> io::Result<()> {
        Ok(self.path.persist(to)?)
    }

    /// Fails if the name is taken.
    pub fn rename_to_new(self, to: &Path) -> io::Result<()> {
        Ok(self.path.persist_noclobber(to)?)
    }
}

/// A folder for many files, which one part file's lock covers. Dropping it removes it.
pub struct PartFolder {
    path: PathBuf,
    names_given: usize,
    _owner: PartFile,
}

impl PartFolder {
    pub fn create(folder: &Path) -> io::Result<Self> {
        let owner = PartFile::create(folder)?;
        let path = with_suffix(&owner.path, SUFFIX, FOLDER_SUFFIX);
        fs::create_dir(&path)?;
        Ok(Self { path, names_given: 0, _owner: owner })
    }

    pub fn new_name(&mut self) -> PathBuf {
        self.names_given += 1;
        self.path.join(self.names_given.to_string())
    }
}

impl Drop for PartFolder {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.path);
    }
}

/// An entry in [`LIVE`].
struct Listed(PathBuf);

impl Listed {
    fn new(path: &Path) -> Self {
        live().push(path.to_owned());
        Self(path.to_owned())
    }
}

impl Drop for Listed {
    fn drop(&mut self) {
        live().retain(|path| *path != self.0);
    }
}

fn live() -> MutexGuard<'static, Vec<PathBuf>> {
    LIVE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes this process's part files and ends it, without waiting for the work that fills them.
pub fn remove_all_and_exit(code: i32) -> ! {
    let _no_commit = COMMITS.write();
    let live = live();
    // Another process may hold a folder's lock by now.
    live.iter().filter(|path| !path.ends_with(FOLDER_LOCK)).for_each(|path| remove(path));
    std::process::exit(code)
}

/// Removes the part files and folders that no process holds.
pub fn remove_abandoned(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let (name, path) = (entry.file_name(), entry.path());
        let random = name.to_str().and_then(|name| {
            let rest = name.strip_prefix(PREFIX)?;
            rest.strip_suffix(FOLDER_SUFFIX).or(rest.strip_suffix(SUFFIX))
        });
        let Some(random) = random.filter(|it| it.len() == RANDOM_CHARS) else { continue };
        let owner = folder.join(format!("{PREFIX}{random}{SUFFIX}"));
        if entry.file_type().is_ok_and(|it| it.is_dir()) && !owner.is_file() {
            let _ = fs::remove_dir_all(path);
        } else if entry.file_type().is_ok_and(|it| it.is_file())
            && let Ok(file) = File::options().write(true).open(&path)
            && file.try_lock().is_ok()
            && has_name(&file, &path).unwrap_or(false)
        {
            remove(&path);
        }
    }
}

/// Removes a part file, after its folder if it has one.
fn remove(path: &Path) {
    let _ = fs::remove_dir_all(with_suffix(path, SUFFIX, FOLDER_SUFFIX));
    let _ = fs::remove_file(path);
}

fn with_suffix(path: &Path, old: &str, new: &str) -> PathBuf {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    path.with_file_name(format!("{}{new}", name.trim_end_matches(old)))
}

/// Waits for a file's lock. It gives false if the last holder removed the file.
fn lock(file: &File, path: &Path) -> io::Result<bool> {
    // On a disk without locks nobody else gets one either, so nothing is taken for abandoned.
    let _ = file.lock();
    has_name(file, path)
}

fn has_name(file: &File, path: &Path) -> io::Result<bool> {
    match Handle::from_path(path) {
        Ok(named) => Ok(named == Handle::from_file(file.try_clone()?)?),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(false),
        Err(error) => Err(error),
    }
}
