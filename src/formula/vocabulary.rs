//! What a kind of world offers to formulas: its layers, and which of them a formula can replace.

use crate::image::{placed::Placed, sampling::Seeded};
use crate::layer::Encoding;
use crate::layer::id::{PlaneId, StageId};
use crate::schema::{name::intern, node::Node};
use std::sync::Arc;

// The parts of a world file on which built-in layers can depend.
pub const HEIGHT_FORMULA: &str = "formulas.height";
pub const TEMPERATURE_FORMULA: &str = "formulas.temperature";
pub const HUMIDITY_FORMULA: &str = "formulas.humidity";
pub const DENSITY_FORMULA: &str = "formulas.plant_density";
pub const RULES: &str = "rules";
pub const ORES: &str = "ores";

/// The layers that show where roads and places are: a mask, and the distance to the nearest. The stage of
/// each pair has the mask's name, and writes the distance first.
pub const ROAD_LAYERS: [&str; 2] = ["road", "road_distance"];
pub const PLACE_LAYERS: [&str; 2] = ["place", "place_distance"];
/// Those distances stop at this many metres.
pub const FURTHEST: u32 = 250;

/// The pairs that a world file has.
pub fn feature_layers(world: &Node) -> Vec<[&'static str; 2]> {
    let places = world.named("places").entries();
    let has_ways = !world.named("roads").entries().is_empty()
        || places.iter().any(|it| it.1.named("buildings").integer() > 0);
    [(ROAD_LAYERS, has_ways), (PLACE_LAYERS, !places.is_empty())]
        .into_iter()
        .filter(|it| it.1)
        .map(|it| it.0)
        .collect()
}

pub struct Vocabulary {
    pub layers: Vec<BuiltinLayer>,
    /// In a world whose biomes blend: how quickly a rule's weight falls past its border.
    pub sharpness: Option<f64>,
    /// A formula that holds wherever a player might stand.
    pub standing: String,
}

/// A built-in layer, as formulas read it.
#[derive(Clone, Debug)]
pub struct BuiltinLayer {
    pub name: &'static str,
    pub plane: PlaneId,
    /// What each id stands for. A layer of numbers has none.
    pub labels: Vec<(u8, String)>,
    /// What turns a stored number, read as a value, into the layer's unit.
    pub factor: f64,
    /// The change that counts as a distance of one when biomes blend.
    pub span: f64,
    /// The parts of the file that can change it.
    pub follows: Vec<&'static str>,
    pub original: Option<Original>,
    /// Bounds on what is not a layer of the world, such as an image.
    pub range: Option<[f64; 2]>,
}

/// What a layer's name means inside the part of the file that replaces it.
#[derive(Clone, Copy, Debug)]
pub struct Original {
    pub part: &'static str,
    pub plane: PlaneId,
    /// The replacement is kept within these stored values.
    pub limits: [i32; 2],
}

impl BuiltinLayer {
    pub fn numbers(name: &'static str, plane: PlaneId, follows: &[&'static str]) -> Self {
        let follows = follows.to_vec();
        Self {
            name,
            plane,
            labels: Vec::new(),
            factor: 1.0,
            span: 1.0,
            follows,
            original: None,
            range: None,
        }
    }

    pub fn ids<'a>(
        name: &'static str,
        plane: PlaneId,
        labels: impl Iterator<Item = (u8, &'a str)>,
        follows: &[&'static str],
    ) -> Self {
        let labels = labels.map(|(id, name)| (id, name.to_owned())).collect();
        Self { labels, span: 0.0, ..Self::numbers(name, plane, follows) }
    }

    /// The `biome` layer of a world file.
    pub fn biomes(world: &Node, plane: PlaneId, follows: &[&'static str]) -> Self {
        let biomes = world.get("biomes").entries().iter();
        Self::ids(
            "biome",
            plane,
            biomes.map(|it| (it.1.get("id").integer() as u8, &*it.0)),
            follows,
        )
    }

    /// A layer that the file's `part` may replace. If it does, the layer is that formula's plane.
    pub fn replaceable(self, world: &Node, part: &'static str, limits: [i32; 2]) -> Self {
        let original = Some(Original { part, plane: self.plane, limits });
        let plane = if world.get(part).is_missing() { self.plane } else { plane_of(part) };
        Self { plane, original, ..self }
    }

    /// The `plant_density` layer, which is replaceable.
    pub fn plant_density(world: &Node, plane: PlaneId, follows: &[&'static str]) -> Self {
        Self::numbers("plant_density", plane, follows).replaceable(
            world,
            DENSITY_FORMULA,
            [0, 1000 << 16],
        )
    }

    pub fn encoding(&self) -> Encoding {
        if self.labels.is_empty() { Encoding::Fixed } else { Encoding::Id }
    }

    /// Its original, if a formula of this part reads it.
    pub fn original_in(&self, part: &str) -> Option<Original> {
        self.original.filter(|original| original.part == part)
    }
}

/// A formula's stage is named after its key, such as `fields.danger`.
pub const fn plane_of(key: &str) -> PlaneId {
    StageId::named(key).plane(0)
}

impl Vocabulary {
    /// Offers the layers of roads and places, to the formulas that have no say in where those lie.
    pub fn add_features(&mut self, world: &Node) {
        let places =
            world.named("places").names().into_iter().map(|name| intern(&format!("places.{name}")));
        // Cities are surveyed by their temperature. Where biomes do not blend, a cell has one throughout.
        let of_cells = [HUMIDITY_FORMULA, RULES].into_iter().filter(|_| self.sharpness.is_none());
        let follows: Vec<&str> =
            places.chain([HEIGHT_FORMULA, TEMPERATURE_FORMULA, "start"]).chain(of_cells).collect();
        for [mask, distance] in feature_layers(world) {
            let layers = [(distance, FURTHEST.into()), (mask, 1.0)].into_iter().enumerate();
            self.layers.extend(layers.map(|(index, (name, span))| BuiltinLayer {
                span,
                range: Some([0.0, span]),
                ..BuiltinLayer::numbers(name, StageId::named(mask).plane(index), &follows)
            }));
        }
    }

    /// Offers the value and the cover of each image that a file names.
    pub fn add_images(&mut self, world: &Node, images: &[Arc<Placed>]) {
        for name in world.get("images").names() {
            let stage = StageId::named(&Placed::stage_name(name));
            let bounds =
                images.iter().find(|it| it.name == name).map_or([0.0, 1.0], Seeded::bounds);
            let values = [
                (name.to_owned(), [bounds[0].min(0.0), bounds[1].max(0.0)]),
                (format!("{name}_cover"), [0.0, 1.0]),
            ];
            self.layers.extend(values.into_iter().enumerate().map(|(index, (name, range))| {
                BuiltinLayer {
                    span: range[1] - range[0],
                    range: Some(range),
                    ..BuiltinLayer::numbers(intern(&name), stage.plane(index), &[])
                }
            }));
        }
    }

    pub fn layer(&self, name: &str) -> Option<&BuiltinLayer> {
        self.layers.iter().find(|layer| layer.name == name)
    }

    /// The layer that a plane holds, before or after its formula.
    pub fn layer_on(&self, plane: PlaneId) -> Option<&BuiltinLayer> {
        let holds = |it: &&BuiltinLayer| {
            it.plane == plane || it.original.is_some_and(|original| original.plane == plane)
        };
        self.layers.iter().find(holds)
    }
}
