//! Places plants and spawn plots on the world-wide grid of plots.

use super::{Life, THOUSAND, from_thousandths, steering::Steering};
use crate::chunk::{Plant, SpawnPlot};
use crate::math::coords::Block;
use crate::math::hash::{Key, below, half, hash, join};
use crate::noise::scatter::{Disc, REACH_IN_CONFLICTS, settle};
use std::{cmp::Reverse, ops::Range};

/// Places plants. Each random decision has its own hash key, so that they are independent.
#[derive(Clone, Debug)]
pub struct Planter {
    presence: Key,
    species: Key,
    place: [Key; 2],
    priority: Key,
    size: Key,
    yaw: Key,
    trim: Key,
    share: Key,
    /// By biome id.
    chances: Vec<u64>,
    /// Blocks around a chunk whose candidates can affect it.
    reach: u32,
    plot_size: u32,
}

/// A plant before spacing and the cap. Its place is in millimetres from the chunk's corner.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub plot: [i64; 2],
    pub species: u16,
    pub disc: Disc,
}

impl Candidate {
    /// The block that it stands in, from the chunk's corner.
    pub fn block(&self) -> [i64; 2] {
        self.disc.place.map(|millimetres| millimetres.div_euclid(THOUSAND as i32).into())
    }
}

/// The direction, in radians, that a uniform 32-bit number picks.
pub fn yaw_of(uniform: u32) -> f64 {
    f64::from(uniform >> 16) * (std::f64::consts::TAU / 65536.0)
}

impl Planter {
    pub fn new(seed: u64, life: &Life) -> Self {
        let key = |name: &str| Key::new(seed, &format!("plants.{name}"));
        let plants = life.species.iter().filter(|species| !species.is_animal());
        let widest = plants.map(|species| species.spacing() as u32).max().unwrap_or(0);
        Self {
            presence: key("presence"),
            species: key("species"),
            place: [key("x"), key("z")],
            priority: key("priority"),
            size: key("size"),
            yaw: key("yaw"),
            trim: key("trim"),
            share: key("when"),
            chances: (0..=u8::MAX)
                .map(|id| life.community(id).plant_chance(life.plot_size))
                .collect(),
            reach: (REACH_IN_CONFLICTS * widest).div_ceil(THOUSAND),
            plot_size: life.plot_size,
        }
    }

    /// Blocks around a chunk whose biomes are read: the outermost plots stick out of the reach.
    pub fn margin(&self) -> u32 {
        self.reach + self.plot_size / 2
    }

    /// Blocks around a chunk in which a candidate can stand: anywhere in the outermost plots.
    pub fn candidate_margin(&self) -> u32 {
        self.margin() + self.plot_size / 2 + 1
    }

    /// The candidates of every plot near enough to affect the chunk at `origin`, row by row.
    /// `biome_at` takes blocks from that corner.
    pub fn candidates(
        &self,
        life: &Life,
        origin: Block,
        size: u32,
        steering: &Steering,
        biome_at: impl Fn(i64, i64) -> u8,
    ) -> Vec<Candidate> {
        let plots = |start: i64| self.plots(start - i64::from(self.reach), size + 2 * self.reach);
        let columns: Vec<(i64, u32)> =
            plots(origin.x).map(|x| (x, half(self.presence.column, x))).collect();
        let mut candidates = Vec::new();
        for z in plots(origin.z) {
            let row_half = half(self.presence.row, z);
            for &(x, column_half) in &columns {
                let biome = biome_at(self.centre(x) - origin.x, self.centre(z) - origin.z);
                let chance = match &steering.density {
                    Some(density) => {
                        self.chance_of(density.at_block(self.centre(x), self.centre(z)))
                    }
                    None => self.chances[usize::from(biome)],
                };
                if u64::from(join(column_half, row_half)) < chance {
                    candidates.extend(self.candidate(life, origin, [x, z], biome));
                }
            }
        }
        if !steering.shares.is_empty() {
            candidates.retain(|it| {
                let roll = (hash(self.share, it.plot[0], it.plot[1]) >> 16) as i32;
                let [x, z] = it.block();
                roll < steering.share(it.species, Block::new(origin.x + x, origin.z + z))
            });
        }
        candidates
    }

    /// A plot's chance, where 2^32 is certainty, from a density as its layer stores it.
    fn chance_of(&self, density: i32) -> u64 {
        ((density as u64 * u64::from(self.plot_size.pow(2))) << 16) / 100
    }

    fn candidate(
        &self,
        life: &Life,
        origin: Block,
        plot: [i64; 2],
        biome: u8,
    ) -> Option<Candidate> {
        let decide = |key: Key| hash(key, plot[0], plot[1]);
        let species = life.community(biome).plants.pick(decide(self.species))?;
        let place = |axis: usize, start: i64| {
            let corner = (plot[axis] * i64::from(self.plot_size) - start) as i32 * THOUSAND as i32;
            corner + below(decide(self.place[axis]), self.plot_size * THOUSAND) as i32
        };
        let spacing = life.species[usize::from(species)].spacing();
        let priority = ((spacing as u64) << 32) | u64::from(decide(self.priority));
        let disc = Disc { place: [place(0, origin.x), place(1, origin.z)], spacing, priority };
        Some(Candidate { plot, species, disc })
    }

    /// The plants of the chunk at `origin`, from its [`candidates`](Self::candidates).
    pub fn plants(
        &self,
        life: &Life,
        origin: Block,
        size: u32,
        candidates: &[Candidate],
    ) -> Vec<Plant> {
        self.grow(life, origin, size, Self::spaced(candidates, size).collect())
    }

    /// The candidates that win their room, and lie within `size` blocks of the corner that they count from.
    pub fn spaced(candidates: &[Candidate], size: u32) -> impl Iterator<Item = Candidate> {
        let discs: Vec<Disc> = candidates.iter().map(|candidate| candidate.disc).collect();
        let inside = 0..(size * THOUSAND) as i32;
        let winners = candidates.iter().zip(settle(&discs)).filter(|it| it.1).map(|it| *it.0);
        winners.filter(move |candidate| candidate.disc.place.iter().all(|at| inside.contains(at)))
    }

    /// The plants of the chunk at `origin`, from the candidates that have room in it.
    pub fn grow(
        &self,
        life: &Life,
        origin: Block,
        size: u32,
        mut kept: Vec<Candidate>,
    ) -> Vec<Plant> {
        if kept.len() > life.max_plants_per_chunk {
            kept.sort_by_cached_key(|it| {
                Reverse((it.disc.spacing, hash(self.trim, it.plot[0], it.plot[1])))
            });
            kept.truncate(life.max_plants_per_chunk);
            kept.sort_by_key(|candidate| (candidate.plot[1], candidate.plot[0]));
        }

        let (columns, rows) = (self.plots(origin.x, size), self.plots(origin.z, size));
        let grow = |Candidate { plot: [x, z], species: index, disc }| Plant {
            id: ((z - rows.start) * (columns.end - columns.start) + (x - columns.start)) as u32,
            species: index,
            x: from_thousandths(disc.place[0]),
            y: 0.0,
            z: from_thousandths(disc.place[1]),
            size: life.species[usize::from(index)].grown(hash(self.size, x, z)),
            yaw: yaw_of(hash(self.yaw, x, z)),
            spacing: from_thousandths(disc.spacing),
        };
        kept.into_iter().map(grow).collect()
    }

    /// The plots with animals whose centre lies in the chunk at `origin`.
    pub fn spawn_plots(
        &self,
        life: &Life,
        origin: Block,
        size: u32,
        steering: &Steering,
        biome_at: impl Fn(i64, i64) -> u8,
    ) -> Vec<SpawnPlot> {
        let owned = |start: i64| {
            let centres =
                self.plots(start, size).map(move |plot| (plot, self.centre(plot) - start));
            centres.filter(|(_, centre)| (0..i64::from(size)).contains(centre))
        };
        let columns: Vec<(i64, i64)> = owned(origin.x).collect();
        let mut plots = Vec::with_capacity(columns.len().pow(2));
        for (z, centre_z) in owned(origin.z) {
            for &(x, centre_x) in &columns {
                let biome = biome_at(centre_x, centre_z);
                let at = Block::new(origin.x + centre_x, origin.z + centre_z);
                let weight = steering.weight(&life.community(biome).animals, at);
                if weight > 0 {
                    plots.push(SpawnPlot { plot: [x, z], biome, weight: from_thousandths(weight) });
                }
            }
        }
        plots
    }

    /// The plots that overlap `count` blocks from `start`.
    fn plots(&self, start: i64, count: u32) -> Range<i64> {
        let size = i64::from(self.plot_size);
        start.div_euclid(size)..(start + i64::from(count) - 1).div_euclid(size) + 1
    }

    fn centre(&self, plot: i64) -> i64 {
        plot * i64::from(self.plot_size) + i64::from(self.plot_size / 2)
    }
}
