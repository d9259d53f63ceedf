//! The viewer in a real window. These need Xvfb, xdotool and xwd, so tests/run runs them.

mod desktop;

use super::{Picture, commands::PROGRAM, wait_until};
use desktop::Desktop;
use std::time::Duration;
use vastmap::{Block, WORLD_LIMIT};

const ORIGIN: Block = Block::new(0, 0);

fn drag_zoom_and_go_far(backend: &'static str) {
    let mut desktop = Desktop::new(backend);
    desktop.start_bare("flat --level 2");
    desktop.wait_for_map(ORIGIN, 2);

    // The pointer rests after the map has caught up, because a release in motion starts a glide.
    desktop.act("mousemove --window WINDOW 300 200 mousedown 1 mousemove --window WINDOW 420 150");
    desktop.wait_for_map(Block::new(-480, 200), 2);
    desktop.act("sleep 0.4 mouseup 1 key plus");
    desktop.wait_for_map(Block::new(-480, 200), 1);

    // The cursor is 100 pixels right of the middle and 50 above it.
    desktop.act("click 5");
    let viewport = desktop.wait_for_rest(|it| it.viewport.view_zoom() > Some(1.25)).viewport;
    let (at, blocks_per_px) = (viewport.at.unwrap(), viewport.view_zoom().unwrap().exp2());
    assert!((at.x as f64 + 100.0 * blocks_per_px - (-480.0 + 200.0)).abs() < 1.5, "{viewport:?}");
    assert!((at.z as f64 - 50.0 * blocks_per_px - (200.0 - 100.0)).abs() < 1.5, "{viewport:?}");

    desktop.act("key Home");
    desktop.wait_for_map(ORIGIN, 2);
    let far = Block::new(WORLD_LIMIT - 40_000, -(1 << 53) - 4);
    desktop.act(&format!("type 'gx={} z={}'", far.x, far.z));
    desktop.act("key Return");
    desktop.wait_for_rest(|it| it.viewport.at == Some(far));
    desktop.act("key h");
    desktop.wait_for_map(far, 2);
}

fn lose_the_surface_and_the_device(backend: &'static str) {
    let mut desktop = Desktop::new(backend);
    desktop.start_bare("flat --level 2");
    desktop.wait_for_map(ORIGIN, 2);
    desktop.act("key F10 plus");
    desktop.wait_for_map(ORIGIN, 1);
    desktop.act("key F9");
    let is_noticed = |log: String| log.contains("device again") || log.contains("panicked");
    wait_until("the loss to be noticed", || is_noticed(desktop.log()));
    desktop.act("key minus");
    desktop.wait_for_map(ORIGIN, 2);
    assert!(!desktop.log().contains("panicked"), "{}", desktop.log());
}

#[test]
#[ignore = "needs Xvfb"]
fn a_user_drags_zooms_and_goes_far_on_vulkan() {
    drag_zoom_and_go_far("vulkan");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_user_drags_zooms_and_goes_far_on_gl() {
    drag_zoom_and_go_far("gl");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_map_outlives_its_surface_and_its_device_on_vulkan() {
    lose_the_surface_and_the_device("vulkan");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_map_outlives_its_surface_and_its_device_on_gl() {
    lose_the_surface_and_the_device("gl");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_device_that_keeps_failing_ends_in_a_message() {
    let mut desktop = Desktop::new("vulkan");
    desktop.start("flat --level 4");
    let mut losses = 0;
    while desktop.exit_status().is_none() {
        losses += 1;
        assert!(losses < 30, "the viewer never gave up");
        desktop.act("key F9");
        wait_until("the loss to be noticed", || {
            desktop.exit_status().is_some() || desktop.log().matches("again:").count() == losses
        });
    }
    assert_eq!(desktop.exit_status().unwrap().code(), Some(1));
    assert!(desktop.log().contains("error: the graphics device stopped"), "{}", desktop.log());
}

#[test]
#[ignore = "needs Xvfb"]
fn size_world_and_view_come_back_at_the_next_start() {
    let (mut desktop, at) = (Desktop::new("vulkan"), Block::new(-(1 << 60), 4096));
    desktop.start_bare(&format!("flat --seed 7 --at {},{} --level 3", at.x, at.z));
    desktop.act("windowsize --sync WINDOW 500 300 key plus");
    desktop.wait_for_rest(|it| it.viewport.level == Some(2));
    desktop.start_bare("");
    let world = crate::worlds::preset().with_seed(7_u64);
    wait_until("the last view", || desktop.screenshot().agreement(&world, at, 2) > 0.999);
    assert_eq!(desktop.screenshot().size, [500, 300]);
}

#[test]
#[ignore = "needs Xvfb"]
fn the_first_launch_offers_worlds_as_pictures() {
    let mut desktop = Desktop::new("vulkan");

    desktop.start("");
    desktop.wait_for_rest(|it| it.world_args.name() == "flat");
    // In a window of this size, the first picture lies here.
    desktop.act("mousemove --window WINDOW 200 150 sleep 0.3 click 1");
    desktop.wait_for_rest(|it| it.world_args.name() == "frontier");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_window_of_one_pixel_or_wider_than_8192_does_no_harm() {
    let mut desktop = Desktop::new("vulkan");
    desktop.start_bare("flat --level 1");
    for (size, level) in [("8193 60", 2), ("1 1", 3)] {
        desktop.act(&format!("windowsize --sync WINDOW {size} key minus"));
        desktop.wait_for_rest(|it| it.viewport.level == Some(level));
    }
    desktop.act("windowsize --sync WINDOW 640 400");
    desktop.wait_for_map(ORIGIN, 3);
    assert!(!desktop.log().contains("device again"), "{}", desktop.log());
}

#[test]
#[ignore = "needs Xvfb"]
fn a_damaged_session_or_a_world_file_that_is_gone_opens_the_default_world() {
    let mut desktop = Desktop::new("vulkan");
    for memory in ["{ \"view\": 3", r#"{ "view": "vastmap gone.toml", "window_size": [0, 1e9] }"#] {
        std::fs::write(desktop.path("viewer.json"), memory).unwrap();
        desktop.start("");
        let saved = || std::fs::read_to_string(desktop.path("viewer.json")).unwrap();
        wait_until("the default world", || saved().contains("vastmap flat"));
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn an_idle_window_uses_no_processor_time() {
    let mut desktop = Desktop::new("vulkan");
    desktop.start("flat --level 1");
    desktop.act("mousemove --window WINDOW 300 200 key plus F3 g");
    desktop.wait_for_rest(|it| it.viewport.level == Some(0));
    wait_until("two seconds without a tick", || {
        let before = desktop.ticks();
        std::thread::sleep(Duration::from_secs(2));
        desktop.ticks() == before
    });
    let asleep = desktop.ticks();
    desktop.act("key Escape minus");
    wait_until("the window to wake", || desktop.ticks() > asleep);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_saved_picture_is_the_view() {
    let mut desktop = Desktop::new("vulkan");
    desktop.start_bare("flat --level 2");
    desktop.act("key ctrl+p");
    wait_until("the picture", || desktop.path("vastmap-1.png").exists());
    let picture = Picture::from_png(&std::fs::read(desktop.path("vastmap-1.png")).unwrap());
    assert_eq!(picture.size, [640, 400]);
    assert!(picture.agreement(&crate::worlds::preset(), ORIGIN, 2) > 0.999);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_bad_world_or_a_missing_adapter_opens_no_window() {
    let desktop = Desktop::new("vulkan");
    std::fs::write(desktop.path("bad.toml"), "format = 1\nkind = \"flat\"\nsead = 3").unwrap();
    for (world, code, reason) in [("bad.toml", 2, "`seed`"), ("flat", 1, "mesa-vulkan-drivers")] {
        let mut command = desktop.command(PROGRAM, world);
        command.envs(["VK_ICD_FILENAMES", "VK_DRIVER_FILES"].map(|it| (it, "no-driver.json")));
        let mut viewer = command.stderr(std::process::Stdio::piped()).spawn().unwrap();
        wait_until("the viewer to end", || {
            let shown = desktop.command("xdotool", "search --onlyvisible --name vastmap").output();
            assert_eq!(shown.unwrap().stdout, b"");
            viewer.try_wait().unwrap().is_some()
        });
        let output = viewer.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(code));
        assert!(String::from_utf8_lossy(&output.stderr).contains(reason), "{output:?}");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_sleeping_window_shows_a_file_as_soon_as_it_changes() {
    let mut desktop = Desktop::new("vulkan");
    let write =
        |path, keys: &str| std::fs::write(path, format!("format = 1\nkind = \"flat\"\n{keys}"));
    write(desktop.path("mine.toml"), "cells.size = 20").unwrap();
    desktop.start_bare("mine.toml --level 2");
    desktop.wait_for_rest(|_| true);
    desktop.act("sleep 2");
    write(desktop.path("mine.toml"), "").unwrap();
    desktop.wait_for_map(ORIGIN, 2);
}

#[test]
#[ignore = "needs Xvfb; tests/run installs it"]
fn a_missing_window_library_is_met_with_what_to_install() {
    for library in ["libxkbcommon-x11.so", "libXcursor.so"] {
        let desktop = Desktop::new("vulkan");
        // The loader gives up at a file of the right name that is no library.
        for ending in ["", ".0", ".1"] {
            std::fs::write(desktop.path(&format!("{library}{ending}")), "").unwrap();
        }
        let mut command = assert_cmd::Command::from_std(desktop.command(PROGRAM, "flat"));
        command.env("LD_LIBRARY_PATH", desktop.path("")).timeout(Duration::from_secs(90));
        let said = String::from_utf8(command.assert().code(1).get_output().stderr.clone()).unwrap();
        assert!(
            said.contains("apt install libxkbcommon-x11-0") && !said.contains("panicked"),
            "{said}"
        );
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_signal_a_kill_or_a_lost_display_loses_no_stroke_and_no_unsaved_change() {
    use vastmap::internals::store::Store;
    for way in ["TERM", "INT", "HUP", "KILL", "display"] {
        let mut desktop = Desktop::new("vulkan");
        let write = |path, keys: &str| {
            std::fs::write(path, format!("format = 1\nkind = \"flat\"\n{keys}")).unwrap();
        };
        write(desktop.path("mine.toml"), "cells.size = 20");
        desktop.start_bare("mine.toml --level 2");
        desktop.wait_for_rest(|_| true);
        // Undoing a reload makes an unsaved change.
        write(desktop.path("mine.toml"), "");
        desktop.wait_for_map(ORIGIN, 2);
        desktop
            .act("key ctrl+z sleep 1 key F6 sleep 1 mousemove --window WINDOW 560 40 mousedown 1");
        let mut store = Store::open(&desktop.path("")).unwrap();
        wait_until("the stroke", || store.history().unwrap().iter().any(|it| it.edit_count > 0));
        desktop.end_by(way);
        wait_until("the end", || desktop.exit_status().is_some());
        let is_orderly = desktop.exit_status().unwrap().success();
        assert_eq!(is_orderly, !["KILL", "display"].contains(&way), "{way}: {}", desktop.log());
        let mut files = std::fs::read_dir(desktop.path("recovery")).unwrap();
        let read = |it: std::fs::DirEntry| std::fs::read_to_string(it.path()).unwrap();
        assert!(files.any(|it| read(it.unwrap()).contains("cells.size = 20")), "{way}");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn an_adapter_that_keeps_failing_gives_way_to_the_next() {
    let mut desktop = Desktop::new("vulkan,gl");
    desktop.start_bare("flat --level 2");
    for losses in 1..=3 {
        desktop.wait_for_map(ORIGIN, 2);
        desktop.act("key F9");
        let is_back = |log: String| {
            log.matches("started again").count() == losses || log.contains("Now using")
        };
        wait_until("a new device", || is_back(desktop.log()));
    }
    assert!(desktop.log().contains("on Vulkan failed. Now using llvmpipe"), "{}", desktop.log());
    desktop.act("key plus");
    desktop.wait_for_map(ORIGIN, 1);
}

#[test]
#[ignore = "needs Xvfb"]
fn the_first_frame_comes_before_any_kernel_and_none_is_compiled_on_its_thread() {
    for backend in ["vulkan", "gl"] {
        let mut desktop = Desktop::new(backend);
        desktop.log_level = "vastmap=debug";
        desktop.start_bare("flat --level 2 --backend gpu");
        desktop.wait_for_map(ORIGIN, 2);
        let log = desktop.log();
        assert!(log.find("first frame").unwrap() < log.find("compiled flat").unwrap(), "{log}");
        assert!(!log.contains("on Some(\"main\")"), "{log}");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn the_key_above_s_flies_north_on_french_and_russian_keyboards() {
    for layout in ["fr", "ru"] {
        let mut desktop = Desktop::new("vulkan");
        assert!(desktop.command("setxkbmap", layout).status().unwrap().success());
        desktop.start("flat --level 2");
        desktop.wait_for_rest(|_| true);
        desktop.act("keydown 25 sleep 0.5 keyup 25");
        desktop.wait_for_rest(|it| it.viewport.at.is_some_and(|at| at.x == 0 && at.z < 0));
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn the_window_has_its_class_and_its_icon() {
    let mut desktop = Desktop::new("vulkan");
    desktop.start("flat");
    let asked = desktop.command("xprop", &format!("-id {} WM_CLASS _NET_WM_ICON", desktop.window));
    let said = String::from_utf8({ asked }.output().unwrap().stdout).unwrap();
    assert!(said.contains(r#""vastmap", "vastmap""#) && said.contains("(64 x 64)"), "{said}");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_tilted_window_shows_the_sky_and_then_uses_no_cpu() {
    for backend in ["vulkan", "gl"] {
        let mut desktop = Desktop::new(backend);
        desktop.start("flat --level 0");
        desktop.act("key h mousemove 300 300 mousedown 3 mousemove 300 130 mouseup 3");
        desktop.wait_for_rest(|it| it.viewport.pitch == Some(85.0));
        wait_until("rest", || {
            let before = desktop.ticks();
            std::thread::sleep(std::time::Duration::from_secs(2));
            desktop.ticks() == before
        });
        let picture = desktop.screenshot();
        let [red, _, blue] = picture.pixels[5];
        assert!(blue > 180 && blue > red, "{red} {blue}");
        assert_eq!(desktop.log(), "");
    }
}
