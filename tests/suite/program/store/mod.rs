//! The store.

mod faults;
mod processes;

use crate::worlds::LANDMARKS;
use vastmap::Block;
use vastmap::internals::edit::{Aspect, Change, Mark, Slot};
use vastmap::internals::store::Store;
use vastmap::internals::store::worlds::{Identity, MAX_PLAIN_WORLDS, StoredWorld};

pub fn stored(origin: &str, seed: u64) -> StoredWorld {
    StoredWorld {
        identity: Identity { origin: origin.into(), seed: seed.into() },
        seed_text: seed.to_string(),
        definition: "format = 1\nkind = \"flat\"\n".into(),
        is_tuned: false,
        viewport: "--at 1,2".into(),
    }
}

/// Paints `count` blocks of one row.
pub fn stroke(z: i64, count: i64) -> Vec<Change> {
    let mark = Some(Mark { name: "desert".into(), detail: 2 });
    (0..count)
        .map(|x| Change { slot: Slot::new(Aspect::Biome, 0, Block::new(x, z)), mark: mark.clone() })
        .collect()
}

#[test]
fn worlds_bookmarks_and_edits_come_back_as_they_were_given() {
    let folder = tempfile::tempdir().unwrap();
    let odd = "'); DROP TABLE worlds; -- é\0";
    let (world, other) = (stored(odd, u64::MAX), stored(odd, 0));
    let mut store = Store::open(folder.path()).unwrap();
    store.visit(&other, None).unwrap();
    store.visit(&world, Some(b"picture")).unwrap();
    store.add_bookmark(&world, odd).unwrap();
    LANDMARKS.iter().for_each(|z| store.save_edits(&world, &stroke(*z, 3)).unwrap());
    let restore = Change { mark: None, ..stroke(0, 1).remove(0) };
    store.save_edits(&world, &[stroke(0, 3), vec![restore]].concat()).unwrap();
    let tuned = StoredWorld { definition: format!("{}cells.size = 48", world.definition), ..world };
    store.visit(&tuned, None).unwrap();

    let mut store = Store::open(folder.path()).unwrap();
    let [visit, earlier] = &store.history().unwrap()[..] else { panic!() };
    assert_eq!((&visit.identity, &earlier.identity), (&tuned.identity, &other.identity));
    assert_eq!((visit.edit_count, visit.thumbnail.as_deref()), (26, Some(&b"picture"[..])));
    assert_eq!((&*visit.bookmarks[0].name, &*visit.bookmarks[0].viewport), (odd, "--at 1,2"));
    assert_eq!(store.edits(&tuned.identity).unwrap().len(), 26);
    assert!(store.edits(&other.identity).unwrap().is_empty());
    assert_eq!(store.world(&tuned.identity).unwrap(), Some(tuned));
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_long_history_forgets_only_worlds_with_nothing_in_them() {
    let folder = tempfile::tempdir().unwrap();
    let mut store = Store::open(folder.path()).unwrap();
    store.add_bookmark(&stored("flat", 0), "camp").unwrap();
    store.save_edits(&stored("flat", 1), &stroke(0, 1)).unwrap();
    let last = u64::from(MAX_PLAIN_WORLDS) + 4;
    (2..=last).for_each(|seed| store.visit(&stored("flat", seed), None).unwrap());
    let seeds: Vec<u64> =
        store.history().unwrap().iter().map(|it| it.identity.seed.bits()).collect();
    assert_eq!(seeds, (5..=last).rev().chain([1, 0]).collect::<Vec<_>>());
}

#[test]
fn a_moved_file_gets_its_edits_and_a_copied_one_gets_none() {
    let folder = tempfile::tempdir().unwrap();
    let [old, copy, moved] =
        ["old", "copy", "moved"].map(|it| stored(folder.path().join(it).to_str().unwrap(), 7));
    let mut store = Store::open(folder.path()).unwrap();
    std::fs::write(&old.identity.origin, "").unwrap();
    store.save_edits(&old, &stroke(0, 5)).unwrap();
    store.follow_move(&copy).unwrap();
    std::fs::remove_file(&old.identity.origin).unwrap();
    store.follow_move(&stored("flat", 7)).unwrap();
    store.follow_move(&moved).unwrap();
    assert_eq!([old, copy, moved].map(|it| store.edits(&it.identity).unwrap().len()), [5, 0, 5]);
}
