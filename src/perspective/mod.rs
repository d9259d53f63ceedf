//! The geometry of a tilted view: where the eye is, where points land on screen, and what a pixel shows.
//!
//! It needs no device. Space has x east, y up and z south, in metres.

pub mod land;
pub mod lens;
pub mod projection;
pub mod tilt;
