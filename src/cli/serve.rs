//! `vastmap serve`: starts the HTTP server.

use super::{edits::review, messages::say};
use crate::launch::{Launch, Viewport, WorldArgs};
use crate::paint::Look;
use crate::sampler::hardware::Hardware;
use crate::serve::{Server, cors::AllowedOrigin, site::Served};
use crate::store::{Store, maps::Definition};
use anyhow::anyhow;
use std::io::{ErrorKind, Write};
use std::net::{IpAddr, Ipv4Addr, SocketAddr};

#[derive(clap::Args)]
pub struct Serve {
    #[command(flatten)]
    world_args: WorldArgs,
    /// The port to listen on; 0 takes any that is free
    #[arg(long, value_name = "N", default_value = "8080", allow_negative_numbers = true)]
    port: u16,
    /// The address to listen on; 0.0.0.0 lets other machines in
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1", value_parser = parse_host)]
    host: IpAddr,
    /// Let web pages from this origin read the world, such as https://maps.example.com; those from
    /// localhost always may
    #[arg(long, value_name = "ORIGIN")]
    allow_origin: Vec<AllowedOrigin>,
    /// The layer that tiles show [default: biome, or block in a side world]
    #[arg(long, value_name = "NAME")]
    layer: Option<String>,
    /// How to paint it: atlas, storybook or natural in a terrain world
    #[arg(long, value_name = "NAME")]
    style: Option<String>,
    #[command(flatten)]
    hardware: Hardware,
    /// First delete every map that POST /generate has stored
    #[arg(long)]
    clear_maps: bool,
}

impl Serve {
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let served = self.load()?;
        let sampler = super::backend::open_for_painting(&self.hardware)?;
        let server = listen(SocketAddr::new(self.host, self.port))?;
        if self.clear_maps {
            say(format!("deleted {} stored maps", Store::open_at_home()?.clear_maps()?));
        }
        let stop = server.stopper();
        // The first interrupt lets the requests in hand finish. A second one does not.
        let _ = ctrlc::try_set_handler(move || {
            if stop() {
                std::process::exit(1);
            }
        });

        let mut address = server.address()?;
        if !address.ip().is_loopback() {
            say("warning: whoever can reach this address can read the world and store maps");
        }
        if address.ip().is_unspecified() {
            let own = if address.is_ipv4() { "127.0.0.1" } else { "::1" };
            address.set_ip(own.parse()?);
        }
        say(format!(
            "serving {} with seed {} until Ctrl-C. For a web map, where {{z}} is the level:",
            self.world_args.name(),
            served.source.world.seed()
        ));
        writeln!(out, "http://{address}/tiles/{{z}}/{{x}}/{{y}}.png")?;
        out.flush()?;
        Ok(server.run(served, sampler, self.allow_origin)?)
    }

    fn load(&self) -> anyhow::Result<Served> {
        let viewport = Viewport {
            layer: self.layer.clone(),
            style: self.style.clone(),
            ..Viewport::default()
        };
        let (launch, file) =
            (Launch { world_args: self.world_args.clone(), viewport }, self.world_args.open()?);
        let (source, style) = launch.load_from(&file)?;
        let world = &source.world;
        review(&self.world_args, world)?;
        // A stored map holds its whole world, so that any server can finish it.
        let definition = match world.formulas().images.is_empty()
            && world.tree().get("edits").is_missing()
            && world.edits().count() == 0
        {
            true => Definition { file: file.bytes, overrides: launch.world_args.overrides },
            false => {
                Definition { file: self.world_args.pack(&file, world)?, overrides: Vec::new() }
            }
        };
        Ok(Served { source, look: Look { style, ..Look::default() }, definition })
    }
}

fn listen(address: SocketAddr) -> anyhow::Result<Server> {
    Server::bind(address).map_err(|cause| {
        let why = match cause.kind() {
            ErrorKind::AddrInUse => "the port is in use; give another with --port, or 0".into(),
            ErrorKind::AddrNotAvailable => "this machine has no such address".into(),
            _ => cause.to_string(),
        };
        anyhow!("cannot listen on {address}: {why}")
    })
}

fn parse_host(text: &str) -> Result<IpAddr, String> {
    match text.trim().trim_matches(['[', ']']) {
        "localhost" => Ok(Ipv4Addr::LOCALHOST.into()),
        text => text.parse().map_err(|_| "give an address, such as 0.0.0.0 or ::1".into()),
    }
}
