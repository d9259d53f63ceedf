//! The panel's sliders and editors, and the shapes on the map.

use super::{User, digests, share};
use egui::{Key, Modifiers};
use glam::DVec2;
use vastmap::internals::schema::edit::key_path;
use vastmap::internals::{evaluator, schema::node::Node};

fn designing(arguments: &str, path: &str) -> User {
    let mut user = User::new(arguments);
    user.tap(Key::K);
    user.app.design.reveal(&key_path(path));
    user.idle(4);
    user
}

fn node<'a>(user: &'a User, path: &str) -> &'a Node {
    user.app.design.document.draft.tree.at(&key_path(path))
}

#[test]
fn the_map_follows_a_held_slider_and_the_whole_drag_is_one_step_to_undo() {
    let mut user = designing("", "cells");
    let (text, view, first) =
        (user.text().to_owned(), user.view(), digests(&user.app.scene.source.world));
    user.move_to(user.slider("site jitter", 0.1));
    user.button(user.slider("site jitter", 0.1), true);
    let mut seen = vec![first.clone()];
    for share in [0.2, 0.4, 0.9] {
        user.move_to(user.slider("site jitter", share));
        user.await_world();
        let now = digests(&user.app.scene.source.world);
        assert!(!seen.contains(&now));
        seen.push(now);
    }
    // In a slow frame, the release comes together with where the pointer went next.
    let pos = user.slider("site jitter", 0.9).as_vec2().to_array().into();
    let (button, modifiers) = (egui::PointerButton::Primary, Modifiers::NONE);
    let release = egui::Event::PointerButton { pos, button, pressed: false, modifiers };
    user.frame([release, egui::Event::PointerMoved(egui::pos2(20.0, 20.0))]);
    user.await_world();
    assert!(user.view() == view && user.sees("(edited)"));

    user.chord(Modifiers::COMMAND, Key::Z);
    user.await_world();
    assert_eq!((user.text(), digests(&user.app.scene.source.world)), (&*text, first));
    assert!(!user.sees("(edited)") && !user.app.design.document.can_undo());
    user.chord(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    user.await_world();
    assert_eq!(digests(&user.app.scene.source.world), seen[3]);
}

#[test]
fn an_edit_changes_the_digests_of_only_the_stages_that_depend_on_it() {
    let cases: [(_, _, _, &[_]); 4] = [
        ("flat", "biomes.forest.density", 1.0, &["plant_density"]),
        ("flat", "animals.max_alive", 3.0, &[]),
        ("terrain", "rules.1.height.below", -200.0, &["biome", "plant_density", "habitat"]),
        (
            "terrain",
            "wind.shadow",
            3.0,
            &["biome", "temperature", "humidity", "plant_density", "habitat"],
        ),
    ];
    for (preset, key, value, expected) in cases {
        let mut user = User::new(&format!("{preset} --at 0,0"));
        let before = digests(&user.app.scene.source.world);
        user.set(key, value);
        let after = digests(&user.app.scene.source.world).into_iter();
        let changed: Vec<_> = after.filter(|it| !before.contains(it)).map(|it| it.0).collect();
        assert_eq!(changed, expected, "{key}");
    }
}

#[test]
fn an_edited_world_reuses_the_stages_that_the_cpu_has_made_and_no_stale_ones() {
    let mut user = User::new("terrain --at 0,0");
    let chunk = |world: &vastmap::World| world.chunk(vastmap::ChunkCoord::new(3, 4)).unwrap();
    chunk(&user.app.scene.source.world);
    for (key, value, makes_more) in
        [("animals.max_alive", 3.0, false), ("relief.hills", 300.0, true)]
    {
        let held = evaluator(&user.app.scene.source.world).memo_bytes();
        user.set(key, value);
        let (world, afresh) =
            (&user.app.scene.source.world, vastmap::World::from_toml(user.text()));
        assert!(held > 0 && evaluator(world).memo_bytes() == held);
        assert_eq!(chunk(world), chunk(&afresh.unwrap()));
        assert_eq!(evaluator(world).memo_bytes() > held, makes_more);
    }
}

#[test]
fn a_value_that_breaks_the_world_is_named_and_the_last_good_world_stays() {
    let mut user = designing("", "cells");
    let world = user.app.scene.source.world.clone();
    user.retype("12", "100");
    assert!(user.sees("cells.border_jitter (100) can be at most cells.size (64)"));
    assert!(user.app.scene.source.world == world);
    user.click_on("Undo");
    user.await_world();
    assert!(!user.sees("can be at most"));
}

#[test]
fn a_tooltip_gives_the_meaning_the_unit_and_the_range() {
    let mut user = designing("", "cells");
    user.move_to(user.find("border jitter"));
    user.idle(60);
    assert!(user.sees("How far noise bends borders; at most size (blocks)"));
    assert!(user.sees("cells.border_jitter: a number from 0 to 4096; the preset has 12"));
}

#[test]
fn every_kind_can_make_a_biome_commoner_or_rarer_and_take_a_new_one() {
    for (preset, biome, factor) in
        [("flat", "grassland", 0.5), ("terrain", "taiga", 2.0), ("side", "volcano", 3.0)]
    {
        let mut user = designing(&format!("{preset} --at 0,0"), &format!("biomes.{biome}"));
        let before = share(&user.app.scene.source.world, biome);
        user.retype("1.00", &factor.to_string());
        let miss = share(&user.app.scene.source.world, biome) / before / factor;
        assert!((0.7..1.4).contains(&miss), "{preset}: {miss}");

        user.app.design.reveal(&key_path("biomes"));
        user.idle(4);
        user.click_on("Add a biome");
        user.await_text("new_biome");
        user.await_world();
        assert_eq!(user.app.design.problems, []);
        assert!(share(&user.app.scene.source.world, "new_biome") > 0.0, "{preset}");
    }
}

#[test]
fn a_sliders_stops_are_values_that_a_side_world_takes() {
    for (path, label) in [("cells", "size"), ("rules.1", "density below")] {
        let mut user = designing("side --at 0,0", path);
        for share in [0.13, 0.57, 0.99] {
            user.click(user.slider(label, share));
            user.await_world();
            assert_eq!(user.app.design.problems, []);
        }
        assert!(user.app.design.document.is_edited());
    }
}

#[test]
fn renaming_and_removing_follow_every_use_of_a_name() {
    let mut user = designing("", "biomes.snowfield");
    user.click(DVec2::new(200.0, user.find("name").y));
    user.enter("ice");
    user.await_world();
    assert_eq!(node(&user, "rules.0.biome").text(), Some("ice"));
    assert_eq!(node(&user, "biomes").names()[3], "ice");
    user.app.design.reveal(&key_path("rules.1"));
    user.idle(4);
    user.click_on("Earlier");
    user.await_world();
    assert_eq!(node(&user, "rules.1.biome").text(), Some("ice"));

    user.size_px.y = 1200;
    user.app.design.reveal(&key_path("biomes.ice"));
    user.idle(6);
    user.click_on("Remove");
    user.await_world();
    assert!(!user.text().contains("ice\"") && user.app.scene.source.world.biomes().len() == 5);
}

#[test]
fn a_shape_is_placed_moved_and_sized_on_the_map_even_far_out() {
    const FAR: i64 = (1 << 61) + 4;
    let mut user = designing(&format!("terrain --at {FAR},0 --level 2"), "shapes");
    let (view, spot) = (user.view(), DVec2::new(800.0, 300.0));
    let place = |user: &User| [0, 1].map(|axis| node(user, "shapes.0.at").items()[axis].integer());
    let under = |px: DVec2| view.position_at(px).block;
    user.click_on("Peak");
    user.click(spot);
    assert_eq!(place(&user), [under(spot).x, under(spot).z]);
    let moved = spot + DVec2::new(-50.0, 70.0);
    user.drag(spot, moved);
    user.drag(moved + DVec2::X * 80.0, moved + DVec2::X * 150.0);
    user.await_world();
    assert_eq!(place(&user), [under(moved).x, under(moved).z]);
    assert_eq!((node(&user, "shapes.0.radius").number(), user.view()), (Some(600.0), view));
    let plain = vastmap::World::preset("terrain").unwrap();
    let [without, with] =
        [&plain, &user.app.scene.source.world].map(|it| it.sample("height", under(moved)));
    assert!(with.unwrap() > without.unwrap() + 50.0);
}

#[test]
fn a_slider_stops_at_a_limit_that_other_keys_set() {
    for (arguments, path, label, key, limits) in [
        ("", "biomes.grassland", "density", "biomes.grassland.density", 6.25..=12.0),
        ("", "cells", "border jitter", "cells.border_jitter", 64.0..=64.0),
        ("", "animals", "spawn max", "animals.spawn_max", 112.0..=112.0),
        (
            "terrain --at 0,0",
            "rules.7",
            "temperature above",
            "rules.7.temperature.above",
            0.64..=0.6499,
        ),
    ] {
        let mut user = designing(arguments, path);
        let (from, to) = (user.slider(label, 0.3), user.slider(label, 3.0));
        user.drag(from, to);
        user.await_world();
        assert_eq!(user.app.design.problems, []);
        let reached = node(&user, key).decimal();
        assert!(limits.contains(&reached) && user.sees("That is the limit"), "{key}: {reached}");
        user.set(key, reached * 1.01);
        assert_eq!(user.app.design.problems.len(), 1, "{key}");
    }
}

#[test]
fn a_dragged_size_stops_at_the_largest() {
    let mut user = designing(
        "--set species.deer.smallest=[0.77,1,1] --set species.deer.largest=[2,2,2]",
        "species.deer",
    );
    user.idle(4);
    let from = user.find("0.77");
    user.drag(from, from + DVec2::X * 600.0);
    user.await_world();
    assert_eq!(node(&user, "species.deer.smallest").items()[0].number(), Some(2.0));
}

#[test]
fn a_new_species_is_edited_inside_its_biome_and_scrolled_into_view() {
    let mut user = designing("", "biomes.swamp");
    user.click_on("Add a plant");
    user.click_on("New species…");
    user.await_world();
    user.idle(6);
    let panel = user.ctx.memory(|it| it.area_rect(egui::Id::unique("design"))).unwrap();
    for text in ["new_plant", "shape", "Done"] {
        assert!(panel.contains_rect(user.area_of(text)), "{text}");
    }
    user.retype("new_plant", "sedge");
    assert!(!node(&user, "biomes.swamp.plants.sedge").is_missing());
    user.click_on("Done");
    assert!(!user.sees("Done") && user.sees("sedge") && user.sees("Add a plant"));
}

#[test]
fn a_biomes_rule_opens_in_the_rules_tab() {
    let mut user = designing("", "biomes.volcano");
    user.click_on("Rule 2");
    user.idle(4);
    assert!(user.sees("temperature above"));
}

#[test]
fn a_biome_that_needs_steep_ground_can_be_made_commoner() {
    let rules = r#"rules=[{biome="gray_rocks",slope={above=25}},{biome="steppe"}]"#;
    let mut user = designing(&format!("terrain --at 0,0 --set '{rules}'"), "biomes.gray_rocks");
    let count = |user: &User| {
        let blocks = (0..1500).map(|n| vastmap::Block::new(n * 1_000_003, n * n * 7919));
        let world = &user.app.scene.source.world;
        blocks.filter(|at| world.biome_at(*at).unwrap().name == "gray_rocks").count() as f64
    };
    let before = count(&user);
    user.retype("1.00", "2");
    assert!((1.6..2.5).contains(&(count(&user) / before)), "{before} to {}", count(&user));
}
