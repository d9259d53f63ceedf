//! World files as people write and save them.

use crate::worlds::preset;
use vastmap::internals::world::load::preset_text;
use vastmap::{Block, ChunkCoord, Error, World};

pub const HEADER: &str = "format = 1\nkind = \"flat\"\n";

/// Loads `my.toml`, whose third line is the first of `keys`.
pub fn load(keys: &str, overrides: &[&str]) -> Result<World, Error> {
    let overrides: Vec<String> = overrides.iter().map(|setting| setting.to_string()).collect();
    vastmap::internals::load("my.toml", format!("{HEADER}{keys}").as_bytes(), &overrides)
}

#[track_caller]
pub fn message(result: Result<World, Error>) -> String {
    match result {
        Err(Error::World(message)) => message,
        other => panic!("expected a refusal, not {other:?}"),
    }
}

#[track_caller]
pub fn refusal(keys: &str, overrides: &[&str]) -> String {
    message(load(keys, overrides))
}

#[track_caller]
pub fn assert_says(message: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(message.contains(phrase), "{phrase:?} is not in:\n{message}");
    }
}

#[track_caller]
fn assert_same_world(first: &World, second: &World) {
    assert_eq!((first.biomes(), first.species()), (second.biomes(), second.species()));
    for coord in (-20..20).map(|step| ChunkCoord::new(step * 7, step * -11)) {
        assert!(first.chunk(coord) == second.chunk(coord), "{coord:?} differs");
    }
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

/// The same text as different editors save it.
fn saved(text: &str) -> Vec<Vec<u8>> {
    let windows = text.replace('\n', "\r\n");
    let marked = format!("\u{FEFF}{windows}");
    let mut files = vec![text.replace('\n', "\r").into_bytes(), format!("{windows}\u{1A}").into()];
    files.extend([utf16(&marked, u16::to_le_bytes), utf16(&marked, u16::to_be_bytes)]);
    files.extend([windows.into(), marked.into()]);
    files
}

#[test]
fn byte_order_marks_line_endings_and_utf16_change_neither_the_world_nor_line_numbers() {
    for bytes in saved(preset_text("flat").unwrap()) {
        assert_same_world(&World::from_bytes("my.toml", &bytes).unwrap(), &preset());
    }
    for bytes in saved(&format!("{HEADER}# 🌲 für mich\n[cells]\nsize = 2\n")) {
        assert_says(&message(World::from_bytes("my.toml", &bytes)), &["my.toml:5:8"]);
    }
}

#[test]
fn a_file_that_is_not_text_is_called_so_whatever_its_size() {
    let utf32: Vec<u8> =
        "\u{FEFF}format".chars().flat_map(|c| u32::from(c).to_le_bytes()).collect();
    let picture = b"\x89PNG\r\n\x1A\n\0\0\0\rIHDR".to_vec();
    for bytes in [utf32, utf16(HEADER, u16::to_le_bytes), picture.repeat(100_000), picture] {
        let said = message(World::from_bytes("sketch.png", &bytes));
        assert_says(&said, &["sketch.png", "not a text file", "pictures", "UTF-32", "UTF-16"]);
        assert!(!said.contains("UTF-8"), "{said}");
    }
}

#[test]
fn an_encoding_that_cannot_be_read_is_named() {
    let cut_short = utf16("\u{FEFF}format = 1", u16::to_le_bytes)[..9].to_vec();
    let latin1 = [HEADER.as_bytes(), b"# for\xEAt"].concat();
    for (bytes, cause) in [(cut_short, "UTF-16"), (latin1, "line 3")] {
        assert_says(
            &message(World::from_bytes("my.toml", &bytes)),
            &["my.toml", cause, "as UTF-8"],
        );
    }
}

#[test]
fn a_whole_number_may_have_a_decimal_point_and_a_decimal_may_lack_one() {
    let keys = "seed = 42.0\nchunks.size = 3.2e1\ncells = { size = 64.0, border_jitter = 12 }";
    let text = format!("format = 1.0\nkind = 'flat'\n{keys}");
    assert_same_world(&World::from_toml(&text).unwrap(), &preset());
}

#[test]
fn colours_have_three_or_six_digits_in_either_case() {
    let color = |text: &str| load("", &[&format!("biomes.forest.color=\"{text}\"")]);
    for text in ["#abc", "#ABC", "#aabbcc", "#AAbbCC", " #abc "] {
        assert_eq!(color(text).unwrap().biome(1).unwrap().color, [0xAA, 0xBB, 0xCC]);
    }
    assert_eq!(color("#0a1b2c").unwrap().biome(1).unwrap().color, [0x0A, 0x1B, 0x2C]);
    for text in ["", "#", "abc", "#ab", "#abcd", "#aabbccdd", "#ggg", "#+1a", "#äbc", "green"] {
        assert_says(&message(color(text)), &["`biomes.forest.color`", "\"#2f7040\""]);
    }
}

#[test]
fn names_and_free_text_may_be_in_any_script() {
    for name in ["forêt", "тайга", "森林", "غابة", "वन", "🌲", "St. Mary's bog", "a=b"]
    {
        let keys = format!(
            "[biomes.\"{name}\"]\nid = 9\ncolor = \"#abc\"\ndensity = 5\ndata = \"res://{name}\"\n\
             plants = {{ \"{name}\" = 1 }}\n[[rules]]\nbiome = \"{name}\"\n[species.\"{name}\"]\n\
             shape = \"fern\"\ncolor = \"#123\"\nsmallest = [1, 1, 1]\ndata = \"{name}.glb\""
        );
        let world = load(&keys, &[&format!("biomes.\"{name}\".id=8")]).unwrap();
        let biome = world.biome_at(Block::new(3, 4)).unwrap();
        assert_eq!((biome.id, &*biome.name, &biome.data), (8, name, &format!("res://{name}")));
        let plant = world.chunk(ChunkCoord::new(0, 0)).unwrap().plants()[0];
        let species = &world.species()[usize::from(plant.species)];
        assert_eq!((&*species.name, &species.data), (name, &format!("{name}.glb")));
    }
}

#[test]
fn listed_biomes_and_rules_replace_the_presets_and_listed_species_add_to_them() {
    let keys = "biomes.moor = { id = 7, color = '#abc' }\nrules = [{ biome = 'moor' }]\n\
                species.oak.color = '#fff'\n\
                species.heather = { shape = 'shrub', color = '#a5c', smallest = [1, 1, 1] }";
    let (world, preset) = (load(keys, &[]).unwrap(), preset());
    let oak = |world: &World| world.species().iter().find(|it| it.name == "oak").unwrap().clone();
    assert_eq!(world.biomes().iter().map(|biome| biome.id).collect::<Vec<_>>(), [7]);
    assert_eq!(world.species().len(), preset.species().len() + 1);
    assert_eq!((oak(&world).color, oak(&world).largest), ([255; 3], oak(&preset).largest));
}

#[test]
fn the_order_of_tables_and_of_weights_changes_nothing() {
    let text = preset_text("flat").unwrap().replace("oak = 6, fern = 4", "fern = 4, oak = 6");
    let (rest, species) = text.split_once("[species]\n").unwrap();
    let reversed: Vec<&str> = species.lines().rev().collect();
    let world = World::from_toml(&format!("{rest}[species]\n{}", reversed.join("\n"))).unwrap();
    assert_same_world(&world, &preset());
}

#[test]
fn an_override_changes_just_the_key_that_it_names() {
    for (setting, old, new) in [
        ("cells.size=48", "size = 64", "size = 48"),
        (" cells.site_jitter = 0.1 ", "site_jitter = 0.35", "site_jitter = 0.1"),
        ("cells={ size = 48 }", "size = 64", "size = 48"),
        ("patches.scope=chunk", "scope = \"world\"", "scope = \"chunk\""),
        ("biomes.forest.color=#abc", "#2f7040", "#abc"),
        ("biomes.forest.plants.oak=1", "oak = 6", "oak = 1"),
        ("biomes.forest.plants={ birch = 2 }", "oak = 6, fern = 4", "birch = 2"),
        ("rules.0.temperature.below=0.6", "below = 0.25", "below = 0.6"),
        ("rules.5.biome=desert", "biome = \"grassland\"", "biome = \"desert\""),
        ("species.oak.largest=[10, 20, 10]", "[9, 15, 9]", "[10, 20, 10]"),
        ("species.oak.largest.1=20", "[9, 15, 9]", "[9, 20, 9]"),
    ] {
        let edited = preset_text("flat").unwrap().replacen(old, new, 1);
        assert_ne!(edited, preset_text("flat").unwrap());
        assert_same_world(&load("", &[setting]).unwrap(), &World::from_toml(&edited).unwrap());
    }
}

#[test]
fn overrides_win_over_the_file_and_the_last_one_wins() {
    let world = load("chunks.size = 9999", &["chunks.size=20", "chunks.size=48"]).unwrap();
    assert_eq!(world.chunk_size(), 48);
}
