//! Plants keep their distance and their limits, and woods have clearings.

use super::field::{Field, share};
use super::{assert_near, chunks_around, offset, plain, sample, terrain};
use vastmap::{Block, Chunk, Plant, WORLD_LIMIT, World};

const ORIGIN: Block = Block::new(0, 0);
/// One biome everywhere, over ground that is bumpy enough for ponds and cliffs.
const BUMPS: &str = "rules = [{ biome = 'steppe' }]
    relief.roughness = 16
    shaping.sea_level = -3
    temperature = { variation = 0.6, period = 100, latitude = 0, lapse_rate = 0, bias = 0 }
    humidity = { variation = 0.6, period = 100, bias = 0 }
    biomes.steppe = { id = 11, color = '#abc', density = 6, plants = { herb = 1 } }
    species.herb = { shape = 'grass', color = '#abc', smallest = [0.3, 0.3, 0.3] }";

/// Each plant with its place from `centre`, and the index of its chunk.
fn plants(chunks: &[Chunk], centre: Block) -> Vec<([f64; 2], Plant, usize)> {
    let of_chunk = |(index, chunk): (usize, &Chunk)| {
        let placed = |it: &Plant| (offset(chunk, [it.x, it.z], centre), *it, index);
        chunk.plants().iter().map(placed).collect::<Vec<_>>()
    };
    chunks.iter().enumerate().flat_map(of_chunk).collect()
}

#[test]
fn discs_never_overlap_across_chunks() {
    let far = Block::new(200 - WORLD_LIMIT, 1 << 53);
    for (size, centre) in [(32, ORIGIN), (17, far)] {
        let world = terrain(&format!(
            "chunks.size = {size}\nplants = {{ plot_size = 2, max_per_chunk = 1000 }}
            continents.land = 1\nranges.share = 0\nrules = [{{ biome = 'mixed_forest' }}]
            biomes.mixed_forest.density = 20\nclearings.share = 0\ncities.chance = 0"
        ));
        let plants = plants(&chunks_around(&world, centre, 2), centre);
        let mut near_misses = 0;
        for (index, ([x, z], plant, chunk)) in plants.iter().enumerate() {
            for (place, other, other_chunk) in &plants[..index] {
                let room = (x - place[0]).hypot(z - place[1]) / plant.spacing.max(other.spacing);
                assert!(room > 1.0 - 1e-9, "{plant:?} and {other:?}");
                near_misses += u32::from(room < 1.2 && chunk != other_chunk);
            }
        }
        assert!(near_misses > 10, "only {near_misses} pairs came close across a border");
    }
}

/// A layer's value under each plant.
fn under_plants(settings: &str, layer: &str) -> Vec<f64> {
    let world = plain(&format!("{BUMPS}\n{settings}"));
    let field = Field::around(&world, layer, 0, Block::new(16, 16), 7 * 32);
    let plants = plants(&chunks_around(&world, ORIGIN, 3), Block::new(-96, -96));
    plants.iter().map(|([x, z], ..)| field.at(*x as usize, *z as usize)).collect()
}

#[test]
fn nothing_grows_where_its_limits_forbid() {
    let limits = [
        ("height", "height", 2.0..6.0),
        ("above_water", "height", 1.0..4.0),
        ("slope", "slope", 20.0..40.0),
        ("temperature", "temperature", 0.45..0.6),
        ("humidity", "humidity", 0.4..0.55),
    ];
    for (key, layer, range) in limits {
        let limit =
            format!("species.herb.{key} = {{ above = {}, below = {} }}", range.start, range.end);
        let values = under_plants(&limit, layer);
        assert!(values.len() > 200 && values.iter().all(|it| range.contains(it)), "{key}");
        let free = under_plants("", layer);
        assert!(free.iter().any(|it| *it < range.start) && free.iter().any(|it| *it > range.end));
    }
}

#[test]
fn only_a_species_that_asks_for_water_grows_in_it_and_it_floats() {
    assert!(under_plants("", "height").iter().all(|height| *height >= 0.0));
    let lily = "species.herb.above_water = { above = -3, below = -1 }";
    let depths = under_plants(lily, "height");
    assert!(depths.len() > 50 && depths.iter().all(|height| (-3.0..-1.0).contains(height)));

    let world = plain(&format!("{BUMPS}\n{lily}"));
    let afloat = plants(&chunks_around(&world, ORIGIN, 3), ORIGIN);
    // Those beside a steep bank lean on it.
    assert!(
        afloat.iter().all(|it| it.1.y >= 0.0) && share(afloat.iter().map(|it| it.1.y == 0.0)) > 0.5
    );
}

#[test]
fn plants_stand_on_the_mesh() {
    let world = plain(&format!("{BUMPS}\nshaping.sea_level = -50"));
    for ([x, z], plant, _) in plants(&chunks_around(&world, ORIGIN, 0), ORIGIN) {
        let at = |dx: i64, dz: i64| sample(&world, "height", x as i64 + dx, z as i64 + dz);
        let row = |dz: i64| at(0, dz) * (1.0 - x.fract()) + at(1, dz) * x.fract();
        assert_near(plant.y, row(0) * (1.0 - z.fract()) + row(1) * z.fract(), 1e-9);
    }
}

#[test]
fn a_species_thins_out_from_its_best_toward_its_limit() {
    let [graded, even] = ["below = 60, best = 0", "below = 60"]
        .map(|needs| under_plants(&format!("species.herb.slope = {{ {needs} }}"), "slope"));
    for (slopes, expected) in [(5.0..25.0, 0.76), (40.0..50.0, 0.35)] {
        let count = |all: &[f64]| all.iter().filter(|slope| slopes.contains(*slope)).count() as f64;
        assert_near(count(&graded) / count(&even), expected, 0.08);
    }
}

/// The share of squares of 16 m that have no tree, and of those that have no fern.
fn bare_squares(world: &World) -> [f64; 2] {
    let plants = plants(&chunks_around(world, ORIGIN, 7), Block::new(-224, -224));
    ["oak", "fern"].map(|name| {
        let mut is_bare = [true; 30 * 30];
        for ([x, z], plant, _) in &plants {
            let is_it = world.species()[usize::from(plant.species)].name == name;
            is_bare[*z as usize / 16 * 30 + *x as usize / 16] &= !is_it;
        }
        share(is_bare)
    })
}

#[test]
fn clearings_are_free_of_trees_but_not_of_ferns() {
    let [with, without] = [0.4, 0.0].map(|part| {
        bare_squares(&plain(&format!(
            "rules = [{{ biome = 'taiga' }}]\nclearings = {{ share = {part}, period = 120 }}
            biomes.taiga = {{ id = 10, color = '#abc', density = 6, plants = {{ oak = 1, fern = 1 }} }}"
        )))
    });
    assert!((0.15..0.45).contains(&with[0]) && with[1] < 0.08, "{with:?}");
    assert!(without[0] < 0.02, "{without:?}");
}
