//! What can be measured of good looks: true colours, rock, greens, streets, and calm far views.

use super::devices::with_each_adapter;
use super::pictures::{Picture, biomes, distance};
use super::styles::ground_only;
use glam::{DVec2, UVec2};
use vastmap::internals::generator;
use vastmap::internals::kind::style::Effect;
use vastmap::internals::layer::color::opaque;
use vastmap::internals::paint::source::Source;
use vastmap::internals::terrain::streets::Streets;
use vastmap::internals::tiles::view::View;
use vastmap::{Block, Position, WORLD_LIMIT, World};

const SIZE_PX: UVec2 = UVec2::splat(256);
const STYLES: [&str; 3] = ["atlas", "storybook", "natural"];

const DARK_LANDS: &str = r##"
format = 1
kind = "terrain"
cities.chance = 0
rules = [
    { biome = "sea", height = { below = 0 } },
    { biome = "red_ash", humidity = { below = 0.42 } },
    { biome = "swamp", humidity = { below = 0.6 } },
    { biome = "dark_forest" },
]

[biomes]
sea = { id = 0, color = "#1d4e89", pattern = "waves" }
dark_forest = { id = 1, color = "#1e3a24", pattern = "tufts" }
swamp = { id = 2, color = "#4b5a2e", pattern = "blotches" }
red_ash = { id = 3, color = "#8c2f22", pattern = "grain" }
"##;

fn terrain() -> World {
    World::preset("terrain").unwrap()
}

fn mean(pixels: impl Iterator<Item = [u8; 4]>) -> [u8; 4] {
    let pixels: Vec<_> = pixels.collect();
    let sum = |channel: usize| pixels.iter().map(|it| usize::from(it[channel])).sum::<usize>();
    std::array::from_fn(|channel| (sum(channel) / pixels.len()) as u8)
}

fn mean_of_box(picture: &Picture, corner: UVec2, size: UVec2) -> [u8; 4] {
    let places = (0..size.element_product()).map(|n| corner + UVec2::new(n % size.x, n / size.x));
    mean(places.map(|px| picture.at(px)))
}

/// Each of the dark forest, the swamp and the red ash is near its own colour, and far from the others.
#[track_caller]
fn assert_true_and_apart(world: &World, color_of: impl Fn(u8) -> [u8; 4], name: &str) {
    for (id, other) in [(1, 2), (2, 3), (3, 1)] {
        let ([red, green, blue], found) = (world.biome(id).unwrap().color, color_of(id));
        assert!(distance(found, [red, green, blue, 255]) < 36, "{name}: {id} is {found:?}");
        assert!(distance(found, color_of(other)) > 30, "{name}: {id} is like {other}");
    }
}

#[test]
fn a_designers_colours_survive_in_every_style() {
    let world = World::from_toml(DARK_LANDS).unwrap();
    let view = View::centred_on(Block::new(-7215, -12301), 5.0, SIZE_PX);
    let mut ids = vec![0_u8; SIZE_PX.element_product() as usize];
    world.fill("biome", view.region(5, 0.0), &mut ids).unwrap();
    with_each_adapter(|painter| {
        for style in STYLES {
            let picture = Picture::still(painter, &biomes(&world), ground_only(style), &view);
            let painted = |id: u8| {
                mean(picture.pixels.iter().zip(&ids).filter(|it| *it.1 == id).map(|it| *it.0))
            };
            assert_true_and_apart(&world, painted, style);
        }
    });
}

#[test]
fn a_designers_colours_survive_on_a_games_ground() {
    let world = World::from_toml(DARK_LANDS).unwrap();
    let grounds = &generator(&world).looks.ground_colors;
    let bare = |id: u8| opaque(grounds.iter().find(|it| it.biome == id).unwrap().bare);
    assert_true_and_apart(&world, bare, "bare ground");
}

#[test]
fn the_colours_that_styles_tame_are_those_of_the_preset() {
    let packed = |[red, green, blue]: [u8; 3]| u32::from_be_bytes([0, red, green, blue]);
    let world = terrain();
    let colors = Vec::from_iter(world.biomes().iter().map(|it| (&*it.name, packed(it.color))));
    assert_eq!(colors, vastmap::internals::terrain::tints::PRESET_COLORS);
}

#[test]
fn a_close_cliff_has_sharp_edges() {
    let (source, view) =
        (biomes(&terrain()), View::centred_on(Block::new(0, -9380), -2.0, SIZE_PX));
    with_each_adapter(|painter| {
        // The storybook's own drawings have as many edges as its rock.
        for style in ["atlas", "natural"] {
            let look = ground_only(style).with(Effect::Contours, false);
            let pixels = Picture::still(painter, &source, look, &view).pixels;
            let steps = pixels.iter().zip(&pixels[SIZE_PX.x as usize..]);
            let edges = steps.filter(|(above, below)| distance(**above, **below) > 8).count();
            assert!(edges > 3000, "{style}: {edges}");
        }
    });
}

#[test]
fn a_lowland_has_more_than_one_green() {
    let (source, view) =
        (biomes(&terrain()), View::centred_on(Block::new(-4200, -12300), 0.0, SIZE_PX));
    with_each_adapter(|painter| {
        for (style, least) in STYLES.into_iter().zip([5, 12, 14]) {
            let look =
                ground_only(style).with(Effect::Contours, false).with(Effect::Hillshade, false);
            let pixels = Picture::still(painter, &source, look, &view).pixels;
            // Red as a percentage of green, which mere light and shade leave alone.
            let mut hues: Vec<_> =
                pixels.iter().map(|it| 100 * u32::from(it[0]) / u32::from(it[1])).collect();
            hues.sort_unstable();
            let spread = hues[hues.len() * 9 / 10] - hues[hues.len() / 10];
            assert!(spread >= least, "{style}: {spread}");
        }
    });
}

#[test]
fn streets_are_drawn_where_the_houses_leave_room_for_them_far_out_too() {
    const PAVING: [u8; 4] = [252, 247, 235, 255];
    let (world, streets) = (terrain(), Streets::new(42));
    let look = ground_only("atlas").with(Effect::Contours, false).with(Effect::Hillshade, false);
    for city in [Block::new(25_728, 2944), Block::new(WORLD_LIMIT - 375_168, 404_608 - WORLD_LIMIT)]
    {
        let view = View::centred_on(city, -1.0, SIZE_PX);
        let millimetres_to_a_street = |px: UVec2| {
            let Position { block, fraction } = view.position_at(px.as_dvec2() + 0.5);
            streets.around([block.x, block.z], fraction.map(|it| (1000.0 * it) as i64))[0].distance
        };
        let chunk = world.chunk(city.chunk(world.chunk_size())).unwrap();
        with_each_adapter(|painter| {
            let picture = Picture::still(painter, &biomes(&world), look, &view);
            let is_paved = |px: &UVec2| distance(picture.at(*px), PAVING) <= 1;
            let paved: Vec<_> = picture.places().filter(is_paved).collect();
            assert!(paved.len() > 2000, "{} at {city:?}", paved.len());
            assert!(paved.iter().all(|px| millimetres_to_a_street(*px) < 2350), "{city:?}");
            for house in chunk.surface().unwrap().buildings() {
                let centre = view.px_of(Position::corner(chunk.origin()).moved(house.x, house.z));
                let half = DVec2::new(house.size[0], house.size[2]) / 2.0;
                let is_inside = |px: &UVec2| {
                    let offset = (px.as_dvec2() + 0.5 - centre) * view.blocks_per_px();
                    DVec2::from_angle(-house.yaw).rotate(offset).abs().cmplt(half).all()
                };
                assert!(!paved.iter().any(is_inside), "{house:?}");
            }
        });
    }
}

#[test]
fn far_views_of_terrain_have_no_polar_bands() {
    let (source, view) = (biomes(&terrain()), View::centred_on(Block::new(0, 0), 9.0, SIZE_PX));
    with_each_adapter(|painter| {
        for style in STYLES {
            let picture = Picture::still(painter, &source, ground_only(style), &view);
            let belt =
                |n: u32| mean_of_box(&picture, UVec2::new(0, 32 * n), UVec2::new(SIZE_PX.x, 32));
            let belts = Picture { size_px: UVec2::new(1, 8), pixels: (0..8).map(belt).collect() };
            assert!(
                belts.contrast() < 28 && picture.contrast() > 60,
                "{style}: {:?}",
                belts.pixels
            );
        }
    });
}

#[test]
fn the_side_world_has_no_stripes_at_level_five() {
    let source = Source::new(World::preset("side").unwrap(), "block").unwrap();
    let view = View::centred_on(Block::new(0, 0), 5.0, SIZE_PX);
    with_each_adapter(|painter| {
        let picture = Picture::still(painter, &source, ground_only("blocks"), &view);
        let strip =
            |x: u32, y: u32| mean_of_box(&picture, UVec2::new(64 * x, 8 * y), UVec2::new(64, 8));
        // Half a tier is two strips tall.
        let steps: Vec<_> =
            (0..4 * 29).map(|n| distance(strip(n % 4, n / 4), strip(n % 4, n / 4 + 2))).collect();
        let step = steps.iter().map(|it| usize::from(*it)).sum::<usize>() / steps.len();
        assert!(step < 24 && picture.contrast() > 120, "{step}");
    });
}
