//! Maps a layer's numbers to the 256 colours of its palette.

use super::color::{Palette, Rgb, along};
use super::{Encoding, Layer, Meaning};

/// The first entry that is land in the palette of a `height` layer.
const COAST: u8 = 96;
const SEA: &[[u8; 3]] =
    &[[34, 66, 124], [58, 106, 166], [98, 154, 200], [148, 198, 222], [194, 226, 232]];
const LAND: &[[u8; 3]] = &[
    [86, 150, 100],
    [128, 176, 112],
    [184, 204, 132],
    [228, 220, 156],
    [218, 182, 124],
    [180, 134, 98],
    [170, 152, 146],
    [252, 252, 252],
];
const RIVERS: &[[u8; 3]] = &[
    [246, 242, 230],
    [240, 236, 222],
    [222, 228, 216],
    [128, 190, 212],
    [44, 126, 192],
    [20, 66, 148],
    [10, 24, 80],
];
/// The smallest drained area that has a colour of its own, in km².
const MIN_DRAINAGE: f64 = 0.002;

/// The twin of `color_of` in the ground's shader. Heights and drained areas are mostly small, so
/// those two layers are bent like a logarithm, and all others are even.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scale {
    /// The entry of a stored zero.
    pub offset: f32,
    pub per_step: f32,
    /// Below zero and above it: how soon it bends, and the entries for each doubling from there on.
    pub bends: [[f32; 2]; 2],
}

impl Scale {
    pub fn of(layer: &Layer) -> Self {
        let [low, high] = layer.range;
        let side = |knee: f64, end: f64, entries: f32| {
            let knee = knee.max(layer.scale);
            [(layer.scale / knee) as f32, entries / doublings((end / knee).max(1.0) as f32)]
        };
        let even = Self { offset: 0.5, per_step: 1.0, bends: [[0.0; 2]; 2] };
        match layer.meaning {
            _ if layer.encoding == Encoding::Id => even,
            Meaning::Height => {
                let coast = f32::from(COAST);
                let bends =
                    [side(-low / 15.0, -low, coast), side(high / 15.0, high, 256.0 - coast)];
                Self { offset: coast, per_step: 0.0, bends }
            }
            Meaning::Drainage => {
                Self { bends: [[0.0; 2], side(MIN_DRAINAGE, high, 255.0)], per_step: 0.0, ..even }
            }
            _ => {
                let steps = 255.0 / (high - low);
                let (offset, per_step) = ((0.5 - low * steps) as f32, (layer.scale * steps) as f32);
                Self { offset, per_step, ..even }
            }
        }
    }

    /// The palette entry of a stored sample.
    #[inline]
    pub fn entry(&self, stored: i32) -> usize {
        let (value, [below, above]) = (stored as f32, self.bends);
        let bent = if stored < 0 {
            -0.01 - doublings(-value * below[0]) * below[1]
        } else {
            doublings(value * above[0]) * above[1]
        };
        (self.offset + value * self.per_step + bent).clamp(0.0, 255.0) as usize
    }
}

/// Close to log2(1 + x), and far cheaper in a shader.
fn doublings(x: f32) -> f32 {
    ((1.0 + x).to_bits() - 1_f32.to_bits()) as f32 / (1 << 23) as f32
}

/// The colours of a layer of numbers.
pub fn palette(layer: &Layer) -> Palette {
    let color = |index: u8| -> Rgb {
        match (layer.meaning, index.checked_sub(COAST)) {
            (Meaning::Height, None) => along(SEA, f32::from(index) / f32::from(COAST - 1)),
            (Meaning::Height, Some(up)) => along(LAND, f32::from(up) / f32::from(255 - COAST)),
            (Meaning::Drainage, _) => along(RIVERS, f32::from(index) / 255.0),
            _ => along(layer.ramp, f32::from(index) / 255.0),
        }
    };
    Palette::from_fn(color)
}

/// A value to write between the ends of a legend.
pub fn landmark(layer: &Layer) -> f64 {
    let [low, high] = layer.range;
    match layer.meaning {
        Meaning::Height => 0.0,
        Meaning::Drainage => 10_f64.powf((MIN_DRAINAGE * high).sqrt().log10().round()),
        _ => (low + high) / 2.0,
    }
}
