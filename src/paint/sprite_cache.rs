//! Remembers the pictures of species, so that a change to one does not draw them all again.

use super::{art, mips::chain};
use crate::life::species::Species;
use std::sync::{Arc, Mutex};

pub const SMALLEST_SIDE: u32 = 64;
pub const MIP_LEVELS: u32 = 7;
const MAX_BYTES: usize = 48 << 20;

/// A picture's mip levels in premultiplied RGBA, the largest first.
pub type Mips = Arc<Vec<Vec<u8>>>;
type Subject = (String, [u8; 3], u32);

/// The one used longest ago comes first.
static KEPT: Mutex<Vec<(Subject, Mips)>> = Mutex::new(Vec::new());

/// Enough pixels for the closest zoom.
pub fn side_for(species: &Species) -> u32 {
    let closest_px = (species.largest[0].max(species.largest[2]) * 64.0) as u32;
    closest_px.next_power_of_two().clamp(SMALLEST_SIDE, 512)
}

pub fn mips(shape: &str, color: [u8; 3], side: u32) -> Mips {
    let subject = (shape.to_owned(), color, side);
    let known =
        KEPT.lock().ok().and_then(|mut kept| kept.extract_if(.., |it| it.0 == subject).next());
    let mips = known.map_or_else(
        || Arc::new(chain(art::draw(shape, color, side), side, MIP_LEVELS)),
        |it| it.1,
    );
    if let Ok(mut kept) = KEPT.lock() {
        kept.push((subject, mips.clone()));
        while kept.iter().map(|it| it.1[0].len()).sum::<usize>() > MAX_BYTES {
            kept.remove(0);
        }
    }
    mips
}
