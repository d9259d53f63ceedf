//! The aligned squares in which results are kept, and which of them to make in one call.

use crate::math::coords::Region;

pub const CHEAP_PIECE: u32 = 32;
pub const COSTLY_PIECE: u32 = 64;
/// The longest side of one call: any 512 samples, once they are aligned.
const LONGEST_CALL: u32 = 512 + COSTLY_PIECE;

/// The squares of an aligned grid that overlap a region, row by row.
pub fn pieces_over(region: Region, side: u32) -> impl Iterator<Item = Region> {
    let region = if region.samples() == 0 { Region::new(region.level, 0, 0, 0, 0) } else { region };
    region.snapped(side).pieces(side)
}

/// The rectangle to make first, of those that together cover the `missing` pieces.
///
/// It is their bounding box, unless that is too long or holds too much that is not missing. A
/// costly stage pays for a margin in each call, so it accepts more waste.
pub fn first_call(mut missing: Vec<Region>, is_costly: bool) -> Region {
    let max_quarters = if is_costly { 8 } else { 5 };
    loop {
        let (whole, side) = (bounds(missing.iter()), missing[0].width);
        let length = |axis: usize| [whole.width, whole.height][axis];
        let (axis, cut) = if let Some(axis) = (0..2).find(|axis| length(*axis) > LONGEST_CALL) {
            (axis, length(axis).div_ceil(length(axis).div_ceil(LONGEST_CALL)))
        } else if 4 * whole.samples() > max_quarters * missing.len() * missing[0].samples() {
            let cuts = |axis| (side..length(axis)).step_by(side as usize).map(move |at| (axis, at));
            let samples = |&(axis, cut): &(usize, u32)| {
                let part = |first| {
                    bounds(missing.iter().filter(|it| is_before(it, whole, axis, cut) == first))
                };
                part(true).samples() + part(false).samples()
            };
            cuts(0).chain(cuts(1)).min_by_key(samples).expect("one piece alone wastes nothing")
        } else {
            return whole;
        };
        missing.retain(|piece| is_before(piece, whole, axis, cut));
    }
}

fn is_before(piece: &Region, whole: Region, axis: usize, cut: u32) -> bool {
    [piece.x - whole.x, piece.z - whole.z][axis] < i64::from(cut)
}

fn bounds<'a>(pieces: impl Iterator<Item = &'a Region>) -> Region {
    pieces.copied().reduce(Region::joined).expect("a cut leaves pieces on both sides")
}
