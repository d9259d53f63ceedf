//! The search tool.

use super::user::{User, key, keystrokes};
use egui::{Key, Modifiers};
use vastmap::Block;
use vastmap::internals::viewer::text::length;

fn searching(arguments: &str) -> User {
    let mut user = User::new(arguments);
    user.chord(Modifiers::COMMAND, Key::F);
    user.idle(20);
    user
}

/// The preset, with rules that never give a swamp.
const NO_SWAMP: &str = "flat --set rules.3.biome=forest";

#[test]
fn typing_part_of_a_name_flies_to_the_nearest_such_place() {
    let mut user = searching("flat --at 2^60,-77");
    let world = user.app.scene.source.world.clone();
    let expected = world.find("desert", Block::new(1 << 60, -77), u64::MAX).unwrap().unwrap();
    user.enter("Deser");
    user.await_text(&format!("Nearest desert: {} away", length(expected.distance)));
    user.settle();
    assert!(user.sees("exact to the block"));
    // No letter of the name was taken for a shortcut.
    assert_eq!((user.view().centre.block, &user.app.scene.source.world), (expected.at, &world));

    user.tap(Key::R);
    assert!(!user.sees("Nearest desert"));
}

#[test]
fn a_name_typed_in_the_frame_of_the_shortcut_reaches_the_field_and_the_shortcut_closes_it() {
    let mut user = User::new("flat");
    let world = user.app.scene.source.world.clone();
    user.frame(
        [
            vec![key(Key::F, true, Modifiers::COMMAND), key(Key::F, false, Modifiers::COMMAND)],
            keystrokes("forest"),
        ]
        .concat(),
    );
    user.idle(20);
    assert!(user.app.scene.source.world == world && user.app.scene.explorer.is_none());
    user.chord(Modifiers::COMMAND, Key::F);
    assert!(!user.sees("Places"));
    user.chord(Modifiers::COMMAND, Key::F);
    user.tap(Key::Enter);
    user.await_text("The search was exact");
    assert!(user.sees("Nearest forest") || user.sees("Already at forest"));
}

#[test]
fn a_structure_is_picked_from_the_list_and_a_misspelt_name_is_explained() {
    let mut user = searching("side --at 0,0");
    user.enter("volcanno");
    assert!(user.sees("did you mean `volcano`?"));
    user.click_on("four fort");
    user.await_text("Nearest four fort");
    user.settle();
    let expected = user.app.scene.source.world.find("four_fort", Block::default(), u64::MAX);
    assert_eq!(user.view().centre.block, expected.unwrap().unwrap().at);
}

#[test]
fn a_search_for_the_impossible_says_how_far_it_looked_and_leaves_the_view_alone() {
    let mut user = searching(NO_SWAMP);
    let before = user.view().centre.block;
    user.enter("swamp");
    user.await_text("No swamp within 140737.49 million km");
    assert_eq!(user.view().centre.block, before);
}

#[test]
fn a_seed_with_a_swamp_and_a_volcano_is_found_and_opened_and_the_list_stays() {
    let mut user = searching("flat --at 9000,9000");
    user.click_on("Seeds");
    user.click_on("+ Add a condition");
    user.click_on("Find seeds");
    user.await_text("Find more");
    let world = user.app.scene.source.world.clone();
    let suits = |seed: &u64| {
        let has = |name: &&str| {
            world.with_seed(*seed).find(name, Block::default(), 500).unwrap().is_some()
        };
        ["swamp", "volcano"].iter().all(has)
    };
    let seeds: Vec<u64> = (0..).filter(suits).take(12).collect();
    assert!(user.sees(&format!("6 found among {} seeds", seeds[5] + 1)));
    user.click_on(&format!("Seed {}", seeds[1]));
    user.settle();
    assert_eq!(
        (user.app.scene.source.world.seed(), user.view().centre.block),
        (seeds[1].into(), Block::default())
    );

    user.click_on("Find more");
    user.await_text(&format!("12 found among {} seeds", seeds[11] + 1));
    user.app.open_world("side");
    user.await_text("Find seeds");
    assert!(!user.sees("found among") && !user.sees(&format!("Seed {}", seeds[1])));
}

#[test]
fn a_search_for_seeds_can_be_stopped() {
    // A rule gives swamp, so the search is not refused, but no climate is so extreme.
    let mut user =
        searching("flat --set rules.3.temperature.above=0.999 --set rules.3.humidity.above=0.999");
    user.click_on("Seeds");
    user.click_on("Find seeds");
    user.until("some seeds", |user| user.sees("0 found among") && !user.sees("among 0 "));
    user.click_on("Stop");
    assert!(user.sees("Find more") && !user.sees("Stop"));
}

const NAMED: &str = "flat --at 0,0 --level 1 --set places.village.spacing=300 --set names={}";

#[test]
fn the_nearest_few_of_a_kind_are_listed_and_pinned_and_a_name_is_found() {
    let mut user = searching(NAMED);
    let world = user.app.scene.source.world.clone();
    let mut villages = world.features(Block::new(-900, -900), Block::new(900, 900)).unwrap();
    villages.retain(|it| it.kind == "village");
    villages.sort_by_key(|it| it.at.x.pow(2) + it.at.z.pow(2));
    let name = |index: usize| villages[index].name.clone().unwrap();
    user.enter("village");
    user.await_text(&format!("5  {}, ", name(4)));
    assert_eq!(user.count(&format!("1  {}", name(0))).min(1), 1);
    user.click(glam::DVec2::from(
        <[f32; 2]>::from(user.area_of(&format!("3  {}, ", name(2))).center()).map(f64::from),
    ));
    user.settle();
    assert_eq!(user.view().centre.block, villages[2].at);

    user.click_on("Type or pick a name");
    user.enter(&name(9).to_lowercase());
    user.await_text(&format!("1  {}, ", name(9)));
    user.settle();
    assert_eq!(user.view().centre.block, villages[9].at);
}

#[test]
fn names_fade_in_leave_the_window_idle_and_can_be_switched_off() {
    let mut user = User::new(NAMED);
    user.until("the names", |user| user.app.names.is_settled());
    assert!(user.app.names.shown.len() > 10 && user.wait == std::time::Duration::MAX);
    user.tap(Key::F7);
    assert!(user.app.names.shown.iter().all(|it| it.1 < 1.0) && !user.app.names.shown.is_empty());
    user.idle(20);
    assert!(user.app.names.shown.is_empty());
}
