//! What a 3D game pays for its ground: a flight through `frontier` with teleports, and sixteen players against one.

use cpu_time::{ProcessTime, ThreadTime};
use peak_alloc::PeakAlloc;
use std::collections::BTreeMap;
use std::time::{Duration, Instant};
use vastmap::{
    Block, Error, Loader, Population, Position, Ray, TerrainSettings, TerrainStreamer, World,
};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

const FRAME: Duration = Duration::from_micros(16_667);
const SPEED: f64 = 100.0;
const BUDGET_MIB: usize = 256;
const LEG_FRAMES: u32 = 1800;

struct Game {
    loader: Loader,
    terrain: TerrainStreamer,
    animals: Population,
    times: BTreeMap<&'static str, Vec<Duration>>,
    due: Instant,
}

impl Game {
    fn new(world: &World) -> Result<Self, Error> {
        Ok(Self {
            loader: Loader::new(world, 1)?,
            terrain: TerrainStreamer::new(world, TerrainSettings::default())?,
            animals: world.population(1),
            times: BTreeMap::new(),
            due: Instant::now(),
        })
    }

    /// Dropping what the call gives is timed too.
    fn time<T>(
        &mut self,
        name: &'static str,
        call: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<(), Error> {
        let began = Instant::now();
        drop(call(self)?);
        self.times.entry(name).or_default().push(began.elapsed());
        Ok(())
    }

    fn frame(&mut self, foci: &[Position]) -> Result<(), Error> {
        self.time("follow_edits", |it| {
            it.terrain.follow_edits(&it.loader);
            Ok(())
        })?;
        self.time("Loader::update_around", |it| it.loader.update_around(foci))?;
        self.time("TerrainStreamer::update", |it| it.terrain.update_around(foci))?;
        self.time("Population::update_around", |it| {
            it.animals.update_around(FRAME, foci, it.loader.chunks())
        })?;
        for at in foci {
            let height = self.loader.chunks().ground_at(*at).map_or(0.0, |it| it.height);
            self.time("ground_at", |it| Ok(it.loader.chunks().ground_at(*at)))?;
            let ray = Ray::new(*at, height + 30.0, [1.0, -0.05, 0.4], 1000.0);
            self.time("cast_ray, 1 km", |it| it.loader.chunks().cast_ray(ray))?;
        }
        self.due = (self.due + FRAME).max(Instant::now());
        std::thread::sleep(self.due.saturating_duration_since(Instant::now()));
        Ok(())
    }

    fn level_under(&self, at: Position) -> Option<u8> {
        self.terrain.patch_at(at.block).map(|it| it.coord().level)
    }

    fn is_settled(&self) -> bool {
        self.terrain.pending() == 0 && self.loader.pending().is_empty()
    }
}

/// Waits for the ground at a place, flies on from it, and prepares a teleport on the way if there is a target.
fn leg(
    game: &mut Game,
    name: &str,
    mut at: Position,
    turn: f64,
    target: Option<Position>,
) -> Result<(), Error> {
    let (began, mut first) = (Instant::now(), None);
    loop {
        game.frame(&[at])?;
        first = first.or(game.level_under(at).map(|_| began.elapsed()));
        if game.level_under(at) == Some(0) && game.loader.chunks().ground_at(at).is_some() {
            break;
        }
    }
    let (finest, mut lacking, mut ready) = (began.elapsed(), [0; 3], None);
    game.time("prefetch", |it| {
        it.terrain.prefetch(target.as_slice()).and(it.loader.prefetch(target.as_slice()))
    })?;
    let step = SPEED * FRAME.as_secs_f64();
    for _ in 0..LEG_FRAMES {
        at = at.moved(step * turn.cos(), step * turn.sin());
        game.frame(&[at])?;
        let lacks = [
            game.level_under(at).is_none(),
            game.level_under(at) != Some(0),
            game.loader.chunks().ground_at(at).is_none(),
        ];
        lacking.iter_mut().zip(lacks).for_each(|(count, lacks)| *count += u32::from(lacks));
        if let Some(target) = target.filter(|_| ready.is_none()) {
            game.time("is_ready", |it| {
                ready = (it.terrain.is_ready(target) && it.loader.is_ready(target))
                    .then(|| began.elapsed() - finest);
                Ok(())
            })?;
        }
    }
    println!(
        "{name}: some ground after {:.2?}, the finest after {finest:.2?}; frames without ground, the finest mesh, a chunk: {lacking:?} of {LEG_FRAMES}",
        first.unwrap_or_default()
    );
    ready.inspect(|time| println!("  the next place was ready after {time:.2?}"));
    Ok(())
}

fn flight() -> Result<(), Error> {
    let world = World::preset("frontier")?;
    world.set_memory_budget(BUDGET_MIB << 20)?;
    let land = |x: i64, z: i64| {
        let found =
            World::preset("frontier")?.find_where("height > 150", Block::new(x, z), 1 << 20)?;
        Ok::<_, Error>(Position::centre(found.map_or(Block::new(x, z), |it| it.at)))
    };
    let places =
        [land(6000, 5000)?, land(1 << 40, -1 << 33)?, land(-1 << 61, 1 << 61)?, land(900_000, 0)?];
    HEAP.reset_peak_usage();
    let mut game = Game::new(&world)?;
    leg(&mut game, "cold start", places[0], -0.2, None)?;
    leg(&mut game, "cold teleport", places[1], 2.3, Some(places[2]))?;
    leg(&mut game, "prefetched teleport", places[2], 0.8, None)?;
    leg(&mut game, "cold teleport", places[3], 4.0, None)?;
    println!("peak heap {} MiB of a budget of {BUDGET_MIB}", HEAP.peak_usage() >> 20);
    println!("{:28}{:>10}{:>10}{:>10}", "µs on the game's thread", "median", "99th", "worst");
    for (name, mut times) in game.times {
        times.sort();
        let [median, slow, worst] =
            [50, 99, 100].map(|it| times[(times.len() - 1) * it / 100].as_secs_f64() * 1e6);
        println!("{name:28}{median:10.1}{slow:10.1}{worst:10.1}");
    }
    Ok(())
}

/// Seconds of the workers, seconds of the game's thread, and MiB of heap, for players who wait for their ground and then run for 5 s.
fn cost(starts: &[Position]) -> Result<[f64; 3], Error> {
    Loader::wait_for_stopped_workers();
    HEAP.reset_peak_usage();
    let own_start = ThreadTime::now();
    let (began, mut game, mut players) =
        (ProcessTime::now(), Game::new(&World::preset("frontier")?)?, starts.to_vec());
    let settle = |game: &mut Game, players: &[Position]| loop {
        game.frame(players)?;
        if game.is_settled() {
            return Ok::<(), Error>(());
        }
    };
    settle(&mut game, &players)?;
    game.times.clear();
    for _ in 0..300 {
        players.iter_mut().for_each(|at| *at = at.moved(0.1, 0.05));
        game.frame(&players)?;
    }
    let own: Duration = game.times.values().flatten().sum();
    settle(&mut game, &players)?;
    Ok([
        (began.elapsed() - own_start.elapsed()).as_secs_f64(),
        own.as_secs_f64(),
        f64::from(HEAP.peak_usage_as_mb()),
    ])
}

fn players() -> Result<(), Error> {
    let starts: Vec<Position> = (0..16)
        .map(|it| Position::centre(Block::new(6000 + it * 7_000_003, 5000 - it * it * 900_001)))
        .collect();
    let mut alone = [0.0; 3];
    for start in &starts {
        alone.iter_mut().zip(cost(&[*start])?).for_each(|(sum, it)| *sum += it / 16.0);
    }
    let names = ["CPU s of the workers", "s of the game's thread", "peak heap MiB"];
    for ((name, one), all) in names.into_iter().zip(alone).zip(cost(&starts)?) {
        println!("{name:28} one player {one:8.3}, sixteen {all:8.3}: {:.1} times", all / one);
    }
    Ok(())
}

fn main() -> Result<(), Error> {
    let is_left_out = |other: &str| std::env::args().any(|it| it == other);
    if !is_left_out("players") {
        flight()?;
    }
    if !is_left_out("flight") {
        players()?;
    }
    Ok(())
}
