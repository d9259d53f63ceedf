//! A key that the code misspells or mistypes fails loudly, and never reads as zero.

use vastmap::World;
use vastmap::internals::schema::typed::{FromNode, Table};
use vastmap::internals::schema::{Field, Type, draft::Draft, node::Node};
use vastmap::internals::{definition, flat, side, terrain, world::kinds::KINDS};

#[test]
#[cfg(debug_assertions)]
fn a_path_that_the_schema_lacks_panics_in_a_world_and_in_a_draft() {
    let (world, kind) = (World::preset("terrain").unwrap(), &terrain::KIND);
    let draft = Draft::new("", kind.presets[0].1, kind.keys).unwrap();
    for tree in [definition(&world), &draft.tree] {
        let panics = |node: &Node, path| std::panic::catch_unwind(|| _ = node.get(path)).is_err();
        let (rule, biome) = (tree.get("rules").item(0), &tree.get("biomes").entries()[0].1);
        for (node, right, wrong) in [
            (tree, "relief.hills", "relief.hils"),
            (tree, "bands", "cells.size"),
            (tree.get("wind"), "reach", "period"),
            // The file leaves out `slope`, and still its keys are known.
            (rule, "slope.below", "slope.under"),
            (biome, "pattern", "colour"),
        ] {
            assert!(!panics(node, right) && panics(node, wrong), "{wrong}");
        }
    }
}

#[test]
fn each_kinds_struct_fits_its_own_schema_and_no_other() {
    let fits = |fits: fn(Type) -> bool| {
        Vec::from_iter(KINDS.iter().filter(|it| fits(Type::Table(it.keys))).map(|it| it.name))
    };
    assert_eq!(fits(flat::keys::WorldFile::fits), ["flat"]);
    assert_eq!(fits(terrain::keys::WorldFile::fits), ["terrain"]);
    assert_eq!(fits(side::keys::WorldFile::fits), ["side"]);
}

#[test]
fn a_type_that_would_lose_a_value_does_not_fit() {
    assert!(u8::fits(Type::Integer(0, 255)) && !u8::fits(Type::Integer(0, 256)));
    assert!(!u32::fits(Type::Integer(-1, 1)) && !u32::fits(Type::Decimal(0.0, 1.0)));
    assert!(i64::fits(Type::Seed) && !i32::fits(Type::Seed));
    assert!(!<[f64; 2]>::fits(Type::Size(0.0, 1.0)) && !f64::fits(Type::Text));
}

#[test]
fn presets_give_every_key_of_their_fixed_tables_and_every_block_a_colour() {
    fn assert_given(node: &Node, fields: &[Field]) {
        for field in fields {
            match field.ty {
                // These are read as options.
                _ if [
                    "start",
                    "parameters",
                    "fields",
                    "functions",
                    "formulas",
                    "images",
                    "edits",
                    "places",
                    "roads",
                    "styles",
                    "names",
                ]
                .contains(&field.key) => {}
                Type::Table(inner) => assert_given(node.get(field.key), inner),
                Type::List { .. } => {}
                _ => assert!(!node.get(field.key).is_missing(), "{}", field.key),
            }
        }
    }
    for kind in KINDS {
        assert_given(definition(&World::preset(kind.presets[0].0).unwrap()), kind.keys);
    }
    let file = side::keys::WorldFile::read(definition(&World::preset("side").unwrap()));
    assert!(side::blocks::NAMES.iter().all(|name| file.blocks.get(name).is_some()));
}
