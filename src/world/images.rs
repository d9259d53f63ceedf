//! Adds the stages of a world's images.

use crate::graph::builder::GraphBuilder;
use crate::image::sampling::{Seeded, Sketch};
use crate::image::{keys::Replaced, placed::Placed};
use crate::kind::Generator;
use crate::overlay::value_stage::ValueStage;
use std::sync::Arc;

pub fn add_images(
    images: &[Arc<Placed>],
    seed: u64,
    graph: &mut GraphBuilder,
    generator: &mut Generator,
) {
    for image in images {
        let raster = Arc::new(Seeded::new(image, seed, None));
        graph.add(
            &Placed::stage_name(&image.name),
            Arc::new(ValueStage { raster: raster.clone(), under: None }),
        );
        if image.keys.replaces == Some(Replaced::Height) {
            generator.overlays.replace_heights(graph, raster, image.detail);
        }
    }
    // After all heights, since water that is painted sinks them.
    for image in images.iter().filter(|image| image.keys.replaces == Some(Replaced::Biome)) {
        let palette: Vec<_> = generator.catalog.biomes.iter().map(|it| (it.id, it.color)).collect();
        generator.overlays.paint(graph, Arc::new(Sketch::new(image, seed, &palette)));
        // It knows nothing of images.
        generator.seed_filter = None;
    }
}
