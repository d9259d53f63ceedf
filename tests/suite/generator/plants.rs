//! Plants and spawn plots.

use super::cases::{
    Case, assert_same, chunks_around, grown, is_likely, places, reference, sample_of,
};
use fastrand::Rng;
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::f64::consts::TAU;
use vastmap::internals::life::plants::{Candidate, Planter};
use vastmap::internals::noise::scatter::{Disc, REACH_IN_CONFLICTS, settle};
use vastmap::{Biome, Block, Chunk, ChunkCoord, Plant, Region, World};

const WIDEST_SPACING_MM: i32 = 3500;

fn uncapped(case: Case) -> Case {
    case.with("plants.max_per_chunk", 65_536)
}

/// The species of every plant, by its place in millimetres from the corner of `area`.
fn planted(area: Region, chunks: &[Chunk]) -> Vec<([i32; 2], u16)> {
    let mut plants = Vec::new();
    for chunk in chunks {
        let at = |start: i64, metres: f64| ((start as f64 + metres) * 1000.0).round() as i32;
        let (x, z) = (chunk.origin().x - area.x, chunk.origin().z - area.z);
        plants.extend(chunk.plants().iter().map(|it| ([at(x, it.x), at(z, it.z)], it.species)));
    }
    plants.sort_unstable();
    plants
}

fn documented_spacing(world: &World, species: u16) -> f64 {
    let width = world.species()[usize::from(species)].smallest[0];
    let classes = [(1.2, 3.5), (0.65, 2.0), (0.38, 1.0), (0.0, 0.4)];
    classes.into_iter().find(|(from, _)| width >= *from).unwrap().1
}

/// Every pair closer than the larger of its spacings. `discs` are in order of x.
fn too_close(discs: &[([i32; 2], f64)]) -> Vec<(usize, usize)> {
    let mut pairs = Vec::new();
    for (first, (a, a_spacing)) in discs.iter().enumerate() {
        let later = discs.iter().enumerate().skip(first + 1);
        for (second, (b, b_spacing)) in later.take_while(|it| it.1.0[0] - a[0] < WIDEST_SPACING_MM)
        {
            let (dx, dz) = (f64::from(a[0] - b[0]), f64::from(a[1] - b[1]));
            if dx * dx + dz * dz < (a_spacing.max(*b_spacing) * 1000.0).powi(2) {
                pairs.push((first, second));
            }
        }
    }
    pairs
}

/// The candidates of a square and of its margin, as if it were one chunk.
fn candidates(world: &World, square: Region) -> Vec<Candidate> {
    let life = &vastmap::internals::generator(world).catalog.life;
    let planter = Planter::new(world.seed().bits(), life);
    let ids = reference(world, "biome", grown(square, planter.margin()));
    let biome_at = |x, z| sample_of(&ids, square.x + x, square.z + z) as u8;
    planter.candidates(
        life,
        Block::new(square.x, square.z),
        square.width,
        &Default::default(),
        biome_at,
    )
}

/// Three rounds: whoever outranks all undecided rivals stays, and its rivals go.
fn survivors(world: &World, mut candidates: Vec<Candidate>) -> Vec<Candidate> {
    candidates.sort_by_key(|candidate| candidate.disc.place);
    let disc = |it: &Candidate| (it.disc.place, documented_spacing(world, it.species));
    let mut rivals = vec![Vec::new(); candidates.len()];
    for (first, second) in too_close(&candidates.iter().map(disc).collect::<Vec<_>>()) {
        rivals[first].push(second);
        rivals[second].push(first);
    }
    let rank = |index: usize| candidates[index].disc.priority;
    let (mut undecided, mut kept) = (vec![true; candidates.len()], Vec::new());
    for _ in 0..3 {
        let wins = |own: &usize| {
            undecided[*own]
                && rivals[*own].iter().all(|it| !undecided[*it] || rank(*it) < rank(*own))
        };
        for winner in (0..candidates.len()).filter(wins).collect::<Vec<_>>() {
            rivals[winner].iter().chain([&winner]).for_each(|it| undecided[*it] = false);
            kept.push(candidates[winner]);
        }
    }
    kept
}

#[test]
fn no_two_plants_are_closer_than_their_spacing_within_a_chunk_or_across_borders() {
    let (rng, mut seen) = (&mut Rng::with_seed(1), 0);
    for case in Case::quick(10).map(uncapped) {
        for place in places(rng) {
            let (area, chunks) = chunks_around(&case.world, place);
            let disc = |(at, species)| (at, documented_spacing(&case.world, species));
            let discs: Vec<_> = planted(area, &chunks).into_iter().map(disc).collect();
            assert_eq!(too_close(&discs), [], "{} at {place:?}", case.name);
            seen += discs.len();
        }
    }
    assert!(seen > 30_000, "only {seen} plants");
}

#[test]
fn chunks_side_by_side_hold_each_plant_of_one_big_window_once() {
    const MARGIN: u32 = 20;
    let (rng, mut rejected) = (&mut Rng::with_seed(2), 0);
    for case in Case::all(10).map(uncapped) {
        for place in &places(rng)[1..4] {
            let (area, chunks) = chunks_around(&case.world, *place);
            let all = candidates(&case.world, grown(area, MARGIN));
            rejected += all.len();
            let kept = survivors(&case.world, all);
            rejected -= kept.len();
            let moved =
                |it: &Candidate| (it.disc.place.map(|at| at - MARGIN as i32 * 1000), it.species);
            let inside = 0..area.width as i32 * 1000;
            let mut expected: Vec<_> = kept.iter().map(moved).collect();
            expected.retain(|(at, _)| at.iter().all(|at| inside.contains(at)));
            expected.sort_unstable();
            assert_same(&planted(area, &chunks), &expected, &format!("{} at {place:?}", case.name));
        }
    }
    assert!(rejected > 50_000, "only {rejected} candidates lost a conflict");
}

/// Random worlds almost never hold the longest chain, so it is built here.
#[test]
fn a_chain_of_conflicts_reaches_exactly_as_far_as_the_margin_allows() {
    let stays_behind = |stronger: u32| {
        let disc = |n: u32| Disc { place: [n as i32 * 999, 0], spacing: 1000, priority: n.into() };
        settle(&(0..=stronger).map(disc).collect::<Vec<_>>())[0]
    };
    assert_ne!(stays_behind(REACH_IN_CONFLICTS - 1), stays_behind(REACH_IN_CONFLICTS));
    for longer in REACH_IN_CONFLICTS + 1..20 {
        assert_eq!(stays_behind(longer), stays_behind(REACH_IN_CONFLICTS), "{longer}");
    }
}

#[test]
fn candidates_match_the_probability_and_the_weights_of_their_biome() {
    let rng = &mut Rng::with_seed(3);
    for case in Case::quick(10) {
        let (world, plot) = (&case.world, i64::from(case.world.plot_size()));
        let (place, side) = (places(rng)[rng.usize(..5)], (900 / plot).min(200));
        let first = [place.x, place.z].map(|at| at.div_euclid(plot) - side / 2);
        let blocks = (side * plot) as u32;
        let square = Region::new(0, first[0] * plot, first[1] * plot, blocks, blocks);
        let ids = reference(world, "biome", square);
        let biome =
            |[x, z]: [i64; 2]| sample_of(&ids, x * plot + plot / 2, z * plot + plot / 2) as u8;

        let (mut plots, mut found) = ([0; 256], BTreeMap::<(u8, u16), usize>::new());
        (0..side * side).for_each(|n| {
            plots[usize::from(biome([first[0] + n % side, first[1] + n / side]))] += 1
        });
        let mut quarters = [0; 16];
        for candidate in candidates(world, square) {
            let index = [0, 1].map(|axis| candidate.plot[axis] - first[axis]);
            if index.iter().all(|index| (0..side).contains(index)) {
                *found.entry((biome(candidate.plot), candidate.species)).or_default() += 1;
                let [x, z] =
                    [0, 1].map(|n| i64::from(candidate.disc.place[n]) - index[n] * plot * 1000);
                assert!([x, z].iter().all(|at| (0..plot * 1000).contains(at)), "{candidate:?}");
                quarters[(x / (plot * 250) * 4 + z / (plot * 250)) as usize] += 1;
            }
        }
        let total = quarters.iter().sum();
        assert!(
            total > 200 && quarters.iter().all(|it| is_likely(*it, total, 1.0 / 16.0)),
            "{}: {quarters:?}",
            case.name
        );
        for id in world.biomes().iter().map(|biome| biome.id) {
            let all_life = case.total_weight(id, "plants") + case.total_weight(id, "animals");
            let per_weight = case.density(id) * (plot * plot) as f64 / 100.0 / all_life;
            for (species, weight) in case.weights(id, "plants") {
                let (hits, trials) =
                    (found.remove(&(id, species)).unwrap_or(0), plots[usize::from(id)]);
                let context =
                    format!("{}: species {species} on {hits} of {trials} plots", case.name);
                assert!(is_likely(hits, trials, per_weight * weight), "{context}");
            }
        }
        assert!(found.is_empty(), "{}: {found:?} do not belong", case.name);
    }
}

#[test]
fn the_cap_holds_and_drops_the_smallest_classes_first_and_evenly() {
    let (rng, mut quadrants) = (&mut Rng::with_seed(4), [0; 4]);
    for (case, free) in Case::quick(10).zip(Case::quick(10).map(uncapped)) {
        let cap = case.count("plants.max_per_chunk");
        for chunk in places(rng).into_iter().flat_map(|at| chunks_around(&case.world, at).1) {
            let all = free.world.chunk(chunk.coord()).unwrap();
            let (kept, dropped): (Vec<_>, Vec<_>) =
                all.plants().iter().copied().partition(|plant| chunk.plants().contains(plant));
            assert_eq!(kept, chunk.plants(), "{}", case.name);
            assert_eq!(kept.len(), cap.min(all.plants().len()), "{}", case.name);
            let largest_dropped = dropped.iter().map(|it: &Plant| it.spacing).fold(0.0, f64::max);
            assert!(kept.iter().all(|plant| plant.spacing >= largest_dropped), "{}", case.name);
            let half = f64::from(chunk.size()) / 2.0;
            for plant in kept.iter().filter(|plant| plant.spacing == largest_dropped) {
                quadrants[usize::from(plant.x < half) * 2 + usize::from(plant.z < half)] += 1;
            }
        }
    }
    let total: usize = quadrants.iter().sum();
    assert!(
        total > 1500 && quadrants.iter().all(|count| is_likely(*count, total, 0.25)),
        "{quadrants:?}"
    );
}

#[test]
fn a_plant_has_its_own_id_and_a_place_size_and_yaw_within_bounds() {
    let (rng, mut bins) = (&mut Rng::with_seed(5), [0; 16]);
    for case in Case::quick(10).map(uncapped) {
        for chunk in places(rng).into_iter().flat_map(|at| chunks_around(&case.world, at).1) {
            assert!(chunk.plants().is_sorted_by(|a, b| a.id < b.id), "{}", case.name);
            for plant in chunk.plants() {
                let species = &case.world.species()[usize::from(plant.species)];
                let sides = |n: usize| species.smallest[n]..=species.largest[n];
                let inside = 0.0..f64::from(chunk.size());
                assert!(inside.contains(&plant.x) && inside.contains(&plant.z), "{plant:?}");
                assert!((0..3).all(|n| sides(n).contains(&plant.size[n])), "{plant:?}");
                assert!((0.0..TAU).contains(&plant.yaw) && !species.is_animal(), "{plant:?}");
                assert_eq!(plant.spacing, documented_spacing(&case.world, plant.species));
                let growth = (plant.size[1] - species.smallest[1])
                    / (species.largest[1] - species.smallest[1]);
                bins[(growth * 3.999) as usize * 4 + (plant.yaw / TAU * 4.0) as usize] += 1;
            }
        }
    }
    let total = bins.iter().sum();
    assert!(bins.iter().all(|count| is_likely(*count, total, 1.0 / 16.0)), "size by yaw: {bins:?}");
}

#[test]
fn the_order_of_requests_and_the_number_of_threads_change_nothing() {
    let rng = &mut Rng::with_seed(6);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(4).build().unwrap();
    for (case, fresh) in Case::quick(6).zip(Case::quick(6)) {
        let mut chunks: Vec<Chunk> =
            places(rng).into_iter().flat_map(|at| chunks_around(&case.world, at).1).collect();
        rng.shuffle(&mut chunks);
        let coords: Vec<ChunkCoord> = chunks.iter().map(Chunk::coord).collect();
        let make = |coord: &ChunkCoord| fresh.world.chunk(*coord).unwrap();
        assert!(pool.install(|| coords.par_iter().map(make).collect::<Vec<_>>()) == chunks);
    }
}

#[test]
fn every_plot_with_animals_is_listed_once_by_the_chunk_that_holds_its_centre() {
    let (rng, mut listed, mut barren) = (&mut Rng::with_seed(7), 0, 0);
    for case in Case::quick(10) {
        let plot = i64::from(case.world.plot_size());
        let weight = |biome: &Biome| (biome.id, case.total_weight(biome.id, "animals"));
        let weights: BTreeMap<u8, f64> = case.world.biomes().iter().map(weight).collect();
        for chunk in places(rng).into_iter().flat_map(|at| chunks_around(&case.world, at).1) {
            let (origin, size) = (chunk.origin(), chunk.size());
            let centres = |start: i64| {
                (start..start + i64::from(size)).filter(|at| at.rem_euclid(plot) == plot / 2)
            };
            let mut expected = Vec::new();
            for (x, z) in centres(origin.z).flat_map(|z| centres(origin.x).map(move |x| (x, z))) {
                let biome = reference(&case.world, "biome", Region::new(0, x, z, 1, 1)).bytes()[0];
                if weights[&biome] > 0.0 {
                    expected.push(([x, z].map(|at| at.div_euclid(plot)), biome, weights[&biome]));
                } else {
                    barren += 1;
                }
            }
            let actual: Vec<_> =
                chunk.spawn_plots().iter().map(|it| (it.plot, it.biome, it.weight)).collect();
            assert_same(&actual, &expected, &format!("{}, {:?}", case.name, chunk.coord()));
            listed += actual.len();
        }
    }
    assert!(listed > 10_000 && barren > 10_000, "{listed} plots with animals, {barren} without");
}
