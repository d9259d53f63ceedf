//! Which places are joined: two are, unless a third is nearer to both of them than they are to each
//! other. The square that holds the middle between them owns their road.

use super::course::{Course, smooth_line};
use super::ground::{ReadSpots, Source};
use super::keys::RoadRule;
use super::profile::Pad;
use super::route::{self, Route, Survey};
use super::surface::Surface;
use crate::cache::SharedCache;
use crate::graph::evaluate::Evaluator;
use crate::math::coords::Block;
use crate::math::disc::{Ranked, blocks_of, each_square, grown, overlap, squares_near};
use std::sync::Arc;

const KEPT_SQUARES: usize = 1 << 14;
/// About 32 MiB of roads, and 4 MiB of sketches.
const KEPT_POINTS: usize = 1 << 20;
const KEPT_CELLS: usize = 1 << 18;

/// The places that a road joins: the one further up first, or of two in a row the one further left.
pub type Ends = [Block; 2];
/// A road by its kind and the sites of its ends.
type Link = (usize, Ends);

/// What roads need of the world that they run in.
pub trait Towns {
    fn evaluator(&self) -> &Evaluator;

    /// The sites of the places of some kinds within a distance of a rectangle of blocks.
    fn near(&self, kinds: &[&str], blocks: [Block; 2], reach: u32) -> Vec<Block>;

    /// The centre of the place of a site, which lies within a few metres of it.
    fn settled(&self, kinds: &[&str], site: Block) -> Option<Block>;

    /// The levelled places whose banks reach a rectangle of blocks.
    fn pads(&self, blocks: [Block; 2]) -> Vec<Pad>;
}

/// The roads of one world with one seed.
pub struct Network {
    pub rules: Vec<RoadRule>,
    read: Option<ReadSpots>,
    kept: Arc<Kept>,
}

struct Kept {
    /// By kind and square.
    pairs: SharedCache<(usize, [i64; 2]), Arc<[Ends]>>,
    sketches: SharedCache<Link, Option<Arc<Sketch>>>,
    roads: SharedCache<Link, Option<Arc<Built>>>,
}

/// A road's coarse way, which tells where it may run at a fraction of the cost.
struct Sketch {
    route: Route,
    /// The roads that it follows for a while.
    joined: Vec<Link>,
}

struct Built {
    /// The centres of its places.
    ends: Ends,
    route: Route,
    course: Arc<Course>,
}

fn squared([from, to]: Ends) -> u128 {
    Ranked::new(from, to).squared
}

fn middle([from, to]: Ends) -> Block {
    Block::new(from.x.midpoint(to.x), from.z.midpoint(to.z))
}

fn in_order(one: Block, other: Block) -> Ends {
    if (one.z, one.x) < (other.z, other.x) { [one, other] } else { [other, one] }
}

fn are_neighbours(ends: Ends, others: &[Block]) -> bool {
    !others.iter().any(|third| ends.iter().all(|end| squared([*end, *third]) < squared(ends)))
}

impl Network {
    /// `read` is `None` in a world without relief.
    pub fn new(rules: Vec<RoadRule>, read: Option<ReadSpots>) -> Self {
        let kept = Kept {
            pairs: SharedCache::new(KEPT_SQUARES),
            sketches: SharedCache::new(KEPT_CELLS),
            roads: SharedCache::new(KEPT_POINTS),
        };
        Self { rules, read, kept: kept.into() }
    }

    /// Keeps only a share of what it otherwise would.
    pub fn limit(&self, share: f64) {
        self.kept.pairs.limit(share);
        self.kept.sketches.limit(share);
        self.kept.roads.limit(share);
    }

    /// Uses what has been worked out for another world, which must have the same roads.
    pub fn share(&mut self, other: &Self) {
        self.kept = other.kept.clone();
    }

    pub fn source<'a>(&self, evaluator: &'a Evaluator) -> Source<'a> {
        self.read.map(|read| (read, evaluator))
    }

    /// The roads of a kind that may pass through a rectangle of blocks.
    pub fn around(
        &self,
        kind: usize,
        blocks: [Block; 2],
        towns: &dyn Towns,
    ) -> Vec<(Ends, Arc<Course>)> {
        let road = |ends: Ends| {
            self.sketch((kind, ends), towns).filter(|it| it.route.may_touch(blocks))?;
            self.built((kind, ends), towns).map(|it| (it.ends, it.course.clone()))
        };
        self.pairs_around(kind, blocks, towns).into_iter().filter_map(road).collect()
    }

    /// Those whose boxes overlap a rectangle of blocks.
    fn pairs_around(&self, kind: usize, blocks: [Block; 2], towns: &dyn Towns) -> Vec<Ends> {
        let (rule, mut found) = (&self.rules[kind], Vec::new());
        let longest = u64::from(rule.longest());
        for square in
            each_square(squares_near(blocks, longest / 2 + route::margin(longest) + 1, rule.side))
        {
            let owned = self
                .kept
                .pairs
                .get_or_make((kind, square), || (self.owned(kind, square, towns).into(), 1));
            found.extend(owned.iter().filter(|ends| overlap(route::bounds(**ends), blocks)));
        }
        found
    }

    fn owned(&self, kind: usize, square: [i64; 2], towns: &dyn Towns) -> Vec<Ends> {
        let rule = &self.rules[kind];
        let blocks = blocks_of([square; 2], rule.side);
        let near = towns.near(&rule.between, blocks, rule.longest() / 2 + 2);
        let is_owned = |ends: &Ends| {
            let (at, length) = (middle(*ends), || squared(*ends).isqrt() as u32);
            overlap([at; 2], blocks)
                && (1..=rule.longest()).contains(&length())
                && are_neighbours(*ends, &near)
                && are_neighbours(*ends, &towns.near(&rule.between, [at; 2], length() * 7 / 8 + 2))
                && !self.is_left_to_earlier(kind, *ends, towns)
        };
        let all = (0..near.len()).flat_map(|first| (0..first).map(move |second| [first, second]));
        let mut pairs: Vec<Ends> =
            all.map(|[a, b]| in_order(near[a], near[b])).filter(is_owned).collect();
        pairs.sort_by_key(|ends| ends.map(|it| (it.z, it.x)));
        pairs.dedup();
        pairs
    }

    /// Whether an earlier kind of road is between the kinds of both places.
    fn is_left_to_earlier(&self, kind: usize, ends: Ends, towns: &dyn Towns) -> bool {
        self.rules[..kind].iter().any(|rule| ends.iter().all(|end| serves(rule, *end, towns)))
    }

    /// The roads from a road's ends that are shorter, or of an earlier kind. So none leads back to it.
    fn earlier(&self, (kind, ends): Link, towns: &dyn Towns) -> Vec<Link> {
        let mut found = Vec::new();
        for end in ends {
            let near =
                towns.near(&self.rules[kind].between, [end; 2], squared(ends).isqrt() as u32 + 1);
            let is_shorter_road = |it: &Ends| {
                (1..squared(ends)).contains(&squared(*it))
                    && are_neighbours(*it, &near)
                    && !self.is_left_to_earlier(kind, *it, towns)
            };
            found.extend(
                near.iter()
                    .map(|it| in_order(end, *it))
                    .filter(is_shorter_road)
                    .map(|it| (kind, it)),
            );
            for other in (0..kind).filter(|it| serves(&self.rules[*it], end, towns)) {
                let pairs = self.pairs_around(other, [end; 2], towns).into_iter();
                found.extend(pairs.filter(|it| it.contains(&end)).map(|it| (other, it)));
            }
        }
        found
    }

    fn survey<'a>(
        &'a self,
        (kind, ends): Link,
        joined: Vec<&'a Route>,
        towns: &'a dyn Towns,
    ) -> Survey<'a> {
        Survey {
            rule: &self.rules[kind],
            ends,
            bounds: route::bounds(ends),
            joined,
            source: self.source(towns.evaluator()),
        }
    }

    fn sketch(&self, link: Link, towns: &dyn Towns) -> Option<Arc<Sketch>> {
        self.kept.sketches.get_or_make(link, || {
            let earlier = self.earlier(link, towns).into_iter();
            let earlier: Vec<_> =
                earlier.filter_map(|it| Some((it, self.sketch(it, towns)?))).collect();
            let route =
                self.survey(link, earlier.iter().map(|it| &it.1.route).collect(), towns).sketch();
            let cells = route.as_ref().map_or(0, |it| it.cells.len());
            let sketch = |route: Route| {
                let joined = earlier
                    .iter()
                    .filter(|it| route.runs_along(&it.1.route))
                    .map(|it| it.0)
                    .collect();
                Arc::new(Sketch { route, joined })
            };
            (route.map(sketch), 16 + cells)
        })
    }

    fn built(&self, link @ (kind, sites): Link, towns: &dyn Towns) -> Option<Arc<Built>> {
        let build = || {
            let (sketch, rule) = (self.sketch(link, towns)?, &self.rules[kind]);
            let [from, to] = sites.map(|site| towns.settled(&rule.between, site));
            let ends = [from?, to?];
            let joined: Vec<_> =
                sketch.joined.iter().filter_map(|it| self.built(*it, towns)).collect();
            let survey = Survey {
                ends,
                ..self.survey(link, joined.iter().map(|it| &it.route).collect(), towns)
            };
            let route = survey.refine(&sketch.route)?;
            let corners = route.corners(ends);
            let pads: Vec<Pad> =
                corners.iter().step_by(8).flat_map(|at| towns.pads(grown([*at; 2], 160))).collect();
            let course = Course::along(
                &smooth_line(&corners),
                ends[0],
                rule.grade,
                &mut Surface::new(survey.source),
                &pads,
            )?
            .into();
            Some(Arc::new(Built { ends, route, course }))
        };
        self.kept.roads.get_or_make(link, || {
            let built = build();
            let points = built.as_ref().map_or(0, |it| it.course.points.len());
            (built, 8 + points)
        })
    }
}

/// Whether a kind of road is between the kind of the place at a block.
fn serves(rule: &RoadRule, at: Block, towns: &dyn Towns) -> bool {
    !towns.near(&rule.between, [at; 2], 0).is_empty()
}
