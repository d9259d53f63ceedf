// The ground and the water on it, in patches that morph into those of the next level.

const MORPH_START = 0.7;

@group(2) @binding(0) var<uniform> parent: Skin;
@group(2) @binding(1) var parent_heights: texture_2d<f32>;
@group(2) @binding(2) var parent_colors: texture_2d<f32>;
@group(2) @binding(3) var parent_light: texture_2d<f32>;

struct Patch {
    // Its corner in whole quads from the eye's quad, and that quad's corner. Neighbours then agree to the bit.
    @location(1) corner: vec4<f32>,
    // Its corner in its skin, and its skin's corner in the parent.
    @location(2) in_skin: vec4<f32>,
    // The least and the most that it morphs, and the metres that its skirt hangs.
    @location(3) morphs: vec3<f32>,
}

struct Ground {
    @builtin(position) position: vec4<f32>,
    // Its places in the colours and in the light.
    @location(0) own: vec4<f32>,
    @location(1) parents: vec4<f32>,
    // The local point, and how far it has morphed.
    @location(2) local: vec4<f32>,
    @location(3) haze: vec4<f32>,
    @location(4) shadow: vec4<f32>,
}

// A vertex is a column, a row, and 1 at the foot of the skirt.
@vertex
fn place_ground(@location(0) vertex: vec4<u32>, piece: Patch) -> Ground {
    let spacing = skin.placing.w;
    let quads = piece.in_skin.xy + vec2<f32>(vertex.xy);
    let in_parent = piece.in_skin.zw + quads / 2.0;
    let across = (piece.corner.xy + vec2<f32>(vertex.xy)) * spacing + piece.corner.zw;
    let share = length(vec3(across, scene.clearance)) / (scene.reach * spacing);
    let morph = clamp((share - MORPH_START) / (0.99 - MORPH_START), piece.morphs.x, piece.morphs.y);
    // Every quad has the same diagonal, so this is the parent's very surface.
    let coarse = (textureLoad(parent_heights, vec2<i32>(floor(in_parent)), 0).r + textureLoad(parent_heights, vec2<i32>(ceil(in_parent)), 0).r) / 2.0;
    let height = mix(textureLoad(heights, vec2<i32>(quads), 0).r, coarse, morph);
    let local = vec3(across.x, height - scene.eye.y, across.y);
    let own = vec4(in_colors(quads), in_light(skin.placing, quads));
    let parents = vec4(in_colors(in_parent), in_light(parent.placing, in_parent));
    let hanging = vec3(0.0, f32(vertex.z) * piece.morphs.z, 0.0);
    return Ground(clip_of(local - hanging), own, parents, vec4(local, morph), haze_before(local), shadow_lookup(local));
}

// `banks` is how far trees and banks stand in the low sky that it mirrors.
fn water(color: vec3<f32>, toward: vec3<f32>, ripple: vec2<f32>, sun: f32, banks: f32) -> vec3<f32> {
    let normal = normalize(vec3(ripple.x, 1.0, ripple.y));
    let mirrored = reflect(toward, normal);
    let grazing = 1.0 - abs(dot(toward, normal));
    let square = grazing * grazing;
    let sky = mix(horizon_toward(mirrored), scene.zenith.rgb, saturate(0.25 + 1.8 * abs(mirrored.y)));
    let seen = mix(sky, vec3(0.16, 0.27, 0.19), banks * (1.0 - smoothstep(0.07, 0.17, mix(-toward.y, mirrored.y, 0.4))));
    let off = 1.0 - dot(mirrored, scene.sun.xyz);
    let glint = sun * (0.9 / (1.0 + 900.0 * off) + 0.16 / (1.0 + 40.0 * off));
    return mix(color, seen, 0.08 + 0.78 * square * grazing) + glint * scene.glow.rgb;
}

// Each combination is an entry point, since a software adapter pays for a branch not taken.
fn shade(in: Ground, morphs: bool, is_near: bool) -> vec4<f32> {
    var color = textureSample(colors, smoothly, in.own.xy);
    var lights = textureSample(light, smoothly, in.own.zw);
    if morphs {
        color = mix(color, textureSample(parent_colors, smoothly, in.parents.xy), in.local.w);
        lights = mix(lights, textureSample(parent_light, smoothly, in.parents.zw), in.local.w);
    }
    let stone = stone_at(in.local.xyz, color);
    lights.r = max(lights.r + 0.55 * lights.a * dot(stone.tilt, scene.sun.xyz), 0.0) * (1.0 - 0.7 * stone.shadow);
    lights.g *= 1.0 + 0.6 * stone.tilt.y;
    color = vec4(color.rgb * (1.0 + 0.16 * stone.tone - 0.35 * stone.shadow), color.a);
    var ripple = vec2(0.0);
    var sun = 1.0;
    var banks = 0.0;
    if is_near {
        sun = unshadowed(in.shadow);
        // The height keeps cliffs from showing streaks.
        let height = in.local.y + scene.eye.y;
        let point = in.local.xz + scene.eye.xz + height * vec2(0.25, -0.2);
        let drift = select(0.0, scene.eye.w / 96.0, color.a < 0.5);
        let strength = in.shadow.w * scene.textures;
        let soft = (textureSample(noise, smoothly, point / 16.0 + drift) - 0.5) * strength;
        // Further off, the grit would show as a grid.
        let grit = (textureSample(noise, smoothly, point.yx / 4.0 - drift) - 0.5) * strength * saturate(1.4 - dot(in.local.xyz, in.local.xyz) / 1500.0);
        let is_bare = saturate(1.0 - 9.0 * (color.g - color.r));
        let tone = (0.2 * soft.b + (0.2 + 0.36 * is_bare) * grit.a) * color.a * (0.25 + 0.75 * scene.natural) * (1.15 - color.b);
        color = vec4(color.rgb * (1.0 + tone * vec3(1.15, 1.0, 0.8)), color.a);
        ripple = 0.13 * soft.rg + 0.1 * grit.gr;
        banks = 0.9 * in.shadow.w * saturate(4.0 * height);
        // The shore is far narrower than a texel, and has a pale line.
        let shore = (color.a - 0.5) * (1.0 + 9.0 * in.shadow.w * scene.natural) + 1.2 * soft.b * color.a * (1.0 - color.a);
        color = vec4(color.rgb + 0.14 * strength * scene.natural * saturate(1.0 - 1.6 * abs(shore + 0.7)), saturate(shore + 0.5));
    }
    let land = mix(color.rgb, lit(color.rgb, contrasted(lights.r) * sun, 1.15 * lights.g), scene.sun.w);
    let surface = mix(water(land, normalize(in.local.xyz), ripple, lights.a * sun * saturate(1.0 - 4.0 * color.a), banks), land, color.a);
    return vec4(surface * in.haze.a + in.haze.rgb, 1.0);
}

@fragment
fn far_ground(in: Ground) -> @location(0) vec4<f32> {
    return shade(in, false, false);
}

@fragment
fn far_morphing_ground(in: Ground) -> @location(0) vec4<f32> {
    return shade(in, true, false);
}

@fragment
fn near_ground(in: Ground) -> @location(0) vec4<f32> {
    return shade(in, false, true);
}

@fragment
fn near_morphing_ground(in: Ground) -> @location(0) vec4<f32> {
    return shade(in, true, true);
}

// For tests: the bits of the distance from the eye.
@fragment
fn ground_distance(in: Ground) -> @location(0) vec4<f32> {
    return unpack4x8unorm(bitcast<u32>(length(in.local.xyz)));
}
