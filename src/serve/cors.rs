//! What web pages may do. Those from this machine, and from origins that the user has allowed, may
//! read the served world. None may read the stored maps or add to them.

use super::refusal::Refusal;
use crate::schema::problems::shorten;
use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, Uri, header, uri::Authority};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use std::net::IpAddr;
use std::str::FromStr;
use std::sync::Arc;

pub struct Access {
    /// Whether the server listens on loopback.
    pub is_private: bool,
    pub allowed: Vec<AllowedOrigin>,
}

/// An origin as browsers write it, or `*` for all, or `null` for files and sandboxed frames.
#[derive(Clone, Debug, PartialEq)]
pub struct AllowedOrigin(String);

impl FromStr for AllowedOrigin {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const HELP: &str =
            "give a scheme and a host without a path, such as https://maps.example.com";
        let text = text.trim().trim_end_matches('/').to_ascii_lowercase();
        if text == "*" || text == "null" {
            return Ok(Self(text));
        }
        let uri: Uri = text.parse().map_err(|_| HELP)?;
        let (scheme, authority) = uri.scheme_str().zip(uri.authority()).ok_or(HELP)?;
        if text != format!("{scheme}://{authority}") || text.contains(['*', '@']) {
            return Err(HELP);
        }
        // Browsers leave out a scheme's usual port.
        let usual_port = if scheme == "https" { ":443" } else { ":80" };
        Ok(Self(text.strip_suffix(usual_port).unwrap_or(&text).to_owned()))
    }
}

pub async fn guard(State(access): State<Arc<Access>>, request: Request, next: Next) -> Response {
    let origin = request.headers().get(header::ORIGIN).cloned();
    let refusal = access.check(&request).err();
    let reader = origin.filter(|_| refusal.is_none());
    let mut response = match refusal {
        Some(why) => Refusal::new(StatusCode::FORBIDDEN, why).into_response(),
        None if request.method() == Method::OPTIONS => options(&request),
        None => next.run(request).await,
    };
    let headers = response.headers_mut();
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    // Otherwise a cache could hand one page the answer that was meant for another.
    headers.insert(header::VARY, HeaderValue::from_static("origin"));
    if let Some(origin) = reader {
        headers.insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, origin);
        headers.insert(header::ACCESS_CONTROL_EXPOSE_HEADERS, HeaderValue::from_static("etag"));
    }
    response
}

impl Access {
    fn check(&self, request: &Request) -> Result<(), String> {
        let header = |name| {
            let value: &HeaderValue = request.headers().get(name)?;
            Some(String::from_utf8_lossy(value.as_bytes()).to_ascii_lowercase())
        };
        if let Some(host) = header(header::HOST).filter(|it| self.is_private && !is_own_name(it)) {
            let host = shorten(&host);
            return Err(format!("this server answers to `localhost` or its address, not `{host}`"));
        }
        match header(header::ORIGIN) {
            // Browsers name the page in every POST, even one that they take for the same origin.
            Some(_) if is_for_the_store(request) => {
                Err("web pages may not use /generate; call it without an Origin header".into())
            }
            Some(origin) if !self.allows(&origin) => Err(format!(
                "pages from `{}` may not read this world, unless the server is started with \
                 --allow-origin",
                shorten(&origin)
            )),
            _ => Ok(()),
        }
    }

    fn allows(&self, origin: &str) -> bool {
        let is_loopback = |uri: Uri| {
            let address = uri.host().and_then(address_of);
            matches!(uri.scheme_str(), Some("http" | "https"))
                && (uri.host().is_some_and(is_localhost)
                    || address.is_some_and(|it| it.is_loopback()))
        };
        self.allowed.iter().any(|it| it.0 == "*" || it.0 == origin)
            || origin.parse().is_ok_and(is_loopback)
    }
}

/// Answers `OPTIONS`, which a browser sends before a request with headers of the page's own.
fn options(request: &Request) -> Response {
    let methods =
        if request.uri().path() == "/generate" { "POST, OPTIONS" } else { "GET, HEAD, OPTIONS" };
    let mut headers = HeaderMap::new();
    for name in [header::ALLOW, header::ACCESS_CONTROL_ALLOW_METHODS] {
        headers.insert(name, HeaderValue::from_static(methods));
    }
    if let Some(wanted) = request.headers().get(header::ACCESS_CONTROL_REQUEST_HEADERS) {
        headers.insert(header::ACCESS_CONTROL_ALLOW_HEADERS, wanted.clone());
    }
    // Chromium asks for this before a public site may reach a local server.
    headers.insert("access-control-allow-private-network", HeaderValue::from_static("true"));
    (StatusCode::NO_CONTENT, headers).into_response()
}

fn is_for_the_store(request: &Request) -> bool {
    request.uri().path().starts_with("/generate")
}

/// A site can point its own name at this machine, and its pages would then pass for ours. It cannot
/// own an address or `localhost`.
fn is_own_name(host: &str) -> bool {
    let authority = host.parse::<Authority>();
    authority.is_ok_and(|it| address_of(it.host()).is_some() || is_localhost(it.host()))
}

fn address_of(host: &str) -> Option<IpAddr> {
    host.trim_matches(['[', ']']).parse().ok()
}

fn is_localhost(host: &str) -> bool {
    host.trim_end_matches('.').rsplit('.').next() == Some("localhost")
}
