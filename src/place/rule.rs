//! One kind of place in a world with a seed.

use super::deposit::Deposit;
use super::keys::{CITY, Ground, Icon, PlaceKeys};
use crate::formula::vocabulary::plane_of;
use crate::layer::id::PlaneId;
use crate::life::species::Species;
use crate::math::{fixed::to_share, hash::Key};
use crate::schema::{name::intern, typed::Named};
use std::sync::Arc;

pub struct Rule {
    pub name: &'static str,
    /// The name of its badge.
    pub icon: &'static str,
    pub data: Arc<str>,
    pub radius: u32,
    /// The side of its squares. For a kind with a count, that is only the unit in which it is searched.
    pub spacing: u32,
    pub counted: Option<Counted>,
    pub is_levelled: bool,
    pub deposit: Option<Deposit>,
    pub(super) separation: u32,
    /// Out of [`UNIT`](crate::math::curves::UNIT).
    pub(super) chance: i32,
    pub(super) on: Ground,
    pub(super) when: Option<PlaneId>,
    pub(super) prefer: Option<PlaneId>,
    pub(super) distances: Vec<Distance>,
    pub key: Key,
}

#[derive(Clone, Copy)]
pub struct Counted {
    pub(super) count: u32,
    /// In metres from the start.
    pub(super) ring: [u32; 2],
}

/// What a place must be near to, or away from.
#[derive(Clone, Copy)]
pub(super) struct Distance {
    /// An earlier kind, or else the cities.
    pub kind: Option<usize>,
    pub blocks: u32,
    pub is_near: bool,
}

/// The name of the stage of one of a kind's formulas.
pub fn stage_name(kind: &str, key: &str) -> String {
    format!("places.{kind}.{key}")
}

impl Rule {
    /// All the kinds of a checked file.
    pub fn all(kinds: &Named<PlaceKeys>, species: &[Species], seed: u64) -> Vec<Self> {
        let distances = |list: &Named<u32>, is_near: bool| -> Vec<Distance> {
            let kind = |name: &str| kinds.iter().position(|it| it.0 == name && name != CITY);
            list.iter()
                .map(|(name, &blocks)| Distance { kind: kind(name), blocks, is_near })
                .collect()
        };
        let rule = |(name, keys): (&str, &PlaceKeys)| {
            // Otherwise a stroke could move a place that lies kilometres away.
            let plane = |key: &str| plane_of(&stage_name(name, key)).unedited();
            Self {
                name: intern(name),
                icon: if keys.icon == Icon::Auto {
                    intern(name)
                } else {
                    Icon::WORDS[keys.icon as usize]
                },
                data: keys.data.as_str().into(),
                radius: keys.radius(),
                spacing: keys.count.map_or(keys.spacing(), |_| 1 << 18),
                counted: keys.count.map(|count| Counted { count, ring: keys.ring() }),
                is_levelled: keys.level,
                deposit: species.iter().position(|it| Some(&it.name) == keys.scatter.as_ref()).map(
                    |index| Deposit {
                        species: index as u16,
                        richness: keys.richness.as_ref().map(|_| plane("richness")),
                        plot: species[index].largest[0].max(species[index].largest[2]).ceil()
                            as u32,
                        may_be_wet: keys.on != Ground::Land,
                    },
                ),
                separation: keys.separation(),
                chance: to_share(keys.chance.unwrap_or(1.0)),
                on: keys.on,
                when: keys.when.as_ref().map(|_| plane("when")),
                prefer: keys.prefer.as_ref().map(|_| plane("prefer")),
                distances: [distances(&keys.near, true), distances(&keys.away_from, false)]
                    .concat(),
                key: Key::new(seed, &format!("places.{name}")),
            }
        };
        kinds.iter().map(rule).collect()
    }
}
