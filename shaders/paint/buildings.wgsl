// Draws buildings, from above or from the front. It is joined to the sprites' shader.

const TOWER = 1u;
const HUT = 2u;
const RUIN = 3u;
const SHRINE = 4u;
const OUTLINE = vec3(0.2, 0.16, 0.17);
const WALL = vec3(0.98, 0.95, 0.88);
const ROOF = vec3(0.8, 0.27, 0.2);
const TERRACOTTA = vec3(0.72, 0.38, 0.29);
const THATCH = vec3(0.76, 0.62, 0.34);
const CONCRETE = vec3(0.58, 0.6, 0.65);
const STONE = vec3(0.62, 0.6, 0.56);
const MARBLE = vec3(0.88, 0.86, 0.82);
const LAMP = vec3(1.0, 0.86, 0.36);
const GLASS = vec3(0.25, 0.33, 0.45);

struct Facade {
    @builtin(position) position: vec4<f32>,
    // Pixels from the middle of its footprint, along the screen's axes.
    @location(0) px: vec2<f32>,
    // Half its width, its height and half its depth in pixels, and its opacity.
    @location(1) @interpolate(flat) size: vec4<f32>,
    // The cosine and sine of its yaw, a number from 0 to 1 of its own, and 1 for a tower.
    @location(2) @interpolate(flat) traits: vec4<f32>,
    @location(3) @interpolate(flat) kind: u32,
}

// From the front, a tower is drawn no taller than this many widths.
fn drawn_height(size: vec3<f32>, is_tower: bool) -> f32 {
    return select(1.75 * size.x, 2.0 * size.x + min(0.3 * size.y, 5.0 * size.x), is_tower);
}

fn shadow_px(size: vec3<f32>) -> vec2<f32> {
    return SUNLIGHT * min(0.24 * size.y, 3.0 * size.x);
}

@vertex
fn place_building(@builtin(vertex_index) index: u32, sprite: Sprite) -> Facade {
    let is_tower = (sprite.picture & 0xFFFFu) == TOWER;
    let is_upright = scene.is_upright != 0u;
    // Fronts need more pixels than roofs do, so small ones are drawn larger than life.
    let enlarged = select(1.0, mix(1.55, 1.1, smoothstep(0.4, 2.5, scene.px_per_block)), is_upright);
    let size = sprite.size * vec3(0.5, 1.0, 0.5) * scene.px_per_block * enlarged;
    let is_dimmed = scene.highlight != 255u && scene.highlight != (sprite.picture >> 16u);
    let age = saturate((scene.seconds - sprite.born_seconds) / scene.fade_seconds);
    let opacity = scene.building_opacity * age * select(1.0, 0.15, is_dimmed);

    let reach = length(size.xz) + 2.0;
    let low = vec2(-reach, select(-reach, -1.3 * drawn_height(size, is_tower) - 2.0, is_upright));
    let high = reach + select(shadow_px(size), vec2(0.5 * size.x, 0.0), is_upright);
    let px = select(low, high, vec2((index & 1u) != 0u, (index & 2u) != 0u));
    let centre = vec2<f32>(sprite.block - scene.centre_block) + sprite.fraction - scene.centre_fraction;
    let luck = fract(sprite.size.x * 7.31 + sprite.size.y * 3.77 + f32(sprite.block.x & 255) * 0.618);
    let position = vec4((centre + px / scene.px_per_block) * scene.clip_per_block, 0.0, 1.0);
    return Facade(position, px, vec4(size, opacity), vec4(cos(sprite.yaw), sin(sprite.yaw), luck, f32(is_tower)), sprite.picture & 0xFFFFu);
}

// Pixels outside a rectangle around the origin; negative inside.
fn outside(px: vec2<f32>, half: vec2<f32>) -> f32 {
    let past = abs(px) - half;
    return max(past.x, past.y);
}

fn covered(distance_px: f32) -> f32 {
    return saturate(0.5 - distance_px);
}

// Lays an outlined part over what is there. Small buildings get a fainter line, and keep their colour.
fn part(under: vec4<f32>, distance_px: f32, color: vec3<f32>, half_px: f32) -> vec4<f32> {
    let line = saturate(distance_px + 0.5 + clamp(half_px / 9.0, 0.0, 2.2));
    return mix(under, vec4(mix(color, OUTLINE, line * smoothstep(0.0, 4.5, half_px)), 1.0), covered(distance_px));
}

fn roof_color(base: vec3<f32>, luck: f32) -> vec3<f32> {
    return base + (luck - 0.5) * vec3(0.12, 0.14, 0.06);
}

fn from_above(in: Facade) -> vec4<f32> {
    let turn = mat2x2(in.traits.x, -in.traits.y, in.traits.y, in.traits.x);
    let px = turn * in.px;
    let half = in.size.xz;
    let thrown = turn * shadow_px(in.size.xyz);
    // The footprint swept along the light: the box around both ends, cut by two parallel lines.
    let across = turn * vec2(SUNLIGHT.y, -SUNLIGHT.x);
    let swept = max(outside(px - thrown / 2.0, half + abs(thrown) / 2.0), abs(dot(px, across)) - dot(half, abs(across)));
    let shadow = vec4(0.02, 0.05, 0.1, 1.0) * 0.3 * covered(swept);

    // A hipped roof: each of its four sides takes the light by the way it faces.
    let past = abs(px) - half;
    let facing = select(vec2(0.0, sign(px.y)), vec2(sign(px.x), 0.0), past.x > past.y);
    let crease = saturate(0.7 * abs(past.x - past.y)) * saturate(select(abs(px.y), abs(px.x), past.x > past.y) + 0.3);
    let edge = max(past.x, past.y);
    let tiles = 0.05 * (fract(edge / scene.px_per_block * 1.8) - 0.5) * smoothstep(4.0, 9.0, scene.px_per_block);
    let roof = roof_color(TERRACOTTA, in.traits.z) * (1.0 - 0.24 * dot(facing, turn * SUNLIGHT) * crease + tiles) + 0.05;

    let half_width = min(half.x, half.y);
    let deck = covered(edge + 0.2 * half_width);
    let hut_px = px - (in.traits.z - 0.5) * 0.6 * half;
    var top = CONCRETE * (0.95 + 0.2 * in.traits.z) * mix(1.25, 0.95, deck);
    top *= 1.0 - 0.25 * covered(outside(hut_px - turn * SUNLIGHT * 0.14 * half_width, 0.3 * half));
    top = mix(top, CONCRETE * 1.35, covered(outside(hut_px, 0.3 * half)));
    top = mix(top, ROOF, covered(length(hut_px) - 0.07 * half_width) * smoothstep(4.0, 10.0, half_width));
    return part(shadow, edge, mix(roof, top, in.traits.w), 0.6 * half_width);
}

// A cone of thatch.
fn hut_from_above(in: Facade) -> vec4<f32> {
    let half = (in.size.x + in.size.z) / 2.0;
    let shadow = vec4(0.02, 0.05, 0.1, 1.0) * 0.3 * covered(length(in.px - 0.7 * shadow_px(in.size.xyz)) - half);
    let straw = 0.05 * sin(23.0 * atan2(in.px.y, in.px.x + 0.001)) * smoothstep(6.0, 16.0, half);
    let light = 1.0 - 0.24 * dot(in.px, SUNLIGHT) / max(length(in.px), 0.2 * half);
    return part(shadow, length(in.px) - half, roof_color(THATCH, in.traits.z) * (light + straw), 0.6 * half);
}

// Broken walls around an open floor, or a dome on a slab.
fn stonework_from_above(in: Facade) -> vec4<f32> {
    let turn = mat2x2(in.traits.x, -in.traits.y, in.traits.y, in.traits.x);
    let half = min(in.size.x, in.size.z);
    let edge = outside(turn * in.px, in.size.xz);
    let shadow = vec4(0.02, 0.05, 0.1, 1.0) * 0.3 * covered(outside(turn * (in.px - 0.5 * shadow_px(in.size.xyz)), in.size.xz));
    if in.kind == SHRINE {
        let dome = STONE * (1.0 - 0.3 * dot(in.px, SUNLIGHT) / half);
        return part(part(shadow, edge, MARBLE, 0.6 * half), length(in.px) - 0.7 * half, dome, 0.6 * half);
    }
    let gap = 0.3 * half - length(turn * in.px - vec2(0.2 * in.size.x, 0.9 * in.size.z));
    return part(shadow, max(abs(edge + 0.17 * half) - 0.17 * half, gap), STONE, 0.6 * half);
}

// `px` counts from the middle of the foot of its wall, here and for towers.
fn house_front(under: vec4<f32>, px: vec2<f32>, half: f32, luck: f32, roof: vec3<f32>) -> vec4<f32> {
    let at = px / half * vec2(select(1.0, -1.0, luck > 0.5), -1.0);
    let detail = smoothstep(2.0, 4.5, half);
    var wall = WALL * (1.0 - 0.16 * detail * smoothstep(0.7, 0.95, at.y));
    wall = mix(wall, vec3(0.45, 0.27, 0.16), detail * covered(half * outside(at - vec2(0.0, 0.28), vec2(0.15, 0.3))));
    let pane = vec2(abs(at.x) - 0.52, at.y - 0.5);
    let bars = covered(half * (min(abs(pane.x), abs(pane.y)) - 0.014)) * smoothstep(8.0, 14.0, half);
    wall = mix(wall, mix(vec3(0.3, 0.52, 0.72), WALL, bars), detail * covered(half * outside(pane, vec2(0.15))));
    var drawn = part(under, half * outside(at - vec2(0.0, 0.5), vec2(0.86, 0.5)), wall, half);
    drawn = part(drawn, half * outside(at - vec2(0.5, 1.55), vec2(0.11, 0.28)), vec3(0.62, 0.45, 0.38), half);
    let gable = max(0.92 - at.y, max(0.8 * (abs(at.x) - 1.08) + 0.6 * (at.y - 0.92), at.y - 1.7));
    let courses = 0.08 * (fract(at.y * 6.5) - 0.5) * smoothstep(10.0, 20.0, half);
    return part(drawn, half * gable, roof_color(roof, luck) * (1.06 - 0.1 * px.x / half + courses), half);
}

fn tower_front(under: vec4<f32>, px: vec2<f32>, half: f32, height: f32, luck: f32) -> vec4<f32> {
    let at = vec2(px.x, -px.y) / half;
    let top = height / half;
    let mast = vec2(at.x - 0.7 * (luck - 0.5), at.y - 1.11 * top);
    let antenna = covered(outside(mast * half, vec2(max(0.03 * half, 0.4), 0.11 * height))) * smoothstep(1.0, 3.0, half);
    let beacon = covered(half * (length(mast - vec2(0.0, 0.11 * top)) - 0.09)) * smoothstep(3.0, 6.0, half);
    let behind = mix(mix(under, vec4(OUTLINE, 1.0), antenna), vec4(0.95, 0.25, 0.2, 1.0), beacon);

    // Three windows to a floor. Once they are under a pixel, their mean colour stays.
    let floors = floor((top - 0.3) / 0.56);
    let grid = vec2(at.x / 0.5 + 1.5, (at.y - 0.16) / 0.56);
    let room = floor(grid);
    let is_window = all(room >= vec2(0.0)) && all(room < vec2(3.0, floors));
    let is_lit = fract(sin(dot(room, vec2(12.99, 7.23)) + 40.0 * luck) * 91.7) < 0.62;
    let window = covered(0.5 * half * outside(fract(grid) - 0.5, vec2(0.29, 0.3))) * f32(is_window);
    let wall = CONCRETE * (0.88 + 0.24 * luck) * (1.0 - 0.1 * at.x);
    let sharp = mix(wall, select(GLASS, LAMP, is_lit), window);
    let face = mix(mix(wall, LAMP, 0.14), sharp, smoothstep(2.0, 4.0, half));
    return part(behind, half * outside(at - vec2(0.0, top / 2.0), vec2(0.95, top / 2.0)), face, half);
}

fn stonework_front(under: vec4<f32>, px: vec2<f32>, half: f32, kind: u32) -> vec4<f32> {
    let at = vec2(px.x, -px.y) / half;
    if kind == SHRINE {
        let pillars = outside(vec2(abs(at.x) - 0.6, at.y - 0.6), vec2(0.13, 0.6));
        let slabs = outside(vec2(at.x, abs(at.y - 0.65) - 0.55), vec2(0.9, 0.1));
        let dome = max(length(at - vec2(0.0, 1.05)) - 0.68, 1.25 - at.y);
        return part(part(under, half * dome, STONE, half), half * min(pillars, slabs), MARBLE, half);
    }
    let column = floor(2.5 * at.x + 2.5);
    let top = 1.8 - 0.33 * column + 0.3 * fract(column * 0.618);
    let window = outside(at - vec2(-0.4, 0.85), vec2(0.12, 0.2));
    return part(under, half * max(outside(at - vec2(0.0, top / 2.0), vec2(0.95, top / 2.0)), -window), STONE, half);
}

fn from_the_front(in: Facade) -> vec4<f32> {
    let px = in.px - vec2(0.0, 0.75 * in.size.z);
    let half = in.size.x;
    let shadow = vec4(0.02, 0.05, 0.1, 1.0) * 0.22 * covered(0.25 * half * (length((px / half - vec2(0.3, -0.06)) / vec2(1.25, 0.27)) - 1.0));
    if in.kind >= RUIN {
        return stonework_front(shadow, px, half, in.kind);
    }
    let tower = tower_front(shadow, px, half, drawn_height(in.size.xyz, true), in.traits.z);
    return mix(house_front(shadow, px, half, in.traits.z, select(ROOF, THATCH, in.kind == HUT)), tower, in.traits.w);
}

@fragment
fn building(in: Facade) -> @location(0) vec4<f32> {
    if scene.is_upright != 0u {
        return from_the_front(in) * in.size.w;
    }
    if in.kind >= RUIN {
        return stonework_from_above(in) * in.size.w;
    }
    if in.kind == HUT {
        return hut_from_above(in) * in.size.w;
    }
    return from_above(in) * in.size.w;
}
