// Bare rock in a tilted view of the natural style.

// The faces of the ground, as far as it is stone: steep, or grey and not level.
fn stone_at(local: vec3<f32>, color: vec4<f32>) -> Crags {
    let point = local + scene.eye.xyz;
    let across = dpdx(local);
    let normal = cross(across, dpdy(local));
    // A skirt has no normal, and counts as level.
    let upright = (abs(normal.y) + 1e-12) / (length(normal) + 1e-12);
    let grey = saturate(2.0 - 20.0 * abs(color.r - color.b));
    let is_bare = saturate(1.0 - 12.0 * (color.g - color.r)) * color.a * (1.0 - 0.7 * smoothstep(0.7, 0.85, color.b));
    let stony = (1.0 - smoothstep(0.74, 0.92, upright - 0.08 * grey)) * is_bare * scene.natural * scene.textures;
    if stony == 0.0 {
        return Crags();
    }
    let ray = normalize(local + scene.forward.xyz * scene.forward.w);
    let zoom = max(log2(length(cross(across, ray))), -6.0);
    // Seen from two sides, the noise is never stretched down a cliff.
    let rough = textureSampleLevel(noise, smoothly, point.xy / 1024.0, zoom - 2.0) + textureSampleLevel(noise, smoothly, point.zy / 64.0, zoom + 2.0) - 1.0;
    // From afar, faces are smaller on screen, or a mountain would look like a wall of a few stones.
    let finer = zoom - 1.2 * smoothstep(-0.5, 2.5, zoom);
    let crags = crags_at((point + rough.b * (exp2(zoom + 3.3) + 0.7)) / finest_face(finer), finer);
    return Crags((crags.tilt + 0.6 * rough.rgr) * stony, (crags.tone + rough.b) * stony, crags.shadow * stony);
}
