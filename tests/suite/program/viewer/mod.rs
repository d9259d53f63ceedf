//! The viewer's behaviour, with no device and no window.

mod background;
mod camera;
mod chooser;
mod closing;
mod design;
mod export;
mod keyboards;
mod keys;
mod layout;
mod library;
mod palette;
mod pointer;
mod popups;
mod search;
mod side;
mod text;
mod tilting;
mod user;
mod worlds;
