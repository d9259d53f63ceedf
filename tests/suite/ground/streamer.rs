//! The streamer with real workers. Each frame is checked, whatever they have finished by then.

use super::{SITES, until};
use fastrand::Rng;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use vastmap::{
    Block, Edit, Edits, Loader, Patch, PatchCoord, Position, SculptTool, TerrainSettings,
    TerrainStreamer, WORLD_LIMIT, World,
};

struct Game {
    terrain: TerrainStreamer,
    scene: BTreeMap<PatchCoord, Arc<Patch>>,
}

impl Game {
    fn new(world: &World, view_distance: f64) -> Self {
        let mut settings = TerrainSettings::default();
        (settings.view_distance, settings.detail_distance, settings.plant_distance) =
            (view_distance, 96.0, 150.0);
        Self { terrain: TerrainStreamer::new(world, settings).unwrap(), scene: BTreeMap::new() }
    }

    /// Gives the patches that were added.
    fn frame(&mut self, foci: &[Position]) -> Vec<PatchCoord> {
        let changes = self.terrain.update_around(foci).unwrap();
        assert!(changes.removed.iter().all(|coord| self.scene.remove(coord).is_some()));
        assert!(changes.added.iter().all(|it| self.scene.insert(it.coord(), it.clone()).is_none()));
        assert_eq!(self.terrain.patches().count(), self.scene.len());
        for patch in &changes.added {
            let mut coarser =
                (patch.coord().level + 1..12).map(|it| PatchCoord::holding(it, patch.origin()));
            assert!(
                coarser.all(|it| !self.scene.contains_key(&it)),
                "{:?} overlaps another",
                patch.coord()
            );
        }
        changes.added.iter().map(|it| it.coord()).collect()
    }

    fn settle(&mut self, foci: &[Position]) -> Vec<PatchCoord> {
        let mut added = Vec::new();
        until(|| {
            added.extend(self.frame(foci));
            self.terrain.pending() == 0
        });
        added
    }

    fn level_at(&self, at: Position) -> Option<u8> {
        let level = (0..12).find(|it| self.scene.contains_key(&PatchCoord::holding(*it, at.block)));
        assert_eq!(self.terrain.patch_at(at.block).map(|it| it.coord().level), level);
        level
    }
}

#[test]
fn settled_patches_reach_the_view_distance_and_morph_so_that_no_edge_has_a_gap() {
    for (world, at) in [&SITES[2], &SITES[4]] {
        let (mut game, mut eye) = (Game::new(world, 1500.0), Position::centre(*at));
        game.settle(&[eye]);
        // The second step is too short for the patches to be chosen again.
        for step in [37.3, 0.9] {
            eye = eye.moved(step, 0.0);
            game.settle(&[eye]);
        }
        assert!(
            (0..64)
                .map(f64::from)
                .all(|it| game.level_at(eye.moved(1499.0 * it.cos(), 1499.0 * it.sin())).is_some())
        );
        assert_eq!([game.level_at(eye), game.level_at(eye.moved(0.0, 94.0))], [Some(0); 2]);

        // The height that a shader gives a point on a patch's edge.
        let drawn = |patch: &Patch, at: Position| {
            let [start, end] = game.terrain.settings().morph_range(patch.coord().level);
            let vertex = |column: f64, row: f64| {
                let index = 33 * row as usize + column as usize;
                let [x, own, z] = patch.positions()[index].map(f64::from);
                let distance = Position::corner(patch.origin()).moved(x, z).distance(eye);
                own + (f64::from(patch.morph_heights()[index]) - own)
                    * ((distance - start) / (end - start)).clamp(0.0, 1.0)
            };
            let [x, z] =
                at.offset_from(Position::corner(patch.origin())).map(|it| it / patch.size() * 32.0);
            let (first, share) = (vertex(x.floor(), z.floor()), x.fract() + z.fract());
            first + (vertex(x.ceil(), z.ceil()) - first) * share
        };
        let mut borders = 0;
        for patch in game.scene.values() {
            for along in (1..32).map(|it| f64::from(it) * patch.size() / 32.0) {
                let side = patch.size();
                for ([x, z], [dx, dz]) in [
                    ([along, 0.0], [0.0, -0.5]),
                    ([along, side], [0.0, 0.5]),
                    ([0.0, along], [-0.5, 0.0]),
                    ([side, along], [0.5, 0.0]),
                ] {
                    let at = Position::corner(patch.origin()).moved(x, z);
                    let Some(other) = game
                        .terrain
                        .patch_at(at.moved(dx, dz).block)
                        .filter(|_| at.distance(eye) < 1500.0)
                    else {
                        continue;
                    };
                    assert!(
                        (drawn(patch, at) - drawn(other, at)).abs() < 1e-3,
                        "{:?} and {:?}",
                        patch.coord(),
                        other.coord()
                    );
                    borders += usize::from(other.coord().level > patch.coord().level);
                }
            }
        }
        assert!(borders > 2000, "{borders}");
        let patch = game.terrain.patch_at(eye.block).unwrap();
        assert_eq!(**patch, world.patch_with_plants(patch.coord(), 2.0).unwrap());
    }
}

#[test]
fn on_any_flight_ground_that_has_appeared_stays_and_the_end_depends_only_on_the_foci() {
    let (world, rng) = (World::preset("flat").unwrap(), &mut Rng::with_seed(3));
    let mut game = Game::new(&world, 3000.0);
    let mut foci = vec![Position::default(), Position::centre(Block::new(WORLD_LIMIT - 900, 77))];
    for lap in 0..4 {
        let mut has_ground = vec![false; foci.len()];
        game.settle(&foci);
        let velocities: Vec<[f64; 2]> =
            foci.iter().map(|_| [(); 2].map(|()| 30.0 * rng.f64() - 8.0)).collect();
        for _ in 0..120 {
            foci.iter_mut().zip(&velocities).for_each(|(at, [dx, dz])| *at = at.moved(*dx, *dz));
            game.frame(&foci);
            for (at, had) in foci.iter().zip(&mut has_ground) {
                assert!(game.level_at(*at).is_some() || !*had);
                *had = game.level_at(*at).is_some();
            }
            std::thread::sleep(std::time::Duration::from_micros(rng.u64(..1000)));
        }
        match lap {
            0 => foci.push(foci[0].moved(300.0, -200.0)),
            1 => foci[1] = Position::centre(Block::new(-1 << 53, 1 << 40)),
            _ => drop(foci.remove(0)),
        }
    }
    let mut fresh = Game::new(&world, 3000.0);
    for game in [&mut game, &mut fresh] {
        game.settle(&[foci[0].moved(5.0, 0.0)]);
    }
    assert!(game.scene == fresh.scene);
    game.settle(&[]);
    assert!(game.scene.is_empty());
}

#[test]
fn a_prefetched_place_is_not_shown_and_needs_no_work_after_the_teleport() {
    let (world, home) = (&SITES[2].0, Position::centre(SITES[2].1));
    let (mut game, mut loader, target) =
        (Game::new(world, 500.0), Loader::new(world, 1).unwrap(), home.moved(1e9, 5e8));
    game.terrain.prefetch(&[target]).unwrap();
    loader.prefetch(&[target]).unwrap();
    assert!(!game.terrain.is_ready(target) && !loader.is_ready(target));
    until(|| {
        game.frame(&[home]);
        assert!(
            loader
                .update(home)
                .loaded
                .iter()
                .all(|it| Position::corner(it.origin()).distance(home) < 500.0)
        );
        assert_eq!(game.level_at(target), None);
        game.terrain.is_ready(target) && loader.is_ready(target)
    });
    // Without a pause between these frames, the workers could not keep up.
    assert!(game.frame(&[target]).len() <= 16);
    assert_eq!((game.level_at(target), game.level_at(home)), (Some(0), None));
    (0..41).for_each(|_| drop(loader.update(target)));
    assert_eq!(
        (loader.pending().len(), loader.chunks().ground_at(target)),
        (0, world.ground_at(target).ok())
    );

    game.settle(&[home]);
    assert!(game.terrain.is_ready(target));
    game.terrain.prefetch(&[]).unwrap();
    loader.update(home);
    loader.prefetch(&[]).unwrap();
    assert!(!game.terrain.is_ready(target) && !loader.is_ready(target));
}

#[test]
fn a_loaders_edits_reach_the_patches_and_only_those_near_them_are_replaced() {
    let (world, at) = (&SITES[3].0, Position::centre(SITES[3].1));
    let storage = Arc::new(Mutex::new(Edits::default()));
    let (mut game, mut loader) =
        (Game::new(world, 600.0), Loader::with_storage(world, 1, storage.clone()).unwrap());
    until(|| loader.update(at).loaded.is_empty() && loader.pending().is_empty());
    game.settle(&[at]);
    // It lies on the corner of four patches.
    let pit = Position::corner(game.terrain.patch_at(at.block).unwrap().origin());
    loader.edit(Edit::Sculpt(pit, 6.0, SculptTool::Lower(3.0))).unwrap();
    game.terrain.follow_edits(&loader);
    let replaced = game.settle(&[at]);
    assert!(
        (4..=9).contains(&replaced.len()) && replaced.iter().all(|it| it.level == 0),
        "{replaced:?}"
    );
    game.terrain.follow_edits(&loader);
    assert_eq!(game.settle(&[at]), []);

    // The pit stays in sight after its chunks have left, and another streamer learns of it from the storage.
    let away = at.moved(330.0, 0.0);
    until(|| loader.update(away).loaded.is_empty() && loader.pending().is_empty());
    game.terrain.follow_edits(&loader);
    game.settle(&[away]);
    let edited = world.with_edits(&storage.lock().unwrap());
    let check = |game: &Game, world: &World| {
        assert!(
            game.scene
                .values()
                .all(|it| it.positions() == world.patch(it.coord()).unwrap().positions())
        );
    };
    check(&game, &edited);
    game.terrain.set_edits(&Edits::default());
    assert_ne!(game.settle(&[away]), []);
    check(&game, world);
    until(|| loader.update(at).loaded.is_empty() && loader.pending().is_empty());
    game.terrain.follow_edits(&loader);
    game.settle(&[at]);
    check(&game, &edited);
}

#[test]
fn a_world_keeps_to_its_budget_and_gets_back_what_a_dropped_streamer_held() {
    let world = World::preset("terrain").unwrap();
    world.set_memory_budget(64 << 20).unwrap();
    let world = world.with_seed(11);
    let (mut game, mut most) = (Game::new(&world, 1000.0), 0);
    for step in 0..3 {
        game.settle(&[Position::centre(SITES[3].1).moved(f64::from(step) * 3000.0, 0.0)]);
        // Samples make room when the next is made.
        world.patch(PatchCoord::new(0, step.into(), 0)).unwrap();
        most = most.max(world.memory_used());
    }
    assert!((56 << 20..=64 << 20).contains(&most), "{} MiB", most >> 20);
    let before = world.memory_used();
    drop(game);
    assert!(world.memory_used() < before - (10 << 20));
}

#[test]
fn cancelled_work_stops_between_stages_and_spoils_nothing() {
    let (world, coord) = (World::preset("frontier").unwrap(), PatchCoord::new(3, 21, 19));
    let cancel = vastmap::internals::graph::cancel::Cancel::default();
    std::thread::scope(|scope| {
        let worker = scope.spawn(|| {
            cancel.run(|| {
                (0..).try_for_each(|it| {
                    world.patch(PatchCoord { x: coord.x + 100 * it, ..coord }).map(drop)
                })
            })
        });
        until(|| world.memory_used() > 1 << 20);
        cancel.set();
        assert_eq!(worker.join().unwrap(), None);
    });
    assert_eq!(world.patch(coord).unwrap(), super::FRONTIER.patch(coord).unwrap());
}
