//! The live animals.

use super::arguments::{answer, create, free, required};
use super::coordinates::{VastmapChunkCoord, VastmapPosition, positions};
use super::loader::VastmapLoader;
use super::status::{Failure, VastmapStatus, guard};
use super::world::VastmapWorld;
use crate::life::population::{Animal, Population};
use std::{mem::MaybeUninit, time::Duration};

/// One live animal.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct VastmapAnimal {
    /// Never reused by its population.
    pub id: u64,
    pub position: VastmapPosition,
    /// The way it faces, in radians from +x toward +z.
    pub heading: f64,
    /// Width, height and depth in metres. It faces along its width.
    pub size: [f64; 3],
    /// The chunk that spawned it.
    pub home: VastmapChunkCoord,
    /// An index into the world's `species`.
    pub species: u32,
    /// Whether it stays however far the explorer goes.
    pub persistent: bool,
    /// False while it rests.
    pub walking: bool,
}

/// A population's animals and rules. Distances are in metres from the explorer.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct VastmapPopulationInfo {
    /// Oldest first. Valid until the next call that changes or frees the population.
    pub animals: *const VastmapAnimal,
    pub animal_count: usize,
    /// Animals appear between these two distances.
    pub spawn_min: f64,
    pub spawn_max: f64,
    /// They vanish beyond this one.
    pub despawn: f64,
    pub max_alive: u32,
    pub max_per_chunk: u32,
}

/// How one animal stands.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct VastmapPose {
    /// The height of the ground under it, or of the water that it swims in.
    pub height: f64,
    /// The unit normal of that surface: along x, upward, and along z.
    pub normal: [f64; 3],
}

/// One for each of a population's `animals`, and valid as long as those.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct VastmapPoses {
    pub poses: *const VastmapPose,
    pub pose_count: usize,
}

/// Spawns, moves and removes animals. Use it from one thread at a time.
pub struct VastmapPopulation {
    population: Population,
    animals: Vec<VastmapAnimal>,
    poses: Vec<VastmapPose>,
}

impl VastmapPopulation {
    fn change<T>(&mut self, change: impl FnOnce(&mut Population) -> T) -> T {
        let result = change(&mut self.population);
        self.animals.clear();
        self.animals.extend(self.population.animals().iter().map(VastmapAnimal::from));
        self.poses.clear();
        self.poses.extend(
            self.population
                .animals()
                .iter()
                .map(|it| VastmapPose { height: it.height, normal: it.normal }),
        );
        result
    }
}

impl From<&Animal> for VastmapAnimal {
    fn from(animal: &Animal) -> Self {
        Self {
            id: animal.id,
            position: animal.position.into(),
            heading: animal.heading,
            size: animal.size,
            home: animal.home.into(),
            species: u32::from(animal.species),
            persistent: animal.persistent,
            walking: animal.walking,
        }
    }
}

/// Makes an empty population. Equal seeds, updates and loaded chunks give equal animals.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_population_new(
    world: Option<&VastmapWorld>,
    random_seed: u64,
    out: Option<&mut MaybeUninit<Option<Box<VastmapPopulation>>>>,
) -> VastmapStatus {
    create(out, || {
        let population = required(world, "world")?.world.population(random_seed);
        Ok(VastmapPopulation { population, animals: Vec::new(), poses: Vec::new() })
    })
}

/// Advances by `seconds`, or by one second if that is less, on the chunks that a loader of the
/// same world holds.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_population_update(
    population: Option<&mut VastmapPopulation>,
    seconds: f64,
    explorer: VastmapPosition,
    loader: Option<&VastmapLoader>,
) -> VastmapStatus {
    guard(|| {
        let (handle, explorer) = (required(population, "population")?, explorer.checked()?);
        let chunks = required(loader, "loader")?.loader.chunks();
        let elapsed = duration(seconds)?;
        handle.change(|population| population.update(elapsed, explorer, chunks));
        Ok(())
    })
}

/// The same for up to 1,024 explorers. Each has its own `max_alive`, and an animal stays while any is near.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vastmap_population_update_around(
    population: Option<&mut VastmapPopulation>,
    seconds: f64,
    explorers: *const VastmapPosition,
    count: usize,
    loader: Option<&VastmapLoader>,
) -> VastmapStatus {
    guard(|| {
        let (handle, elapsed) = (required(population, "population")?, duration(seconds)?);
        // SAFETY: the header's contract for buffers.
        let explorers = unsafe { positions(explorers, count, "explorers") }?;
        let chunks = required(loader, "loader")?.loader.chunks();
        Ok(handle.change(|population| population.update_around(elapsed, &explorers, chunks))?)
    })
}

fn duration(seconds: f64) -> Result<Duration, Failure> {
    Duration::try_from_secs_f64(seconds).map_err(|_| {
        let message = format!("`seconds` must be from 0 to 2^64, not {seconds}");
        Failure::new(VastmapStatus::OutOfRange, message)
    })
}

/// Gives the height and the tilt of each live animal.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_population_poses(
    population: Option<&VastmapPopulation>,
    out: Option<&mut MaybeUninit<VastmapPoses>>,
) -> VastmapStatus {
    answer(out, || {
        let poses = &required(population, "population")?.poses;
        Ok(VastmapPoses { poses: poses.as_ptr(), pose_count: poses.len() })
    })
}

/// Gives the live animals, and the rules from the world file's `[animals]`.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_population_info(
    population: Option<&VastmapPopulation>,
    out: Option<&mut MaybeUninit<VastmapPopulationInfo>>,
) -> VastmapStatus {
    answer(out, || {
        let VastmapPopulation { population, animals, .. } = required(population, "population")?;
        let rules = population.rules();
        Ok(VastmapPopulationInfo {
            animals: animals.as_ptr(),
            animal_count: animals.len(),
            spawn_min: rules.spawn_min,
            spawn_max: rules.spawn_max,
            despawn: rules.despawn,
            max_alive: rules.max_alive as u32,
            max_per_chunk: rules.max_per_chunk as u32,
        })
    })
}

/// Keeps an animal however far away it is, or stops doing so.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_population_set_persistent(
    population: Option<&mut VastmapPopulation>,
    id: u64,
    persistent: bool,
) -> VastmapStatus {
    change_animal(population, id, |population| population.set_persistent(id, persistent))
}

/// Takes an animal out of the world, as when it is caught.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_population_remove(
    population: Option<&mut VastmapPopulation>,
    id: u64,
) -> VastmapStatus {
    change_animal(population, id, |population| population.remove(id).is_some())
}

/// Frees a population.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_population_free(population: Option<Box<VastmapPopulation>>) {
    free(population);
}

fn change_animal(
    population: Option<&mut VastmapPopulation>,
    id: u64,
    change_if_alive: impl FnOnce(&mut Population) -> bool,
) -> VastmapStatus {
    guard(|| {
        if required(population, "population")?.change(change_if_alive) {
            return Ok(());
        }
        Err(Failure::new(VastmapStatus::NotFound, format!("no live animal has the id {id}")))
    })
}
