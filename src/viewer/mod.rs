//! The desktop viewer. Start reading at `app/frame.rs`, which lists the steps of a frame.
//!
//! `app` owns all state and needs no GPU; `window` and `renderer` drive it. Each panel gets its own
//! state and a read-only `scene`, and asks for any other change by sending one of the `messages`.

pub mod actions;
pub mod app;
pub mod autosave;
pub mod bench;
pub mod biome_shares;
pub mod camera;
pub mod clipboard;
pub mod controls;
pub mod design;
pub mod desktop;
pub mod explorer;
pub mod file_picker;
pub mod flight_path;
pub mod key_positions;
pub mod keyboard;
pub mod latest_task;
pub mod library;
pub mod map_labels;
pub mod map_names;
pub mod messages;
pub mod navigation;
pub mod overlays;
pub mod palette;
pub mod panels;
pub mod polling;
pub mod readout;
pub mod renderer;
pub mod scene;
pub mod screenshots;
pub mod session;
pub mod starters;
pub mod text;
pub mod tools;
pub mod undo_stack;
mod walking;
pub mod window;
