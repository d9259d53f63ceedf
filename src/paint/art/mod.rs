//! The pictures of plants, animals and the explorer, seen from straight above, and of markers.
//!
//! Each is drawn in its natural proportions and then fitted to a square, which the shader
//! stretches back. The shader also turns and lights it, so the shading here has no direction.

mod badges;
mod figure;
mod foliage;
mod large_animals;
mod outline;
mod pen;
mod shape;
mod small_animals;
mod small_plants;
mod tone;
mod trees;
mod water_plants;

pub use badges::{BADGES, badge_index};

use self::{pen::Pen, shape::Shape, tone::Tone};

/// Draws `shape` as `side` by `side` pixels of premultiplied RGBA, inside a clear margin of 3%.
///
/// `color` is that of the foliage, petals, cap, stone, coat or jacket. Whatever has a head faces
/// right. An unknown shape is a disc.
pub fn draw(shape: &str, color: [u8; 3], side: u32) -> Vec<u8> {
    let picture: fn(&mut Pen, Tone) = match shape {
        "broadleaf" => trees::broadleaf,
        "conifer" => trees::conifer,
        "willow" => trees::willow,
        "palm" => trees::palm,
        "dead_tree" => trees::dead_tree,
        "shrub" => trees::shrub,
        "cactus" => small_plants::cactus,
        "agave" => small_plants::agave,
        "fern" => small_plants::fern,
        "grass" => small_plants::grass,
        "reed" => small_plants::reed,
        "flower" => small_plants::flower,
        "mushroom" => small_plants::mushroom,
        "rock" => small_plants::rock,
        "lily" => water_plants::lily,
        "mangrove" => water_plants::mangrove,
        "deer" => large_animals::deer,
        "sheep" => large_animals::sheep,
        "boar" => large_animals::boar,
        "bear" => large_animals::bear,
        "camel" => large_animals::camel,
        "explorer" => large_animals::explorer,
        "fox" => small_animals::fox,
        "rabbit" => small_animals::rabbit,
        "lizard" => small_animals::lizard,
        "frog" => small_animals::frog,
        "bird" => small_animals::bird,
        "city" => badges::city,
        "portal_temple" => badges::portal_temple,
        "portal_eye" => badges::portal_eye,
        "tentacle_rock" => badges::tentacle_rock,
        "four_fort" => badges::four_fort,
        "diamond_boulder" => badges::diamond_boulder,
        "village" => badges::village,
        "ruin" => badges::ruin,
        "altar" => badges::altar,
        "mine" => badges::mine,
        "marker" => badges::marker,
        _ => disc,
    };
    let color = Tone::from(color).above_black();
    let mut pen = Pen::new(color.shade(0.95));
    picture(&mut pen, color);
    pen.render(side)
}

fn disc(pen: &mut Pen, color: Tone) {
    pen.flat(&Shape::disc((0.0, 0.0), 1.0), color);
}
