//! The names of places.

use super::{features, roads, with};
use crate::worlds::{LANDMARKS, flat};
use std::collections::HashSet;
use vastmap::internals::name::language::{Languages, STEMS};
use vastmap::internals::name::obscenity::is_obscene;
use vastmap::{Block, World};

const ORIGIN: Block = Block::new(0, 0);

fn names(world: &World, kind: &str, centre: Block, reach: i64) -> Vec<String> {
    features(world, centre, reach)
        .into_iter()
        .filter(|it| it.kind == kind)
        .map(|it| it.name.unwrap())
        .collect()
}

#[test]
fn no_two_stems_give_one_word_in_any_dialects_and_none_is_obscene() {
    let (languages, rng) = (Languages::new(7, 1000), &mut fastrand::Rng::with_seed(7));
    let mut stems = std::collections::HashMap::new();
    for stem in (0..STEMS).cycle().take(3 * STEMS as usize) {
        let word = languages.word(stem, Block::new(rng.i64(-1 << 62..1 << 62), 5), rng.bool());
        assert!(!is_obscene(&word.to_lowercase()) && (3..=14).contains(&word.len()), "{word}");
        assert_eq!(*stems.entry(word.clone()).or_insert(stem), stem, "{word}");
    }
    assert!(is_obscene("marsehit") && !is_obscene("marden"));
}

#[test]
fn no_name_comes_twice_within_32_squares_and_each_is_the_same_from_any_query() {
    for (seed, landmark) in (0..).zip(LANDMARKS) {
        let fresh = || {
            flat("[places.a]\nspacing = 100\n[places.b]\nspacing = 130\n[names]").with_seed(seed)
        };
        let (world, other, centre) = (fresh(), fresh(), Block::new(landmark, -landmark));
        let all = [names(&world, "a", centre, 1500), names(&world, "b", centre, 1500)].concat();
        assert!(all.len() > 300 && HashSet::<&String>::from_iter(&all).len() == all.len());
        for feature in
            features(&world, centre, 300).into_iter().rev().filter(|it| it.kind != "region")
        {
            let chunk = other.chunk(feature.at.chunk(32)).unwrap();
            assert!(
                chunk.places().iter().any(|it| (it.at, &it.name) == (feature.at, &feature.name))
            );
        }
    }
}

#[test]
fn neighbouring_regions_sound_more_alike_than_distant_ones() {
    let languages = Languages::new(3, 12_000);
    let alike = |gap: i64| {
        let is_same = |stem: &u32| {
            let x = i64::from(*stem) * 1_000_003;
            languages.word(*stem, Block::new(x, 0), false)
                == languages.word(*stem, Block::new(x + gap, 0), false)
        };
        (0..2000).filter(is_same).count()
    };
    let [next_door, next_region, far] = [500, 12_000, 1 << 30].map(alike);
    assert!(
        next_door > 1900 && next_region > 2 * far && next_region < 1600,
        "{next_door} {next_region} {far}"
    );
}

#[test]
fn a_file_s_own_words_and_patterns_are_used_and_found() {
    let keys = "[places.a]\nspacing = 200\n[places.b]\nspacing = 900\n[roads.r]\nbetween = ['b']\n\
                [names.words]\nsaint = ['Ágnes', 'Brice', 'Cuthbert', '鈴', 'Edith', 'Felix', 'Giles', 'Hild', 'Ivo']\n\
                [names.patterns]\na = ['St {saint}']\nb = ['{name} Ford']\nr = ['From {from} to {to}']";
    let world = with("flat", keys);
    let saints = world
        .features(ORIGIN, Block::new(599, 599))
        .unwrap()
        .into_iter()
        .filter(|it| it.kind == "a");
    let saints: Vec<String> = saints.map(|it| it.name.unwrap()).collect();
    assert!(
        saints.len() > 6 && HashSet::<&String>::from_iter(&saints).len() == saints.len(),
        "{saints:?}"
    );
    let road = &roads(&world, ORIGIN, 900)[0];
    let [from, to] = [road.from, road.to].map(|it| world.name_of(&it).unwrap());
    assert!(from.ends_with(" Ford") && road.name == Some(format!("From {from} to {to}")));

    let find = |name: &str, within: u64| {
        world.find_name(name, ORIGIN, within).unwrap().map(|it| it.name.unwrap())
    };
    assert_eq!(
        [find(" st  AGNES", 900), find("鈴", 900), find("Agne", 900)],
        [Some("St Ágnes".into()), Some("St 鈴".into()), None]
    );
    let away = super::distance(ORIGIN, road.to.at) as u64;
    assert_eq!([find(&to, away + 1), find(&to, away - 1)], [Some(to), None]);
    assert!(
        world.find_name("Ivo", ORIGIN, 1 << 30).unwrap_err().to_string().contains("over the limit")
    );
    assert!(
        flat("").find_name("Ivo", ORIGIN, 9).unwrap_err().to_string().contains("add `[names]`")
    );
}

#[test]
fn wrong_names_are_refused_with_their_cause() {
    for (keys, cause) in [
        ("[names.patterns]\nvilage = ['x']", "did you mean `village`"),
        ("[names.patterns]\nvillage = ['{nme}']", "did you mean `name`"),
        ("[names.patterns]\nvillage = ['{from}']", "cannot use `{from}`"),
        ("[names.patterns]\nvillage = ['{name']", "a brace without"),
        ("[names.words]\ntree = []", "is empty"),
        ("[names.words]\ntree = [\"a\\nb\"]", "one line"),
        ("[names]\n[places.lake]", "a built-in kind"),
    ] {
        let error =
            World::from_toml(&format!("format = 1\nkind = 'flat'\n[places.village]\n{keys}"))
                .unwrap_err()
                .to_string();
        assert!(error.contains(cause), "{keys}: {error}");
    }
}
