//! Rectangles of pixels, and which of them are taken.

use crate::math::disc::each_square;
use glam::DVec2;
use std::collections::HashMap;

const SQUARE_PX: f64 = 128.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub min: DVec2,
    pub max: DVec2,
}

impl Area {
    pub fn around(centre: DVec2, half: DVec2) -> Self {
        Self { min: centre - half, max: centre + half }
    }

    #[must_use]
    pub fn moved(self, by: DVec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    #[must_use]
    pub fn grown(self, by: f64) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    #[must_use]
    pub fn joined(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all()
    }

    pub fn contains(&self, other: &Self) -> bool {
        self.joined(*other) == *self
    }

    fn squares(self) -> impl Iterator<Item = [i64; 2]> {
        each_square(
            [self.min, self.max].map(|it| (it / SQUARE_PX).floor().to_array().map(|it| it as i64)),
        )
    }
}

#[derive(Default)]
pub struct Room(HashMap<[i64; 2], Vec<Area>>);

impl Room {
    pub fn is_free(&self, area: Area) -> bool {
        !area.squares().filter_map(|it| self.0.get(&it)).flatten().any(|it| it.overlaps(&area))
    }

    pub fn take(&mut self, area: Area) {
        area.squares().for_each(|square| self.0.entry(square).or_default().push(area));
    }
}
