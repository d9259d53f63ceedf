//! The node that streams a world into a 3D scene.

mod animals;
mod chunks;
mod collision;
mod frames;
mod land;
mod looks;
mod node;
mod patches;
mod queries;
mod search;
mod setup;
mod shifting;
mod space;
