//! The pictures of plants and animals.

use vastmap::internals::life::species::SHAPES;
use vastmap::internals::paint::art::{BADGES, draw};

const SIDE: usize = 64;
const GREEN: [u8; 3] = [90, 158, 68];

/// The last one stands for any shape without a drawing.
fn shapes() -> impl Iterator<Item = &'static str> {
    SHAPES.into_iter().chain(BADGES.map(|badge| badge.0)).chain(["explorer", "unknown"])
}

fn pixels(shape: &str, color: [u8; 3]) -> Vec<[u8; 4]> {
    draw(shape, color, SIDE as u32).as_chunks().0.to_vec()
}

fn share_that_differs(a: &[[u8; 4]], b: &[[u8; 4]]) -> f64 {
    let differs = |(a, b): &(&[u8; 4], &[u8; 4])| super::pictures::distance(**a, **b) > 16;
    a.iter().zip(b).filter(differs).count() as f64 / a.len() as f64
}

#[test]
fn every_shape_is_premultiplied_and_keeps_a_clear_edge() {
    for shape in shapes() {
        for color in [GREEN, [0; 3], [255; 3]] {
            let pixels = pixels(shape, color);
            assert_eq!(pixels.len(), SIDE * SIDE);
            for (index, [red, green, blue, alpha]) in pixels.iter().enumerate() {
                assert!(red.max(green).max(blue) <= alpha, "{shape}");
                let is_edge =
                    [index % SIDE, index / SIDE].iter().any(|at| [0, SIDE - 1].contains(at));
                assert!(!is_edge || *alpha == 0, "{shape} would bleed into its neighbour");
            }
            assert!(pixels.iter().filter(|it| it[3] > 200).count() > SIDE * SIDE / 25, "{shape}");
        }
    }
}

#[test]
fn no_two_shapes_look_alike() {
    let drawn: Vec<_> = shapes().map(|shape| (shape, pixels(shape, GREEN))).collect();
    for (index, (shape, picture)) in drawn.iter().enumerate() {
        for (other, other_picture) in &drawn[..index] {
            assert!(share_that_differs(picture, other_picture) > 0.1, "{shape} and {other}");
        }
    }
}

#[test]
fn a_picture_depends_on_its_colour_and_on_nothing_unseen() {
    for shape in shapes() {
        let green = pixels(shape, GREEN);
        assert!(green == pixels(shape, GREEN), "{shape}");
        assert!(share_that_differs(&green, &pixels(shape, [220, 40, 200])) > 0.03, "{shape}");
    }
}
