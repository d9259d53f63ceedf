//! What frames leave to background tasks, and what happens when one fails.

use super::user::{User, key};
use crate::graphics::devices::with_each_adapter;
use crate::program::Picture;
use egui::{Key, Modifiers};
use glam::UVec2;
use vastmap::internals::kind::style::Effects;
use vastmap::internals::sampler::hardware::{Backend, Hardware};
use vastmap::internals::viewer::latest_task::LatestTask;
use vastmap::internals::viewer::library::store_worker::StoreWorker;

#[test]
fn a_panic_in_a_panels_task_is_told_and_the_viewer_goes_on() {
    let (mut user, mut task) = (User::new(""), LatestTask::<u8, u8>::default());
    while !task.has_failed() {
        assert!(!task.request(&user.ctx, 1, || panic!("out of cheese")));
        user.idle(3);
    }
    assert!(user.sees("a bug in vastmap: out of cheese"));
    assert!(!task.request(&user.ctx, 1, || 1) && task.is_idle());
    while !task.request(&user.ctx, 2, || 2) {
        user.frame([]);
    }
    assert_eq!((task.result(), task.has_failed()), (Some(&2), false));
}

#[test]
fn no_frame_searches_for_the_start_or_counts_shares() {
    for preset in ["flat", "terrain", "side"] {
        let mut user = User::new(&format!("{preset} --at 1e9,0 --layer biome"));
        user.await_text("share of the world");
        user.app.reseed("5");
        user.frame([true, false].map(|pressed| key(Key::Home, pressed, Modifiers::NONE)));
        assert!(!user.app.scene.camera.is_moving() && user.sees("counting…"), "{preset}");
        let start = user.app.scene.source.world.start().unwrap();
        user.until("the flight", |user| user.app.scene.camera.is_moving());
        user.settle();
        assert_eq!(user.view().centre.block, start);
    }
}

#[test]
fn the_status_marks_a_coarse_sample_and_drops_another_worlds_values() {
    let mut user = User::new("continents --at 0,0 --level 14");
    user.await_text("(approximate)");
    user.app.reseed("5");
    user.frame([]);
    assert!(user.app.readout.values.is_empty());
    assert!(!User::new("terrain --at 0,0 --level 14").sees("(approximate)"));
}

#[test]
fn pictures_are_saved_in_the_background_as_the_map_was_when_they_were_asked_for() {
    with_each_adapter(|painter| {
        let folder = tempfile::tempdir().unwrap();
        let adapter = Some(painter.gpu.adapter.get_info().name);
        let hardware = Hardware { adapter, backend: Backend::Gpu };
        let mut user = User::with_screen("--at 0,0 --level 3", UVec2::new(320, 200), 1.0);
        (user.app.hardware, user.app.scene.chosen.effects) = (hardware, Effects::NONE);
        let mut worlds = Vec::new();
        for seed in ["1", "2", "3"] {
            user.app.reseed(seed);
            worlds.push(user.app.scene.source.world.clone());
            user.app.save_picture(folder.path().into());
        }
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
        user.await_text("vastmap-1.png");
        // The window closes.
        user.app.pictures.finish();
        for (number, world) in (1..).zip(&worlds) {
            let bytes = std::fs::read(folder.path().join(format!("vastmap-{number}.png"))).unwrap();
            assert!(Picture::from_png(&bytes).agreement(world, Default::default(), 3) > 0.99);
        }
        user.app.save_picture(folder.path().join("vastmap-1.png"));
        user.await_text("The picture was not saved: cannot write");
    });
}

#[test]
fn store_jobs_run_in_order_without_frames_and_go_on_after_a_panic() {
    let home = tempfile::tempdir().unwrap();
    let (mut worker, (sender, ran)) =
        (StoreWorker::new(Ok(home.path().into())), std::sync::mpsc::channel());
    for number in 0..20 {
        let sender = sender.clone();
        worker.start(
            move |store| {
                sender.send(number).unwrap();
                assert!(number != 7, "out of cheese");
                store.history().map(|_| number)
            },
            |outcome| outcome,
        );
    }
    drop(sender);
    assert_eq!(Vec::from_iter(ran), Vec::from_iter(0..20));
    for number in 0..20 {
        match worker.take_reply(true).unwrap() {
            Ok(reply) => assert!(reply == number && number != 7),
            Err(why) => assert!(number == 7 && why.contains("out of cheese"), "{why}"),
        }
    }
    assert!(worker.is_idle());
}
