//! Stored maps.

use super::*;
use crate::program::wait_until;
use serde_json::json;
use vastmap::internals::store::maps::{Definition, MAX_UNFINISHED_MAPS, NoRoom, Square};
use vastmap::internals::store::{FILE_NAME, Store};
use vastmap::{ChunkCoord, World};

/// Follows a map as a client would, until the map is done.
fn follow(server: &Server, id: i64) -> Vec<Value> {
    let mut chunks: Vec<Value> = Vec::new();
    wait_until("the map", || {
        let status = server.json(&format!("/generate/{id}"));
        loop {
            let last = chunks.last().map_or(json!(0), |chunk| chunk["id"].clone());
            let page = server.json(&format!("/generate/{id}/chunks?afterId={last}"));
            match page.as_array().unwrap() {
                page if page.is_empty() => return status["status"] == "done",
                page => chunks.extend_from_slice(page),
            }
        }
    });
    chunks
}

#[track_caller]
fn check_map(chunks: &[Value], world: &World, across: i64) {
    assert_eq!(chunks.len() as i64, across * across);
    for (index, got) in (0..).zip(chunks) {
        let (x, z) = (index % across, index / across);
        let chunk = world.chunk(ChunkCoord::new(x, z)).unwrap();
        let (size, biomes) = (chunk.size(), chunk.biomes());
        let expected = json!({ "id": index + 1, "chunk": [x, z], "size": size, "biomes": biomes });
        assert!(*got == expected, "chunk {x},{z} is wrong");
    }
}

fn store_of(shell: &Shell) -> Store {
    Store::open(&shell.path("home")).unwrap()
}

fn flat_file() -> Definition {
    Definition { file: b"format = 1\nkind = 'flat'".into(), overrides: Vec::new() }
}

#[test]
fn a_map_covers_its_square_and_comes_in_bounded_pages() {
    let (shell, world) = (Shell::new(), World::preset("flat").unwrap());
    let server = Server::plain(&shell, "");
    let id = server.generate(r#"{"size": 100, "seed": 12345}"#);
    check_map(&follow(&server, id), &world.with_seed(12345), 4);
    let mut status = server.json(&format!("/generate/{id}"));
    let biomes = status.as_object_mut().unwrap().remove("biomes").unwrap();
    assert_eq!(biomes[1], json!({ "id": world.biomes()[1].id, "name": world.biomes()[1].name }));
    let expected = json!({
        "id": id, "seed": "12345", "size": 100, "status": "done", "chunks_made": 16, "chunk_count": 16
    });
    assert_eq!(status, expected);

    let id = server.generate(r#"{"size": 513}"#);
    check_map(&follow(&server, id), &world, 17);
    assert_eq!(server.json(&format!("/generate/{id}/chunks")).as_array().unwrap().len(), 256);
    assert_eq!(server.json(&format!("/generate/{id}/chunks?afterId={}", i64::MAX)), json!([]));
}

#[test]
fn a_seed_is_read_as_the_command_line_reads_it() {
    let shell = Shell::new();
    let server = Server::plain(&shell, "");
    for (written, typed) in [
        ("-1", "-1"),
        ("18446744073709551615", "-1"),
        ("\"9007199254740993\"", "9007199254740993"),
        ("7.0", "7"),
        ("\" île 7\"", "île 7"),
    ] {
        let id = server.generate(&format!("\u{FEFF}{{\"size\": 1.0, \"seed\": {written}}}\r\n"));
        let expected = typed.parse::<vastmap::Seed>().unwrap().to_string();
        assert_eq!(server.json(&format!("/generate/{id}"))["seed"], expected, "{written}");
    }
}

#[test]
fn a_killed_servers_map_is_finished_by_two_that_serve_other_worlds() {
    let shell = Shell::new();
    shell.write("gone.toml", "format = 1\nkind = 'flat'\ncells.size = 40");
    let server = Server::plain(&shell, "gone.toml --set chunks.size=16");
    let id = server.generate(r#"{"size": 2048, "seed": 5}"#);
    // A reader holds the server's next commit back, so the kill comes before the map is done.
    let reader = rusqlite::Connection::open(shell.path("home").join(FILE_NAME)).unwrap();
    let mut made = 0;
    while made == 0 {
        reader.execute_batch(if reader.is_autocommit() { "BEGIN" } else { "END; BEGIN" }).unwrap();
        made = reader.query_row("SELECT count(*) FROM map_chunks", [], |row| row.get(0)).unwrap();
        std::thread::yield_now();
    }
    drop((server, reader));
    assert!(made < 128 * 128, "the map was done before the kill");
    std::fs::remove_file(shell.path("gone.toml")).unwrap();

    let servers = ["side", "terrain --seed 9"].map(|world| Server::plain(&shell, world));
    let world = World::from_toml("format = 1\nkind = 'flat'\ncells.size = 40\nchunks.size = 16");
    check_map(&follow(&servers[0], id), &world.unwrap().with_seed(5), 128);
    assert_eq!(servers[1].generate(r#"{"size": 1}"#), id + 1);
}

#[test]
fn of_two_that_make_the_same_chunks_only_the_first_is_stored() {
    let shell = Shell::new();
    let ([mut a, mut b], square) =
        ([store_of(&shell), store_of(&shell)], Square { size: 64, chunk_size: 32 });
    let id = a.add_map(&flat_file(), &json!([]), 1.into(), square).unwrap().unwrap();
    let seen = a.map(id).unwrap().unwrap();
    a.extend_map(&seen, &[vec![1]]).unwrap();
    b.extend_map(&seen, &[vec![2], vec![2]]).unwrap();
    let seen = b.oldest_unfinished_map().unwrap().unwrap();
    assert_eq!((seen.chunks_made, b.definition_of_map(id).unwrap()), (1, Some(flat_file())));
    b.extend_map(&seen, &[vec![3]]).unwrap();
    assert_eq!(a.map_chunks(id, 0, 9).unwrap(), [(1, vec![1]), (2, vec![3])]);
}

#[test]
fn the_queue_is_bounded() {
    let shell = Shell::new();
    let (mut store, square) = (store_of(&shell), Square { size: 1, chunk_size: 32 });
    let mut add = || store.add_map(&flat_file(), &json!([]), 1.into(), square).unwrap();
    assert!((1..=MAX_UNFINISHED_MAPS).all(|id| add() == Ok(id)));
    assert_eq!(add(), Err(NoRoom::UnfinishedMaps));
}

#[test]
fn a_full_store_refuses_maps_until_it_is_cleared_and_no_id_comes_back() {
    let (shell, largest) = (Shell::new(), br#"{"size": 8192}"#);
    let server = Server::plain(&shell, "terrain");
    let mut answers = (0..17).map(|_| server.ask("POST /generate", &[], largest));
    assert!(answers.by_ref().take(15).all(|answer| answer.status() == 200));
    check_refusal(&answers.next().unwrap(), 409, "1024 MiB");
    drop(server);

    let server = Server::plain(&shell, "--clear-maps");
    check_refusal(&server.ask("GET /generate/1/chunks", &[], b""), 404, "no map 1");
    assert_eq!(server.generate(r#"{"size": 1}"#), 16);
}

#[test]
fn a_map_whose_world_does_not_load_fails_and_holds_up_no_other() {
    let (shell, square) = (Shell::new(), Square { size: 1, chunk_size: 32 });
    let newer = Definition { file: b"format = 2\nkind = 'flat'".into(), ..flat_file() };
    store_of(&shell).add_map(&newer, &json!([]), 1.into(), square).unwrap().unwrap();
    let server = Server::plain(&shell, "");
    assert_eq!(follow(&server, server.generate(r#"{"size": 1}"#)).len(), 1);
    let status = server.json("/generate/1");
    assert!(status["status"] == "failed" && status["message"].to_string().contains("format"));
}

#[test]
fn without_a_usable_store_the_world_is_still_served() {
    let (shell, file) = (Shell::new(), format!("home/{FILE_NAME}"));
    drop(store_of(&shell));
    // A write version that SQLite does not know makes a file read-only, even to root.
    let mut read_only = shell.read(&file);
    read_only[18] = 9;
    for (bytes, words) in [(vec![b'x'; 9000], "damaged"), (read_only, "read-only")] {
        std::fs::write(shell.path(&file), &bytes).unwrap();
        let server = Server::plain(&shell, "");
        check_refusal(&server.ask("POST /generate", &[], br#"{"size": 1}"#), 503, words);
        for path in ["/tiles/4/0/0.png", "/sample?x=0&z=0", "/chunks/0/0"] {
            assert!(!server.get(path).is_empty());
        }
        assert!(shell.read(&file) == bytes);
    }
}
