//! The ground that a player has seen.

use super::convert::{narrowed, position, reported};
use crate::error::Error;
use crate::math::coords::{Block, MAX_LEVEL};
use crate::math::square::Square;
use godot::classes::{Image, image::Format};
use godot::prelude::*;
use std::collections::BTreeMap;

/// Log2 of the side of the finest squares, in blocks.
const FINEST: u8 = 3;
const COARSEST: u8 = MAX_LEVEL + FINEST;
const MAX_RADIUS: f64 = 4096.0;
const MAX_SIDE: i64 = 4096;
/// Saved fog begins with this, and goes on with four numbers for each page.
const SIGNATURE: &[u8] = b"vastfog1";

/// The ground that a player has seen, in squares of 8 m. Maps that share one lift it together.
#[derive(GodotClass)]
#[class(tool, init, base = RefCounted)]
pub struct VastmapFog {
    /// Rises whenever it changes.
    #[var(no_set)]
    revision: i64,
    /// Pages of 8×8 bits for squares of every size. A square is seen if any part of it is.
    pages: BTreeMap<[i64; 3], u64>,
}

fn locate(Square { log_side, x, z }: Square) -> ([i64; 3], u64) {
    ([log_side.into(), x >> 3, z >> 3], 1 << ((z & 7) * 8 + (x & 7)))
}

impl VastmapFog {
    fn is_seen(&self, square: Square) -> bool {
        let (page, bit) = locate(square);
        self.pages.get(&page).is_some_and(|bits| bits & bit != 0)
    }
}

#[godot_api]
impl VastmapFog {
    /// Reveals what lies within a radius of a block, of up to 4,096 m.
    #[func]
    fn reveal(&mut self, x: i64, z: i64, radius: f64) {
        let fault =
            Error::OutOfRange(format!("fog lifts within 0 to {MAX_RADIUS} m, not {radius}"));
        let checked = (0.0..=MAX_RADIUS).contains(&radius).then_some(()).ok_or(fault);
        let Some(centre) = reported(checked.and(position(Block::new(x, z), 0.5, 0.5))) else {
            return;
        };
        for square in Square::around(centre, radius, FINEST) {
            for square in (FINEST..=COARSEST).map(|log_side| square.within(log_side)) {
                if self.is_seen(square) {
                    break;
                }
                let (page, bit) = locate(square);
                *self.pages.entry(page).or_default() |= bit;
                self.revision += 1;
            }
        }
    }

    /// Whether a block has been seen.
    #[func]
    fn is_revealed(&self, x: i64, z: i64) -> bool {
        self.is_seen(Square::holding(Block::new(x, z), FINEST))
    }

    /// A white picture that is clear where the ground has been seen. Each pixel is a square of 2^`level` blocks, from level 3 up,
    /// and `column` and `row` count those.
    #[func]
    fn get_image(
        &self,
        level: i64,
        column: i64,
        row: i64,
        width: i64,
        height: i64,
    ) -> Option<Gd<Image>> {
        let log_side: u8 = reported(narrowed(level, "level"))?;
        let [width, height] = [width, height].map(|side| side.clamp(1, MAX_SIDE));
        let pixel = |index: i64| {
            let square = Square {
                log_side,
                x: column.saturating_add(index % width),
                z: row.saturating_add(index / width),
            };
            [u8::MAX, if self.is_seen(square) { 0 } else { u8::MAX }]
        };
        let bytes: Vec<u8> = (0..width * height).flat_map(pixel).collect();
        Image::create_from_data(width as i32, height as i32, false, Format::LA8, &bytes.into())
    }

    /// All that has been seen, for a saved game.
    #[func]
    fn to_bytes(&self) -> PackedByteArray {
        let numbers = self
            .pages
            .iter()
            .flat_map(|([level, x, z], bits)| [*level, *x, *z, bits.cast_signed()]);
        SIGNATURE.iter().copied().chain(numbers.flat_map(i64::to_le_bytes)).collect()
    }

    /// Replaces it with what `to_bytes` gave. Other bytes are refused, and change nothing.
    #[func]
    fn load_bytes(&mut self, bytes: PackedByteArray) -> bool {
        let pages = bytes.as_slice().strip_prefix(SIGNATURE).filter(|rest| rest.len() % 32 == 0);
        let Some(pages) = reported(pages.ok_or("these bytes are not a saved fog")) else {
            return false;
        };
        let numbers: Vec<i64> =
            pages.as_chunks().0.iter().map(|it| i64::from_le_bytes(*it)).collect();
        self.pages = numbers
            .as_chunks()
            .0
            .iter()
            .map(|[level, x, z, bits]| ([*level, *x, *z], bits.cast_unsigned()))
            .collect();
        self.revision += 1;
        true
    }
}
