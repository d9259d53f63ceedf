//! The shapes of trees and plants, drawn upward from a foot at 0, 0.

use super::blocks::{AIR, CACTUS, CORAL, KELP, LEAVES, MUSHROOM, STALK, WOOD};
use super::body::wave;
use crate::math::hash::{GOLDEN_32, join};

/// No shape reaches further to either side of its foot.
pub const WIDEST: i32 = 10;
pub const TALLEST: i32 = 40;
/// The minimum free height that a tree or a plant needs.
pub const SHORTEST: i32 = 6;
const WIDTH: usize = 2 * WIDEST as usize + 1;

pub type Shape = fn(&mut Sketch);

pub struct Sketch {
    hash: u32,
    draws: i32,
    /// How many blocks are free above the foot, itself included.
    room: i32,
    rows: [[u8; WIDTH]; TALLEST as usize],
}

pub fn oak(tree: &mut Sketch) {
    let radius = tree.between(3, 5).min(tree.room / 3);
    let height = tree.height(radius + 4, 2 * radius + 8, radius + 1);
    tree.crown(0, height, radius, radius);
    for side in [-1, 1] {
        let drop = tree.between(0, radius / 2 + 1);
        tree.crown(side * (radius - 1), height - drop, radius - 1, radius - 2);
    }
    tree.stem(height - radius / 2, WOOD);
}

pub fn conifer(tree: &mut Sketch) {
    let height = tree.height(12, 26, 0);
    let bare = 2 + height / 8;
    for up in bare..height {
        let from_tip = height - 1 - up;
        let reach = (from_tip / 5 + (from_tip % 3) * (from_tip + 6).min(9) / 9).min(5);
        (-reach..=reach).for_each(|across| tree.put(across, up, LEAVES));
    }
    tree.stem(bare + 1, WOOD);
}

pub fn jungle(tree: &mut Sketch) {
    let (height, radius) = (tree.height(14, 35, 4), tree.between(5, 8));
    tree.crown(0, height, radius, 2);
    tree.crown(0, height + 1, radius - 2, 3);
    let mut side = 2 * tree.between(0, 1) - 1;
    for up in (8..height - 5).rev().step_by(8) {
        tree.crown(3 * side, up, 3, 1);
        side = -side;
    }
    tree.stem(height, WOOD);
}

pub fn willow(tree: &mut Sketch) {
    let (height, radius) = (tree.height(8, 13, 3), tree.between(5, 7));
    tree.crown(0, height, radius, 3);
    for across in (1 - radius..radius).filter(|across| across.abs() > 1 && across % 2 == 0) {
        let length = tree.between(3, 6);
        ((height - length).max(2)..height).for_each(|up| tree.put(across, up, LEAVES));
    }
    tree.stem(height, WOOD);
}

pub fn acacia(tree: &mut Sketch) {
    let (height, radius) = (tree.height(7, 12, 3), tree.between(4, 7));
    let lean = tree.between(-1, 1);
    tree.crown(lean, height, radius, 1);
    tree.crown(-lean, height + 1, radius - 2, 1);
    tree.stem(height, WOOD);
}

pub fn cactus(plant: &mut Sketch) {
    let height = plant.height(4, 11, 0);
    for side in [-1, 1] {
        let elbow = plant.between(2, 7);
        if elbow + 3 < height {
            plant.put(side, elbow, CACTUS);
            (elbow..elbow + 3).for_each(|up| plant.put(2 * side, up, CACTUS));
        }
    }
    plant.stem(height, CACTUS);
}

pub fn mushroom(plant: &mut Sketch) {
    let height = plant.height(4, 24, 7).max(3);
    let radius = 2 + height / 4;
    for rise in 0..=radius * 2 / 3 {
        let reach = (radius * radius - 2 * rise * rise).max(0).isqrt();
        (-reach..=reach).for_each(|across| plant.put(across, height + rise, MUSHROOM));
    }
    plant.stem(height, STALK);
    if height > 12 {
        (0..height).for_each(|up| plant.put(1, up, STALK));
    }
}

pub fn kelp(plant: &mut Sketch) {
    let (height, phase) = (plant.height(8, 34, 3), plant.between(0, 1023));
    for up in 0..height {
        plant.put(wave(up * 70 + phase) * up.min(6) / 900, up, KELP);
    }
}

pub fn coral(plant: &mut Sketch) {
    let height = plant.height(4, 12, 3);
    for side in [-1, 1] {
        for fork in (plant.between(1, 2)..height - 1).step_by(3) {
            let reach = plant.between(2, 2 + (height - fork) / 3);
            (1..=reach).for_each(|out| plant.put(side * out, fork + out / 2, CORAL));
            plant.put(side * reach, fork + reach / 2 + 1, CORAL);
        }
    }
    plant.stem(height, CORAL);
}

impl Sketch {
    pub fn new(hash: u32, room: i32) -> Self {
        Self { hash, draws: 0, room, rows: [[AIR; WIDTH]; TALLEST as usize] }
    }

    pub fn get(&self, across: i32, up: i32) -> u8 {
        self.rows[up as usize][(across + WIDEST) as usize]
    }

    /// What lies past the limits is cut off.
    pub fn put(&mut self, across: i32, up: i32, block: u8) {
        if across.abs() <= WIDEST && (0..TALLEST).contains(&up) {
            self.rows[up as usize][(across + WIDEST) as usize] = block;
        }
    }

    pub fn retain(&mut self, is_free: impl Fn(i32, i32) -> bool) {
        for (up, row) in (0..).zip(&mut self.rows) {
            for (across, block) in (-WIDEST..).zip(row) {
                if *block != AIR && !is_free(across, up) {
                    *block = AIR;
                }
            }
        }
    }

    /// From the foot up, and from left to right.
    pub fn blocks(&self) -> impl Iterator<Item = (i32, i32, u8)> {
        let rows = (0..).zip(&self.rows);
        let all = rows.flat_map(|(up, row)| (-WIDEST..).zip(row).map(move |it| (it.0, up, *it.1)));
        all.filter(|it| it.2 != AIR)
    }

    /// A random byte for one place of this sketch.
    pub fn noise(&self, across: i32, up: i32) -> i32 {
        (join(self.hash, ((across + 64 * up) as u32).wrapping_mul(GOLDEN_32)) >> 24) as i32
    }

    fn between(&mut self, min: i32, max: i32) -> i32 {
        self.draws += 1;
        min + ((self.noise(self.draws, -2) * (max - min + 1)) >> 8)
    }

    /// A height that leaves `spare` blocks of its room above it.
    fn height(&mut self, min: i32, max: i32, spare: i32) -> i32 {
        self.between(min, max).min(self.room - spare)
    }

    fn stem(&mut self, height: i32, block: u8) {
        (0..height).for_each(|up| self.put(0, up, block));
    }

    /// An ellipse of leaves with a ragged rim, which stays off the ground.
    fn crown(&mut self, centre_across: i32, centre_up: i32, width: i32, height: i32) {
        for up in (centre_up - height).max(2)..=centre_up + height {
            for across in centre_across - width..=centre_across + width {
                let share = |offset: i32, reach: i32| (32 * offset / (2 * reach + 1)).pow(2);
                let distance = share(across - centre_across, width) + share(up - centre_up, height);
                if distance < 200 + self.noise(across, up) / 4 {
                    self.put(across, up, LEAVES);
                }
            }
        }
    }
}
