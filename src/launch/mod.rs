//! The arguments that say which world to open and where to look, shared by the CLI and the viewer.
//! A copied view is these arguments as one line of text.

pub mod built_in;
mod coordinates;
mod effect_args;
pub mod folder;
mod shell_quoting;
mod viewport;
mod world_args;
pub mod world_file;

pub use coordinates::{parse_pair, parse_place};
pub use effect_args::{LookFlags, without_flag};
pub use shell_quoting::{flag, quote};
pub use viewport::{Viewport, parse_level};
pub use world_args::{WorldArgs, read_edits};

use crate::error::Error;
use crate::kind::style::{Effects, NATURAL};
use crate::paint::source::Source;
use crate::schema::problems::{shorten, suggest};
use clap::Parser;

#[derive(Clone, Debug, Default, PartialEq, Parser)]
#[command(about = None, long_about = None)]
pub struct Launch {
    #[command(flatten)]
    pub world_args: WorldArgs,
    #[command(flatten)]
    pub viewport: Viewport,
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

impl From<WorldArgs> for Launch {
    fn from(world_args: WorldArgs) -> Self {
        Self { world_args, viewport: Viewport::default() }
    }
}

impl Launch {
    /// The layer to show, and the name of its style, which is empty if none was asked for.
    pub fn load(&self) -> Result<(Source, &'static str), Error> {
        self.load_from(&self.world_args.open()?)
    }

    pub fn load_from(&self, file: &world_file::WorldFile) -> Result<(Source, &'static str), Error> {
        let (world, viewport) = (self.world_args.load_from(file)?, &self.viewport);
        let mut names: Vec<_> = world.looks().styles.iter().map(|style| style.name).collect();
        names.dedup();
        let layer = viewport.layer.as_deref().unwrap_or(world.looks().opening_layer);
        let (source, tilt) = (Source::new(world.clone(), layer)?, viewport.tilt());
        if !tilt.is_flat() && !source.can_be_tilted() {
            return Err(Error::World("this world is seen from the side, so it takes no --pitch, --heading, --eye or --sun".into()));
        }
        if tilt.pitch > 90.0 && viewport.eye.is_none() {
            return Err(Error::OutOfRange(
                "a pitch over 90 looks up from the ground, so it needs --eye".into(),
            ));
        }
        // Plain colours are all that a flat world has, and they serve as its natural look.
        let style = viewport.style_name().filter(|it| *it != NATURAL || !names.is_empty());
        let style = style.map_or(Ok(""), |name| {
            names.iter().copied().find(|known| *known == name).ok_or_else(|| {
                let help = if names.is_empty() {
                    "leave out --style".into()
                } else {
                    suggest(name, &names)
                };
                Error::Layer(format!("this world has no style `{}`; {help}", shorten(name)))
            })
        })?;
        Ok((source, style))
    }

    /// A command that opens this view.
    pub fn to_line(&self) -> String {
        let (WorldArgs { seed, overrides, .. }, viewport) = (&self.world_args, &self.viewport);
        // A file's full path works from any folder.
        let world =
            self.world_args.file().map_or(self.world_args.name(), |it| it.display().to_string());
        let mut words = vec![quote(&world)];
        words.extend(seed.iter().map(|seed| flag("seed", seed)));
        words.extend(overrides.iter().map(|setting| flag("set", setting)));
        let edits = self.world_args.edits.iter().filter_map(|it| std::path::absolute(it).ok());
        words.extend(edits.map(|path| flag("edits", &path.display().to_string())));
        words.extend(Some(viewport.flags()).filter(|flags| !flags.is_empty()));
        format!("vastmap {}", words.join(" "))
    }

    pub fn from_line(line: &str) -> Result<Self, String> {
        Ok(Self::with_effects_from_line(line)?.0)
    }

    pub fn with_effects_from_line(line: &str) -> Result<(Self, Effects), String> {
        let mut words = shlex::split(&shell_quoting::keep_backslashes(line.trim()))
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
