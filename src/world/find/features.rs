//! Seeks features by name or by kind, in ever wider squares.

use super::scanner::{OnCpu, Scanner};
use crate::error::Error;
use crate::math::coords::Block;
use crate::math::disc::{Ranked, around};
use crate::world::{World, check_block, features::Feature};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// In blocks.
const FIRST_REACH: u64 = 1024;
/// How many of their squares away features are listed, which no query refuses.
const SQUARES: u64 = 30;
/// How far a name is sought unless the user says, in blocks.
const USUAL_REACH: u64 = 20_000;

impl World {
    /// The nearest feature with a name, at most `within` blocks from a block. Case and accents do not
    /// count, and one whole word will do: `Kelda` finds `Mount Kelda`.
    ///
    /// It is refused if [`World::features`] would refuse the square that reaches so far.
    pub fn find_name(
        &self,
        name: &str,
        from: Block,
        within: u64,
    ) -> Result<Option<Feature>, Error> {
        self.check_name_search(from, within)?;
        let Ok(found) = self.nearest_named(name, from, within, &mut OnCpu);
        Ok(found)
    }

    pub(crate) fn check_name_search(&self, from: Block, within: u64) -> Result<(), Error> {
        check_block(from)?;
        if self.feature_rules().names.is_none() {
            return Err(Error::Name("this world has no names; add `[names]` to its file".into()));
        }
        let [low, high] = square(from, within);
        self.check_features(low, high)?;
        self.check_places()
    }

    /// How far a name is sought unless the user says.
    pub(crate) fn name_reach(&self) -> u64 {
        let sides =
            self.grids().map(|it| it.spacing).chain(self.tiers().into_iter().map(|it| it.side()));
        sides.map(|side| SQUARES * u64::from(side)).fold(USUAL_REACH, u64::min)
    }

    /// The kinds of what its land has to name.
    pub(crate) fn land_kinds(&self) -> Vec<&'static str> {
        let mut kinds: Vec<_> = self.tiers().into_iter().map(|tier| tier.kind.name()).collect();
        kinds.dedup();
        kinds
    }

    /// How far the features of a kind are listed.
    pub(crate) fn kind_reach(&self, kind: &str) -> u64 {
        let tier = self.tiers().into_iter().find(|tier| tier.kind.name() == kind);
        SQUARES
            * u64::from(
                tier.map(|it| it.side()).or(self.grid_of(kind).map(|it| it.spacing)).unwrap_or(0),
            )
    }

    /// The search must have been [checked](World::check_name_search).
    pub(crate) fn nearest_named<S: Scanner>(
        &self,
        name: &str,
        from: Block,
        within: u64,
        scanner: &mut S,
    ) -> Result<Option<Feature>, S::Stop> {
        let wanted = plain(name);
        let named = |[low, high]: [Block; 2]| {
            let mut all = self.features(low, high).unwrap_or_default();
            all.retain(|it| it.name.as_ref().is_some_and(|own| plain(own).contains(&wanted)));
            all
        };
        Ok(nearest(&named, from, within, 1, scanner)?.pop())
    }

    /// Up to `count` features of a kind within its reach and `within`, the nearest first.
    pub(crate) fn nearest_of_kind<S: Scanner>(
        &self,
        kind: &str,
        from: Block,
        within: u64,
        count: usize,
        scanner: &mut S,
    ) -> Result<Vec<Feature>, S::Stop> {
        let tiers: Vec<_> =
            self.tiers().into_iter().filter(|tier| tier.kind.name() == kind).collect();
        let of_kind = |blocks: [Block; 2]| -> Vec<Feature> {
            if !tiers.is_empty() {
                return tiers.iter().flat_map(|tier| self.landmarks_in(*tier, blocks)).collect();
            }
            self.markers_near(&[kind], blocks, 0)
                .iter()
                .filter(|it| it.name == kind)
                .map(|it| self.feature_of(it))
                .collect()
        };
        nearest(&of_kind, from, within.min(self.kind_reach(kind)), count, scanner)
    }
}

fn square(centre: Block, reach: u64) -> [Block; 2] {
    [0, 1].map(|end| Block::new(around(centre.x, reach)[end], around(centre.z, reach)[end]))
}

fn nearest<S: Scanner>(
    within_square: &dyn Fn([Block; 2]) -> Vec<Feature>,
    from: Block,
    within: u64,
    count: usize,
    scanner: &mut S,
) -> Result<Vec<Feature>, S::Stop> {
    let mut reach = FIRST_REACH.min(within);
    loop {
        let mut found = within_square(square(from, reach));
        found.retain(|it| Ranked::new(from, it.at).is_within(reach));
        if found.len() >= count || reach == within {
            found.sort_by_key(|it| Ranked::new(from, it.at));
            found.truncate(count);
            return Ok(found);
        }
        scanner.passed(reach)?;
        reach = (reach + reach / 4).min(within);
    }
}

/// Its words in lower case and without accents, each between spaces.
fn plain(name: &str) -> String {
    let letters: String =
        name.nfkd().filter(|it| !is_combining_mark(*it)).flat_map(char::to_lowercase).collect();
    format!(" {} ", Vec::from_iter(letters.split_whitespace()).join(" "))
}
