//! The tilted view as it is drawn.

use super::{devices::with_each_adapter, rig::Rig};
use crate::program::picture::Picture;
use glam::{DVec2, DVec3, UVec2};
use std::collections::HashMap;
use std::time::Duration;
use vastmap::internals::kind::style::Effect;
use vastmap::internals::paint::{Look, frame::Frame, source::Source};
use vastmap::internals::perspective::{lens::Lens, tilt::Tilt};
use vastmap::internals::sampler::hardware::Backend;
use vastmap::internals::tiles::view::View;
use vastmap::internals::viewer::bench::tilted::lap;
use vastmap::{Block, Position, Region, WORLD_LIMIT, World};

pub const SIZE: UVec2 = UVec2::new(256, 160);
pub const MOUNTAINS: Block = Block::new(-7215, -12301);
const BARE: Look = Look { style: "", ..Look::PLAIN };

pub fn standing(eye: f64, pitch: f64, heading: f64) -> Tilt {
    Tilt { pitch, heading, standing: 1.0, eye, ..Tilt::default() }
}

fn terrain() -> Source {
    Source::new(World::preset("terrain").unwrap(), "biome").unwrap()
}

pub fn picture(rig: &mut Rig, frame: &Frame) -> Picture {
    rig.sampler.backend = Backend::Cpu;
    let rgba = rig.screen.paint(&mut rig.sampler, frame).unwrap();
    Picture {
        size: frame.view.size_px.into(),
        pixels: rgba.as_chunks().0.iter().map(|&[r, g, b, _]| [r, g, b]).collect(),
    }
}

/// The lens of the prepared frame, and each pixel's distance to the ground that is drawn there.
fn drawn(rig: &mut Rig, frame: &Frame) -> (Lens, Vec<f32>) {
    let landscape = rig.screen.map.landscape.as_mut().unwrap();
    (Lens::new(&frame.view, &frame.tilt, landscape.land()), landscape.distances().unwrap())
}

/// The surface as the public interface gives it, at a level that suits each distance.
struct Surface<'a> {
    world: &'a World,
    pieces: HashMap<Region, Vec<f64>>,
}

impl Surface<'_> {
    fn height(&mut self, at: Position, level: u8) -> f64 {
        let sample = Region::from_block(level, at.block, 1, 1);
        let piece = Region::new(level, sample.x & !31, sample.z & !31, 32, 32);
        let heights = self.pieces.entry(piece).or_insert_with(|| {
            let mut stored = vec![0; piece.samples()];
            self.world.fill("height", piece, &mut stored).unwrap();
            stored.into_iter().map(|it: i32| f64::from(it.max(0)) / 65536.0).collect()
        });
        heights[(32 * (sample.z & 31) + (sample.x & 31)) as usize]
    }

    fn cast(&mut self, lens: &Lens, direction: DVec3) -> Option<f64> {
        let mut steps = std::iter::successors(Some(1.0_f64), |it| Some(it * 1.004))
            .take_while(|it| *it < 40_000.0);
        steps.find(|along| {
            let point = direction * along;
            lens.altitude + point.y
                < self.height(lens.position_of(point), (along / 200.0).log2() as u8)
        })
    }
}

#[test]
fn depth_and_skyline_are_those_of_rays_cast_on_the_cpu_near_and_far() {
    let source = terrain();
    let is_high = |at: &Block| source.world.sample("height", *at).unwrap() > 500.0;
    let far_out = (1..)
        .map(|step| Block::new(WORLD_LIMIT - 100_000 - 3000 * step, 100_000 - WORLD_LIMIT))
        .find(is_high)
        .unwrap();
    with_each_adapter(|rig| {
        for (at, tilt) in
            [(MOUNTAINS, standing(120.0, 84.0, 30.0)), (far_out, standing(300.0, 80.0, 200.0))]
        {
            let frame =
                Frame { tilt, ..Frame::still(&source, BARE, View::centred_on(at, 0.0, SIZE)) };
            rig.sampler.backend = Backend::Cpu;
            rig.screen.settle(&mut rig.sampler, &frame).unwrap();
            let ((lens, distances), mut surface) =
                (drawn(rig, &frame), Surface { world: &source.world, pieces: HashMap::new() });
            assert!((lens.altitude - tilt.eye - surface.height(lens.origin, 0)).abs() < 3.0);
            let (mut errors, mut skyline_px) = (Vec::new(), Vec::new());
            for x in (4..SIZE.x).step_by(8) {
                let found = |y: u32| f64::from(distances[(y * SIZE.x + x) as usize]);
                let expected: Vec<_> = (0..SIZE.y)
                    .map(|y| surface.cast(&lens, lens.ray(DVec2::new(x.into(), y.into()) + 0.5).1))
                    .collect();
                let sky_rows = [
                    expected.iter().take_while(|it| it.is_none()).count(),
                    (0..SIZE.y).take_while(|y| found(*y) == 0.0).count(),
                ];
                skyline_px.push(sky_rows[0].abs_diff(sky_rows[1]) as f64);
                errors.extend(
                    (0..).zip(expected).filter_map(|(y, it)| Some((found(y) / it? - 1.0).abs())),
                );
            }
            let [errors, skyline_px] = [errors, skyline_px].map(|mut all| {
                all.sort_by(f64::total_cmp);
                [50, 90, 100].map(|percent| all[(all.len() - 1) * percent / 100])
            });
            println!("{at:?}: depth off by {errors:?}, skyline by {skyline_px:?} pixels");
            assert!(errors[0] < 0.01 && errors[1] < 0.05, "{errors:?}");
            assert!(skyline_px[1] <= 1.0 && skyline_px[2] <= 3.0, "{skyline_px:?}");
        }
    });
}

/// Pixels of sky that lie under the lowest ground, or have ground on all four sides.
fn holes(lens: &Lens, distances: &[f32]) -> usize {
    let is_ground = |x: u32, y: u32| distances[(y * SIZE.x + x) as usize] != 0.0;
    let is_hole = |&(x, y): &(u32, u32)| {
        let (start, direction) = lens.ray(DVec2::new(x.into(), y.into()) + 0.5);
        let at_sea_level = start + direction * (lens.altitude + start.y) / -direction.y;
        (direction.y < 0.0 && at_sea_level.length() < 30_000.0)
            || ((0..y).any(|y| is_ground(x, y))
                && (0..x).any(|x| is_ground(x, y))
                && (x..SIZE.x).any(|x| is_ground(x, y)))
    };
    (0..SIZE.y)
        .flat_map(|y| (0..SIZE.x).map(move |x| (x, y)))
        .filter(|(x, y)| !is_ground(*x, *y))
        .filter(is_hole)
        .count()
}

#[test]
fn no_sky_shows_through_the_ground_in_a_flight_that_outruns_its_tiles() {
    let source = terrain();
    with_each_adapter(|rig| {
        rig.sampler.backend = Backend::Cpu;
        for start in [MOUNTAINS, Block::new(-WORLD_LIMIT + 900, WORLD_LIMIT - 900)] {
            let mut late = 0;
            for (index, (view, tilt)) in
                lap(Position::centre(start), SIZE).into_iter().step_by(3).enumerate()
            {
                let still = Frame { tilt, ..Frame::still(&source, BARE, view) };
                if index == 0 {
                    rig.screen.settle(&mut rig.sampler, &still).unwrap();
                }
                let progress = rig.prepare(&Frame { allowance: Duration::ZERO, ..still }).unwrap();
                late += usize::from(!progress.is_sharp);
                let (lens, distances) = drawn(rig, &still);
                assert_eq!(holes(&lens, &distances), 0, "step {index} from {start:?}");
            }
            assert!(late > 0);
        }
    });
}

#[test]
fn the_check_for_holes_finds_one() {
    let lens = Lens::new(
        &View::centred_on(MOUNTAINS, 0.0, SIZE),
        &standing(2.0, 90.0, 0.0),
        &Default::default(),
    );
    let mut distances: Vec<f32> =
        (0..SIZE.element_product()).map(|index| f32::from(index / SIZE.x > 40)).collect();
    assert_eq!(holes(&lens, &distances), 0);
    distances[(50 * SIZE.x + 9) as usize] = 0.0;
    assert_eq!(holes(&lens, &distances), 1);
}

fn mean_difference(one: &Picture, other: &Picture) -> f64 {
    let pairs = one.pixels.as_flattened().iter().zip(other.pixels.as_flattened());
    pairs.map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>() / (3 * one.pixels.len()) as f64
}

#[test]
fn the_first_degree_of_tilt_shows_the_map_of_every_layer_and_field() {
    let world = World::from_toml(
        "format = 1\nkind = \"terrain\"\nfields.stripes = \"noise(period = 900)\"",
    )
    .unwrap();
    let view = View::centred_on(MOUNTAINS, 4.0, SIZE);
    with_each_adapter(|rig| {
        for (layer, style) in [
            ("biome", "atlas"),
            ("biome", "storybook"),
            ("height", ""),
            ("humidity", ""),
            ("stripes", ""),
        ] {
            let source = Source::new(world.clone(), layer).unwrap();
            let flat = Frame::still(&source, Look { style, ..Look::default() }, view);
            let [map, tilted, turned] =
                [(0.0, 0.0), (1.0, 0.0), (1.0, 180.0)].map(|(pitch, heading)| {
                    picture(
                        rig,
                        &Frame { tilt: Tilt { pitch, heading, ..Tilt::default() }, ..flat },
                    )
                });
            let [near, far] = [&tilted, &turned].map(|it| mean_difference(&map, it));
            println!("{layer} {style}: {near:.1}, and turned round {far:.1}");
            assert!(near < 14.0 && near < 0.75 * far, "{layer} {style}: {near} against {far}");
        }
    });
}

#[test]
fn a_picture_is_the_same_however_it_is_cut_into_parts() {
    let source = terrain();
    let (look, view) =
        (Look { style: "natural", ..Look::default() }, View::centred_on(MOUNTAINS, 0.0, SIZE));
    let whole = Frame { tilt: standing(12.0, 82.0, 250.0), ..Frame::still(&source, look, view) };
    with_each_adapter(|rig| {
        let expected = picture(rig, &whole);
        let (corner, size) = (UVec2::new(64, 48), UVec2::new(128, 96));
        let part = picture(
            rig,
            &Frame { view: view.part(corner, size), part_of: Some((view, corner)), ..whole },
        );
        let rows = expected.pixels.chunks(SIZE.x as usize).skip(48).take(96);
        let cut = Picture {
            size: size.into(),
            pixels: rows.flat_map(|row| &row[64..192]).copied().collect(),
        };
        assert!(mean_difference(&cut, &part) < 0.5, "{}", mean_difference(&cut, &part));
    });
}

#[test]
fn sculpted_ground_rises_and_a_settled_view_stays_settled() {
    let (source, at) = (terrain(), Position::centre(MOUNTAINS));
    let mut edits = vastmap::Edits::default();
    edits
        .add(&source.world, vastmap::Edit::Sculpt(at, 40.0, vastmap::SculptTool::Raise(25.0)))
        .unwrap();
    let raised = Source { world: source.world.with_edits(&edits), ..source.clone() };
    let ground = source.world.sample("height", MOUNTAINS).unwrap();
    with_each_adapter(|rig| {
        let [before, after] = [&source, &raised].map(|source| {
            let tilt = Tilt { ground: Some(ground), ..standing(100.0, 0.0, 0.0) };
            let frame = Frame {
                tilt,
                ..Frame::still(source, BARE, View::centred_on(MOUNTAINS, 0.0, SIZE))
            };
            rig.sampler.backend = Backend::Cpu;
            rig.screen.settle(&mut rig.sampler, &frame).unwrap();
            let made = rig.tiles_made;
            assert!(
                (0..5).all(|_| rig.prepare(&frame).unwrap().is_settled()) && rig.tiles_made == made
            );
            drawn(rig, &frame).1[(SIZE.x * SIZE.y / 2 + SIZE.x / 2) as usize]
        });
        assert!((before - 100.0).abs() < 2.0 && (after - 75.0).abs() < 2.0, "{before} {after}");
    });
}

#[test]
fn a_forest_stays_a_forest_as_models_give_way_to_impostors_and_then_to_a_tint() {
    let file = "format = 1\nkind = \"flat\"\n[[rules]]\nbiome = \"wood\"\n[biomes.wood]\nid = 0\ncolor = \"#c02020\"\ndensity = 3\nplants = { oak = 1 }";
    let source = Source::new(World::from_toml(file).unwrap(), "biome").unwrap();
    with_each_adapter(|rig| {
        // The ground is red and the trees are green, so green less red says how much of it they hide.
        let mut greenness = |eye: f64, has_plants: bool| {
            let look = Look::default().with(Effect::Plants, has_plants);
            let frame = Frame {
                tilt: standing(eye, 30.0, 0.0),
                ..Frame::still(&source, look, View::centred_on(MOUNTAINS, 0.0, SIZE))
            };
            let pixels = picture(rig, &frame).pixels;
            pixels.iter().map(|it| f64::from(it[1]) - f64::from(it[0])).sum::<f64>()
                / pixels.len() as f64
        };
        let bare = greenness(200.0, false);
        let each = [50.0, 70.0, 100.0, 140.0, 200.0, 280.0, 400.0, 560.0, 800.0, 1600.0, 5000.0]
            .map(|eye| greenness(eye, true) - bare);
        println!("{each:.0?}");
        assert!(each.iter().all(|it| *it > 60.0), "{each:?}");
        assert!(each.array_windows().all(|[a, b]| (0.75..1.33).contains(&(a / b))), "{each:?}");
    });
}

#[test]
fn a_walker_finds_the_deck_all_along_a_bridge_and_not_beside_it() {
    let source = Source::new(World::preset("frontier").unwrap(), "biome").unwrap();
    let village = [3730, 3762].map(|x| [1470, 1502].map(|z| Block::new(x, z)));
    let mut points = Vec::new();
    for block in village.as_flattened() {
        let chunk = source.world.chunk(block.chunk(source.world.chunk_size())).unwrap();
        let on_bridges = chunk.roads().iter().filter(|it| it.is_bridge).flat_map(|it| &it.points);
        points.extend(
            on_bridges.map(|it| (Position::corner(chunk.origin()).moved(it[0], it[1]), it[2])),
        );
    }
    assert!(points.len() > 2);
    with_each_adapter(|rig| {
        let view = View { centre: points[0].0, zoom: 0.0, size_px: SIZE / 4 };
        picture(
            rig,
            &Frame {
                tilt: standing(1.7, 90.0, 0.0),
                ..Frame::still(&source, Look::default(), view)
            },
        );
        let stands = &rig.screen.map.landscape.as_ref().unwrap().stands;
        for (at, height) in &points {
            assert!((stands.deck_at(*at).unwrap() - height).abs() < 0.1);
            assert_eq!(stands.deck_at(at.moved(30.0, 30.0)), None);
        }
    });
}
