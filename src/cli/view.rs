use super::backend::{Backend, BackendFlags};
use crate::tiles::engine::Maker;
use crate::viewer::{launch::Launch, screen::Hardware, window};

#[derive(clap::Args)]
pub struct View {
    #[command(flatten)]
    launch: Launch,
    #[command(flatten)]
    flags: BackendFlags,
}

impl View {
    pub fn run(self) -> anyhow::Result<()> {
        let maker = if self.flags.backend == Backend::Cpu { Maker::Cpu } else { Maker::Gpu };
        window::run(&self.launch, Hardware { adapter: self.flags.adapter, maker })
    }
}
