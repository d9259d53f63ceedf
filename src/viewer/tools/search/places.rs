//! Finds the nearest biome, feature or name to the middle of the view, flies there, and lists the next few.

use super::job::start;
use super::widgets::{chip, progress};
use crate::gpu::GpuError;
use crate::math::{coords::Block, disc::Ranked, position::Position};
use crate::search::{describe_resolution, find, find_name, list, share_done};
use crate::task::Task;
use crate::viewer::actions::{Action, Tool};
use crate::viewer::messages::{Message, Messages};
use crate::viewer::panels::theme::{ACCENT, TOOL_WIDTH, WARNING};
use crate::viewer::scene::Scene;
use crate::viewer::text::{display_name, length};
use crate::viewer::{keyboard::field_id, map_labels::pin, polling::poll};
use crate::world::features::Feature;
use crate::world::find::{Found, PlaceQuery, Target, target::names};
use crate::{launch::Viewport, perspective::projection::Projection, sampler::hardware::Hardware};
use egui::{Button, Context, Key, Painter, RichText, TextEdit, Ui};
use indicatif::HumanCount;

/// The result's fixed height, so that the names below it never move.
const REPORT_HEIGHT: f32 = 62.0;
/// How many features of a kind are listed.
const LISTED: usize = 5;
/// How many pixels a marker's radius takes on arrival.
const MARKER_PX: f64 = 220.0;

#[derive(Default)]
pub struct Places {
    typed: String,
    latest: Option<(String, State)>,
}

enum State {
    Refused(String),
    /// Its progress is the distance passed. A search that is stopped is dropped.
    Running(PlaceQuery, Task<Result<Option<Place>, GpuError>, u64>),
    Done(PlaceQuery, Option<Place>),
}

#[derive(Clone)]
struct Place {
    found: Found,
    /// The nearest few of a kind, or the one with a name. A biome has none.
    features: Vec<Feature>,
}

/// Drops a search of another world, and flies to a place once it is found.
pub fn follow(ctx: &Context, places: &mut Places, scene: &Scene, out: &mut Messages) {
    let latest = &mut places.latest;
    match latest {
        Some((_, State::Running(query, _) | State::Done(query, _)))
            if query.world != scene.source.world =>
        {
            *latest = None;
        }
        Some((name, State::Running(query, task))) => match poll(ctx, task).map(|ended| ended?) {
            Some(Ok(place)) => {
                place.iter().for_each(|it| fly(scene, out, it.found.at, it.features.first()));
                *latest = Some((name.clone(), State::Done(query.clone(), place)));
            }
            Some(Err(error)) => *latest = Some((name.clone(), State::Refused(error.to_string()))),
            None => {}
        },
        _ => {}
    }
}

fn fly(scene: &Scene, out: &mut Messages, at: Block, feature: Option<&Feature>) {
    let zoom = match feature {
        Some(it) => (f64::from(it.radius.max(1)) / MARKER_PX).log2().ceil(),
        None => scene.camera.view.zoom.min(scene.source.world.looks().opening_level.into()),
    };
    out.fly(Viewport { at: Some(at), zoom: Some((-zoom).exp2()), ..Viewport::default() });
}

fn begin(places: &mut Places, scene: &Scene, hardware: &Hardware, name: &str) {
    let (world, from) = (&scene.source.world, scene.camera.view.centre.clamped_to_world().block);
    let by_kind = |query: PlaceQuery| {
        start(hardware, move |sampler, link| {
            let Some(found) = find(sampler, &query, &mut |passed| *link.progress() = passed)?
            else {
                return Ok(None);
            };
            let mut features = list(sampler, &query, LISTED)?;
            // It lies further away than lists reach.
            if features.is_empty() {
                features = list(sampler, &PlaceQuery { from: found.at, within: 0, ..query }, 1)?;
            }
            Ok(Some(Place { found, features }))
        })
    };
    let by_name = |PlaceQuery { world, within, .. }: PlaceQuery, name: String| {
        start(hardware, move |sampler, link| {
            let feature = find_name(sampler, &world, &name, from, within, &mut |passed| {
                *link.progress() = passed
            })?;
            Ok(feature.map(|it| Place {
                found: Found::new(Ranked::new(from, it.at), 0),
                features: vec![it],
            }))
        })
    };
    let state = match Target::named(world, name)
        .and_then(|it| PlaceQuery::new(world, it, from, u64::MAX))
    {
        Ok(query) => State::Running(query.clone(), by_kind(query)),
        // What is no kind may be a name, which a feature of any kind can have.
        Err(_) if world.feature_rules().names.is_some() => {
            let query = PlaceQuery {
                world: world.clone(),
                target: Target::Marker(""),
                from,
                within: world.name_reach(),
            };
            State::Running(query.clone(), by_name(query, name.to_owned()))
        }
        Err(error) => State::Refused(error.to_string()),
    };
    places.latest = Some((name.to_owned(), state));
}

pub fn show(
    ui: &mut Ui,
    places: &mut Places,
    scene: &Scene,
    hardware: &Hardware,
    out: &mut Messages,
    has_just_opened: bool,
) {
    let world = scene.source.world.clone();
    let action = Action::Tool(Tool::Search);
    let field = TextEdit::singleline(&mut places.typed)
        .id(field_id(action))
        .hint_text("Type or pick a name");
    let had_focus = ui.memory(|memory| memory.has_focus(field_id(action)));
    ui.add(field.desired_width(TOOL_WIDTH).margin(egui::vec2(7.0, 4.0)));
    if has_just_opened {
        out.push(Message::Focus(action));
    }
    let plain = |name: &str| display_name(name.trim()).to_lowercase();
    let (typed, mut listed) = (plain(&places.typed), names(&world));
    listed.retain(|name| plain(name).contains(&typed));
    let mut picked = None;
    if had_focus && ui.input(|it| it.key_pressed(Key::Enter)) && !typed.is_empty() {
        let best =
            listed.iter().min_by_key(|it| (plain(it) != typed, !plain(it).starts_with(&typed)));
        picked = Some(best.map_or(places.typed.clone(), |name| (*name).to_owned()));
    }
    ui.vertical(|ui| {
        ui.set_min_height(REPORT_HEIGHT);
        report(ui, places, scene, out);
    });
    ui.separator();
    let legend = scene.legend(&world.layers()[0]);

    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(4.0, 4.0);
        for name in listed {
            let is_chosen = places.latest.as_ref().is_some_and(|it| it.0 == name);
            if chip(ui, &world, &legend, name, is_chosen).clicked() {
                picked = Some(name.to_owned());
            }
        }
    });
    if let Some(name) = picked {
        places.typed.clear();
        begin(places, scene, hardware, &name);
        ui.ctx().request_repaint();
    }
}

fn report(ui: &mut Ui, places: &mut Places, scene: &Scene, out: &mut Messages) {
    let weak = |ui: &mut Ui, text: String| drop(ui.label(RichText::new(text).weak()));
    let Some((name, state)) = &places.latest else {
        return weak(ui, "Flies to the nearest such place from the middle of the view.".into());
    };
    let name = display_name(name);
    match state {
        State::Refused(why) => {
            // Cut off the list of names, which the panel shows anyway.
            let end = [" Known:", "; known:"].iter().find_map(|it| why.find(it));
            let first = &why[..end.unwrap_or(why.len())];
            ui.label(RichText::new(format!("Cannot search: {first}")).color(WARNING));
        }
        State::Running(query, task) => {
            let passed = *task.progress();
            ui.label(format!("Looking for {name}…"));
            if progress(ui, share_done(query, passed), format!("{} out", length(passed as f64))) {
                places.latest = None;
            }
        }
        State::Done(query, None) => {
            let text = format!("No {name} within {}", length(query.within as f64));
            ui.label(RichText::new(text).color(WARNING));
            if query.coarsest() > 1 {
                let apart = HumanCount(query.coarsest());
                weak(ui, format!("The furthest samples were {apart} blocks apart."));
            }
        }
        State::Done(query, Some(place)) => {
            let Found { at, distance, resolution } = place.found;
            let title = match distance {
                0.0 => format!("Already at {name}"),
                _ => format!("Nearest {name}: {} away", length(distance)),
            };
            ui.label(RichText::new(title).strong());
            weak(ui, format!("The search was {}.", describe_resolution(resolution)));
            if ui.link(format!("x {}, z {}", at.x, at.z)).on_hover_text("Fly there again").clicked()
            {
                fly(scene, out, at, place.features.first());
            }
            for (number, feature) in (1..).zip(&place.features) {
                let away =
                    length(Position::corner(feature.at).distance(Position::corner(query.from)));
                let text = format!("{number}  {}, {away}", title_of(feature));
                if ui.add(Button::new(text).frame_when_inactive(false).truncate()).clicked() {
                    fly(scene, out, feature.at, Some(feature));
                }
            }
        }
    }
}

fn title_of(feature: &Feature) -> String {
    feature.name.clone().unwrap_or_else(|| display_name(feature.kind))
}

pub fn draw_pins(painter: &Painter, places: &Places, view: &Projection) {
    let Some((name, State::Done(_, Some(place)))) = &places.latest else { return };
    if place.features.is_empty() {
        pin(painter, view, place.found.at, ACCENT, display_name(name));
    }
    for (number, feature) in (1..).zip(&place.features) {
        pin(painter, view, feature.at, ACCENT, format!("{number}  {}", title_of(feature)));
    }
}
