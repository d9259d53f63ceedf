//! The inspector, the statistics and the ruler.

use super::User;
use egui::{Key, Modifiers};
use glam::DVec2;
use vastmap::internals::schema::edit::key_path;
use vastmap::internals::{launch::WorldArgs, viewer::text::percent};
use vastmap::{Block, Region, World};

fn some_block_of(world: &World, biome: &str) -> Block {
    let mut blocks = (0..100_000).map(|step| Block::new(step * 37, step % 50 * 91));
    blocks.find(|at| world.biome_at(*at).unwrap().name == biome).unwrap()
}

#[test]
fn a_click_names_the_rule_and_the_values_and_leads_to_its_editor() {
    let world = WorldArgs::default().load().unwrap();
    let at = some_block_of(&world, "volcano");
    let mut user = User::new(&format!("--at {},{} --level 0", at.x, at.z));
    user.click(DVec2::new(640.5, 360.5));
    user.await_text("Rule 2: temperature > 0.85, humidity < 0.2");
    assert!(user.sees(&format!("{:.3}", world.sample("humidity", at).unwrap())));
    user.click_on("Edit the rule");
    assert!(user.sees("temperature above") && user.sees("0.85"));
    user.set("rules.1.temperature.above", 0.8);
    user.await_text("Rule 2: temperature > 0.8, humidity < 0.2");
    user.tap(Key::Escape);
    assert!(!user.sees("Edit the rule"));
}

#[test]
fn a_click_on_a_painted_block_says_what_it_was_painted_with() {
    let (mut user, px) = (User::new("--level 0"), DVec2::new(640.5, 360.5));
    let (at, mut edits) = (user.view().position_at(px).block, vastmap::Edits::default());
    edits.add(&user.app.scene.source.world, vastmap::Edit::Biome(at, "volcano")).unwrap();
    user.app.library.edits.current = edits.into();
    user.click(px);
    user.await_text("An edit makes the biome here volcano.");
}

#[test]
fn the_statistics_follow_the_view() {
    let world = WorldArgs::default().load().unwrap();
    let at = some_block_of(&world, "swamp");
    let mut user = User::new("--level 4 --set plants.max_per_chunk=0");
    user.tap(Key::K);
    user.tap(Key::F4);
    user.await_text("(100.0%), in");
    assert!(user.sees("snowfield") && user.sees("volcano") && user.sees("sampled chunks"));
    user.app.scene.camera.view =
        vastmap::internals::tiles::view::View::centred_on(at, -6.0, user.size_px);
    user.until("every chunk in view", |user| user.sees(" chunks.") && !user.sees("sampled"));
}

#[test]
fn the_ruler_adds_up_its_legs_at_any_distance_from_the_origin() {
    let mut user = User::new("--at 4000000000000000000,0 --level 1");
    user.chord(Modifiers::COMMAND, Key::R);
    for px in [[300.0, 100.0], [600.0, 500.0], [700.0, 500.0]] {
        user.click(px.into());
        user.idle(30);
    }
    assert!(user.sees("1000 m") && user.sees("1200 m") && !user.sees("Block "));
    user.tap(Key::Escape);
    assert!(!user.sees("1200 m"));
}

#[test]
fn a_rules_bounds_are_printed_as_the_generator_tests_them() {
    for (kind, inside, outside) in
        [("flat", "forest", "desert"), ("terrain", "taiga", "steppe"), ("side", "sky", "desert")]
    {
        let rules = |bounds: &str| {
            format!(
                r#"rules=[{{biome="{inside}",temperature={{{bounds}}}}},{{biome="{outside}"}}]"#
            )
        };
        // A sample that lies exactly on a bound that every kind takes.
        let (world, region) = (World::preset(kind).unwrap(), Region::new(20, 0, 0, 512, 512));
        let mut stored = vec![0_i32; region.samples()];
        world.fill("temperature", region, &mut stored).unwrap();
        let index = stored.iter().position(|it| [16384, 32768, 49152].contains(it)).unwrap();
        let sample = Region::new(20, index as i64 % 512, index as i64 / 512, 1, 1);
        let bound = f64::from(stored[index]) / 65536.0;

        for bounds in [
            format!("above={bound}"),
            format!("below={bound}"),
            format!("above={bound},below=0.95"),
            format!("above=0.05,below={bound}"),
        ] {
            let mut user = User::new(&format!("{kind} --at 0,0 --set '{}'", rules(&bounds)));
            let (world, mut id) = (user.app.scene.source.world.clone(), [0_u8]);
            world.fill("biome", sample, &mut id).unwrap();
            let equal = if world.biome(id[0]).unwrap().name == inside { "=" } else { "" };
            let expected = match (bounds.contains(','), bounds.ends_with(&format!("below={bound}")))
            {
                (_, true) => format!("temp <{equal} {bound}"),
                (false, false) => format!("temp >{equal} {bound}"),
                (true, false) => format!("{bound} <{equal} temp < 0.95"),
            };
            user.app.design.reveal(&key_path("rules"));
            user.idle(4);
            assert!(user.sees(&expected), "{kind}: {expected}");
        }
    }
}

#[test]
fn the_inspector_says_that_a_terrain_rule_includes_its_lower_bound_and_when_it_is_only_the_nearest()
{
    for (bounds, expected) in [
        ("above=-9000", "Rule 1: height >= -9000"),
        ("above=8000", "Rule 1 is the nearest, as none matches: height >= 8000"),
    ] {
        let rules = format!(r#"rules=[{{biome="taiga",height={{{bounds}}}}}]"#);
        let mut user = User::new(&format!("terrain --at 0,0 --level 0 --set '{rules}'"));
        user.click(DVec2::new(640.5, 360.5));
        user.await_text(expected);
    }
}

#[test]
fn the_legend_and_the_design_panel_give_a_biome_one_colour_and_one_share() {
    let mut user = User::with_screen("terrain --at 0,0", glam::UVec2::new(1280, 1400), 1.0);
    user.tap(Key::F2);
    user.until("the shares", |user| user.count("share of the world") == 2);
    let world = user.app.scene.source.world.clone();
    for _ in ["tinted", "as written"] {
        for label in user.app.scene.legend(&world.layers()[0]) {
            let share = user.app.biome_shares.of(&world, &world.layers()[0], &label.name).unwrap();
            let [red, green, blue] = label.color;
            let swatches =
                user.fills.iter().filter(|it| **it == egui::Color32::from_rgb(red, green, blue));
            assert!(swatches.count() >= 2, "{}", label.name);
            assert!(user.count(&percent(share.into())) >= 2);
        }
        user.tap(Key::J);
    }
}
