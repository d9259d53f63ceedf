//! What 100,000 edits cost: opening the store, reading them, and saving one stroke.

use std::time::{Duration, Instant};
use vastmap::Block;
use vastmap::internals::edit::{Aspect, Change, Mark, Slot};
use vastmap::internals::store::worlds::{Identity, StoredWorld};
use vastmap::internals::store::{Store, StoreError};

const ROUNDS: usize = 101;

fn patch(top: i64, count: i64) -> Vec<Change> {
    let mark = Some(Mark { name: "desert".into(), detail: 2 });
    let at = |index: i64| Block::new(index % 400, top + index / 400);
    (0..count)
        .map(|index| Change { slot: Slot::new(Aspect::Biome, 0, at(index)), mark: mark.clone() })
        .collect()
}

fn timed<T>(work: impl FnOnce() -> Result<T, StoreError>) -> Result<Duration, StoreError> {
    let began = Instant::now();
    work().map(|_| began.elapsed())
}

fn main() -> anyhow::Result<()> {
    let world = StoredWorld {
        identity: Identity { origin: "flat".into(), seed: 7.into() },
        seed_text: "7".into(),
        definition: include_str!("../assets/flat.toml").into(),
        is_tuned: false,
        viewport: String::new(),
    };
    let folders = [tempfile::tempdir()?, tempfile::tempdir()?];
    for (folder, count) in folders.iter().zip([0, 100_000]) {
        Store::open(folder.path())?.save_edits(&world, &patch(0, count))?;
    }
    // The two stores take turns, so that a drifting machine favours neither.
    let mut times: [[Vec<Duration>; 2]; 3] = Default::default();
    for _ in 0..ROUNDS {
        for (index, folder) in folders.iter().enumerate() {
            times[0][index].push(timed(|| Store::open(folder.path())?.history())?);
            let (mut store, stroke) = (Store::open(folder.path())?, patch(-10, 1000));
            times[1][index].push(timed(|| store.edits(&world.identity))?);
            times[2][index].push(timed(|| store.save_edits(&world, &stroke))?);
            let undoing: Vec<_> =
                stroke.into_iter().map(|it| Change { mark: None, ..it }).collect();
            store.save_edits(&world, &undoing)?;
        }
    }
    println!("median of {ROUNDS}            no edits   100,000 edits");
    for (name, pair) in ["open and list", "read every edit", "save 1,000 blocks"].iter().zip(times)
    {
        let [empty, full] = pair.map(|mut times| *times.select_nth_unstable(ROUNDS / 2).1);
        println!("{name:20} {empty:12.2?} {full:15.2?}");
    }
    Ok(())
}
