//! The terrain world: relief, erosion, climate and biomes, with vegetation and cities on them.

pub mod biome_keys;
pub mod biomes;
pub mod buildings;
pub mod census;
pub mod check;
pub mod cities;
pub mod classifier;
pub mod climate;
pub mod drainage;
pub mod erosion;
pub mod ground;
pub mod keys;
pub mod layers;
pub mod pattern;
mod placing;
pub mod program;
pub mod rain;
pub mod relief;
pub mod rivers;
pub mod rows;
pub mod shapes;
pub mod start;
pub mod streets;
pub mod style;
pub mod surroundings;
pub mod tally;
pub mod terraces;
pub mod vegetation;
mod why;
pub mod window;

use crate::chunk::Chunk;
use crate::error::Error;
use crate::kind::stage::{Kernel, Stage};
use crate::kind::why::{Reasons, Shapes};
use crate::kind::{CHUNKS, Catalog, FORMAT, KIND, Kind, KindEntry, SEED, STREAMING};
use crate::kind::{evaluate::Evaluator, marker::Marker, style::Style};
use crate::life::Life;
use crate::life::keys::{ANIMALS, PLANTS};
use crate::math::coords::{Block, ChunkCoord, Region, level_within};
use crate::schema::node::Node;
use cities::Site;
use pattern::Pattern;
use surroundings::Surroundings;
use terraces::Terraces;

pub const ENTRY: KindEntry = KindEntry {
    name: "terrain",
    keys: &[
        FORMAT,
        KIND,
        SEED,
        CHUNKS,
        keys::CONTINENTS,
        keys::RANGES,
        keys::RELIEF,
        keys::SHAPING,
        keys::SHAPES,
        keys::EROSION,
        keys::GULLIES,
        keys::RIVERS,
        keys::TEMPERATURE,
        keys::HUMIDITY,
        keys::WIND,
        keys::CLIMATE,
        biome_keys::CLASSIFIER,
        biome_keys::RULES,
        biome_keys::BANDS,
        biome_keys::POINTS,
        biome_keys::CITIES,
        PLANTS,
        biome_keys::CLEARINGS,
        ANIMALS,
        STREAMING,
        biome_keys::BIOMES,
        biome_keys::SPECIES,
    ],
    presets: &[
        ("terrain", include_str!("../../assets/terrain.toml")),
        ("continents", include_str!("../../assets/continents.toml")),
    ],
    check: check::check,
    build: |world, seed| Box::new(Terrain::new(world, seed)),
};

// The stages, each of which reads only those before it.
pub const RELIEF: usize = 0;
pub const RAIN: usize = 1;
pub const EROSION: usize = 2;
pub const GROUND: usize = 3;
pub const CLIMATE: usize = 4;
pub const BIOME: usize = 5;
pub const CENSUS: usize = 6;
pub const DRAINAGE: usize = 7;

const CITY: &str = "city";
/// Squares whose cities are surveyed together.
const SURVEY_SQUARES: u32 = 16;

pub struct Terrain {
    catalog: Catalog,
    relief: relief::Relief,
    rain: rain::Rain,
    pub simulation: Option<Simulation>,
    ground: ground::Ground,
    climate: climate::Climate,
    biomes: biomes::Biomes,
    census: census::Census,
    vegetation: vegetation::Vegetation,
    builder: buildings::Builder,
    /// A sample on each shape that raises the ground, where the start may lie in an empty sea.
    landmarks: Vec<Region>,
    styles: Vec<Style>,
}

/// The stages that only simulated erosion has.
pub struct Simulation {
    pub erosion: erosion::Erosion,
    drainage: drainage::Drainage,
}

impl Terrain {
    pub fn new(world: &Node, seed: u64) -> Self {
        let life = Life::read(world);
        let is_simulated = layers::is_simulated(world);
        // Terraces come before a simulation, which wears them down, but after gullies, which would not.
        let terraces = if is_simulated { Terraces::read(world) } else { Terraces::NONE };
        let relief = relief::Relief::new(world, seed, terraces);
        let rain = rain::Rain::new(world, &relief);
        let simulation = is_simulated.then(|| {
            let erosion = erosion::Erosion::new(world, seed, &relief, &rain);
            Simulation { drainage: drainage::Drainage::new(&erosion), erosion }
        });
        let ground =
            ground::Ground::new(world, seed, &relief, simulation.as_ref().map(|it| &it.erosion));
        let climate = climate::Climate::new(world, seed, &ground, &rain);
        let biomes = biomes::Biomes::new(world, seed, &climate);
        let census = census::Census::new(&life, &biomes);
        let vegetation = vegetation::Vegetation::new(world, seed, &life);
        let layers = layers::layers(world, &census);
        let catalog = Catalog::read(world, layers, life, world.get("continents.period").decimal());
        Self {
            styles: style::styles(&catalog, &Pattern::read(world)),
            catalog,
            builder: buildings::Builder::new(seed),
            landmarks: shapes::landmarks(world),
            relief,
            rain,
            simulation,
            ground,
            climate,
            biomes,
            census,
            vegetation,
        }
    }

    /// The cities of some of the grid's squares, row by row.
    fn sites(&self, squares: Region, evaluator: &Evaluator) -> Vec<([i64; 2], Site)> {
        let cities = &self.biomes.cities;
        let survey = cities
            .survey(squares)
            .map(|it| evaluator.planes(it.stage, it.region, Kernel::Tuned).swap_remove(it.plane));
        let site = |it: Region| Some(([it.x, it.z], cities.site([it.x, it.z], survey.each_ref())?));
        squares.pieces(1).filter_map(site).collect()
    }
}

impl Kind for Terrain {
    fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    fn stage(&self, index: usize) -> &dyn Stage {
        match (index, &self.simulation) {
            (RAIN, _) => &self.rain,
            (EROSION, Some(simulation)) => &simulation.erosion,
            (GROUND, _) => &self.ground,
            (CLIMATE, _) => &self.climate,
            (BIOME, _) => &self.biomes,
            (CENSUS, _) => &self.census,
            (DRAINAGE, Some(simulation)) => &simulation.drainage,
            _ => &self.relief,
        }
    }

    fn chunk(&self, coord: ChunkCoord, evaluator: &Evaluator) -> Chunk {
        let (size, life, cities) =
            (self.catalog.chunk_size, &*self.catalog.life, &self.biomes.cities);
        let origin = coord.origin(size);
        let around = Surroundings::new(evaluator, origin, size, self.vegetation.margin(life));
        let biomes = around.biomes();
        let mut buildings = Vec::new();
        if cities.show_at(0) && biomes.contains(&(cities.charter.biome as u8)) {
            let squares =
                window::holding(Region::from_block(0, origin, size, size), cities.square_level());
            let sites = self.sites(squares, evaluator);
            let site_at = |block: [i64; 2]| {
                sites.iter().find(|it| it.0 == block.map(|at| at >> squares.level)).map(|it| it.1)
            };
            buildings = self.builder.buildings(cities, &around, site_at);
        }
        let surface = around.surface(buildings);
        Chunk {
            plants: self.vegetation.plants(life, &around, &surface),
            spawn_plots: self
                .vegetation
                .planter
                .spawn_plots(life, origin, size, |x, z| around.biome(x, z)),
            surface: Some(surface),
            ..Chunk::bare(coord, size, biomes)
        }
    }

    fn start(&self, evaluator: &Evaluator) -> Result<Block, Error> {
        start::find(evaluator, self.start_level(), &self.landmarks).ok_or_else(|| {
            Error::World(format!(
                "this world has no start: no dry ground with a slope of at most {} degrees was \
                 found. If it is all sea, raise `continents.land` or add an island",
                start::MAX_SLOPE_DEGREES
            ))
        })
    }

    fn start_level(&self) -> u8 {
        level_within(self.catalog.feature_blocks / 1000.0)
    }

    fn styles(&self) -> &[Style] {
        &self.styles
    }

    fn biome_planes(&self) -> &'static [crate::kind::BiomePlane] {
        &[
            (BIOME, biomes::BLEND_BIOMES, |id| u32::from_le_bytes([id; 4])),
            (BIOME, biomes::BLEND_WEIGHTS, |_| u8::MAX.into()),
        ]
    }

    fn reasons(&self, world: &Node) -> Option<Box<dyn Reasons + '_>> {
        Some(Box::new(why::Why::new(world)))
    }

    fn shapes(&self) -> Option<&'static Shapes> {
        Some(&placing::SHAPES)
    }

    fn blend_planes(&self) -> Option<std::ops::Range<usize>> {
        Some(biomes::BLEND_BIOMES..biomes::BLEND_WEIGHTS + 1)
    }

    fn marker_spacing(&self) -> Option<u32> {
        self.biomes.cities.show_at(0).then(|| 1 << self.biomes.cities.square_level())
    }

    fn marker_gap_squared(&self) -> u64 {
        2 * self.biomes.cities.min_inset().pow(2)
    }

    fn marker_names(&self) -> Vec<&'static str> {
        vec![CITY]
    }

    fn marker_biome(&self) -> Option<u8> {
        self.marker_spacing().map(|_| self.biomes.cities.charter.biome as u8)
    }

    fn markers(&self, first: [i64; 2], last: [i64; 2], evaluator: &Evaluator) -> Vec<Marker> {
        let cities = &self.biomes.cities;
        let [width, height] = [0, 1].map(|axis| (last[axis] - first[axis] + 1) as u32);
        let squares = Region::new(cities.square_level(), first[0], first[1], width, height);
        let mut sites: Vec<_> =
            squares.pieces(SURVEY_SQUARES).flat_map(|piece| self.sites(piece, evaluator)).collect();
        sites.sort_by_key(|([x, z], _)| (*z, *x));
        let marker = |(square, site): ([i64; 2], Site)| Marker {
            name: CITY,
            at: cities.centre(square, site),
            radius: site.radius as u32 * 7 / 4,
        };
        sites.into_iter().map(marker).collect()
    }
}
