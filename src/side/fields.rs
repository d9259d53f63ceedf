//! Temperature, humidity and density, and the biome that they choose for each cell.

use super::{keys::STEPS, params::Fields};
use crate::math::fixed::ONE;
use crate::noise::voronoi::Voronoi;

/// Biomes are constant in aligned rectangles of this width and height.
const RECTANGLE: [i64; 2] = [4, 8];

/// The layers besides `block`. The first three are the fields, in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    Temperature = 0,
    Humidity = 1,
    Density = 2,
    Biome = 3,
}

impl Fields {
    /// A layer's value at one block. Every faster path must equal this.
    pub fn sample(&self, output: Output, x: i64, z: i64) -> i32 {
        match output {
            Output::Density => self.density_at(x, z),
            Output::Biome => self.chosen_biome(self.owner_cell(x, z)).into(),
            climate => self.cell_fields(self.owner_cell(x, z))[climate as usize],
        }
    }

    /// The cell whose site is nearest to the middle of a block's rectangle.
    pub fn owner_cell(&self, x: i64, z: i64) -> [i64; 2] {
        self.voronoi().cell_at(rectangle_middle(x, 0), rectangle_middle(z, 1))
    }

    /// The biome that the table of rules gives a cell.
    pub fn chosen_biome(&self, cell: [i64; 2]) -> u8 {
        let [temperature, humidity, density] = self.cell_fields(cell).map(step);
        self.choices[density][humidity][temperature]
    }

    /// Temperature, humidity and density at a cell's centre.
    pub fn cell_fields(&self, cell: [i64; 2]) -> [i32; 3] {
        let [x, z] = cell.map(|index| self.centre(index));
        let climate = self.climate.noise(x, z);
        let field = |n: usize| contrasted(climate[n], self.climate_contrast, self.means[n]);
        [field(0), field(1), self.density_at(x, z)]
    }

    pub fn density_at(&self, x: i64, z: i64) -> i32 {
        let (near, far) = (self.density.noise(x, z), self.continents.noise(x, z));
        let both = near[0] + (((far[0] - near[0]) * self.continent_share) >> 8);
        // A tier gets denser downward, from sky through land to rock, and ends quickly.
        let phase = (self.tier_phase(z) + 2 * far[1] + (near[1] >> 2)) & (ONE - 1);
        let tier = (phase + (phase >> 2)).min(5 * (ONE - phase));
        contrasted(
            both,
            self.density_contrast,
            self.means[2] + (((tier - ONE / 2) * self.tiering) >> 8),
        )
    }

    /// How far down its tier a row is before noise bends the tiers, out of [`ONE`].
    #[inline]
    pub fn tier_phase(&self, z: i64) -> i32 {
        ((z as u32) << (32 - self.tier_bits) >> 16) as i32
    }

    #[inline]
    pub fn cell_size(&self) -> i32 {
        1 << self.cell_bits
    }

    /// The cell that holds a coordinate, and the coordinate's place in it.
    #[inline]
    pub fn locate(&self, coordinate: i64) -> (i64, i32) {
        (coordinate >> self.cell_bits, coordinate as i32 & (self.cell_size() - 1))
    }

    #[inline]
    pub fn centre(&self, cell: i64) -> i64 {
        (cell << self.cell_bits) + i64::from(self.cell_size() / 2)
    }

    #[inline]
    pub fn voronoi(&self) -> Voronoi {
        Voronoi {
            cell_size: 1 << self.cell_bits,
            warp_period: 1 << self.warp.bits[0],
            warp_reach: self.warp_reach,
            site_reach: self.site_reach,
            warp_key: self.warp.key,
            site_key: self.site_key,
        }
    }
}

#[inline]
pub fn rectangle_middle(coordinate: i64, axis: usize) -> i64 {
    (coordinate & -RECTANGLE[axis]) + RECTANGLE[axis] / 2
}

fn contrasted(noise: i32, contrast: i32, mean: i32) -> i32 {
    (mean + (((noise - ONE / 2) * contrast) >> 8)).clamp(0, ONE - 1)
}

fn step(field: i32) -> usize {
    (field as usize * STEPS) >> 16
}
