//! OpenEXR, of which one channel and the alpha are read as numbers.

use super::raster::{Channels, Raster, checked_size};
use anyhow::{Context, anyhow};
use exr::prelude::{AnyChannel, FlatSamples, MetaData, ReadChannels, ReadLayers};
use std::io::Cursor;

pub fn read(bytes: &[u8]) -> anyhow::Result<Raster> {
    let damaged = |why| anyhow!("it is damaged, cut short or of a rare form: {why}");
    for header in MetaData::read_from_buffered(Cursor::new(bytes), false).map_err(damaged)?.headers
    {
        checked_size(header.layer_size.0 as u64, header.layer_size.1 as u64)?;
    }
    let reader = exr::prelude::read().no_deep_data().largest_resolution_level().all_channels();
    let image = reader.first_valid_layer().all_attributes().pedantic().non_parallel();
    let layer = image.from_buffered(Cursor::new(bytes)).map_err(damaged)?.layer_data;
    let named = |name: &str| layer.channel_data.list.iter().find(|it| it.name.eq(name));
    let any = || layer.channel_data.list.iter().find(|it| !it.name.eq("A"));
    let values = named("Y").or(named("R")).or_else(any).context("it has no channel but alpha")?;
    let floats = |channel: &AnyChannel<FlatSamples>| {
        channel.sample_data.values_as_f32().collect::<Vec<f32>>()
    };
    let (count, all) = match named("A") {
        None => (1, floats(values)),
        // Its values are multiplied by their alpha.
        Some(alpha) => (
            2,
            floats(values)
                .into_iter()
                .zip(floats(alpha))
                .flat_map(|it| [it.0 / it.1, it.1])
                .collect(),
        ),
    };
    Ok(Raster::new(
        checked_size(layer.size.0 as u64, layer.size.1 as u64)?,
        count,
        Channels::Floats(all),
    ))
}
