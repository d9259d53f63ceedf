//! Adds the stages and layers of the formulas that work alike in every kind of world.

use crate::formula::compiled::{Formulas, SOUGHT, START};
use crate::formula::ranges::{legend_range, range_of};
use crate::formula::run::stage::{FormulaStage, Sampling};
use crate::formula::source::Source;
use crate::formula::vocabulary::{DENSITY_FORMULA, Vocabulary};
use crate::graph::builder::GraphBuilder;
use crate::kind::Generator;
use crate::layer::{Layer, color, id::PlaneId};
use crate::place::{keys::FORMULAS, rule::stage_name};
use crate::schema::{name::intern, node::Node};

pub fn add_fields(
    tree: &Node,
    formulas: &Formulas,
    seed: u64,
    graph: &mut GraphBuilder,
    generator: &mut Generator,
) {
    let Some(vocabulary) = formulas.sources.as_ref().map(|it| &it.vocabulary) else { return };
    let sampling = Sampling { cell_size: generator.cell_size(), ..Sampling::default() };
    formulas.shares.add_stages(seed, sampling, graph);
    // A search must not miss a spot that is smaller than its samples.
    let of_places = tree
        .named("places")
        .names()
        .into_iter()
        .flat_map(|kind| FORMULAS.map(|key| stage_name(kind, key)));
    for name in of_places.chain([START.into(), SOUGHT.into()]) {
        formulas.add_stage(&name, seed, Sampling { is_exact: true, ..sampling }, graph);
    }
    let layers = &mut generator.catalog.layers;
    if let Some((plane, tape)) = formulas
        .add_stage(DENSITY_FORMULA, seed, sampling, graph)
        .zip(formulas.tape(DENSITY_FORMULA))
    {
        let [_, highest] = legend_range(range_of(tape, &|it| input_range(vocabulary, layers, it)));
        for layer in layers.iter_mut().filter(|layer| layer.name == "plant_density") {
            (layer.plane, layer.original_range, layer.range) =
                (plane, Some(layer.range), [0.0, highest]);
        }
    }
    for field in &formulas.fields {
        let stage = graph
            .add(&format!("fields.{}", field.name), FormulaStage::new(&field.tape, seed, sampling));
        let found =
            || legend_range(range_of(&field.tape, &|it| input_range(vocabulary, layers, it)));
        let range = field.range.unwrap_or_else(found);
        let ramp = if range[0] == -range[1] { color::HEAT } else { color::DUSK };
        if let Some(mut style) = generator.looks.field_style.clone() {
            style.layer = intern(&field.name);
            style.planes.push(stage.plane(0));
            generator.looks.styles.push(style);
        }
        layers.push(Layer {
            unit: intern(&field.unit),
            feature_blocks: field
                .tape
                .sources
                .iter()
                .map(Source::feature_blocks)
                .fold(0.0, f64::max),
            ..Layer::numbers(intern(&field.name), stage.plane(0), range, ramp)
        });
    }
}

/// Bounds on a plane that a formula reads, as the values that its tape loads.
pub fn input_range(vocabulary: &Vocabulary, layers: &[Layer], plane: PlaneId) -> [f64; 2] {
    let builtin = vocabulary.layer_on(plane).expect("formulas read only their vocabulary's planes");
    if let Some(range) = builtin.range {
        return range;
    }
    let layer = layers.iter().find(|it| it.name == builtin.name).expect("those are of its layers");
    let ids = builtin.labels.iter().map(|label| f64::from(label.0));
    match ids.clone().reduce(f64::min).zip(ids.reduce(f64::max)) {
        Some((first, last)) => [first, last],
        None if plane == builtin.plane => layer.range.map(|end| end / builtin.factor),
        None => layer.original_range.unwrap_or(layer.range),
    }
}
