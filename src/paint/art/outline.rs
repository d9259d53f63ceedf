//! Draws the dark outline around a finished sprite. Dilating the alpha is much quicker than
//! stroking each shape.

use super::tone::Tone;

/// Outlines a square image of premultiplied RGBA in `tone`. `reach` is the width in x and y.
pub fn surround(pixels: &mut [u8], side_px: usize, reach: [f32; 2], tone: Tone) {
    let coverage: Vec<u8> = pixels.chunks_exact(4).map(|pixel| pixel[3]).collect();
    let color = tiny_skia::Color::from(tone).to_color_u8();
    let channels = [color.red(), color.green(), color.blue(), 255].map(u32::from);
    for (pixel, dilated) in pixels.chunks_exact_mut(4).zip(dilate(&coverage, side_px, reach)) {
        let (alpha, outline_alpha) = (pixel[3], u32::from(dilated - pixel[3]));
        for (value, channel) in pixel.iter_mut().zip(channels) {
            // Rounding in blends can leave a channel just above its alpha.
            *value = (*value).min(alpha) + (channel * outline_alpha / 255) as u8;
        }
    }
}

/// The largest alpha within an ellipse around each pixel. Shifts wrap into the next row, which the
/// picture's clear margin makes harmless.
fn dilate(coverage: &[u8], side_px: usize, [radius_x, radius_y]: [f32; 2]) -> Vec<u8> {
    let mut dilated = coverage.to_vec();
    let (columns, rows) = (radius_x.ceil() as isize, radius_y.ceil() as isize);
    for (dx, dy) in (0..=rows).flat_map(|dy| (-columns..=columns).map(move |dx| (dx, dy))) {
        let (x, y) = (dx as f32, dy as f32);
        let overshoot = x.hypot(y) * (1.0 - 1.0 / (x / radius_x).hypot(y / radius_y));
        let shift = dy * side_px as isize + dx;
        if shift > 0 && overshoot < 1.0 {
            // Fading by the part of a pixel that lies beyond the oval keeps the edge smooth.
            let (shift, fade) = (shift.unsigned_abs(), (overshoot * 255.0) as u8);
            spread(&mut dilated[shift..], coverage, fade);
            spread(&mut dilated, &coverage[shift..], fade);
        }
    }
    dilated
}

fn spread(dilated: &mut [u8], coverage: &[u8], fade: u8) {
    for (max, covered) in dilated.iter_mut().zip(coverage) {
        *max = covered.saturating_sub(fade).max(*max);
    }
}
