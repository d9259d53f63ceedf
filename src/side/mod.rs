//! The side world: blocks seen from the side, without end in any direction.

pub mod blocks;
pub mod body;
mod canvas;
mod check;
mod designs;
pub mod fields;
mod foliage;
pub mod ground;
mod growth;
mod keys;
mod lanes;
mod mason;
pub mod params;
mod rules;
mod shapes;
pub mod shelf;
mod spawn;
pub mod stage;
pub mod strata;
mod structures;
pub mod style;
pub mod tuned;
mod why;

use crate::chunk::{Chunk, section::Section};
use crate::error::Error;
use crate::kind::style::{CloseUp, Foliage, Style};
use crate::kind::why::Reasons;
use crate::kind::{
    Catalog, Kind, KindEntry, Painted, evaluate::Evaluator, marker::Marker, stage::Stage,
};
use crate::layer::{Encoding, Label, Layer, color, plane::Plane};
use crate::life::Life;
use crate::math::coords::{Block, ChunkCoord, Region};
use crate::math::hash::{Key, hash};
use crate::math::position::Position;
use crate::noise::voronoi::CELL;
use crate::schema::node::Node;
use blocks::{AIR, DIAMOND, LETTERS, NAMES, STONE, is_clear};
use canvas::{Canvas, beside, blocks_of};
use fearless_simd::Level;
use fields::Output;
use growth::Growth;
use params::Params;
use stage::SideStage;
use std::sync::Arc;
use structures::{Site, Structures};

pub const ENTRY: KindEntry = KindEntry {
    name: "side",
    keys: keys::KEYS,
    presets: &[("side", include_str!("../../assets/side.toml"))],
    check: check::check,
    build: |world, seed| Box::new(Side::new(world, seed)),
};

const BLOCK_STAGE: usize = 1;

pub struct Side {
    catalog: Catalog,
    params: Arc<Params>,
    /// One for each layer, so that only what is asked for is made.
    stages: [SideStage; 5],
    growth: Growth,
    structures: Structures,
    spawn_key: Key,
    styles: [Style; 1],
}

impl Side {
    fn new(world: &Node, seed: u64) -> Self {
        let params: Arc<Params> = Params::read(world, seed).into();
        let label = |(id, name): (u8, &&str)| Label {
            id,
            name: (*name).to_owned(),
            color: world.get("blocks").named(name).color(),
        };
        let labels = Some((0..).zip(NAMES).map(label).collect());
        let field = |name, stage, ramp| Layer::numbers(name, stage, 0, [0.0, 1.0], ramp);
        let layers = vec![
            Layer::ids("biome", 0, 0),
            Layer { labels, ..Layer::ids("block", BLOCK_STAGE, 0) },
            field("temperature", 2, color::HEAT),
            field("humidity", 3, color::WET),
            field("density", 4, color::AMBER),
        ];
        let outputs = [
            Some(Output::Biome),
            None,
            Some(Output::Temperature),
            Some(Output::Humidity),
            Some(Output::Density),
        ];
        // Nothing lives here. Plots still need a size, and the explorer a range to show.
        let mut life = Life::read(world);
        life.plot_size = 4;
        life.animals.despawn = 112.0;
        let feature_blocks = f64::from(1_u32 << (params.fields.tier_bits - 1));
        Self {
            catalog: Catalog::read(world, layers, life, feature_blocks),
            stages: outputs.map(|output| SideStage::new(&params, output)),
            growth: Growth::read(world, seed),
            structures: Structures::read(world, seed),
            spawn_key: Key::new(seed, "arrival_centre.search"),
            styles: [style::blocks(world, BLOCK_STAGE)],
            params,
        }
    }

    /// The authoritative blocks of any region of level 0.
    fn finished(&self, region: Region) -> Canvas {
        let (built, sites) = self.built(Growth::window(region.grown(1)));
        let reserved: Vec<Region> = sites.iter().map(Site::bounds).collect();
        let covered = self.growth.cover(&self.params.fields, &built, &reserved);
        let mut finished = Canvas(covered.0.cropped(region));
        // What was built or has grown can cover a diamond, or take the ground from under a tuft.
        for at in blocks_of(region) {
            let block = covered.get(at);
            if block == DIAMOND && !covered.around(at).contains(&AIR) {
                finished.set(at, STONE);
            } else if block != AIR
                && is_clear(block)
                && !ground::holds(covered.get(beside(at, 0, -1)), block)
            {
                finished.set(at, AIR);
            }
        }
        finished
    }

    /// The ground with its structures.
    fn built(&self, region: Region) -> (Canvas, Vec<Site>) {
        let mut canvas = Canvas::ground(&self.params, region);
        let sites = self.structures.sites_over(&self.params, region);
        for Canvas(plane) in sites.iter().map(|site| site.build(&self.params)) {
            canvas.0.paste(plane.region, plane.bytes(), plane.region.width as usize);
        }
        (canvas, sites)
    }
}

impl Kind for Side {
    fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    fn stage(&self, index: usize) -> &dyn Stage {
        &self.stages[index]
    }

    fn chunk(&self, coord: ChunkCoord, _: &Evaluator) -> Chunk {
        let size = self.catalog.chunk_size;
        let area = Region::from_block(0, coord.origin(size), size, size);
        let mut biomes = vec![0; area.samples()];
        tuned::fill_field(Level::new(), &self.params.fields, Output::Biome, area, &mut biomes);
        let sites = self.structures.sites_over(&self.params, area);
        let section = Section {
            blocks: self.finished(area).0.bytes().to_vec(),
            structures: sites
                .iter()
                .map(Site::structure)
                .filter(|it| it.at.chunk(size) == coord)
                .collect(),
            letters: LETTERS,
            first_solid: STONE,
        };
        Chunk { section: Some(section), ..Chunk::bare(coord, size, biomes) }
    }

    fn grow_sapling(&self, at: Block, painted: Painted) -> Result<Vec<(Block, u8)>, String> {
        let (mut built, _) = self.built(Growth::window(Region::from_block(0, at, 1, 1)));
        for (at, block) in blocks_of(built.0.region).filter_map(|at| Some((at, painted(at)?))) {
            built.set(at, block);
        }
        self.growth.sapling(&self.params.fields, &built, at)
    }

    fn start(&self, _: &Evaluator) -> Result<Block, Error> {
        Ok(spawn::find_start(self, spawn::find_area(self, self.spawn_key)?))
    }

    fn spawn_area(&self) -> Option<Result<Block, Error>> {
        Some(spawn::find_area(self, self.spawn_key))
    }

    fn start_level(&self) -> u8 {
        0
    }

    fn opening_layer(&self) -> &'static str {
        "block"
    }

    fn styles(&self) -> &[Style] {
        &self.styles
    }

    fn close_up(&self) -> Option<CloseUp> {
        let ids: fn(&Chunk) -> &[u8] = |chunk| chunk.section().map_or(&[], Section::blocks);
        Some(CloseUp { layer: "block", coarsest_level: 2, ids })
    }

    fn foliage(&self) -> Option<Foliage> {
        Some(foliage::of(&self.styles[0], &self.catalog.biomes))
    }

    fn close_up_plane(&self, region: Region, _: &Evaluator) -> Option<Plane> {
        let Region { x, z, width, height, level } = region;
        let finished =
            self.finished(Region::new(0, x << level, z << level, width << level, height << level));
        let ([xs, zs], mut plane) =
            (tuned::lines(&self.params.fields, region), Plane::new(region, Encoding::Id));
        let places = zs.iter().flat_map(|z| xs.iter().map(|x| Block::new(*x, *z)));
        plane.bytes_mut().iter_mut().zip(places).for_each(|(id, at)| *id = finished.get(at));
        Some(plane)
    }

    fn marker_spacing(&self) -> Option<u32> {
        self.cell_size()
    }

    fn marker_names(&self) -> Vec<&'static str> {
        designs::DESIGNS.iter().map(|design| design.name).collect()
    }

    fn markers(&self, first: [i64; 2], last: [i64; 2], _: &Evaluator) -> Vec<Marker> {
        self.structures.sites(&self.params, first, last).iter().map(Site::marker).collect()
    }

    fn reasons(&self, world: &Node) -> Option<Box<dyn Reasons + '_>> {
        Some(Box::new(why::Why::new(world, &self.params.fields)))
    }

    fn cell_size(&self) -> Option<u32> {
        Some(self.params.fields.cell_size() as u32)
    }

    fn site(&self, [x, z]: [i64; 2]) -> Option<Position> {
        let (fields, size) = (&self.params.fields, self.params.fields.cell_size());
        let [dx, dz] = fields
            .voronoi()
            .site(hash(fields.site_key, x, z))
            .map(|at| f64::from(at * size) / f64::from(CELL));
        Some(
            Position::corner(Block::new(x << fields.cell_bits, z << fields.cell_bits))
                .moved(dx, dz),
        )
    }
}
