//! The meshes: how they meet, and what they hold.

use super::{FRONTIER, SITES, VILLAGE, cross, dot, height_on, minus, triangles};
use vastmap::{Block, Edit, Edits, Patch, PatchCoord, Position, SculptTool, WORLD_LIMIT, World};

/// A column of a patch's vertices, or with `axis` 1 a row.
fn line(axis: usize, index: usize) -> impl Iterator<Item = usize> {
    (0..33).map(move |along| if axis == 0 { 33 * along + index } else { 33 * index + along })
}

fn next(PatchCoord { level, x, z }: PatchCoord, axis: usize, steps: i64) -> PatchCoord {
    if axis == 0 {
        PatchCoord::new(level, x + steps, z)
    } else {
        PatchCoord::new(level, x, z + steps)
    }
}

#[test]
fn neighbours_of_one_level_share_every_value_on_their_edge() {
    for (world, at) in &*SITES {
        for (level, axis) in [(0, 0), (0, 1), (1, 0), (2, 1), (3, 0), (6, 1), (12, 0)] {
            let coord = PatchCoord::holding(level, *at);
            let [one, other] = [0, 1].map(|it| world.patch(next(coord, axis, it)).unwrap());
            let values = |patch: &Patch, at: usize| {
                let heights = (patch.positions()[at][1], patch.morph_heights()[at]);
                (
                    heights,
                    patch.normals()[at],
                    patch.blends()[at],
                    patch.roads()[at],
                    patch.colors()[at],
                )
            };
            let depth = |patch: &Patch, at: usize| {
                patch
                    .water()
                    .map_or(0.0, |it| (it.positions()[at][1] - patch.positions()[at][1]).max(0.0))
            };
            for (a, b) in line(axis, 32).zip(line(axis, 0)) {
                assert_eq!(values(&one, a), values(&other, b), "{coord:?}");
                assert_eq!(depth(&one, a), depth(&other, b), "{coord:?}");
            }
        }
    }
}

#[test]
fn a_morphed_patch_meets_its_coarser_neighbour_and_without_the_morph_a_skirt_covers_the_step() {
    let (mut wet, mut widest_step) = (0, 0.0_f64);
    for (world, at) in &*SITES {
        for (level, axis, side) in
            [(0, 0, 1), (0, 1, -1), (1, 0, -1), (2, 1, 1), (4, 0, 1), (7, 1, -1)]
        {
            // The finer patch lies at one edge of its parent, and the coarser one beside that.
            let parent = PatchCoord::holding(level + 1, *at);
            let first = PatchCoord::new(level, 2 * parent.x, 2 * parent.z);
            let fine = world.patch(next(first, axis, i64::from(side > 0))).unwrap();
            let coarse = world.patch(next(parent, axis, side)).unwrap();
            let [ground, water] = triangles(&coarse, fine.origin(), false);
            let hem = |patch: &Patch| f64::from(patch.positions().last().unwrap()[1]);
            for index in line(axis, if side > 0 { 32 } else { 0 }) {
                let [x, own, z] = fine.positions()[index].map(f64::from);
                let theirs = height_on(&ground, [x, z]).unwrap();
                assert!(
                    (f64::from(fine.morph_heights()[index]) - theirs).abs() < 1e-3,
                    "{parent:?}"
                );
                assert!(hem(&fine) < theirs && hem(&coarse) < own, "{parent:?}");
                widest_step = widest_step.max((own - theirs).abs());
                if let Some(surface) = height_on(&water, [x, z]).filter(|it| *it > theirs + 0.01) {
                    assert!(
                        (f64::from(fine.water().unwrap().morph_heights()[index]) - surface).abs()
                            < 1e-3
                    );
                    wet += 1;
                }
            }
        }
    }
    assert!(wet > 100 && widest_step > 1.0, "{wet} points of water, and steps of {widest_step} m");
}

#[test]
fn coarse_vertices_are_not_shifted_against_the_finest_ground() {
    let (world, at) = &SITES[2];
    for level in [2, 4] {
        let patch = world.patch(PatchCoord::holding(level, *at)).unwrap();
        let error = |shift: f64| {
            let of = |[x, y, z]: &[f32; 3]| {
                let at = Position::corner(patch.origin())
                    .moved(f64::from(*x) + shift, f64::from(*z) + shift);
                (world.ground_at(at).unwrap().height - f64::from(*y)).abs()
            };
            patch.positions()[..33 * 33].iter().step_by(7).map(of).sum::<f64>()
        };
        let half = f64::from(1 << level) / 2.0;
        assert!(error(0.0) < 0.8 * error(half).min(error(-half)), "level {level}");
    }
}

#[test]
fn the_finest_patch_has_the_chunks_heights_normals_and_blends() {
    for (world, at) in &*SITES {
        let (patch, chunk) =
            (world.patch(PatchCoord::holding(0, *at)).unwrap(), world.chunk(at.chunk(32)).unwrap());
        let surface = chunk.surface().unwrap();
        assert!(
            surface
                .heights()
                .iter()
                .zip(patch.positions())
                .all(|(height, it)| *height as f32 == it[1])
        );
        assert_eq!(surface.normals(), &patch.normals()[..33 * 33]);
        assert!((0..1024).all(|it| surface.blends()[it] == patch.blends()[it + it / 32]));
    }
}

#[test]
fn triangles_face_upward_and_outward_and_weights_add_up() {
    for level in [0, 3, 32] {
        let patch = FRONTIER.patch(PatchCoord::holding(level, VILLAGE)).unwrap();
        for (index, corners) in Patch::triangles().iter().enumerate() {
            let [a, b, c] = corners.map(|it| patch.positions()[usize::from(it)].map(f64::from));
            let middle = patch.size() / 2.0;
            let outward =
                if index < 2048 { [0.0, 1.0, 0.0] } else { [a[0] - middle, 0.0, a[2] - middle] };
            assert!(dot(cross(minus(b, a), minus(c, a)), outward) > 0.0, "triangle {index}");
        }
        for blend in patch.blends() {
            assert_eq!(blend.weights.map(u32::from).iter().sum::<u32>(), 255);
            assert!(
                blend.weights.is_sorted_by(|a, b| a >= b)
                    && blend.biomes.iter().all(|it| FRONTIER.biome(*it).is_some())
            );
        }
    }
}

#[test]
fn roads_show_along_their_middle_lines_and_nowhere_far_from_them() {
    let road = FRONTIER.roads(VILLAGE, VILLAGE).unwrap().swap_remove(0);
    for (level, least) in [(0, 200), (2, 100), (4, 30)] {
        for [x, z, _] in road.points().iter().step_by(40).take(4) {
            let at = Position::corner(road.from.at).moved(*x, *z);
            let patch = FRONTIER.patch(PatchCoord::holding(level, at.block)).unwrap();
            let [column, row] = at
                .offset_from(Position::corner(patch.origin()))
                .map(|it| (it / f64::from(1 << level)).round() as usize);
            assert!(
                patch.roads()[33 * row + column] >= least,
                "{} at level {level}",
                patch.roads()[33 * row + column]
            );
            assert!(patch.roads().iter().filter(|it| **it == 0).count() > 300);
        }
    }
}

#[test]
fn edits_and_fields_shape_every_level() {
    let hill = World::from_toml("format = 1\nkind = 'terrain'\nformulas.height = '300'\ngullies.octaves = 0\nrelief.roughness = 0").unwrap();
    let (at, mut edits) = (Position::corner(Block::new(-4096, 8192)), Edits::default());
    edits.add(&hill, Edit::Sculpt(at, 400.0, SculptTool::Raise(50.0))).unwrap();
    edits.add(&hill, Edit::Biome(at.block, "savanna")).unwrap();
    let edited = hill.with_edits(&edits);
    for level in [0, 2, 5] {
        let [before, after] =
            [&hill, &edited].map(|it| it.patch(PatchCoord::holding(level, at.block)).unwrap());
        assert_eq!(before.positions()[0][1], 300.0);
        assert!((after.positions()[0][1] - 350.0).abs() < 1.5, "{:?}", after.positions()[0]);
    }
    assert_eq!(edited.biome(edited.ground_at(at).unwrap().biome).unwrap().name, "savanna");
}

#[test]
fn a_flat_world_has_level_patches_in_its_biomes_out_to_its_corners() {
    let world = World::preset("flat").unwrap();
    for at in [Block::new(70, -9), Block::new(WORLD_LIMIT, -WORLD_LIMIT)] {
        for level in [0, 5, 32] {
            let patch = world.patch(PatchCoord::holding(level, at)).unwrap();
            assert!(
                patch.positions()[..33 * 33].iter().all(|it| it[1] == 0.0)
                    && patch.water().is_none()
            );
        }
        let patch = world.patch(PatchCoord::holding(0, at)).unwrap();
        assert_eq!(
            patch.ground_at(Position::centre(at)).unwrap().biome,
            world.biome_at(at).unwrap().id
        );
    }
}
