//! The native half of the Godot add-on. The rest is in `examples/godot/addons/vastmap`.
//!
//! The comments on its classes and their members are the help that Godot's editor shows.

#![allow(unsafe_code, reason = "the entry point is an unsafe trait")]

mod convert;
mod file_loader;
mod fog;
mod terrain;
mod world;

use crate::stream::Loader;
use godot::init::InitStage;
use godot::prelude::*;

struct Vastmap;

// SAFETY: the extension keeps to the rules of Godot's interface, through the bindings' safe layer alone.
#[gdextension]
unsafe impl ExtensionLibrary for Vastmap {
    fn on_stage_init(stage: InitStage) {
        if stage == InitStage::Scene {
            file_loader::register();
        }
    }

    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::Scene {
            file_loader::unregister();
            Loader::wait_for_stopped_workers();
        }
    }
}
