//! Watches the open world file, its images and its edits for changes by other programs.

use crate::export::file::resolve_links;
use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// An editor may empty a file before it fills it, so a change is read only after this long a pause.
pub const QUIET: Duration = Duration::from_millis(60);

/// Asks a sleeping window for a frame, from any thread.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

pub struct Watch {
    pub paths: Vec<PathBuf>,
    changed_at: Arc<Mutex<Option<Instant>>>,
    _watcher: Option<RecommendedWatcher>,
}

impl Watch {
    /// Watches the files' folders, since editors replace files. The paths are absolute.
    pub fn new(paths: Vec<PathBuf>, wake: Option<Waker>) -> Self {
        // It may have changed between being read and being watched.
        let changed_at = Arc::new(Mutex::new(Some(Instant::now())));
        let files: Vec<PathBuf> =
            paths.iter().flat_map(|path| [path.clone(), resolve_links(path)]).collect();
        let names: Vec<_> =
            files.iter().map(|file| file.file_name().map(ToOwned::to_owned)).collect();
        let noted = changed_at.clone();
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
            for folder in files.iter().filter_map(|file| file.parent()).filter(|it| it.is_dir()) {
                watcher.watch(folder, RecursiveMode::NonRecursive)?;
            }
            Ok(watcher)
        });
        let warn = |cause: &notify::Error| log::warn!("cannot watch the world's files: {cause}");
        Self { _watcher: watcher.inspect_err(warn).ok(), paths, changed_at }
    }

    /// `Some(true)` once for each burst of changes, and `Some(false)` while it may still go on.
    pub fn has_settled(&self) -> Option<bool> {
        let mut changed_at = self.changed_at.lock().ok()?;
        changed_at.is_some().then(|| changed_at.take_if(|at| at.elapsed() >= QUIET).is_some())
    }
}
