//! Pictures of the map, and how well they agree with the sampler.

use vastmap::{Block, World};

pub struct Picture {
    pub size: [u32; 2],
    pub pixels: Vec<[u8; 3]>,
}

/// The header, and the samples as they are stored.
pub fn read_png(bytes: &[u8]) -> (png::Info<'static>, Vec<u8>) {
    let mut reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
    let mut samples = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut samples).unwrap();
    (reader.info().clone(), samples)
}

impl Picture {
    pub fn from_png(bytes: &[u8]) -> Self {
        let (info, samples) = read_png(bytes);
        assert_eq!(info.color_type, png::ColorType::Rgb);
        Self { size: info.size().into(), pixels: samples.as_chunks().0.to_vec() }
    }

    /// The share of pixels that have their biome's colour, if the middle one shows `centre` and
    /// each is one sample of `level`.
    pub fn agreement(&self, world: &World, centre: Block, level: u8) -> f64 {
        let [width, height] = self.size;
        let region = crate::worlds::region_around(level, centre.x, centre.z, width, height);
        let mut ids = vec![0_u8; region.samples()];
        world.fill("biome", region, &mut ids).unwrap();
        assert!(
            ids.iter().any(|id| *id != ids[0]),
            "one biome fills the view, which proves little"
        );
        let agreeing = ids.iter().zip(&self.pixels).filter(|(id, pixel)| {
            let color = world.biome(**id).unwrap().color;
            (0..3).all(|channel| color[channel].abs_diff(pixel[channel]) <= 2)
        });
        agreeing.count() as f64 / ids.len() as f64
    }
}
