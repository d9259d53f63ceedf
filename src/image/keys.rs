//! The keys of a world file that place images.

use crate::math::coords::WORLD_LIMIT;
use crate::schema::typed::{Table, choices, tables};
use crate::schema::{Field, SHARE, TEXT, integer, number, replacing, tuple};
use serde::{Deserialize, Serialize};

/// In metres.
pub const LONGEST_SIDE: i64 = 16_000_000;

pub const IMAGES: Field = replacing(&ImageKeys::FIELD, 16)
    .described("Pictures and elevation models on the map. Later ones lie over earlier ones");

choices! {
    Replaced { Height = "height", Temperature = "temperature", Humidity = "humidity", Biome = "biome" }
    ByteOrder { Little = "little", Big = "big" }
}

tables! {
    ImageKeys {
        file: String = TEXT.required().main() => "Its file, in the world file's folder or below it";
        at: Option<[i64; 2]> = tuple(&integer(-WORLD_LIMIT, WORLD_LIMIT, "blocks"), &["x", "z"])
            => "Its centre; 0, 0 if left out";
        size: Option<[i64; 2]> = tuple(&integer(1, LONGEST_SIDE, "m"), &["width", "height"])
            => "How much it covers. If left out, a GeoTIFF's own size, or else 1 m for each pixel";
        turn: f64 = number(-360.0, 360.0, "degrees") => "How far it is turned clockwise";
        range: Option<[f64; 2]> = tuple(&number(-32767.0, 32767.0, ""), &["black", "white"])
            => "What black and white stand for. An elevation model needs none";
        fade: f64 = number(0.0, LONGEST_SIDE as f64, "m") => "How far inside its edge it gives way to what lies under it";
        replaces: Option<Replaced> = Replaced::FIELD => "The layer that it takes the place of";
        detail: Option<f64> = SHARE
            => "How much noise and erosion work on it. If left out, 0.7 for a sketch of heights or biomes, and otherwise 0";
        pixels: Option<[u32; 2]> = tuple(&integer(1, 65_536, ""), &["columns", "rows"])
            => "The shape of a RAW file that is not square";
        byte_order: Option<ByteOrder> = ByteOrder::FIELD => "Of a RAW file; little if left out";
    }
}

/// All that decides an image's pixels, besides the bytes of its file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ImageFile {
    pub name: String,
    pub raw_size: Option<[u32; 2]>,
    pub is_big_endian: bool,
}

impl ImageKeys {
    pub fn image_file(&self) -> ImageFile {
        let is_big_endian = self.byte_order == Some(ByteOrder::Big);
        ImageFile { name: self.file.clone(), raw_size: self.pixels, is_big_endian }
    }
}
