//! The names that a view could show at its zoom, each with its rank and the forms that it can take.

use super::lettering::{Lettering, Line, Print, TRIANGLE_POINTS};
use super::styles::{self, Type};
use super::{river, sheet::Sheet};
use crate::math::hash::hash_bytes;
use crate::math::{coords::Block, position::Position};
use crate::paint::badges::Badge;
use crate::paint::districts::{Districts, Sought};
use crate::world::features::Feature;
use crate::world::geography::{LandKind, Tier};
use glam::DVec2;
use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

/// A marker is named once its squares are this wide on screen.
const NAMED_POINTS: f64 = 40.0;
/// A lake or a bay is named once it reaches this far on screen.
const SMALLEST_WATER_POINTS: f64 = 10.0;
/// Between a sign and its name.
const GAP_POINTS: f64 = 3.0;
/// Where a name can lie from its sign, the best first.
const SIDES: [[f64; 2]; 8] = [
    [1.0, 0.0],
    [-1.0, 0.0],
    [0.0, -1.0],
    [0.0, 1.0],
    [1.0, -1.0],
    [1.0, 1.0],
    [-1.0, -1.0],
    [-1.0, 1.0],
];

/// What comes first when names compete for room.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    City,
    Sea,
    Settlement,
    Water,
    Summit,
    Region,
    Site,
    River,
}

pub struct Candidate {
    pub id: u64,
    /// A river's labels share this.
    pub feature: u64,
    pub name: Arc<str>,
    /// The least comes first.
    pub rank: (Class, i64),
    /// Each with its anchor, the best first. There is at least one.
    pub forms: Vec<(Position, Print)>,
}

fn id_of(kind: &str, at: Block) -> u64 {
    hash_bytes(&[kind.as_bytes(), &at.x.to_le_bytes(), &at.z.to_le_bytes()].concat())
}

/// How wide a tier's squares are on screen while its names show, in points.
fn shown_between(tier: Tier) -> RangeInclusive<f64> {
    match tier.kind {
        LandKind::Summit | LandKind::Bay | LandKind::Lake => 120.0..=f64::MAX,
        // Closer than this, its rough course strays too far from the water.
        LandKind::River => 120.0..=1500.0,
        LandKind::Region => 200.0..=1100.0,
        LandKind::Sea => 250.0..=f64::MAX,
    }
}

pub fn all(
    districts: &mut Districts,
    badges: &[Badge],
    sheet: &Sheet,
    margin_px: f64,
    lettering: &mut Lettering,
) -> Vec<Candidate> {
    let (world, mut setter, mut seen) =
        (districts.world.clone(), Setter { sheet, lettering }, HashSet::new());
    let buildings =
        |badge: &Badge| badge.grid.place.map(|kind| world.feature_rules().builders[kind].count);
    let mut all: Vec<Candidate> =
        badges.iter().filter_map(|it| setter.marker(it, buildings(it))).collect();
    for tier in world.tiers() {
        if shown_between(tier).contains(&setter.points(tier.side())) {
            let fetched =
                districts.under(Sought::Landmarks(tier), &sheet.projection.survey, margin_px);
            let unseen = fetched
                .iter()
                .flat_map(|it| &it.landmarks)
                .filter(|it| seen.insert(id_of(it.kind, it.at)));
            unseen.for_each(|feature| all.extend(setter.landmark(tier.kind, feature)));
        }
    }
    all.retain(|it| !it.forms.is_empty());
    all
}

struct Setter<'a> {
    sheet: &'a Sheet<'a>,
    lettering: &'a mut Lettering,
}

impl Setter<'_> {
    fn points(&self, blocks: u32) -> f64 {
        f64::from(blocks)
            / self.sheet.projection.survey.blocks_per_px()
            / self.sheet.pixels_per_point
    }

    /// `buildings` is `None` for a city.
    fn marker(&mut self, badge: &Badge, buildings: Option<usize>) -> Option<Candidate> {
        let (name, marker) = (
            badge.name.clone().filter(|_| self.points(badge.grid.spacing) >= NAMED_POINTS)?,
            badge.marker,
        );
        let (class, style) = match buildings {
            None | Some(30..) => (Class::City, styles::CITY),
            Some(0) if marker.radius < 50 => (Class::Site, styles::SITE),
            Some(_) => (Class::Settlement, styles::VILLAGE),
        };
        // Once the place itself shows, its name stands in its middle.
        let prints = match badge.opacity > 0.0 {
            true => {
                self.beside(&[(&name, style)], badge.width_px / self.sheet.pixels_per_point / 2.0)
            }
            false => vec![self.print(
                &[(&name, Type { size: style.size * 5 / 4, ..style })],
                DVec2::ZERO,
                0.0,
            )],
        };
        let (id, anchor) = (id_of(marker.name, marker.at), Position::centre(marker.at));
        Some(Candidate {
            id,
            feature: id,
            name,
            rank: (class, -i64::from(marker.radius)),
            forms: prints.into_iter().map(|it| (anchor, it)).collect(),
        })
    }

    fn landmark(&mut self, kind: LandKind, feature: &Feature) -> Vec<Candidate> {
        let (name, radius) = (
            Arc::<str>::from(feature.name.as_deref().unwrap_or_default()),
            self.points(feature.radius),
        );
        let (id, size) = (id_of(feature.kind, feature.at), -i64::from(feature.radius));
        let (rank, prints) = match kind {
            LandKind::River => {
                let width_px =
                    self.lettering.measure(&name, styles::WATER).x * self.sheet.pixels_per_point;
                let stretch = |(index, forms): (usize, _)| Candidate {
                    id: id.wrapping_add(index as u64),
                    feature: id,
                    name: name.clone(),
                    rank: (Class::River, size),
                    forms,
                };
                return river::stretches(&name, width_px, &feature.course, self.sheet)
                    .into_iter()
                    .map(stretch)
                    .collect();
            }
            LandKind::Summit => {
                let height = feature.height.unwrap_or(0.0).round();
                let mut prints = self.beside(
                    &[(&name, styles::SUMMIT), (&format!("{height} m"), styles::SUMMIT_HEIGHT)],
                    TRIANGLE_POINTS.into(),
                );
                prints.iter_mut().for_each(|print| print.has_triangle = true);
                ((Class::Summit, -height as i64), prints)
            }
            LandKind::Lake | LandKind::Bay if radius < SMALLEST_WATER_POINTS => return Vec::new(),
            LandKind::Lake => ((Class::Water, size), self.over(&name, styles::WATER, radius)),
            LandKind::Bay => ((Class::Water, size), self.over(&name, styles::BAY, radius)),
            LandKind::Sea => {
                ((Class::Sea, size), self.over(&name.to_uppercase(), styles::SEA, radius))
            }
            LandKind::Region => {
                ((Class::Region, size), self.over(&name.to_uppercase(), styles::REGION, radius))
            }
        };
        vec![Candidate {
            id,
            feature: id,
            name,
            rank,
            forms: prints.into_iter().map(|it| (Position::centre(feature.at), it)).collect(),
        }]
    }

    /// The forms of a name beside a sign with a radius in points.
    fn beside(&mut self, lines: &[(&str, Type)], radius: f64) -> Vec<Print> {
        let half = self.size(lines) / 2.0;
        let form = |side: [f64; 2]| {
            let side = DVec2::from(side);
            self.print(
                lines,
                side * half + side.normalize() * (radius + GAP_POINTS + 2.0 * side.y.abs()),
                side.x,
            )
        };
        SIDES.map(form).into()
    }

    /// The forms of the name of an area with a radius in points: in one line if that fits, and moved aside if it must be.
    fn over(&mut self, name: &str, style: Type, radius: f64) -> Vec<Print> {
        let halves = name.rsplit_once(' ').map(|(first, last)| vec![(first, style), (last, style)]);
        let fits = self.lettering.measure(name, style).x < 2.0 * radius;
        let shapes: Vec<_> = fits
            .then(|| vec![(name, style)])
            .into_iter()
            .chain([halves.unwrap_or(vec![(name, style)])])
            .collect();
        let steps = [0.0, 0.25, 0.5, 0.75].into_iter().flat_map(|share| {
            SIDES
                .into_iter()
                .take(if share == 0.0 { 1 } else { 8 })
                .map(move |it| DVec2::from(it).normalize() * share)
        });
        let shifts: Vec<DVec2> = steps.map(|it| it * radius.clamp(24.0, 160.0)).collect();
        shifts
            .into_iter()
            .flat_map(|shift| shapes.iter().map(move |it| (it, shift)))
            .map(|(lines, shift)| self.print(lines, shift, 0.0))
            .collect()
    }

    /// Of lines under each other, in points.
    fn size(&mut self, lines: &[(&str, Type)]) -> DVec2 {
        let width = lines.iter().map(|it| self.lettering.measure(it.0, it.1).x).fold(0.0, f64::max);
        DVec2::new(
            width,
            lines.iter().map(|it| line_height(it.1)).sum::<f64>() - 0.3 * line_height(lines[0].1),
        )
    }

    /// Lines under each other around a centre in points. With a `side` of 1 their left ends align, and with -1 their right.
    fn print(&mut self, lines: &[(&str, Type)], centre: DVec2, side: f64) -> Print {
        let (width, mut top) = (
            self.size(lines).x,
            centre.y - lines.iter().map(|it| line_height(it.1)).sum::<f64>() / 2.0,
        );
        let line = |&(text, style): &(&str, Type)| {
            let slack = width - self.lettering.measure(text, style).x;
            top += line_height(style);
            Line::level(
                text,
                style,
                DVec2::new(centre.x - side * slack / 2.0, top - line_height(style) / 2.0)
                    * self.sheet.pixels_per_point,
            )
        };
        Print::new(lines.iter().map(line).collect(), self.sheet.pixels_per_point)
    }
}

/// In points. Spaced letters need more room between their lines too.
fn line_height(style: Type) -> f64 {
    f64::from(style.size) / 10.0 * (1.05 + f64::from(style.tracking) / 100.0)
}
