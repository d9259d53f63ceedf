//! A world over HTTP.
//!
//! One thread holds every connection. Whatever takes time waits for its turn in a [`queue::Queue`], so
//! the work in hand does not grow with the number of clients.

mod connection;
pub mod cors;
mod generate;
mod json_routes;
mod maps;
pub mod queue;
mod refusal;
mod request;
pub mod site;
mod tiles;

use crate::sampler::Sampler;
use crate::tiles::engine::Monitor;
use axum::routing::{get, post};
use axum::{Router, middleware};
use connection::GRACE;
use cors::{Access, AllowedOrigin};
use maps::Maps;
use site::{Served, Site};
use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use tokio::net::{TcpListener, TcpSocket};
use tokio::runtime::Runtime;
use tokio::sync::watch;

/// Clients beyond the limit on connections wait here, in the system.
const BACKLOG: u32 = 1024;

pub struct Server {
    runtime: Runtime,
    listener: TcpListener,
    stop: watch::Sender<bool>,
}

impl Server {
    pub fn bind(address: SocketAddr) -> io::Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let listener = runtime.block_on(async {
            let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
            // It lets a server start again at once. On Windows it would let two share a port.
            socket.set_reuseaddr(!cfg!(windows))?;
            socket.bind(address)?;
            socket.listen(BACKLOG)
        })?;
        Ok(Self { runtime, listener, stop: watch::Sender::new(false) })
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
    }

    /// Calling it makes [`Server::run`] return. It says whether it had been called before.
    pub fn stopper(&self) -> impl Fn() -> bool + Send + 'static {
        let stop = self.stop.clone();
        move || stop.send_replace(true)
    }

    pub fn run(
        self,
        served: Served,
        sampler: Sampler,
        allowed: Vec<AllowedOrigin>,
    ) -> io::Result<()> {
        let access = Access { is_private: self.address()?.ip().is_loopback(), allowed };
        let stop = self.stop.subscribe();
        let sampler = sampler.monitored(Monitor::new(move |_| !*stop.borrow()));
        let (maps, mut generating) = Maps::start();
        let site = Site::new(served, sampler, maps.clone());
        let routes = routes(site, access);
        self.runtime.block_on(connection::accept(self.listener, routes, self.stop.subscribe()));
        generating.cancel();
        maps.wake();
        self.runtime.shutdown_timeout(GRACE);
        // A step that is cut off does no harm, since the store takes whole transactions.
        generating.wait(GRACE);
        Ok(())
    }
}

fn routes(site: Site, access: Access) -> Router {
    Router::new()
        .route("/tiles/{level}/{x}/{file}", get(tiles::tile))
        .route("/sample", get(json_routes::sample))
        .route("/chunks/{cx}/{cz}", get(json_routes::chunk))
        .route("/features", get(json_routes::features))
        .route("/generate", post(generate::create))
        .route("/generate/{id}", get(generate::status))
        .route("/generate/{id}/chunks", get(generate::chunks))
        .method_not_allowed_fallback(refusal::wrong_method)
        .fallback(refusal::unknown_route)
        .layer(middleware::from_fn_with_state(Arc::new(access), cors::guard))
        .with_state(Arc::new(site))
}
