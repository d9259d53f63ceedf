//! What a player has changed.

use super::arguments::{answer, create, file, free, required, text};
use super::chunk::VastmapChunk;
use super::coordinates::{VastmapChunkCoord, VastmapPosition};
use super::status::{Failure, VastmapStatus, guard};
use super::texts::{Texts, c_text};
use super::world::VastmapWorld;
use crate::edit::{Edits, file::MAX_FILE_BYTES};
use crate::world::World;
use crate::world::edits::{Edit, SculptTool};
use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;
use std::sync::{Arc, OnceLock};

/// For `VastmapEdit`: paints the biome `name`. Its plants and animals follow. A water biome sinks
/// the ground into the sea.
pub const VASTMAP_EDIT_BIOME: u32 = 0;
/// Sets a block of a side world to `name`, a label of the "block" layer.
pub const VASTMAP_EDIT_BLOCK: u32 = 1;
/// Removes the plants that stand in a block, generated or planted, and any building on it.
pub const VASTMAP_EDIT_REMOVE_PLANTS: u32 = 2;
/// Plants one of the species `name`, to the millimetre. It replaces one planted in that block.
pub const VASTMAP_EDIT_PLANT: u32 = 3;
/// Grows a tree of blocks in a side world. It needs dirt below and room above, edits included.
pub const VASTMAP_EDIT_SAPLING: u32 = 4;
/// Gives a block back to the generator.
pub const VASTMAP_EDIT_RESTORE: u32 = 5;

/// One change to a world.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct VastmapEdit {
    /// One of `VASTMAP_EDIT_*`.
    pub action: u32,
    /// The edit is to the block that holds this point.
    pub at: VastmapPosition,
    /// Of the biome, block or species. The other actions do not read it, so it may be null.
    pub name: *const c_char,
}

impl VastmapEdit {
    /// `name` must be as for [`text`], if the action reads it.
    pub(super) unsafe fn checked<'a>(self) -> Result<Edit<'a>, Failure> {
        // SAFETY: the caller vouches for it.
        let (at, name) = (self.at.checked()?, || unsafe { text(self.name, "name") });
        Ok(match self.action {
            VASTMAP_EDIT_BIOME => Edit::Biome(at.block, name()?),
            VASTMAP_EDIT_BLOCK => Edit::Block(at.block, name()?),
            VASTMAP_EDIT_REMOVE_PLANTS => Edit::RemovePlants(at.block),
            VASTMAP_EDIT_PLANT => Edit::Plant(at, name()?),
            VASTMAP_EDIT_SAPLING => Edit::Sapling(at.block),
            VASTMAP_EDIT_RESTORE => Edit::Restore(at.block),
            other => {
                let message = format!("`action` is one of VASTMAP_EDIT_*, 0 to 5, not {other}");
                return Err(Failure::new(VastmapStatus::OutOfRange, message));
            }
        })
    }
}

/// For `VastmapSculpt`: raises the ground by `amount` metres.
pub const VASTMAP_SCULPT_RAISE: u32 = 0;
/// Lowers it by `amount` metres. Ground that ends below the sea, or below a lake that it opens to, floods.
pub const VASTMAP_SCULPT_LOWER: u32 = 1;
/// Flattens it to the height `amount`, fully within half of the radius.
pub const VASTMAP_SCULPT_FLATTEN: u32 = 2;
/// Smooths it by the share `amount`, from 0 to 1.
pub const VASTMAP_SCULPT_SMOOTH: u32 = 3;

/// One touch of a soft brush on the ground of a world with relief. It fades toward its edge.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct VastmapSculpt {
    /// One of `VASTMAP_SCULPT_*`.
    pub tool: u32,
    pub at: VastmapPosition,
    /// In metres, from 0.5. A loader takes up to 64.
    pub radius: f64,
    pub amount: f64,
}

impl VastmapSculpt {
    pub(super) fn checked(self) -> Result<Edit<'static>, Failure> {
        let tool = match self.tool {
            VASTMAP_SCULPT_RAISE => SculptTool::Raise,
            VASTMAP_SCULPT_LOWER => SculptTool::Lower,
            VASTMAP_SCULPT_FLATTEN => SculptTool::Flatten,
            VASTMAP_SCULPT_SMOOTH => SculptTool::Smooth,
            other => {
                let message = format!("`tool` is one of VASTMAP_SCULPT_*, 0 to 3, not {other}");
                return Err(Failure::new(VastmapStatus::OutOfRange, message));
            }
        };
        Ok(Edit::Sculpt(self.at.checked()?, self.radius, tool(self.amount)))
    }
}

/// The text of an edits file. It is valid until its edits are changed or freed.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct VastmapJson {
    pub text: *const c_char,
    /// In bytes, without the NUL that follows.
    pub length: usize,
}

/// Names in order. They are valid until their edits are changed or freed.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct VastmapNames {
    pub names: *const *const c_char,
    pub name_count: usize,
}

/// What has been changed in one world with one seed. Any number of threads may read one at once,
/// but `vastmap_edits_add` and `vastmap_edits_sculpt` need it alone.
pub struct VastmapEdits {
    pub(super) world: World,
    pub(super) edits: Edits,
    json: OnceLock<CString>,
    unknown_names: OnceLock<Texts>,
}

impl VastmapEdits {
    pub(super) fn new(world: &World, edits: Edits) -> Self {
        Self { world: world.clone(), edits, json: OnceLock::new(), unknown_names: OnceLock::new() }
    }

    fn add(&mut self, edit: Edit) -> Result<(), Failure> {
        self.edits.add(&self.world, edit)?;
        (self.json, self.unknown_names) = Default::default();
        Ok(())
    }
}

/// Makes a world's edits, with none in them yet.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_edits_new(
    world: Option<&VastmapWorld>,
    out: Option<&mut MaybeUninit<Option<Box<VastmapEdits>>>>,
) -> VastmapStatus {
    create(out, || Ok(VastmapEdits::new(&required(world, "world")?.world, Edits::default())))
}

/// Loads the bytes of an edits file, in UTF-8 or UTF-16. `file_name` only labels the messages.
/// A file that was made for another kind or seed is refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vastmap_edits_load(
    world: Option<&VastmapWorld>,
    file_name: *const c_char,
    bytes: *const u8,
    length: usize,
    out: Option<&mut MaybeUninit<Option<Box<VastmapEdits>>>>,
) -> VastmapStatus {
    create(out, || {
        let world = &required(world, "world")?.world;
        // SAFETY: the header's contract for text and buffers.
        let (file_name, bytes) =
            unsafe { (text(file_name, "file_name")?, file(bytes, length, MAX_FILE_BYTES)?) };
        Ok(VastmapEdits::new(world, Edits::from_bytes(world, file_name, bytes)?))
    })
}

/// Makes one edit. It is refused if the world has no such name, or past 4,000,000 edits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vastmap_edits_add(
    edits: Option<&mut VastmapEdits>,
    edit: VastmapEdit,
) -> VastmapStatus {
    // SAFETY: the header's contract for text.
    guard(|| required(edits, "edits")?.add(unsafe { edit.checked() }?))
}

/// Sculpts the ground once. It is refused in a world without relief.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_edits_sculpt(
    edits: Option<&mut VastmapEdits>,
    sculpt: VastmapSculpt,
) -> VastmapStatus {
    guard(|| required(edits, "edits")?.add(sculpt.checked()?))
}

/// Makes a second world, which has these edits in every layer, map pixel, search and chunk. It is quick,
/// and later changes to the edits leave it as it is.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_edits_world(
    edits: Option<&VastmapEdits>,
    out: Option<&mut MaybeUninit<Option<Box<VastmapWorld>>>>,
) -> VastmapStatus {
    create(out, || {
        let VastmapEdits { world, edits, .. } = required(edits, "edits")?;
        Ok(world.with_edits(edits).into())
    })
}

/// How many there are. A cell counts once for each sort of edit that it has.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_edits_count(
    edits: Option<&VastmapEdits>,
    out: Option<&mut MaybeUninit<usize>>,
) -> VastmapStatus {
    answer(out, || Ok(required(edits, "edits")?.edits.len()))
}

/// Gives the text of an edits file. Equal edits give equal text.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_edits_json(
    edits: Option<&VastmapEdits>,
    out: Option<&mut MaybeUninit<VastmapJson>>,
) -> VastmapStatus {
    answer(out, || {
        let VastmapEdits { world, edits, json, .. } = required(edits, "edits")?;
        let json = json.get_or_init(|| c_text(&edits.to_json(world)));
        Ok(VastmapJson { text: json.as_ptr(), length: json.count_bytes() })
    })
}

/// Gives the biomes, blocks and species that edits name and the world lacks. Those edits are kept,
/// and do nothing.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_edits_unknown_names(
    edits: Option<&VastmapEdits>,
    out: Option<&mut MaybeUninit<VastmapNames>>,
) -> VastmapStatus {
    answer(out, || {
        let VastmapEdits { world, edits, unknown_names, .. } = required(edits, "edits")?;
        let names = unknown_names.get_or_init(|| Texts::of(edits.unknown_names(world))).pointers();
        Ok(VastmapNames { names: names.as_ptr(), name_count: names.len() })
    })
}

/// Makes a chunk of the edits' world on the calling thread, and applies them to it.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_edits_chunk(
    edits: Option<&VastmapEdits>,
    coord: VastmapChunkCoord,
    out: Option<&mut MaybeUninit<Option<Box<VastmapChunk>>>>,
) -> VastmapStatus {
    create(out, || {
        let VastmapEdits { world, edits, .. } = required(edits, "edits")?;
        let mut chunk = world.chunk(coord.into())?;
        edits.apply(world, &mut chunk);
        Ok(Arc::new(chunk).into())
    })
}

/// Frees edits. The chunks and loaders made from them go on working.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_edits_free(edits: Option<Box<VastmapEdits>>) {
    free(edits);
}
