//! Edits as files.

use super::edits_of;
use crate::worlds::{LANDMARKS, preset};
use vastmap::{Block, Edit, Edits, Position, WORLD_LIMIT};

fn read(text: &str) -> Result<Edits, String> {
    Edits::from_bytes(&preset().with_seed(7), "e.json", text.as_bytes())
        .map_err(|it| it.to_string())
}

fn file(lists: &str) -> String {
    format!(r#"{{"format": 1, "kind": "flat", "seed": 7{lists}}}"#)
}

#[test]
fn random_edits_come_back_from_their_file_in_any_encoding() {
    let (world, rng) = (preset(), &mut fastrand::Rng::with_seed(1));
    let near =
        |rng: &mut fastrand::Rng, at: i64| (at + rng.i64(-9..9)).clamp(-WORLD_LIMIT, WORLD_LIMIT);
    let list = (0..5000).map(|_| {
        let landmark = rng.choice(LANDMARKS).unwrap();
        let at = Block::new(near(rng, landmark), near(rng, -landmark));
        match rng.u8(..8) {
            0 => Edit::Plant(Position { block: at, fraction: [rng.f64(), rng.f64()] }, "oak"),
            1 => Edit::Restore(at),
            2 | 3 => Edit::RemovePlants(at),
            _ => Edit::Biome(at, rng.choice(["desert", "swamp"]).unwrap()),
        }
    });
    let edits = edits_of(&world, list.collect::<Vec<_>>());
    let text = edits.to_json(&world);
    let windows = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(edits.len() > 2000);
    for bytes in [text.as_bytes(), windows.as_bytes(), &utf16] {
        assert!(Edits::from_bytes(&world, "e.json", bytes).unwrap() == edits);
    }
}

#[test]
fn a_file_written_by_hand_needs_only_what_it_changes() {
    let edits = read(&file(r#", "cleared": [[-2.0, 5, 3]]"#)).unwrap();
    assert_eq!(edits, edits_of(&preset(), (-2..1).map(|x| Edit::RemovePlants(Block::new(x, 5)))));
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    for (text, cause) in [
        (String::new(), "not an edits file"),
        ("format = 1".into(), "at line 1, column"),
        (r#"{"format": 3, "new": []}"#.into(), "`format` is 3"),
        (file("").replace("flat", "side"), "for a side world, not a flat one"),
        (file("").replace('7', "\"8\""), "for the seed 8, not 7"),
        (file(r#", "clered": []"#), "unknown field `clered`"),
        (file(r#", "cleared": [], "cleared": []"#), "duplicate field"),
        (file(r#", "cleared": [[0, 0, 4294967295]]"#), "over the limit of 4000000"),
        (file(r#", "cleared": [[4611686018427387904, 0, 2]]"#), "outside the world"),
        (file(r#", "cleared": [[9223372036854775807, 0, 2]]"#), "outside the world"),
        (file(r#", "plants": [{"name": "oak", "places": [[0, 0, 1000, 0]]}]"#), "0 to 999 mm"),
        (file(r#", "cleared": [[0.5, 0, 1]]"#), "0.5 is not an exact whole number"),
        (file(r#", "cleared": [[9007199254740993.0, 0, 1]]"#), "not an exact whole number"),
        (file(r#", "heights": [[0]]"#), "must begin with a block's x and z"),
        (file(r#", "heights": [[0, 0, 16000001]]"#), "within ±16000000 mm"),
        (file(r#", "lakes": [{"surface": 0, "runs": []}]"#), "above the sea"),
        (file(r#", "coarse": [{"cleared": []}]"#), "must have a `level`"),
        (file(r#", "coarse": [{"level": 99, "cleared": [[0, 0, 1]]}]"#), "levels up to 16"),
        (file(r#", "coarse": [{"level": 3, "cleared": [[4, 0, 1]]}]"#), "a multiple of 8"),
        ("[".repeat(100_000), "not an edits file"),
    ] {
        let message = read(&text).unwrap_err();
        assert!(message.contains("e.json") && message.contains(cause), "{message}");
    }
}

#[test]
fn paint_in_a_file_follows_a_renamed_biome_and_not_one_that_takes_its_id() {
    let with = |name: &str, color: &str| {
        let biome = format!("[biomes.{name}]\nid = 254\ncolor = \"{color}\"\n");
        crate::worlds::flat(&format!("{biome}[[rules]]\nbiome = \"{name}\""))
    };
    for color in ["#000", "#abc", "#fff"] {
        let world = with("glade", color);
        let text = edits_of(&world, [Edit::Biome(Block::new(1, 2), "glade")]).to_json(&world);
        let edits = Edits::from_bytes(&world, "e", text.as_bytes()).unwrap();
        assert!(edits.unknown_names(&with("lea", color)).is_empty());
        assert_eq!(edits.unknown_names(&with("bog", "#123")), ["glade"]);
    }
}
