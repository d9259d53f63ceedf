//! Simulated erosion: exactness, drainage, and what each setting does.

mod effects;
#[cfg(feature = "app")]
mod parity;
mod places;
#[cfg(feature = "app")]
mod realism;
mod rivers;
mod valleys;
mod water;
mod windows;

use crate::worlds::edgy;
use fastrand::Rng;
use std::sync::LazyLock;
use vastmap::internals::evaluator;
use vastmap::internals::graph::stage::Kernel;
use vastmap::internals::layer::plane::Plane;
use vastmap::internals::terrain::erosion::cell::{SINK, WAYS};
use vastmap::internals::terrain::planes::{self, DRAINAGE, GROUND, WATERS};
use vastmap::internals::terrain::waters::WaterKind;
use vastmap::internals::{load, world::load::preset_text};
use vastmap::{Block, Region, World};

/// Shared, so that its ancestors are made once.
static CONTINENTS: LazyLock<World> = LazyLock::new(|| continents(&[]));
/// In a range of that world.
const MOUNTAINS: Block = Block::new(1_000_000, 1_100_000);

fn continents(settings: &[&str]) -> World {
    with_settings("continents", settings)
}

/// The `terrain` preset's mountains under a pyramid of three levels.
fn small(settings: &[&str]) -> World {
    let simulated = ["erosion.mode=\"simulated\"", "erosion.coarsest=6", "erosion.finest=4"];
    with_settings("terrain", &[&simulated, settings].concat())
}

fn with_settings(preset: &str, settings: &[&str]) -> World {
    let settings: Vec<String> = settings.iter().map(|it| it.to_string()).collect();
    load(preset, preset_text(preset).unwrap().as_bytes(), &settings)
        .unwrap_or_else(|why| panic!("{why}"))
}

/// A pyramid of three levels with any allowed settings, over relief of its own size, and its finest level.
fn random_world(case: u64) -> (World, u8) {
    let rng = &mut Rng::with_seed(case);
    let finest = [3, 12, 6, 9, 4, 10][case as usize % 6];
    let cell = f64::from(4 << finest);
    let order = ["alternate", "hydraulic_first", "thermal_first"][case as usize % 3];
    let mut any = |min: f64, max: f64| edgy(rng, min, max);
    let settings = [
        format!("seed={case}"),
        format!(
            "erosion={{ mode = \"simulated\", finest = {finest}, coarsest = {}, order = \"{order}\" }}",
            finest + 2
        ),
        format!("erosion.strength={}", any(0.0, 2.0)),
        format!("erosion.passes={}", any(0.0, 64.0).round()),
        format!("erosion.uplift={}", any(0.0, 2.0)),
        format!("erosion.thermal_passes={}", any(0.0, 64.0).round()),
        format!("erosion.talus={}", any(5.0, 60.0)),
        format!("erosion.droplets={}", [4, 0, 1, 0][case as usize % 4]),
        format!(
            "rivers={{ source = 0.05, width = {}, meanders = {} }}",
            any(0.25, 4.0),
            any(0.0, 1.0)
        ),
        format!(
            "continents={{ period = {}, land = 0.8, depth = {} }}",
            150.0 * cell,
            any(0.0, 8000.0)
        ),
        format!("ranges.period={}", 90.0 * cell),
        format!("relief={{ period = {}, height = {}, warp = 0 }}", 30.0 * cell, any(0.0, 9000.0)),
        format!("shaping.terraces={}", any(0.0, 1.0)),
        format!(
            "wind={{ reach = {}, shadow = {}, lift = {} }}",
            20.0 * cell,
            any(0.0, 10.0),
            any(0.0, 10.0)
        ),
        format!(
            "shapes=[{{ shape = \"peak\", at = [0, 0], radius = {}, height = {} }}]",
            1.2 * cell,
            any(0.0, 9000.0)
        ),
    ];
    (with_settings("terrain", &settings.each_ref().map(String::as_str)), finest)
}

fn square(level: u8, at: Block, side: u32) -> Region {
    crate::worlds::region_around(level, at.x, at.z, side, side)
}

fn neighbours([x, z]: [i64; 2]) -> impl Iterator<Item = [i64; 2]> {
    WAYS[..8].iter().map(move |[dx, dz]| [x + i64::from(*dx), z + i64::from(*dz)])
}

/// The layers that a user exports, over one region.
struct Survey {
    region: Region,
    heights: Plane,
    slopes: Plane,
    water: Plane,
    flows: Plane,
    areas: Plane,
    kinds: Plane,
}

impl Survey {
    fn new(world: &World, region: Region) -> Self {
        let stages = evaluator(world).stages(&[GROUND, DRAINAGE, WATERS], region, Kernel::Tuned);
        let [ground, drained, waters] = &stages[..] else { unreachable!() };
        Self {
            region,
            heights: ground[planes::HEIGHT.index].clone(),
            slopes: ground[planes::SLOPE.index].clone(),
            water: ground[planes::WATER.index].clone(),
            flows: drained[planes::FLOW.index].clone(),
            areas: drained[planes::AREA.index].clone(),
            kinds: waters[planes::WATER_KIND.index].clone(),
        }
    }

    /// All but the outermost `inset`.
    fn cells(&self, inset: i64) -> impl Iterator<Item = [i64; 2]> + use<> {
        let Region { x, z, width, height, .. } = self.region;
        let columns = x + inset..x + i64::from(width) - inset;
        (z + inset..z + i64::from(height) - inset)
            .flat_map(move |z| columns.clone().map(move |x| [x, z]))
    }

    fn height(&self, [x, z]: [i64; 2]) -> f64 {
        f64::from(self.heights.at(x, z)) / 65536.0
    }

    /// Of the water, or of the ground where it is dry.
    fn surface(&self, [x, z]: [i64; 2]) -> f64 {
        f64::from(self.heights.at(x, z) + self.water.at(x, z)) / 65536.0
    }

    fn kind(&self, [x, z]: [i64; 2]) -> WaterKind {
        [WaterKind::None, WaterKind::Sea, WaterKind::Lake, WaterKind::River]
            [self.kinds.at(x, z) as usize]
    }

    /// The middle block of the wanted cell that lies nearest to the survey's own.
    fn nearest_to_middle(&self, wanted: impl Fn(&[i64; 2]) -> bool) -> Option<Block> {
        let Region { x, z, width, level, .. } = self.region;
        let from_middle = |cell: &[i64; 2]| {
            (cell[0] - x - i64::from(width / 2)).pow(2)
                + (cell[1] - z - i64::from(width / 2)).pow(2)
        };
        let [x, z] = self
            .cells(1)
            .filter(wanted)
            .min_by_key(from_middle)?
            .map(|it| (it << level) + (1 << level >> 1));
        Some(Block::new(x, z))
    }

    fn mean_height(&self) -> f64 {
        self.cells(0).map(|cell| self.height(cell)).sum::<f64>() / self.region.samples() as f64
    }

    fn receiver(&self, [x, z]: [i64; 2]) -> Option<[i64; 2]> {
        let way = self.flows.at(x, z);
        (way != SINK)
            .then(|| [x + i64::from(WAYS[way as usize][0]), z + i64::from(WAYS[way as usize][1])])
    }

    fn square_kilometres(&self, [x, z]: [i64; 2]) -> f64 {
        f64::from(self.areas.at(x, z)) / 1024.0
    }

    /// How many cells' worth of rain pass through one.
    fn cells_drained(&self, cell: [i64; 2]) -> f64 {
        self.square_kilometres(cell) * 1e6 / 4_f64.powi(self.region.level.into())
    }

    /// The cells on land that drain at least so many.
    fn rivers(&self, min_cells: f64, inset: i64) -> Vec<[i64; 2]> {
        self.cells(inset)
            .filter(|cell| self.height(*cell) > 0.0 && self.cells_drained(*cell) >= min_cells)
            .collect()
    }

    /// Water never climbs, and lies on every sink.
    #[track_caller]
    fn assert_drains(&self) {
        for cell in self.cells(1) {
            let is_wet = self.kind(cell) != WaterKind::None;
            match self.receiver(cell) {
                Some(next) => assert!(
                    self.surface(next) < self.surface(cell)
                        || (self.kind(next) != WaterKind::None
                            && self.surface(next) == self.surface(cell)),
                    "{cell:?} of {:?} drains uphill",
                    self.region
                ),
                None => assert!(is_wet, "{cell:?} of {:?} is a dry sink", self.region),
            }
        }
    }

    #[track_caller]
    fn assert_land_and_channels(&self) {
        let land = self.cells(0).filter(|cell| self.height(*cell) > 0.0).count();
        assert!(
            land > self.region.samples() / 10,
            "{:?} has only {land} cells of land",
            self.region
        );
        assert!(self.rivers(64.0, 0).len() > 10, "{:?} has no channels", self.region);
    }
}

#[test]
fn flow_and_drainage_have_data_up_to_the_coarsest_simulated_level() {
    let file = "format = 1\nkind = 'terrain'\nerosion = { mode = 'simulated', coarsest = 9 }";
    let world = vastmap::World::from_toml(file).unwrap();
    let levels = ["flow", "drainage", "water"].map(|name| world.layer(name).unwrap().levels());
    assert_eq!(levels, [0..=9, 0..=9, 0..=40]);
    // Cells of level 10 would be too large for the preset's continents.
    let coarser = vastmap::World::from_toml(&file.replace('9', "14")).unwrap();
    assert_eq!(coarser.layer("flow").unwrap().levels(), 0..=9);
    let mut ways = [0_u8; 4];
    world.fill("flow", vastmap::Region::new(10, 0, 0, 2, 2), &mut ways).unwrap();
    assert_eq!(ways, [8; 4]);
}
