//! Edits and searches, against the Rust API. `examples/c/edits.c` drives the loader's storage.

use super::refusals::{attempt, check};
use super::*;
use VastmapStatus::*;
use std::ffi::{CString, c_void};
use std::ptr;
use vastmap::{Block, Edit, Edits, Position, SculptTool};

const FAR: Block = Block::new(-(1 << 61), (1 << 60) + 7);

fn preset(name: &str) -> (World, Box<VastmapWorld>) {
    let world = World::preset(name).unwrap().with_seed(7);
    (world.clone(), Box::new(world.into()))
}

fn add(edits: &mut VastmapEdits, action: u32, at: VastmapPosition, name: &CStr) -> VastmapStatus {
    // SAFETY: the name ends in NUL.
    unsafe { vastmap_edits_add(Some(edits), VastmapEdit { action, at, name: name.as_ptr() }) }
}

fn json_of(edits: &VastmapEdits) -> String {
    let json = result_of(|out| vastmap_edits_json(Some(edits), out));
    assert_eq!(text(json.text).len(), json.length);
    text(json.text)
}

#[test]
fn every_action_makes_the_edit_of_the_rust_api() {
    let (side, _) = preset("side");
    let start = side.start().unwrap();
    let mut near = (0..64 * 128).map(|n| Block::new(start.x + n / 128, start.z + n % 128 - 64));
    let foot = near.find(|at| side.grow_sapling(*at).is_ok()).unwrap();
    let planted = Position { block: FAR, fraction: [0.25, 0.75] };
    let on_flat = [
        (VASTMAP_EDIT_BIOME, planted, c"desert", Edit::Biome(FAR, "desert")),
        (VASTMAP_EDIT_REMOVE_PLANTS, planted, c"", Edit::RemovePlants(FAR)),
        (VASTMAP_EDIT_PLANT, planted, c"agave", Edit::Plant(planted, "agave")),
        (VASTMAP_EDIT_RESTORE, planted, c"", Edit::Restore(FAR)),
    ];
    let on_side = [
        (VASTMAP_EDIT_SAPLING, Position::corner(foot), c"", Edit::Sapling(foot)),
        (VASTMAP_EDIT_BLOCK, Position::corner(foot), c"stone", Edit::Block(foot, "stone")),
    ];
    for (name, steps) in [("flat", &on_flat[..]), ("side", &on_side)] {
        let ((world, handle), mut expected) = (preset(name), Edits::default());
        let mut edits = result_of(|out| vastmap_edits_new(Some(&handle), out)).unwrap();
        vastmap_world_free(Some(handle));
        for (action, at, name, edit) in steps {
            // From a floating origin.
            let (origin, dx) = (Block::new(at.block.x + 900, at.block.z), at.fraction[0] - 900.0);
            let place = VastmapPosition { block: origin.into(), dx, dz: at.fraction[1] };
            succeeds(add(&mut edits, *action, place, name));
            expected.add(&world, *edit).unwrap();
            assert_eq!(json_of(&edits), expected.to_json(&world));
            assert_eq!(result_of(|out| vastmap_edits_count(Some(&edits), out)), expected.len());

            let mut chunk = world.chunk(at.block.chunk(world.chunk_size())).unwrap();
            expected.apply(&world, &mut chunk);
            let made =
                result_of(|out| vastmap_edits_chunk(Some(&edits), chunk.coord().into(), out));
            check_fields(&made.unwrap(), &chunk);
        }
    }
}

#[test]
fn every_brush_sculpts_as_the_rust_api_does() {
    let ((world, handle), mut expected) = (preset("terrain"), Edits::default());
    let mut edits = result_of(|out| vastmap_edits_new(Some(&handle), out)).unwrap();
    let at = position(FAR.x, FAR.z);
    for (tool, amount, sculpt) in [
        (VASTMAP_SCULPT_RAISE, 9.0, SculptTool::Raise(9.0)),
        (VASTMAP_SCULPT_LOWER, 2.0, SculptTool::Lower(2.0)),
        (VASTMAP_SCULPT_SMOOTH, 0.5, SculptTool::Smooth(0.5)),
        (VASTMAP_SCULPT_FLATTEN, 40.0, SculptTool::Flatten(40.0)),
    ] {
        succeeds(vastmap_edits_sculpt(
            Some(&mut edits),
            VastmapSculpt { tool, at, radius: 5.0, amount },
        ));
        expected.add(&world, Edit::Sculpt(Position::centre(FAR), 5.0, sculpt)).unwrap();
        assert_eq!(json_of(&edits), expected.to_json(&world));
    }
    let endless = VastmapSculpt { tool: 0, at, radius: f64::NAN, amount: 1.0 };
    check(vastmap_edits_sculpt(Some(&mut edits), endless), OutOfRange, "NaN");
    check(vastmap_edits_sculpt(None, endless), BadPointer, "`edits`");
    check(attempt(|out| vastmap_loader_sculpt(None, endless, out)), BadPointer, "`loader`");
    check(attempt(|out| vastmap_edits_world(None, out)), BadPointer, "`edits`");
}

#[test]
fn unknown_names_are_listed_until_their_edits_go() {
    let (world, handle) = preset("flat");
    let file = format!(
        r#"{{"format": 1, "kind": "flat", "seed": "{}", "plants": [
            {{"name": "木", "places": [[0, 0, 0, 0]]}}, {{"name": "a\u0000b", "places": [[1, 0, 0, 0]]}}]}}"#,
        world.seed()
    );
    let (name, bytes) = (c"a.json".as_ptr(), file.as_ptr());
    // SAFETY: the name ends in NUL, and the length is that of the bytes.
    let read =
        result_of(|out| unsafe { vastmap_edits_load(Some(&handle), name, bytes, file.len(), out) });
    let (mut edits, unknown) = (read.unwrap(), |edits: &VastmapEdits| {
        let names = result_of(|out| vastmap_edits_unknown_names(Some(edits), out));
        list(names.names, names.name_count).into_iter().map(text).collect::<Vec<_>>()
    });
    assert_eq!(unknown(&edits), ["a\u{FFFD}b", "木"]);
    assert!(json_of(&edits).contains(r"a\u0000b"));
    succeeds(add(&mut edits, VASTMAP_EDIT_RESTORE, position(1, 0), c""));
    assert_eq!(unknown(&edits), ["木"]);
}

#[test]
fn a_bad_edit_is_refused_and_changes_nothing() {
    let (_, handle) = preset("flat");
    let mut edits = result_of(|out| vastmap_edits_new(Some(&handle), out)).unwrap();
    let here = position(0, 0);
    for (action, at, name, status, words) in [
        (VASTMAP_EDIT_BIOME, here, c"dessert", BadEdit, "`desert`"),
        (VASTMAP_EDIT_BIOME, here, c"caf\xE9", BadText, "`name`"),
        (VASTMAP_EDIT_BLOCK, here, c"stone", BadEdit, "no blocks"),
        (VASTMAP_EDIT_RESTORE, position(i64::MIN, 0), c"", OutOfRange, "2^62"),
        (VASTMAP_EDIT_PLANT, VastmapPosition { dz: f64::NAN, ..here }, c"agave", OutOfRange, "NaN"),
        (u32::MAX, here, c"", OutOfRange, "`action`"),
    ] {
        check(add(&mut edits, action, at, name), status, words);
    }
    assert_eq!(result_of(|out| vastmap_edits_count(Some(&edits), out)), 0);
    let outside = VastmapChunkCoord { x: i64::MAX, z: 0 };
    check(attempt(|out| vastmap_edits_chunk(Some(&edits), outside, out)), OutOfRange, "2^62");
    check(attempt(|out| vastmap_loader_with_edits(Some(&edits), 0, out)), OutOfRange, "not 0");
}

#[test]
fn a_null_pointer_is_named_for_edits_too() {
    let null = |status, name: &str| check(status, BadPointer, &format!("`{name}` is null"));
    let (handle, at, name) = (load(ISLES), position(0, 0), c"a".as_ptr());
    let (world, edit) = (Some(&*handle), VastmapEdit { action: VASTMAP_EDIT_RESTORE, at, name });
    let storage = VastmapStorage { context: ptr::null_mut(), load: None, save: None };
    null(attempt(|out| vastmap_edits_new(None, out)), "world");
    null(attempt(|out| vastmap_edits_count(None, out)), "edits");
    null(attempt(|out| vastmap_edits_json(None, out)), "edits");
    null(attempt(|out| vastmap_edits_unknown_names(None, out)), "edits");
    null(attempt(|out| vastmap_edits_chunk(None, VastmapChunkCoord { x: 0, z: 0 }, out)), "edits");
    null(attempt(|out| vastmap_loader_with_edits(None, 1, out)), "edits");
    null(attempt(|out| vastmap_loader_copy_edits(None, out)), "loader");
    null(vastmap_loader_save(None), "loader");
    // SAFETY: every pointer is null, or text that ends in NUL.
    unsafe {
        null(vastmap_edits_add(None, edit), "edits");
        null(attempt(|out| vastmap_edits_load(world, name, ptr::null(), 9, out)), "bytes");
        null(attempt(|out| vastmap_loader_edit(None, edit, out)), "loader");
        null(attempt(|out| vastmap_loader_with_storage(world, storage, 1, out)), "load");
        null(attempt(|out| vastmap_world_find(world, ptr::null(), at.block, 1, out)), "name");
        null(vastmap_reply_bytes(None, ptr::null(), 0), "reply");
        null(vastmap_reply_error(None, name), "reply");
    }
}

#[test]
fn a_storage_that_fails_without_a_reason_is_still_reported() {
    type Context = *mut c_void;
    extern "C" fn load(_: Context, _: VastmapChunkCoord, _: *mut VastmapReply) -> bool {
        false
    }
    extern "C" fn save(
        _: Context,
        _: VastmapChunkCoord,
        _: *const u8,
        _: usize,
        _: *mut VastmapReply,
    ) -> bool {
        true
    }
    let storage = VastmapStorage { context: ptr::null_mut(), load: Some(load), save: Some(save) };
    let (_, world) = preset("flat");
    // SAFETY: the callbacks touch nothing.
    let made =
        result_of(|out| unsafe { vastmap_loader_with_storage(Some(&world), storage, 1, out) });
    let mut loader = made.unwrap();
    let update = || result_of(|out| vastmap_loader_update(Some(&mut loader), position(0, 0), out));
    let changes = std::iter::repeat_with(update).find(|it| it.loaded_count > 0).unwrap();
    assert_eq!(changes.error_count, changes.loaded_count);
    let error = text(list(changes.errors, 1)[0]);
    assert_eq!(error, "cannot load the edits of chunk 0,0: the callback returned false");
    check(attempt(|out| vastmap_loader_copy_edits(Some(&mut loader), out)), NotFound, "storage");
}

#[test]
fn a_search_tells_a_place_from_none_and_from_a_wrong_name() {
    let (world, handle) = preset("flat");
    let other = world.biomes().iter().find(|it| it.id != world.biome_at(FAR).unwrap().id).unwrap();
    let name = CString::new(&*other.name).unwrap();
    let find = |name: &CStr, from: Block, within: u64, out: Option<&mut MaybeUninit<_>>| {
        // SAFETY: the name ends in NUL.
        unsafe { vastmap_world_find(Some(&handle), name.as_ptr(), from.into(), within, out) }
    };
    let expected = world.find(&other.name, FAR, u64::MAX).unwrap().unwrap();
    let VastmapFound { at, distance, resolution } =
        result_of(|out| find(&name, FAR, u64::MAX, out));
    assert_eq!((at.into(), distance), (expected.at, expected.distance));
    assert_eq!(resolution, expected.resolution);
    check(attempt(|out| find(&name, FAR, 0, out)), NotFound, "within 0 blocks");
    check(attempt(|out| find(c"dessert", FAR, 9, out)), BadName, "`desert`");
    check(attempt(|out| find(&name, Block::new(0, i64::MAX), 9, out)), OutOfRange, "2^62");

    let (side, handle) = preset("side");
    let info = result_of(|out| vastmap_world_info(Some(&handle), out));
    let names = list(info.marker_names, info.marker_name_count).into_iter().map(text);
    assert!(info.marker_name_count > 0 && names.eq(side.marker_names()));
}
