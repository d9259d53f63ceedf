//! Finds the nearest biome, city or structure to the middle of the view, and flies there.

use super::{Task, WIDTH, chip, progress, start};
use crate::gpu::GpuError;
use crate::math::position::Position;
use crate::search::{describe_resolution, find, share_done};
use crate::viewer::design::ruler::{length, tag};
use crate::viewer::panels::theme::{ACCENT, WARNING, spoken};
use crate::viewer::{actions::Action, panels::field_id, polling::poll, tools::Tool};
use crate::viewer::{app::App, controls::to_point, launch::Sight};
use crate::world::find::{Found, PlaceQuery, Target, names};
use egui::{Color32, Context, Key, Painter, RichText, TextEdit, Ui};
use indicatif::HumanCount;

/// What lies between the field and the names keeps this height, so that no name moves.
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
    /// Of a marker.
    radius: Option<u32>,
}

/// Drops what belongs to another world, and flies to what has been found.
pub fn follow(ctx: &Context, app: &mut App) {
    let latest = &mut app.tools.search.places.latest;
    match latest {
        Some((_, State::Running(query, _) | State::Done(query, _)))
            if query.world != app.source.world =>
        {
            *latest = None;
        }
        Some((name, State::Running(query, task))) => match poll(ctx, task).map(|ended| ended?) {
            Some(Ok(place)) => {
                *latest = Some((name.clone(), State::Done(query.clone(), place)));
                place.inspect(|place| fly(app, place));
            }
            Some(Err(error)) => *latest = Some((name.clone(), State::Refused(error.to_string()))),
            None => {}
        },
        _ => {}
    }
}

fn fly(app: &mut App, place: &Place) {
    let zoom = match place.radius {
        Some(radius) => (f64::from(radius) / MARKER_PX).log2().ceil(),
        None => app.camera.view.zoom.min(app.source.world.looks().opening_level.into()),
    };
    app.fly(&Sight { at: Some(place.found.at), zoom: Some((-zoom).exp2()), ..Sight::default() });
}

fn begin(app: &mut App, name: &str) {
    let (world, from) = (&app.source.world, app.camera.view.centre.moved(0.0, 0.0).block);
    let query =
        Target::named(world, name).and_then(|it| PlaceQuery::new(world, it, from, u64::MAX));
    let run = |query: PlaceQuery| {
        start(&app.hardware, move |sampler, link| {
            let found = find(sampler, &query, &mut |passed| *link.progress() = passed)?;
            let radius = |found: Found| {
                let is_marker = matches!(query.target, Target::Marker(_));
                let markers = is_marker.then(|| query.world.markers(found.at, found.at))?;
                Some(markers.ok()?.first()?.radius)
            };
            Ok(found.map(|found| Place { found, radius: radius(found) }))
        })
    };
    let state = match query {
        Ok(query) => State::Running(query.clone(), run(query)),
        Err(error) => State::Refused(error.to_string()),
    };
    app.tools.search.places.latest = Some((name.to_owned(), state));
}

pub fn show(ui: &mut Ui, app: &mut App, has_just_opened: bool) {
    let (world, places) = (app.source.world.clone(), &mut app.tools.search.places);
    let action = Action::Tool(Tool::Search);
    let field = TextEdit::singleline(&mut places.typed)
        .id(field_id(action))
        .hint_text("Type or pick a name");
    let had_focus = ui.memory(|memory| memory.has_focus(field_id(action)));
    ui.add(field.desired_width(WIDTH).margin(egui::vec2(7.0, 4.0)));
    if has_just_opened {
        app.fields.focus(ui.ctx(), action);
    }
    let plain = |name: &str| spoken(name.trim()).to_lowercase();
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
        report(ui, app);
    });
    ui.separator();
    let legend = app.legend(&world.layers()[0]);
    let places = &mut app.tools.search.places;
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
        begin(app, &name);
        ui.ctx().request_repaint();
    }
}

fn report(ui: &mut Ui, app: &mut App) {
    let weak = |ui: &mut Ui, text: String| drop(ui.label(RichText::new(text).weak()));
    let Some((name, state)) = &app.tools.search.places.latest else {
        return weak(ui, "Flies to the nearest such place from the middle of the view.".into());
    };
    let name = spoken(name);
    match state {
        State::Refused(why) => {
            // The names that it goes on to list are below.
            let end = [" Known:", "; known:"].iter().find_map(|it| why.find(it));
            let first = &why[..end.unwrap_or(why.len())];
            ui.label(RichText::new(format!("Cannot search: {first}")).color(WARNING));
        }
        State::Running(query, task) => {
            let passed = *task.progress();
            ui.label(format!("Looking for {name}…"));
            if progress(ui, share_done(query, passed), format!("{} out", length(passed as f64))) {
                app.tools.search.places.latest = None;
            }
        }
        State::Done(query, None) => {
            let text = format!("No {name} within {}", length(query.within as f64));
            ui.label(RichText::new(text).color(WARNING));
            if query.coarsest() > 1 {
                weak(
                    ui,
                    format!(
                        "The furthest samples were {} blocks apart.",
                        HumanCount(query.coarsest())
                    ),
                );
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
                fly(app, &place);
            }
        }
    }
}

pub fn draw_pin(painter: &Painter, app: &App) {
    if let Some((name, State::Done(_, Some(place)))) = &app.tools.search.places.latest {
        let px = app.camera.view.px_of(Position::centre(place.found.at));
        // Further off, it would not fit a float.
        if px.length() < 1e6 {
            let at = to_point(painter.ctx(), px);
            painter.circle_filled(at, 9.0, Color32::from_black_alpha(90));
            painter.circle(at, 5.5, ACCENT, (2.0, Color32::WHITE));
            tag(painter, at, spoken(name));
        }
    }
}
