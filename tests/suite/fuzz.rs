//! Random input for every reader: no panic, and whatever is accepted works.
//!
//! Each test runs a few seeded cases. With `VASTMAP_FUZZ_SECONDS=180`, each runs new ones for that long.

use crate::generator::damaged_files::{check, with_damaged_bytes, with_edited_lines};
use crate::graphics::devices::{assert_parity, with_each_adapter};
use crate::worlds::{LANDMARKS, edgy, preset, region_around};
use fastrand::Rng;
use std::time::{Duration, Instant};
use vastmap::internals::launch::{Launch, parse_place};
use vastmap::internals::schema::{Type, node::Node};
use vastmap::internals::viewer::app::App;
use vastmap::internals::{definition, evaluator};
use vastmap::internals::{load, world::load::preset_text};
use vastmap::internals::{request, world::kinds::KINDS};
use vastmap::{Block, Edit, Edits, MAX_LEVEL, Position, Seed, World};

/// `case` says whether its input was accepted. Some must be, and some not.
fn fuzz(cases: u64, mut case: impl FnMut(&mut Rng) -> bool) {
    let seconds = std::env::var("VASTMAP_FUZZ_SECONDS").ok().map(|it| it.parse().unwrap());
    let (first, began) = (seconds.map_or(0, |_| fastrand::u32(..).into()), Instant::now());
    let (mut outcomes, mut slowest) = ([0_u64; 2], (Duration::ZERO, 0));
    for seed in first.. {
        if seed - first >= cases && began.elapsed().as_secs() >= seconds.unwrap_or(0) {
            break;
        }
        let (run, started) = (|| case(&mut Rng::with_seed(seed)), Instant::now());
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(run));
        outcomes[usize::from(outcome.unwrap_or_else(|_| panic!("in case {seed}")))] += 1;
        slowest = slowest.max((started.elapsed(), seed));
    }
    println!("refused and accepted: {outcomes:?}; the slowest case: {slowest:?}");
    assert!(!outcomes.contains(&0), "{outcomes:?}");
}

fn joined(rng: &mut Rng, scraps: &[&str], max: usize) -> String {
    let mut scrap = || match rng.u8(..12) {
        0 => rng.char(..).to_string(),
        1 => (rng.i128(..) >> rng.u8(..128)).to_string(),
        _ => (*rng.choice(scraps).unwrap()).to_owned(),
    };
    let text: Vec<String> = (0..max).map(|_| scrap()).collect();
    text[..rng.usize(..=max)].concat()
}

/// One layer at one level and place, on every adapter.
fn has_parity(world: &World, rng: &mut Rng) {
    let layer = rng.choice(world.layers()).unwrap();
    // A simulated level takes every coarser one, so those worlds keep near their coarsest.
    let costly = [9, 10, 11, 12, 20, MAX_LEVEL];
    let level = if evaluator(world).graph.is_costly() {
        rng.choice(costly)
    } else {
        rng.choice([0, 0, 1, 3, 7, 12, MAX_LEVEL])
    };
    let level = level.unwrap().clamp(*layer.levels().start(), *layer.levels().end());
    let [x, z] = [(); 2].map(|()| rng.choice(LANDMARKS).unwrap());
    let wanted = request(layer, region_around(level, x, z, 24, 16));
    with_each_adapter(|engine| assert_parity(engine, evaluator(world), wanted));
}

#[test]
fn a_damaged_world_file_is_refused_or_has_parity() {
    fuzz(60, |rng| {
        let text = preset_text(rng.choice(["flat", "terrain", "side"]).unwrap()).unwrap();
        let bytes = if rng.bool() {
            with_edited_lines(text, rng).into_bytes()
        } else {
            with_damaged_bytes(text, rng)
        };
        let world = World::from_bytes("my.toml", &bytes);
        check(world.inspect(|world| has_parity(world, rng)))
    });
}

/// An allowed value, often at an end of its range, for a key somewhere under `node`.
fn setting(node: &Node, ty: Type, rng: &mut Rng) -> Option<String> {
    let keys: Vec<String> = match ty {
        Type::Integer(min, max) => {
            return Some(format!("={}", edgy(rng, min as f64, max as f64) as i64));
        }
        Type::Decimal(min, max) => return Some(format!("={}", edgy(rng, min, max))),
        Type::Choice(words) => return Some(format!("={}", rng.choice(words)?)),
        Type::Table(fields) => fields.iter().map(|field| field.key.into()).collect(),
        Type::Named { .. } => node.names().into_iter().map(String::from).collect(),
        _ => (0..node.items().len()).map(|index| index.to_string()).collect(),
    };
    let key = rng.choice(keys)?;
    let inner = key.parse().ok().and_then(|index: usize| node.items().get(index));
    Some(format!(".{key}{}", setting(inner.unwrap_or(node.named(&key)), ty.inner(&key)?, rng)?))
}

#[test]
fn keys_at_the_ends_of_their_ranges_are_refused_together_or_have_parity() {
    let presets = ["flat", "terrain", "side"].map(|name| World::preset(name).unwrap());
    fuzz(24, |rng| {
        let preset = rng.choice(&presets).unwrap();
        let keys = KINDS.iter().find(|kind| kind.name == preset.kind()).unwrap().keys;
        let count = rng.usize(1..14);
        let settings =
            (0..count).filter_map(|_| setting(definition(preset), Type::Table(keys), rng));
        // Simulated erosion has tests of its own with random settings; one world takes seconds.
        let settings: Vec<_> = settings
            .map(|it| it[1..].to_owned())
            .filter(|it| !it.ends_with("=simulated"))
            .collect();
        let world = load("my.toml", preset_text(preset.kind()).unwrap().as_bytes(), &settings);
        check(world.inspect(|world| has_parity(world, rng)))
    });
}

const NUMBERS: &[&str] = &[
    "0",
    "1",
    "9",
    "-",
    "+",
    "−",
    ".",
    ",",
    ", ",
    " ",
    "e",
    "E",
    "^",
    "_",
    "x",
    "z=",
    "y:",
    "(",
    ")",
    "2^62",
    "e32767",
    "e-32768",
    "^4294967295",
    "4611686018427387904",
    "18446744073709551615",
    "İ",
    "\0",
];

#[test]
fn any_seed_or_place_is_refused_or_reads_back_as_itself() {
    fuzz(20_000, |rng| {
        let text = joined(rng, NUMBERS, 7);
        if let Ok(seed) = text.parse::<Seed>() {
            assert_eq!(seed.to_string().parse(), Ok(seed));
        }
        let place = parse_place(&text).inspect(|at| {
            assert!(
                at.is_in_world() && parse_place(&format!("{},{}", at.x, at.z)) == Ok(*at),
                "{text}"
            );
        });
        place.is_ok()
    });
}

#[test]
fn any_view_is_refused_or_opens_and_copies_as_itself() {
    let flags = [
        " --seed ",
        " --seed=",
        " --at ",
        " --at=",
        " --level ",
        " --zoom ",
        " --layer ",
        " --layer humidity",
        " --style ",
        " --set ",
        " --set cells.size=",
        " --set seed=",
        " -- ",
        " flat",
        "'",
        "\"",
        "\\",
        "#",
        "\n",
        "nan",
        "1e-9",
        "40",
        "5,5",
    ];
    let scraps = [&flags[..], &NUMBERS[..10]].concat();
    fuzz(3000, |rng| {
        let line = format!("vastmap flat{}", joined(rng, &scraps, 6));
        let Ok(app) =
            Launch::from_line(&line).and_then(|it| App::new(&it).map_err(|it| it.to_string()))
        else {
            return false;
        };
        let copied = app.launch().to_line();
        let again = App::new(&Launch::from_line(&copied).unwrap()).unwrap();
        assert_eq!(
            (again.launch().to_line(), again.scene.source.world.seed()),
            (copied, app.scene.source.world.seed()),
            "{line:?}"
        );
        true
    });
}

#[test]
fn a_damaged_edits_file_is_refused_or_applies() {
    let (world, at) = (preset(), Block::new(3, 4));
    let list = [
        Edit::Biome(at, "desert"),
        Edit::RemovePlants(at),
        Edit::Plant(Position::centre(at), "oak"),
    ];
    let text = crate::edits::edits_of(&world, list).to_json(&world);
    fuzz(3000, |rng| {
        let bytes = match rng.bool() {
            true => with_damaged_bytes(&text, rng),
            false => text
                .replacen(rng.choice(["3", "4", "1]", "500"]).unwrap(), &joined(rng, NUMBERS, 2), 1)
                .into(),
        };
        let Ok(edits) = Edits::from_bytes(&world, "e.json", &bytes) else { return false };
        edits.apply(&world, &mut world.chunk(at.chunk(32)).unwrap());
        assert!(Edits::from_bytes(&world, "e.json", edits.to_json(&world).as_bytes()) == Ok(edits));
        true
    });
}

#[test]
fn a_damaged_image_is_refused_or_has_its_pixels() {
    use vastmap::internals::{image::keys::ImageFile, import::decode};
    let heights: Vec<f32> = (0..64_u8).map(f32::from).collect();
    let mut tiff = std::io::Cursor::new(Vec::new());
    let encoder = tiff::encoder::TiffEncoder::new(&mut tiff).unwrap();
    let mut encoder = encoder.with_compression(tiff::encoder::Compression::Lzw);
    encoder.write_image::<tiff::encoder::colortype::Gray32Float>(8, 8, &heights).unwrap();
    let header = format!("{:117}\n", "{'descr': '<f4', 'fortran_order': False, 'shape': (8, 8), }");
    let npy =
        [b"\x93NUMPY\x01\x00\x76\x00", header.as_bytes(), bytemuck::cast_slice(&heights)].concat();
    let files = [
        crate::program::commands::images::grey_png(8, |x, z| (x * z) as u8),
        tiff.into_inner(),
        npy,
    ];
    fuzz(600, |rng| {
        let mut bytes = rng.choice(&files).unwrap().clone();
        for _ in 0..rng.u8(1..4) {
            let at = rng.usize(..bytes.len());
            bytes[at] = rng.u8(..);
        }
        let decoded = decode(bytes, &ImageFile::default());
        decoded.map(|pixels| pixels.value(pixels.count() - 1)).is_ok()
    });
}

#[test]
fn any_formula_is_refused_at_a_place_or_has_parity() {
    let scraps = [
        "(",
        ")",
        "(",
        ")",
        ",",
        "[",
        "]",
        "=",
        "==",
        "<",
        "<=",
        "+",
        "-",
        "*",
        "/",
        " and ",
        " or ",
        " not ",
        "#",
        "\n",
        "'",
        "\"",
        "\\",
        "1",
        "0.5",
        "1e9",
        "1e-9",
        ".",
        "noise(",
        "spots(",
        "curve(",
        "if(",
        "f(",
        "period",
        "name",
        "biome",
        "'desert'",
        "humidity",
        "a",
        "p",
        "distance_km(",
        "é",
        "−",
        " ",
    ];
    let around = "parameters.p = 3\nfunctions.f = { arguments = ['v'], formula = 'v * noise(v)' }";
    fuzz(4000, |rng| {
        // Most random text is no formula, so half of the cases damage a right one.
        let mut formula = if rng.bool() {
            crate::formulas::random::formula(rng, &["humidity", "p"], 3)
        } else {
            String::new()
        };
        let cut = formula.floor_char_boundary(rng.usize(..=formula.len()));
        let end = formula.ceil_char_boundary(cut + rng.usize(..3));
        formula.replace_range(
            cut..end,
            &joined(rng, &scraps, if formula.is_empty() { 12 } else { 1 }),
        );
        let file = format!(
            "format = 1\nkind = 'flat'\n{around}\nfields.a = {}",
            toml_edit::Value::from(&formula)
        );
        match World::from_toml(&file) {
            Ok(world) if rng.u8(..64) == 0 => has_parity(&world, rng),
            Ok(world) => {
                let value = world.sample("a", Block::new(rng.choice(LANDMARKS).unwrap(), 5));
                assert!(value.unwrap().abs() <= 32768.0, "{formula:?}");
            }
            Err(error) => {
                assert!(error.to_string().contains("--> world file:"), "{formula:?}: {error}");
                return false;
            }
        }
        true
    });
}
