//! Saves pictures of the view, one after another, in the background.

use super::{polling::poll, scene::Scene};
use crate::export::image::save_view;
use crate::paint::{Look, picture::Painter, poster::Poster, source::Source};
use crate::sampler::{Sampler, hardware::Hardware};
use crate::tiles::view::View;
use crate::{perspective::tilt::Tilt, task::Task};
use egui::Context;
use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::time::Duration;

#[derive(Default)]
pub struct Pictures {
    waiting: VecDeque<Picture>,
    running: Option<Task<anyhow::Result<PathBuf>>>,
}

/// The map as it was when the picture was asked for.
struct Picture {
    source: Source,
    look: Look,
    view: View,
    tilt: Tilt,
    pixels_per_point: f64,
    hardware: Hardware,
    folder: PathBuf,
}

/// The user's Pictures folder, or else the current one.
pub fn default_folder() -> PathBuf {
    let pictures = std::env::home_dir().map(|home| home.join("Pictures"));
    pictures.filter(|it| it.is_dir()).or_else(|| std::env::current_dir().ok()).unwrap_or_default()
}

impl Pictures {
    /// Queues a picture of the scene as it is, to be saved in a folder.
    pub fn request(&mut self, scene: &Scene, hardware: &Hardware, folder: PathBuf) {
        let (source, look, view) = (scene.source.clone(), scene.look(), scene.camera.view);
        let hardware = hardware.clone();
        self.waiting.push_back(Picture {
            source,
            look,
            view,
            tilt: scene.camera.tilt,
            pixels_per_point: scene.pixels_per_point,
            hardware,
            folder,
        });
    }

    /// Call it on every frame. Gives what to tell the user when a picture ends.
    pub fn follow(&mut self, ctx: &Context) -> Option<String> {
        if self.running.is_none() {
            let picture = self.waiting.pop_front()?;
            self.running = Some(Task::start(|_| picture.save()));
        }
        let result = poll(ctx, self.running.as_mut()?)?;
        self.running = None;
        ctx.request_repaint();
        Some(match result.unwrap_or_else(|error| Err(error.into())) {
            Ok(path) => format!("Saved {}", path.display()),
            Err(error) => format!("The picture was not saved: {error}"),
        })
    }

    /// Blocks until every picture is saved. It is for after the window has closed.
    pub fn finish(&mut self) {
        let running = self.running.take().and_then(|mut task| {
            task.wait(Duration::MAX);
            Some(task.try_take()?.unwrap_or_else(|error| Err(error.into())))
        });
        let results = running.into_iter().chain(self.waiting.drain(..).map(Picture::save));
        for error in results.filter_map(Result::err) {
            log::error!("a picture was not saved: {error}");
        }
    }
}

impl Picture {
    fn save(self) -> anyhow::Result<PathBuf> {
        // A device of its own: on the window's, each frame would wait for this work.
        let mut sampler = Sampler::drawing(&self.hardware)?;
        let painter = Painter::new(&sampler, &self.source, self.look).tilted(self.tilt);
        let path = free_path(&self.folder);
        save_view(
            &path,
            &mut sampler,
            painter,
            &self.view,
            &Poster::plain(self.pixels_per_point),
            &mut |_| true,
        )?;
        Ok(path)
    }
}

fn free_path(folder: &Path) -> PathBuf {
    let mut paths = (1_u32..).map(|number| folder.join(format!("vastmap-{number}.png")));
    paths.find(|path| !path.exists()).unwrap_or_default()
}
