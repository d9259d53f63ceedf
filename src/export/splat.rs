//! The weights of biomes, in the form that each engine paints its ground from.

use super::error::ExportError;
use super::exr;
use super::file::Output;
use super::image::{Encoder, stream_pngs};
use super::reader::WorldReader;
use crate::layer::id::PlaneId;
use crate::layer::plane::Plane;
use crate::math::coords::Region;
use crate::world::World;

/// The ids of the biomes that have any weight in a region.
pub fn appearing(reader: &mut WorldReader, region: Region) -> Result<Vec<u8>, ExportError> {
    let all: Vec<u8> = (0..=u8::MAX).collect();
    let (blends, mut appears) = (Blends::of(reader.world, &all), [false; 256]);
    reader.bands_of_planes(&blends.planes, region, false, |planes| {
        for (id, weight) in
            (0..planes[0].region.samples()).flat_map(|index| blends.at(planes, index))
        {
            appears[id] |= weight > 0;
        }
        Ok(())
    })?;
    Ok(all.into_iter().filter(|id| appears[usize::from(*id)]).collect())
}

/// Writes pictures of 1 or 4 `channels`, with one channel for each of `biomes` from the `first` on.
/// Over all of those, a pixel's weights add up to 255.
pub fn write_weights(
    files: &mut [Output],
    reader: &mut WorldReader,
    region: Region,
    biomes: &[u8],
    first: usize,
    channels: usize,
) -> Result<(), ExportError> {
    let (blends, width) = (Blends::of(reader.world, biomes), region.width as usize);
    let mut rows = vec![vec![0_u8; channels * width]; files.len()];
    let held = first..first + channels * files.len();
    let color = if channels == 1 { png::ColorType::Grayscale } else { png::ColorType::Rgba };
    let set_up = |encoder: &mut Encoder| encoder.set_color(color);
    stream_pngs(files, [region.width, region.height], set_up, |put| {
        reader.bands_of_planes(&blends.planes, region, false, |planes| {
            for start in (0..planes[0].region.samples()).step_by(width) {
                for column in 0..width {
                    for (biome, weight) in blends.at(planes, start + column) {
                        if held.contains(&biome) {
                            let channel = biome - first;
                            rows[channel / channels][channels * column + channel % channels] +=
                                weight;
                        }
                    }
                }
                for (index, row) in rows.iter_mut().enumerate() {
                    put(index, row)?;
                    row.fill(0);
                }
            }
            Ok(())
        })
    })
}

/// Terrain3D's control map, which mixes the two strongest biomes. Each pixel is a word of bit fields
/// in the place of a float.
pub fn write_control_map(
    file: &mut Output,
    reader: &mut WorldReader,
    region: Region,
    biomes: &[u8],
) -> Result<(), ExportError> {
    let blends = Blends::of(reader.world, biomes);
    exr::write(file, reader, &blends.planes, region, |planes, index| {
        let [(base, strongest), (overlay, second), ..] = blends.at(planes, index);
        let [strongest, second] = [strongest, second].map(u32::from);
        let both = (strongest + second).max(1);
        control(base as u32, overlay as u32, (255 * second + both / 2) / both)
    })
}

/// `blend` is the overlay's share of 255.
fn control(base: u32, overlay: u32, blend: u32) -> f32 {
    let word = |base: u32, overlay: u32, blend: u32| {
        f32::from_bits(base << 27 | overlay << 22 | blend << 14)
    };
    // Some bit patterns are a NaN, whose bits a reader may change. Another pattern gives the same
    // mix.
    match word(base, overlay, blend) {
        plain if plain.is_finite() => plain,
        _ if base == overlay => word(base, 0, 0),
        _ => word(overlay, base, 255 - blend),
    }
}

/// Where a world keeps its mix of biomes.
struct Blends {
    planes: Vec<PlaneId>,
    /// By id: a biome's place among those that have channels.
    places: [usize; 256],
}

impl Blends {
    fn of(world: &World, biomes: &[u8]) -> Self {
        let (winner, mut places) = (&world.layers()[0], [0; 256]);
        for (place, id) in biomes.iter().enumerate() {
            places[usize::from(*id)] = place;
        }
        let blend = world.generator().blend;
        Self { planes: blend.map_or(vec![winner.plane], |it| vec![it.biomes, it.weights]), places }
    }

    /// Four biomes' places and weights, the strongest first. Where none blend, the first has all.
    fn at(&self, planes: &[Plane], index: usize) -> [(usize, u8); 4] {
        let weights = planes.get(1).map_or(255, |weights| weights.get(index)).to_le_bytes();
        let ids = planes[0].get(index).to_le_bytes();
        std::array::from_fn(|n| (self.places[usize::from(ids[n])], weights[n]))
    }
}
