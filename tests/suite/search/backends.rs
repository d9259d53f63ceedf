use super::rare_oases;
use super::seeds::{conditions, run, seed_search};
use crate::graphics::devices::with_each_adapter;
use crate::worlds::{flat, preset, random_cells};
use vastmap::internals::gpu::GpuError;
use vastmap::internals::graph::stage::Kernel;
use vastmap::internals::kind::seed_filter::{SEED_ROWS, region_of_seeds};
use vastmap::internals::sampler::{Sampler, hardware::Backend};
use vastmap::internals::search::{condition::Test, find, seeds::filter_seeds};
use vastmap::internals::tiles::engine::{Engine, Monitor};
use vastmap::internals::world::find::{PlaceQuery, Target};
use vastmap::{Block, WORLD_LIMIT, World};

fn on_gpu(engine: &Engine) -> Sampler {
    Sampler::new(Some(&engine.gpu), Backend::Gpu)
}

#[test]
fn either_backend_finds_the_same_places_and_seeds() {
    let [side, terrain] = ["side", "terrain"].map(|name| World::preset(name).unwrap());
    let oases = rare_oases("size = 512", 0.93);
    let places =
        [(&preset(), "volcano"), (&oases, "oasis"), (&side, "volcano"), (&terrain, "ocean")];
    let seed_searches = [
        seed_search(&preset(), "+volcano:300 +swamp:300 -snowfield:150", 9000),
        seed_search(&preset(), "forest:20-45%:700 -volcano:100", 300),
        seed_search(&side, "+forest:300 -four_fort:2000", 20),
        seed_search(&terrain, "ocean:10%:3000", 8),
    ];
    with_each_adapter(|engine| {
        let mut sampler = on_gpu(engine);
        for (world, name) in places {
            let from = Block::new(-WORLD_LIMIT, 1 << 33);
            let query = PlaceQuery::new(world, Target::named(world, name).unwrap(), from, u64::MAX)
                .unwrap();
            let found = find(&mut sampler, &query, &mut |_| ()).unwrap();
            assert!(found.is_some());
            assert_eq!(found, world.find(name, from, u64::MAX).unwrap());
        }
        for seed_search in &seed_searches {
            let results = run(&mut sampler, seed_search);
            assert!(!results.seeds.is_empty());
            assert_eq!(results, run(&mut Sampler::cpu(), seed_search));
        }
    });
}

#[test]
fn the_seed_filter_matches_its_twin_and_rules_out_only_misses() {
    const FIRST: u64 = (1 << 32) - 13;
    const COUNT: u32 = 96;
    let mut cases = vec![(preset(), "+volcano:900 -desert:2000 forest:1%:5000".to_owned())];
    for case in 0..12 {
        let world = flat(&random_cells(case));
        let name = world.biome_at(Block::default()).unwrap().name.clone();
        let texts = [format!("+{name}:30"), format!("-{name}:200"), format!("{name}:5-60%:900")];
        cases.extend(texts.map(|text| (world.clone(), text)));
    }
    with_each_adapter(|engine| {
        let mut ruled_out = 0;
        for (world, text) in &cases {
            let quota = |test| if let Ok(Test::Biome(quota)) = test { quota } else { panic!() };
            let quotas: Vec<_> = conditions(text)
                .iter()
                .map(|it| quota(it.check(world, Default::default())))
                .collect();
            let seed_filter =
                vastmap::internals::generator(world).seed_filter.as_ref().unwrap()(&quotas);
            let (region, mut words) = (region_of_seeds(FIRST, COUNT), [0_i32; COUNT as usize]);
            seed_filter.fill(
                region,
                Kernel::Reference,
                &[],
                &mut [bytemuck::cast_slice_mut(&mut words)],
            );
            let passes =
                |at: &u32| words[(at % SEED_ROWS * region.width + at / SEED_ROWS) as usize] != 0;
            let (kept, dropped): (Vec<u32>, Vec<u32>) = (0..COUNT).partition(passes);
            assert_eq!(
                filter_seeds(&mut engine.sampler, seed_filter.clone(), FIRST, COUNT).unwrap(),
                kept,
                "{text}"
            );
            assert!(dropped.iter().all(|at| !seed_filter.admits(FIRST + u64::from(*at))), "{text}");
            ruled_out += dropped.len();
        }
        assert!(ruled_out > 1000, "{ruled_out}");
    });
}

#[test]
fn a_search_for_a_place_reports_its_progress_and_can_be_stopped() {
    let world = rare_oases("", 0.9);
    let query = PlaceQuery::new(&world, Target::Biome(9), Block::default(), 1 << 16).unwrap();
    let mut passed = Vec::new();
    assert_eq!(
        find(&mut Sampler::cpu(), &query, &mut |distance| passed.push(distance)).unwrap(),
        None
    );
    assert!(passed.is_sorted() && passed.last() == Some(&(1 << 15)));
    let mut stopped = Sampler::cpu().monitored(Monitor::new(|_| false));
    assert!(matches!(find(&mut stopped, &query, &mut |_| ()), Err(GpuError::Stopped)));
}
