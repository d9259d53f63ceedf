//! Connections, bounded in number and in how long a client may keep one waiting.

use super::refusal::Refusal;
use axum::Router;
use axum::http::StatusCode;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use std::io::{self, ErrorKind};
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Duration;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{Semaphore, watch};
use tokio::time::{Sleep, sleep, timeout};

/// How long running requests may go on once the server has been told to stop.
pub const GRACE: Duration = Duration::from_secs(3);
/// Under 256, which is as many files as macOS lets a process open.
const MAX_CONNECTIONS: u32 = 200;
const MAX_HEAD_BYTES: usize = 32 << 10;
/// The time allowed for a request's head. It also closes a connection that is idle.
const HEAD_TIMEOUT: Duration = Duration::from_secs(10);
/// The time allowed for the client to take a whole answer.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(30);
const LINGER: Duration = Duration::from_secs(2);

pub async fn accept(listener: TcpListener, routes: Router, stop: watch::Receiver<bool>) {
    let places = Arc::new(Semaphore::new(MAX_CONNECTIONS as usize));
    let accepting = async {
        while let Ok(place) = places.clone().acquire_owned().await {
            match listener.accept().await {
                Ok((stream, _)) => {
                    let talking = talk(stream, routes.clone(), stop.clone());
                    tokio::spawn(async move { (talking.await, place) });
                }
                Err(error) => {
                    // The process may be out of files until another client leaves.
                    log::debug!("cannot accept a connection: {error}");
                    sleep(Duration::from_millis(100)).await;
                }
            }
        }
    };
    tokio::select! {
        () = accepting => {}
        () = stopped(stop.clone()) => {}
    }
    drop(listener);
    let _ = timeout(GRACE, places.acquire_many(MAX_CONNECTIONS)).await;
}

async fn stopped(mut stop: watch::Receiver<bool>) {
    let _ = stop.wait_for(|is_stopped| *is_stopped).await;
}

async fn talk(stream: TcpStream, routes: Router, stop: watch::Receiver<bool>) {
    let _ = stream.set_nodelay(true);
    let mut line = TimedStream { stream, deadline: None, bare_refusal: None };
    {
        let mut connection = pin!(
            http1::Builder::new()
                .timer(TokioTimer::new())
                .header_read_timeout(HEAD_TIMEOUT)
                .max_header_size(MAX_HEAD_BYTES)
                .max_buf_size(2 * MAX_HEAD_BYTES)
                .serve_connection(TokioIo::new(&mut line), TowerToHyperService::new(routes))
        );
        tokio::select! {
            _ = connection.as_mut() => {}
            () = stopped(stop) => {
                connection.as_mut().graceful_shutdown();
                let _ = connection.await;
                return;
            }
        }
    }
    let _ = timeout(LINGER, line.close()).await;
}

/// A client's socket, with a deadline on writes.
struct TimedStream {
    stream: TcpStream,
    /// Set while an answer is being written.
    deadline: Option<Pin<Box<Sleep>>>,
    /// hyper refuses what it cannot parse without saying why. That answer is held back.
    bare_refusal: Option<StatusCode>,
}

impl TimedStream {
    async fn close(mut self) -> io::Result<()> {
        let answer = self.bare_refusal.take().map(explained).unwrap_or_default();
        let mut rest = answer.as_bytes();
        while !rest.is_empty() {
            let write = |cx: &mut Context| Pin::new(&mut self.stream).poll_write(cx, rest);
            rest = &rest[std::future::poll_fn(write).await?..];
        }
        std::future::poll_fn(|cx| Pin::new(&mut self.stream).poll_shutdown(cx)).await?;
        // Closing with a body unread would reset the connection, and take the refusal with it.
        let mut unwanted = vec![0; 16 << 10];
        loop {
            let mut read = ReadBuf::new(&mut unwanted);
            std::future::poll_fn(|cx| Pin::new(&mut self.stream).poll_read(cx, &mut read)).await?;
            if read.filled().is_empty() {
                return Ok(());
            }
        }
    }
}

/// The status of an answer that is a 4xx with no body, which no route gives.
fn bare_refusal(bytes: &[u8]) -> Option<StatusCode> {
    let after_version = str::from_utf8(bytes.strip_prefix(b"HTTP/1.1 ")?).ok()?;
    let status = after_version.get(..3)?.parse().ok().filter(StatusCode::is_client_error);
    status.filter(|_| after_version.contains("\r\ncontent-length: 0\r\n"))
}

fn explained(status: StatusCode) -> String {
    let why = match status {
        StatusCode::BAD_REQUEST => "the request is not well-formed HTTP/1.1".into(),
        _ => format!("the request is over the limit of 100 headers or {MAX_HEAD_BYTES} bytes"),
    };
    let body = Refusal::new(status, why).body();
    format!(
        "HTTP/1.1 {status}\r\ncontent-type: application/json\r\ncontent-length: {}\r\n\
         connection: close\r\n\r\n{body}",
        body.len()
    )
}

impl AsyncRead for TimedStream {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_read(cx, buffer)
    }
}

impl AsyncWrite for TimedStream {
    fn poll_write(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        if let Some(status) = bare_refusal(bytes) {
            self.bare_refusal = Some(status);
            return Poll::Ready(Ok(bytes.len()));
        }
        let deadline = self.deadline.get_or_insert_with(|| Box::pin(sleep(ANSWER_TIMEOUT)));
        if deadline.as_mut().poll(cx).is_ready() {
            return Poll::Ready(Err(ErrorKind::TimedOut.into()));
        }
        Pin::new(&mut self.stream).poll_write(cx, bytes)
    }

    /// hyper flushes once it has written all that it had.
    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        ready!(Pin::new(&mut self.stream).poll_flush(cx))?;
        self.deadline = None;
        Poll::Ready(Ok(()))
    }

    /// That is left to [`TimedStream::close`].
    fn poll_shutdown(self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }
}
