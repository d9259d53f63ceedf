//! Editing a world file's text.

use vastmap::World;
use vastmap::internals::schema::edit::{Edit, key_path, removal, renaming};
use vastmap::internals::schema::{draft::Draft, node::Value};
use vastmap::internals::world::{kinds::KINDS, load::preset_text};

const HEAD: &str = "format = 1\nkind = \"flat\"\n";

fn flat(keys: &str) -> Draft {
    Draft::new(&format!("{HEAD}{keys}"), KINDS[0].presets[0].1, KINDS[0].keys).unwrap()
}

fn set(path: &str, number: f64) -> Edit {
    Edit::Set(key_path(path), Value::number(number))
}

#[test]
fn an_edit_changes_only_what_it_names_in_any_style_of_toml() {
    let rule = || Value::table([("biome", Value::Text("swamp".into()))]);
    let rules = "\n# All\n\n# One\n[[rules]]\nbiome = \"forest\"\n[rules.humidity]\nabove = 0.5\n\n[[rules]]\nbiome = \"desert\"\n\n[cells]\n";
    let cases = [
        (
            "rules = [\n  { biome = \"desert\" },\n]\n",
            Edit::Insert(key_path("rules.1"), rule()),
            "rules = [\n  { biome = \"desert\" },\n  { biome = \"swamp\" },\n]\n",
        ),
        (
            "[cells]\nsize = 64     # wide\n",
            set("cells.size", 128.0),
            "[cells]\nsize = 128    # wide\n",
        ),
        (
            "cells.size = 64\n",
            set("cells.site_jitter", 0.1 + 0.2),
            "cells.size = 64\ncells.site_jitter = 0.3\n",
        ),
        (
            "cells = { size = 64 }\n",
            set("cells.border_jitter", 2.0),
            "cells = { size = 64, border_jitter = 2 }\n",
        ),
        ("", set("species.oak.speed", 2.0), "\n[species.oak]\nspeed = 2\n"),
        (
            "rules = [{ biome = \"forest\" }]\n",
            Edit::Insert(key_path("rules.0"), rule()),
            "rules = [{ biome = \"swamp\" }, { biome = \"forest\" }]\n",
        ),
        (
            "[[rules]]\nbiome = \"forest\"\nhumidity = { above = 0 }\n",
            Edit::Remove(key_path("rules.0.humidity.above")),
            "[[rules]]\nbiome = \"forest\"\n",
        ),
        (
            rules,
            Edit::Move(key_path("rules.0"), 1),
            "\n# All\n\n[[rules]]\nbiome = \"desert\"\n\n# One\n[[rules]]\nbiome = \"forest\"\n[rules.humidity]\nabove = 0.5\n\n[cells]\n",
        ),
        (
            rules,
            Edit::Remove(key_path("rules.0")),
            "\n# All\n\n[[rules]]\nbiome = \"desert\"\n\n[cells]\n",
        ),
        (rules, set("rules.7.humidity.above", 0.0), rules),
    ];
    for (before, edit, after) in cases {
        let mut draft = flat(before);
        draft.apply(&[edit]);
        assert_eq!(draft.text(), format!("{HEAD}{after}"));
        World::from_toml(&draft.text()).unwrap();
    }
}

#[test]
fn what_is_inherited_as_a_whole_is_written_out_when_it_is_first_edited() {
    let mut draft = flat("[streaming]\nradius = 2\n");
    draft.apply(&[set("rules.1.temperature.above", 0.5), set("biomes.forest.plants.oak", 1.0)]);
    let text = draft.text();
    assert!(
        text.starts_with(&format!("{HEAD}[streaming]\nradius = 2\n")) && !text.contains("[cells]")
    );
    assert_eq!((text.matches("[[rules]]").count(), text.matches("[biomes.").count()), (6, 6));
    assert!(text.contains("{ above = 0.5 }") && text.contains("{ oak = 1, fern = 4 }"));
    World::from_toml(&text).unwrap();
}

#[test]
fn every_preset_survives_untouched_and_with_a_biome_renamed_or_removed() {
    for kind in KINDS {
        for (name, _) in kind.presets {
            let text = preset_text(name).unwrap();
            let mut draft = Draft::new(text, kind.presets[0].1, kind.keys).unwrap();
            assert_eq!(draft.text(), text);
            let old = key_path(&format!(
                "biomes.{}",
                draft.tree.at(&key_path("rules.1.biome")).text().unwrap()
            ));
            if draft.inherits(&old) {
                continue;
            }
            let count = draft.tree.get("biomes").entries().len();
            draft.apply(&renaming(&draft.tree, kind.keys, &old, "forêt. noire"));
            let world = World::from_toml(&draft.text()).unwrap();
            assert!(world.biomes().iter().any(|biome| biome.name == "forêt. noire"));
            draft.apply(&removal(
                &draft.tree,
                kind.keys,
                &["biomes".into(), "forêt. noire".into()],
            ));
            assert_eq!(World::from_toml(&draft.text()).unwrap().biomes().len(), count - 1);
        }
    }
}
