//! Loading a world, and reading its layers.

use super::arguments::{answer, buffer, create, file, free, required, text};
use super::coordinates::{VastmapBlock, VastmapRegion};
use super::status::{Failure, VastmapStatus, guard};
use super::tables::{Tables, VastmapLabels, VastmapWorldInfo};
use crate::layer::Sample;
use crate::math::{coords::Region, seed::Seed};
use crate::schema::parse::MAX_FILE_BYTES;
use crate::world::pack::{MAX_PACK_BYTES, is_pack};
use crate::world::{World, check_region, map_pixels::PlantStyle};
use std::ffi::c_char;
use std::mem::MaybeUninit;

/// For `vastmap_world_fill_rgba`: the biomes in their own colours.
pub const VASTMAP_PLANTS_HIDDEN: u32 = 0;
/// Each biome tinted by the plants that cover it.
pub const VASTMAP_PLANTS_TINT: u32 = 1;
/// At levels 0 and 1, the authoritative chunks with a dot for each plant; further out, the tint.
pub const VASTMAP_PLANTS_DOTS: u32 = 2;

/// A checked world file and a seed. Any number of threads may use one at once.
pub struct VastmapWorld {
    pub(super) world: World,
    pub(super) tables: Tables,
}

const _: () = {
    const fn is_shared_between_threads<T: Send + Sync>() {}
    is_shared_between_threads::<VastmapWorld>();
};

impl From<World> for VastmapWorld {
    fn from(world: World) -> Self {
        Self { tables: Tables::new(&world), world }
    }
}

/// Loads a world that ships with the library, such as "flat".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vastmap_world_preset(
    name: *const c_char,
    out: Option<&mut MaybeUninit<Option<Box<VastmapWorld>>>>,
) -> VastmapStatus {
    // SAFETY: the header's contract for text.
    create(out, || Ok(World::preset(unsafe { text(name, "name") }?)?.into()))
}

/// Loads the bytes of a world file, in UTF-8 or UTF-16, or of a pack. `file_name` only labels the
/// messages. A world with images or saved edits must come as a pack, which `vastmap pack` writes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vastmap_world_load(
    file_name: *const c_char,
    bytes: *const u8,
    length: usize,
    out: Option<&mut MaybeUninit<Option<Box<VastmapWorld>>>>,
) -> VastmapStatus {
    create(out, || {
        // SAFETY: the header's contract for text and buffers.
        let (file_name, bytes) = unsafe {
            let is_pack = is_pack(file(bytes, length, MAX_FILE_BYTES)?);
            let limit = if is_pack { MAX_PACK_BYTES } else { MAX_FILE_BYTES };
            (text(file_name, "file_name")?, file(bytes, length, limit)?)
        };
        Ok(World::from_bytes(file_name, bytes)?.into())
    })
}

/// Reads a seed as the viewer does: a whole number is those 64 bits, and other text is hashed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vastmap_seed_parse(
    seed: *const c_char,
    out: Option<&mut MaybeUninit<u64>>,
) -> VastmapStatus {
    // SAFETY: the header's contract for text.
    answer(out, || Ok(unsafe { text(seed, "seed") }?.parse::<Seed>()?.bits()))
}

/// Makes a second world from the same world file, with another seed.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_world_with_seed(
    world: Option<&VastmapWorld>,
    seed: u64,
    out: Option<&mut MaybeUninit<Option<Box<VastmapWorld>>>>,
) -> VastmapStatus {
    create(out, || Ok(required(world, "world")?.world.with_seed(seed).into()))
}

/// Sets how many bytes a world, its loaders and its streamers may take together, from 64 MiB. Worlds that are
/// made from it get the same budget. What the foci need comes first, and the world keeps samples in the rest.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_world_set_memory_budget(
    world: Option<&VastmapWorld>,
    bytes: usize,
) -> VastmapStatus {
    guard(|| Ok(required(world, "world")?.world.set_memory_budget(bytes)?))
}

/// An estimate of the bytes that count against the budget now. It is over the budget only if the foci need more.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_world_memory_used(
    world: Option<&VastmapWorld>,
    out: Option<&mut MaybeUninit<usize>>,
) -> VastmapStatus {
    answer(out, || Ok(required(world, "world")?.world.memory_used()))
}

/// Frees a world. Everything that was made from it goes on working.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_world_free(world: Option<Box<VastmapWorld>>) {
    free(world);
}

/// Describes a world: its seed, and its tables of layers, biomes, species and marker names.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_world_info(
    world: Option<&VastmapWorld>,
    out: Option<&mut MaybeUninit<VastmapWorldInfo>>,
) -> VastmapStatus {
    answer(out, || required(world, "world").map(|handle| handle.tables.info(&handle.world)))
}

/// Names the ids of a layer such as "block". "biome" and layers of numbers have no labels.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vastmap_world_labels(
    world: Option<&VastmapWorld>,
    layer: *const c_char,
    out: Option<&mut MaybeUninit<VastmapLabels>>,
) -> VastmapStatus {
    answer(out, || {
        let VastmapWorld { world, tables } = required(world, "world")?;
        // SAFETY: the header's contract for text.
        let layer = world.layer(unsafe { text(layer, "layer") }?)?;
        Ok(tables.labels(world.layers().iter().take_while(|it| it.name != layer.name).count()))
    })
}

/// Where a game begins. The first call searches for it. A world that has nowhere to stand gives
/// `VASTMAP_STATUS_BAD_WORLD`.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_world_start(
    world: Option<&VastmapWorld>,
    out: Option<&mut MaybeUninit<VastmapBlock>>,
) -> VastmapStatus {
    answer(out, || Ok(required(world, "world")?.world.start()?.into()))
}

/// One layer's value at a block, in the layer's unit. For "biome" it is the id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vastmap_world_sample(
    world: Option<&VastmapWorld>,
    layer: *const c_char,
    at: VastmapBlock,
    out: Option<&mut MaybeUninit<f64>>,
) -> VastmapStatus {
    answer(out, || {
        // SAFETY: the header's contract for text.
        let layer = unsafe { text(layer, "layer") }?;
        Ok(required(world, "world")?.world.sample(layer, at.into())?)
    })
}

/// Writes a layer of ids row by row. `capacity` counts items, at least width * height.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vastmap_world_fill_ids(
    world: Option<&VastmapWorld>,
    layer: *const c_char,
    region: VastmapRegion,
    out: *mut u8,
    capacity: usize,
) -> VastmapStatus {
    // SAFETY: the header's contract for text and buffers.
    guard(|| unsafe { Fill::new(world, layer, region)?.samples(out, capacity) })
}

/// Writes a layer of fixed-point numbers row by row. `capacity` counts items, at least
/// width * height.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vastmap_world_fill_fixed(
    world: Option<&VastmapWorld>,
    layer: *const c_char,
    region: VastmapRegion,
    out: *mut i32,
    capacity: usize,
) -> VastmapStatus {
    // SAFETY: the header's contract for text and buffers.
    guard(|| unsafe { Fill::new(world, layer, region)?.samples(out, capacity) })
}

/// Writes any layer's map colours row by row: red, green, blue and 255. `plants` is one of
/// `VASTMAP_PLANTS_*`. `capacity` counts bytes, at least 4 * width * height.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vastmap_world_fill_rgba(
    world: Option<&VastmapWorld>,
    layer: *const c_char,
    region: VastmapRegion,
    plants: u32,
    out: *mut u8,
    capacity: usize,
) -> VastmapStatus {
    // SAFETY: the header's contract for text and buffers.
    guard(|| unsafe { Fill::new(world, layer, region)?.colors(plants, out, capacity) })
}

/// A region of a layer. It is checked before its size is trusted as the length of a slice.
struct Fill<'a> {
    world: &'a World,
    layer: &'a str,
    region: Region,
}

impl<'a> Fill<'a> {
    unsafe fn new(
        world: Option<&'a VastmapWorld>,
        layer: *const c_char,
        region: VastmapRegion,
    ) -> Result<Self, Failure> {
        let (world, region) = (&required(world, "world")?.world, region.narrowed()?);
        // SAFETY: passed on from the exported function.
        let layer = unsafe { text(layer, "layer") }?;
        check_region(world.layer(layer)?, region)?;
        Ok(Self { world, layer, region })
    }

    unsafe fn samples<S: Sample>(self, out: *mut S, capacity: usize) -> Result<(), Failure> {
        // SAFETY: passed on from the exported function.
        let out = unsafe { buffer(out, capacity.min(self.region.samples()), "out") }?;
        Ok(self.world.fill(self.layer, self.region, out)?)
    }

    unsafe fn colors(self, plants: u32, out: *mut u8, capacity: usize) -> Result<(), Failure> {
        let plants = match plants {
            VASTMAP_PLANTS_HIDDEN => PlantStyle::Hidden,
            VASTMAP_PLANTS_TINT => PlantStyle::Tint,
            VASTMAP_PLANTS_DOTS => PlantStyle::Dots,
            other => {
                let message = format!("`plants` is 0 (hidden), 1 (tint) or 2 (dots), not {other}");
                return Err(Failure::new(VastmapStatus::OutOfRange, message));
            }
        };
        let length = capacity.min(self.region.samples().saturating_mul(4));
        // SAFETY: passed on from the exported function.
        let out = unsafe { buffer(out, length, "out") }?;
        Ok(self.world.fill_rgba(self.layer, self.region, plants, out)?)
    }
}
