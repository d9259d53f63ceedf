//! What an export holds.

use super::request::{
    BUILDINGS, FEATURES, Format, MESH, PLANTS, SCENE, SPAWN_PLOTS, SPLAT, Target,
};
use crate::layer::{Encoding, Layer};
use crate::schema::problems::{shorten, suggest};
use crate::world::World;

#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    /// A layer as the sampler gives it.
    Samples(Layer),
    /// The weight of each biome, in pictures of this many channels.
    Splat {
        channels: usize,
    },
    /// The two strongest biomes, as Terrain3D takes them.
    ControlMap,
    Plants,
    SpawnPlots,
    Buildings,
    /// Markers and what the land has. As GeoJSON, also roads.
    Features,
    /// A layer of ids as chunks have it, with what stands on them.
    TileMap(Layer),
    /// A layer as the viewer draws it.
    WebMap(Layer),
    /// The ground and its water as triangles, and perhaps what stands on them.
    Mesh {
        has_things: bool,
    },
    /// A folder with all that an engine needs.
    Scene,
}

impl Content {
    /// The names that an export of a world can ask for.
    pub fn names(world: &World) -> Vec<&'static str> {
        let layers = world.layers().iter().map(Layer::name);
        let mut names: Vec<_> = [SCENE]
            .into_iter()
            .chain(layers)
            .chain([SPLAT, MESH, PLANTS, SPAWN_PLOTS, BUILDINGS, FEATURES])
            .collect();
        // A field may have one of these names.
        let mut seen = std::collections::HashSet::new();
        names.retain(|name| seen.insert(*name));
        names
    }

    /// The content that `name` asks for, which can depend on the target and the format.
    pub fn of(
        world: &World,
        name: &str,
        target: Option<Target>,
        format: Format,
    ) -> Result<Self, String> {
        let in_chunks = world.looks().close_up.map(|it| it.layer);
        match (world.layer(name).cloned(), name) {
            (Ok(layer), _) if target == Some(Target::Web) => Ok(Self::WebMap(layer)),
            (_, MESH | "height") if format == Format::Glb => Self::mesh(world, name == MESH, target),
            (Err(_), MESH) => Self::mesh(world, true, target),
            (Err(_), SCENE) if target.is_some_and(|it| it != Target::Web) => Ok(Self::Scene),
            (Err(_), SCENE) => Err("a scene is for an engine, so give --for unity, unreal, terrain3d or godot".into()),
            _ if target == Some(Target::Godot) => Err(
                "--for godot writes a folder or a .glb. For a heightmap give `--for terrain3d`; for a tile map, leave \
                 out --for and write a .tmj file".into()),
            (Ok(layer), _) if format != Format::Tmj => Ok(Self::Samples(layer)),
            (Ok(layer), _) if layer.holds_biomes() || in_chunks == Some(name) => {
                Ok(Self::TileMap(layer))
            }
            (Ok(_), _) => Err(format!("a tile map holds biomes or blocks, and not `{name}`")),
            (_, SPLAT | PLANTS | SPAWN_PLOTS | BUILDINGS | FEATURES)
                if target == Some(Target::Web) =>
            {
                Err(format!("a web map shows a layer of the world, and `{name}` is not one"))
            }
            (_, PLANTS | SPAWN_PLOTS | BUILDINGS | FEATURES) if target.is_some() => {
                Err(format!("a list of `{name}` is the same for every engine, so leave out --for"))
            }
            (_, SPLAT) => Ok(match target {
                Some(Target::Terrain3d) => Self::ControlMap,
                Some(Target::Unreal) => Self::Splat { channels: 1 },
                _ => Self::Splat { channels: 4 },
            }),
            (_, PLANTS) => Ok(Self::Plants),
            (_, SPAWN_PLOTS) => Ok(Self::SpawnPlots),
            (_, BUILDINGS) => Ok(Self::Buildings),
            (_, FEATURES) => Ok(Self::Features),
            _ => Err(format!(
                "this world has no layer `{}`; {}",
                shorten(name),
                suggest(name, &Self::names(world))
            )),
        }
    }

    fn mesh(world: &World, has_things: bool, target: Option<Target>) -> Result<Self, String> {
        world.check_has_ground().map_err(|error| format!("{error}; write a tile map (.tmj)"))?;
        if target.is_some_and(|it| it != Target::Godot) {
            return Err("a .glb is the same for every engine, so leave out --for".into());
        }
        Ok(Self::Mesh { has_things })
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Samples(layer) | Self::TileMap(layer) | Self::WebMap(layer) => layer.name,
            Self::Splat { .. } | Self::ControlMap => SPLAT,
            Self::Plants => PLANTS,
            Self::SpawnPlots => SPAWN_PLOTS,
            Self::Buildings => BUILDINGS,
            Self::Features => FEATURES,
            Self::Mesh { has_things: true } => MESH,
            Self::Mesh { .. } => "height",
            Self::Scene => SCENE,
        }
    }

    /// The formats that can hold it, the best first. A scene's is that of its lists.
    pub fn formats(&self, target: Option<Target>) -> &'static [Format] {
        match self {
            Self::Samples(_) if self.is_heightmap() => match target {
                Some(Target::Unity) => &[Format::R16],
                Some(Target::Unreal) => &[Format::Png, Format::R16],
                Some(Target::Terrain3d) => &[Format::Exr, Format::R16],
                _ => Format::RASTERS,
            },
            Self::Samples(_) => Format::RASTERS,
            Self::Splat { .. } | Self::WebMap(_) => &[Format::Png],
            Self::ControlMap => &[Format::Exr],
            Self::Plants | Self::SpawnPlots | Self::Buildings => Format::LISTS,
            Self::Features => &[Format::GeoJson, Format::Csv, Format::Jsonl],
            Self::TileMap(_) if target.is_none() => &[Format::Tmj],
            Self::TileMap(_) => Format::RASTERS,
            Self::Mesh { .. } => &[Format::Glb],
            // Godot takes a .csv for a table of translations.
            Self::Scene if matches!(target, Some(Target::Godot | Target::Terrain3d)) => {
                &[Format::Jsonl]
            }
            Self::Scene => &[Format::Csv],
        }
    }

    pub fn is_heightmap(&self) -> bool {
        matches!(self, Self::Samples(layer) if layer.meaning == crate::layer::Meaning::Height)
    }

    /// The layer, if the format stores its numbers in 16 bits.
    pub fn quantised_in(&self, format: Format) -> Option<&Layer> {
        let Self::Samples(layer) = self else { return None };
        let is_narrow = matches!(format, Format::Png | Format::R16);
        (is_narrow && layer.encoding == Encoding::Fixed).then_some(layer)
    }

    pub fn is_folder(&self) -> bool {
        matches!(self, Self::WebMap(_) | Self::Scene)
    }

    /// Whether a GPU can help to make it.
    pub fn is_sampled(&self) -> bool {
        !self.is_of_blocks() && !matches!(self, Self::Mesh { .. })
    }

    /// Whether it is taken from blocks, whatever the level.
    pub fn is_of_blocks(&self) -> bool {
        matches!(
            self,
            Self::Plants | Self::SpawnPlots | Self::Buildings | Self::Features | Self::TileMap(_)
        )
    }
}

/// What is exported unless a layer is named.
pub fn usual_layer(world: &World, target: Option<Target>, format: Format) -> &'static str {
    match (target, format) {
        (Some(Target::Web), _) | (_, Format::Tmj) => world.looks().opening_layer,
        (_, Format::Csv | Format::Jsonl) => PLANTS,
        (_, Format::GeoJson) => FEATURES,
        (_, Format::Glb) => MESH,
        (Some(_), _) => "height",
        (_, Format::R16 | Format::Exr) if world.heights().is_some() => "height",
        _ => world.looks().opening_layer,
    }
}
