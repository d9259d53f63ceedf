//! A poster's legend: the signs, roads and colours that its picture has.

use super::{frame::TEXT, page::Page};
use crate::gpu::GpuError;
use crate::kind::style::Effect;
use crate::layer::{Encoding, color::opaque, scale};
use crate::math::coords::MAX_LEVEL;
use crate::paint::labels::lettering::triangle;
use crate::paint::labels::room::Area;
use crate::paint::labels::styles::{SUMMIT, Type};
use crate::paint::source::{Look, Source};
use crate::paint::{art, markers::Markers, roads::Class};
use crate::sampler::Sampler;
use crate::tiles::view::View;
use glam::DVec2;
use std::cmp::Reverse;
use tiny_skia::{IntSize, Pixmap};

const ROW: f64 = 19.0;
/// The width of a sign with the space after it, and the space around a column.
const SIGN: f64 = 34.0;
const PADDING: f64 = 16.0;
/// The most rows of a column. Ids that cover less of the picture than this share are left out.
const ROWS: usize = 8;
const LEAST_SHARE: f64 = 0.004;
/// The picture's ids are counted on about this many samples a side.
const COUNTED_SIDE: u32 = 256;

enum Sign {
    Badge(&'static str),
    Summit,
    Road(Class),
    Color([u8; 3]),
}

pub fn add(
    page: &mut Page,
    sampler: &mut Sampler,
    (source, look): (&Source, Look),
    view: &View,
    markers: &Markers,
) -> Result<(), GpuError> {
    let world = &source.world;
    let picture = Area { min: DVec2::ZERO, max: view.size_px.as_dvec2() };
    let is_shown = |kind: &&str| {
        markers.shown.iter().any(|it| {
            it.marker.name == *kind && picture.overlaps(&Area::around(it.centre_px, DVec2::ZERO))
        })
    };
    let mut signs: Vec<(Sign, String)> = world
        .marker_names()
        .into_iter()
        .filter(is_shown)
        .map(|kind| (Sign::Badge(world.icon_of(kind)), kind.into()))
        .collect();
    let roads = world
        .road_rules()
        .iter()
        .filter(|rule| markers.roads.iter().any(|it| it.0.kind == rule.name));
    signs.extend(roads.map(|rule| (Sign::Road(Class::of(rule.width)), rule.name.into())));
    signs.extend(
        (look.has(Effect::Labels) && world.heights().is_some())
            .then(|| (Sign::Summit, "summit".into())),
    );
    let colors = colors(sampler, source, look, view)?;
    let columns: Vec<&[(Sign, String)]> = signs
        .chunks(ROWS)
        .chain(colors.chunks(colors.len().div_ceil(colors.len().div_ceil(ROWS).max(1)).max(1)))
        .collect();
    let mut width_of = |column: &&[(Sign, String)]| {
        column.iter().map(|it| page.lettering.measure(&title(&it.1), TEXT).x).fold(0.0, f64::max)
            + SIGN
            + PADDING
    };
    let widths: Vec<f64> = columns.iter().map(&mut width_of).collect();
    let rows = columns.iter().map(|it| it.len()).max().unwrap_or(0) as f64;
    let card = page.card(
        DVec2::Y,
        DVec2::new(widths.iter().sum::<f64>().max(70.0) + PADDING, rows * ROW + 46.0),
    );
    page.text("LEGEND", Type { tracking: 24, ..TEXT }, card.min + DVec2::new(PADDING, 21.0), 0.0);
    let mut corner = card.min + DVec2::new(PADDING, 43.0);
    for (column, width) in columns.into_iter().zip(widths) {
        for (row, (sign, name)) in column.iter().enumerate() {
            let at = corner + DVec2::Y * row as f64 * ROW;
            draw(page, sign, at + DVec2::X * 12.0);
            page.text(&title(name), TEXT, at + DVec2::X * (SIGN - 2.0), 0.0);
        }
        corner.x += width;
    }
    Ok(())
}

fn title(name: &str) -> String {
    let mut letters = name.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect::<String>()
        .replace('_', " ")
}

/// The ids that cover the most of the picture, or steps through a layer of numbers.
fn colors(
    sampler: &mut Sampler,
    source: &Source,
    look: Look,
    view: &View,
) -> Result<Vec<(Sign, String)>, GpuError> {
    let Source { world, layer } = source;
    let level = (view.level() + (view.size_px.max_element() / COUNTED_SIDE).max(1).ilog2() as u8)
        .min(layer.max_level)
        .min(MAX_LEVEL);
    let samples =
        sampler.read(world.evaluator(), layer.over(view.region(level.max(view.level()), 0.0)))?;
    if layer.encoding != Encoding::Id {
        let (palette, entries) = (scale::palette(layer), scale::Scale::of(layer));
        let [low, high] =
            [samples.values().min(), samples.values().max()].map(|it| i64::from(it.unwrap_or(0)));
        let step = |index: i64| {
            let stored = (high - (high - low) * index / 5) as i32;
            let ([red, green, blue, _], value) =
                (opaque(palette.0[entries.entry(stored)]), f64::from(stored) * layer.scale());
            let digits = if (high - low) as f64 * layer.scale() < 50.0 { 2 } else { 0 };
            (Sign::Color([red, green, blue]), format!("{value:.digits$} {}", layer.unit))
        };
        return Ok((0..if low == high { 1 } else { 6 }).map(step).collect());
    }
    let (mut counts, mut labels, tint) = ([0_usize; 256], world.legend(layer), source.tints(look));
    samples.values().for_each(|id| counts[id as usize] += 1);
    labels.retain(|it| {
        counts[usize::from(it.id)] as f64 >= LEAST_SHARE * samples.region.samples() as f64
    });
    labels.sort_by_key(|it| Reverse(counts[usize::from(it.id)]));
    labels.truncate(2 * ROWS);
    labels.sort_by_key(|it| it.id);
    Ok(labels
        .into_iter()
        .map(|it| (Sign::Color(tint.as_ref().map_or(it.color, |tint| tint(it.id))), it.name))
        .collect())
}

fn draw(page: &mut Page, sign: &Sign, at: DVec2) {
    let solid = |[red, green, blue]: [u8; 3]| [red, green, blue, 255];
    match *sign {
        Sign::Badge(kind) => {
            let ((shape, color), side) =
                (art::BADGES[art::badge_index(kind)], (16.0 * page.scale).round() as u32);
            let picture = IntSize::from_wh(side, side)
                .and_then(|size| Pixmap::from_vec(art::draw(shape, color, side), size));
            picture.into_iter().for_each(|it| page.picture(at, it));
        }
        Sign::Summit => {
            page.fill(triangle((at * page.scale).as_vec2(), page.scale as f32), SUMMIT.ink)
        }
        Sign::Road(class) if class.is_dashed() => {
            for dash in [-9.0, 0.0, 9.0] {
                page.rectangle(
                    Area::around(at + DVec2::X * dash, DVec2::new(3.0, 0.6)),
                    solid(class.surface),
                );
            }
        }
        Sign::Road(Class { edge, surface, points }) => {
            page.rectangle(Area::around(at, DVec2::new(12.0, points[0] / 2.0 + 1.0)), solid(edge));
            page.rectangle(Area::around(at, DVec2::new(12.0, points[0] / 2.0)), solid(surface));
        }
        Sign::Color(color) => {
            let area = Area::around(at, DVec2::new(12.0, 6.0));
            page.rectangle(area, solid(color));
            page.border(area, 0.5, [92, 78, 64, 255]);
        }
    }
}
