//! Tilting, flying and walking, over land as the renderer would hand it to the viewer.

use super::user::{User, wheel};
use egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, pos2};
use glam::DVec2;
use std::sync::Arc;
use std::time::Duration;
use vastmap::internals::perspective::land::{HeightTile, Land};
use vastmap::internals::tiles::Tile;
use vastmap::internals::viewer::actions::Stance;
use vastmap::{Block, Position, Region};

const HILLS: &str = "terrain --at -7215,-12301";
const POINTER: DVec2 = DVec2::new(500.0, 430.0);

fn on_land(arguments: &str) -> User {
    let mut user = User::new(arguments);
    let (world, centre, mut land) =
        (user.app.scene.source.world.clone(), user.view().centre.block, Land::default());
    for level in [0, 3, 6] {
        let around = Region::from_block(
            level,
            Block::new(centre.x - (100 << level), centre.z - (100 << level)),
            200,
            200,
        );
        for tile in Tile::over(around) {
            let mut stored = vec![0; tile.stored_region().samples()];
            world.fill("height", tile.stored_region(), &mut stored).unwrap();
            let heights = stored.into_iter().map(|it: i32| it.max(0) as f32 / 65536.0).collect();
            land.tiles.insert(tile, Arc::new(HeightTile::new(tile, 0, heights)));
        }
    }
    user.app.scene.camera.land = land.into();
    user.settle();
    user
}

fn turn(user: &mut User, button: PointerButton, modifiers: Modifiers, by: [f32; 2]) {
    let (from, to) = (pos2(500.0, 430.0), pos2(500.0 + by[0], 430.0 + by[1]));
    let press = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers };
    for event in
        [Event::PointerMoved(from), press(from, true), Event::PointerMoved(to), press(to, false)]
    {
        user.frame([event]);
    }
    user.settle();
}

fn pitch_and_heading(user: &User) -> [f64; 2] {
    [user.app.scene.camera.tilt.pitch, user.app.scene.camera.tilt.heading]
        .map(|it| (it * 100.0).round() / 100.0)
}

fn ground_at(user: &User, px: DVec2) -> Position {
    user.app.scene.projection().ground_at(px).unwrap()
}

fn headroom(user: &User) -> f64 {
    let lens = *user.app.scene.projection().lens().unwrap();
    lens.altitude - user.app.scene.camera.land.height_at(lens.origin).unwrap()
}

#[test]
fn a_right_or_control_drag_turns_and_tilts_and_the_keys_go_there_and_back() {
    let mut user = on_land(HILLS);
    turn(&mut user, PointerButton::Secondary, Modifiers::NONE, [50.0, -100.0]);
    assert_eq!(pitch_and_heading(&user), [50.0, 40.0]);
    turn(&mut user, PointerButton::Primary, Modifiers::CTRL, [-100.0, -200.0]);
    assert_eq!(pitch_and_heading(&user), [90.0, 320.0]);
    assert!(!user.sees("Block "), "a turn is no click");
    user.click_on("Map");
    user.settle();
    assert!(user.app.scene.camera.tilt.is_flat());
    user.tap(Key::Num3);
    user.settle();
    assert_eq!(pitch_and_heading(&user), [62.0, 0.0]);
    user.move_to(POINTER);
    user.until("an idle window", |user| user.wait == Duration::MAX);
}

#[test]
fn a_side_world_stays_flat() {
    let mut user = User::new("side");
    turn(&mut user, PointerButton::Secondary, Modifiers::NONE, [50.0, -100.0]);
    user.tap(Key::Num3);
    assert!(user.app.scene.camera.tilt.is_flat() && !user.sees("Walk"));
    let mut user = User::new("flat --pitch 50");
    user.app.open_world("side");
    user.settle();
    assert!(user.app.scene.camera.tilt.is_flat());
}

#[test]
fn dragging_and_zooming_keep_the_ground_under_the_cursor_also_far_out() {
    for place in [HILLS, "terrain --at 4611686018427000000,-4611686018427000000"] {
        let mut user = on_land(&format!("{place} --level 1 --pitch 55 --heading 70"));
        let (held, to_px) = (ground_at(&user, POINTER), POINTER + DVec2::new(120.0, -60.0));
        user.drag(POINTER, to_px);
        user.settle();
        assert!(user.app.scene.projection().px_of(held).distance(to_px) < 1.5);
        for notches in [3.0, -2.0] {
            let zoom = user.view().zoom;
            user.frame([wheel(MouseWheelUnit::Line, notches)]);
            user.settle();
            assert!((zoom - user.view().zoom) * f64::from(notches) > 1.0);
            assert!(user.app.scene.projection().px_of(held).distance(to_px) < 2.5);
        }
    }
}

#[test]
fn the_wheel_goes_from_an_orbit_down_to_walking_and_up_again_and_never_into_the_ground() {
    let mut user = on_land(&format!("{HILLS} --level 2 --pitch 80"));
    user.move_to(DVec2::new(640.0, 380.0));
    for frame in 0..400 {
        let is_down = user.app.scene.stance() == Stance::Walk;
        user.frame((frame % 6 == 0 && !is_down).then(|| wheel(MouseWheelUnit::Line, 1.0)));
        assert!(headroom(&user) > 0.39, "frame {frame}");
    }
    assert_eq!((user.app.scene.stance(), user.app.scene.chosen.style), (Stance::Walk, "natural"));
    assert!((headroom(&user) - 1.7).abs() < 0.05);
    let from = user.view().centre;
    user.hold(Key::W, Modifiers::NONE, 60);
    let [east, south] = user.view().centre.offset_from(from);
    assert!(east.abs() < 0.01 && (-5.5..-4.0).contains(&south), "{east} {south}");
    assert_eq!(user.app.scene.explorer.as_ref().unwrap().position, user.view().centre);
    user.app.scene.camera.deck =
        user.app.scene.camera.land.height_at(user.view().centre).map(|it| it + 2.0);
    user.settle();
    assert!((headroom(&user) - 3.7).abs() < 0.05, "on a bridge");
    user.frame([wheel(MouseWheelUnit::Line, -1.0)]);
    user.settle();
    assert!(user.app.scene.stance() == Stance::Orbit && headroom(&user) > 10.0);
    user.tap(Key::Num2);
    assert_eq!(user.app.scene.chosen.style, "");
}

#[test]
fn a_flight_holds_its_altitude_and_stops_at_the_ground() {
    let mut user = on_land(&format!("{HILLS} --eye 900 --heading 90"));
    let altitude = |user: &User| user.app.scene.projection().lens().unwrap().altitude;
    let (from, before) = (user.view().centre, altitude(&user));
    user.hold(Key::W, Modifiers::NONE, 30);
    assert!(
        user.view().centre.offset_from(from)[0] > 200.0 && (altitude(&user) - before).abs() < 0.01
    );
    user.hold(Key::PageDown, Modifiers::SHIFT, 400);
    assert!((headroom(&user) - 1.7).abs() < 0.01);
}

#[test]
fn a_copied_view_keeps_its_tilt_its_eye_and_its_sun() {
    for flags in [
        "--level 3 --pitch 61.5 --heading 200 --sun 90,12",
        "--style atlas --pitch 100 --eye 40",
        "--pitch 90 --eye 1.7",
    ] {
        let mut user = User::new(&format!("{HILLS} {flags}"));
        user.frame([Event::Copy]);
        assert!(user.clipboard.ends_with(flags), "{}", user.clipboard);
        let mut other = User::new("terrain --at 0,0 --pitch 20");
        other.app.go(&user.clipboard);
        other.settle();
        assert_eq!(other.app.scene.viewport(), user.app.scene.viewport());
    }
}

#[test]
fn a_click_and_a_brush_land_on_the_ground_under_the_cursor() {
    let mut user = on_land(&format!("{HILLS} --level 0 --pitch 65 --heading 130"));
    let (px, flat) = (DVec2::new(800.0, 300.0), user.view().position_at(DVec2::new(800.0, 300.0)));
    let at = ground_at(&user, px);
    assert!(at.distance(flat) > 100.0 && user.app.scene.projection().px_of(at).distance(px) < 0.1);
    user.click(px);
    assert!(user.sees(&format!("Block {}, {}", at.block.x, at.block.z)));
    user.tap(Key::Escape);
    user.tap(Key::F6);
    (user.app.tools.editor.brush.name, user.app.tools.editor.brush.width) = ("badlands".into(), 8);
    user.click(px);
    let world = &user.app.scene.source.world;
    assert_eq!(world.biome_at(at.block).unwrap().name, "badlands");
    assert_ne!(world.biome_at(flat.block).unwrap().name, "badlands");
}

#[test]
fn beside_a_brush_the_right_button_pans_and_with_control_it_tilts() {
    let mut user = on_land(&format!("{HILLS} --level 0"));
    user.tap(Key::F6);
    let from = user.view().centre;
    turn(&mut user, PointerButton::Secondary, Modifiers::NONE, [50.0, -100.0]);
    assert!(user.app.scene.camera.tilt.is_flat() && user.view().centre.distance(from) > 100.0);
    turn(&mut user, PointerButton::Secondary, Modifiers::CTRL, [50.0, -100.0]);
    assert_eq!(pitch_and_heading(&user), [50.0, 40.0]);
}

#[test]
fn a_flight_from_the_widest_view_can_be_copied_and_a_pasted_map_leaves_the_walker_behind() {
    let mut user = User::new("terrain --level 40");
    user.tap(Key::Num4);
    user.settle();
    user.frame([Event::Copy]);
    assert!(user.clipboard.contains("--eye 10000000"), "{}", user.clipboard);
    let mut user = on_land(HILLS);
    user.tap(Key::Num1);
    user.settle();
    assert!(user.app.scene.explorer.is_some());
    user.app.go(&format!("vastmap {HILLS} --level 4"));
    user.settle();
    assert!(user.app.scene.explorer.is_none() && user.app.scene.camera.tilt.is_flat());
}

#[test]
fn a_dive_waits_for_the_ground_but_always_arrives() {
    let [sharp, blurred] = [0, 5].map(|levels_short| {
        let mut user = on_land(&format!("{HILLS} --level 3"));
        user.app.scene.camera.levels_short = levels_short;
        user.tap(Key::Num1);
        let has_landed = |_: &u32| {
            user.frame([]);
            user.app.scene.camera.tilt.standing > 0.0
        };
        (0..4000).find(has_landed).unwrap()
    });
    assert!(blurred > 5 * sharp, "{sharp} {blurred}");
}
