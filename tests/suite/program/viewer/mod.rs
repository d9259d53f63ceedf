//! The viewer's behaviour, with no device and no window.

mod camera;
mod closing;
mod design;
mod export;
mod keys;
mod layout;
mod library;
mod pointer;
mod search;
mod side;
mod text;
mod user;
mod worlds;
