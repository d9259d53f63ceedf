//! The C interface, called as C would call it. `tests/c-interface` and `tests/csharp` run it from
//! those languages.

#![allow(unsafe_code, reason = "the interface takes and gives raw pointers")]

mod answers;
mod editing;
mod header;
mod kinds;
mod refusals;
mod streaming;

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;
use vastmap::internals::ffi::*;
use vastmap::{Chunk, World};

/// A world file that differs from the preset wherever a wrapper might assume the preset.
const ISLES: &str = include_str!("isles.toml");

fn isles() -> World {
    World::from_toml(ISLES).unwrap()
}

/// Calls a function that must succeed, and returns what it wrote to `out`.
#[track_caller]
fn result_of<T>(call: impl FnOnce(Option<&mut MaybeUninit<T>>) -> VastmapStatus) -> T {
    let mut out = MaybeUninit::uninit();
    succeeds(call(Some(&mut out)));
    // SAFETY: a call that succeeds has written its result.
    unsafe { out.assume_init() }
}

#[track_caller]
fn succeeds(status: VastmapStatus) {
    assert_eq!(status, VastmapStatus::Ok, "{}", last_error());
}

fn load(file: impl AsRef<[u8]>) -> Box<VastmapWorld> {
    let file = file.as_ref();
    let (name, bytes) = (c"test.toml".as_ptr(), file.as_ptr());
    // SAFETY: the name ends in NUL, and the length is that of the bytes.
    result_of(|out| unsafe { vastmap_world_load(name, bytes, file.len(), out) }).unwrap()
}

fn last_error() -> String {
    text(vastmap_last_error())
}

fn text(pointer: *const c_char) -> String {
    // SAFETY: tests pass only text from the interface, while its owner lives.
    unsafe { CStr::from_ptr(pointer) }.to_str().unwrap().to_owned()
}

fn list<T: Copy>(first: *const T, count: usize) -> Vec<T> {
    // SAFETY: tests pass only lists from the interface, while their owner lives.
    unsafe { std::slice::from_raw_parts(first, count) }.to_vec()
}

fn position(x: i64, z: i64) -> VastmapPosition {
    VastmapPosition { block: VastmapBlock { x, z }, dx: 0.5, dz: 0.5 }
}

/// Checks every field of a chunk from the interface against the Rust API's.
#[track_caller]
fn check_chunk(handle: &VastmapChunk, world: &World) -> VastmapChunkCoord {
    let coord = result_of(|out| vastmap_chunk_info(Some(handle), out)).coord;
    check_fields(handle, &world.chunk(coord.into()).unwrap());
    coord
}

#[track_caller]
fn check_fields(handle: &VastmapChunk, chunk: &Chunk) {
    let info = result_of(|out| vastmap_chunk_info(Some(handle), out));
    assert_eq!((info.size, info.origin), (chunk.size(), chunk.origin().into()));
    assert_eq!(list(info.biomes, info.size.pow(2) as usize), chunk.biomes());

    let plants = list(info.plants, info.plant_count);
    let plants =
        plants.iter().map(|it| (it.id, it.species, it.x, it.z, it.size, it.yaw, it.spacing));
    let expected = chunk.plants().iter();
    assert!(plants.eq(expected.map(|it| (
        it.id,
        u32::from(it.species),
        it.x,
        it.z,
        it.size,
        it.yaw,
        it.spacing
    ))));

    let plots = list(info.spawn_plots, info.spawn_plot_count);
    let plots = plots.iter().map(|it| ([it.x, it.z], it.biome, it.weight));
    assert!(plots.eq(chunk.spawn_plots().iter().map(|it| (it.plot, it.biome, it.weight))));

    if let Some(section) = chunk.section() {
        let blocks = result_of(|out| vastmap_chunk_section(Some(handle), out)).blocks;
        assert_eq!(list(blocks, section.blocks().len()), section.blocks());
    }
}

/// Loads a file through the interface, and checks a chunk and some map pixels against a world's.
#[cfg(all(feature = "serve", target_os = "linux"))]
pub fn check_loaded(file: &[u8], expected: &World, region: vastmap::Region) {
    let handle = load(file);
    let coord = vastmap::Block::new(region.x, region.z).chunk(expected.chunk_size());
    let chunk = result_of(|out| vastmap_world_chunk(Some(&handle), coord.into(), out)).unwrap();
    check_chunk(&chunk, expected);
    let heights = result_of(|out| vastmap_chunk_surface(Some(&chunk), out)).heights;
    let own = expected.chunk(coord).unwrap().surface().unwrap().heights().to_vec();
    assert_eq!(list(heights, own.len()), own);

    let [mut pixels, mut own] = [(); 2].map(|()| vec![0; 4 * region.samples()]);
    expected.fill_rgba("biome", region, vastmap::PlantStyle::Hidden, &mut own).unwrap();
    let vastmap::Region { x, z, width, height, level } = region;
    let (region, layer) =
        (VastmapRegion { x, z, width, height, level: level.into() }, c"biome".as_ptr());
    // SAFETY: the name ends in NUL, and the capacity is that of the buffer.
    succeeds(unsafe {
        vastmap_world_fill_rgba(Some(&handle), layer, region, 0, pixels.as_mut_ptr(), pixels.len())
    });
    assert!(pixels == own);
}
