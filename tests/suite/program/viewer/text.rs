//! Coordinates and views as text.

use vastmap::internals::launch::{Launch, Viewport, WorldArgs};
use vastmap::internals::launch::{parse_pair, parse_place};
use vastmap::internals::perspective::tilt::Sun;
use vastmap::{Block, WORLD_LIMIT};

#[test]
fn coordinates_are_read_as_people_paste_them() {
    for text in [
        "10,-20",
        "10 -20",
        "x=10 z=-20",
        "(10, -20)",
        " [10; −20]\n",
        "Z: -20, X: +10",
        "{\"x\": 10, \"z\": -20}",
        "x=10 y=64 z=-20",
        "1e1\t-2E1",
        "10.9 / -19.1",
    ] {
        assert_eq!(parse_pair(text), Ok(Block::new(10, -20)), "{text}");
    }
}

#[test]
fn no_digit_of_a_far_coordinate_is_lost() {
    for (text, expected) in [
        ("1e9", 1_000_000_000),
        ("9007199254740993", (1 << 53) + 1),
        ("4.611686018427387903e18", WORLD_LIMIT - 1),
        ("-2^62", -WORLD_LIMIT),
        ("1_000_000", 1_000_000),
        ("-1e-9", -1),
    ] {
        assert_eq!(parse_place(text), Ok(Block::new(expected, expected)), "{text}");
    }
}

#[test]
fn what_is_not_a_place_is_refused_with_the_reason() {
    for (text, reason) in [
        ("", "two coordinates"),
        ("7", "two coordinates"),
        ("1,000, 2,000", "no commas inside"),
        ("x=1 x=2", "two coordinates"),
        ("ten,20", "`ten` is not a number"),
        ("nan inf", "not a number"),
        ("- .", "not a number"),
        ("4611686018427387905,0", "2^62"),
        ("0,-1e400", "2^62"),
        ("9^999,0", "2^62"),
    ] {
        let error = parse_pair(text).unwrap_err();
        assert!(error.contains(reason), "{text}: {error}");
    }
}

#[test]
fn random_text_gives_a_block_in_the_world_or_a_reason() {
    let (rng, mut read) = (&mut fastrand::Rng::with_seed(1), 0);
    let letters: Vec<char> = "01299999-+e^., xzé−".chars().collect();
    for _ in 0..20_000 {
        let text: String = (0..rng.u8(..14)).map(|_| rng.choice(&letters).unwrap()).collect();
        if let Ok(block) = parse_place(&text) {
            assert!(block.is_in_world(), "{text}");
            read += 1;
        }
    }
    assert!(read > 1000);
}

#[test]
fn a_view_survives_its_line_of_text() {
    let file = std::path::absolute("it's my \"wörld\".toml").unwrap();
    let zooms = [(Some(40), None), (None, Some(64.0)), (None, Some(1.2345e-11)), (None, None)];
    for seed in ["-1", "misty isles", "--json", "$HOME `x` #1", "森"] {
        for (level, zoom) in zooms {
            let launch = Launch {
                world_args: WorldArgs {
                    world: Some(if level.is_some() { file.clone() } else { "flat".into() }),
                    seed: Some(seed.into()),
                    overrides: vec!["biomes.forest.color=#abc".into(), "a.b=[1, 2]".into()],
                    edits: None,
                },
                viewport: Viewport {
                    style: Some("storybook".into()),
                    at: Some(Block::new(-WORLD_LIMIT, WORLD_LIMIT - 1)),
                    layer: Some("plant_density".into()),
                    level,
                    zoom,
                    pitch: zoom.map(|_| 61.5),
                    heading: Some(359.25),
                    eye: (level.is_none() && zoom.is_none()).then_some(1.7),
                    sun: Some(Sun { azimuth: 0.5, elevation: 8.0 }),
                },
            };
            assert_eq!(Launch::from_line(&launch.to_line()), Ok(launch));
        }
    }
}

#[test]
fn a_windows_path_survives_being_copied_and_being_typed() {
    let world = |line: &str| Launch::from_line(line).unwrap().world_args.name();
    for path in [r"C:\worlds\new.toml", r"\\server\share\a.toml", r".\a.toml", r"C:\Zoë\1.toml"] {
        assert_eq!(world(&format!("vastmap {path} --seed 'a b'")), path);
    }
    assert_eq!(world(r#"vastmap "C:\My worlds\new.toml""#), r"C:\My worlds\new.toml");
    assert_eq!(world(r"vastmap my\ world.toml"), "my world.toml");
    for path in [r"C:\worlds\new.toml", r"C:\Jo's $ worlds!\a^b.toml", r"\\server\share\a.toml"] {
        let launch = Launch::from(WorldArgs::of(std::path::absolute(path).unwrap()));
        assert_eq!(Launch::from_line(&launch.to_line()), Ok(launch));
    }
}

#[test]
fn a_damaged_line_is_refused_with_the_reason() {
    for (line, reason) in [
        ("vastmap --seed 'open", "quote"),
        ("vastmap --level 41", "0 to 40"),
        ("vastmap render -o map.png", "-o"),
        ("ls", "starts with"),
    ] {
        let error = Launch::from_line(line).unwrap_err();
        assert!(error.contains(reason), "{line}: {error}");
    }
}
