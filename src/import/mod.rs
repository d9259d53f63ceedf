//! Decodes the images that a world file names. However one picture was saved, it gives the same pixels.

mod arrays;
mod exr;
mod picture;
mod raster;
mod tiff;

use crate::image::keys::ImageFile;
use crate::image::pixels::Pixels;
use crate::task::catch_panic;
use std::path::Path;

pub const MAX_FILE_BYTES: u64 = 2 << 30;
/// Of the files that have no header.
const RAW_EXTENSIONS: [&str; 3] = ["raw", "r16", "r32"];
const OTHER_EXTENSIONS: [&str; 7] = ["png", "jpg", "jpeg", "tif", "tiff", "exr", "npy"];

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub fn is_image(path: &Path) -> bool {
    RAW_EXTENSIONS.iter().chain(&OTHER_EXTENSIONS).any(|known| *known == extension(path))
}

/// A file with a header is known by that, and any other by its name.
pub fn decode(bytes: Vec<u8>, file: &ImageFile) -> Result<Pixels, String> {
    let extension = extension(Path::new(&file.name));
    let decoded = catch_panic(|| match bytes[..] {
        [] => anyhow::bail!("it is empty"),
        _ if RAW_EXTENSIONS.contains(&&*extension) => arrays::raw(&bytes, file, extension == "r32"),
        [0x89, b'P', b'N', b'G', ..] | [0xFF, 0xD8, ..] => picture::read(&bytes),
        [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => tiff::read(bytes),
        [0x76, 0x2F, 0x31, 0x01, ..] => exr::read(&bytes),
        [0x93, b'N', b'U', b'M', ..] => arrays::npy(&bytes),
        _ => anyhow::bail!(
            "it is not a PNG, JPEG, TIFF, EXR or NPY file, nor named .raw, .r16 or .r32"
        ),
    });
    decoded
        .map_err(|_| "it is damaged".to_owned())?
        .map_err(|error| error.to_string())?
        .into_pixels()
}
