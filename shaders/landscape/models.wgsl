// Plants, animals and buildings as models.

const GROWING_SECONDS = 0.35;

struct Thing {
    // Its foot in the repeating square, and its yaw.
    @location(4) place: vec4<f32>,
    // Its width, height and depth, and when it arrived.
    @location(5) size: vec4<f32>,
    // Its colour, and the index of its model.
    @location(6) color: vec4<u32>,
    // How much higher its front end is than its back.
    @location(7) rise: f32,
}

struct Corner {
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) color: vec4<f32>,
    @location(3) part: f32,
}

struct Model {
    @builtin(position) position: vec4<f32>,
    // Its colour in the shade, and its share of the pixels while it fades.
    @location(0) shaded: vec4<f32>,
    // What the sun adds.
    @location(1) sunny: vec3<f32>,
    @location(2) shadow: vec3<f32>,
}

fn luck_at(thing: Thing) -> vec4<f32> {
    return luck_of(vec3(vec2<u32>(thing.place.xz * 64.0), 7u));
}

fn girth_of(thing: Thing) -> f32 {
    return sqrt(thing.size.x * max(thing.size.y, 0.5 * thing.size.x));
}

// No two of a species are quite the same colour.
fn color_of(thing: Thing, luck: vec4<f32>) -> vec3<f32> {
    let own = vec3<f32>(thing.color.rgb) / 255.0;
    // The map's greens are too keen for daylight.
    let keen = saturate(4.0 * (own.g - max(own.r, own.b)));
    let muted = mix(own, own.g * vec3(0.72, 0.9, 0.42), 0.5 * keen);
    return muted * (0.84 + 0.24 * luck.x) * (1.0 + (luck.y - 0.4) * vec3(0.26, 0.05, -0.16));
}

// Each thing shrinks away at a distance of its own.
fn scale_at(distance: f32, limit: f32, luck: vec4<f32>) -> f32 {
    return saturate(7.0 - 7.0 * distance / (limit * (0.72 + 0.28 * luck.z)));
}

// It also grows as it arrives.
fn scale_of(thing: Thing, distance: f32, limit: f32, luck: vec4<f32>) -> f32 {
    return smoothstep(0.0, GROWING_SECONDS, scene.eye.w - thing.size.w) * scale_at(distance, limit, luck);
}

fn limit_of(plant: Thing) -> f32 {
    return min(girth_of(plant) * scene.impostor_reach, scene.plant_limit);
}

fn plant_scale(thing: Thing, distance: f32, luck: vec4<f32>) -> f32 {
    return scale_of(thing, distance, limit_of(thing), luck);
}

// 1 where a plant is all model, and 0 where it is all impostor.
fn model_share(thing: Thing, distance: f32) -> f32 {
    return saturate(scene.up.w * (1.0 - distance / (girth_of(thing) * scene.model_reach)));
}

// From 0 to 1, evenly in any small part of the screen.
fn dither(px: vec2<f32>) -> f32 {
    return fract(dot(floor(px), vec2(0.7548777, 0.5698403)));
}

fn turned(vector: vec3<f32>, yaw: f32) -> vec3<f32> {
    return vec3(vector.x * cos(yaw) - vector.z * sin(yaw), vector.y, vector.x * sin(yaw) + vector.z * cos(yaw));
}

// The share of the sun that the land leaves to a point some metres over a thing's foot, and the skylight there.
fn light_over(thing: Thing, metres: f32) -> vec2<f32> {
    let lights = textureSampleLevel(light, smoothly, in_light(skin.placing, quads_at(thing.place.xz)), 0.0);
    return vec2(mix(lights.a, lights.b, saturate(metres / 8.0)), 0.4 + 0.7 * lights.g);
}

fn offset_of(corner: Corner, thing: Thing, scale: f32) -> vec3<f32> {
    // A stride goes by the distance walked, so that legs rest when the animal does.
    let phase = thing.place.xz * 4.0 / thing.size.x;
    let stride = dot(sin(phase), pow(abs(vec2(cos(thing.place.w), sin(thing.place.w))) + 1e-4, vec2(2.0)));
    let swing = select(0.0, 0.4 * corner.part * stride * thing.size.y, abs(corner.part) <= 1.0);
    return turned(corner.position * thing.size.xyz + vec3(swing, corner.position.x * thing.rise, 0.0), thing.place.w) * scale;
}

// `wrap` is how far light passes through it, as it does through leaves.
fn model(corner: Corner, thing: Thing, offset: vec3<f32>, share: f32, wrap: f32) -> Model {
    let local = local_of(thing.place.xyz) + offset;
    let normal = turned(normalize(corner.normal / thing.size.xyz), thing.place.w);
    let color = mix(corner.color.rgb, 2.0 * corner.color.rgb * color_of(thing, luck_at(thing)), corner.color.a);
    let lights = light_over(thing, offset.y);
    let sun = lights.x * saturate((dot(normal, scene.sun.xyz) + wrap) / (1.0 + wrap));
    let sky = lights.y * (0.98 + 0.16 * normal.y);
    let lookup = shadow_lookup(local + (normal + scene.sun.xyz) * (0.12 + 0.004 * length(local)));
    let haze = haze_before(local);
    let shaded = lit(color, sun * (1.0 - 0.88 * lookup.w), sky);
    return Model(clip_of(local), vec4(shaded * haze.a + haze.rgb, share), (lit(color, sun, sky) - shaded) * haze.a, lookup.xyz);
}

@vertex
fn place_plant(corner: Corner, thing: Thing) -> Model {
    let distance = length(local_of(thing.place.xyz));
    let offset = offset_of(corner, thing, plant_scale(thing, distance, luck_at(thing)));
    return model(corner, thing, offset, model_share(thing, distance), 0.35);
}

@vertex
fn place_animal(corner: Corner, thing: Thing) -> Model {
    return model(corner, thing, offset_of(corner, thing, 1.0), 1.0, 0.3);
}

fn in_sunlight(shadow: vec3<f32>) -> f32 {
    return textureSampleCompareLevel(shadows, comparing, shadow.xy, shadow.z);
}

@fragment
fn solid_model(in: Model) -> @location(0) vec4<f32> {
    return vec4(in.shaded.rgb + in.sunny * in_sunlight(in.shadow), 1.0);
}

@fragment
fn fading_model(in: Model) -> @location(0) vec4<f32> {
    if dither(in.position.xy) >= in.shaded.a {
        discard;
    }
    return vec4(in.shaded.rgb + in.sunny * in_sunlight(in.shadow), 1.0);
}
