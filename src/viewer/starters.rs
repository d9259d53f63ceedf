//! The built-in worlds as a newcomer is offered them, each with a picture and a first view.

use crate::launch::Launch;

pub struct Starter {
    /// A preset or a recipe.
    pub name: &'static str,
    pub about: &'static str,
    /// The flags of the view that it opens in. `scripts/pictures` draws the picture with them.
    view: &'static str,
    /// A JPEG of [`PICTURE_SIZE`].
    pub picture: &'static [u8],
}

pub const PICTURE_SIZE: [usize; 2] = [448, 252];

macro_rules! starters {
    ($(($name:literal, $view:literal, $about:literal),)*) => {
        &[$(Starter {
            name: $name,
            about: $about,
            view: $view,
            picture: include_bytes!(concat!("../../assets/pictures/", $name, ".jpg")),
        }),*]
    };
}

pub const STARTERS: &[Starter] = starters![
    ("frontier", "--level 4", "A land to play in. Begin here."),
    ("continents", "--level 11", "Rivers and ranges of a planet"),
    ("terrain", "--level 5", "Faster land, without rivers"),
    ("side", "--seed 7 --zoom 2", "Blocks, seen from the side"),
    ("flat", "--level 2", "Biomes and plants on a plane"),
    ("finite-world", "--at 0,0 --level 6", "One land, ringed by sea"),
    ("archipelago", "--level 5", "Islands without end"),
    ("safe-start", "--level 4", "A meadow on every seed"),
    ("danger-rings", "--level 4", "Harder biomes further out"),
    ("ore-patches", "--level 3 --layer iron", "Deposits as a layer"),
    ("crater", "--at 0,0 --level 4", "A landform from a formula"),
    ("biome-grid", "--level 3", "Biomes from your own noises"),
];

impl Starter {
    pub fn launch(&self) -> Launch {
        let line = format!("vastmap {} {}", self.name, self.view);
        Launch::from_line(&line).expect("a test opens every starter")
    }
}
