// Bare rock as the map shows it from above.

struct Rock {
    // The ground's slope with the faces' own.
    slope: vec2<f32>,
    // Both as in `Crags`, and zero where the ground is gentle.
    tone: f32,
    shadow: f32,
}

// `rough` is a noise of about ±0.25, which keeps the edges of faces from being ruled lines. `bare` is
// how much of the ground shows.
fn rock_at(spot: Spot, slope: vec2<f32>, height: f32, rough: f32, bare: f32) -> Rock {
    let steepness = length(slope) * (1.0 + 0.06 * max(ground.zoom, 0.0));
    // Even grassy slopes are lumpy, and would look like cloth without it.
    let lumpy = slope + 0.7 * rough * min(steepness, 0.8) * (1.0 - smoothstep(2.0, 4.5, ground.zoom));
    if steepness < 0.5 || ground.zoom >= 4.0 || ground.textures == 0.0 {
        return Rock(lumpy, 0.0, 0.0);
    }
    let face = finest_face(ground.zoom);
    let across = (ground.pattern.start + spot.px * ground.pattern.per_px) * exp2(round(ground.zoom - ground.pattern.strength)) / face;
    let ragged = rough * exp2(ground.zoom) / face * vec3(5.0, 7.0, -5.0);
    let crags = crags_at(vec3(across.x, 0.7 * height / face, across.y) + ragged, ground.zoom);
    let rocky = smoothstep(0.62, 0.85, steepness + 0.08 * crags.tone) * bare * saturate(4.0 - ground.zoom);
    return Rock(lumpy + rocky * crags.tilt.xz, rocky * crags.tone, rocky * crags.shadow);
}
