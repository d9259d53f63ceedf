use super::user::{User, wheel};
use egui::{Event, Key, MouseWheelUnit};
use glam::{DVec2, UVec2};
use std::time::Duration;
use vastmap::WORLD_LIMIT;

const ON_MAP: DVec2 = DVec2::new(411.0, 333.0);
const SCALES: [f32; 3] = [1.0, 1.5, 2.0];

fn near_the_edge(zoom: &str, scale: f32) -> User {
    let inside = WORLD_LIMIT - 1_000_000;
    User::with_screen(&format!("--at {inside},-{inside} {zoom}"), UVec2::new(1921, 1080), scale)
}

#[test]
fn a_drag_of_one_pixel_moves_the_map_one_pixel_at_the_edge_of_the_world() {
    for zoom in ["--zoom 64", "--zoom 3", "--level 0", "--level 7"] {
        for scale in SCALES {
            let mut user = near_the_edge(zoom, scale);
            let gripped = user.view().position_at(ON_MAP);
            user.drag(ON_MAP, ON_MAP + DVec2::X);
            user.settle();
            let moved = user.view().px_of(gripped) - ON_MAP;
            assert!(moved.distance(DVec2::X) < 1e-3, "{moved} with {zoom} at scale {scale}");
        }
    }
}

#[test]
fn the_block_under_the_cursor_stays_there_through_every_frame_of_a_zoom() {
    for scale in SCALES {
        let (mut user, cursor) = (near_the_edge("--level 1", scale), ON_MAP + 0.25);
        user.move_to(cursor);
        let under = user.view().position_at(cursor);
        let name = format!("{}, {}", under.block.x, under.block.z);
        let steps = [wheel(MouseWheelUnit::Line, 5.0), wheel(MouseWheelUnit::Point, -70.0)];
        for event in steps.into_iter().chain([Event::Zoom(1.7)]) {
            let before = user.view().zoom;
            user.frame([event]);
            for _ in 0..30 {
                assert!(user.view().px_of(under).distance(cursor) < 0.01, "at scale {scale}");
                assert!(user.sees(&name));
                user.frame([]);
            }
            assert!((user.view().zoom - before).abs() > 0.2);
        }
    }
}

#[test]
fn a_trackpad_zooms_at_once_and_as_much_in_sixty_small_steps_as_in_one() {
    let [many, one] = [(60, 2.0), (1, 120.0)].map(|(count, points)| {
        let mut user = User::new("--level 3");
        user.move_to(ON_MAP);
        (0..count).for_each(|_| user.frame([wheel(MouseWheelUnit::Point, points)]));
        assert!(!user.app.scene.camera.is_moving());
        user.view().zoom
    });
    assert!(one < 2.5 && (many - one).abs() < 1e-6, "{many} and {one}");
}

#[test]
fn a_trackpad_or_a_pinch_zooms_at_most_twofold_in_a_frame() {
    let mut user = User::new("--level 3");
    user.move_to(ON_MAP);
    user.frame(vec![wheel(MouseWheelUnit::Point, 900.0); 5]);
    assert_eq!(user.view().zoom, 2.0);
    user.frame([Event::Zoom(0.001)]);
    assert_eq!(user.view().zoom, 3.0);
    user.frame([Event::Zoom(f32::NAN), wheel(MouseWheelUnit::Line, f32::NAN)]);
    assert_eq!(user.view().zoom, 3.0);
}

#[test]
fn a_double_click_zooms_in_and_a_single_one_does_not() {
    let mut user = User::new("--level 3");
    user.click(ON_MAP);
    assert!(!user.app.scene.camera.is_moving());
    user.click(ON_MAP);
    user.settle();
    assert_eq!(user.view().zoom, 2.0);
}

#[test]
fn a_flung_map_glides_on_until_it_is_caught() {
    for is_caught in [false, true] {
        let (mut user, step) = (User::new("--level 0"), DVec2::new(20.0, 0.0));
        user.move_to(ON_MAP);
        user.button(ON_MAP, true);
        (1..=10).for_each(|steps| user.move_to(ON_MAP + step * f64::from(steps)));
        user.button(ON_MAP + step * 10.0, false);
        if is_caught {
            user.button(ON_MAP + step * 10.0, true);
        }
        user.settle();
        let glided = -user.view().centre.block.x - 200;
        assert!(if is_caught { glided < 30 } else { glided > 150 }, "{glided}");
    }
}

#[test]
fn panels_keep_drags_and_the_wheel_from_the_map() {
    let mut user = User::new("");
    let (before, legend) = (user.view(), user.find("forest"));
    user.move_to(legend);
    user.frame([wheel(MouseWheelUnit::Line, 3.0)]);
    user.drag(legend, ON_MAP);
    user.settle();
    assert_eq!(user.view(), before);
}

#[test]
fn a_click_in_the_legend_highlights_a_biome_and_another_clears_it() {
    let mut user = User::new("");
    user.click_on("desert");
    assert_eq!(user.app.scene.look().highlight, Some(2));
    user.click_on("desert");
    assert_eq!(user.app.scene.look().highlight, None);
}

#[test]
fn a_click_on_the_minimap_flies_there() {
    let mut user = User::new("");
    let ((minimap, origin_px), px) = (user.app.scene.minimap.unwrap(), DVec2::new(30.0, 140.0));
    user.click(origin_px.as_dvec2() + px);
    user.settle();
    assert!(user.view().centre.distance(minimap.position_at(px)) < 2.0);
}

#[test]
fn the_pickers_and_the_menu_work_with_the_pointer_alone() {
    let mut user = User::new("");
    user.click_on("biome");
    user.click_on("plant density");
    assert_eq!(user.app.scene.source.layer.name(), "plant_density");
    user.click_on("View");
    user.click_on("Minimap");
    assert!(user.app.scene.minimap.is_none());
}

#[test]
fn an_idle_viewer_asks_for_no_frame_even_with_a_cursor_in_a_field() {
    let mut user = User::new("");
    user.await_text("share of the world");
    user.move_to(ON_MAP);
    user.frame([wheel(MouseWheelUnit::Line, 1.0)]);
    assert_eq!(user.wait, Duration::ZERO);
    user.idle(120);
    assert_eq!(user.wait, Duration::MAX);
    [Key::F3, Key::V, Key::G].into_iter().for_each(|name| user.tap(name));
    user.idle(120);
    assert_eq!(user.wait, Duration::MAX);
}

#[test]
fn odd_window_sizes_do_no_harm() {
    for size in [[0, 0], [1, 1], [8193, 600], [640, 400]] {
        let mut user = User::with_screen("--level 0", size.into(), 1.0);
        for name in [Key::C, Key::V, Key::T, Key::F3, Key::F1, Key::E, Key::E, Key::Minus] {
            user.tap(name);
        }
        user.app.open_world("no such file.toml");
        user.app.go("1e18 -7");
        user.settle();
        assert_eq!(user.view().centre.block.x, 10_i64.pow(18), "{size:?}");
        user.size_px = UVec2::new(1280, 720);
        user.idle(5);
        assert!(
            user.sees("1000000000000000000, -7") && user.app.scene.minimap.is_some(),
            "{size:?}"
        );
    }
}
