//! All that the palette offers for the open world, and the search through it.

use crate::launch::WorldArgs;
use crate::schema::{Type, draft::Draft, edit::key_path};
use crate::viewer::actions::{Action, BINDINGS, Tool};
use crate::viewer::text::{capitalised, display_name};
use crate::viewer::tools::edit::brush::Mode;
use crate::viewer::{messages::Message, scene::Scene, starters::STARTERS};
use std::path::PathBuf;

pub struct Entry {
    pub label: String,
    pub shortcut: &'static str,
    /// More words that find it. They are not shown.
    keywords: String,
    pub message: Message,
}

impl Entry {
    fn new(label: impl Into<String>, message: Message) -> Self {
        Self { label: label.into(), shortcut: "", keywords: String::new(), message }
    }

    fn found_by(self, keywords: impl Into<String>) -> Self {
        Self { keywords: keywords.into(), ..self }
    }
}

pub fn all(scene: &Scene, draft: &Draft, recent_files: &[PathBuf]) -> Vec<Entry> {
    let world = &scene.source.world;
    let mut entries = actions(scene);
    entries.extend(Mode::offered(world).into_iter().map(|mode| {
        Entry::new(format!("Brush: {mode:?}"), Message::SetBrush(mode)).found_by(mode.help())
    }));
    entries.extend(world.layers().iter().map(|layer| {
        Entry::new(format!("Layer: {}", display_name(layer.name)), Message::SetLayer(layer.clone()))
    }));
    let styles = scene.source.styles().filter(|_| scene.offers(Action::NextStyle));
    entries.extend(
        styles.map(|it| Entry::new(format!("Style: {}", it.name), Message::SetStyle(it.name))),
    );
    entries.extend(STARTERS.iter().map(|it| {
        Entry::new(format!("World: {}", it.name), Message::open(it.launch())).found_by(it.about)
    }));
    entries.extend(recent_files.iter().map(|path| {
        Entry::new(format!("Recent: {}", path.display()), Message::open(WorldArgs::of(path)))
    }));
    entries.extend(settings(draft));
    entries
}

fn actions(scene: &Scene) -> Vec<Entry> {
    let is_listed = |action| !matches!(action, Action::Palette | Action::Cancel);
    let offered = BINDINGS.iter().filter(|it| is_listed(it.action) && scene.offers(it.action));
    let entries = offered.map(|it| Entry {
        shortcut: it.shortcut,
        ..Entry::new(it.label, Message::Perform(it.action)).found_by(keywords(it.action))
    });
    entries.collect()
}

/// Names what an action's panel holds, and what people call the action elsewhere.
fn keywords(action: Action) -> &'static str {
    match action {
        Action::NewWorld => "gallery templates examples",
        Action::SavePicture => "screenshot image png",
        Action::GoTo => "teleport jump position",
        Action::Stance(_) => "camera sun light",
        Action::Tool(Tool::Search) => "search nearest biome city village",
        Action::Tool(Tool::Library) => "library rename forget",
        Action::Tool(Tool::Edit) => "edits brush read write file",
        Action::Tool(Tool::Export) => "heightmap splat mesh glb unity unreal godot tiled",
        _ => "",
    }
}

/// The tables of the world file, and the named entries in them.
fn settings(draft: &Draft) -> Vec<Entry> {
    let mut entries = Vec::new();
    for field in draft.keys {
        let (title, path) = (format!("Design: {}", capitalised(field.key)), key_path(field.key));
        let words = match field.ty {
            Type::Table(_) => keys_of(field.ty),
            Type::Named { entry, .. } | Type::List { entry, .. } => {
                format!("add new remove {}", keys_of(*entry))
            }
            _ => continue,
        };
        let words = format!("{words} {}", field.help);
        entries.push(Entry::new(&title, Message::Reveal(path.clone())).found_by(words));
        if matches!(field.ty, Type::Named { .. }) {
            entries.extend(draft.tree.get(field.key).entries().iter().map(|(name, _)| {
                let path = [path.clone(), vec![name.clone()]].concat();
                Entry::new(format!("{title}: {}", display_name(name)), Message::Reveal(path))
            }));
        }
    }
    entries
}

fn keys_of(table: Type) -> String {
    let Type::Table(members) = table else { return String::new() };
    Vec::from_iter(members.iter().map(|it| it.key)).join(" ")
}

/// Keeps the entries that have every word of the query. Those with the words in their label come
/// first, and of those the ones in which a word begins so.
pub fn matching(entries: Vec<Entry>, query: &str) -> Vec<Entry> {
    let plain = |text: &str| display_name(text).to_lowercase().replace("colour", "color");
    let query = plain(query);
    let rank = |entry: &Entry| -> Option<u32> {
        let (label, keywords) = (plain(&entry.label), plain(&entry.keywords));
        let begins_a_word = |text: &str, word| text.split(' ').any(|it| it.starts_with(word));
        let ranks = query.split_whitespace().map(|word| {
            let ways =
                [begins_a_word(&label, word), label.contains(word), begins_a_word(&keywords, word)];
            (0..).zip(ways).find(|it| it.1).map(|it| it.0)
        });
        ranks.sum()
    };
    let mut ranked: Vec<_> = entries.into_iter().filter_map(|it| Some((rank(&it)?, it))).collect();
    ranked.sort_by_key(|it| it.0);
    ranked.into_iter().map(|it| it.1).collect()
}
