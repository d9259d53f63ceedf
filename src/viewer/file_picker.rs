//! A "Browse…" button that opens the system's file dialog without blocking the window.

use super::polling::{poll, report};
use crate::task::Task;
use egui::{Button, Context, Id, RichText, Ui};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};
use winit::window::Window;

/// A dialog that returns this fast was never shown.
const INSTANT: Duration = Duration::from_millis(700);
/// Elsewhere the dialog is a service that may not be installed.
const IS_BUILT_IN: bool = cfg!(any(windows, target_os = "macos"));

/// What a sort of file is called, and its extensions.
pub type Filter<'a> = (&'a str, &'a [&'a str]);

#[derive(Default)]
pub struct FilePicker {
    dialog: Option<Task<(Option<Picked>, Duration)>>,
    is_missing: bool,
}

pub struct Picked {
    pub path: PathBuf,
    pub is_for_saving: bool,
}

/// Dialogs stay over this window.
pub fn set_parent(ctx: &Context, window: &Arc<Window>) {
    ctx.data_mut(|data| data.insert_temp(Id::unique("window"), Arc::downgrade(window)));
}

impl FilePicker {
    /// Shows the button. With `save_as`, the dialog asks where to save and not what to open.
    pub fn button(&mut self, ui: &mut Ui, (sort, extensions): Filter, save_as: Option<&Path>) {
        if self.is_missing {
            ui.label(RichText::new("No file dialog here; type the path.").weak().small());
        } else if ui.add_enabled(self.dialog.is_none(), Button::new("Browse…")).clicked() {
            let mut dialog = rfd::AsyncFileDialog::new().add_filter(sort, extensions);
            let parent = ui.data(|data| data.get_temp::<Weak<Window>>(Id::unique("window")));
            if let Some(window) = parent.as_ref().and_then(Weak::upgrade) {
                dialog = dialog.set_parent(&*window);
            }
            let (began, is_for_saving) = (Instant::now(), save_as.is_some());
            let wait = move |picked: Option<rfd::FileHandle>| {
                let path = picked.map(|file| file.path().to_owned());
                (path.map(|path| Picked { path, is_for_saving }), began.elapsed())
            };
            // Some systems need the dialog made on this thread; any can wait for it on another.
            if let Some(path) = save_as {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                let folder = path.parent().unwrap_or(path);
                let picked = dialog.set_directory(folder).set_file_name(name).save_file();
                self.dialog = Some(Task::start(move |_| wait(pollster::block_on(picked))));
            } else {
                let picked = dialog.pick_file();
                self.dialog = Some(Task::start(move |_| wait(pollster::block_on(picked))));
            }
            ui.ctx().request_repaint();
        }
    }

    /// Call it on every frame. It returns the path once, when the dialog closes.
    pub fn picked(&mut self, ctx: &Context) -> Option<Picked> {
        let result = poll(ctx, self.dialog.as_mut()?)?;
        self.dialog = None;
        let (picked, took) = result.map_err(|error| report(ctx, error)).ok()?;
        self.is_missing = !IS_BUILT_IN && picked.is_none() && took < INSTANT;
        picked
    }
}
