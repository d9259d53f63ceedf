//! Each kind's page lists its keys. The page on world files lists those that all kinds share, and its
//! examples do what it says.

use super::page;
use vastmap::internals::flat::KIND;
use vastmap::internals::kind::Kind;
use vastmap::internals::schema::node::{Node, Value};
use vastmap::internals::schema::{Field, Type, parse::parse, problems::Problems};
use vastmap::internals::{load, world::kinds::KINDS};
use vastmap::{Region, World};

const PAGE: &str = "docs/reference/world-files.md";
/// The rest of the page is generated.
const MARKER: &str =
    "<!-- Generated from the schema by tests/suite/generator/key_reference.rs -->\n";
const UPDATE: &str = "VASTMAP_UPDATE_DOCS";
const BROKEN_EXAMPLE: &str = "broken.toml";

#[test]
fn the_tables_of_keys_match_the_schemas() {
    let is_shared = |field: &Field| {
        let is_same = |other: &Field| format!("{other:?}") == format!("{field:?}");
        KINDS.iter().all(|kind| kind.keys.iter().any(is_same))
    };
    let keys = |kind: &Kind, shared: bool| -> Vec<Field> {
        kind.keys.iter().copied().filter(|field| is_shared(field) == shared).collect()
    };
    check_page(PAGE, &table_of_keys(&keys(&KINDS[0], true), KINDS));
    for kind in KINDS {
        let table = table_of_keys(&keys(kind, false), std::slice::from_ref(kind));
        check_page(&format!("docs/reference/{}-world.md", kind.name), &table);
    }
}

/// An update also starts a page or a table that is missing.
fn check_page(path: &str, current: &str) {
    let page = std::fs::read_to_string(path).unwrap_or_default().replace("\r\n", "\n");
    let headed = format!("{page}\n## Keys\n\n");
    let (prose, table) = page.split_once(MARKER).unwrap_or((&headed, ""));
    if table != current && std::env::var_os(UPDATE).is_some() {
        // The other tests may be reading the page.
        let draft = format!("{path}.new");
        std::fs::write(&draft, format!("{prose}{MARKER}{current}")).unwrap();
        return std::fs::rename(draft, path).unwrap();
    }
    let changed = current.lines().find(|row| !table.contains(row)).unwrap_or_default();
    assert!(table == current, "{path} is stale; run this test with {UPDATE}=1\n{changed}");
}

#[test]
fn the_example_worlds_load_and_show_every_biome_that_they_name() {
    let page = page::read(PAGE);
    for (name, text) in page::worlds(&page).into_iter().filter(|it| it.0 != BROKEN_EXAMPLE) {
        let world = World::from_bytes(name, text.as_bytes()).unwrap_or_else(|why| panic!("{why}"));
        let mut ids = vec![0_u8; 256 * 256];
        world.fill("biome", Region::tile(8, 0, 0), &mut ids).unwrap();
        for biome in world.biomes() {
            assert!(ids.contains(&biome.id), "{name} has no {}", biome.name);
        }
    }
}

#[test]
fn the_example_overrides_apply_to_the_preset() {
    let page = page::read(PAGE);
    let lines = page::blocks(&page, "sh").into_iter().flat_map(str::lines);
    let commands: Vec<&str> = lines.filter(|line| line.contains(" --set ")).collect();
    assert!(!commands.is_empty());
    for command in commands {
        let settings = command.split(" --set ").skip(1);
        let settings: Vec<String> = settings.map(|it| it.trim_matches('\'').into()).collect();
        let refusal = load("flat", KIND.presets[0].1.as_bytes(), &settings).err();
        assert_eq!(refusal, None, "{command}");
    }
}

#[test]
fn the_example_diagnostic_is_what_is_printed() {
    let page = page::read(PAGE);
    let (name, text) = page::worlds(&page).into_iter().find(|it| it.0 == BROKEN_EXAMPLE).unwrap();
    let printed = World::from_bytes(name, text.as_bytes()).unwrap_err().to_string();
    assert!(
        page::blocks(&page, "text") == [format!("{printed}\n")],
        "{PAGE} must show:\n{printed}"
    );
}

fn table_of_keys(fields: &[Field], kinds: &[Kind]) -> String {
    let preset = |kind: &Kind| parse(&mut kind.presets[0].1.into(), true, &mut Problems::default());
    let presets: Vec<Node> = kinds.iter().map(|kind| preset(kind).unwrap()).collect();
    let defaults: Vec<(&str, &Node)> = kinds.iter().map(|kind| kind.name).zip(&presets).collect();
    let mut table = "\n| Key | Takes | Unit | Default | Meaning |\n|---|---|---|---|---|\n".into();
    add_rows(&mut table, "", fields, &defaults);
    table
}

/// `defaults` has a table for each kind, or none in entries that users name or number.
fn add_rows(table: &mut String, prefix: &str, fields: &[Field], defaults: &[(&str, &Node)]) {
    for field in fields {
        let key = format!("{prefix}{}", field.key);
        let nodes: Vec<(&str, &Node)> =
            defaults.iter().map(|it| (it.0, it.1.get(field.key))).collect();
        let texts: Vec<String> =
            nodes.iter().map(|it| default_text(&it.1.value, &field.ty)).collect();
        let default = if field.required || ["format", "kind"].contains(&key.as_str()) {
            "required".into()
        } else if texts.iter().all(|text| *text == texts[0]) {
            texts.first().cloned().unwrap_or_default()
        } else {
            let each =
                nodes.iter().zip(&texts).map(|((kind, _), text)| format!("{text} in `{kind}`"));
            each.collect::<Vec<_>>().join(", ")
        };
        let Field { unit, help, ty, .. } = field;
        *table += &format!("| `{key}` | {} | {unit} | {default} | {help} |\n", takes(ty));
        match ty {
            Type::Table(inner) => add_rows(table, &format!("{key}."), inner, &nodes),
            Type::Named { entry: Type::Table(inner), .. } => {
                add_rows(table, &format!("{key}.NAME."), inner, &[]);
            }
            Type::List { entry: Type::Table(inner), .. } => {
                add_rows(table, &format!("{key}.N."), inner, &[]);
            }
            _ => {}
        }
    }
}

fn takes(ty: &Type) -> String {
    match ty {
        // Its keys have rows of their own.
        Type::Table(_) => "a table".into(),
        _ => ty.allowed(),
    }
}

fn default_text(value: &Value, ty: &Type) -> String {
    match (value, ty) {
        (_, Type::Table(_)) => String::new(),
        (Value::Integer(number), _) => number.to_string(),
        (Value::Decimal(number), _) => number.to_string(),
        (Value::Text(text), _) => format!("{text:?}"),
        (Value::List(items), Type::Tuple(..) | Type::Size(..)) => {
            let items: Vec<String> =
                items.iter().map(|item| default_text(&item.value, ty)).collect();
            format!("[{}]", items.join(", "))
        }
        (Value::List(items), _) => format!("the preset's {}", items.len()),
        (Value::Table(entries), _) => format!("the preset's {}", entries.len()),
        (Value::Missing | Value::Boolean(_) | Value::Date, _) => "none".into(),
    }
}
