//! Noises, cells, spots and positions: what they look like, near and far, and how they are keyed.

use super::{KINDS, at, mean, share, values, with_field, world};
use crate::worlds::region_around;
use vastmap::{Region, WORLD_LIMIT};

const PLACES: [[i64; 2]; 3] = [[0, 0], [WORLD_LIMIT, -WORLD_LIMIT], [-WORLD_LIMIT, 1 << 53]];

/// In each kind at one of the places, 400 samples square.
fn pictures(formula: &str, level: u8) -> impl Iterator<Item = Vec<f64>> {
    KINDS.into_iter().zip(PLACES).map(move |(kind, [x, z])| {
        values(&with_field(kind, formula), "f", region_around(level, x, z, 400, 400))
    })
}

fn steepest(picture: &[f64]) -> f64 {
    let rows = picture.chunks(400).flat_map(|row| row.windows(2).map(|it| (it[1] - it[0]).abs()));
    rows.fold(0.0, f64::max)
}

fn correlation(a: &[f64], b: &[f64]) -> f64 {
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|it| it.0 * it.1).sum::<f64>();
    dot(a, b) / (dot(a, a) * dot(b, b)).sqrt()
}

#[test]
fn noise_is_smooth_and_centred_everywhere() {
    for more in [
        "",
        ", kind = 'perlin'",
        ", kind = 'value'",
        ", octaves = 3, gain = 0.3, lacunarity = 1.5",
        ", warp = 4",
        ", ridged = 1",
    ] {
        for picture in pictures(&format!("noise(period = 24{more})"), 0) {
            let deviation = mean(&Vec::from_iter(picture.iter().map(|it| it * it))).sqrt();
            assert!(
                mean(&picture).abs() < 0.07 && (0.2..0.35).contains(&deviation),
                "{more}: {deviation}"
            );
            assert!(steepest(&picture) < 0.45, "{more}: {}", steepest(&picture));
        }
    }
}

#[test]
fn cells_have_their_size_and_edges_lie_between_them() {
    for (cells, edges) in
        pictures("cells(20, warp = 1)", 0).zip(pictures("cell_edge(20, warp = 1)", 0))
    {
        let mut distinct = cells.clone();
        distinct.sort_by(f64::total_cmp);
        distinct.dedup();
        assert!(
            (400..480).contains(&distinct.len()) && (mean(&cells) - 0.5).abs() < 0.06,
            "{}",
            distinct.len()
        );
        let borders =
            (0..cells.len() - 1).filter(|at| at % 400 < 399 && cells[*at] != cells[at + 1]);
        assert!(borders.map(|at| edges[at]).all(|metres| metres < 1.6));
        assert!(
            steepest(&edges) < 1.7 && (2.5..4.0).contains(&mean(&edges)),
            "{} {}",
            steepest(&edges),
            mean(&edges)
        );
    }
}

#[test]
fn spots_cover_their_share_and_a_greater_chance_only_adds_some() {
    for picture in pictures("spots(spacing = 25, radius = 4)", 0) {
        let expected = std::f64::consts::PI * 16.0 / 625.0;
        assert!((share(&picture, |it| it > 0.0) / expected - 1.0).abs() < 0.1);
        assert!(picture.iter().any(|it| *it > 0.99) && steepest(&picture) < 0.5);
    }
    let few = world("flat", "parameters.c = 0.3\nfields.f = 'spots(25, 4, chance = c)'");
    let [few, many] = [few.clone(), few.with_parameters(&[("c", 0.6)]).unwrap()]
        .map(|it| values(&it, "f", Region::new(0, 0, 0, 800, 800)));
    assert!(
        few.iter().zip(&many).all(|it| it.0 <= it.1)
            && (1.7..2.3).contains(&(mean(&many) / mean(&few)))
    );
}

#[test]
fn random_is_even_and_unrelated_from_block_to_block() {
    for picture in pictures("random() - 0.5", 0) {
        assert!((share(&picture, |it| it < -0.3) - 0.2).abs() < 0.01);
        assert!([1, 400].iter().all(|step| correlation(&picture, &picture[*step..]).abs() < 0.02));
    }
}

#[test]
fn positions_are_exact_from_any_block_and_saturate_far_from_it() {
    for (kind, [x, z]) in KINDS.into_iter().zip(PLACES) {
        let keys = format!(
            "[fields]\nd = 'distance_km({x}, {z})'\ne = 'east_km({x})'\ns = 'south_km({z})'\nb = 'bearing({x}, {z})'"
        );
        let world = world(kind, &keys);
        let offsets: [i64; 9] = [0, 1, -1, 777, -30_000, 2_000_000, 1 << 40, -1 << 61, -1 << 63];
        for (dx, dz) in offsets.into_iter().flat_map(|dx| offsets.map(|dz| (dx, dz))) {
            let [to_x, to_z] = [(x, dx), (z, dz)]
                .map(|it| it.0.saturating_add(it.1).clamp(-WORLD_LIMIT, WORLD_LIMIT));
            let [east, south] = [(to_x, x), (to_z, z)]
                .map(|it| (i128::from(it.0) - i128::from(it.1)) as f64 / 1000.0);
            for (layer, km) in [("d", east.hypot(south)), ("e", east), ("s", south)] {
                assert!(
                    (at(&world, layer, to_x, to_z) - km.clamp(-32768.0, 32768.0)).abs() < 5e-5,
                    "{layer} {east} {south}"
                );
            }
            let (found, expected) =
                (at(&world, "b", to_x, to_z), east.atan2(0.0 - south).to_degrees());
            assert!(
                (0.0..360.0).contains(&found)
                    && ((found - expected + 180.0).rem_euclid(360.0) - 180.0).abs() < 0.003,
                "{east} {south}: {found}"
            );
        }
    }
}

#[test]
fn a_coarse_level_leaves_out_fine_octaves_and_small_spots() {
    let world = world(
        "terrain",
        "[fields]\nmany = 'noise(4096, 8, name = \"a\")'\nspot = 'spots(100, 20)'",
    );
    let error = |level: u8| {
        let coarse = values(&world, "many", Region::new(level, 0, 0, 40, 1));
        let exact =
            (0..).map(|x| at(&world, "many", (x << level) + (1 << level) / 2, (1 << level) / 2));
        mean(&Vec::from_iter(coarse.iter().zip(exact).map(|it| (it.0 - it.1).abs())))
    };
    assert!(error(4) == 0.0 && error(6) > 0.0 && error(6) < error(9) && error(9) < 0.1);
    assert_eq!(
        [5, 6].map(|level| mean(&values(&world, "spot", Region::tile(level, 0, 0))) > 0.0),
        [true, false]
    );
}

#[test]
fn a_source_is_keyed_by_its_seed_field_and_arguments_and_by_nothing_else() {
    let region = Region::new(3, -100, -100, 200, 200);
    let read = |keys: &str, field: &str| {
        values(&world("flat", &format!("[fields]\n{keys}")), field, region)
    };
    let alone = read("a = 'noise(60, 2)'", "a");
    assert_eq!(
        read(
            "c = 'noise(60, 2)'\nb = 'a * cells(9)'\na = '0 * noise(5) + noise(octaves = 2, period = 60.0)'",
            "a"
        ),
        alone
    );
    let reseeded = values(&world("flat", "seed = 43\nfields.a = 'noise(60, 2)'"), "a", region);
    for other in [
        read("b = 'noise(60, 2)'", "b"),
        read("a = 'noise(60, 3)'", "a"),
        read("a = 'noise(60, 2, name = \"x\")'", "a"),
        reseeded,
    ] {
        assert!(correlation(&alone, &other).abs() < 0.1);
    }
    let shared = "a = 'noise(60, name = \"x\")'\nb = 'noise(60, name = \"x\")'";
    assert_eq!(read(shared, "a"), read(shared, "b"));

    // Dragging a parameter stretches the pattern, and does not shuffle it.
    let tuned = world("flat", "parameters.p = 600\nfields.a = 'noise(p)'");
    let dragged = tuned.with_parameters(&[("p", 606.0)]).unwrap();
    assert!(correlation(&values(&tuned, "a", region), &values(&dragged, "a", region)) > 0.98);
}
