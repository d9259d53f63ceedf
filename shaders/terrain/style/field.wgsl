// A field's colours over the land's light and shores, which show where its values lie. `plane2` is the field.

const WATER_INK = vec3(0.16, 0.3, 0.45);

// Runs once for each sample. Sheet 3 keeps the slopes and the shore.
fn prepare(at: vec2<i32>, sample: Sample) -> Sheets {
    return Sheets(vec4(0.0), vec4(0.0), vec4(0.0), relief_at(at, sample.blocks_per_sample, 0.3).numbers);
}

fn paint(spot: Spot) -> vec3<f32> {
    let numbers = sheet_at(sheet3, spot.at);
    let color = plain_color(corners(plane2, spot));
    let shore_px = numbers.z / spot.samples_per_px;
    let light = light_on(numbers.xy);
    // Sunlight would wash out the dark end of the colours, so lit slopes are only brightened.
    let land = shaded(color, min(light, 1.0), 0.55) * (1.0 + 0.4 * ground.hillshade * max(light - 1.0, 0.0));
    let wet = max(saturate(0.5 - shore_px), numbers.w);
    let ink = 0.2 * wet + 0.4 * stroke(shore_px, 1.0) * smoothstep(6.0, 8.0, continent_log_px());
    return mix(mix(land, color, wet), WATER_INK, ink);
}
