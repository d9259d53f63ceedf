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

const NAMED: &str = "format = 1\nkind = 'flat'\n[places.village]\nspacing = 300\nbuildings = 5\ndata = '@d,\"'\n\
                     [roads.lane]\nbetween = ['village']\n[names.patterns]\nvillage = ['=\"{name}\", <é>']\n";

#[test]
fn names_stay_text_in_every_list_and_export() {
    let shell = Shell::new();
    shell.write("w.toml", NAMED);
    let area = "w.toml --from -100,50 --size 600x500";
    let whole = shell.json(&format!("features {area}"));
    let villages: Vec<&Value> =
        features(&whole).iter().filter(|it| it["properties"]["kind"] == "village").collect();
    let (name, [x, z]) = (
        villages[0]["properties"]["name"].as_str().unwrap(),
        [0, 1].map(|it| villages[0]["geometry"]["coordinates"][it].as_i64().unwrap()),
    );
    assert!(name.starts_with("=\"") && name.ends_with("\", <é>"), "{name}");
    for file in [
        "a.geojson",
        "f.csv --layer features",
        "f.jsonl --layer features",
        "b.jsonl --layer buildings",
        "m.tmj",
        "r.npy --layer road",
    ] {
        shell.run(&format!("export {area} -o {file}"));
    }
    let parsed = |bytes: &[u8]| serde_json::from_slice::<Value>(bytes).unwrap();
    assert_eq!(parsed(&shell.read("a.geojson")), whole);
    let lines = |file: &str| {
        Vec::from_iter(
            shell.read(file).split(|it| *it == b'\n').filter(|it| !it.is_empty()).map(parsed),
        )
    };
    let listed = &lines("f.jsonl")[0];
    assert!(listed["name"] == name && listed["x"] == x && listed["z"] == z, "{listed}");
    let row = csv::Reader::from_reader(&shell.read("f.csv")[..]).records().next().unwrap().unwrap();
    assert_eq!([&row[1], &row[7]], [&format!("'{name}"), "'@d,\""]);

    let map = parsed(&shell.read("m.tmj"));
    let objects = |layer: &str| {
        map["layers"].as_array().unwrap().iter().find(|it| it["name"] == layer).unwrap()["objects"]
            .as_array()
            .unwrap()
    };
    assert!(
        objects("places").len() == villages.len()
            && objects("places").iter().any(|it| it["name"] == name)
    );
    assert!(
        objects("buildings").len() == lines("b.jsonl").len() && objects("buildings").len() >= 5
    );
    assert!(
        objects("roads")
            .iter()
            .any(|it| it["name"] == "lane" && it["polyline"][1]["x"].is_number())
    );

    let found = shell.json(&format!("find w.toml --json --name '{}'", name.to_uppercase()));
    assert!(found["name"] == name && found["x"] == x - 100 && found["z"] == z + 50, "{found}");
    shell.fails(
        1,
        "find w.toml --name Atlantis --within 700",
        "nothing called `Atlantis` within 700",
    );
    shell.fails(2, "find w.toml --name Atlantis --within 900000", "over the limit");
    shell.fails(
        2,
        "export w.toml --from 0,0 --size 60000x60000 -o big.geojson",
        "split it with --tile",
    );
}

#[test]
fn render_draws_names_and_a_poster_s_parts_only_when_asked() {
    for shell in [Shell::new(), Shell::without_adapter()] {
        shell.write("w.toml", NAMED);
        let picture = |flags: &str| {
            shell.run(&format!("render w.toml --at 0,0 --level 1 --size 900x600 -o a.png {flags}"));
            crate::program::Picture::from_png(&shell.read("a.png")).pixels
        };
        let bare = picture("--without labels");
        // The changed pixels in the top left, top right, bottom left and bottom right quarters.
        let changed = |flags: &str| {
            let mut counts = [0; 4];
            for (index, _) in
                picture(flags).iter().zip(&bare).enumerate().filter(|it| it.1.0 != it.1.1)
            {
                counts[index / 900 / 300 * 2 + index % 900 / 450] += 1;
            }
            counts
        };
        assert!(changed("").iter().sum::<usize>() > 1000);
        assert!(matches!(changed("--without labels --legend"), [0, 0, 9000..99_000, 0]));
        assert!(matches!(changed("--without labels --scale-bar"), [0, 0, 0, 9000..99_000]));
        assert!(changed("--without labels --title 'Ünd 鈴'").iter().all(|it| *it > 9000));
        shell
            .run("render w.toml --size 3x2 --title x --legend --scale-bar --text-scale 8 -o b.png");
    }
}

#[test]
fn a_place_takes_its_icon() {
    let shell = Shell::new();
    let picture = |kind: &str, keys: &str| {
        shell.write(
            "w.toml",
            &format!("format = 1\nkind = 'flat'\n[places.{kind}]\nspacing = 300\n{keys}"),
        );
        shell.run("render w.toml --level 2 --size 300x200 -o a.png");
        shell.read("a.png")
    };
    assert!(picture("camp", "") != picture("camp", "icon = 'fort'"));
    assert!(picture("ruin", "") == picture("ruin", "icon = 'ruin'"));
}
