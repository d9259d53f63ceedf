//! What the interface adds for worlds that are seen from the side or have relief.

use super::*;
use crate::relief::{CITY_CHUNK, CITY_WORLD};
use crate::side::{ALL_AIR, SURVEYS, assert_trunks_stand_on_dirt, side};
use std::ptr::null_mut;
use vastmap::Block;

const SIDE: &str = "format = 1\nkind = \"side\"\nseed = 7\n";

/// Asks for a list's length, and then for all but its last item.
#[track_caller]
fn all_but_one<T: Copy>(
    call: impl Fn(*mut T, usize, Option<&mut MaybeUninit<usize>>) -> VastmapStatus,
) -> Vec<T> {
    let count = result_of(|count| call(null_mut(), 0, count));
    let mut items = Vec::<T>::with_capacity(count - 1);
    assert_eq!(result_of(|out| call(items.as_mut_ptr(), count - 1, out)), count);
    assert_eq!(call(null_mut(), 1, Some(&mut MaybeUninit::uninit())), VastmapStatus::BadPointer);
    list(items.as_ptr(), count - 1)
}

#[test]
fn a_side_worlds_start_labels_markers_and_sections_are_the_librarys() {
    let (handle, world) = (load(SIDE), side(7));
    let handle = Some(&*handle);
    assert_eq!(result_of(|out| vastmap_world_start(handle, out)), world.start().unwrap().into());

    for layer in world.layers() {
        let name = std::ffi::CString::new(layer.name()).unwrap();
        // SAFETY: the name ends in NUL.
        let labels = result_of(|out| unsafe { vastmap_world_labels(handle, name.as_ptr(), out) });
        let labels = list(labels.labels, labels.label_count)
            .into_iter()
            .map(|it| (it.id, text(it.name), it.color));
        assert!(labels.eq(layer.labels().iter().map(|it| (it.id, it.name.clone(), it.color))));
    }

    let (from, to) = (Block::new(-5000, 1 << 50), Block::new(5000, (1 << 50) + 9000));
    // SAFETY: the capacity is the buffer's.
    let markers = all_but_one(|out, room, count| unsafe {
        vastmap_world_markers(handle, from.into(), to.into(), out, room, count)
    });
    assert!(markers.len() > 5);
    for (got, expected) in markers.iter().zip(world.markers(from, to).unwrap()) {
        assert_eq!(
            (&*text(got.name.as_ptr()), got.at, got.radius),
            (expected.name, expected.at.into(), expected.radius)
        );
        let coord = expected.at.chunk(32);
        let chunk = result_of(|out| vastmap_world_chunk(handle, coord.into(), out)).unwrap();
        let (section, whole) = (
            result_of(|out| vastmap_chunk_section(Some(&chunk), out)),
            world.chunk(coord).unwrap(),
        );
        assert_eq!(list(section.blocks, 32 * 32), whole.section().unwrap().blocks());
        let structures = list(section.structures, section.structure_count).into_iter();
        let structures =
            structures.map(|it| (text(it.name.as_ptr()), it.at, it.from, [it.width, it.height]));
        let expected = whole.section().unwrap().structures().iter();
        assert!(structures.eq(expected.map(|it| (
            it.name.into(),
            it.at.into(),
            it.from.into(),
            it.size
        ))));
        assert_eq!(
            vastmap_chunk_surface(Some(&chunk), Some(&mut MaybeUninit::uninit())),
            VastmapStatus::NotFound
        );
    }
}

#[test]
fn a_sapling_grows_in_a_side_world_or_is_refused() {
    let (handle, foot) = (load(SIDE), assert_trunks_stand_on_dirt(&SURVEYS[0].1)[0]);
    // SAFETY: the capacity is the buffer's.
    let grow = |at: Block, out, room, count: Option<&mut _>| unsafe {
        vastmap_world_grow_sapling(Some(&handle), at.into(), out, room, count)
    };
    let tree = all_but_one(|out, room, count| grow(foot, out, room, count));
    let tree: Vec<(Block, u8)> = tree.iter().map(|it| (it.at.into(), it.block)).collect();
    assert_eq!(side(7).grow_sapling(foot).unwrap().split_last().unwrap().1, tree);
    let status =
        grow(Block::new(foot.x, foot.z - 2), null_mut(), 0, Some(&mut MaybeUninit::uninit()));
    assert!(status == VastmapStatus::BadEdit && last_error().contains("not dirt"));
}

#[test]
fn a_side_world_of_air_loads_but_has_no_start() {
    let handle = load(&(SIDE.to_owned() + &ALL_AIR.join("\n")));
    let status = vastmap_world_start(Some(&handle), Some(&mut MaybeUninit::uninit()));
    assert!(status == VastmapStatus::BadWorld && last_error().contains("no spawn area"));
}

#[test]
fn a_terrain_chunks_surface_is_the_librarys() {
    let (handle, whole) = (load(CITY_WORLD), &*CITY_CHUNK);
    let chunk =
        result_of(|out| vastmap_world_chunk(Some(&handle), whole.coord().into(), out)).unwrap();
    let (got, expected) =
        (result_of(|out| vastmap_chunk_surface(Some(&chunk), out)), whole.surface().unwrap());
    let (blocks, corners) = (whole.size().pow(2) as usize, (whole.size() + 1).pow(2) as usize);
    assert_eq!(list(got.heights, corners), expected.heights());
    assert_eq!(list(got.normals, 3 * corners), expected.normals().as_flattened());
    assert_eq!(list(got.water, corners), expected.water());
    let blends = list(got.blends, blocks).into_iter().map(|it| (it.biomes, it.weights));
    assert!(blends.eq(expected.blends().iter().map(|it| (it.biomes, it.weights))));
    assert!(
        list(got.plant_heights, whole.plants().len())
            .into_iter()
            .eq(whole.plants().iter().map(|it| it.y))
    );
    let buildings = list(got.buildings, got.building_count).into_iter();
    let buildings =
        buildings.map(|it| (it.id, text(it.kind.as_ptr()), [it.x, it.y, it.z, it.yaw], it.size));
    assert!(buildings.eq(expected.buildings().iter().map(|it| (
        it.id,
        it.kind.name().into(),
        [it.x, it.y, it.z, it.yaw],
        it.size
    ))));
    assert_eq!(
        vastmap_chunk_section(Some(&chunk), Some(&mut MaybeUninit::uninit())),
        VastmapStatus::NotFound
    );
}

#[test]
fn roads_are_the_librarys_and_outlive_their_world() {
    let file = "format = 1\nkind = 'flat'\nplaces.hut.spacing = 300\nroads.lane = { between = ['hut'], data = 'é' }";
    let (from, to) = (Block::new(1 << 60, -400), Block::new((1 << 60) + 900, 400));
    let handle =
        result_of(|out| vastmap_world_roads(Some(&load(file)), from.into(), to.into(), out));
    let lent = result_of(|out| vastmap_roads_list(handle.as_deref(), out));
    let expected = World::from_toml(file).unwrap().roads(from, to).unwrap();
    assert!(lent.road_count == expected.len() && expected.len() > 5);
    for (got, road) in list(lent.roads, lent.road_count).iter().zip(expected) {
        assert_eq!((&*text(got.kind), &*text(got.data), got.width), ("lane", "é", 4.0));
        assert_eq!([got.from, got.to], [road.from.at.into(), road.to.at.into()]);
        assert_eq!(list(got.points, 3 * got.point_count), road.points().as_flattened());
    }
    vastmap_roads_free(handle);
}
