//! The keys of a world file that describe styles of buildings, and what a kind of place builds of them.

use crate::chunk::surface::BuildingKind;
use crate::life::thousandths;
use crate::math::direction::length;
use crate::math::hash::below;
use crate::place::{check::check_kind_name, keys::PlaceKeys};
use crate::road::point::{PARTS, metres, parts};
use crate::schema::problems::{Problems, shorten};
use crate::schema::typed::{FromNode, Named, Table, choices, tables};
use crate::schema::{Field, TEXT, Type, check::check_order, name::intern, node::Node, replacing};

pub const STYLES: Field =
    replacing(&StyleKeys::FIELD, 32).described("Styles of buildings, for places to choose from");
const SIZE: Field = Field::new(Type::Size(1.0, 48.0), "m");

choices! {
    Shape { House = "house", Hut = "hut", Tower = "tower", Ruin = "ruin", Shrine = "shrine" }
}

tables! {
    StyleKeys {
        shape: Shape = Shape::FIELD => "How the map draws it; a house if left out";
        smallest: Option<[f64; 3]> = SIZE => "Its least size; that of its shape if left out";
        largest: Option<[f64; 3]> = SIZE => "Its greatest size; `smallest` if left out";
        data: String = TEXT => "Any text, handed to your game";
    }
}

#[derive(Clone)]
pub struct Style {
    pub name: &'static str,
    pub kind: BuildingKind,
    pub data: String,
    /// The least and the greatest, in parts.
    sizes: [[i64; 3]; 2],
}

impl Style {
    pub fn new(name: &str, keys: &StyleKeys) -> Self {
        let (kind, usual) = match keys.shape {
            Shape::House => (BuildingKind::House, [[6.0, 4.5, 5.0], [9.5, 7.0, 6.5]]),
            Shape::Hut => (BuildingKind::Hut, [[4.0, 3.0, 4.0], [5.5, 4.0, 5.5]]),
            Shape::Tower => (BuildingKind::Tower, [[5.0, 12.0, 5.0], [7.0, 18.0, 7.0]]),
            Shape::Ruin => (BuildingKind::Ruin, [[6.0, 7.0, 6.0], [9.0, 12.0, 8.0]]),
            Shape::Shrine => (BuildingKind::Shrine, [[4.0, 4.0, 4.0], [5.0, 5.0, 5.0]]),
        };
        let largest = keys.largest.or(keys.smallest).unwrap_or(usual[1]);
        let smallest =
            keys.smallest.unwrap_or([0, 1, 2].map(|axis| largest[axis].min(usual[0][axis])));
        Self {
            name: intern(name),
            kind,
            data: keys.data.clone(),
            sizes: [smallest, largest].map(|it| it.map(parts)),
        }
    }

    /// The size that a uniform 32-bit number picks, in parts.
    pub(super) fn grown(&self, uniform: u32) -> [i64; 3] {
        let [min, max] = self.sizes;
        [0, 1, 2].map(|axis| {
            min[axis] + i64::from(below(uniform, (max[axis] - min[axis] + 1).max(1) as u32))
        })
    }
}

/// The radius of the circle around a footprint.
pub(super) fn radius_of([width, _, depth]: [i64; 3]) -> i64 {
    length([width, depth]) / 2 + 1
}

/// What one kind of place builds.
pub struct Builder {
    pub count: usize,
    /// Each with its weight, which is not zero.
    styles: Vec<(Style, u32)>,
}

impl Builder {
    pub fn new(place: &PlaceKeys, all: &Named<StyleKeys>) -> Self {
        let weighed = |(name, weight): (&str, &f64)| {
            Some((Style::new(name, all.get(name)?), thousandths(*weight)))
        };
        let mut styles: Vec<_> =
            place.styles.iter().filter_map(weighed).filter(|it| it.1 > 0).collect();
        if styles.is_empty() {
            let plain = StyleKeys {
                shape: Shape::House,
                smallest: None,
                largest: None,
                data: String::new(),
            };
            styles.push((Style::new("house", &plain), 1));
        }
        Self { count: place.buildings as usize, styles }
    }

    pub(super) fn pick(&self, uniform: u32) -> &Style {
        let mut left = below(uniform, self.styles.iter().map(|it| it.1).sum());
        let picked =
            self.styles.iter().find(|it| left.checked_sub(it.1).map(|rest| left = rest).is_none());
        &picked.unwrap_or(&self.styles[0]).0
    }

    /// The mean radius of the footprints of its largest or its smallest buildings, in parts.
    fn mean_radius(&self, end: usize) -> i64 {
        let weighed = self
            .styles
            .iter()
            .map(|(style, weight)| radius_of(style.sizes[end]) * i64::from(*weight));
        weighed.sum::<i64>() / self.styles.iter().map(|it| i64::from(it.1)).sum::<i64>()
    }

    /// The length of street that its buildings need, with gaps between them, in parts.
    pub(super) fn frontage(&self) -> i64 {
        self.count as i64 * (self.mean_radius(1) + 2 * PARTS) * 3 / 2
    }

    /// How far from the centre of a place they stand, in metres.
    pub fn reach(&self, radius: u32) -> u32 {
        let widest = self.styles.iter().map(|it| radius_of(it.0.sizes[1])).max().unwrap_or(0);
        let needed =
            2 * widest + (self.mean_radius(1) + 2 * PARTS) * (7 * self.count as i64).isqrt();
        radius.min((needed / PARTS) as u32 + 8)
    }
}

pub fn check(world: &Node, problems: &mut Problems) {
    for (name, node) in world.get("styles").entries() {
        check_kind_name(world, "a style", name, node, problems);
        if ["places", "roads"].iter().any(|table| !world.get(table).named(name).is_missing()) {
            let message =
                format!("`styles.{}` has the name of a kind of place or road", shorten(name));
            problems.add(&node.key_origin, message, "choose another");
        }
        for axis in 0..3 {
            let keys = ["smallest", "largest"];
            let paths = keys.map(|key| format!("styles.{}.{key}.{axis}", shorten(name)));
            check_order(keys.map(|key| node.get(key).item(axis)), [&paths[0], &paths[1]], problems);
        }
    }
    let (known, styles) = (world.get("styles").names(), Named::from_node(world.get("styles")));
    for (name, node) in world.get("places").entries() {
        let (keys, path) = (PlaceKeys::read(node), format!("places.{}", shorten(name)));
        for (style, weight) in
            node.get("styles").entries().iter().filter(|it| !known.contains(&&*it.0))
        {
            let message = format!("`{path}.styles` cannot name `{}`", shorten(style));
            problems.add_unknown(&weight.key_origin, message, style, &known);
        }
        // Packed with no street, or in one ring around the green, they take this much.
        let builder = Builder::new(&keys, &styles);
        let [small, large] = [0, 1].map(|end| metres(builder.mean_radius(end)));
        let packed = small * (2.0 * f64::from(keys.buildings)).sqrt() + 6.0;
        let has_green =
            keys.buildings > 1
                || world.get("roads").entries().iter().any(|it| {
                    it.1.named("between").items().iter().any(|it| it.text() == Some(name))
                });
        let least = if has_green { packed.max(2.0 * large + 7.0) } else { packed };
        if keys.buildings > 0 && least > f64::from(keys.radius()) {
            let message =
                format!("`{path}.buildings` do not fit in a `radius` of {}", keys.radius());
            let help =
                format!("about {} m has room for {}", builder.reach(u32::MAX), keys.buildings);
            problems.add(&node.get("buildings").origin, message, help);
        }
    }
}
