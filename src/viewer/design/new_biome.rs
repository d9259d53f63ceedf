//! "Add a biome": gives a new biome part of a climate that is in view, so that it shows at once.

use super::{designer::Designer, names::unused_name, statistics::sample_of};
use crate::schema::edit::{Edit, key_path, under};
use crate::viewer::messages::{Message, Messages};
use crate::viewer::{library::edits::UndoableEdits, scene::Scene, text::display_name};
use crate::world::World;
use crate::{
    edit::Aspect, kind::biome_reasons::Climate, math::coords::Region, schema::node::Value,
};
use egui::Context;

/// Unlike anything in the presets, so that a new biome is easy to find.
const COLORS: [[u8; 3]; 5] =
    [[176, 104, 196], [226, 120, 150], [72, 190, 190], [232, 150, 60], [120, 120, 226]];

/// Adds a biome, once the background has found a place for it in the view.
pub fn add(
    ctx: &Context,
    design: &mut Designer,
    scene: &Scene,
    edits: &UndoableEdits,
    is_asked: bool,
    out: &mut Messages,
) {
    design.is_adding_biome |= is_asked;
    if !design.is_adding_biome || !design.is_built() {
        return;
    }
    if !design.problems.is_empty() {
        design.is_adding_biome = false;
        return out.notify("Mend or undo the problem first.");
    }
    let (world, region) = (scene.source.world.clone(), sample_of(&scene.camera.view));
    if !design.biome_site.request(ctx, (world.clone(), region), move || find_site(&world, region)) {
        design.is_adding_biome = !design.biome_site.has_failed();
        return;
    }
    design.is_adding_biome = false;
    let (world, tree) = (&scene.source.world, &design.document.draft.tree);
    let (Some(Some((climate, host))), reasons) = (design.biome_site.result(), world.reasons())
    else {
        return;
    };

    let name = unused_name(tree.get("biomes"), "biomes", "new_biome", edits);
    // Avoid the id of a removed biome that is still painted: the new one would inherit that paint.
    let mut is_painted = [false; 256];
    let paint = edits.current.iter().filter(|it| it.0.aspect == Aspect::Biome);
    paint.filter_map(|it| it.1.biome_id()).for_each(|id| is_painted[usize::from(id)] = true);
    let free_ids = (0..=u8::MAX).filter(|id| world.biome(*id).is_none());
    let id = free_ids.min_by_key(|id| is_painted[usize::from(*id)]).unwrap_or_default();
    // It copies the ground of the biome that it displaces, but not its plants and animals.
    let inherited = tree.get("biomes").named(host).entries().iter();
    let inherited = inherited.filter(|it| it.1.entries().is_empty() && it.0 != "data");
    let biome = Value::Table(inherited.cloned().collect())
        .with("id", Value::Integer(id.into()))
        .with("color", Value::color(COLORS[usize::from(id) % COLORS.len()]));
    let path = under(&key_path("biomes"), &name);
    let edits = [Edit::Set(path.clone(), biome), reasons.claim(tree, &name, *climate)];
    out.notify(format!("The new biome takes a part of the {}.", display_name(host)));
    design.document.edit(&edits);
    design.reveal(&path);
    // On any other layer, it would look just like the biome that was there.
    out.push(Message::SetLayer(world.layers()[0].clone()));
}

/// A typical climate of the commonest biome in a region that has plants, and that biome's name.
fn find_site(world: &World, region: Region) -> Option<(Climate, String)> {
    let reasons = world.reasons();
    let climates = reasons.climates(region, world.evaluator());
    let winners = reasons.choose(&climates);
    let mut counts = vec![0; reasons.causes().len()];
    winners.iter().for_each(|winner| counts[*winner] += 1);
    let id = |index: usize| reasons.causes()[index].biome;
    let is_green = |index: usize| world.catalog().life.community(id(index)).plants.total > 0;
    let host = (0..counts.len()).max_by_key(|&it| (counts[it] > 0 && is_green(it), counts[it]))?;
    let mut own: Vec<_> = climates.iter().zip(&winners).filter(|it| *it.1 == host).collect();
    own.sort_by(|a, b| a.0.values[0].total_cmp(&b.0.values[0]));
    Some((*own.get(own.len() / 2)?.0, world.biome(id(host))?.name.clone()))
}
