use super::backend::BackendFlags;
use super::{Arguments, Usage};
use crate::viewer::{launch::Launch, launch::LookFlags, screen::Hardware, window};
use clap::CommandFactory;

#[derive(clap::Args)]
pub struct View {
    #[command(flatten)]
    launch: Launch,
    #[command(flatten)]
    look: LookFlags,
    #[command(flatten)]
    flags: BackendFlags,
}

impl View {
    pub fn run(self) -> anyhow::Result<()> {
        self.refuse_a_misplaced_command()?;
        let maker = self.flags.maker();
        window::run(
            &self.launch,
            self.look.with_style("").effects,
            Hardware { adapter: self.flags.adapter, maker },
        )
    }

    /// Any word that is not a command is taken for a world file, which would hide a typing slip.
    fn refuse_a_misplaced_command(&self) -> Result<(), Usage> {
        let (recipe, program) = (&self.launch.recipe, Arguments::command());
        if recipe.is_preset() || recipe.path().exists() {
            return Ok(());
        }
        let word = recipe.name();
        let commands = program.get_subcommands().map(|command| command.get_name());
        match commands.map(|name| (strsim::damerau_levenshtein(name, &word), name)).min() {
            Some((0, name)) => Err(Usage(format!("the command comes first: vastmap {name} ..."))),
            Some((1, name)) => Err(Usage(format!(
                "`{word}` is not a command, a preset or a file; did you mean `vastmap {name}`?"
            ))),
            _ => Ok(()),
        }
    }
}
