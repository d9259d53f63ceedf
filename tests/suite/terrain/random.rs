//! Seeded terrain worlds that reach the ends of every range.

use super::terrain;
use crate::worlds::{LANDMARKS, edgy, region_around};
use fastrand::Rng;
use vastmap::internals::schema::Type;
use vastmap::internals::terrain::{KIND, shapes::LONGEST_SEGMENT};
use vastmap::internals::terrain::{biome_keys::MAX_ENTRIES, keys::MAX_SEGMENTS};
use vastmap::{Block, Region, WORLD_LIMIT, World};

/// How many of them are compared on a GPU.
#[cfg(feature = "app")]
pub const CASES: u64 = 24;
const TABLES: [&str; 12] = [
    "continents",
    "ranges",
    "relief",
    "shaping",
    "gullies",
    "temperature",
    "humidity",
    "wind",
    "climate",
    "classifier",
    "clearings",
    "cities",
];
const SHARE: [f64; 2] = [0.0, 1.0];
const METRES: [f64; 2] = [-12_000.0, 12_000.0];
const AXES: [(&str, [f64; 2]); 4] =
    [("height", METRES), ("temperature", SHARE), ("humidity", SHARE), ("slope", [0.0, 90.0])];

pub struct Case {
    pub settings: String,
    pub world: World,
    /// Where its shapes lie, or a city if it has one nearby.
    pub focus: Block,
}

impl Case {
    pub fn new(number: u64) -> Self {
        let mut writer = Writer { rng: Rng::with_seed(number), lines: Vec::new() };
        let focus = writer.place();
        writer.write(number as usize, focus);
        let settings = writer.lines.join("\n");
        let world = terrain(&settings);
        let corner = |by: i64| Block::new(inside(focus.x + by), inside(focus.z + by));
        let cities = world.markers(corner(-6000), corner(6000)).unwrap();
        Self { focus: cities.first().map_or(focus, |city| city.at), settings, world }
    }

    pub fn region(&self, level: u8, width: u32, height: u32) -> Region {
        region_around(level, self.focus.x, self.focus.z, width, height)
    }
}

fn inside(coordinate: i64) -> i64 {
    coordinate.clamp(-WORLD_LIMIT, WORLD_LIMIT)
}

fn numbers_of(table: &str) -> Vec<(String, [f64; 2], bool)> {
    numbers(table, Type::Table(KIND.keys).inner(table).unwrap())
}

/// The keys under a field that take a number, with their ranges. Coordinates are left out.
fn numbers(path: &str, ty: Type) -> Vec<(String, [f64; 2], bool)> {
    match ty {
        Type::Decimal(min, max) => vec![(path.into(), [min, max], false)],
        Type::Integer(min, max) if max < WORLD_LIMIT => {
            vec![(path.into(), [min as f64, max as f64], true)]
        }
        Type::Table(fields) => {
            fields.iter().flat_map(|it| numbers(&format!("{path}.{}", it.key), it.ty)).collect()
        }
        _ => Vec::new(),
    }
}

struct Writer {
    rng: Rng,
    lines: Vec<String>,
}

impl Writer {
    fn write(&mut self, case: usize, focus: Block) {
        self.lines.push(format!("seed = '{}'", self.rng.u64(..)));
        // Some tables keep their defaults, or nearly every world would be all sea or all cliff.
        for (index, table) in TABLES.iter().enumerate().filter(|_| case % 6 != 5) {
            if case < 2 || !(index + case).is_multiple_of(3) {
                for (key, range, is_whole) in numbers_of(table) {
                    let value = range.get(case).copied().unwrap_or_else(|| self.number(range));
                    self.set(&key, if is_whole { value.round() } else { value });
                }
            }
        }
        self.cities(case);
        self.set("relief.noise", ["'simplex'", "'perlin'", "'value'"][case % 3]);
        self.set("erosion.mode", if case % 5 == 4 { "'none'" } else { "'fast'" });
        self.set("chunks.size", [32, 16, 50][case / 2 % 3]);
        let (equator, span) = (self.place().z, [256, 64_000, 1 << 40, i64::MAX][case % 4]);
        self.set("temperature.equator", equator);
        let pole = equator.saturating_add(if equator > 0 { -span } else { span });
        self.set("temperature.pole", inside(pole));
        let shapes = self.shapes([3, 0, MAX_SEGMENTS, 8, 1][case % 5], focus);
        self.set("shapes", shapes);
        self.classifier(case);
    }

    fn set(&mut self, key: &str, value: impl ToString) {
        self.lines.push(format!("{key} = {}", value.to_string()));
    }

    fn get(&self, key: &str) -> Option<f64> {
        self.lines
            .iter()
            .rev()
            .find_map(|it| it.strip_prefix(key)?.strip_prefix(" = ")?.parse().ok())
    }

    /// Wide ranges are spread evenly over their orders of magnitude.
    fn number(&mut self, [min, max]: [f64; 2]) -> f64 {
        let share = edgy(&mut self.rng, 0.0, 1.0);
        match share {
            1.0 => max,
            _ if max < 1000.0 => min + (max - min) * share,
            _ if min < 0.0 => max * (2.0 * share - 1.0).powi(5),
            _ => min - 1.0 + (max - min + 1.0).powf(share),
        }
    }

    fn place(&mut self) -> Block {
        let [x, z] = [(); 2].map(|()| match self.rng.bool() {
            true => self.rng.choice(LANDMARKS).unwrap(),
            false => self.rng.i64(-WORLD_LIMIT..=WORLD_LIMIT),
        });
        Block::new(x, z)
    }

    fn list(&mut self, count: usize, mut item: impl FnMut(&mut Self) -> String) -> String {
        format!("[{}]", (0..count).map(|_| item(self)).collect::<Vec<_>>().join(", "))
    }

    /// Makes the keys that limit each other agree.
    fn cities(&mut self, case: usize) {
        let keys = ["spacing", "radius", "coldest", "hottest"];
        let [Some(spacing), Some(radius), Some(cold), Some(hot)] =
            keys.map(|key| self.get(&format!("cities.{key}")))
        else {
            return;
        };
        self.set("cities.radius", radius.min(f64::from(1 << (spacing as u32).ilog2()) / 8.0));
        if case >= 2 {
            let [cold, hot] = if case.is_multiple_of(2) { SHARE } else { [cold, hot] };
            self.set("cities.coldest", cold.min(hot));
            self.set("cities.hottest", cold.max(hot));
        }
    }

    fn shapes(&mut self, mut segments: usize, focus: Block) -> String {
        let mut shapes = Vec::new();
        while segments > 0 {
            let form = self.rng.choice(["island", "peak", "ridge", "valley"]).unwrap();
            let [radius, height, roughness] =
                [[16.0, 2e6], [0.0, 9000.0], SHARE].map(|range| self.number(range));
            let reach = [radius as i64, LONGEST_SEGMENT / 2][usize::from(self.rng.u8(..5) == 0)];
            let point = |it: &mut Self| {
                let ends =
                    |at: i64| inside(at + edgy(&mut it.rng, -reach as f64, reach as f64) as i64);
                format!("{:?}", [focus.x, focus.z].map(ends))
            };
            let is_path = ["ridge", "valley"].contains(&form);
            let steps = if is_path { self.rng.usize(1..=segments.min(9)) } else { 1 };
            let (key, place) =
                if is_path { ("path", self.list(steps + 1, point)) } else { ("at", point(self)) };
            let top =
                if form == "island" && segments.is_multiple_of(2) { "summit" } else { "height" };
            shapes.push(format!(
                "{{ shape = '{form}', {key} = {place}, radius = {radius}, {top} = {height}, \
                 roughness = {roughness} }}"
            ));
            segments -= steps;
        }
        format!("[{}]", shapes.join(", "))
    }

    fn biome(&mut self) -> String {
        format!("'b{}'", self.rng.choice([0, 1, 2, 3, 127, 128, 200, 253]).unwrap())
    }

    fn bounds(&mut self, range: [f64; 2]) -> String {
        let [a, b] = [(); 2].map(|()| self.number(range));
        match self.rng.u8(..3) {
            0 if a != b => format!("{{ above = {}, below = {} }}", a.min(b), a.max(b)),
            1 => format!("{{ above = {a} }}"),
            _ => format!("{{ below = {a} }}"),
        }
    }

    /// A rule or a point, with some of the axes.
    fn entry(&mut self, is_point: bool) -> String {
        let mut parts = vec![format!("biome = {}", self.biome())];
        for (axis, range) in AXES {
            let value = if is_point { self.number(range).to_string() } else { self.bounds(range) };
            parts.extend((self.rng.u8(..4) > 0).then(|| format!("{axis} = {value}")));
        }
        if is_point && self.rng.bool() {
            parts.push(format!("band = {}", self.bounds(METRES)));
        }
        format!("{{ {} }}", parts.join(", "))
    }

    fn band(&mut self, below: &str, side: usize) -> String {
        if self.rng.bool() {
            let grid = self.list(side, |it| it.list(side, Self::biome));
            return format!("{{ {below} grid = {grid} }}");
        }
        let polygons = self.list(side, |it| {
            let points =
                it.list(side.max(3), |it| format!("{:?}", [SHARE; 2].map(|r| it.number(r))));
            format!("{{ biome = {}, points = {points} }}", it.biome())
        });
        format!("{{ {below} polygons = {polygons} }}")
    }

    fn classifier(&mut self, case: usize) {
        let count = [12, MAX_ENTRIES, 1, 40, 5][case / 4 % 5];
        let (method, key, list) = match case % 4 {
            0 => ("'rules'", "rules", self.list(count, |it| it.entry(false))),
            1 => ("'nearest'", "points", self.list(count, |it| it.entry(true))),
            2 => {
                let limits = ["below = -12000,", "below = 0,", "below = 90,", "below = 12000,", ""];
                let bands = limits.map(|below| self.band(below, (count / 5).isqrt().max(1)));
                ("'whittaker'", "bands", format!("[{}]", bands.join(", ")))
            }
            _ => return,
        };
        let biome = |(name, id): (String, usize)| {
            format!(
                "{name} = {{ id = {id}, color = '#abc', density = {}, plants.oak = 1 }}",
                id % 6
            )
        };
        let named = (0..254).map(|id| (format!("b{id}"), id)).chain([("city".into(), 254)]);
        self.set("biomes", format!("{{ {} }}", named.map(biome).collect::<Vec<_>>().join(", ")));
        self.set("classifier.method", method);
        self.set(key, list);
    }
}

#[test]
fn the_first_two_worlds_have_every_number_at_one_end_of_its_range() {
    for end in 0..2 {
        let settings = Case::new(end as u64).settings;
        for (key, range, _) in TABLES.iter().flat_map(|table| numbers_of(table)) {
            let last = settings.lines().rfind(|line| line.starts_with(&format!("{key} = ")));
            assert_eq!(last, Some(&*format!("{key} = {}", range[end])));
        }
    }
}
