//! Writing a world file, and noticing when something else does.

use crate::export::ExportError;
use crate::export::file::{NewFile, writing};
use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// An editor may empty a file before it fills it, so a change is read after this much quiet.
pub const QUIET: Duration = Duration::from_millis(60);
const MAX_LINKS: usize = 40;

/// Asks a sleeping window for a frame, from any thread.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

/// Replaces a file whole or not at all. It keeps its permissions, and links to it stay links.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), ExportError> {
    let target = behind_links(path);
    let permissions = target.metadata().ok().map(|existing| existing.permissions());
    if permissions.as_ref().is_some_and(std::fs::Permissions::readonly) {
        return Err(writing(path)(io::Error::other("it is read-only")));
    }
    let mut file = NewFile::create(&target)?;
    permissions.map(|it| file.set_permissions(it)).transpose().map_err(writing(path))?;
    file.write_all(bytes).map_err(writing(path))?;
    file.finish()
}

/// Unlike `canonicalize`, it also follows a link to a file that does not exist yet.
fn behind_links(path: &Path) -> PathBuf {
    let next = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    let chain = std::iter::successors(Some(path.to_owned()), next);
    chain.take(MAX_LINKS).last().unwrap_or_default()
}

pub struct Watch {
    pub path: PathBuf,
    changed_at: Arc<Mutex<Option<Instant>>>,
    _watcher: Option<RecommendedWatcher>,
}

impl Watch {
    /// Watches the file's folder, since editors replace files. `path` is absolute.
    pub fn new(path: PathBuf, wake: Option<Waker>) -> Self {
        // It may have changed between being read and being watched.
        let changed_at = Arc::new(Mutex::new(Some(Instant::now())));
        let (files, noted) = ([path.clone(), behind_links(&path)], changed_at.clone());
        let names = files.each_ref().map(|file| file.file_name().map(ToOwned::to_owned));
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            let is_ours = |it: &PathBuf| names.iter().any(|name| name.as_deref() == it.file_name());
            let matters = |it: notify::Event| {
                it.need_rescan() || (!it.kind.is_access() && it.paths.iter().any(is_ours))
            };
            if let (true, Ok(mut noted)) = (event.is_ok_and(matters), noted.lock()) {
                *noted = Some(Instant::now());
                wake.iter().for_each(|wake| wake());
            }
        });
        let watcher = watcher.and_then(|mut watcher| {
            for folder in files.iter().filter_map(|file| file.parent()) {
                watcher.watch(folder, RecursiveMode::NonRecursive)?;
            }
            Ok(watcher)
        });
        let warn = |cause: &notify::Error| log::warn!("cannot watch {}: {cause}", path.display());
        Self { _watcher: watcher.inspect_err(warn).ok(), path, changed_at }
    }

    /// `Some(true)` once for each burst of changes, and `Some(false)` while it may still go on.
    pub fn has_settled(&self) -> Option<bool> {
        let mut changed_at = self.changed_at.lock().ok()?;
        changed_at.is_some().then(|| changed_at.take_if(|at| at.elapsed() >= QUIET).is_some())
    }
}
