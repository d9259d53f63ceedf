//! The sizes and heights of Unreal's landscapes.

use super::value_range::Span;

/// The sides that Epic recommends.
pub const USUAL_SIDES: [u32; 7] = [127, 253, 505, 1009, 2017, 4033, 8129];
/// At a Z scale of 1, a landscape has 128 steps to a centimetre.
pub const STEPS_PER_METRE: f64 = 12_800.0;
/// The code that lies at the landscape's own height.
pub const ZERO: f64 = 32_768.0;
/// Along each side of a landscape.
const MAX_COMPONENTS: u32 = 32;
const MAX_QUADS: u32 = 8191;

/// The square that a landscape is built from.
#[derive(Clone, Copy)]
pub struct Component {
    /// Quads on a side of a section.
    pub section_size: u32,
    /// Sections on a side: 1 or 2.
    pub sections: u32,
}

impl Component {
    /// The largest comes first.
    pub fn all() -> impl Iterator<Item = Self> {
        let sizes = [255, 127, 63, 31, 15, 7].into_iter();
        sizes.flat_map(|section_size| [2, 1].map(|sections| Self { section_size, sections }))
    }

    /// The largest that makes a landscape of exactly this many samples, if the size is legal.
    pub fn for_size(samples: [u32; 2]) -> Option<Self> {
        Self::all().find(|component| {
            samples.into_iter().all(|side| component.sides().any(|legal| legal == side))
        })
    }

    pub fn quads(self) -> u32 {
        self.section_size * self.sections
    }

    /// In samples: each side that a landscape of these can have.
    pub fn sides(self) -> impl Iterator<Item = u32> {
        (1..=MAX_COMPONENTS.min(MAX_QUADS / self.quads())).map(move |it| it * self.quads() + 1)
    }
}

/// Widens a span until Unreal's zero is sea level and its Z scale is a whole number.
pub fn centred_on_the_sea(span: Span) -> Span {
    let min_step = (-span.low / ZERO).max(span.high / (ZERO - 1.0));
    let step = (min_step * STEPS_PER_METRE).ceil() / STEPS_PER_METRE;
    Span { low: -ZERO * step, high: (ZERO - 1.0) * step }
}
