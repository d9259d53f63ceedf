//! Writes a file beside its target and renames it, so a failure leaves what was there before.

use super::ExportError;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

pub struct NewFile {
    path: PathBuf,
    writer: BufWriter<NamedTempFile<File>>,
}

/// Turns an I/O error into one that names the file.
pub fn writing<E: Into<io::Error>>(path: &Path) -> impl Fn(E) -> ExportError {
    move |cause| ExportError::Write { path: path.to_owned(), cause: cause.into() }
}

impl NewFile {
    pub fn create(path: &Path) -> Result<Self, ExportError> {
        // Renaming would replace a link or a device instead of writing through it.
        let target = std::fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        if target.metadata().is_ok_and(|existing| !existing.is_file()) {
            return Err(writing(path)(io::Error::other("it exists and is not a plain file")));
        }
        let folder = target
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty())
            .unwrap_or(Path::new("."));
        let create = |name: &Path| File::options().write(true).create_new(true).open(name);
        let file =
            tempfile::Builder::new().prefix(".vastmap-").suffix(".part").make_in(folder, create);
        Ok(Self {
            writer: BufWriter::with_capacity(1 << 18, file.map_err(writing(path))?),
            path: target,
        })
    }

    pub fn set_permissions(&self, permissions: std::fs::Permissions) -> io::Result<()> {
        self.writer.get_ref().as_file().set_permissions(permissions)
    }

    /// Gives the file its name, replacing any other.
    pub fn finish(self) -> Result<(), ExportError> {
        self.persist(|file, path| file.persist(path))
    }

    /// Gives the file its name, unless that is taken.
    pub fn finish_new(self) -> Result<(), ExportError> {
        self.persist(|file, path| file.persist_noclobber(path))
    }

    fn persist(
        self,
        rename: fn(NamedTempFile, &Path) -> Result<File, tempfile::PersistError>,
    ) -> Result<(), ExportError> {
        let file = self.writer.into_inner().map_err(writing(&self.path))?;
        file.as_file().sync_all().map_err(writing(&self.path))?;
        rename(file, &self.path).map(drop).map_err(writing(&self.path))
    }
}

impl Write for NewFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}
