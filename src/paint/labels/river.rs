//! Lays a river's name along its course, once in each stretch.

use super::lettering::{Line, Print};
use super::{sheet::Sheet, styles};
use crate::math::{coords::Block, position::Position};
use glam::DVec2;
use std::sync::Arc;

/// A name comes again after at least this many points.
const REPEAT_POINTS: f64 = 420.0;
/// From the river to the middle of the letters, and how much further a meander may push them.
const OFFSET_POINTS: f64 = 8.0;
const DETOUR_POINTS: f64 = 9.0;
/// The most that a name turns from end to end, in degrees.
const SHARPEST: f64 = 55.0;
/// Where in a stretch a name is tried, in eighths from its middle.
const TRIES: [i64; 7] = [0, 1, -1, 2, -2, 3, -3];
/// A name's shape changes only this often for each level of zoom, so that its picture can be kept.
const SHAPES_A_LEVEL: f64 = 8.0;

/// For each stretch, an index that stays as the zoom changes, and the forms that the name can take there.
pub fn stretches(
    name: &Arc<str>,
    width_px: f64,
    course: &[Block],
    sheet: &Sheet,
) -> Vec<(usize, Vec<(Position, Print)>)> {
    let px_per_block =
        (-(sheet.projection.survey.zoom * SHAPES_A_LEVEL).round() / SHAPES_A_LEVEL).exp2();
    let points: Vec<DVec2> = course
        .iter()
        .map(|it| {
            DVec2::new((it.x - course[0].x) as f64, (it.z - course[0].z) as f64) * px_per_block
        })
        .collect();
    let cell_px =
        points.array_windows().map(|[a, b]| (*b - *a).abs().max_element()).fold(f64::MAX, f64::min);
    let stride = ((REPEAT_POINTS * sheet.pixels_per_point / cell_px) as usize).next_power_of_two();
    let form = |index: usize, side: f64| {
        if sheet.projection.lens().is_some() {
            // In perspective the course has another shape at every step, so the name stays level.
            let line = Line::level(
                name,
                styles::WATER,
                DVec2::NEG_Y * side * OFFSET_POINTS * sheet.pixels_per_point,
            );
            return Some((
                Position::centre(course[index]),
                Print::new(vec![line], sheet.pixels_per_point),
            ));
        }
        let (centre, angle, bend) = arc(&points, index, width_px, side * sheet.pixels_per_point)?;
        let line = Line {
            angle,
            bend,
            text: name.clone(),
            ..Line::level("", styles::WATER, centre - points[index])
        };
        Some((Position::centre(course[index]), Print::new(vec![line], sheet.pixels_per_point)))
    };
    let stretch = |middle: usize| {
        let tries = TRIES.map(|eighths| {
            middle.checked_add_signed((eighths * stride.min(points.len()) as i64 / 8) as isize)
        });
        let forms = tries
            .into_iter()
            .flatten()
            .filter(|it| *it < points.len())
            .flat_map(|index| [1.0, -1.0].map(|side| form(index, side)));
        (middle, forms.flatten().collect())
    };
    (points.len() / 2 % stride..points.len()).step_by(stride).map(stretch).collect()
}

/// The centre, angle and bend of an arc of some width beside the course at an index, if it is smooth enough
/// there. `side` is the pixels to a point, and negative for under the river.
fn arc(points: &[DVec2], index: usize, width_px: f64, side: f64) -> Option<(DVec2, i16, i16)> {
    let is_far = |at: &usize| points[*at].distance(points[index]) >= width_px / 2.0;
    let (first, last) = ((0..index).rev().find(is_far)?, (index..points.len()).find(is_far)?);
    let chord = points[last] - points[first];
    // Text reads from left to right.
    let along = chord.normalize_or_zero() * if chord.x < 0.0 { -1.0 } else { 1.0 };
    let (middle, half) = (points[first].midpoint(points[last]), chord.length() / 2.0);
    let local: Vec<DVec2> = points[first..=last]
        .iter()
        .map(|it| DVec2::new(along.dot(*it - middle), along.perp_dot(*it - middle)))
        .collect();
    // The parabola through both ends that fits best lies this far under the chord's middle.
    let shape = |it: &DVec2| 1.0 - (it.x / half).powi(2);
    let sag = local.iter().map(|it| it.y * shape(it)).sum::<f64>()
        / local.iter().map(|it| shape(it).powi(2)).sum::<f64>().max(1e-9);
    let detour = local.iter().map(|it| (sag * shape(it) - it.y) / side).fold(0.0, f64::max);
    let bend = (-2.0 * sag * width_px / (half * half)).to_degrees();
    let centre = middle + along.perp() * (sag - side * (OFFSET_POINTS + detour));
    (half > 0.4 * width_px && bend.abs() <= SHARPEST && detour <= DETOUR_POINTS).then_some((
        centre,
        along.to_angle().to_degrees().round() as i16,
        bend.round() as i16,
    ))
}
