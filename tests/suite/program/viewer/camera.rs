use crate::worlds::LANDMARKS;
use glam::{DVec2, UVec2};
use vastmap::internals::viewer::camera::{Camera, view_of};
use vastmap::{Block, Position, WORLD_LIMIT};

const FRAME: f64 = 1.0 / 60.0;

fn camera_at(x: i64, z: i64, zoom: f64) -> Camera {
    Camera::new(view_of(Block::new(x, z), zoom, UVec2::new(1280, 720)), Default::default(), 64.0)
}

/// Every zoom on the way to rest.
fn run_out(camera: &mut Camera, frame_seconds: f64) -> Vec<f64> {
    let mut zooms = Vec::new();
    while camera.is_moving() {
        camera.advance(frame_seconds);
        zooms.push(camera.view.zoom);
        assert!(zooms.len() < 2000, "the camera never came to rest");
    }
    zooms
}

#[test]
fn a_wheel_step_is_spread_over_a_fifth_of_a_second_and_ends_on_its_level() {
    let mut camera = camera_at(0, 0, 3.0);
    camera.ease_zoom(DVec2::new(100.0, 50.0), -1.0);
    let zooms = run_out(&mut camera, FRAME);
    assert!(zooms[0] > 2.7 && zooms[11] < 2.06, "{zooms:?}");
    assert!(zooms.is_sorted_by(|before, after| before >= after));
    assert_eq!(camera.view.zoom, 2.0);
}

#[test]
fn zoom_runs_from_64_pixels_a_block_to_where_features_are_lost() {
    let mut camera = camera_at(0, 0, 0.0);
    camera.ease_zoom(DVec2::ZERO, -100.0);
    run_out(&mut camera, FRAME);
    assert_eq!(camera.view.blocks_per_px(), 1.0 / 64.0);
    camera.zoom_about(DVec2::ZERO, 100.0);
    assert_eq!(camera.view.blocks_per_px(), 8.0 * 64.0);
}

#[test]
fn scrolling_past_a_limit_neither_moves_the_map_nor_delays_the_way_back() {
    let mut camera = camera_at(5, 5, -6.0);
    let before = camera.view;
    (0..50).for_each(|_| camera.ease_zoom(DVec2::ZERO, -1.0));
    camera.advance(FRAME);
    assert_eq!(camera.view, before);
    camera.ease_zoom(DVec2::ZERO, 1.0);
    run_out(&mut camera, FRAME);
    assert_eq!(camera.view.zoom, -5.0);
}

#[test]
fn a_glide_covers_the_same_ground_at_any_frame_rate() {
    let [slow, fast] = [0.2, 1.0 / 240.0].map(|frame_seconds| {
        let mut camera = camera_at(0, 0, 0.0);
        camera.throw(DVec2::new(2000.0, 0.0));
        run_out(&mut camera, frame_seconds);
        camera.view.centre.block.x
    });
    assert!(slow > 300 && slow.abs_diff(fast) <= 3, "{slow} and {fast}");
}

#[test]
fn the_camera_stops_at_the_edge_of_the_world() {
    for edge in [WORLD_LIMIT, -WORLD_LIMIT] {
        let mut camera = camera_at(edge - 9 * edge.signum(), edge, 8.0);
        camera.throw(DVec2::splat(1e9 * edge.signum() as f64));
        run_out(&mut camera, FRAME);
        assert_eq!(camera.view.centre.block, Block::new(edge, edge));
    }
}

#[test]
fn flights_between_any_places_and_zooms_land_on_their_block() {
    let rng = &mut fastrand::Rng::with_seed(1);
    for _ in 0..500 {
        let [x, z, to_x, to_z] = [(); 4].map(|()| {
            let near = rng.choice(LANDMARKS).unwrap() + rng.i64(-5000..5000) * rng.i64(0..2);
            near.clamp(-WORLD_LIMIT, WORLD_LIMIT)
        });
        let [from_zoom, zoom] = [(); 2].map(|()| -6.0 + 46.0 * rng.f64().powi(3));
        let mut camera = camera_at(x, z, from_zoom);
        camera.fly_to(Block::new(to_x, to_z), zoom);
        let zooms = run_out(&mut camera, FRAME);
        assert_eq!((camera.view.centre.block, camera.view.zoom), (Block::new(to_x, to_z), zoom));
        let widest = from_zoom.max(zoom).max(11.0) + 0.01;
        assert!(zooms.iter().all(|zoom| (-6.01..widest).contains(zoom)), "{zooms:?}");
    }
}

#[test]
fn a_long_flight_zooms_out_and_in_and_never_turns_back() {
    let goal = Block::new(WORLD_LIMIT - 77, -(1 << 53) - 1);
    let mut camera = camera_at(0, 0, 0.0);
    camera.fly_to(goal, 0.0);
    let (mut distances, mut widest) = (Vec::new(), 0.0_f64);
    while camera.is_moving() {
        camera.advance(FRAME);
        distances.push(camera.view.centre.distance(Position::corner(goal)));
        widest = widest.max(camera.view.zoom);
    }
    assert!(widest > 8.5);
    assert!(distances.is_sorted_by(|before, after| before >= after));
    assert!(distances[distances.len() - 2] < 50.0, "the last step is a jump");
}

#[test]
fn something_far_off_is_flown_to_before_it_is_followed() {
    let (mut camera, target) = (camera_at(0, 0, 0.0), Position::centre(Block::new(1 << 60, 0)));
    let mut widest = 0.0_f64;
    for _ in 0..260 {
        camera.follow(target, FRAME);
        camera.advance(FRAME);
        widest = widest.max(camera.view.zoom);
    }
    assert!(widest > 8.5 && camera.view.centre.distance(target) < 0.1);
}
