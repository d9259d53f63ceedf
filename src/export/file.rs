//! Decides which files may be written, and writes one beside its target and renames it, so that a
//! failure leaves what was there before.

pub use super::error::writing;

use super::error::{ExportError, refusal};
use super::temp_file::PartFile;
use crate::store;
use same_file::is_same_file;
use std::fs::File;
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

const MAX_LINKS: usize = 40;

/// The files that a command reads, and so must never replace. The store is always among them.
#[derive(Clone, Debug)]
pub struct Inputs {
    files: Vec<PathBuf>,
    store: Vec<PathBuf>,
}

impl Inputs {
    pub fn new(files: impl IntoIterator<Item = PathBuf>) -> Self {
        let store = store::home().map(|home| resolve_links(&home.join(store::FILE_NAME)));
        let with_journal = |path: PathBuf| {
            let mut journal = path.clone().into_os_string();
            journal.push("-journal");
            [path, journal.into()]
        };
        Self {
            files: files.into_iter().map(|path| resolve_links(&path)).collect(),
            store: store.into_iter().flat_map(with_journal).collect(),
        }
    }

    /// The file that a path leads to, if it may be written. Every writer asks this.
    pub fn check(&self, path: &Path) -> Result<PathBuf, ExportError> {
        // Renaming would replace a link or a device instead of writing through it.
        let target = resolve_links(path);
        let existing = match path.metadata() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            existing => Some(existing.map_err(writing(path))?),
        };
        if existing.as_ref().is_some_and(|it| !it.is_file()) {
            return Err(refusal(path, "it exists and is not a plain file"));
        }
        // The store is never opened here: closing it would release SQLite's locks in this process.
        if self.store.iter().any(|store| is_same_place(store, &target)) {
            return Err(refusal(path, "it is the store, which holds your edits and bookmarks"));
        }
        let is_input = |input: &&PathBuf| {
            is_same_place(input, &target)
                || (existing.is_some()
                    && input.is_file()
                    && is_same_file(input, &target).unwrap_or(false))
        };
        if let Some(input) = self.files.iter().find(is_input) {
            let why = format!("that would replace the input {}", input.display());
            return Err(refusal(path, &why));
        }
        // A rename needs only the folder's permission, so the file's own is tested.
        let is_denied = || {
            let opened = File::options().write(true).open(&target);
            opened.is_err_and(|error| error.kind() == io::ErrorKind::PermissionDenied)
        };
        if existing.is_some_and(|it| it.permissions().readonly() || is_denied()) {
            return Err(refusal(path, "it is read-only"));
        }
        Ok(target)
    }

    /// Replaces a file whole or not at all.
    pub fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), ExportError> {
        let mut file = self.create(path)?;
        file.put(bytes)?;
        file.finish()
    }

    pub fn create(&self, path: &Path) -> Result<NewFile, ExportError> {
        let target = self.check(path)?;
        let part = PartFile::create(folder_of(&target)).map_err(writing(path))?;
        let file = part.file().try_clone().map_err(writing(path))?;
        Ok(NewFile { output: Output::new(file, path, &target), part, target })
    }
}

/// Whether two paths without links have one name in one folder. Neither file need exist.
fn is_same_place(one: &Path, other: &Path) -> bool {
    one.file_name() == other.file_name()
        && is_same_file(folder_of(one), folder_of(other)).unwrap_or(false)
}

/// Resolves links. Unlike `canonicalize`, it also follows a link to a file that does not exist yet.
pub fn resolve_links(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| {
        let next = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
        let chain = std::iter::successors(Some(path.to_owned()), next);
        chain.take(MAX_LINKS).last().unwrap_or_default()
    })
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// An open file under a hidden name. Its errors give the name that it will have.
pub struct Output {
    path: PathBuf,
    writer: BufWriter<File>,
}

impl Output {
    /// It takes the permissions of the `target` that it will replace.
    pub(super) fn new(file: File, path: &Path, target: &Path) -> Self {
        if let Ok(existing) = target.metadata() {
            // Some disks have no permissions to set.
            let _ = file.set_permissions(existing.permissions());
        }
        Self { path: path.to_owned(), writer: BufWriter::with_capacity(1 << 18, file) }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// [`Write::write_all`], with an error that names the file.
    pub fn put(&mut self, bytes: &[u8]) -> Result<(), ExportError> {
        self.write_all(bytes).map_err(writing(&self.path))
    }

    /// Waits until all of it is on the disk.
    pub(super) fn close(self) -> Result<(), ExportError> {
        let file = self.writer.into_inner().map_err(writing(&self.path))?;
        file.sync_all().map_err(writing(&self.path))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

impl Seek for Output {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.writer.seek(to)
    }
}

/// One file that gets its name when it is whole. Dropping it removes it.
pub struct NewFile {
    pub output: Output,
    part: PartFile,
    target: PathBuf,
}

impl NewFile {
    /// For a writer that has no input to protect but the store.
    pub fn create(path: &Path) -> Result<Self, ExportError> {
        Inputs::new([]).create(path)
    }

    pub fn put(&mut self, bytes: &[u8]) -> Result<(), ExportError> {
        self.output.put(bytes)
    }

    /// Gives the file its name, replacing any other.
    pub fn finish(self) -> Result<(), ExportError> {
        self.output.close()?;
        self.part.rename(&self.target).map_err(writing(&self.target))
    }

    /// Gives the file its name, unless that is taken.
    pub fn finish_new(self) -> Result<(), ExportError> {
        self.output.close()?;
        self.part.rename_to_new(&self.target).map_err(writing(&self.target))
    }
}

impl Write for NewFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.output.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}
