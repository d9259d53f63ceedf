//! The live animals around some explorers. Unlike the world itself, they use run-time randomness.

use super::{Life, keys::AnimalRules, species::Species};
use crate::chunk::{LoadedChunks, SpawnPlot};
use crate::error::Error;
use crate::math::coords::{Block, ChunkCoord};
use crate::math::fixed::ONE;
use crate::math::position::{Position, check_foci};
use std::f64::consts::{PI, TAU};
use std::{sync::Arc, time::Duration};

/// Animals move in fixed steps, so that the frame rate changes nothing.
const TICK: Duration = Duration::from_millis(10);
const TICKS_PER_SECOND: u32 = 100;
/// Time beyond this in one update is a pause, and is not made up for.
const LONGEST_UPDATE: Duration = Duration::from_secs(1);
const TURN_PER_TICK: f64 = 0.04;
/// No animal walks on steeper ground.
const MAX_SLOPE_DEGREES: f64 = 35.0;
const UP: [f64; 3] = [0.0, 1.0, 0.0];

/// One live animal.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Animal {
    /// Never reused by its population.
    pub id: u64,
    /// An index into [`World::species`](crate::World::species).
    pub species: u16,
    /// Where it stands.
    pub position: Position,
    /// The height of the ground under it, or of the water that it swims in.
    pub height: f64,
    /// The unit normal of that surface: along x, upward, and along z.
    pub normal: [f64; 3],
    /// The way it faces, in radians from +x toward +z.
    pub heading: f64,
    /// Width, height and depth in metres.
    pub size: [f64; 3],
    /// The chunk that spawned it.
    pub home: ChunkCoord,
    /// Whether it stays however far the explorer goes.
    pub persistent: bool,
    /// False while it rests.
    pub walking: bool,
    wanted_heading: f64,
    ticks_to_decision: u32,
    /// The index of the explorer whose animal it is, for as long as that one is near.
    explorer: usize,
}

/// Spawns, moves and removes animals. Make one with [`World::population`](crate::World::population).
#[derive(Clone, Debug)]
pub struct Population {
    life: Arc<Life>,
    random: fastrand::Rng,
    animals: Vec<Animal>,
    next_id: u64,
    unspent: Duration,
    ticks_this_second: u32,
}

impl Population {
    pub(crate) fn new(life: Arc<Life>, random_seed: u64) -> Self {
        let random = fastrand::Rng::with_seed(random_seed);
        Self {
            life,
            random,
            animals: Vec::new(),
            next_id: 1,
            unspent: Duration::ZERO,
            ticks_this_second: 0,
        }
    }

    /// Advances by `elapsed`, or by one second if that is less. Animals appear and walk only on
    /// `chunks`, which come from [`Loader::chunks`](crate::Loader::chunks).
    pub fn update(&mut self, elapsed: Duration, explorer: Position, chunks: &LoadedChunks) {
        self.advance(elapsed, &[explorer], chunks);
    }

    /// [`Population::update`] for up to 1,024 explorers. Each has its own `max_alive`, and an animal stays while any is near.
    pub fn update_around(
        &mut self,
        elapsed: Duration,
        explorers: &[Position],
        chunks: &LoadedChunks,
    ) -> Result<(), Error> {
        check_foci(explorers)?;
        self.advance(elapsed, explorers, chunks);
        Ok(())
    }

    fn advance(&mut self, elapsed: Duration, explorers: &[Position], chunks: &LoadedChunks) {
        self.unspent += elapsed.min(LONGEST_UPDATE);
        self.remove_distant(explorers);
        while let Some(rest) = self.unspent.checked_sub(TICK) {
            self.unspent = rest;
            for animal in &mut self.animals {
                wander(animal, &self.life, chunks, &mut self.random);
            }
            self.remove_distant(explorers);
            self.ticks_this_second = (self.ticks_this_second + 1) % TICKS_PER_SECOND;
            // The explorers take turns, so that no frame spawns for them all.
            for (index, explorer) in explorers.iter().enumerate() {
                if (index * TICKS_PER_SECOND as usize / explorers.len()) as u32
                    == self.ticks_this_second
                {
                    self.spawn(index, *explorer, chunks);
                }
            }
        }
        self.animals.iter_mut().for_each(|animal| pose(animal, &self.life, chunks));
    }

    /// The live animals, oldest first.
    pub fn animals(&self) -> &[Animal] {
        &self.animals
    }

    /// The limits that it keeps to.
    pub fn rules(&self) -> AnimalRules {
        self.life.animals
    }

    /// Keeps an animal however far away it is, or stops doing so. False if there is none with `id`.
    pub fn set_persistent(&mut self, id: u64, persistent: bool) -> bool {
        let animal = self.animals.iter_mut().find(|animal| animal.id == id);
        animal.map(|animal| animal.persistent = persistent).is_some()
    }

    /// Takes an animal out of the world, as when it is caught.
    pub fn remove(&mut self, id: u64) -> Option<Animal> {
        let index = self.animals.iter().position(|animal| animal.id == id)?;
        Some(self.animals.remove(index))
    }

    fn remove_distant(&mut self, explorers: &[Position]) {
        let limit = self.life.animals.despawn;
        self.animals.retain_mut(|animal| {
            let is_near = |index: &usize| {
                explorers.get(*index).is_some_and(|it| animal.position.distance(*it) <= limit)
            };
            let near = [animal.explorer].into_iter().chain(0..explorers.len()).find(is_near);
            animal.explorer = near.unwrap_or(animal.explorer);
            animal.persistent || near.is_some()
        });
    }

    fn spawn(&mut self, index: usize, explorer: Position, chunks: &LoadedChunks) {
        let (rules, plot_size) = (self.rules(), i64::from(self.life.plot_size));
        // Explorers who walk together share their animals.
        let counts =
            |it: &&Animal| it.explorer == index || it.position.distance(explorer) <= rules.despawn;
        let room = rules.max_alive.saturating_sub(self.animals.iter().filter(counts).count());
        let full = self.animals.len() + room;
        let in_ring =
            |at: Position| (rules.spawn_min..=rules.spawn_max).contains(&at.distance(explorer));
        let inside = |plot: &SpawnPlot, x: f64, z: f64| {
            let corner = Block::new(plot.plot[0] * plot_size, plot.plot[1] * plot_size);
            Position::corner(corner).moved(x * plot_size as f64, z * plot_size as f64)
        };
        let near = chunks.near(explorer, rules.spawn_max + 1.0);
        let plots: Vec<(ChunkCoord, &SpawnPlot)> = near
            .flat_map(|chunk| chunk.spawn_plots().iter().map(|plot| (chunk.coord(), plot)))
            .filter(|(_, plot)| in_ring(inside(plot, 0.5, 0.5)))
            .collect();

        for _ in 0..rules.attempts_per_second {
            if plots.is_empty() || self.animals.len() >= full {
                return;
            }
            let (home, plot) = plots[self.random.u32(..plots.len() as u32) as usize];
            let species = self.life.community(plot.biome).animals.pick(self.random.u32(..));
            let position = inside(plot, self.random.f64(), self.random.f64());
            let siblings = self.animals.iter().filter(|animal| animal.home == home).count();
            if let Some(species) = species
                && siblings < rules.max_per_chunk
                && in_ring(position)
                && can_stand(&self.life, chunks, species, position.block)
                && self.is_drawn(chunks, species, position.block)
            {
                self.add(species, position, home, index);
            }
        }
    }

    /// Whether a species that has a `when` gets its turn at a block.
    fn is_drawn(&mut self, chunks: &LoadedChunks, species: u16, at: Block) -> bool {
        let share = chunks.holding(at).map_or(0, |chunk| chunk.steering.share(species, at));
        share == ONE || self.random.i32(0..ONE) < share
    }

    fn add(&mut self, species: u16, position: Position, home: ChunkCoord, explorer: usize) {
        let (heading, growth) = (self.random.f64() * TAU, self.random.f64());
        let Species { smallest, largest, .. } = self.life.species[usize::from(species)];
        let side = |axis: usize| smallest[axis] + (largest[axis] - smallest[axis]) * growth;
        self.animals.push(Animal {
            id: self.next_id,
            species,
            position,
            height: 0.0,
            normal: UP,
            heading,
            size: std::array::from_fn(side),
            home,
            persistent: false,
            walking: false,
            wanted_heading: heading,
            ticks_to_decision: 0,
            explorer,
        });
        self.next_id += 1;
    }
}

/// Whether a species lives at a block, and can walk, wade or swim there.
fn can_stand(life: &Life, chunks: &LoadedChunks, species: u16, block: Block) -> bool {
    let Some(chunk) = chunks.holding(block) else { return false };
    let (footing, animal) = (chunk.footing(block), &life.species[usize::from(species)]);

    chunk.biome_at(block).is_some_and(|biome| life.community(biome).animals.contains(species))
        && chunk.steering.share(species, block) > 0
        && !footing.is_built_on
        && if is_afloat(animal, footing.water_depth) {
            animal.swims()
        } else {
            footing.slope_degrees <= MAX_SLOPE_DEGREES
        }
}

fn is_afloat(species: &Species, water_depth: f64) -> bool {
    water_depth > species.smallest[1] / 2.0
}

/// An animal whose chunk has left keeps its last pose.
fn pose(animal: &mut Animal, life: &Life, chunks: &LoadedChunks) {
    let Some(ground) = chunks.ground_at(animal.position) else { return };
    (animal.height, animal.normal) = match &life.species[usize::from(animal.species)] {
        species if species.swims() && is_afloat(species, ground.water) => {
            (ground.height + ground.water, UP)
        }
        _ => (ground.height, ground.normal),
    };
}

fn wander(animal: &mut Animal, life: &Life, chunks: &LoadedChunks, random: &mut fastrand::Rng) {
    if animal.ticks_to_decision == 0 {
        animal.ticks_to_decision = random.u32(TICKS_PER_SECOND..4 * TICKS_PER_SECOND);
        animal.walking = random.f64() < 0.7;
        animal.wanted_heading = animal.heading + (random.f64() - 0.5) * PI;
    }
    animal.ticks_to_decision -= 1;
    if !animal.walking {
        return;
    }
    let turn = (animal.wanted_heading - animal.heading + PI).rem_euclid(TAU) - PI;
    animal.heading = (animal.heading + turn.clamp(-TURN_PER_TICK, TURN_PER_TICK)).rem_euclid(TAU);
    let step = life.species[usize::from(animal.species)].speed * TICK.as_secs_f64();
    let next = animal.position.moved(step * animal.heading.cos(), step * animal.heading.sin());
    if next.block == animal.position.block || can_stand(life, chunks, animal.species, next.block) {
        animal.position = next;
    } else {
        // Keep turning one way until the way is clear.
        animal.wanted_heading = animal.heading + PI / 2.0;
    }
}
