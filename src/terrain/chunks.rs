//! Makes a terrain world's chunks: the ground, with buildings and plants on it.

use super::{biomes::Biomes, buildings::Builder, chunk_samples::Surroundings, start};
use super::{resample, vegetation::Vegetation};
use crate::chunk::Chunk;
use crate::error::Error;
use crate::formula::life::LifeFormulas;
use crate::graph::evaluate::Evaluator;
use crate::kind::generator_traits::{Chunks, place_on_ground};
use crate::layer::id::PlaneId;
use crate::life::{Life, THOUSAND, plants::Candidate};
use crate::math::coords::{Block, ChunkCoord, Region};
use std::sync::Arc;

pub struct TerrainChunks {
    pub size: u32,
    pub life: Arc<Life>,
    /// The biome stage, which knows where cities lie.
    pub biomes: Arc<Biomes>,
    pub vegetation: Vegetation,
    pub life_formulas: LifeFormulas,
    pub builder: Builder,
    /// The level at which the map opens, and the search for the start leaves the coast.
    pub opening_level: u8,
    /// A sample on each shape that raises the ground, where the start may lie in an empty sea.
    pub landmarks: Vec<Region>,
}

impl Chunks for TerrainChunks {
    fn chunk(&self, coord: ChunkCoord, evaluator: &Evaluator) -> Chunk {
        let (size, life, cities) = (self.size, &*self.life, &self.biomes.cities);
        let origin = coord.origin(size);
        let (area, planter) = (Region::from_block(0, origin, size, size), &self.vegetation.planter);
        let around = Surroundings::new(evaluator, origin, size, planter.candidate_margin(), 0);
        let steering = self.life_formulas.read(evaluator, area.grown(planter.candidate_margin()));
        let biomes = around.biomes();
        let mut buildings = Vec::new();
        if cities.show_at(0) && biomes.contains(&(cities.rules.biome as u8)) {
            let squares = resample::holding(area, cities.square_level());
            let sites = cities.sites(squares, evaluator);
            let site_at = |block: [i64; 2]| {
                sites.iter().find(|it| it.0 == block.map(|at| at >> squares.level)).map(|it| it.1)
            };
            buildings = self.builder.buildings(cities, &around, site_at);
        }
        let surface = around.surface(buildings);
        Chunk {
            plants: self.vegetation.plants(life, &around, &steering, &surface),
            spawn_plots: planter
                .spawn_plots(life, origin, size, &steering, |x, z| around.biome(x, z)),
            steering: steering.of_animals(&life.species, area),
            surface: Some(surface),
            ..Chunk::bare(coord, size, biomes)
        }
    }

    fn sparse_chunks(
        &self,
        [first, last]: [ChunkCoord; 2],
        level: u8,
        min_height: f64,
        evaluator: &Evaluator,
    ) -> Vec<Chunk> {
        let (size, life, planter) = (self.size, &*self.life, &self.vegetation.planter);
        let count = first.steps_to(last) as u32 + 1;
        let (origin, side, margin) = (first.origin(size), count * size, planter.candidate_margin());
        let around = Surroundings::new(evaluator, origin, side, margin, level);
        let area = Region::from_block(0, origin, side, side);
        let steering =
            self.life_formulas.read(evaluator, resample::holding(area.grown(margin), level));
        let mut by_chunk = vec![Vec::new(); count.pow(2) as usize];
        for mut candidate in self.vegetation.tall_plants(life, &around, &steering, min_height) {
            let millimetres = (size * THOUSAND) as i32;
            let [column, row] = candidate.disc.place.map(|it| (it / millimetres) as u32);
            candidate.disc.place = candidate.disc.place.map(|it| it % millimetres);
            by_chunk[(row * count + column) as usize].push(candidate);
        }
        let (cities, step) = (&self.biomes.cities, 1 << level);
        let chunk = |(blocks, candidates): (Region, Vec<Candidate>)| {
            let coord = Block::new(blocks.x, blocks.z).chunk(size);
            let is_city = |it: Region| {
                around.biome(it.x - origin.x, it.z - origin.z) == cities.rules.biome as u8
            };
            // Only its blocks tell where a city's buildings stand.
            if cities.show_at(0) && blocks.pieces(step).any(is_city) {
                return self.chunk(coord, evaluator);
            }
            let plants = planter.grow(life, coord.origin(size), size, candidates);
            Chunk { plants, ..Chunk::bare(coord, size, Vec::new()) }
        };
        area.pieces(size).zip(by_chunk).map(chunk).collect()
    }

    fn place_near(&self, at: Block, allowed: PlaneId, evaluator: &Evaluator) -> Option<Block> {
        place_on_ground(self, self.size, at, allowed, evaluator)
    }

    fn start(&self, evaluator: &Evaluator) -> Result<Block, Error> {
        let search = start::Search { evaluator, chunks: self, chunk_size: self.size };
        start::find(&search, self.opening_level, &self.landmarks).ok_or_else(|| {
            Error::World(format!(
                "this world has no start: no dry ground with a slope of at most {} degrees was \
                 found. If it is all sea, raise `continents.land` or add an island",
                start::MAX_SLOPE_DEGREES
            ))
        })
    }
}
