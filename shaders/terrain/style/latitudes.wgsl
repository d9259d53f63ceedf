// The poles repeat for ever, so a view of several would show them as stripes. It is tinted by height instead.

// How far a sample's colours leave out its latitude. Those that a designer chose always stay.
fn without_latitude(blend: Blend, blocks_per_sample: f32) -> f32 {
    // However close the poles are, a view of one continent keeps its climates.
    let log_samples_between_poles = max(ground.numbers[3].x, ground.numbers[0].z + 2.5) - log2(blocks_per_sample);
    return (1.0 - smoothstep(8.2, 9.4, log_samples_between_poles)) * (1.0 - dot(blend.weights, blend.chosen)) * ground.ecotones;
}

fn by_height(height: f32, lowland: vec3<f32>, upland: vec3<f32>, peaks: vec3<f32>) -> vec3<f32> {
    let up = height / highest();
    return mix(mix(lowland, upland, smoothstep(0.02, 0.2, up)), peaks, smoothstep(0.3, 0.6, up));
}
