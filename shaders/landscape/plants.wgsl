// Impostors, which stand in for the models of plants further off and cast the shadows of all, and grass.

const SHAPES = 16.0;
const VIEWS = 8.0;
const IMPOSTOR_HALF = vec2(0.58, 0.64);
// Metres on a side of a cell of grass, and the distance within which it has all its blades.
const GRASS_CELL = 4.0;
const THICKEST_WITHIN = 6.0;

// A picture that faces a direction. It is set up in the model's own box, and then stretched with that.
struct Billboard {
    offset: vec3<f32>,
    in_atlas: vec2<f32>,
    right: vec3<f32>,
    up: vec3<f32>,
    facing: vec3<f32>,
}

fn billboard(index: u32, thing: Thing, toward: vec3<f32>, luck: vec4<f32>) -> Billboard {
    let size = thing.size.xyx;
    let facing = normalize(toward / size);
    let right = normalize(vec3(facing.z, 0.0, -facing.x) + 0.02 * normalize(scene.right.xyz));
    let up = cross(facing, right);
    let corner = vec2(f32(index & 1u), f32((index >> 1u) & 1u));
    let across = (corner * 2.0 - 1.0) * IMPOSTOR_HALF;
    let view = clamp(floor(asin(saturate(facing.y)) / 1.5708 * (VIEWS - 1.0) + 0.2 + 0.6 * luck.w), 0.0, VIEWS - 1.0);
    let in_atlas = (vec2(f32(thing.color.a), view) + vec2(corner.x, 1.0 - corner.y)) / vec2(SHAPES, VIEWS);
    return Billboard((vec3(0.0, 0.5, 0.0) + right * across.x + up * across.y) * size, in_atlas, right, up, facing);
}

struct Impostor {
    @builtin(position) position: vec4<f32>,
    // Its place in the atlas, the share of its pixels that a model has, and the skylight.
    @location(0) place: vec4<f32>,
    // The sun in the picture's own axes, and how much of it arrives.
    @location(1) sun: vec4<f32>,
    // Its colour, and how much the sky lights what faces up in the picture.
    @location(2) @interpolate(flat) color: vec4<f32>,
    @location(3) @interpolate(flat) stem: vec3<f32>,
    @location(4) @interpolate(flat) haze: vec4<f32>,
}

@vertex
fn place_impostor(@builtin(vertex_index) index: u32, thing: Thing) -> Impostor {
    let foot = local_of(thing.place.xyz);
    let distance = length(foot);
    let luck = luck_at(thing);
    let share = model_share(thing, distance);
    let scale = select(plant_scale(thing, distance, luck), 0.0, share >= 1.0);
    // The ray through the thing's middle, which does not start at the eye while perspective is weak.
    let toward = -normalize(foot + vec3(0.0, 0.5 * thing.size.y, 0.0) + scene.forward.xyz * scene.forward.w);
    let board = billboard(index, thing, toward, luck);
    // Moved toward the eye, a low plant does not sink into a slope.
    let local = foot + (board.offset + toward * 0.3 * thing.size.x) * scale;
    let lights = light_over(thing, 0.6 * thing.size.y);
    let crown = foot + vec3(0.0, max(board.offset.y, 0.3 * thing.size.y), 0.0) + scene.sun.xyz * 0.3 * thing.size.x;
    let sun = vec3(dot(scene.sun.xyz, board.right), dot(scene.sun.xyz, board.up), dot(scene.sun.xyz, board.facing));
    let arriving = lights.x * unshadowed(shadow_lookup(crown));
    return Impostor(clip_of(local), vec4(board.in_atlas, share, lights.y), vec4(sun, arriving), vec4(color_of(thing, luck), board.up.y), scene.stems[thing.color.a].rgb, haze_before(foot));
}

@fragment
fn impostor(in: Impostor) -> @location(0) vec4<f32> {
    let texel = textureSample(impostors, smoothly, in.place.xy);
    let cover = saturate(2.0 * texel.a - 0.3);
    if cover < scene.least_cover || dither(in.position.xy) < in.place.z {
        discard;
    }
    let across = texel.rg * 2.0 - 1.0;
    let normal = vec3(across, sqrt(saturate(1.0 - dot(across, across))));
    let color = 2.0 * texel.b * in.color.rgb + in.stem * saturate(1.0 - 3.5 * texel.b);
    let sun = in.sun.w * saturate((dot(normal, in.sun.xyz) + 0.35) / 1.35);
    let sky = in.place.w * (0.98 + 0.16 * mix(normal.z, normal.y, in.color.a));
    return vec4(lit(color, sun, sky) * in.haze.a + in.haze.rgb, cover);
}

struct Caster {
    @builtin(position) position: vec4<f32>,
    @location(0) in_atlas: vec2<f32>,
}

@vertex
fn place_caster(@builtin(vertex_index) index: u32, thing: Thing) -> Caster {
    let board = billboard(index, thing, scene.sun.xyz, vec4(0.5));
    // Set back from the sun, a crown leaves its own sunny side alone.
    let back = scene.sun.xyz * 0.3 * thing.size.x * f32((index >> 1u) & 1u);
    let foot = local_of(thing.place.xyz);
    let scale = scale_at(length(foot), limit_of(thing), luck_at(thing));
    return Caster(vec4(shadow_place(foot + (board.offset - back) * scale), 1.0), board.in_atlas);
}

@fragment
fn caster(in: Caster) {
    if textureSampleLevel(impostors, smoothly, in.in_atlas, 0.0).a < 0.5 {
        discard;
    }
}

struct Blade {
    @builtin(position) position: vec4<f32>,
    @location(0) color: vec3<f32>,
}

// The finest ground's triangles.
fn height_at(quads: vec2<f32>) -> f32 {
    let first = vec2<i32>(quads);
    let share = fract(quads);
    let start = textureLoad(heights, first, 0).r;
    let middle = textureLoad(heights, first + select(vec2(0, 1), vec2(1, 0), share.x > share.y), 0).r;
    return start + (middle - start) * max(share.x, share.y) + (textureLoad(heights, first + 1, 0).r - middle) * min(share.x, share.y);
}

// Blades grow where the ground is green and dry. Later ones vanish sooner, so a far cell draws only its first.
@vertex
fn place_blade(@builtin(vertex_index) index: u32, @location(0) cell: vec2<f32>) -> Blade {
    let blade = index / 3u;
    let corner = index - 3u * blade;
    let tuft = luck_of(vec3(vec2<u32>(cell), blade / 4u));
    let luck = luck_of(vec3(vec2<u32>(cell) + 1u, blade));
    let quads = clamp(quads_at(cell) + tuft.xy * GRASS_CELL + (luck.xy - 0.5) * 0.14, vec2(0.0), vec2(SKIN_QUADS - 0.001));
    let point = cell - quads_at(cell) + quads;
    let foot = local_of(vec3(point.x, height_at(quads), point.y));
    let distance = length(foot);
    let ground = textureSampleLevel(colors, smoothly, in_colors(quads), 0.0);
    let patchy = textureSampleLevel(noise, smoothly, point / 32.0, 0.0).b;
    let green = saturate(9.0 * (ground.g - max(0.97 * ground.r, ground.b)) + 0.35 * tuft.w - 0.2) * step(0.98, ground.a);
    let end = min(THICKEST_WITHIN * pow(scene.blades / f32(blade + 1u), 0.6667), scene.grass_limit);
    let size = green * saturate(4.0 - 4.0 * distance / end) * (0.3 + smoothstep(0.35, 0.7, patchy)) * (0.35 + 0.4 * luck.z + 0.4 * tuft.z);
    let side = normalize(scene.right.xyz + vec3(luck.w - 0.5, 0.0, luck.z - 0.5) * length(scene.right.xyz));
    let root = side * (f32(corner) - 0.5) * (0.032 + 0.003 * distance) * min(4.0 * size, 1.0);
    let tip = vec3((luck.x - 0.5) * 0.9, 1.0, (luck.y - 0.5) * 0.9) * 0.42 * size;
    let local = foot + select(root, tip, corner == 2u);
    let lights = textureSampleLevel(light, smoothly, in_light(skin.placing, quads), 0.0);
    let tone = select(vec3(0.9), vec3(1.38, 1.26, 1.05) + 0.16 * (tuft.z - 0.5), corner == 2u);
    let color = lit(ground.rgb * tone, contrasted(lights.r) * unshadowed(shadow_lookup(local)), 1.15 * lights.g);
    let haze = haze_before(local);
    return Blade(clip_of(local), color * haze.a + haze.rgb);
}

@fragment
fn blade(in: Blade) -> @location(0) vec4<f32> {
    return vec4(in.color, 1.0);
}
