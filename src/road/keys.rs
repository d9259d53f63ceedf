//! The keys of a world file that join places by roads, and what they come to.

use crate::math::coords::level_within;
use crate::math::fixed::{ONE, quantize, sine};
use crate::math::hash::Key;
use crate::place::check::check_kind_name;
use crate::place::keys::{CITY, PlaceKeys};
use crate::schema::problems::{Problems, shorten};
use crate::schema::typed::{Named, Table, tables};
use crate::schema::{Field, TEXT, list, name::intern, node::Node, number, replacing};

/// No road is longer in a straight line, in metres.
const LONGEST: u32 = 49_152;
/// A road joins places up to this many of their squares apart. With two, most are left unjoined.
const SQUARES: u32 = 3;

pub const ROADS: Field = replacing(&RoadKeys::FIELD, 8)
    .described("Kinds of roads, each a network between kinds of places");

tables! {
    RoadKeys {
        between: Vec<String> = list(&TEXT, 8).required().naming("places") => "The kinds of places that it joins, and `city`";
        width: Option<f64> = number(1.0, 64.0, "m") => "How wide it is; 4 if left out";
        steepest: Option<f64> = number(2.0, 45.0, "degrees") => "The most that it climbs; 12 if left out";
        data: String = TEXT => "Any text, handed to your game";
    }
}

impl RoadKeys {
    pub fn width(&self) -> f64 {
        self.width.unwrap_or(4.0)
    }

    pub fn steepest(&self) -> f64 {
        self.steepest.unwrap_or(12.0)
    }
}

/// One kind of road in a world with a seed.
pub struct RoadRule {
    pub name: &'static str,
    pub between: Vec<&'static str>,
    /// In metres.
    pub width: f64,
    pub data: String,
    /// The side of the squares that own its roads, in blocks.
    pub side: u32,
    /// The tangent of its steepest climb, in fixed point.
    pub(super) grade: i64,
    pub(super) key: Key,
}

impl RoadRule {
    /// All the kinds of a checked file. `cities` is their spacing, in a world that has any.
    pub fn all(
        roads: &Named<RoadKeys>,
        places: &Named<PlaceKeys>,
        cities: Option<f64>,
        seed: u64,
    ) -> Vec<Self> {
        let spacing = |kind: &String| match places.get(kind) {
            Some(keys) => keys.count.is_none().then(|| keys.spacing()),
            None => cities.map(|it| 1 << level_within(it)),
        };
        // Kinds with a count have no spacing. Among themselves, any two may be joined.
        let ring = |kind: &String| Some((2 * places.get(kind)?.ring()[1]).div_ceil(SQUARES));
        let rule = |(name, keys @ RoadKeys { between, data, .. }): (&str, &RoadKeys)| {
            let (degrees, kinds) = (keys.steepest(), || between.iter());
            let side = kinds().filter_map(spacing).min().or(kinds().filter_map(ring).max());
            Self {
                name: intern(name),
                between: between.iter().map(|kind| intern(kind)).collect(),
                width: keys.width(),
                data: data.clone(),
                side: side.unwrap_or(LONGEST).clamp(32, LONGEST / SQUARES),
                grade: quantize(sine(degrees) / sine(90.0 - degrees), ONE as u32) - 1,
                key: Key::new(seed, &format!("roads.{name}")),
            }
        };
        roads.iter().map(rule).collect()
    }

    /// In a straight line, in blocks.
    pub(super) fn longest(&self) -> u32 {
        SQUARES * self.side
    }
}

pub fn check(world: &Node, problems: &mut Problems) {
    let mut known = world.get("places").names();
    let places = known.len();
    known.push(CITY);
    for (name, node) in world.get("roads").entries() {
        let (path, between) = (format!("roads.{}", shorten(name)), node.get("between"));
        check_kind_name(world, "a kind of road", name, node, problems);
        if known[..places].contains(&&**name) {
            problems.add(
                &node.key_origin,
                format!("`{path}` has the name of a kind of place"),
                "choose another",
            );
        }
        if between.items().is_empty() && !between.is_missing() {
            problems.add(
                &between.origin,
                format!("`{path}.between` is empty"),
                "name a kind of place",
            );
        }
        for (kind, item) in between.items().iter().filter_map(|it| Some((it.text()?, it))) {
            if !known.contains(&kind) {
                let message = format!("`{path}.between` cannot name `{}`", shorten(kind));
                problems.add_unknown(&item.origin, message, kind, &known);
            }
        }
    }
}
