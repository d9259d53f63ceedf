//! Colours, and the lighter and darker tones of any colour.

/// An sRGB colour with channels from 0 to 255, and an opacity from 0 to 1.
#[derive(Clone, Copy)]
pub struct Tone {
    rgb: [f32; 3],
    opacity: f32,
}

pub const INK: Tone = Tone::rgb(28, 22, 22);
pub const CREAM: Tone = Tone::rgb(250, 243, 224);
pub const PINK: Tone = Tone::rgb(232, 160, 156);
pub const WOOD: Tone = Tone::rgb(116, 76, 44);
pub const LEAF: Tone = Tone::rgb(72, 134, 60);
pub const GOLD: Tone = Tone::rgb(244, 186, 54);

impl Tone {
    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self { rgb: [red as f32, green as f32, blue as f32], opacity: 1.0 }
    }

    pub fn mix(self, other: Self, share: f32) -> Self {
        let rgb = [0, 1, 2].map(|i| self.rgb[i] + (other.rgb[i] - self.rgb[i]) * share);
        Self { rgb, ..self }
    }

    /// Darker and a little cooler, by an amount from 0 to 1.
    pub fn shade(self, amount: f32) -> Self {
        let [red, green, blue] = self.rgb;
        self.mix(Self { rgb: [red * 0.24, green * 0.28, blue * 0.35], ..self }, amount)
    }

    /// Lighter and a little warmer. Light is added as well as multiplied, so black has tones too.
    pub fn lit(self, amount: f32) -> Self {
        let [red, green, blue] = self.rgb;
        let rgb = [red * 1.4 + 66.0, green * 1.3 + 64.0, blue * 1.1 + 60.0];
        self.mix(Self { rgb: rgb.map(|channel| channel.min(255.0)), ..self }, amount)
    }

    /// The tone at a height from -1, deep in the shade, to 1, the very top.
    pub fn at(self, height: f32) -> Self {
        if height < 0.0 { self.shade(-height.max(-1.0)) } else { self.lit(height.min(1.0)) }
    }

    /// Lifts the darkest colours a little, to leave room for shading under them.
    pub fn above_black(self) -> Self {
        let lift = (44.0 - self.rgb.into_iter().fold(0.0, f32::max)).max(0.0) * 0.75;
        Self { rgb: self.rgb.map(|channel| channel + lift), ..self }
    }

    pub fn faded(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    /// Whether a light marking would be lost on this colour.
    pub fn is_pale(self) -> bool {
        let [red, green, blue] = self.rgb;
        0.3 * red + 0.59 * green + 0.11 * blue > 190.0
    }
}

impl From<[u8; 3]> for Tone {
    fn from([red, green, blue]: [u8; 3]) -> Self {
        Self::rgb(red, green, blue)
    }
}

impl From<Tone> for tiny_skia::Color {
    fn from(tone: Tone) -> Self {
        let [red, green, blue] = tone.rgb.map(|channel| channel.round() as u8);
        Self::from_rgba8(red, green, blue, (tone.opacity * 255.0).round() as u8)
    }
}
