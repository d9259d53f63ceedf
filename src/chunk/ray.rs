//! Casts rays at the ground and its water, block by block.

use super::ground::{Facet, Quad, unit};
use super::{Chunk, LoadedChunks};
use crate::error::Error;
use crate::math::coords::{Block, ChunkCoord};
use crate::math::position::Position;

/// In metres.
const MAX_REACH: f64 = 16_384.0;
const MAX_HEIGHT: f64 = 1e6;
/// A ray that begins no further under the ground than this begins on it.
const SKIN: f64 = 1e-6;

/// A line from a point, for [`World::cast_ray`](crate::World::cast_ray) and [`LoadedChunks::cast_ray`].
///
/// ```
/// use vastmap::{Position, Ray, World};
///
/// let world = World::preset("terrain")?;
/// let feet = Position::centre(world.start()?);
/// let eye = world.ground_at(feet)?.height + 1.7;
/// let hit = world.cast_ray(Ray::new(feet, eye, [1.0, -1.0, 0.0], 10.0))?.expect("it looks down");
/// assert!((world.ground_at(hit.position)?.height - hit.height).abs() < 0.001);
/// # Ok::<(), vastmap::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ray {
    /// Where it begins.
    pub from: Position,
    /// How high it begins, in metres above sea level, within ±1,000 km.
    pub height: f64,
    /// Along x, upward, and along z. It may have any length but zero.
    pub direction: [f64; 3],
    /// How far it goes, up to 16,384 m.
    pub reach: f64,
    /// Whether it stops at the surface of water, from above or below.
    pub hits_water: bool,
}

/// Where a [`Ray`] ended.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// The point on the map.
    pub position: Position,
    /// Metres above sea level.
    pub height: f64,
    /// Metres along the ray. It is zero for one that begins under the ground.
    pub distance: f64,
    /// The triangle's unit normal, which points upward.
    pub normal: [f64; 3],
    /// The id of the biome there.
    pub biome: u8,
    /// Whether it met water, and not the ground.
    pub is_water: bool,
}

impl Ray {
    /// A ray that stops at ground or water.
    pub fn new(from: Position, height: f64, direction: [f64; 3], reach: f64) -> Self {
        Self { from, height, direction, reach, hits_water: true }
    }

    /// The same ray, which stops only at the ground.
    #[must_use]
    pub fn through_water(self) -> Self {
        Self { hits_water: false, ..self }
    }

    /// The same with a direction of length 1.
    fn checked(self) -> Result<Self, Error> {
        let Self { height, direction, reach, .. } = self;
        self.from.check()?;
        let longest = direction.iter().fold(0.0, |longest, part| part.abs().max(longest));
        let fault = if !(-MAX_HEIGHT..=MAX_HEIGHT).contains(&height) {
            format!("a ray begins at a height within ±{MAX_HEIGHT} m, not {height:?}")
        } else if !(0.0..=MAX_REACH).contains(&reach) {
            format!("a ray reaches 0 to {MAX_REACH} m, not {reach:?}")
        } else if longest == 0.0 || !direction.iter().all(|part| part.is_finite()) {
            format!("a ray's direction must be finite and not zero, unlike {direction:?}")
        } else {
            return Ok(Self { direction: unit(direction.map(|part| part / longest)), ..self });
        };
        Err(Error::OutOfRange(fault))
    }

    /// It passes over the blocks for which `quad_at` has none.
    pub(crate) fn cast(
        self,
        mut quad_at: impl FnMut(Block) -> Option<Quad>,
    ) -> Result<Option<RayHit>, Error> {
        let ray = self.checked()?;
        let across = [ray.direction[0], ray.direction[2]];
        let (mut cell, mut entry) = ([0_i64; 2], 0.0);
        loop {
            let block = Block::new(ray.from.block.x + cell[0], ray.from.block.z + cell[1]);
            if !block.is_in_world() {
                return Ok(None);
            }
            let start = [0, 1].map(|axis| ray.from.fraction[axis] - cell[axis] as f64);
            let exits = [0, 1].map(|axis| match across[axis] {
                0.0 => f64::INFINITY,
                speed => (f64::from(speed > 0.0) - start[axis]) / speed,
            });
            let axis = usize::from(exits[1] < exits[0]);
            let exit = exits[axis].clamp(entry, ray.reach);
            let hit = quad_at(block).and_then(|quad| ray.hit(&quad, block, start, [entry, exit]));
            if hit.is_some() || exit == ray.reach {
                return Ok(hit);
            }
            (cell[axis], entry) = (cell[axis] + across[axis].signum() as i64, exit);
        }
    }

    /// The first hit between two distances. `start` is where the ray began, from the block's corner.
    fn hit(
        &self,
        quad: &Quad,
        block: Block,
        start: [f64; 2],
        [entry, exit]: [f64; 2],
    ) -> Option<RayHit> {
        let [east, up, south] = self.direction;
        let point = |distance: f64| [start[0] + east * distance, start[1] + south * distance];
        let diagonal = ((start[1] - start[0]) / (east - south)).max(entry).min(exit);
        [[entry, diagonal], [diagonal, exit]].into_iter().find_map(|ends @ [near, far]| {
            let middle = point(near.midpoint(far));
            let [ground, water] = [quad.heights, quad.water].map(|it| Facet::holding(it, middle));
            let over =
                |facet: Facet| ends.map(|it| self.height + up * it - facet.height(point(it)));
            let between =
                |[first, last]: [f64; 2]| near + (far - near) * (first / (first - last)).max(0.0);
            let on_ground = match over(ground) {
                [first, _] if first < -SKIN => Some(near),
                gaps @ [first, last] => (last <= 0.0 && last < first).then(|| between(gaps)),
            };
            let gaps @ [first, last] = over(water);
            let is_wet = |at: &f64| water.height(point(*at)) > ground.height(point(*at));
            let crosses = self.hits_water && (first >= 0.0) != (last >= 0.0);
            let on_water = crosses.then(|| between(gaps)).filter(is_wet);
            let on_water = on_water.filter(|it| on_ground.is_none_or(|ground| *it < ground));
            let (distance, is_water) = (on_water.or(on_ground)?, on_water.is_some());
            let [x, z] = point(distance);
            Some(RayHit {
                position: Position::corner(block).moved(x, z),
                height: self.height + up * distance,
                distance,
                normal: if is_water { water } else { ground }.normal(1.0),
                biome: quad.biome,
                is_water,
            })
        })
    }
}

impl LoadedChunks {
    /// The first hit in the loaded chunks. It never waits, and passes over those that are missing.
    pub fn cast_ray(&self, ray: Ray) -> Result<Option<RayHit>, Error> {
        let size = self.iter().next().map_or(1, |chunk| chunk.size);
        let mut last: Option<(ChunkCoord, Option<&Chunk>)> = None;
        ray.cast(|block| {
            let coord = block.chunk(size);
            last.take_if(|it| it.0 != coord);
            last.get_or_insert_with(|| (coord, self.get(coord).map(|it| &**it))).1?.quad(block)
        })
    }
}
