//! What the form adds for biomes: how common each is, and a new one that shows at once.

use super::entries::unused_name;
use super::form::{Form, cell, row};
use super::inputs::slide;
use super::statistics::sample_of;
use crate::edit::Aspect;
use crate::kind::reasons::Climate;
use crate::math::coords::Region;
use crate::schema::edit::{Edit, key_path, under};
use crate::schema::node::Value;
use crate::viewer::{app::App, panels::theme::spoken, shares::percent};
use crate::world::World;
use egui::{Context, DragValue, RichText, Slider, Ui};

/// Unlike anything in the presets, so that a new biome is easy to find.
const COLORS: [[u8; 3]; 5] =
    [[176, 104, 196], [226, 120, 150], [72, 190, 190], [232, 150, 60], [120, 120, 226]];
const FACTORS: [f64; 2] = [0.1, 10.0];

impl Form<'_> {
    pub fn share_text(&self, biome: &str) -> String {
        let world = &self.app.source.world;
        let share = self.app.biome_shares.of(world, &world.layers()[0], biome);
        share.map(|it| percent(it.into())).unwrap_or_default()
    }

    /// The slider that moves a biome's rules, and those rules.
    pub fn commonness(&mut self, ui: &mut Ui, biome: &str) {
        let world = &self.app.source.world;
        let reasons = world.reasons();
        let is_own = |id: u8| world.biome(id).is_some_and(|it| it.name == biome);
        let mut causes: Vec<_> =
            reasons.causes().iter().filter(|it| is_own(it.biome)).map(|it| &it.path[..2]).collect();
        causes.dedup();
        if reasons.rule_step().is_some() && !causes.is_empty() {
            let scaling = self.app.design.scaling.as_ref().filter(|it| it.biome == biome);
            let mut factor = scaling.map_or(1.0, |it| it.factor);
            let tip = |ui: &mut Ui| {
                ui.label("Moves the bounds of its rules until it covers this many times as much");
            };
            if row(ui, "how common", tip, None, |ui| factor_input(ui, &mut factor)).0 {
                self.outcome.scale = Some((biome.to_owned(), factor));
            }
            let before = scaling.and_then(|it| it.base_share).map(|it| percent(it.into()));
            let before = before.map(|it| format!(", from {it}")).unwrap_or_default();
            let now = format!("{} of the world{before}", self.share_text(biome));
            row(ui, "", |_| {}, None, |ui| ui.label(RichText::new(now).weak().small()));
        }
        causes.retain(|path| !self.node(path).is_missing());
        for path in causes {
            if self.header(ui, path, true, false).on_hover_text("Edit this rule").clicked() {
                self.outcome.reveal = Some(path.to_vec());
            }
        }
    }
}

fn factor_input(ui: &mut Ui, factor: &mut f64) -> bool {
    let (before, mut slid, range) = (*factor, *factor, FACTORS[0]..=FACTORS[1]);
    ui.spacing_mut().slider_width = ui.available_width() - 66.0;
    if slide(ui, Slider::new(&mut slid, range.clone()).logarithmic(true)) {
        // Steps wide enough that a round number is easy to hit.
        let steps = if slid < 1.0 {
            20.0
        } else if slid < 2.0 {
            10.0
        } else {
            4.0
        };
        *factor = (slid * steps).round() / steps;
    }
    let number = DragValue::new(factor).range(range).speed(0.02).suffix("×");
    let number = number.custom_formatter(|factor, _| format!("{factor:.2}"));
    cell(ui, 62.0, |ui| ui.add_sized([62.0, 22.0], number.update_while_editing(false)));
    *factor != before
}

/// Adds a biome, once the background has found a place for it in the view.
pub fn add(ctx: &Context, app: &mut App, is_asked: bool) {
    let design = &mut app.design;
    design.is_adding_biome |= is_asked;
    if !design.is_adding_biome || !design.is_built() {
        return;
    }
    if !design.problems.is_empty() {
        design.is_adding_biome = false;
        return app.fields.tell("Mend or undo the problem first.");
    }
    let (world, region) = (app.source.world.clone(), sample_of(&app.camera.view));
    if !design.room.want(ctx, (world.clone(), region), move || room(&world, region)) {
        design.is_adding_biome = !design.room.has_failed();
        return;
    }
    design.is_adding_biome = false;
    let (world, tree) = (&app.source.world, &design.document.draft.tree);
    let (Some(Some((climate, host))), reasons) = (design.room.answer(), world.reasons()) else {
        return;
    };
    let ledger = &app.library.ledger;
    let name = unused_name(tree.get("biomes"), "biomes", "new_biome", ledger);
    // Dormant paint could take a biome with its id for its own, renamed.
    let mut is_painted = [false; 256];
    let paint = ledger.edits.iter().filter(|it| it.1 == Aspect::Biome);
    paint.filter_map(|it| it.2.biome_id()).for_each(|id| is_painted[usize::from(id)] = true);
    let free_ids = (0..=u8::MAX).filter(|id| world.biome(*id).is_none());
    let id = free_ids.min_by_key(|id| is_painted[usize::from(*id)]).unwrap_or_default();
    // It has the ground of the biome whose place it takes, and none of its life.
    let inherited = tree.get("biomes").named(host).entries().iter();
    let inherited = inherited.filter(|it| it.1.entries().is_empty() && it.0 != "data");
    let biome = Value::Table(inherited.cloned().collect())
        .with("id", Value::Integer(id.into()))
        .with("color", Value::color(COLORS[usize::from(id) % COLORS.len()]));
    let path = under(&key_path("biomes"), &name);
    let edits = [Edit::Set(path.clone(), biome), reasons.claim(tree, &name, *climate)];
    app.fields.tell(format!("The new biome takes a part of the {}.", spoken(host)));
    design.document.edit(&edits);
    design.reveal(&path);
    // On any other layer, it would look just like the biome that was there.
    app.source.layer = world.layers()[0].clone();
}

/// A typical climate of the commonest biome in a region that has plants, and that biome's name.
fn room(world: &World, region: Region) -> Option<(Climate, String)> {
    let reasons = world.reasons();
    let climates = reasons.climates(region, world.evaluator());
    let winners = reasons.choose(&climates);
    let mut counts = vec![0; reasons.causes().len()];
    winners.iter().for_each(|winner| counts[*winner] += 1);
    let id = |index: usize| reasons.causes()[index].biome;
    let is_green = |index: usize| world.catalog().life.community(id(index)).plants.total > 0;
    let host = (0..counts.len()).max_by_key(|&it| (counts[it] > 0 && is_green(it), counts[it]))?;
    let mut own: Vec<_> = climates.iter().zip(&winners).filter(|it| *it.1 == host).collect();
    own.sort_by(|a, b| a.0[0].total_cmp(&b.0[0]));
    Some((*own.get(own.len() / 2)?.0, world.biome(id(host))?.name.clone()))
}
