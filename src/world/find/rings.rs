//! Seeks an id of a plane, such as a biome, in rings that double in width: block by block at first, and then at ever coarser
//! levels, so that each ring costs the same. A coarse sample is only a lead, which is followed down
//! to level 0.

use super::{Found, PlaceQuery, Scanner, Target, disc, marker};
use super::{effort::Effort, suspects::suspects};
use crate::layer::id::PlaneId;
use crate::math::coords::{Block, Region};
use crate::math::disc::{Disc, Ranked, corners};

const FIRST_RING: u64 = 64;
/// A lead is a coarse sample with the id. Each finer level looks this many samples around where
/// the last one saw it.
const WINDOW_REACH: u32 = 32;
/// Leads within this many of their samples of one that was followed lie well inside its window.
const LEAD_SPACING: u64 = 8;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Lead {
    /// The smallest distance at which its patch may begin.
    min: u64,
    place: Ranked,
    level: u8,
}

pub fn nearest<S: Scanner>(
    query: &PlaceQuery,
    (plane, id): (PlaneId, u8),
    scanner: &mut S,
) -> Result<Option<Found>, S::Stop> {
    let mut search = Search { query, plane, id, effort: query.effort(), scanner, inner: 0 };
    let mut outer = FIRST_RING;
    loop {
        let (mut level, radius) = (search.effort.level_at(outer), outer.min(query.within));
        let place = if let Some(regions) = suspects(query, radius) {
            level = 0;
            search.exact(radius, Some(regions))?
        } else if level == 0 {
            search.exact(radius, None)?
        } else {
            search.coarse(radius, level)?
        };
        if place.is_some() || radius == query.within {
            return Ok(place.map(|place| Found::new(place, level)));
        }
        (search.inner, outer) = (outer, 2 * outer);
    }
}

struct Search<'a, S> {
    query: &'a PlaceQuery,
    plane: PlaneId,
    id: u8,
    effort: Effort,
    scanner: &'a mut S,
    /// The radius of the rings that are done.
    inner: u64,
}

impl<S: Scanner> Search<'_, S> {
    /// Reads every block of a ring, or only those of `suspects`.
    fn exact(
        &mut self,
        radius: u64,
        suspects: Option<Vec<Region>>,
    ) -> Result<Option<Ranked>, S::Stop> {
        let (disc, mut best) = (self.disc(radius, 0), None::<Ranked>);
        let mut pieces = suspects.unwrap_or_else(|| self.unseen_pieces(&disc));
        pieces.sort_by_key(|piece| disc.gap(*piece));
        for piece in pieces {
            if best.is_some_and(|best| best < disc.gap(piece)) {
                break;
            }
            best = best.into_iter().chain(self.nearest_in(&disc, piece)?).min();
        }
        Ok(best)
    }

    fn coarse(&mut self, radius: u64, level: u8) -> Result<Option<Ranked>, S::Stop> {
        let (mut best, mut followed) = (None::<Ranked>, Vec::<Block>::new());
        for lead in self.leads(radius, level)? {
            if followed.len() == self.effort.leads
                || best.is_some_and(|best| best.whole_blocks() < lead.min)
            {
                break;
            }
            let at = lead.place.block();
            if !followed.iter().any(|it| Ranked::new(*it, at).is_within(LEAD_SPACING << lead.level))
            {
                followed.push(at);
                let place = self.follow(lead)?.filter(|it| it.is_within(self.query.within));
                best = best.into_iter().chain(place).min();
            }
        }
        Ok(best)
    }

    /// The leads of a ring, the most promising first.
    fn leads(&mut self, radius: u64, level: u8) -> Result<Vec<Lead>, S::Stop> {
        let PlaceQuery { world, from, .. } = self.query;
        let lead = |place: Ranked, slack: u64, level: u8| Lead {
            min: place.whole_blocks().saturating_sub(slack),
            place,
            level,
        };
        // A patch that begins inside the ring may have its first sample just outside.
        let slack = 2 << level;
        let (disc, mut leads) = (self.disc(radius + slack, level), Vec::new());
        for piece in self.unseen_pieces(&disc) {
            self.scanner.passed(self.inner)?;
            let plane = self.scanner.read(world, self.plane.over(piece))?;
            let matches = disc.matches(piece, plane.bytes(), self.id);
            let unseen = matches.filter(|it| !it.is_within(self.inner));
            leads.extend(unseen.map(|place| lead(place, slack, level)));
        }
        // Coarse levels leave out the biome that lies around markers.
        let of_markers = world.generator().markers.as_ref().and_then(|it| it.biome);
        if of_markers.map(Target::Biome) == Some(self.query.target) {
            for it in marker::around(world, *from, radius, self.inner, self.scanner)? {
                let level = (it.radius / WINDOW_REACH).max(1).ilog2() as u8 + 2;
                leads.push(lead(Ranked::new(*from, it.at), it.radius.into(), level));
            }
        }
        leads.retain(|lead| lead.min <= radius);
        leads.sort_unstable();
        Ok(leads)
    }

    /// Moves to the near edge of a lead's patch, one level at a time.
    fn follow(&mut self, lead: Lead) -> Result<Option<Ranked>, S::Stop> {
        let mut at = lead.place.block();
        for level in (1..lead.level).rev() {
            at = self.nearest_around(at, level)?.map_or(at, Ranked::block);
        }
        let end = self.nearest_around(at, 0)?;
        if end.is_some_and(|end| end <= lead.place) {
            return Ok(end);
        }
        // Following can end on a speck that level 0 lacks, although the lead itself has the id.
        Ok(end.into_iter().chain(self.nearest_around(lead.place.block(), 0)?).min())
    }

    fn nearest_around(&mut self, at: Block, level: u8) -> Result<Option<Ranked>, S::Stop> {
        let square = disc(&self.query.world, at, u64::from(WINDOW_REACH) << level, level).bounds();
        self.nearest_in(&self.disc(2 * self.query.within, level), square)
    }

    fn nearest_in(&mut self, disc: &Disc, region: Region) -> Result<Option<Ranked>, S::Stop> {
        self.scanner.passed(self.inner)?;
        let plane = self.scanner.read(&self.query.world, self.plane.over(region))?;
        Ok(disc.nearest(region, plane.bytes(), self.id))
    }

    fn disc(&self, radius: u64, level: u8) -> Disc {
        disc(&self.query.world, self.query.from, radius, level)
    }

    /// The pieces of a ring that do not lie wholly in earlier rings.
    fn unseen_pieces(&self, disc: &Disc) -> Vec<Region> {
        let is_seen = |[low, high]: [Block; 2]| {
            let all = [low, high, Block::new(low.x, high.z), Block::new(high.x, low.z)];
            self.inner > 0
                && all.iter().all(|it| Ranked::new(disc.centre, *it).is_within(self.inner))
        };
        let mut pieces = disc.pieces(self.effort.piece);
        pieces.retain(|piece| !is_seen(corners(*piece)));
        pieces
    }
}
