//! Runs an export in the background, with progress and cancelling.

use crate::export::ExportError;
use crate::export::content::Content;
use crate::export::engine_settings;
use crate::export::job::{self, Job};
use crate::export::plan::Plan;
use crate::export::progress::STEPS;
use crate::sampler::Sampler;
use crate::task::{Link, Task};
use crate::tiles::engine::Monitor;
use crate::viewer::{design::document::Document, polling::poll};
use crate::{export::file::file_name, launch::WorldArgs, sampler::hardware::Hardware};
use egui::Context;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

/// How long a closing window waits for unfinished files to be removed.
const CLEANUP_WAIT: Duration = Duration::from_secs(5);

/// The outcome of an export that finished or was cancelled.
#[derive(Clone)]
pub struct Report {
    pub text: String,
    /// Warnings that depend on the measured range of values.
    pub warnings: Vec<String>,
}

pub struct Running {
    task: Task<Result<Report, String>, u32>,
    began: Instant,
    /// Disconnects when the job has ended.
    ended: Receiver<()>,
}

impl Running {
    pub fn start(
        plan: Plan,
        world_args: &WorldArgs,
        document: &Document,
        hardware: &Hardware,
    ) -> Self {
        let mut provenance = world_args.provenance();
        if document.is_edited() {
            provenance.world += " (with unsaved changes)";
        }
        let (alive, ended) = channel();
        let (inputs, hardware) = (world_args.inputs(&plan.world), hardware.clone());
        let task = Task::start(move |link: Arc<Link<u32>>| {
            let _alive = alive;
            // A device of its own: on the window's, each frame would wait for this work.
            let sampler = match plan.content.is_sampled() {
                false => Sampler::cpu(),
                true => Sampler::open(&hardware).map_err(|error| error.to_string())?,
            };
            let is_plain = matches!(plan.content, Content::WebMap(_)) && sampler.gpu().is_none();
            let (plain, shared) = (if is_plain { " in plain colours" } else { "" }, link.clone());
            let sampler = sampler.monitored(Monitor::new(move |_| !shared.is_cancelled()));
            let job = Job { plan: &plan, provenance: &provenance, inputs: &inputs };
            let mut watcher = |steps| {
                *link.progress() = steps;
                !link.is_cancelled()
            };
            match job::run(job, sampler, &mut watcher) {
                Ok(written) => {
                    let sidecar = file_name(&plan.sidecar_path());
                    let mut text =
                        format!("Wrote the files{plain}. {sidecar} says how to import them.");
                    if written.removed > 0 {
                        text += &format!(" Removed {} of the earlier export.", written.removed);
                    }
                    let known = engine_settings::warnings(&plan, plan.span());
                    let mut warnings =
                        engine_settings::warnings(&plan, written.spans.map(|[had, _]| had));
                    warnings.retain(|warning| !known.contains(warning));
                    Ok(Report { text, warnings })
                }
                Err(ExportError::Cancelled) => Ok(Report {
                    text: "Cancelled. No file was written.".into(),
                    warnings: Vec::new(),
                }),
                Err(ExportError::OutOfRange { value, .. }) => Err(format!(
                    "A value of {value:.2} lies outside the world's usual range, so no file was written. Choose this area's range."
                )),
                Err(error) => Err(error.to_string()),
            }
        });
        Self { task, began: Instant::now(), ended }
    }

    pub fn poll(&mut self, ctx: &Context) -> Option<Result<Report, String>> {
        Some(poll(ctx, &mut self.task)?.unwrap_or_else(|error| Err(error.to_string())))
    }

    pub fn cancel(&self) {
        self.task.cancel();
    }

    /// The share that is done, and that in words.
    pub fn progress(&self) -> (f32, String) {
        let share = *self.task.progress() as f32 / STEPS as f32;
        let left = match self.began.elapsed().as_secs_f32() * (1.0 - share) / share {
            _ if share == 0.0 => String::new(),
            seconds @ 100.0.. => format!(", {:.0} min left", seconds / 60.0),
            seconds => format!(", {:.0} s left", seconds.ceil()),
        };
        (share, format!("{:.0}%{left}", 100.0 * share))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.cancel();
        let _ = self.ended.recv_timeout(CLEANUP_WAIT);
    }
}
