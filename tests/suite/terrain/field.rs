//! A layer's values over a region, and statistics of them.

use crate::worlds::region_around;
use vastmap::internals::{evaluator, graph::stage::Kernel, request};
use vastmap::{Block, Region, World};

pub struct Field {
    pub width: usize,
    /// Row by row, in the layer's unit.
    pub values: Vec<f64>,
}

impl Field {
    pub fn of(world: &World, layer: &str, region: Region) -> Self {
        let layer = world.layer(layer).unwrap();
        let plane = evaluator(world).plane(request(layer, region), Kernel::Tuned);
        let values = plane.values().map(|stored| f64::from(stored) * layer.scale()).collect();
        Self { width: region.width as usize, values }
    }

    pub fn around(world: &World, layer: &str, level: u8, centre: Block, side: u32) -> Self {
        Self::of(world, layer, region_around(level, centre.x, centre.z, side, side))
    }

    pub fn at(&self, column: usize, row: usize) -> f64 {
        self.values[row * self.width + column]
    }

    /// The columns and rows of the samples that have neighbours on all sides.
    pub fn inside(&self) -> impl Iterator<Item = (usize, usize)> {
        let (width, height) = (self.width, self.values.len() / self.width);
        (1..height - 1).flat_map(move |row| (1..width - 1).map(move |column| (column, row)))
    }

    /// The rise per sample along x and z.
    pub fn gradient(&self, column: usize, row: usize) -> [f64; 2] {
        let along_x = self.at(column + 1, row) - self.at(column - 1, row);
        [along_x / 2.0, (self.at(column, row + 1) - self.at(column, row - 1)) / 2.0]
    }

    pub fn mean(&self) -> f64 {
        mean(self.values.iter().copied())
    }

    pub fn deviation(&self) -> f64 {
        let centre = self.mean();
        mean(self.values.iter().map(|value| (value - centre).powi(2))).sqrt()
    }

    pub fn max(&self) -> f64 {
        max(self.values.iter().copied())
    }

    pub fn share(&self, counts: impl Fn(f64) -> bool) -> f64 {
        share(self.values.iter().map(|value| counts(*value)))
    }

    pub fn pairs<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (f64, f64)> {
        self.values.iter().copied().zip(other.values.iter().copied())
    }

    pub fn correlation(&self, other: &Self) -> f64 {
        let products = mean(self.pairs(other).map(|(a, b)| a * b));
        (products - self.mean() * other.mean()) / self.deviation() / other.deviation()
    }
}

#[track_caller]
pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) = values.into_iter().fold((0.0, 0), |(sum, count), it| (sum + it, count + 1));
    assert!(count > 0, "there is nothing to measure");
    sum / f64::from(count)
}

#[track_caller]
pub fn share(cases: impl IntoIterator<Item = bool>) -> f64 {
    mean(cases.into_iter().map(f64::from))
}

#[track_caller]
pub fn max(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().reduce(f64::max).expect("there is nothing to measure")
}
