//! The resource that holds a world: where it comes from, its seed and parameters, and its edits.

mod edits;
mod queries;
mod searches;
mod tables;

use super::convert::reported;
use crate::edit::Edits;
use crate::error::Error;
use crate::math::seed::Seed;
use crate::world::World;
use godot::classes::FileAccess;
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyHintInfo, PropertyInfo, PropertyUsageFlags};
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

const PARAMETERS: &str = "parameters/";

/// One infinite world: a world file or a pack, with a seed, parameters and edits.
///
/// Load a `.toml` world file or a `.vastmap` pack as any other resource. To give it another seed, make a new `VastmapWorld` with
/// that as its `source`. A `VastmapTerrain` does so for you in the editor.
///
/// Places are blocks of one square metre, given as two whole numbers. `x` grows to the east and `z` to the south, each to ±2^62.
/// A call that fails reports an error, and gives an empty result. Any thread may ask a world questions. Some take seconds in a
/// new area, so run them with `WorkerThreadPool`; those of a `VastmapTerrain` never wait.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct VastmapWorld {
    /// The world file or pack that it is made from.
    #[export]
    #[var(set)]
    source: Option<Gd<VastmapWorld>>,
    /// A world that comes with the add-on, for when there is no `source`: flat, terrain, continents, frontier or side.
    #[export]
    #[var(set)]
    preset: GString,
    /// A whole number or any text. Leave it empty for the file's own. Edits belong to one seed, so changing it clears them.
    #[export]
    #[var(set)]
    seed: GString,
    /// The bytes of its own file, if it has one.
    #[export(storage)]
    #[var(set)]
    file_bytes: PackedByteArray,
    /// Rises whenever it becomes another world, by a change of its file, its seed or a parameter.
    #[var(no_set)]
    revision: i64,
    /// What messages call that file.
    file_name: String,
    parameters: BTreeMap<String, f64>,
    /// What its own file or preset gives.
    loaded: OnceLock<Result<World, Error>>,
    /// The world with its seed and parameters, and the one that it was made from.
    tuned: Mutex<Option<(World, Result<World, Error>)>>,
    /// An edit shares the resource with the threads that read it, as it could not wait for them otherwise.
    edits: Mutex<Arc<Edits>>,
    /// The world with those edits, and the one that it was made from.
    edited: Mutex<Option<(World, World)>>,
    base: Base<Resource>,
}

/// A value that is made again whenever the world that it comes from is another.
fn derived<T: Clone>(
    kept: &Mutex<Option<(World, T)>>,
    from: &World,
    make: impl FnOnce() -> T,
) -> T {
    let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
    kept.take_if(|it| it.0 != *from);
    kept.get_or_insert_with(|| (from.clone(), make())).1.clone()
}

impl VastmapWorld {
    pub fn of_file(path: &GString) -> Gd<Self> {
        Self::from_bytes(FileAccess::get_file_as_bytes(path), path.clone())
    }

    /// Whether Godot has loaded it from a world file or a pack, into which nothing can be saved.
    pub fn is_file(&self) -> bool {
        !self.file_name.is_empty() && self.base().get_path() == self.file_name.as_str()
    }

    /// A resource of a scene's own, for another seed.
    pub fn derive_from(source: Gd<Self>) -> Gd<Self> {
        let mut world = Self::new_gd();
        world.bind_mut().source = Some(source);
        world
    }

    fn untuned(&self) -> Result<World, Error> {
        if let Some(source) = &self.source {
            return source.bind().unedited();
        }
        let name = if self.file_name.is_empty() { "world file" } else { &self.file_name };
        let load = || match self.preset.to_string().as_str() {
            "" if self.file_name.is_empty() && self.file_bytes.is_empty() => {
                Err(Error::World("this world has neither a `source` nor a `preset`".into()))
            }
            "" => World::from_bytes(name, self.file_bytes.as_slice()),
            preset => World::preset(preset),
        };
        self.loaded.get_or_init(load).clone()
    }

    /// Without the edits that were made in Godot. It is the same world until a setting or the file changes.
    pub fn unedited(&self) -> Result<World, Error> {
        let world = self.untuned()?;
        derived(&self.tuned, &world, || {
            let world = match self.seed.to_string().trim() {
                "" => world.clone(),
                seed => world.with_seed(seed.parse::<Seed>()?),
            };
            // A value stays while its parameter is out of the file.
            let known = self
                .parameters
                .iter()
                .filter(|it| world.parameters().iter().any(|own| own.name == *it.0));
            match Vec::from_iter(known.map(|(name, value)| (name.as_str(), *value)))[..] {
                [] => Ok(world),
                ref values => world.with_parameters(values),
            }
        })
    }

    pub fn world(&self) -> Result<World, Error> {
        let world = self.unedited()?;
        Ok(derived(&self.edited, &world, || world.with_shared_edits(&self.edits())))
    }

    pub fn edits(&self) -> Arc<Edits> {
        self.edits.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Asks the world something without holding the resource, so that a long search blocks no edit.
    fn ask<T>(this: &Gd<Self>, question: impl FnOnce(&World) -> Result<T, Error>) -> Option<T> {
        let world = this.bind().world();
        reported(world.and_then(|world| question(&world)))
    }

    fn retune(&mut self) {
        self.tuned = Default::default();
        self.revision += 1;
        self.base_mut().emit_changed();
    }

    fn reload(&mut self) {
        self.loaded = OnceLock::new();
        self.retune();
        self.base_mut().notify_property_list_changed();
    }
}

#[godot_api]
impl VastmapWorld {
    /// Some edit has changed a rectangle of blocks, both corners included.
    #[signal]
    fn edited(from_x: i64, from_z: i64, to_x: i64, to_z: i64);

    /// A tool for `sculpt`: it raises the ground by `amount` metres.
    #[constant]
    const SCULPT_RAISE: i32 = 0;
    /// It lowers the ground by `amount` metres.
    #[constant]
    const SCULPT_LOWER: i32 = 1;
    /// It flattens the ground to the height `amount`.
    #[constant]
    const SCULPT_FLATTEN: i32 = 2;
    /// It smooths the ground by the share `amount`, from 0 to 1.
    #[constant]
    const SCULPT_SMOOTH: i32 = 3;

    /// A world from the bytes of a world file or a pack. Messages call it `file_name`.
    #[func]
    fn from_bytes(
        bytes: PackedByteArray,
        #[opt(default = "world file")] file_name: GString,
    ) -> Gd<Self> {
        let mut world = Self::new_gd();
        {
            let mut fields = world.bind_mut();
            (fields.file_bytes, fields.file_name) = (bytes, file_name.to_string());
        }
        world
    }

    /// Why it cannot be used, with the line of each problem in its file. It is empty for a sound world.
    #[func]
    pub fn get_error(&self) -> GString {
        self.unedited().err().map_or_else(GString::new, |error| GString::from(&error.to_string()))
    }

    /// Reads its file or its source's again, and says whether that has changed. In the editor a `VastmapTerrain` calls this for you.
    #[func]
    pub fn reload_file(&mut self) -> bool {
        let has_changed = match &mut self.source {
            Some(source) => source.bind_mut().reload_file(),
            None => {
                let path = self.base().get_path();
                // An editor may remove the file for a moment while it saves.
                let bytes = (self.is_file() && FileAccess::file_exists(&path))
                    .then(|| FileAccess::get_file_as_bytes(&path));
                bytes
                    .filter(|bytes| *bytes != self.file_bytes)
                    .map(|bytes| self.file_bytes = bytes)
                    .is_some()
            }
        };
        if has_changed {
            self.reload();
        }
        has_changed
    }

    /// Sets one of the named numbers under `[parameters]` in its file, as the inspector does.
    #[func]
    fn set_parameter(&mut self, name: GString, value: f64) -> bool {
        let name = name.to_string();
        let is_allowed =
            reported(self.untuned().and_then(|it| it.with_parameters(&[(&name, value)]))).is_some();
        if is_allowed {
            self.parameters.insert(name, value);
            self.retune();
        }
        is_allowed
    }

    #[func]
    fn set_source(&mut self, source: Option<Gd<VastmapWorld>>) {
        let is_derived = |it: &Gd<Self>| {
            it.instance_id() == self.base().instance_id() || it.bind().source.is_some()
        };
        if source.as_ref().is_some_and(is_derived) {
            return godot_error!("vastmap: a world's `source` cannot have a `source` of its own");
        }
        self.source = source;
        self.reload();
    }

    #[func]
    fn set_preset(&mut self, preset: GString) {
        self.preset = preset;
        self.reload();
    }

    #[func]
    fn set_seed(&mut self, seed: GString) {
        if seed != self.seed {
            (self.seed, self.edits) = (seed, Mutex::default());
            self.retune();
        }
    }

    #[func]
    fn set_file_bytes(&mut self, bytes: PackedByteArray) {
        self.file_bytes = bytes;
        self.reload();
    }
}

#[godot_api]
impl IResource for VastmapWorld {
    fn on_get_property_list(&mut self) -> Vec<PropertyInfo> {
        let known = self.untuned().map_or(Vec::new(), |world| world.parameters().to_vec());
        let usage = |name: &String| match self.parameters.contains_key(name) {
            _ if self.is_file() => PropertyUsageFlags::EDITOR | PropertyUsageFlags::READ_ONLY,
            true => PropertyUsageFlags::DEFAULT,
            // One that was never set follows the file.
            false => PropertyUsageFlags::EDITOR,
        };
        let property = |name: &String| PropertyInfo {
            usage: usage(name),
            ..PropertyInfo::new_export::<f64>(&format!("{PARAMETERS}{name}"))
        };
        let sliders = known.iter().map(|it| match (it.max - it.min).is_finite() {
            true => property(&it.name).with_hint_info(PropertyHintInfo {
                hint: PropertyHint::RANGE,
                hint_string: GString::from(&format!("{},{},0.001", it.min, it.max)),
            }),
            false => property(&it.name),
        });
        // While the file is broken, the scene must still save the values that it had.
        let dormant =
            self.parameters.keys().filter(|name| known.iter().all(|it| it.name != **name));
        sliders.chain(dormant.map(property)).collect()
    }

    fn on_get(&self, property: StringName) -> Option<Variant> {
        let own = self
            .parameters
            .get(property.to_string().strip_prefix(PARAMETERS)?)
            .map(ToGodot::to_variant);
        own.or_else(|| self.on_property_get_revert(property))
    }

    fn on_property_get_revert(&self, property: StringName) -> Option<Variant> {
        let property = property.to_string();
        let (name, world) = (property.strip_prefix(PARAMETERS)?, self.untuned().ok()?);
        world.parameters().iter().find(|it| it.name == name).map(|it| it.value.to_variant())
    }

    fn on_set(&mut self, property: StringName, value: Variant) -> bool {
        let text = property.to_string();
        let (Some(name), Ok(value)) =
            (text.strip_prefix(PARAMETERS), value.try_to_relaxed::<f64>())
        else {
            return false;
        };
        self.parameters.insert(name.into(), value);
        if self.on_property_get_revert(property) == Some(value.to_variant()) {
            self.parameters.remove(name);
        }
        self.retune();
        true
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        let name = property.property_name.to_string();
        if name == "preset" {
            let presets = GString::from(&Vec::from_iter(World::presets()).join(","));
            property.hint_info =
                PropertyHintInfo { hint: PropertyHint::ENUM_SUGGESTION, hint_string: presets };
        }
        if ["source", "preset", "seed"].contains(&&*name) && self.is_file() {
            property.usage |= PropertyUsageFlags::READ_ONLY;
        }
    }
}
