//! Images on the map, given as decoded pixels. Their files are tested with the commands.

mod biomes;
mod heights;
mod values;

use crate::edits::{edits_of, square};
use std::sync::Arc;
use vastmap::internals::edit::file::EditsFile;
use vastmap::internals::image::keys::ImageFile;
use vastmap::internals::image::pixels::{Layout, Pixels, Samples};
use vastmap::internals::{load_in, world::folder::Folder};
use vastmap::{Block, Edit, Position, Region, SculptTool, World};

/// Files by name.
struct Memory(Vec<(&'static str, Arc<Pixels>)>);

impl Folder for Memory {
    fn image(&self, file: &ImageFile) -> Result<Arc<Pixels>, String> {
        Ok(self.0.iter().find(|it| it.0 == file.name).ok_or("no such file")?.1.clone())
    }

    fn edits(&self, _: &str) -> Result<Option<EditsFile>, String> {
        Ok(None)
    }
}

fn picture<const N: usize>(
    size: [u32; 2],
    pixel: impl Fn(u32, u32) -> ([u8; N], u8),
) -> Arc<Pixels> {
    let (colors, alpha): (Vec<_>, Vec<_>) =
        (0..size[0] * size[1]).map(|at| pixel(at % size[0], at / size[0])).unzip();
    let layout = Layout { size, is_colored: N == 3, ..Layout::default() };
    Pixels::new(layout, Samples::Bytes(colors.concat()), alpha).unwrap().into()
}

fn grey(size: [u32; 2], value: impl Fn(u32, u32) -> u8) -> Arc<Pixels> {
    picture(size, |x, z| ([value(x, z)], 255))
}

/// One pixel of an island of 64×64, as a few dabs of a soft brush leave it.
pub fn island(x: u32, z: u32) -> u8 {
    let dabs = [
        (27.0, 30.0, 19.0, 110.0),
        (40.0, 37.0, 14.0, 70.0),
        (25.0, 26.0, 9.0, 140.0),
        (39.0, 38.0, 6.0, 90.0),
    ];
    let dab = |(dab_x, dab_z, radius, height): (f64, f64, f64, f64)| {
        let distance = (f64::from(x) - dab_x).hypot(f64::from(z) - dab_z) / radius;
        height * (1.0 - distance * distance).max(0.0).powi(2)
    };
    dabs.map(dab).iter().sum::<f64>() as u8
}

/// A preset with one image, which formulas call `it`.
fn placed(preset: &str, pixels: Arc<Pixels>, keys: &str) -> World {
    let text = crate::worlds::text_of(preset);
    load_in(&Memory(vec![("a", pixels)]), &format!("{text}\n[images.it]\nfile = 'a'\n{keys}"))
        .unwrap_or_else(|error| panic!("{error}"))
}

/// A layer of numbers in its unit.
pub fn numbers(world: &World, layer: &str, region: Region) -> Vec<f64> {
    let mut stored = vec![0_i32; region.samples()];
    world.fill(layer, region, &mut stored).unwrap();
    stored.iter().map(|it| f64::from(*it) * world.layer(layer).unwrap().scale()).collect()
}

pub fn ids(world: &World, layer: &str, region: Region) -> Vec<u8> {
    let mut ids = vec![0; region.samples()];
    world.fill(layer, region, &mut ids).unwrap();
    ids
}

/// A world of each kind, with every sort of image and edit that it takes around one place.
pub fn hand_made(centre: Block) -> Vec<World> {
    let patches =
        picture([9, 7], |x, z| ([28 * x as u8, 36 * z as u8, 90], if x + z < 5 { 0 } else { 255 }));
    let folder = Memory(vec![("island", grey([64, 64], island)), ("patches", patches)]);
    let image = |name: &str, file: &str, keys: &str| {
        format!("[images.{name}]\nfile = '{file}'\nat = [{}, {}]\n{keys}\n", centre.x + 9, centre.z)
    };
    let both = image(
        "warmth",
        "island",
        "size = [900, 700]\nturn = 20\nfade = 90\nreplaces = 'temperature'",
    ) + "[fields]\nshown = 'warmth * warmth_cover'\n";
    let sketch =
        image("sketch", "patches", "size = [150, 90]\nturn = -50\nfade = 12\nreplaces = 'biome'");
    let heights = image(
        "land",
        "island",
        "size = [2000, 2000]\nrange = [-30, 200]\nfade = 200\nreplaces = 'height'",
    ) + &image(
        "pad",
        "island",
        "size = [30, 20]\nrange = [4, 9]\nfade = 5\ndetail = 0\nreplaces = 'height'",
    );
    let kinds = [
        ("flat", both.clone() + &sketch),
        ("side", both.clone()),
        ("terrain", both + &sketch + &heights),
    ];
    let with_edits = |(kind, keys): (&str, String)| {
        let world = load_in(&folder, &format!("format = 1\nkind = '{kind}'\n{keys}"))
            .unwrap_or_else(|error| panic!("{error}"));
        let near = |x: i64, z: i64| Block::new(centre.x + x, centre.z + z);
        let mut list = Vec::new();
        for (index, corner) in [(0, near(-14, -9)), (4, near(-8, -4)), (5, near(60, 60))] {
            list.extend(square(corner, 9).map(|at| Edit::Biome(at, &world.biomes()[index].name)));
        }
        if kind == "side" {
            list.extend(square(near(2, 2), 7).map(|at| Edit::Block(at, "gold")));
        } else if kind == "terrain" {
            let touches = [(8.0, SculptTool::Lower(90.0)), (700.0, SculptTool::Raise(30.0))];
            list.extend(touches.map(|it| Edit::Sculpt(Position::centre(near(8, 5)), it.0, it.1)));
        }
        world.with_edits(&edits_of(&world, list))
    };
    kinds.map(with_edits).into()
}

#[test]
fn nothing_depends_on_how_an_area_with_images_and_edits_is_cut_up() {
    for world in hand_made(Block::new(-(1 << 61), 1 << 40)) {
        for (layer, level) in
            world.layers().iter().flat_map(|it| [0, 2, 6].map(|level| (it.name(), level)))
        {
            let read = |region: Region| match world.layer(layer).unwrap().labels().is_empty()
                && layer != "biome"
            {
                true => numbers(&world, layer, region),
                false => ids(&world, layer, region).into_iter().map(f64::from).collect(),
            };
            let whole = crate::worlds::region_around(level, -(1 << 61), 1 << 40, 45, 33);
            let expected = read(whole);
            for (x, z, width, height) in
                [(0, 0, 14, 33), (14, 0, 31, 13), (14, 13, 1, 1), (23, 17, 7, 9)]
            {
                let rows =
                    expected.chunks(45).skip(z).take(height).flat_map(|row| &row[x..x + width]);
                let part = Region::new(
                    level,
                    whole.x + x as i64,
                    whole.z + z as i64,
                    width as u32,
                    height as u32,
                );
                assert!(rows.eq(&read(part)), "{} {layer} {part:?}", world.kind());
            }
        }
    }
}
