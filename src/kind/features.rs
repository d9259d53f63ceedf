//! The rules of a world's places, roads, buildings and names, with what has been worked out from them.

use crate::cache::SharedCache;
use crate::life::species::Species;
use crate::math::coords::Block;
use crate::name::{self, Names};
use crate::place::{self, Places, keys::PlaceKeys, rule::Rule};
use crate::road::{self, Network, ground::ReadSpots, keys::RoadRule, profile::Pad, way::Way};
use crate::schema::typed::{FromNode, Named};
use crate::schema::{node::Node, problems::Problems};
use crate::settlement::keys::{Builder, Style, StyleKeys};
use crate::settlement::{self, Settlement};
use std::sync::Arc;

const KEPT_DISTRICTS: usize = 1 << 14;
const KEPT_BUILDINGS: usize = 1 << 16;

pub struct Features {
    pub places: Places,
    /// One for each kind of place.
    pub builders: Vec<Builder>,
    pub styles: Vec<Style>,
    pub roads: Network,
    pub names: Option<Names>,
    /// By kind and centre.
    pub settlements: Arc<SharedCache<(usize, Block), Arc<Settlement>>>,
    /// By column and row.
    pub districts: Arc<SharedCache<[i64; 2], Arc<District>>>,
}

/// All that is built in an area or beside it.
#[derive(Default)]
pub struct District {
    pub ways: Vec<Way>,
    pub pads: Vec<Pad>,
    /// Each by its kind and its centre.
    pub places: Vec<(usize, Block)>,
}

impl Features {
    /// `spots` reads the ground of a world with relief. A file without such keys has no features.
    pub fn read(world: &Node, seed: u64, species: &[Species], spots: Option<ReadSpots>) -> Self {
        let places: Named<PlaceKeys> = Named::from_node(world.named("places"));
        let styles: Named<StyleKeys> = Named::from_node(world.named("styles"));
        let cities = world.named("cities").named("spacing").number();
        Self {
            places: Places::new(Rule::all(&places, species, seed)),
            builders: places.iter().map(|it| Builder::new(it.1, &styles)).collect(),
            styles: styles.iter().map(|(name, keys)| Style::new(name, keys)).collect(),
            roads: Network::new(
                RoadRule::all(&Named::from_node(world.named("roads")), &places, cities, seed),
                spots,
            ),
            names: Option::from_node(world.named("names")).map(|keys| Names::new(keys, seed)),
            settlements: SharedCache::new(KEPT_BUILDINGS).into(),
            districts: SharedCache::new(KEPT_DISTRICTS).into(),
        }
    }

    /// Checks between their keys.
    pub fn check(world: &Node, problems: &mut Problems) {
        for check in
            [place::check::check, road::keys::check, settlement::keys::check, name::keys::check]
        {
            check(world, problems);
        }
    }

    /// Uses what has been worked out for another world, which must have the same features.
    pub fn share(&mut self, other: &Self) {
        self.places.share(&other.places);
        self.roads.share(&other.roads);
        (self.settlements, self.districts) = (other.settlements.clone(), other.districts.clone());
    }

    /// Keeps only a share of what it otherwise would.
    pub fn limit(&self, share: f64) {
        self.places.limit(share);
        self.roads.limit(share);
        self.settlements.limit(share);
        self.districts.limit(share);
    }

    pub fn has_buildings(&self) -> bool {
        self.builders.iter().any(|it| it.count > 0)
    }

    pub fn has_ways(&self) -> bool {
        !self.roads.rules.is_empty() || self.has_buildings()
    }

    pub fn is_empty(&self) -> bool {
        self.places.rules.is_empty() && self.roads.rules.is_empty()
    }
}
