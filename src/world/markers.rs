//! The markers of a world: its kind's cities or structures, and the places of its file.

use super::World;
use super::find::effort::Effort;
use super::limits::{check_rectangle, check_squares};
use crate::error::Error;
use crate::graph::evaluate::Evaluator;
use crate::kind::marker::Marker;
use crate::layer::id::PlaneId;
use crate::math::coords::Block;
use crate::math::disc::{Ranked, blocks_of, squares_near};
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
        let blocks = check_rectangle(from, to)?;
        self.check_markers(blocks)?;
        self.check_places()?;
        Ok(self.grids().flat_map(|grid| self.markers_of(grid, blocks, 0)).collect())
    }

    /// Refuses a rectangle that spans too many squares of any grid.
    pub(super) fn check_markers(&self, blocks: [Block; 2]) -> Result<(), Error> {
        self.grids().try_for_each(|grid| {
            let what = grid.place.map_or("its markers".into(), |it| {
                format!("`places.{}`", self.place_rules()[it].name)
            });
            check_squares(blocks, grid.spacing, grid.max_squares, &what)
        })
    }

    /// The `data` of a kind of place or road, or of a style. It is empty for any other name.
    pub fn data_of(&self, kind: &str) -> &str {
        let places = self.place_rules().iter().map(|rule| (rule.name, &*rule.data));
        let roads = self.road_rules().iter().map(|rule| (rule.name, &*rule.data));
        let styles = self.feature_rules().styles.iter().map(|style| (style.name, &*style.data));
        places.chain(roads).chain(styles).find(|it| it.0 == kind).map_or("", |it| it.1)
    }

    /// The name of the badge that the map shows for a kind of marker.
    pub(crate) fn icon_of(&self, kind: &'static str) -> &'static str {
        self.place_rules().iter().find(|rule| rule.name == kind).map_or(kind, |rule| rule.icon)
    }

    /// Says which kind of place with a `count` has too few with this seed, and why. Loading a file checks
    /// its own seed; call this after [`World::with_seed`], and take another seed if it fails.
    pub fn check_places(&self) -> Result<(), Error> {
        let shortage = self.feature_rules().places.shortage(&Natural(self.natural()));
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
                (rule.name, self.feature_rules().places.explain(kind, at, &Natural(self.natural())))
            })
            .collect()
    }

    pub(crate) fn place_rules(&self) -> &[Rule] {
        &self.feature_rules().places.rules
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
        let is_known = place.is_some() || self.generator().marker_names.contains(&name);
        self.grids().find(|grid| is_known && grid.place == place)
    }

    /// The markers of a grid's squares from a first to a last one that lie in the world.
    pub(crate) fn markers_of_squares(&self, grid: Grid, squares: [[i64; 2]; 2]) -> Vec<Marker> {
        self.markers_of(grid, blocks_of(squares, grid.spacing), 0)
    }

    /// The markers of some names within a distance of a rectangle of blocks.
    pub(super) fn markers_near(
        &self,
        names: &[&str],
        blocks: [Block; 2],
        reach: u32,
    ) -> Vec<Marker> {
        names
            .iter()
            .filter_map(|name| self.grid_of(name))
            .flat_map(|grid| self.markers_of(grid, blocks, reach))
            .collect()
    }

    fn markers_of(&self, grid: Grid, blocks: [Block; 2], reach: u32) -> Vec<Marker> {
        if let Some(kind) = grid.place {
            let Rule { name, radius, .. } = self.place_rules()[kind];
            return self
                .places_near(kind, blocks, reach)
                .into_iter()
                .map(|at| Marker { name, at, radius })
                .collect();
        }
        let [first, last] = squares_near(blocks, reach.into(), grid.spacing);
        let own =
            self.generator().markers.iter().filter(|_| first[0] <= last[0] && first[1] <= last[1]);
        let is_near = |it: &Marker| {
            it.at.is_in_world() && Ranked::nearest_of(it.at, blocks).is_within(reach.into())
        };
        own.flat_map(|it| (it.find)(first, last, self.natural().evaluator()))
            .filter(is_near)
            .collect()
    }

    /// The sites of the markers of a name within a distance of a rectangle of blocks. A city lies on its own.
    pub(super) fn sites_near(&self, name: &str, blocks: [Block; 2], reach: u32) -> Vec<Block> {
        match self.grid_of(name).and_then(|grid| grid.place) {
            Some(kind) => self.feature_rules().places.sites_near(
                kind,
                blocks,
                reach,
                &Natural(self.natural()),
            ),
            None => self.markers_near(&[name], blocks, reach).iter().map(|it| it.at).collect(),
        }
    }

    /// Where the marker of a name lies, if it has its site at a block.
    pub(super) fn marker_of_site(&self, name: &str, site: Block) -> Option<Block> {
        self.sites_near(name, [site; 2], 0).first()?;
        let kind = self.grid_of(name)?.place;
        kind.map_or(Some(site), |kind| {
            self.feature_rules().places.settled(kind, site, &Natural(self.natural()))
        })
    }

    /// The centres of a kind of place within a distance of a rectangle of blocks.
    pub(super) fn places_near(&self, kind: usize, blocks: [Block; 2], reach: u32) -> Vec<Block> {
        self.feature_rules().places.near(kind, blocks, reach, &Natural(self.natural()))
    }

    /// The square that a marker has to itself. Those of a kind with a count are numbered instead.
    pub(super) fn square_of(&self, grid: Grid, at: Block) -> [i64; 2] {
        let index = grid.place.and_then(|kind| {
            self.feature_rules().places.index_of(kind, at, &Natural(self.natural()))
        });
        index.map_or([at.x, at.z].map(|it| it.div_euclid(grid.spacing.into())), |it| {
            [it as i64 % 8, it as i64 / 8]
        })
    }
}

/// A world before its edits, places and roads.
struct Natural<'a>(&'a World);

impl Land for Natural<'_> {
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
