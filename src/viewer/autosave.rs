//! Writes the session and any unsaved work to disk in the background, for recovery after a crash.
//!
//! Each window has a file in `recovery`, and holds a lock beside it. The system frees the lock when
//! the process ends, so a file whose lock is free was left by a window that is gone.

use super::library::write_queue::Write;
use super::session::{Session, Unsaved};
use crate::export::file::NewFile;
use crate::task::Task;
use anyhow::Context;
use serde::{Deserialize, Serialize};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};
use std::time::Duration;

/// Unsaved work, which would be lost if the window ended now.
#[derive(Clone, Debug, Default)]
pub struct Recovery {
    pub design: Option<Unsaved>,
    /// Writes that the store has refused.
    pub writes: Vec<Arc<Write>>,
}

#[derive(Serialize, Deserialize)]
struct RecoveryFile<W> {
    design: Option<Unsaved>,
    writes: Vec<W>,
}

pub struct Autosave {
    updates: Sender<(Session, Recovery)>,
    task: Task<anyhow::Result<()>>,
}

/// A recovery file that no other window touches.
struct Slot {
    path: PathBuf,
    lock: Option<File>,
}

impl Recovery {
    /// Whether both hold the same work, whatever their views.
    pub fn has_the_work_of(&self, other: &Self) -> bool {
        let [own, others] =
            [self, other].map(|it| it.design.as_ref().map(|it| (&it.text, &it.file)));
        own == others
            && self.writes.iter().map(Arc::as_ptr).eq(other.writes.iter().map(Arc::as_ptr))
    }
}

impl PartialEq for Recovery {
    fn eq(&self, other: &Self) -> bool {
        self.design == other.design && self.has_the_work_of(other)
    }
}

impl Autosave {
    /// Starts saving, and returns the work of the most recent window that left any.
    pub fn start(home: PathBuf, session: &Session) -> (Self, Recovery) {
        let folder = home.join("recovery");
        let left = session.unsaved.is_none().then(|| Slot::left_in(&folder)).flatten();
        let (mut slot, recovery) = left.unwrap_or_else(|| {
            let path = folder.join(format!("{:016x}.json", fastrand::u64(..)));
            (
                Slot { path, lock: None },
                Recovery { design: session.unsaved.clone(), writes: vec![] },
            )
        });
        let (updates, inbox) = channel::<(Session, Recovery)>();
        let task = Task::start(move |_| {
            let (mut written, mut outcome) = (None, Ok(()));
            while let Ok(first) = inbox.recv() {
                let (session, recovery) = inbox.try_iter().last().unwrap_or(first);
                if written.as_ref() != Some(&recovery) {
                    outcome = slot.write(&recovery);
                    written = outcome.is_ok().then_some(recovery);
                }
                // The old session file may hold the only copy of unsaved changes, so it goes last.
                if outcome.is_ok()
                    && let Err(error) = session.save(&home)
                {
                    log::info!("cannot remember this view: {error:#}");
                }
            }
            outcome
        });
        (Self { updates, task }, recovery)
    }

    pub fn update(&self, session: Session, recovery: Recovery) {
        let _ = self.updates.send((session, recovery));
    }

    /// Waits for the last update, and fails if its recovery is not on the disk.
    pub fn finish(mut self) -> anyhow::Result<()> {
        drop(self.updates);
        self.task.wait(Duration::MAX);
        self.task.try_take().context("the autosave has stopped")??
    }
}

impl Slot {
    fn left_in(folder: &Path) -> Option<(Self, Recovery)> {
        let mut paths: Vec<PathBuf> =
            folder.read_dir().ok()?.flatten().map(|it| it.path()).collect();
        paths.retain(|path| path.extension().is_some_and(|it| it == "json"));
        paths.sort_by_cached_key(|path| path.metadata().and_then(|it| it.modified()).ok());
        paths.into_iter().rev().find_map(|path| {
            let lock = Some(lock(&path).ok()?);
            let RecoveryFile { design, writes } =
                serde_json::from_slice::<RecoveryFile<Write>>(&fs::read(&path).ok()?).ok()?;
            let writes = writes.into_iter().map(Arc::new).collect();
            Some((Self { path, lock }, Recovery { design, writes }))
        })
    }

    fn write(&mut self, Recovery { design, writes }: &Recovery) -> anyhow::Result<()> {
        if design.is_none() && writes.is_empty() {
            if self.lock.is_some() {
                let _ = fs::remove_file(&self.path);
                self.lock = None;
                let _ = fs::remove_file(self.path.with_extension("lock"));
            }
            return Ok(());
        }
        if self.lock.is_none() {
            self.path.parent().map(fs::create_dir_all).transpose()?;
            self.lock = Some(lock(&self.path)?);
        }
        let writes: Vec<&Write> = writes.iter().map(Arc::as_ref).collect();
        let mut file = NewFile::create(&self.path)?;
        serde_json::to_writer(&mut file, &RecoveryFile { design: design.clone(), writes })?;
        Ok(file.finish()?)
    }
}

fn lock(path: &Path) -> anyhow::Result<File> {
    let file = File::create(path.with_extension("lock"))?;
    file.try_lock()?;
    Ok(file)
}
