//! How a request fails: a status, and a message as JSON.

use crate::error::Error;
use crate::schema::problems::shorten;
use crate::store::StoreError;
use axum::extract::rejection::{PathRejection, QueryRejection};
use axum::http::{Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use serde_json::json;
use std::fmt::Display;

const ROUTES: &str = "GET /tiles/{level}/{x}/{z}.png, GET /sample?x=&z=, GET /chunks/{cx}/{cz}, \
                      GET /features?x=&z=&width=&height=, POST /generate, GET /generate/{id} and GET /generate/{id}/chunks?afterId=";

pub struct Refusal {
    pub status: StatusCode,
    message: String,
}

impl Refusal {
    pub fn new(status: StatusCode, message: impl Display) -> Self {
        Self { status, message: message.to_string() }
    }

    pub fn bad(message: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, message)
    }

    pub fn not_found(message: impl Display) -> Self {
        Self::new(StatusCode::NOT_FOUND, message)
    }

    pub fn internal(message: impl Display) -> Self {
        log::error!("{message}");
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, message)
    }

    pub fn body(&self) -> String {
        json!({ "message": self.message }).to_string()
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, json_response(self.body())).into_response()
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::bad(error)
    }
}

impl From<StoreError> for Refusal {
    fn from(error: StoreError) -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, error)
    }
}

impl From<PathRejection> for Refusal {
    fn from(_: PathRejection) -> Self {
        Self::bad("the path is not UTF-8")
    }
}

impl From<QueryRejection> for Refusal {
    fn from(rejection: QueryRejection) -> Self {
        Self::bad(rejection.body_text())
    }
}

pub fn json_response(json: impl Display) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], json.to_string()).into_response()
}

pub async fn unknown_route(uri: Uri) -> Refusal {
    Refusal::not_found(format!("there is no route `{}`; there are {ROUTES}", shorten(uri.path())))
}

pub async fn wrong_method(method: Method) -> Refusal {
    let message = format!("this route takes no {}; there are {ROUTES}", shorten(method.as_str()));
    Refusal::new(StatusCode::METHOD_NOT_ALLOWED, message)
}
