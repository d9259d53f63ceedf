//! Sources: the parts of a formula that depend on the position, such as noises and distances.

use super::arithmetic::value_of;
use super::interval::Interval;
use super::position::{bearing, kilometres};
use crate::math::coords::{MAX_LEVEL, level_within};
use crate::math::fixed::{ONE, from_fixed};
use crate::math::hash::{Key, hash};
use crate::math::vectors::Vectors;
use crate::noise::basis::Basis;
use crate::noise::fractal::{Fractal, Spectrum};
use crate::noise::octave::{Octave, Points};
use crate::noise::sites::{DEEPEST, Spots, cell_edge, cell_value};

/// The distance at which `distance_km` saturates, in blocks.
const WIDEST_FEATURE: f64 = 32_768_000.0;

/// A source as the world file gives it. Its salt and the seed make its key. Lengths are in blocks.
#[derive(Clone, Debug)]
pub enum Source {
    Noise {
        salt: String,
        spectrum: Spectrum,
    },
    Sites {
        salt: String,
        spacing: f64,
        warp: f64,
        pattern: Pattern,
    },
    Random {
        salt: String,
    },
    /// Kilometres past a coordinate, along x for axis 0 and along z for axis 1.
    Offset {
        axis: usize,
        from: i64,
    },
    Bearing {
        from: [i64; 2],
    },
}

/// What is drawn around the sites of a lattice.
#[derive(Clone, Copy, Debug)]
pub enum Pattern {
    Cells,
    Edges,
    Spots(Spots),
}

impl Pattern {
    #[inline(always)]
    pub fn at(self, u: u32, v: u32, salt: u32) -> i32 {
        match self {
            Self::Cells => cell_value(u, v, salt),
            Self::Edges => cell_edge(u, v, salt),
            Self::Spots(spots) => spots.at(u, v, salt),
        }
    }
}

impl Source {
    pub fn spots(salt: String, spacing: f64, radius: f64, chance: f64, warp: f64) -> Self {
        let spots = Spots::new(value_of(radius / spacing).clamp(1, ONE), value_of(chance));
        Self::Sites { salt, spacing, warp, pattern: Pattern::Spots(spots) }
    }

    pub fn octaves(&self) -> usize {
        match self {
            Self::Noise { spectrum, .. } => spectrum.periods().count(),
            Self::Sites { .. } => 1,
            _ => 0,
        }
    }

    /// About the width of its largest features, in blocks.
    pub fn feature_blocks(&self) -> f64 {
        match self {
            Self::Noise { spectrum, .. } => spectrum.period,
            Self::Sites { spacing, .. } => *spacing,
            Self::Random { .. } => 1.0,
            Self::Offset { .. } | Self::Bearing { .. } => WIDEST_FEATURE,
        }
    }

    /// About the width of its smallest features, in blocks.
    pub fn finest_blocks(&self) -> f64 {
        match self {
            Self::Noise { spectrum, .. } => spectrum.periods().fold(spectrum.period, f64::min),
            Self::Sites { spacing, pattern: Pattern::Spots(spots), .. } => {
                spacing * from_fixed(spots.radius)
            }
            _ => self.feature_blocks(),
        }
    }

    /// The coarsest level that shows it. Further out it is zero.
    pub fn last_level(&self) -> u8 {
        match self {
            Self::Sites { pattern: Pattern::Spots(_), .. } => {
                level_within(2.0 * self.finest_blocks())
            }
            _ => MAX_LEVEL,
        }
    }

    /// Its bounds over the blocks from `first` to `last`, with the detail of a level.
    pub fn interval(&self, [first, last]: [[i64; 2]; 2], level: u8) -> Interval {
        match *self {
            _ if level > self.last_level() => Interval::only(0),
            Self::Noise { .. } => Interval::new(-ONE, ONE),
            Self::Sites { pattern: Pattern::Edges, .. } => Interval::new(0, DEEPEST),
            Self::Sites { pattern: Pattern::Spots(spots), .. } => {
                Interval::new(0, if spots.chance > 0 { ONE } else { 0 })
            }
            Self::Sites { .. } | Self::Random { .. } => Interval::new(0, ONE - 1),
            Self::Offset { axis, from } => {
                Interval::new(kilometres(from, first[axis]), kilometres(from, last[axis]))
            }
            Self::Bearing { .. } => Interval::new(0, 360 * ONE),
        }
    }

    pub fn seeded(&self, seed: u64) -> Seeded {
        let key = |salt: &str| Key::new(seed, &format!("formula {salt}"));
        match *self {
            Self::Noise { ref salt, spectrum } => Seeded::Noise(Fractal::new(key(salt), spectrum)),
            Self::Sites { ref salt, spacing, warp, pattern } => {
                let mut lattice = Octave::new(key(salt), 0, Basis::Value, spacing, warp);
                lattice.last_level = self.last_level().into();
                Seeded::Sites(lattice, pattern)
            }
            Self::Random { ref salt } => Seeded::Random(key(salt)),
            Self::Offset { axis, from } => Seeded::Offset { axis, from },
            Self::Bearing { from } => Seeded::Bearing { from },
        }
    }
}

/// A source of one world.
pub enum Seeded {
    Noise(Fractal),
    Sites(Octave, Pattern),
    Random(Key),
    Offset { axis: usize, from: i64 },
    Bearing { from: [i64; 2] },
}

impl Seeded {
    /// Its value at a block, with the detail of a level. `warp` is two values from -1 to 1.
    pub fn at(&self, block: [i64; 2], level: u8, warp: [i32; 2]) -> i32 {
        let (points, [across, down]) = (Points::List(&[block]), warp.map(|it| it >> 1));
        match *self {
            Self::Noise(ref fractal) => {
                let (warp, mut value) = (Some([&[across][..], &[down]]), [0]);
                fractal.fill_at(points, level, warp, Vectors::Baseline, &mut value);
                2 * value[0]
            }
            Self::Sites(lattice, _) if lattice.last_level < level.into() => 0,
            Self::Sites(lattice, pattern) => {
                let ([u, v], moved) = (lattice.place(block), lattice.moved_by(across, down));
                pattern.at(u.wrapping_add(moved[0]), v.wrapping_add(moved[1]), lattice.salt)
            }
            Self::Random(key) => (hash(key, block[0], block[1]) >> 16) as i32,
            Self::Offset { axis, from } => kilometres(from, block[axis]),
            Self::Bearing { from } => bearing(from, block),
        }
    }
}
