//! Lets Godot load a world file or a pack as a resource, in the editor and in an exported game.

use super::world::VastmapWorld;
use godot::classes::{DirAccess, FileAccess, IResourceFormatLoader, ResourceLoader};
use godot::prelude::*;
use std::sync::{Mutex, PoisonError};

const CLASS: &str = "VastmapWorld";

static REGISTERED: Mutex<Option<InstanceId>> = Mutex::new(None);

/// Loads `.toml` world files and `.vastmap` packs as a `VastmapWorld`. The add-on registers it.
#[derive(GodotClass)]
#[class(tool, init, base = ResourceFormatLoader)]
struct VastmapFileLoader;

#[godot_api]
impl IResourceFormatLoader for VastmapFileLoader {
    fn get_recognized_extensions(&self) -> PackedStringArray {
        ["toml", "vastmap"].into_iter().map(GString::from).collect()
    }

    fn handles_type(&self, name: StringName) -> bool {
        name == CLASS || name == "Resource"
    }

    fn get_resource_type(&self, path: GString) -> GString {
        match path.get_extension().to_lower() == "toml" {
            _ if is_world(&path) => CLASS.into(),
            // Without a type, an export would ship any other TOML file as a resource.
            true => "TextFile".into(),
            false => GString::new(),
        }
    }

    /// A bad file loads too, so that the scenes that use it open and show its errors.
    fn load(
        &self,
        path: GString,
        _original_path: GString,
        _use_sub_threads: bool,
        _cache_mode: i32,
    ) -> Variant {
        VastmapWorld::of_file(&path).to_variant()
    }
}

fn is_world(path: &GString) -> bool {
    let has_world_key = |line: &str| {
        line.split_once('=').is_some_and(|it| ["format", "kind"].contains(&it.0.trim()))
    };
    match path.get_extension().to_lower().to_string().as_str() {
        "vastmap" => true,
        "toml" if FileAccess::file_exists(path) => {
            let bytes = FileAccess::get_file_as_bytes(path);
            let text = encoding_rs::UTF_8.decode(bytes.as_slice()).0;
            text.lines().take_while(|line| !line.starts_with('[')).any(has_world_key)
        }
        _ => false,
    }
}

/// The world in the project's top folder, if there is exactly one.
pub fn only_world() -> Option<Gd<VastmapWorld>> {
    let paths = DirAccess::get_files_at("res://")
        .to_vec()
        .into_iter()
        .map(|it| GString::from(&format!("res://{it}")));
    let [path] = <[GString; 1]>::try_from(Vec::from_iter(paths.filter(is_world))).ok()?;
    try_load(&path).ok()
}

pub fn register() {
    let loader = VastmapFileLoader::new_gd();
    ResourceLoader::singleton().add_resource_format_loader(&loader);
    *REGISTERED.lock().unwrap_or_else(PoisonError::into_inner) = Some(loader.instance_id());
}

pub fn unregister() {
    let id = REGISTERED.lock().unwrap_or_else(PoisonError::into_inner).take();
    if let Some(loader) = id.and_then(|id| Gd::<VastmapFileLoader>::try_from_instance_id(id).ok()) {
        ResourceLoader::singleton().remove_resource_format_loader(&loader);
    }
}
