//! Measures by which geomorphologists compare landscapes, for a world or a real elevation model.

pub mod elevations;
mod geomorphons;
pub mod geotiff;
mod network;

use crate::error::Error;
use crate::math::coords::Region;
use crate::world::{World, check_region};
use elevations::Elevations;
use network::Network;
use serde::Serialize;

/// Streams that drain fewer km² are hillsides, or too short for the samples to show.
const MIN_CHANNEL_AREA: f64 = 0.2;
/// A channel's gradient is taken over this many samples.
const GRADIENT_STEPS: usize = 6;
/// A lowland river falls less than this.
const LOWLAND_GRADIENT: f64 = 0.002;
/// Sinuosity is taken over reaches of this many widths, which hold about three loops.
const REACH_WIDTHS: f64 = 60.0;

/// A measure is `None` where the land has too little of what it measures.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Measures {
    /// How a stream's length grows with the area that it drains.
    pub hack_exponent: Option<f64>,
    /// How a channel's gradient falls with the area that it drains.
    pub concavity: Option<f64>,
    pub ridges_and_valleys: Option<f64>,
    /// The share of the land that lies over 10 cm under its way out.
    pub pits: Option<f64>,
    /// The length of lowland rivers over the straight way.
    pub sinuosity: Option<f64>,
}

/// Measures a real elevation model.
pub fn measure(land: &Elevations) -> Measures {
    measure_with(land, None)
}

/// Measures a region of a world with relief. A river counts with its surface, as a survey sees it.
pub fn survey(world: &World, region: Region) -> Result<Measures, Error> {
    check_region(world.layer("water_level")?, region)?;
    let ids = |name: &str| {
        let mut ids = vec![0_u8; region.samples()];
        world.fill(name, region, &mut ids).map(|()| ids)
    };
    let numbers = |name: &str| {
        let (mut stored, scale) = (vec![0_i32; region.samples()], world.layer(name)?.scale());
        world.fill(name, region, &mut stored)?;
        Ok::<Vec<f64>, Error>(stored.into_iter().map(|it| f64::from(it) * scale).collect())
    };
    let kinds = world.layer("water_kind")?.labels();
    let is_still = |id: u8| matches!(&*kinds[usize::from(id)].name, "sea" | "lake");
    let dry = |(height, id): (f64, u8)| if is_still(id) { f64::NAN } else { height };
    let land = Elevations {
        heights: numbers("water_level")?.into_iter().zip(ids("water_kind")?).map(dry).collect(),
        width: region.width as usize,
        spacing: [2_f64.powi(region.level.into()); 2],
    };
    // At other levels, `flow` does not lead from one sample to the next.
    let simulated = world.layer("flow").map(|it| it.finest_level..=it.max_level);
    let rivers = if simulated.is_ok_and(|levels| levels.contains(&region.level)) {
        Some(Network::of_layers(&land, &ids("flow")?, numbers("drainage")?))
    } else {
        None
    };
    Ok(measure_with(&land, rivers.as_ref()))
}

/// `rivers` are a world's own. Without them, sinuosity is that of the streams that the heights give.
fn measure_with(land: &Elevations, rivers: Option<&Network>) -> Measures {
    let (network, filled) = Network::routed(land);
    let dry: Vec<usize> = (0..filled.len()).filter(|at| !land.heights[*at].is_nan()).collect();
    let is_pit = |at: usize| filled[at] - land.heights[at] > 0.1;
    let (lengths, is_whole) = network.lengths(land);
    let channels =
        || dry.iter().filter(|at| is_whole[**at] && network.areas[**at] >= MIN_CHANNEL_AREA);
    let gradient = |&at: &usize| {
        let path: Vec<usize> = network.downstream(at).take(GRADIENT_STEPS + 1).collect();
        let length: f64 = path.windows(2).map(|pair| land.distance(pair[0], pair[1])).sum();
        let fall = land.heights[at] - land.heights[*path.get(GRADIENT_STEPS)?];
        (fall > 0.0 && !is_pit(at)).then_some((network.areas[at], fall / length))
    };
    let share = |count: usize| (!dry.is_empty()).then(|| count as f64 / dry.len() as f64);
    Measures {
        hack_exponent: exponent(channels().map(|at| (network.areas[*at], lengths[*at]))),
        concavity: exponent(channels().filter_map(gradient)).map(|it| -it),
        ridges_and_valleys: geomorphons::ridges_and_valleys(land),
        pits: share(dry.iter().filter(|at| is_pit(**at)).count()),
        sinuosity: sinuosity(land, rivers.unwrap_or(&network)),
    }
}

/// The power of the area that fits the values best. Each doubling of the area counts once, by its
/// median, so that the many small streams do not outweigh the few rivers.
fn exponent(points: impl Iterator<Item = (f64, f64)>) -> Option<f64> {
    let mut bins = vec![[Vec::new(), Vec::new()]; 128];
    for (area, value) in points {
        let [areas, values] = &mut bins[(area / MIN_CHANNEL_AREA).log2() as usize];
        areas.push(area.ln());
        values.push(value.ln());
    }
    bins.retain(|bin| bin[0].len() >= 30);
    let points: Vec<[f64; 2]> = bins.into_iter().map(|bin| bin.map(median)).collect();
    let mean =
        |of: &dyn Fn(&[f64; 2]) -> f64| points.iter().map(of).sum::<f64>() / points.len() as f64;
    let [x, y] = [mean(&|it| it[0]), mean(&|it| it[1])];
    (points.len() >= 4)
        .then(|| mean(&|it| (it[0] - x) * (it[1] - y)) / mean(&|it| (it[0] - x).powi(2)))
}

fn median(mut values: Vec<f64>) -> f64 {
    let middle = values.len() / 2;
    *values.select_nth_unstable_by(middle, f64::total_cmp).1
}

/// The median over the reaches of slow rivers. A river counts as 2 m wide at 1 km², and only
/// those are taken whose loops span a dozen samples.
fn sinuosity(land: &Elevations, rivers: &Network) -> Option<f64> {
    let reach = |at: usize| {
        let width = 2.0 * rivers.areas[at].sqrt();
        if width < land.spacing[0].max(land.spacing[1]) {
            return None;
        }
        // Chords of three samples, since the grid's own steps would make a straight river longer.
        let (mut length, mut last) = (0.0, at);
        for next in rivers.downstream(at).step_by(3).skip(1) {
            (length, last) = (length + land.distance(last, next), next);
            if length >= REACH_WIDTHS * width {
                let is_slow = land.heights[at] - land.heights[last] < LOWLAND_GRADIENT * length;
                return is_slow.then(|| length / land.distance(at, last));
            }
        }
        None
    };
    let reaches: Vec<f64> = (0..land.heights.len()).filter_map(reach).collect();
    (reaches.len() >= 30).then(|| median(reaches))
}
