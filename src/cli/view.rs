//! `vastmap view`, the default command: opens the window.

use super::messages::Usage;
use crate::launch::{Launch, LookFlags};
use crate::sampler::hardware::Hardware;
use crate::viewer::{desktop, window};

#[derive(clap::Args)]
pub struct View {
    #[command(flatten)]
    launch: Launch,
    #[command(flatten)]
    look: LookFlags,
    #[command(flatten)]
    hardware: Hardware,
}

impl View {
    /// `program` describes the whole command line.
    pub fn run(self, program: &clap::Command) -> anyhow::Result<()> {
        self.refuse_a_misplaced_command(program)?;
        let effects = self.look.with_style("").effects;
        desktop::without_own_console(|| window::run(&self.launch, effects, self.hardware))
    }

    /// Any word that is not a command is taken for a world file, which would hide a typing slip.
    fn refuse_a_misplaced_command(&self, program: &clap::Command) -> Result<(), Usage> {
        let world_args = &self.launch.world_args;
        if world_args.is_preset() || world_args.path().exists() {
            return Ok(());
        }
        let word = world_args.name();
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
