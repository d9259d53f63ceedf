//! The files that a world file names: its images and its edits.

use crate::edit::file::EditsFile;
use crate::image::keys::{ImageFile, ImageKeys, Replaced};
use crate::image::pixels::{MAX_PIXELS, Pixels};
use crate::image::placed::Placed;
use crate::kind::Kind;
use crate::schema::node::{Node, Origin, Value};
use crate::schema::problems::{Problems, shorten};
use crate::schema::{edit::key_path, typed::Table};
use std::sync::Arc;

/// Whoever has a disk, or a pack, reads them for the generator. An error says why it could not.
pub trait Folder: Send + Sync {
    fn image(&self, file: &ImageFile) -> Result<Arc<Pixels>, String>;

    /// `None` if the caller does not want them.
    fn edits(&self, name: &str) -> Result<Option<EditsFile>, String>;
}

/// What a world file that came alone has.
pub struct NoFolder;

const ALONE: &str = "the world file came without its folder; load what `vastmap pack` makes of it";

impl Folder for NoFolder {
    fn image(&self, _: &ImageFile) -> Result<Arc<Pixels>, String> {
        Err(ALONE.into())
    }

    fn edits(&self, _: &str) -> Result<Option<EditsFile>, String> {
        Err(ALONE.into())
    }
}

/// The images of a checked file.
pub fn images(
    world: &Node,
    kind: &Kind,
    folder: &dyn Folder,
    problems: &mut Problems,
) -> Vec<Arc<Placed>> {
    let mut images: Vec<Arc<Placed>> = Vec::new();
    for (name, node) in world.get("images").entries() {
        let (keys, path) = (ImageKeys::read(node), format!("images.{}", shorten(name)));
        if let Some(layer) = node.get("replaces").text().filter(|it| !kind.replaceable.contains(it))
        {
            let message = format!("an image cannot replace the `{layer}` of a {} world", kind.name);
            problems.add(&node.get("replaces").origin, message, "a formula can still read it");
            continue;
        }
        let pixels = folder.image(&keys.image_file()).and_then(|pixels| {
            let total = pixels.count() + images.iter().map(|it| it.pixels.count()).sum::<usize>();
            let excess = || {
                format!("with it, the images have {total} pixels, over the limit of {MAX_PIXELS}")
            };
            (total as u64 <= MAX_PIXELS).then_some(pixels).ok_or_else(excess)
        });
        match pixels {
            Err(why) => {
                let message = format!("cannot read the image {}: {why}", shorten(&keys.file));
                problems.add(&node.get("file").origin, message, "");
            }
            Ok(it)
                if keys.replaces == Some(Replaced::Height)
                    && keys.range.is_none()
                    && !it.layout.holds_numbers =>
            {
                let help = "give the heights of black and white, as in `range = [-40, 600]`";
                problems.add(
                    &node.get("replaces").origin,
                    format!("`{path}` needs a `range`"),
                    help,
                );
            }
            Ok(pixels) => images.push(Arc::new(Placed::new(name, keys, pixels))),
        }
    }
    images
}

pub fn edits(
    world: &Node,
    kind: &Kind,
    folder: &dyn Folder,
    problems: &mut Problems,
) -> Option<EditsFile> {
    let (name, origin) = (world.get("edits").text()?, &world.get("edits").origin);
    let checked = folder.edits(name).and_then(|file| match file {
        Some(file) if file.kind != kind.name => {
            Err(format!("they are for a {} world, not a {} one", shorten(&file.kind), kind.name))
        }
        file => Ok(file),
    });
    checked.unwrap_or_else(|why| {
        problems.add(origin, format!("cannot read the edits in {}: {why}", shorten(name)), "");
        None
    })
}

/// Writes the images that replace the climate into its formulas. Returns whether there were any.
pub fn mix_into_climate(world: &mut Node, images: &[Arc<Placed>]) -> bool {
    let mut is_changed = false;
    for image in images {
        let layer = match image.keys.replaces {
            Some(Replaced::Temperature) => "temperature",
            Some(Replaced::Humidity) => "humidity",
            _ => continue,
        };
        let (path, name) = (key_path(&format!("formulas.{layer}")), &image.name);
        // The line break ends any comment.
        let text =
            format!("mix({}\n, {name}, {name}_cover)", world.at(&path).text().unwrap_or(layer));
        is_changed |= world.set(&path, Node::new(Value::Text(text), Origin::Preset)).is_ok();
    }
    is_changed
}

/// Gives one black pixel for each image, and no edits. That is enough to tell what a world's biomes are.
#[cfg(feature = "app")]
pub struct BlankFolder;

#[cfg(feature = "app")]
impl Folder for BlankFolder {
    fn image(&self, _: &ImageFile) -> Result<Arc<Pixels>, String> {
        use crate::image::pixels::{Layout, Samples};
        let layout = Layout { size: [1, 1], holds_numbers: true, ..Layout::default() };
        Pixels::new(layout, Samples::Bytes(vec![0]), Vec::new()).map(Arc::new)
    }

    fn edits(&self, _: &str) -> Result<Option<EditsFile>, String> {
        Ok(None)
    }
}
