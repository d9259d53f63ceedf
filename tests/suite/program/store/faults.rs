//! Stores that cannot be used. Each says why, and is left as it was.

use super::{stored, stroke};
use std::path::PathBuf;
use tempfile::TempDir;
use vastmap::internals::store::{FILE_NAME, Store, StoreError};

fn with_edits(count: i64) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    Store::open(folder.path()).unwrap().save_edits(&stored("flat", 7), &stroke(0, count)).unwrap();
    let path = folder.path().join(FILE_NAME);
    (folder, path)
}

/// What opening, reading and writing a file with these bytes meets. The file must not change.
fn refusal(bytes: &[u8]) -> String {
    let (folder, world) = (tempfile::tempdir().unwrap(), stored("flat", 7));
    let path = folder.path().join(FILE_NAME);
    std::fs::write(&path, bytes).unwrap();
    let error = match Store::open(folder.path()) {
        Err(error) => error,
        Ok(mut store) => {
            store.edits(&world.identity).unwrap_err();
            store.visit(&world, None).unwrap_err()
        }
    };
    assert!(std::fs::read(&path).unwrap() == bytes, "{error}");
    assert!(error.to_string().contains(path.to_str().unwrap()));
    error.to_string()
}

#[test]
fn a_damaged_newer_or_foreign_file_is_named_and_left_untouched() {
    let sound = std::fs::read(with_edits(5000).1).unwrap();
    let changed = |at: usize, with: &[u8]| [&sound[..at], with, &sound[at + with.len()..]].concat();
    // SQLite's header has the schema version at 60 and the application at 68.
    for (bytes, cause) in [
        (b"not a database, but long enough to be taken for one".repeat(9), "is damaged"),
        (sound[..sound.len() / 2].to_vec(), "is damaged"),
        (changed(sound.len() - 8192, &[0xAB; 4096]), "is damaged"),
        (changed(60, &[0, 0, 0, 9]), "newer vastmap (schema 9)"),
        (changed(68, b"ELSE"), "another program's database"),
        (changed(60, &[0; 12]), "another program's database"),
    ] {
        let message = refusal(&bytes);
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_store_whose_tables_have_been_changed_is_called_damaged() {
    for change in ["DROP TABLE edits", "ALTER TABLE edits DROP COLUMN detail"] {
        let (_folder, path) = with_edits(1);
        rusqlite::Connection::open(&path).unwrap().execute_batch(change).unwrap();
        assert!(refusal(&std::fs::read(path).unwrap()).contains("is damaged"));
    }
}

#[test]
fn a_store_that_a_newer_program_takes_over_is_no_longer_written() {
    let (folder, path) = with_edits(1);
    let mut store = Store::open(folder.path()).unwrap();
    rusqlite::Connection::open(path).unwrap().pragma_update(None, "user_version", 99).unwrap();
    assert!(matches!(store.visit(&stored("flat", 7), None), Err(StoreError::Newer { .. })));
}

#[test]
fn a_full_disk_fails_a_save_whole_and_the_same_save_works_later() {
    let ((folder, path), world) = (with_edits(10), stored("flat", 7));
    let mut store = Store::open(folder.path()).unwrap();
    store.limit_pages(1).unwrap();
    assert_eq!(store.save_edits(&world, &stroke(1, 9000)), Err(StoreError::Full(path)));
    assert_eq!(
        (store.edits(&world.identity).unwrap().len(), store.history().unwrap()[0].edit_count),
        (10, 10)
    );
    store.limit_pages(u32::MAX - 1).unwrap();
    store.save_edits(&world, &stroke(1, 9000)).unwrap();
    assert_eq!(store.edits(&world.identity).unwrap().len(), 9010);
}

/// Wiping the pages of the edits shows that these two never read one, however many there are.
#[test]
fn opening_and_listing_read_no_edit() {
    let empty_bytes = std::fs::read(with_edits(0).1).unwrap().len();
    let (folder, path) = with_edits(100_000);
    let mut bytes = std::fs::read(&path).unwrap();
    bytes[empty_bytes..].fill(0xFF);
    std::fs::write(&path, bytes).unwrap();
    let mut store = Store::open(folder.path()).unwrap();
    assert_eq!(store.history().unwrap()[0].edit_count, 100_000);
    assert_eq!(store.edits(&stored("flat", 7).identity), Err(StoreError::Damaged(path)));
}

#[test]
fn a_store_of_schema_1_is_upgraded_by_its_first_write_and_not_before() {
    let folder = tempfile::tempdir().unwrap();
    let released = include_bytes!("../../../fixtures/format-1/store.sqlite");
    std::fs::write(folder.path().join(FILE_NAME), released).unwrap();
    let mut store = Store::open(folder.path()).unwrap();
    let history = store.history().unwrap();
    assert!(std::fs::read(folder.path().join(FILE_NAME)).unwrap() == released);
    store.follow_file(&stored(folder.path().join("w.toml").to_str().unwrap(), 1)).unwrap();
    assert_eq!(Store::open(folder.path()).unwrap().history().unwrap(), history);
}
