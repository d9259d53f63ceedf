use super::user::{User, key, keystrokes};
use egui::{Event, Key, Modifiers};
use glam::DVec2;
use vastmap::internals::viewer::actions::{Action, BINDINGS, Switch};
use vastmap::{Block, WORLD_LIMIT};

#[test]
fn flying_follows_the_zoom_and_shift_is_faster() {
    let flown = |level: u8, name: Key, modifiers: Modifiers| {
        let mut user = User::new(&format!("--level {level}"));
        let start = user.view().centre;
        user.hold(name, modifiers, 30);
        user.settle();
        DVec2::from(user.view().centre.offset_from(start))
    };
    let east = flown(0, Key::D, Modifiers::NONE);
    assert!(east.x > 200.0 && east.y == 0.0, "{east}");
    assert!(flown(4, Key::ArrowLeft, Modifiers::NONE).distance(-16.0 * east) < 1.0);
    assert!(flown(0, Key::W, Modifiers::SHIFT).y < -2.0 * east.x);
}

#[test]
fn plus_and_minus_zoom_by_whole_levels_and_home_returns() {
    let mut user = User::new("--at 1e12,5 --level 5");
    [Key::Plus, Key::Equals, Key::Plus, Key::Minus].into_iter().for_each(|name| user.tap(name));
    user.settle();
    assert_eq!(user.view().zoom, 3.0);
    user.tap(Key::Home);
    user.until("the flight", |user| user.app.scene.camera.is_moving());
    user.settle();
    assert_eq!(user.view(), User::new("").view());
}

#[test]
fn a_world_with_roads_opens_near_enough_to_show_them() {
    let levels = ["frontier", "frontier --set places.village.spacing=4000"];
    assert_eq!(levels.map(|it| User::new(&format!("{it} --at 0,0")).view().zoom), [4.0, 5.0]);
}

#[test]
fn the_letter_of_a_shortcut_moves_nothing_if_ctrl_comes_up_first() {
    let mut user = User::new("");
    let start = user.view().centre;
    user.frame([key(Key::D, true, Modifiers::COMMAND)]);
    user.frame([key(Key::D, true, Modifiers::NONE)]);
    user.idle(10);
    user.frame([key(Key::D, false, Modifiers::NONE)]);
    assert_eq!(user.view().centre, start);
    user.hold(Key::D, Modifiers::NONE, 10);
    assert_ne!(user.view().centre, start);
}

#[test]
fn keys_typed_into_a_field_stay_there() {
    let mut user = User::new("");
    let (view, look) = (user.view(), user.app.scene.look());
    user.write("n");
    user.enter("wasd-explorer+lbh0?");
    user.settle();
    assert_eq!(user.app.seed_text(), "wasd-explorer+lbh0?");
    assert_eq!((user.view(), user.app.scene.look()), (view, look));
    assert!(user.app.scene.explorer.is_none() && user.app.scene.is_on(Switch::Panels));
}

#[test]
fn a_place_typed_within_one_slow_frame_is_reached_exactly_from_far_out() {
    let mut user = User::new("--level 9");
    user.tap(Key::H);
    let enter = key(Key::Enter, true, Modifiers::NONE);
    user.frame(keystrokes("llgx=4611686018427387901 z=-1e9").into_iter().chain([enter]));
    user.settle();
    assert_eq!(user.view().centre.block, Block::new(WORLD_LIMIT - 3, -1_000_000_000));
    assert_eq!(user.view().zoom, 9.0);
}

#[test]
fn a_path_typed_within_one_slow_frame_is_opened() {
    let mut user = User::new("");
    let [open, enter] = [(Key::O, Modifiers::COMMAND), (Key::Enter, Modifiers::NONE)]
        .map(|(name, modifiers)| key(name, true, modifiers));
    user.frame([open].into_iter().chain(keystrokes("missing.toml")).chain([enter]));
    user.settle();
    assert!(user.sees("cannot read the world file missing.toml"));
}

#[test]
fn escape_leaves_a_field_without_using_it() {
    let mut user = User::new("");
    let before = user.app.launch();
    for typed in ["n77", "g500,500"] {
        user.write(typed);
        user.tap(Key::Escape);
        user.settle();
        assert_eq!(user.app.launch(), before);
    }
}

#[test]
fn a_bad_place_or_seed_is_explained_and_changes_nothing() {
    let mut user = User::new("");
    let before = user.app.launch();
    for (typed, reason) in
        [("g1e19,0", "2^62"), ("gnorth", "not a number"), ("n99999999999999999999", "seed stays")]
    {
        user.enter(typed);
        user.settle();
        assert!(user.sees(reason), "{typed}");
        assert_eq!(user.app.launch(), before);
    }
}

#[test]
fn keys_still_work_once_tab_has_reached_a_button() {
    let mut user = User::new("");
    user.tap(Key::Tab);
    assert!(user.ctx.memory(|memory| memory.focused().is_some()));
    user.tap(Key::L);
    assert_eq!(user.app.scene.source.layer.name(), "temperature");
}

#[test]
fn saving_a_picture_does_not_fly_south() {
    let mut user = User::new("");
    let before = user.view();
    user.chord(Modifiers::COMMAND, Key::P);
    assert_eq!((user.view(), &user.app.window_actions[..]), (before, &[Action::SavePicture][..]));
}

/// Between them, they offer every action.
const WORLDS: [&str; 3] =
    ["flat --level 0", "terrain --level 0 --style storybook", "flat --set names.region_km=9"];

#[test]
fn each_switch_that_a_world_offers_flips_with_the_key_that_the_help_names() {
    for mut user in WORLDS.map(User::new) {
        for binding in BINDINGS {
            let Action::Toggle(switch) = binding.action else { continue };
            for _ in 0..2 {
                let was_on = user.app.scene.is_on(switch);
                user.tap(Key::from_name(binding.shortcut).unwrap());
                let has_flipped = user.app.scene.is_on(switch) != was_on;
                assert_eq!(has_flipped, user.app.scene.offers(binding.action), "{switch:?}");
            }
        }
    }
}

#[test]
fn the_help_and_the_manual_list_every_key() {
    let mut users = WORLDS.map(User::new);
    users.iter_mut().for_each(|user| user.tap(Key::Questionmark));
    for binding in BINDINGS {
        assert!(users.iter().any(|user| user.sees(binding.label)), "{}", binding.label);
        let manual = include_str!("../../../../docs/reference/viewer.md");
        assert!(manual.contains(&format!("`{}`", binding.shortcut)), "{}", binding.shortcut);
    }
    let [flat, terrain, _] = &mut users;
    assert!(!flat.sees("Hillshade") && !terrain.sees("Cell grid"));
    flat.tap(Key::Escape);
    assert!(!flat.sees("Random seed"));
}

#[test]
fn the_style_changes_with_a_key_and_goes_into_a_copied_view() {
    let mut user = User::new("terrain");
    assert!(user.sees("atlas") && user.sees("height") && user.sees(" m"));
    for line_has_it in [true, false] {
        user.tap(Key::Y);
        assert_eq!(user.app.launch().to_line().contains("--style storybook"), line_has_it);
    }
    user.app.go("vastmap terrain --style storybok");
    user.idle(2);
    assert!(user.sees("has no style `storybok`") && user.sees("`storybook`"));
}

#[test]
fn a_layer_of_labels_has_its_own_legend_and_highlight() {
    let mut user = User::new("side --layer block");
    let first = user.app.scene.source.layer.labels()[0].clone();
    assert!(user.sees(&first.name) && user.sees("diamond") && !user.sees("glacier"));
    user.tap(Key::B);
    assert_eq!(
        (user.app.scene.source.layer.name(), user.app.scene.look().highlight),
        ("block", Some(first.id))
    );
    while user.app.scene.source.layer.name() != "biome" {
        user.tap(Key::L);
    }
    assert!(user.sees("glacier") && !user.sees("diamond"));
    assert_eq!(user.app.scene.look().highlight, None);
}

#[test]
fn a_grid_that_is_too_fine_to_draw_says_so() {
    for (level, is_too_fine) in [(2, false), (8, true)] {
        let mut user = User::new(&format!("--level {level}"));
        user.tap(Key::C);
        assert_eq!(user.sees("Zoom in to see"), is_too_fine);
    }
}

#[test]
fn a_copied_view_pasted_into_another_viewer_shows_the_same() {
    let mut first = User::new("flat --seed 'île 7' --set cells.size=48 --at 2^60,-77 --zoom 3");
    first.tap(Key::L);
    first.frame([Event::Copy]);
    let mut second = User::new("");
    second.frame([Event::Paste(first.clipboard.clone() + "\r\n")]);
    second.settle();
    assert_eq!(second.app.launch(), first.app.launch());
    assert_eq!(second.app.scene.source.layer.name(), "temperature");
    let [here, there] = [&first, &second].map(|user| {
        user.app.scene.source.world.sample("humidity", user.view().centre.block).unwrap()
    });
    assert_eq!((here, first.view()), (there, second.view()));
}

#[test]
fn the_explorer_walks_and_the_camera_follows_until_the_map_is_dragged() {
    let mut user = User::new("--at 2^61,-2^61");
    user.tap(Key::E);
    user.settle();
    assert!(user.view().zoom < 0.0);
    let position = |user: &User| user.app.scene.explorer.as_ref().unwrap().position;
    let start = position(&user);
    user.hold(Key::D, Modifiers::NONE, 120);
    user.idle(60);
    let [east, south] = position(&user).offset_from(start);
    assert!((east - 24.0).abs() < 0.5 && south == 0.0, "{east}, {south}");
    assert!(user.view().centre.distance(position(&user)) < 0.1);

    user.drag(DVec2::new(600.0, 300.0), DVec2::new(300.0, 300.0));
    user.idle(60);
    assert!(user.view().centre.distance(position(&user)) > 50.0);
    user.tap(Key::W);
    user.idle(120);
    assert!(user.view().centre.distance(position(&user)) < 0.1);
}

#[test]
fn animals_appear_around_the_explorer_and_hovering_names_them() {
    let mut user = User::new("");
    user.tap(Key::E);
    user.settle();
    let (mut named, mut frames) = (false, 0);
    while !named {
        frames += 1;
        assert!(frames < 500_000, "no animal was named");
        user.frame([]);
        let animals = user.app.scene.explorer.as_ref().unwrap().population.animals();
        let Some(animal) = animals.get(frames % animals.len().max(1)) else { continue };
        let name = user.app.scene.source.world.species()[usize::from(animal.species)].name.clone();
        user.move_to(user.view().px_of(animal.position));
        named = user.sees(&name.replace('_', " "));
    }
    assert!(user.sees("vanish past 112 m"));
}
