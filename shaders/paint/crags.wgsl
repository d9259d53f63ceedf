// Breaks smooth ground into the flat faces and the ledges of rock, for the map and for a tilted view.

struct Crags {
    // How the faces turn the ground's normal.
    tilt: vec3<f32>,
    // About -0.5 to 0.5.
    tone: f32,
    // How much of the pixel lies under an overhang.
    shadow: f32,
}

// Each corner of a lattice of tetrahedra claims the space around it with a strength of its own, which
// gives cells with straight edges and of many sizes for four hashes. It repeats after 128 cells.
fn faces(point: vec3<f32>, cell_px: f32, weight: f32, salt: u32) -> Crags {
    let skewed = point + dot(point, vec3(0.25));
    let inside = fract(skewed);
    let high = max(inside.x, max(inside.y, inside.z));
    let low = min(inside.x, min(inside.y, inside.z));
    let middle = dot(inside, vec3(1.0)) - high - low;
    let cell = bitcast<vec3<u32>>(vec3<i32>(floor(skewed))) & vec3(31u);
    let places = vec3(1u, 64u, 4096u);
    let steps = vec4(0u, dot(select(vec3(0u), places, inside == vec3(high)), vec3(1u)), dot(select(places, vec3(0u), inside == vec3(low)), vec3(1u)), 4161u);
    var bits = (((dot(cell, places) + steps) & vec4(0x1F7DFu)) + (salt << 18u)) * 0x9E3779B9u;
    bits = (bits ^ (bits >> vec4(15u))) * 0x21F0AAADu;
    bits ^= bits >> vec4(15u);
    let claims = vec4(1.0 - high, high - middle, middle - low, low) * (0.45 + vec4<f32>(vec4<i32>(bits >> vec4(24u))) / 255.0);
    let first = max(max(claims.x, claims.y), max(claims.z, claims.w));
    let others = select(claims, vec4(0.0), claims == vec4(first));
    let second = max(max(others.x, others.y), max(others.z, others.w));
    let own = dot(select(vec4(0u), bits, claims == vec4(first)), vec4(1u));
    let luck = vec4<f32>(vec4<i32>((vec4(own) >> vec4(0u, 6u, 12u, 18u)) & vec4(63u))) / 63.0 - 0.5;
    let edge = first - second;
    // A face lies in the shade of the one above it. Lines all around would look like dried mud.
    let raised = select(vec4(0.0), vec4(1.0), (steps & vec4(64u)) != vec4(0u));
    let rise = dot(raised, select(vec4(0.0), vec4(1.0), claims == vec4(second)) - select(vec4(0.0), vec4(1.0), claims == vec4(first)));
    let overhang = saturate(rise) * saturate(0.8 + 2.0 * luck.w);
    let shade = saturate(1.0 - 3.0 * edge);
    let smoothed = weight * saturate(edge * cell_px + 0.2);
    // And its own lower edge stands out into the light.
    let lip = saturate(-rise) * shade;
    return Crags(luck.xyz * smoothed, (luck.w + 0.6 * lip) * smoothed, overhang * shade * (0.4 + 0.6 * shade) * smoothed);
}

// The metres of the smaller faces at a zoom. They are 8 to 32 pixels wide.
fn finest_face(zoom: f32) -> f32 {
    return exp2(2.0 * floor(zoom / 2.0) + 5.0);
}

// Two sizes of faces, which take turns as the zoom changes. `point` counts in the smaller, with y up.
fn crags_at(point: vec3<f32>, zoom: f32) -> Crags {
    let turn = fract(zoom / 2.0);
    let cell_px = vec2(32.0, 128.0) * exp2(-2.0 * turn);
    // Faces as large as mountains would hide the real forms.
    let weights = saturate(vec2(2.0 - 2.0 * turn, 2.0 * turn)) * saturate(1.25 - vec2(1.0, 4.0) * finest_face(zoom) / 256.0);
    let salt = u32(i32(floor(zoom / 2.0)) + 32);
    // Rock lies in beds, so its faces are wider than they are tall.
    let bedded = point * vec3(1.0, 1.1, 1.0);
    let fine = faces(bedded, cell_px.x, weights.x, salt);
    let coarse = faces(bedded / 4.0, cell_px.y, weights.y, salt + 1u);
    return Crags(fine.tilt + coarse.tilt, fine.tone + coarse.tone, max(fine.shadow, coarse.shadow));
}
