//! Places through the commands and the server.

use super::Shell;
use serde_json::{Value, json};

const WORLD: &str =
    "format = 1\nkind = 'terrain'\n[places.'村']\nspacing = 900\ndata = '\"=1\\n'\n";

fn features(collection: &Value) -> &[Value] {
    collection["features"].as_array().unwrap()
}

#[test]
fn features_are_geojson_from_the_corner_with_the_same_ids_from_any_query() {
    let (shell, far) = (Shell::new(), 1_i64 << 61);
    shell.write("w.toml", WORLD);
    let whole = shell.json(&format!("features w.toml --from {far},-{far} --size 50000x30000"));
    assert!(
        whole["type"] == "FeatureCollection"
            && features(&whole).iter().any(|it| it["properties"]["kind"] == "city")
    );
    let village = features(&whole).last().unwrap();
    let [x, z] = [0, 1].map(|axis| village["geometry"]["coordinates"][axis].as_i64().unwrap());
    let (x, z, own) = (far + x, z - far, &village["properties"]);
    assert!(own["kind"] == "村" && own["data"] == "\"=1\\n", "{own}");

    let part = shell.json(&format!("features w.toml --from {},{z} --size 6x1", x - 5));
    let point = json!({ "type": "Point", "coordinates": [5, 0] });
    assert!(features(&part)[0]["properties"] == *own && features(&part)[0]["geometry"] == point);
    assert!(
        features(&shell.json(&format!("features w.toml --from {},{z} --size 5x1", x - 5)))
            .is_empty()
    );
    let found = shell.json(&format!("find w.toml --place 村 --at {},{z} --json", x + 2));
    let held = &shell.json(&format!("chunk w.toml --chunk {},{}", x >> 5, z >> 5))["places"][0];
    assert!(
        [&found, held].iter().all(|it| it["x"] == x && it["z"] == z) && held["data"] == own["data"]
    );
    #[cfg(all(feature = "serve", target_os = "linux"))]
    assert_eq!(
        super::server::Server::plain(&shell, "w.toml")
            .json(&format!("/features?x={}&z={z}&width=6&height=1", x - 5)),
        part
    );

    shell.fails(2, "features w.toml --from 0,0 --size 900000x900000", "over the limit of 4096");
    shell.fails(2, "features w.toml --from 2^62,0 --size 2x1", "outside");
    assert!(features(&shell.json("features side --from 0,0 --size 4000x4000")).len() > 1);
}

#[test]
fn seeds_gives_those_that_keep_every_promise_and_commands_refuse_the_others() {
    let shell = Shell::new();
    let places = "[places.altar]\ncount = 2\nring_km = [0, 0.2]\nwhen = \"biome == 'desert'\"\n[places.hut]\nspacing = 400";
    shell.write("w.toml", &format!("format = 1\nkind = 'flat'\nstart = [0, 0]\n{places}"));
    let good: Vec<u64> =
        shell.run("seeds w.toml --count 3").out.lines().map(|it| it.parse().unwrap()).collect();
    assert!(good[2] > 2, "{good:?}");
    for seed in 0..=good[2].min(12) {
        let line = format!("check w.toml --seed {seed}");
        if good.contains(&seed) {
            drop(shell.run(&line))
        } else {
            shell.fails(2, &line, "`places.altar` needs 2")
        }
    }
    let seed = shell.run("seeds w.toml --near hut:60 --count 1").out;
    shell.run(&format!("find w.toml --place hut --within 60 --seed {seed}"));
}
