//! Tiles, samples and chunks.

use super::*;
use crate::program::Picture;
use std::sync::Barrier;
use vastmap::{Block, Edit, Edits, WORLD_LIMIT, World};

#[test]
fn samples_and_chunks_are_what_the_commands_print_at_far_coordinates() {
    let shell = Shell::new();
    for world in ["flat --seed=-1 --set cells.size=48", "terrain --seed isles", "side"] {
        let server = Server::plain(&shell, world);
        for (x, z) in [(-5, 7), ((1 << 53) + 1, -(1 << 53) - 1), (WORLD_LIMIT, -WORLD_LIMIT)] {
            let (sample, cx, cz) = (format!("sample {world} --at {x},{z}"), x >> 5, z >> 5);
            for (path, line) in [
                (format!("/sample?x={x}&z={z}"), sample.clone()),
                (format!("/sample?z={z}&x={x}&authoritative"), sample + " --authoritative"),
                (format!("/chunks/{cx}/{cz}"), format!("chunk {world} --chunk {cx},{cz}")),
            ] {
                assert!(server.get(&path) == shell.run(&line).out.trim_end().as_bytes(), "{line}");
            }
        }
    }
}

#[test]
fn a_field_is_served_in_samples_and_as_tiles() {
    let (shell, world) = (Shell::new(), "w.toml --layer iron --backend cpu");
    shell.write("w.toml", crate::program::commands::formulas::WORLD);
    let server = Server::start(&shell, world);
    assert_eq!(server.json("/sample?x=11000&z=0")["danger"], 1.0);
    let [joined, whole] = joined_and_rendered(&shell, &server, world, [1, 0, 0]);
    assert!(joined.pixels == whole.pixels && whole.pixels.iter().any(|it| *it != whole.pixels[0]));
}

/// The square of four tiles that meet at the top-left corner of one, and what `render` makes of it.
fn joined_and_rendered(
    shell: &Shell,
    server: &Server,
    world: &str,
    tile: [i64; 3],
) -> [Picture; 2] {
    let [level, x, z] = tile;
    let tiles = [z - 1, z].map(|z| {
        [x - 1, x].map(|x| Picture::from_png(&server.get(&format!("/tiles/{level}/{x}/{z}.png"))))
    });
    assert!(tiles.as_flattened().iter().all(|tile| tile.size == [256, 256]));
    let pixel = |it: usize| tiles[it >> 17][(it >> 8) & 1].pixels[(it >> 9) % 256 * 256 + it % 256];
    let joined = Picture { size: [512, 512], pixels: (0..512 * 512).map(pixel).collect() };
    let [x, z] = [x, z].map(|index| index << (level + 8));
    shell.run(&format!("render {world} -o a.png --size 512x512 --level {level} --at {x},{z}"));
    [joined, Picture::from_png(&shell.read("a.png"))]
}

#[test]
fn tiles_join_into_the_picture_that_render_makes_up_to_the_edge_of_the_world() {
    let (shell, last) = (Shell::new(), WORLD_LIMIT >> 8);
    let everywhere = [[0, 0, 0], [0, 1 - last, last], [40, last >> 40, 1 - (last >> 40)]];
    for (world, tiles) in [
        ("flat --backend cpu", &everywhere[..]),
        ("flat --backend gpu", &everywhere),
        ("terrain --backend cpu --layer height", &[[3, -2, 1 << 50]]),
        ("terrain --backend gpu --style storybook", &[[3, -2, 1 << 50]]),
        ("side --backend gpu", &[[0, 1 - last, 0]]),
    ] {
        let server = Server::start(&shell, world);
        for tile in tiles {
            let [joined, whole] = joined_and_rendered(&shell, &server, world, *tile);
            assert!(whole.pixels.iter().any(|pixel| *pixel != whole.pixels[0]));
            // An adapter may round a pixel the other way in a picture of another size.
            let slack = u8::from(world.contains("gpu"));
            let pairs = joined.pixels.as_flattened().iter().zip(whole.pixels.as_flattened());
            let differing = pairs.filter(|(a, b)| a.abs_diff(**b) > slack).count();
            assert_eq!(differing, 0, "{world} at {tile:?}");
        }
    }
}

#[test]
fn a_tag_is_confirmed_only_while_the_tile_is_the_same() {
    let (shell, line) = (Shell::without_adapter(), "GET /tiles/2/-1/-3.png");
    let first = Server::start(&shell, "").ask(line, &[], b"");
    assert_eq!(first.headers()["content-type"], "image/png");
    let tags = format!("\"other\", W/{}", first.headers()["etag"].to_str().unwrap());
    let again = |arguments: &str, line: &str| {
        Server::start(&shell, arguments).ask(line, &[("if-none-match", &tags)], b"")
    };
    let same = again("flat", line);
    assert_eq!((same.status().as_u16(), same.body().len()), (304, 0));
    assert_eq!(same.headers()["etag"], first.headers()["etag"]);
    assert_eq!(again("flat", "GET /tiles/2/-3/-1.png").status(), 200);
    for arguments in ["--seed 99", "--set cells.size=48", "--layer humidity", "terrain"] {
        let other = again(arguments, line);
        assert!(other.status() == 200 && other.body() != first.body(), "{arguments}");
    }
}

#[test]
fn edits_show_in_chunks_samples_and_painted_tiles() {
    let (shell, world, at) = (Shell::new(), World::preset("flat").unwrap(), Block::new(-5, 9));
    let sampled = world.biome_at(at).unwrap();
    let paint = &*world.biomes().iter().find(|biome| biome.id != sampled.id).unwrap().name;
    let mut edits = Edits::default();
    edits.add(&world, Edit::Biome(at, paint)).unwrap();
    shell.write("edits.json", &edits.to_json(&world));

    let server = Server::start(&shell, "--edits edits.json --backend gpu");
    let sample = server.json("/sample?x=-5&z=9&authoritative=true");
    assert_eq!(sample["biome"], paint);
    assert_eq!(sample, shell.json("sample --at -5,9 --authoritative --edits edits.json"));
    assert_eq!(server.json("/sample?x=-5&z=9")["biome"], paint);
    assert_eq!(server.json("/chunks/-1/0"), shell.json("chunk --chunk -1,0 --edits edits.json"));

    let tiles = [server, Server::start(&shell, "--backend gpu")];
    let [edited, plain] = tiles.map(|server| server.ask("GET /tiles/0/-1/0.png", &[], b""));
    assert!(edited.body() != plain.body() && edited.headers()["etag"] != plain.headers()["etag"]);
}

#[test]
fn sixty_four_clients_at_once_get_what_one_gets() {
    let shell = Shell::new();
    let server = Server::start(&shell, "--backend gpu");
    let (server, together) = (&server, &Barrier::new(64));
    let visit = |client: i64| {
        [
            format!("/tiles/{}/{}/-1.png", client % 4, client % 8 - 4),
            format!("/chunks/{client}/{}", -client << 40),
            format!("/sample?x={client}&z=0"),
        ]
        .map(|path| server.get(&path))
    };
    let answers: Vec<_> = std::thread::scope(|scope| {
        let client = |client: i64| {
            scope.spawn(move || {
                together.wait();
                (visit(client), server.generate(&format!(r#"{{"size": 40, "seed": {client}}}"#)))
            })
        };
        let clients: Vec<_> = (0..64).map(client).collect();
        clients.into_iter().map(|client| client.join().unwrap()).collect()
    });
    for (client, (seen, id)) in (0..).zip(answers) {
        assert!(seen == visit(client), "client {client}");
        assert_eq!(server.json(&format!("/generate/{id}"))["seed"], client.to_string());
    }
}

#[test]
fn a_tile_is_served_after_the_device_is_lost() {
    let shell = Shell::new();
    let server = Server::start(&shell, "--backend gpu");
    let before = server.get("/tiles/2/0/0.png");
    for _ in 0..2 {
        let after = server.ask("GET /tiles/2/0/0.png", &[("lose-device", "yes")], b"");
        assert_eq!(after.status(), 200);
        assert!(*after.body() == before);
    }
}

#[test]
fn work_whose_client_has_left_stops_and_gives_up_its_turn() {
    use vastmap::internals::serve::queue::Queue;
    let (queue, world) = (Queue::new(1), World::preset("terrain").unwrap());
    let (begin, begun) = tokio::sync::oneshot::channel();
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap();
    let next = runtime.block_on(async {
        let queue = std::sync::Arc::new(queue);
        let own = queue.clone();
        let endless = move || {
            begin.send(()).unwrap();
            Ok((0..).find(|x| world.chunk(vastmap::ChunkCoord::new(*x, 0)).is_err()))
        };
        let client = tokio::spawn(async move { own.run_while_wanted(endless).await.is_ok() });
        begun.await.unwrap();
        client.abort();
        tokio::time::timeout(PATIENCE, queue.run(|| Ok(7))).await
    });
    runtime.shutdown_background();
    assert!(matches!(next, Ok(Ok(7))));
}
