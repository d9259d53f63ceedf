//! A bad world file gets every problem at once, each with its place and a way to mend it.

use super::world_files::{assert_says, message, refusal};
use vastmap::World;

/// Each case has one fault, and its message must have all of the phrases.
#[track_caller]
fn check(cases: &[(&str, &[&str])], refuse: impl Fn(&str) -> String) {
    for (input, phrases) in cases {
        let message = refuse(input);
        assert_says(&message, phrases);
        assert_eq!(message.matches("error:").count(), 1, "{message}");
    }
}

#[test]
fn all_problems_come_at_once_in_the_order_of_their_lines() {
    let keys = "\
[cells]
sise = 48
site_jitter = 0.9
[patches]
scope = \"wrld\"
[biomes.moor]
id = 300
color = \"#abc\"
plants = { oka = 1 }
[[rules]]
biome = \"mor\"";
    let expected: [&[&str]; 7] = [
        &["my.toml:4:1", "unknown key `cells.sise`", "sise = 48", "did you mean `size`?"],
        &["my.toml:5:15", "`cells.site_jitter`", "a number from 0 to 0.5, not 0.9"],
        &["my.toml:7:9", "`patches.scope`", "\"world\", \"chunk\"", "did you mean `world`?"],
        &["my.toml:9:6", "`biomes.moor.id`", "a whole number from 0 to 254, not 300"],
        &["my.toml:11:12", "`biomes.moor.plants`", "did you mean `oak`?"],
        &["my.toml:13:9", "`rules.0.biome`", "did you mean `moor`?"],
        &["--set chunks.size=8", "`chunks.size`", "from 16 to 256, not 8"],
    ];
    let message = refusal(keys, &["chunks.size=8"]);
    let problems: Vec<&str> = message.split("error:").skip(1).collect();
    assert_eq!(problems.len(), expected.len(), "{message}");
    problems.iter().zip(expected).for_each(|(problem, phrases)| assert_says(problem, phrases));
}

#[test]
fn a_wrong_header_is_explained() {
    check(
        &[
            ("kind = 'flat'", &["`format` is missing", "format = 1"]),
            ("format = 1", &["`kind` is missing", "kind = \"flat\""]),
            ("format = 1\nkind = 'Flat'", &["my.toml:2", "did you mean `flat`?"]),
            ("format = 2\nkind = 'moon'\ncraters = 3", &["reads format 1", "newer"]),
        ],
        |text| message(World::from_bytes("my.toml", text.as_bytes())),
    );
    assert_says(&message(World::from_toml("")), &["`format` is missing", "`kind` is missing"]);
    assert_says(&message(World::preset("falt")), &["no preset `falt`", "did you mean `flat`?"]);
}

#[test]
fn a_line_that_looks_right_but_is_not_toml_has_its_cause_named() {
    check(
        &[
            ("seed = “misty”", &["my.toml:3", "curly quotes"]),
            ("seed\u{A0}= 3", &["my.toml:3", "no-break"]),
            ("seed = misty", &["my.toml:3", "must be quoted"]),
            ("species.oak.color = #abc", &["a colour needs quotes"]),
            ("cells.site_jitter = 0,3", &["decimal point and no commas"]),
            ("cells.site_jitter = .3", &["a digit before the decimal point"]),
            ("species.oak.data = \"C:\\Users\\oak\"", &["single quotes"]),
            ("[biomes.forêt]", &["[biomes.\"forêt\"]"]),
            ("seed = 1\nseed = 2", &["my.toml:4", "duplicate key"]),
            ("cells.size = 99999999999999999999", &["my.toml:3:14", "overflow"]),
        ],
        |keys| refusal(keys, &[]),
    );
}

#[test]
fn a_value_of_the_wrong_sort_or_in_the_wrong_place_is_explained() {
    check(
        &[
            ("cells.size = '64'", &["without quotes"]),
            ("cells.size = 64.5", &["a whole number", "not 64.5"]),
            ("cells.size = true", &["not `true`"]),
            ("cells = 64", &["a table with the keys size, site_jitter"]),
            ("size = 64", &["did you mean `chunks.size` or `cells.size`?"]),
            ("[cells]\nseed = 3", &["my.toml:4", "top of the file"]),
            ("[rules]\nbiome = 'forest'", &["write [[rules]]"]),
            ("[[biomes]]\nid = 1", &["[biomes.NAME]"]),
            ("species.oak.smallest = [1, 2]", &["[width, height, depth]", "not a list of 2"]),
            ("species.oak.data = \"a\\u0000b\"", &["`species.oak.data`"]),
        ],
        |keys| refusal(keys, &[]),
    );
}

#[test]
fn keys_that_disagree_are_reported_where_the_user_wrote_one() {
    check(
        &[
            ("cells.size = 8", &["my.toml:3:14", "`cells.border_jitter` comes from the preset"]),
            ("patches.min_area = 100", &["my.toml:3", "200, over the limit of 128"]),
            ("species.oak.shape = 'deer'", &["my.toml:3", "`biomes.forest.plants`", "an animal"]),
            ("biomes.moor = { id = 0, color = '#abc' }", &["my.toml:3", "its own [[rules]]"]),
            (
                "[[rules]]\nbiome = 'forest'\nhumidity.below = 0.5",
                &["my.toml:3", "humidity 0.500", "no conditions"],
            ),
            (
                "rules = [{ biome = 'swamp', humidity = { above = 0.7, below = 0.2 } }, \
                 { biome = 'forest' }]",
                &["`rules.0.humidity` cannot be above 0.7 and below 0.2"],
            ),
        ],
        |keys| refusal(keys, &[]),
    );
}

#[test]
fn a_bad_override_is_quoted_and_explained() {
    check(
        &[
            ("cells.size", &["needs a key and a value", "cells.size=48"]),
            ("=48", &["needs a key and a value"]),
            ("cell.size=48", &["--set cell.size=48", "did you mean `cells`?"]),
            ("cells.jitter=1", &["did you mean `site_jitter`?"]),
            ("cells.size.x=1", &["holds a value, not a table"]),
            ("rules.6.biome=forest", &["one of 6 entries, from 0"]),
            ("kind=flta", &["did you mean `flat`?"]),
            ("biomes.forest.id=0", &["`biomes.grassland.id`", "its own id"]),
            ("biomes.forest.density=6.876", &["probability 1.001", "at most 6.875"]),
            ("biomes.forest.animals.oak=1", &["a plant"]),
            ("species.oak.shape=tree", &["did you mean `dead_tree`?"]),
            ("biomes.forrest={ id = 9 }", &["is missing", "did you mean `biomes.forest`?"]),
        ],
        |setting| refusal("", &[setting]),
    );
    assert!(!refusal("", &["cells.size=048"]).contains("quotes"));
    assert!(!refusal("", &["cells.colour=1"]).contains("did you mean"));
}

#[test]
fn a_name_that_cannot_be_shown_is_refused() {
    for name in ["", " elm", "elm ", "e\\nlm", "e\\u001Blm"] {
        let keys = "shape = 'palm', color = '#abc', smallest = [1, 1, 1]";
        let message = refusal(&format!("species.\"{name}\" = {{ {keys} }}"), &[]);
        assert_says(&message, &["my.toml:3:9", "cannot be a name in `species`"]);
    }
}
