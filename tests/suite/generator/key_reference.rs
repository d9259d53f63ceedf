//! The page on world files lists the schema's keys, and its examples do what it says.

use super::page;
use vastmap::internals::flat::ENTRY;
use vastmap::internals::schema::node::{Node, Value};
use vastmap::internals::schema::{Field, Type, problems::Problems, text::parse};
use vastmap::internals::world::load::load;
use vastmap::{Region, World};

const PAGE: &str = "docs/world-files.md";
/// The rest of the page is generated.
const MARKER: &str =
    "<!-- Generated from the schema by tests/suite/generator/key_reference.rs -->\n";
const UPDATE: &str = "VASTMAP_UPDATE_DOCS";
const BROKEN_EXAMPLE: &str = "broken.toml";

#[test]
fn the_table_of_keys_matches_the_schema() {
    let page = page::read(PAGE);
    let (prose, table) = page.split_once(MARKER).expect("the page marks where its table starts");
    let current = table_of_keys();
    if table != current && std::env::var_os(UPDATE).is_some() {
        // The other tests may be reading the page.
        let draft = format!("{PAGE}.new");
        std::fs::write(&draft, format!("{prose}{MARKER}{current}")).unwrap();
        return std::fs::rename(draft, PAGE).unwrap();
    }
    let changed = current.lines().find(|row| !table.contains(row)).unwrap_or_default();
    assert!(table == current, "{PAGE} is stale; run this test with {UPDATE}=1\n{changed}");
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
        let refusal = load("flat", ENTRY.presets[0].1.as_bytes(), &settings).err();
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

fn table_of_keys() -> String {
    let defaults = parse(&mut ENTRY.presets[0].1.into(), true, &mut Problems::default()).unwrap();
    let mut table = "\n| Key | Takes | Unit | Default | Meaning |\n|---|---|---|---|---|\n".into();
    add_rows(&mut table, "", ENTRY.keys, Some(&defaults));
    table
}

/// Entries that users name or number have no `defaults`.
fn add_rows(table: &mut String, prefix: &str, fields: &[Field], defaults: Option<&Node>) {
    for field in fields {
        let (key, node) = (format!("{prefix}{}", field.key), defaults.map(|it| it.get(field.key)));
        let default = match (node.map(|node| &node.value), field.ty) {
            _ if field.required || ["format", "kind"].contains(&key.as_str()) => "required".into(),
            (None, _) | (_, Type::Table(_)) => String::new(),
            (Some(value), _) => default_text(value),
        };
        let Field { unit, help, ty, .. } = field;
        *table += &format!("| `{key}` | {} | {unit} | {default} | {help} |\n", takes(ty));
        match ty {
            Type::Table(inner) => add_rows(table, &format!("{key}."), inner, node),
            Type::Named { entry: Type::Table(inner), .. } => {
                add_rows(table, &format!("{key}.NAME."), inner, None);
            }
            Type::List { entry: Type::Table(inner), .. } => {
                add_rows(table, &format!("{key}.N."), inner, None);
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

fn default_text(value: &Value) -> String {
    match value {
        Value::Integer(number) => number.to_string(),
        Value::Decimal(number) => number.to_string(),
        Value::Text(text) => format!("{text:?}"),
        Value::List(items) => format!("the preset's {}", items.len()),
        Value::Table(entries) => format!("the preset's {}", entries.len()),
        Value::Missing | Value::Other => panic!("the preset leaves a key without a default"),
    }
}
