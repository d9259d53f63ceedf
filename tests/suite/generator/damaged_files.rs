//! Whatever a file holds, it ends as a working world or as a message that a person can read.

use super::limits::exercise;
use super::world_files::{HEADER, assert_says, load, message};
use fastrand::Rng;
use vastmap::internals::world::load::preset_text;
use vastmap::{Error, World};

const VALUES: [&str; 24] = [
    "0",
    "-1",
    "1",
    "0.0004",
    "0.5",
    "16",
    "255",
    "1000",
    "4096",
    "1e308",
    "nan",
    "-inf",
    "''",
    "'deer'",
    "'#fff'",
    "true",
    "[]",
    "[1, 2, 3]",
    "[[]]",
    "[{}]",
    "{}",
    "{ a.b = 1 }",
    "07:32:00",
    "99999999999999999999",
];

/// Says whether it was a world.
pub fn check(result: Result<World, Error>) -> bool {
    match result {
        Ok(world) => exercise(&world),
        refused => {
            let message = message(refused);
            assert!(message.contains("my.toml") || message.contains("--set"), "{message}");
            assert!(!message.contains(|c: char| c.is_control() && c != '\n'), "{message:?}");
            return false;
        }
    }
    true
}

pub fn with_edited_lines(text: &str, rng: &mut Rng) -> String {
    let mut lines: Vec<String> = text.lines().map(String::from).collect();
    for _ in 0..rng.usize(1..4) {
        let [at, other] = [(); 2].map(|()| rng.usize(..lines.len()));
        let signs: Vec<usize> = lines[at].match_indices("= ").map(|it| it.0 + 2).collect();
        match (rng.u8(..6), rng.choice(signs)) {
            (0, _) => lines.swap(at, other),
            (1, _) | (_, None) => drop(lines.remove(at)),
            (_, Some(start)) => {
                let rest = &lines[at][start..];
                let length = match rest.chars().next() {
                    Some('[') => rest.find(']').map(|end| end + 1),
                    Some('{') => rest.find('}').map(|end| end + 1),
                    _ => rest.find([',', ' ']),
                };
                let end = start + length.unwrap_or(rest.len());
                lines[at].replace_range(start..end, rng.choice(VALUES).unwrap());
            }
        }
    }
    lines.join("\n")
}

#[test]
fn edits_to_the_lines_of_the_preset_never_panic() {
    let (rng, mut worlds) = (&mut Rng::with_seed(1), 0);
    for _ in 0..700 {
        let text = with_edited_lines(preset_text("flat").unwrap(), rng);
        worlds += usize::from(check(World::from_bytes("my.toml", text.as_bytes())));
    }
    assert!((50..650).contains(&worlds), "{worlds} of 700 were worlds");
}

pub fn with_damaged_bytes(text: &str, rng: &mut Rng) -> Vec<u8> {
    let scraps = [
        "\0", "\n", "\r", "\t", "\"", "'''", "[", "]]", "{", "=", ".", "\\", "森", "🌲", "\u{1B}",
        "\u{FEFF}", "\u{301}",
    ];
    let mut bytes = text.as_bytes().to_vec();
    for _ in 0..rng.usize(1..3) {
        let at = rng.usize(..bytes.len());
        match rng.u8(..5) {
            0 => bytes[at] = rng.u8(..),
            1 => bytes.truncate(at + 1),
            _ => drop(bytes.splice(at..at, rng.choice(scraps).unwrap().bytes())),
        }
    }
    bytes
}

#[test]
fn damage_to_the_bytes_of_the_preset_never_panics() {
    let (rng, mut worlds) = (&mut Rng::with_seed(2), 0);
    for _ in 0..1000 {
        let bytes = with_damaged_bytes(preset_text("flat").unwrap(), rng);
        worlds += usize::from(check(World::from_bytes("my.toml", &bytes)));
    }
    assert!((20..900).contains(&worlds), "{worlds} of 1000 were worlds");
}

#[test]
fn any_value_at_any_depth_of_an_override_never_panics() {
    let paths = [
        "kind",
        "seed.x",
        "cells.size",
        "biomes.forest.plants.oak",
        "biomes.new.id",
        "rules.1.humidity.below",
        "species.deer.smallest.2",
        "species.oak.shape",
    ];
    let mut worlds = 0;
    for path in paths {
        for end in path.match_indices('.').map(|dot| dot.0).chain([path.len()]) {
            let setting = |value: &str| format!("{}={value}", &path[..end]);
            worlds += VALUES.iter().filter(|value| check(load("", &[&setting(value)]))).count();
        }
    }
    assert!(worlds > 10, "{worlds}");
}

/// Work that grew with the square of the size would take these from milliseconds to hours.
#[test]
fn a_mebibyte_of_faults_gets_a_short_message() {
    let filled = |start: &str, part: &dyn Fn(usize) -> String, end: &str| {
        let mut text = format!("{HEADER}{start}");
        for part in (0..).map(part) {
            if text.len() + part.len() + end.len() > 1 << 20 {
                break;
            }
            text += &part;
        }
        text + end
    };
    let unknown_plants = |n: usize| {
        let weights: Vec<String> = (0..32).map(|m| format!("{}{m} = 1", "x".repeat(200))).collect();
        format!(
            "biomes.b{n} = {{ id = 1, color = '#abc', plants = {{ {} }} }}\n",
            weights.join(", ")
        )
    };
    for (text, cause) in [
        (filled("", &|n| format!("k{n}=1\n"), ""), "more problems"),
        (filled("cells = { ", &|n| format!("k{n}=1,"), "z=1}"), "more problems"),
        (filled("", &unknown_plants, ""), "more problems"),
        (filled("[biomes]\n", &|n| format!("b{n}={{}}\n"), ""), "up to 255"),
        (filled("[species]\n", &|n| format!("s{n}=1\n"), ""), "up to 255"),
        (filled("", &|_| "[[rules]]\n".into(), ""), "up to 256"),
        (filled("species.oak.smallest = [", &|_| "1,".into(), "]"), "[width, height, depth]"),
        (filled("seed = ", &|_| "9".into(), ""), "18446744073709551615"),
        (filled("patches.scope = '", &|_| "森".into(), "'"), "\"world\", \"chunk\""),
        (
            filled(
                "rules = [{ biome = 'x' }]\n[biomes.",
                &|_| "n".into(),
                "]\nid = 1\ncolor = '#abc'\ndensity = 99\nplants = { oak = 1, elm = 1 }",
            ),
            "64 characters",
        ),
        (filled("", &|_| "k".into(), " = 1"), "unknown key"),
        (filled("a = ", &|_| "[".into(), ""), "not valid TOML"),
        (filled("a = ", &|_| "{a=".into(), ""), "not valid TOML"),
        (filled("", &|_| "a.".into(), "a = 1"), "not valid TOML"),
        (filled("", &|_| "=\n".into(), ""), "not valid TOML"),
    ] {
        let message = message(World::from_toml(&text));
        assert!(message.len() < 64_000, "{} bytes about {text:.80}", message.len());
        assert_says(&message, &[cause]);
    }
}
