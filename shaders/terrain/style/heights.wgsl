// The `height` layer in its own colours, with light and contour lines.

// Runs once for each sample. Sheet 0 keeps occlusion and ruggedness, and sheet 3 the slopes.
fn prepare(at: vec2<i32>, sample: Sample) -> Sheets {
    let blocks_per_sample = sample.blocks_per_sample;
    let relief = relief_at(at, blocks_per_sample, 0.3);
    return Sheets(vec4(occlusion(relief, blocks_per_sample) / 2.0, relief.ruggedness, 0.0, 0.0), vec4(0.0), vec4(0.0), relief.numbers);
}

fn paint(spot: Spot) -> vec3<f32> {
    // Metres, and their change over a pixel.
    let height = height_at(spot);
    let stored = i32(height.x / METRES_PER_STEP);
    let light = light_on(sheet_at(sheet3, spot.at).xy);
    let forms = sheet_at(sheet0, spot.at);
    let land = shaded(color_of(max(stored, 0)) * 2.0 * forms.x, light, 0.9);
    let sea = shaded(color_of(min(stored, -1)), light, 0.3);
    return mix(sea, land, saturate(0.5 + height.x / height.y)) * (1.0 - 0.25 * contour(height) * (1.0 - forms.y));
}
