//! The files of one export, which take the place of an earlier one's together or not at all.
//!
//! First the sidecar becomes a note that the export is unfinished. Then all the old files are moved
//! away, then the new ones are moved in, and the real sidecar comes last. So wherever a kill
//! strikes, no old file lies beside a new one, and the note tells the next export which are its own.

use super::error::{ExportError, writing};
use super::file::{Output, folder_of, resolve_links};
use super::temp_file::{COMMITS, PartFolder};
use std::collections::hash_map::{Entry, HashMap};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

/// Files that are written under hidden names and renamed together. Dropping it removes them.
pub struct Batch {
    /// The folder in which files wait. It exists, although their own folders may not yet.
    folder: PathBuf,
    /// The hidden folders, one for each real folder. A link may lead to another disk, which no
    /// rename can reach.
    parts: HashMap<PathBuf, PartFolder>,
    files: Vec<Staged>,
}

struct Staged {
    hidden: PathBuf,
    /// The path as the user gave it, and with its links resolved.
    path: PathBuf,
    target: PathBuf,
}

/// What a commit changes besides the batch's own files.
pub struct Commit<'a> {
    pub sidecar_path: &'a Path,
    pub sidecar: &'a str,
    /// The sidecar's text during the commit. A shard that joins others of its export needs none.
    pub unfinished: Option<&'a str>,
    /// Files of the earlier export that no new one replaces.
    pub stale: &'a [PathBuf],
}

enum Undo {
    Rename { from: PathBuf, to: PathBuf },
    Remove(PathBuf),
    RemoveFolder(PathBuf),
}

impl Batch {
    pub fn new(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), parts: HashMap::new(), files: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.files.len()
    }

    /// Adds a file, which the caller fills and closes.
    pub fn create(&mut self, path: &Path) -> Result<Output, ExportError> {
        let (staged, output) = self.stage(path)?;
        self.files.push(staged);
        Ok(output)
    }

    fn stage(&mut self, path: &Path) -> Result<(Staged, Output), ExportError> {
        let hidden = self.hidden_name(path, path.is_symlink()).map_err(writing(path))?;
        let file = File::create_new(&hidden).map_err(writing(path))?;
        let target = resolve_links(path);
        let output = Output::new(file, path, &target);
        Ok((Staged { hidden, path: path.to_owned(), target }, output))
    }

    fn stage_text(&mut self, path: &Path, text: &str) -> Result<Staged, ExportError> {
        let (staged, mut output) = self.stage(path)?;
        output.put(text.as_bytes())?;
        output.close().map(|()| staged)
    }

    fn hidden_name(&mut self, path: &Path, follows_link: bool) -> io::Result<PathBuf> {
        let folder =
            if follows_link { folder_of(&resolve_links(path)).into() } else { self.folder.clone() };
        Ok(match self.parts.entry(folder) {
            Entry::Occupied(known) => known.into_mut().new_name(),
            Entry::Vacant(new) => {
                let part = PartFolder::create(new.key())?;
                new.insert(part).new_name()
            }
        })
    }

    /// Gives the files their real names. `go_on` is asked before each rename, and any error rolls
    /// all of them back.
    pub fn commit(
        &mut self,
        commit: &Commit,
        go_on: &mut dyn FnMut() -> Result<(), ExportError>,
    ) -> Result<(), ExportError> {
        let (_committing, mut undos) = (COMMITS.read(), Vec::new());
        let renamed = self.rename_all(commit, go_on, &mut undos);
        if renamed.is_err() {
            // If a step fails, the sidecar must go on saying that the export is unfinished.
            let _ = undos.into_iter().rev().try_for_each(Undo::run);
        }
        renamed
    }

    fn rename_all(
        &mut self,
        &Commit { sidecar_path, sidecar, unfinished, stale }: &Commit,
        go_on: &mut dyn FnMut() -> Result<(), ExportError>,
        undos: &mut Vec<Undo>,
    ) -> Result<(), ExportError> {
        let (sidecar, files) =
            (self.stage_text(sidecar_path, sidecar)?, std::mem::take(&mut self.files));
        if let Some(text) = unfinished {
            let note = self.stage_text(sidecar_path, text)?;
            go_on()?;
            undos.push(self.replace(note).map_err(writing(sidecar_path))?);
        }
        let replaced = files.iter().filter(|it| it.target.is_file());
        let replaced = replaced.map(|it| (&it.path, &it.target, it.path.is_symlink()));
        for (path, old, follows_link) in replaced.chain(stale.iter().map(|it| (it, it, false))) {
            go_on()?;
            let backup = self.hidden_name(path, follows_link).map_err(writing(path))?;
            fs::rename(old, &backup).map_err(writing(path))?;
            undos.push(Undo::Rename { from: backup, to: old.clone() });
        }
        for Staged { hidden, path, target } in files {
            go_on()?;
            create_folders(folder_of(&target), undos)
                .and_then(|()| fs::rename(hidden, &target))
                .map_err(writing(&path))?;
            undos.push(Undo::Remove(target));
        }
        go_on()?;
        fs::rename(sidecar.hidden, sidecar.target).map_err(writing(sidecar_path))
    }

    /// Renames a file over another, so that its name is never free.
    fn replace(&mut self, Staged { hidden, path, target }: Staged) -> io::Result<Undo> {
        let undo = if target.exists() {
            let backup = self.hidden_name(&path, path.is_symlink())?;
            fs::copy(&target, &backup)?;
            Undo::Rename { from: backup, to: target.clone() }
        } else {
            Undo::Remove(target.clone())
        };
        fs::rename(hidden, target).map(|()| undo)
    }
}

fn create_folders(folder: &Path, undos: &mut Vec<Undo>) -> io::Result<()> {
    if !folder.is_dir() {
        folder.parent().map_or(Ok(()), |parent| create_folders(parent, undos))?;
        fs::create_dir(folder)?;
        undos.push(Undo::RemoveFolder(folder.to_owned()));
    }
    Ok(())
}

impl Undo {
    fn run(self) -> io::Result<()> {
        match self {
            Self::Rename { from, to } => fs::rename(from, to),
            Self::Remove(path) => fs::remove_file(path),
            Self::RemoveFolder(path) => fs::remove_dir(path),
        }
    }
}
