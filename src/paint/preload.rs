//! What a map needs of a source besides tiles: its layer's mean colour and its species' pictures.
//! A window's frame leaves them to a task.

use super::{atlas::Drawings, source::Source, sprites::SpritePainter};
use crate::gpu::device::Gpu;
use crate::task::{Task, TaskError};

#[derive(Default)]
pub struct Preload {
    /// The one running task. A source that changes on every frame must not start a thread each
    /// time.
    running: Option<(Source, Task<Option<Drawings>>)>,
    /// The result of the last task. It holds the pictures until they are uploaded.
    done: Option<(Source, Result<Option<Drawings>, TaskError>)>,
}

impl Preload {
    /// Says whether a source can be shown. With `is_still`, it does the work on this thread.
    pub fn is_ready(
        &mut self,
        gpu: &Gpu,
        sprites: &SpritePainter,
        source: &Source,
        is_still: bool,
    ) -> Result<bool, TaskError> {
        if let Some(result) = self.running.as_mut().and_then(|it| it.1.try_take()) {
            self.done = self.running.take().map(|it| (it.0, result));
        }
        let has_pictures = sprites.has_species(source.world.species());
        if has_pictures && source.world.known_shares(&source.layer).is_some() {
            return Ok(true);
        }
        match self.done.as_ref().filter(|it| it.0 == *source) {
            Some((_, Ok(Some(_)))) => return Ok(true),
            Some((_, Err(error))) => return Err(error.clone()),
            _ => {}
        }
        let (Source { world, layer }, limits) = (source.clone(), gpu.device.limits());
        let work = move || {
            world.shares(&layer);
            (!has_pictures).then(|| Drawings::new(world.species(), limits.max_texture_dimension_2d))
        };
        if is_still {
            self.done = Some((source.clone(), Ok(work())));
        } else if self.running.is_none() {
            self.running = Some((source.clone(), Task::start(move |_| work())));
        }
        Ok(is_still)
    }

    /// Gives the sprites their new pictures, if a source that is ready has any.
    pub fn upload(&mut self, gpu: &Gpu, sprites: &mut SpritePainter, source: &Source) {
        if let Some((_, Ok(Some(drawings)))) = self.done.take_if(|it| it.0 == *source) {
            sprites.set_species(gpu, source.world.species(), &drawings);
        }
    }
}
