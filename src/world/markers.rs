//! The markers of a world: its kind's cities or structures, and the places of its file.

use super::World;
use super::find::effort::Effort;
use super::limits::LIMIT;
use crate::chunk::{Chunk, Place};
use crate::error::Error;
use crate::graph::evaluate::Evaluator;
use crate::kind::marker::Marker;
use crate::layer::id::PlaneId;
use crate::math::coords::Block;
use crate::math::disc::{Ranked, around, corners};
use crate::place::{Land, keys::CITY, rule::Rule};

/// Squares that hold one marker each. A world has such a grid for its kind's own markers, and one for
/// each kind of place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    /// The index of its kind of place.
    pub place: Option<usize>,
    /// The side of a square in blocks.
    pub spacing: u32,
    /// The side, in squares, of as many as are worth asking for at once.
    pub batch: i64,
    /// How many squares away a search looks.
    pub reach: u64,
    /// How many squares one rectangle may span.
    max_squares: u64,
}

impl World {
    /// The cities, structures and places whose centres lie in a rectangle of blocks, both corners
    /// included. Edits do not move them.
    ///
    /// The rectangle may span 65,536 of the squares that hold one city or structure each, and 4,096 of
    /// those of any kind of place.
    pub fn markers(&self, from: Block, to: Block) -> Result<Vec<Marker>, Error> {
        if !from.is_in_world() || !to.is_in_world() {
            return Err(Error::OutOfRange(format!("the rectangle reaches outside {LIMIT}")));
        }
        let low = Block::new(from.x.min(to.x), from.z.min(to.z));
        let high = Block::new(from.x.max(to.x), from.z.max(to.z));
        let squares_of = |grid: Grid| {
            let [first, last] = [low, high].map(|it| it.chunk(grid.spacing));
            let count = (first.x.abs_diff(last.x) + 1).saturating_mul(first.z.abs_diff(last.z) + 1);
            let Grid { spacing, max_squares, .. } = grid;
            (count <= max_squares).then_some((grid, [first, last].map(|it| [it.x, it.z]))).ok_or_else(|| {
                Error::OutOfRange(format!(
                    "the rectangle spans {count} squares of {spacing} blocks, over the limit of {max_squares}"
                ))
            })
        };
        let squares: Vec<_> = self.grids().map(squares_of).collect::<Result<_, _>>()?;
        self.check_places()?;
        let is_inside =
            |at: Block| (low.x..=high.x).contains(&at.x) && (low.z..=high.z).contains(&at.z);
        Ok(squares.into_iter().flat_map(|it| self.markers_where(it.0, it.1, &is_inside)).collect())
    }

    /// The `data` of a kind of place or road. It is empty for any other name.
    pub fn data_of(&self, kind: &str) -> &str {
        let places = self.place_rules().iter().map(|rule| (rule.name, &*rule.data));
        let roads = self.generator().roads.rules.iter().map(|rule| (rule.name, &*rule.data));
        places.chain(roads).find(|it| it.0 == kind).map_or("", |it| it.1)
    }

    /// Says which kind of place with a `count` has too few with this seed, and why. Loading a file checks
    /// its own seed; call this after [`World::with_seed`], and take another seed if it fails.
    pub fn check_places(&self) -> Result<(), Error> {
        let shortage = self.generator().places.shortage(&Unedited::of(self));
        shortage.map_or(Ok(()), |why| {
            Err(Error::World(format!("with the seed {}, {why}", self.seed())))
        })
    }

    /// For each kind of place that has squares: where the square that holds a block has one, or why it has none.
    #[cfg(feature = "app")]
    pub(crate) fn places_of_squares(
        &self,
        at: Block,
    ) -> Vec<(&'static str, Result<Block, String>)> {
        let kinds = self.place_rules().iter().enumerate().filter(|it| it.1.counted.is_none());
        kinds
            .map(|(kind, rule)| {
                (rule.name, self.generator().places.explain(kind, at, &Unedited::of(self)))
            })
            .collect()
    }

    pub(crate) fn place_rules(&self) -> &[Rule] {
        &self.generator().places.rules
    }

    pub(crate) fn grids(&self) -> impl Iterator<Item = Grid> {
        let own = self.generator().markers.iter().map(|grid| {
            let reach = Effort::of(self).marker_squares;
            Grid { place: None, spacing: grid.spacing, batch: 8, reach, max_squares: 65_536 }
        });
        // Each of these squares reads single blocks, where the kind's own read one coarse survey.
        let batch = if self.graph().is_costly() { 2 } else { 4 };
        let of_rule = move |(index, rule): (usize, &Rule)| {
            let (reach, max_squares) =
                if rule.counted.is_some() { (1 << 7, u64::MAX) } else { (32, 4096) };
            Grid { place: Some(index), spacing: rule.spacing, batch, reach, max_squares }
        };
        own.chain(self.place_rules().iter().enumerate().map(of_rule))
    }

    /// The grid that holds the markers of a name, if the world has any.
    pub(crate) fn grid_of(&self, name: &str) -> Option<Grid> {
        let place = self.place_rules().iter().position(|rule| rule.name == name);
        self.grids().find(|grid| grid.place == place)
    }

    /// The markers of a grid's squares from a first to a last one that lie in the world.
    pub(crate) fn markers_of_squares(&self, grid: Grid, squares: [[i64; 2]; 2]) -> Vec<Marker> {
        self.markers_where(grid, squares, &Block::is_in_world)
    }

    /// The markers of some names within a distance of a rectangle of blocks.
    pub(super) fn markers_near(
        &self,
        names: &[&str],
        [low, high]: [Block; 2],
        reach: u32,
    ) -> Vec<Marker> {
        let is_near = |at: Block| {
            at.is_in_world() && Ranked::nearest_of(at, [low, high]).is_within(reach.into())
        };
        let of_grid = |grid: Grid| {
            let corner = |at: Block, end: usize| {
                [at.x, at.z].map(|it| around(it, reach.into())[end].div_euclid(grid.spacing.into()))
            };
            let [first, last] = [corner(low, 0), corner(high, 1)];
            let is_in_world = first[0] <= last[0] && first[1] <= last[1];
            if is_in_world { self.markers_where(grid, [first, last], &is_near) } else { Vec::new() }
        };
        names.iter().filter_map(|name| self.grid_of(name)).flat_map(of_grid).collect()
    }

    fn markers_where(
        &self,
        grid: Grid,
        squares: [[i64; 2]; 2],
        is_wanted: &dyn Fn(Block) -> bool,
    ) -> Vec<Marker> {
        let generator = self.generator();
        let Some(kind) = grid.place else {
            let all = generator
                .markers
                .iter()
                .flat_map(|it| (it.find)(squares[0], squares[1], self.evaluator()));
            return all.filter(|marker| is_wanted(marker.at)).collect();
        };
        let Rule { name, radius, .. } = self.place_rules()[kind];
        let places = generator.places.in_squares(kind, squares, is_wanted, &Unedited::of(self));
        places.into_iter().map(|at| Marker { name, at, radius }).collect()
    }

    /// Gives a chunk its places, and removes the plants that stand in any.
    pub(super) fn add_places(&self, chunk: &mut Chunk) {
        let (blocks, origin) = (corners(self.blocks_of(chunk.coord)), chunk.origin());
        for (kind, rule) in self.place_rules().iter().enumerate() {
            for at in self.generator().places.near(kind, blocks, rule.radius, &Unedited::of(self)) {
                if chunk.index_of(at).is_some() {
                    chunk.places.push(Place {
                        kind: rule.name,
                        at,
                        radius: rule.radius,
                        data: rule.data.clone(),
                    });
                }
                chunk.plants.retain(|plant| {
                    let block = Block::new(origin.x + plant.x as i64, origin.z + plant.z as i64);
                    !Ranked::new(at, block).is_within(rule.radius.into())
                });
            }
        }
    }
}

struct Unedited<'a>(&'a World);

impl<'a> Unedited<'a> {
    fn of(world: &'a World) -> Self {
        Self(world.unedited())
    }
}

impl Land for Unedited<'_> {
    fn evaluator(&self) -> &Evaluator {
        self.0.evaluator()
    }

    fn water(&self) -> Option<PlaneId> {
        // A flat world's field may have that name.
        self.0.heights().and(self.0.layer("water").ok()).map(|layer| layer.plane)
    }

    fn start(&self) -> Result<Block, Error> {
        self.0.start()
    }

    fn cities(&self, at: Block, reach: u32) -> Vec<Block> {
        self.0.markers_near(&[CITY], [at; 2], reach).iter().map(|it| it.at).collect()
    }
}
