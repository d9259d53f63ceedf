//! Reads the parts of a request. Messages name the part.

use super::refusal::Refusal;
use crate::schema::parse::decode_any_size;
use crate::schema::problems::{shorten, suggest};
use axum::body::{Body, HttpBody, to_bytes};
use axum::extract::{Path, Query, rejection::PathRejection};
use axum::http::{StatusCode, Uri};
use serde_json::Value;
use std::time::Duration;

const MAX_BODY_BYTES: usize = 4096;
const BODY_TIMEOUT: Duration = Duration::from_secs(10);

/// The variable parts of a route's path.
pub type Segments<T> = Result<Path<T>, PathRejection>;

pub fn whole(name: &str, text: &str) -> Result<i64, Refusal> {
    // In a query, `+` arrives as a space.
    text.trim().parse().map_err(|_| {
        Refusal::bad(format!("`{name}` must be a whole number of 64 bits, not `{}`", shorten(text)))
    })
}

pub fn missing(name: &str) -> Refusal {
    Refusal::bad(format!("`{name}` is missing"))
}

/// The query's values, in the order of `names`.
pub fn query<const N: usize>(uri: &Uri, names: [&str; N]) -> Result<[Option<String>; N], Refusal> {
    let Query(pairs): Query<Vec<(String, String)>> = Query::try_from_uri(uri)?;
    by_name(pairs, names)
}

/// The values of the body's JSON object, in the order of `names`. Its stated type does not matter.
pub async fn body<const N: usize>(
    body: Body,
    names: [&str; N],
) -> Result<[Option<Value>; N], Refusal> {
    let too_large = || {
        let message = format!("the body is over the limit of {MAX_BODY_BYTES} bytes");
        Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, message)
    };
    if body.size_hint().lower() > MAX_BODY_BYTES as u64 {
        return Err(too_large());
    }
    let bytes = match tokio::time::timeout(BODY_TIMEOUT, to_bytes(body, MAX_BODY_BYTES)).await {
        Ok(Ok(bytes)) => bytes,
        Ok(Err(error)) if is_broken(&error) => {
            return Err(Refusal::bad(format!("cannot read the body: {error}")));
        }
        Ok(Err(_)) => return Err(too_large()),
        Err(_) => {
            let message = format!("the body did not arrive within {BODY_TIMEOUT:?}");
            return Err(Refusal::new(StatusCode::REQUEST_TIMEOUT, message));
        }
    };
    let not_json = |why: String| Refusal::bad(format!("the body is not JSON: {why}"));
    let text = decode_any_size(&bytes).map_err(|_| not_json("it is not UTF-8".into()))?;
    match serde_json::from_str(&text).map_err(|error| not_json(error.to_string()))? {
        Value::Object(pairs) => by_name(pairs, names),
        _ => Err(Refusal::bad(format!("the body must be a JSON object with {}", names.join(", ")))),
    }
}

/// Whether the fault is the connection's, and not the limit's.
fn is_broken(error: &(dyn std::error::Error + 'static)) -> bool {
    std::iter::successors(Some(error), |it| it.source()).any(|it| it.is::<hyper::Error>())
}

/// A misspelt name is refused, since leaving it out would answer another question.
fn by_name<T, const N: usize>(
    pairs: impl IntoIterator<Item = (String, T)>,
    names: [&str; N],
) -> Result<[Option<T>; N], Refusal> {
    let mut values = [const { None }; N];
    for (name, value) in pairs {
        let Some(index) = names.iter().position(|known| *known == name) else {
            let help = suggest(&name, &names);
            return Err(Refusal::bad(format!("this route takes no `{}`; {help}", shorten(&name))));
        };
        if values[index].replace(value).is_some() {
            return Err(Refusal::bad(format!("`{name}` is given twice")));
        }
    }
    Ok(values)
}
