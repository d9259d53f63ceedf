//! The dark line around a finished picture. Growing its coverage is much quicker than stroking
//! each of its parts.

use super::tone::Tone;

/// Puts `tone` behind a square of premultiplied RGBA, out to `reach` pixels in x and y around
/// what is drawn there.
pub fn surround(pixels: &mut [u8], side: usize, reach: [f32; 2], tone: Tone) {
    let coverage: Vec<u8> = pixels.chunks_exact(4).map(|pixel| pixel[3]).collect();
    let color = tiny_skia::Color::from(tone).to_color_u8();
    let channels = [color.red(), color.green(), color.blue(), 255].map(u32::from);
    for (pixel, grown) in pixels.chunks_exact_mut(4).zip(grow(&coverage, side, reach)) {
        let (alpha, showing) = (pixel[3], u32::from(grown - pixel[3]));
        for (value, channel) in pixel.iter_mut().zip(channels) {
            // Rounding in blends can leave a channel just above its alpha.
            *value = (*value).min(alpha) + (channel * showing / 255) as u8;
        }
    }
}

/// The greatest coverage within an oval around each pixel. Rows run into each other, which the
/// picture's clear margin makes harmless.
fn grow(coverage: &[u8], side: usize, [along, across]: [f32; 2]) -> Vec<u8> {
    let mut grown = coverage.to_vec();
    let (columns, rows) = (along.ceil() as isize, across.ceil() as isize);
    for (dx, dy) in (0..=rows).flat_map(|dy| (-columns..=columns).map(move |dx| (dx, dy))) {
        let (x, y) = (dx as f32, dy as f32);
        let overshoot = x.hypot(y) * (1.0 - 1.0 / (x / along).hypot(y / across));
        let shift = dy * side as isize + dx;
        if shift > 0 && overshoot < 1.0 {
            // Fading by the part of a pixel that lies beyond the oval keeps the edge smooth.
            let (shift, fade) = (shift.unsigned_abs(), (overshoot * 255.0) as u8);
            spread(&mut grown[shift..], coverage, fade);
            spread(&mut grown, &coverage[shift..], fade);
        }
    }
    grown
}

fn spread(grown: &mut [u8], coverage: &[u8], fade: u8) {
    for (max, covered) in grown.iter_mut().zip(coverage) {
        *max = covered.saturating_sub(fade).max(*max);
    }
}
