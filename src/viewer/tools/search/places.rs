//! Finds the nearest biome, city or structure to the middle of the view, and flies there.

use super::job::start;
use super::widgets::{chip, progress};
use crate::gpu::GpuError;
use crate::math::position::Position;
use crate::search::{describe_resolution, find, share_done};
use crate::task::Task;
use crate::viewer::actions::{Action, Tool};
use crate::viewer::messages::{Message, Messages};
use crate::viewer::panels::theme::{ACCENT, TOOL_WIDTH, WARNING};
use crate::viewer::scene::Scene;
use crate::viewer::text::{display_name, length};
use crate::viewer::{controls::to_point, keyboard::field_id, map_labels::tag, polling::poll};
use crate::world::find::{Found, PlaceQuery, Target, target::names};
use crate::{launch::Viewport, sampler::hardware::Hardware, tiles::view::View};
use egui::{Color32, Context, Key, Painter, RichText, TextEdit, Ui};
use indicatif::HumanCount;

/// The result's fixed height, so that the names below it never move.
const REPORT_HEIGHT: f32 = 62.0;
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

#[derive(Clone, Copy)]
struct Place {
    found: Found,
    /// The radius, if the place is a marker.
    radius: Option<u32>,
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
                *latest = Some((name.clone(), State::Done(query.clone(), place)));
                place.inspect(|place| fly(scene, out, place));
            }
            Some(Err(error)) => *latest = Some((name.clone(), State::Refused(error.to_string()))),
            None => {}
        },
        _ => {}
    }
}

fn fly(scene: &Scene, out: &mut Messages, place: &Place) {
    let zoom = match place.radius {
        Some(radius) => (f64::from(radius) / MARKER_PX).log2().ceil(),
        None => scene.camera.view.zoom.min(scene.source.world.looks().opening_level.into()),
    };
    out.fly(Viewport {
        at: Some(place.found.at),
        zoom: Some((-zoom).exp2()),
        ..Viewport::default()
    });
}

fn begin(places: &mut Places, scene: &Scene, hardware: &Hardware, name: &str) {
    let (world, from) = (&scene.source.world, scene.camera.view.centre.clamped_to_world().block);
    let query =
        Target::named(world, name).and_then(|it| PlaceQuery::new(world, it, from, u64::MAX));
    let run = |query: PlaceQuery| {
        start(hardware, move |sampler, link| {
            let found = find(sampler, &query, &mut |passed| *link.progress() = passed)?;
            let radius = |found: Found| {
                let is_marker = matches!(query.target, Target::Marker(_));
                let markers = is_marker.then(|| query.world.markers(found.at, found.at))?;
                markers
                    .ok()?
                    .iter()
                    .find(|it| Target::Marker(it.name) == query.target)
                    .map(|it| it.radius)
            };
            Ok(found.map(|found| Place { found, radius: radius(found) }))
        })
    };
    let state = match query {
        Ok(query) => State::Running(query.clone(), run(query)),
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
        &State::Done(_, Some(place)) => {
            let Found { at, distance, resolution } = place.found;
            let title = match distance {
                0.0 => format!("Already at {name}"),
                _ => format!("Nearest {name}: {} away", length(distance)),
            };
            ui.label(RichText::new(title).strong());
            weak(ui, format!("The search was {}.", describe_resolution(resolution)));
            if ui.link(format!("x {}, z {}", at.x, at.z)).on_hover_text("Fly there again").clicked()
            {
                fly(scene, out, &place);
            }
        }
    }
}

pub fn draw_pin(painter: &Painter, places: &Places, view: &View) {
    if let Some((name, State::Done(_, Some(place)))) = &places.latest {
        let px = view.px_of(Position::centre(place.found.at));
        // Further off, it would not fit a float.
        if px.length() < 1e6 {
            let at = to_point(painter.ctx(), px);
            painter.circle_filled(at, 9.0, Color32::from_black_alpha(90));
            painter.circle(at, 5.5, ACCENT, (2.0, Color32::WHITE));
            tag(painter, at, display_name(name));
        }
    }
}
