//! Which world to open and where to look, as arguments. A copied view is these as one line.

mod look;
mod recipe;
mod sight;

pub use look::{LookFlags, without_flag};
pub use recipe::{Recipe, read_edits};
pub use sight::{Sight, parse_level};

use crate::error::Error;
use crate::kind::style::Effects;
use crate::paint::source::Source;
use crate::schema::problems::{shorten, suggest};
use clap::Parser;

#[derive(Clone, Debug, Default, PartialEq, Parser)]
#[command(about = None, long_about = None)]
pub struct Launch {
    #[command(flatten)]
    pub recipe: Recipe,
    #[command(flatten)]
    pub sight: Sight,
}

/// The arguments of a copied view.
#[derive(Parser)]
#[command(about = None, long_about = None)]
struct CopiedView {
    #[command(flatten)]
    launch: Launch,
    #[command(flatten)]
    look: LookFlags,
}

impl From<Recipe> for Launch {
    fn from(recipe: Recipe) -> Self {
        Self { recipe, sight: Sight::default() }
    }
}

impl Launch {
    /// The layer to show, and the name of its style, which is empty if none was asked for.
    pub fn load(&self) -> Result<(Source, &'static str), Error> {
        self.load_from(&self.recipe.read()?)
    }

    pub fn load_from(&self, bytes: &[u8]) -> Result<(Source, &'static str), Error> {
        let (world, sight) = (self.recipe.load_from(bytes)?, &self.sight);
        let names: Vec<_> = world.looks().styles.iter().map(|style| style.name).collect();
        let style = sight.style.as_deref().map_or(Ok(""), |name| {
            names.iter().copied().find(|known| *known == name).ok_or_else(|| {
                let help = if names.is_empty() {
                    "leave out --style".into()
                } else {
                    suggest(name, &names)
                };
                Error::Layer(format!("this world has no style `{}`; {help}", shorten(name)))
            })
        })?;
        let layer = sight.layer.as_deref().unwrap_or(world.looks().opening_layer);
        Ok((Source::new(world, layer)?, style))
    }

    /// A command that opens this view.
    pub fn to_line(&self) -> String {
        let (Recipe { seed, overrides, .. }, sight) = (&self.recipe, &self.sight);
        // A file's full path works from any folder.
        let world = self.recipe.file().map_or(self.recipe.name(), |it| it.display().to_string());
        let mut words = vec![quote(&world)];
        words.extend(seed.iter().map(|seed| flag("seed", seed)));
        words.extend(overrides.iter().map(|setting| flag("set", setting)));
        words.extend(Some(sight.flags()).filter(|flags| !flags.is_empty()));
        format!("vastmap {}", words.join(" "))
    }

    pub fn from_line(line: &str) -> Result<Self, String> {
        Ok(Self::with_effects_from_line(line)?.0)
    }

    pub fn with_effects_from_line(line: &str) -> Result<(Self, Effects), String> {
        let mut words = shlex::split(&keep_backslashes(line.trim()))
            .ok_or("this view has a quote that is not closed")?;
        if words.first().is_none_or(|first| first != "vastmap") {
            return Err("a view starts with `vastmap`".into());
        }
        if words.get(1).is_some_and(|second| second == "view") {
            words.remove(1);
        }
        let view = CopiedView::try_parse_from(words);
        view.map(|it| (it.launch, it.look.with_style("").effects)).map_err(|error| {
            let message = error.to_string();
            message.lines().next().unwrap_or_default().trim_start_matches("error: ").to_owned()
        })
    }
}

/// A value that looks like a flag is joined to its own with `=`.
pub fn flag(name: &str, value: &str) -> String {
    format!("--{name}{}{}", if value.starts_with('-') { '=' } else { ' ' }, quote(value))
}

/// For a POSIX shell.
pub fn quote(word: &str) -> String {
    shlex::try_quote(&word.replace('\0', "")).unwrap_or_default().into_owned()
}

/// Nobody escapes a letter, so a word that seems to is a Windows path. It looks only before the
/// first quote.
fn keep_backslashes(line: &str) -> String {
    let (bare, rest) = line.split_at(line.find(['\'', '"']).unwrap_or(line.len()));
    let is_path =
        |word: &str| word.split('\\').skip(1).any(|part| part.starts_with(char::is_alphanumeric));
    let words = bare.split_inclusive(char::is_whitespace);
    let words = words.map(|it| if is_path(it) { it.replace('\\', r"\\") } else { it.to_owned() });
    words.collect::<String>() + rest
}
