//! What is printed over a picture of the map: names, and on request a title, a legend and a scale bar.

mod frame;
mod legend;
mod page;

pub use page::Page;

use super::labels::{Labels, Sheet};
use super::markers::Markers;
use super::source::{Look, Source};
use crate::gpu::GpuError;
use crate::kind::style::Effect;
use crate::perspective::projection::Projection;
use crate::sampler::Sampler;

/// What a picture has besides its map.
#[derive(Clone, Debug)]
pub struct Poster {
    /// It brings a frame too.
    pub title: Option<String>,
    /// As it was typed. It stands under the title.
    pub seed: String,
    pub has_legend: bool,
    pub has_scale_bar: bool,
    /// The size of text, badges and thin roads.
    pub pixels_per_point: f64,
}

impl Poster {
    /// The map alone, with its names.
    pub fn plain(pixels_per_point: f64) -> Self {
        Self {
            title: None,
            seed: String::new(),
            has_legend: false,
            has_scale_bar: false,
            pixels_per_point,
        }
    }

    /// Lays out the whole picture. It waits for all the features in it.
    pub fn lay_out(
        &self,
        sampler: &mut Sampler,
        source: &Source,
        look: Look,
        projection: &Projection,
    ) -> Result<Page, GpuError> {
        let view = &projection.view;
        let (look, mut page) =
            (source.narrowed(look), Page::new(view.size_px.as_dvec2(), self.pixels_per_point));
        // Without an adapter, the map has no badges or roads.
        let has_markers = look.has(Effect::Markers) && sampler.gpu().is_some();
        let report = |sampler: &Sampler| {
            sampler.monitor().report(source.world.evaluator().level_in_progress())
        };
        if let Some(title) = &self.title {
            // Its ticks measure the map, which a tilted view has no one scale for.
            if projection.lens().is_none() {
                frame::add_frame(&mut page, view);
            }
            frame::add_title(&mut page, title, &self.seed, view);
        }
        if self.has_legend {
            let mut markers = Markers::new(&source.world);
            while markers.update(has_markers.then_some(projection), true, self.pixels_per_point) > 0
            {
                markers.districts.wait();
                report(sampler)?;
            }
            legend::add(&mut page, sampler, (source, look), &projection.survey, &markers)?;
        }
        if self.has_scale_bar {
            frame::add_scale_bar(&mut page, view);
        }
        if look.has(Effect::Labels) {
            let (mut labels, taken) = (Labels::new(&source.world), page.cards.clone());
            let sheet = Sheet {
                projection,
                pixels_per_point: self.pixels_per_point,
                has_markers,
                bounds: Some(page.inside_px()),
                taken: &taken,
            };
            let mut placed = labels.place(&sheet);
            while !labels.is_complete()? {
                labels.wait();
                report(sampler)?;
                placed = labels.place(&sheet);
            }
            placed
                .into_iter()
                .for_each(|label| page.print(projection.px_of(label.anchor), label.print));
        }
        Ok(page)
    }
}
