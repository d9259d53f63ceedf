//! Each style is compared with a stored picture of it.
//!
//! After a change to the looks that was meant, `VASTMAP_UPDATE_GOLDEN=1` writes the pictures anew.

use super::devices::with_each_adapter;
use super::landscape::{picture, standing};
use crate::program::picture::Picture;
use std::path::{Path, PathBuf};
use vastmap::internals::generator;
use vastmap::internals::paint::{Look, frame::Frame, source::Source};
use vastmap::internals::sampler::hardware::Backend;
use vastmap::internals::tiles::view::View;
use vastmap::{Block, World};

const SIZE: [u32; 2] = [256, 160];
/// Drivers round differently. A pixel differs if a channel is off by more than this.
const CHANNEL_TOLERANCE: u8 = 6;
/// They also disagree on a few pixels along the edges of sprites and lines.
const MAX_SHARE_DIFFERENT: f64 = 0.005;
/// A tilted view is full of edges, and OpenGL takes their samples upside down.
const MAX_SHARE_DIFFERENT_TILTED: f64 = 0.05;

/// A name, and the preset, layer, style, centre and zoom that it shows. The seed is the preset's.
type Scene = (&'static str, &'static str, &'static str, &'static str, [i64; 2], f64);
const SCENES: [Scene; 13] = [
    ("flat-biomes", "flat", "biome", "", [0, 0], 3.0),
    ("flat-plants", "flat", "biome", "", [40, -30], -2.0),
    ("terrain-atlas", "terrain", "biome", "atlas", [-7215, -12301], 5.0),
    ("terrain-atlas-close", "terrain", "biome", "atlas", [-13184, -11392], -1.0),
    ("terrain-storybook", "terrain", "biome", "storybook", [-7215, -12301], 4.0),
    ("terrain-storybook-close", "terrain", "biome", "storybook", [-13184, -11392], -2.0),
    ("terrain-natural", "terrain", "biome", "natural", [-7215, -12301], 4.0),
    ("terrain-relief", "terrain", "height", "relief", [-7215, -12301], 5.0),
    ("terrain-temperature", "terrain", "temperature", "", [-7215, -12301], 7.0),
    ("continents-atlas", "continents", "biome", "atlas", [5212160, -407552], 12.0),
    ("frontier-atlas", "frontier", "biome", "atlas", [-25585, 15744], 5.0),
    ("side-blocks", "side", "block", "blocks", [-1018, 80], -2.0),
    ("side-far", "side", "block", "blocks", [-1010, 110], 3.0),
];

fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/golden/{name}.png"))
}

fn save(path: &Path, pixels: &[[u8; 3]]) {
    let mut encoder = png::Encoder::new(std::fs::File::create(path).unwrap(), SIZE[0], SIZE[1]);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(pixels.as_flattened()).unwrap();
}

/// On a difference, saves both pictures and says where.
fn compare(name: &str, found: &[[u8; 3]]) -> Result<(), String> {
    let allowed =
        if name.starts_with("tilted") { MAX_SHARE_DIFFERENT_TILTED } else { MAX_SHARE_DIFFERENT };
    let expected = Picture::from_png(&std::fs::read(stored(name)).unwrap()).pixels;
    let differs =
        |(a, b): &(&[u8; 3], &[u8; 3])| (0..3).any(|n| a[n].abs_diff(b[n]) > CHANNEL_TOLERANCE);
    let share = expected.iter().zip(found).filter(differs).count() as f64 / expected.len() as f64;
    if share <= allowed && found.len() == expected.len() {
        return Ok(());
    }
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    save(&folder.join(format!("{name}.expected.png")), &expected);
    save(&folder.join(format!("{name}.found.png")), found);
    Err(format!(
        "{:.1}% of `{name}` differs; both pictures are in {}",
        100.0 * share,
        folder.display()
    ))
}

#[test]
fn each_style_looks_as_its_stored_picture() {
    let worlds: Vec<_> =
        World::presets().map(|name| (name, World::preset(name).unwrap())).collect();
    with_each_adapter(|rig| {
        // Other tests show that tiles are the same from either backend.
        rig.sampler.backend = Backend::Cpu;
        let mut faults = Vec::new();
        for (name, preset, layer, style, [x, z], zoom) in SCENES {
            let world = &worlds.iter().find(|it| it.0 == preset).unwrap().1;
            let view = View::centred_on(Block::new(x, z), zoom, SIZE.into());
            let (source, look) =
                (Source::new(world.clone(), layer).unwrap(), Look { style, ..Look::default() });
            let rgba = rig.rows(&source, look, &view, 0, SIZE[1]).unwrap();
            let pixels: Vec<_> = rgba.as_chunks().0.iter().map(|&[r, g, b, _]| [r, g, b]).collect();
            if std::env::var_os("VASTMAP_UPDATE_GOLDEN").is_some() {
                save(&stored(name), &pixels);
            }
            faults.extend(compare(name, &pixels).err());
        }
        assert!(faults.is_empty(), "{}", faults.join("\n"));
    });
}

#[test]
fn tilted_views_look_as_their_stored_pictures() {
    let scenes = [
        ("tilted-village", "frontier", [3745, 1495], standing(8.0, 84.0, 55.0)),
        ("tilted-flat", "flat", [40, -30], standing(1.7, 90.0, 120.0)),
    ];
    for (name, preset, [x, z], tilt) in scenes {
        let source = Source::new(World::preset(preset).unwrap(), "biome").unwrap();
        let (look, view) = (
            Look { style: "natural", ..Look::default() },
            View::centred_on(Block::new(x, z), 0.0, SIZE.into()),
        );
        with_each_adapter(|rig| {
            let pixels = picture(rig, &Frame { tilt, ..Frame::still(&source, look, view) }).pixels;
            if std::env::var_os("VASTMAP_UPDATE_GOLDEN").is_some()
                && rig.gpu.backend() == wgpu::Backend::Vulkan
            {
                save(&stored(name), &pixels);
            }
            assert_eq!(compare(name, &pixels), Ok(()));
        });
    }
}

#[test]
fn every_style_has_a_picture() {
    for world in World::presets().map(|name| World::preset(name).unwrap()) {
        for style in &generator(&world).looks.styles {
            assert!(SCENES.iter().any(|scene| scene.3 == style.name), "{}", style.name);
        }
    }
}

#[test]
fn a_picture_that_is_one_pixel_off_fails_and_leaves_both_to_look_at() {
    let name = "terrain-relief";
    let mut pixels = Picture::from_png(&std::fs::read(stored(name)).unwrap()).pixels;
    assert_eq!(compare(name, &pixels), Ok(()));
    pixels.rotate_left(1);
    assert!(compare(name, &pixels).is_err());
    let saved = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.found.png"));
    assert_eq!(Picture::from_png(&std::fs::read(saved).unwrap()).pixels, pixels);
}
