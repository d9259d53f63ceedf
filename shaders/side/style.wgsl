// Paints the side world. `plane0` holds blocks, and `plane1` the looks of src/side/ground.rs.
// Table 0 holds each block's material, and table 1 each biome's foliage and frost. The first
// number is log2 of the blocks in a tier.

const AIR = 0i;
const WATER = 1i;
const LAVA = 2i;
const GRASS = 3i;
const FLOWER = 4i;
const REED = 5i;
const SHRUB = 6i;
const TOADSTOOL = 7i;
const SHARD = 8i;
const VINE = 9i;
const LEAVES = 10i;
const KELP = 11i;
const CLOUD = 12i;
const STORM_CLOUD = 13i;
const PORTAL = 14i;
const STONE = 16i;
const DIRT = 17i;
const DIAMOND = 21i;
const WOOD = 22i;
const SLATE = 24i;
const GRAVEL = 27i;
const FAR_ROCK = 253i;
const FAR_HILLS = 254i;

// Every motion repeats a whole number of times before the clock starts again.
const RADIANS_PER_BEAT = 0.6283185;
const SHADOW = vec3(0.62, 0.6, 0.72);

struct Look {
    wall: i32,
    density: f32,
    // The depth in ground or fluid; in the open, the nearness of the horizon.
    shade: f32,
    foliage: vec4<f32>,
    is_open: bool,
}

fn paint(spot: Spot) -> vec3<f32> {
    let at = vec2<i32>(spot.at);
    let id = word(plane0, at);
    let around = neighbours(at);
    let packed = word(plane1, at);
    let wall = packed & 255;
    let look = Look(wall, f32((packed >> 8u) & 255) / 255.0, f32((packed >> 16u) & 255) / 255.0, table(1, packed >> 24u), wall == AIR || wall >= FAR_ROCK);

    let block_px = 1.0 / (spot.samples_per_px * spot.blocks_per_sample);
    let detail = ground.textures * smoothstep(2.5, 6.0, block_px);
    let inside = fract(spot.at);
    let block = (spot.first + at) & vec2(0xFFFF);
    let inside_texel = vec2<i32>(inside * 8.0);
    let texel = Texel(block, inside_texel, random(block, 0u), random(block * 4 + (inside_texel >> vec2(1u)), 1u));
    // How near the pixel is to the block's left, right, top and bottom sides.
    let nearness = mix(vec4(0.5), vec4(1.0 - inside.x, inside.x, 1.0 - inside.y, inside.y), smoothstep(1.5, 3.0, block_px));
    let is_solid = around >= vec4(STONE);

    let own = color_of(id);
    let material = table(0, id);
    let light = mix(vec3(1.0), SHADOW, select(smoothstep(0.0, 0.9, look.shade), 0.0, look.is_open));
    let plain = color_of(select(look.wall, AIR, look.is_open));
    let mist = clouds(spot);
    let back = backdrop(look, plain, light, mist, texel, dot(select(vec4(0.0), nearness, is_solid), vec4(1.0, 1.0, 1.3, 0.7)));
    let ripple = place_of(texel, inside);
    let sea = water(look, back, ripple, around.z < STONE && around.z != WATER && around.z != KELP, nearness.z, block_px);

    var color = select(own, look.foliage.rgb, id == LEAVES || id == GRASS);
    let speckle = (texel.block_dice.w - 0.5) * 0.13 * ground.textures * smoothstep(0.3, 1.5, block_px);
    color *= 1.0 + material.y * (speckle + detail * pattern_tone(i32(material.x * 255.0 + 0.5), texel));
    color = faced(color, id, around, nearness, look, texel, block_px);
    color *= mix(light, vec3(1.0), material.z);

    // Far out, a tuft is as much of its colour as it would cover.
    let parts = sprig(id, texel);
    let stem = select(color, look.foliage.rgb * light, id == FLOWER);
    let behind = select(back, sea, id == KELP);
    let tuft = mix(mix(behind, color, 0.7), select(select(behind, stem, parts.x), color, parts.y), detail);
    color = select(color, tuft, (id >= GRASS && id <= VINE) || id == KELP);
    color = select(color, own * mix(vec3(1.04), vec3(0.76, 0.84, 0.96), look.shade * look.shade), id == CLOUD || id == STORM_CLOUD);
    color = select(color, fire(own, ripple, look.shade), id == LAVA);
    color = select(color, own * (1.0 + 0.3 * swirl(ripple * 2.0)), id == PORTAL);
    color = select(select(color, sea, id == WATER), back, id == AIR);
    color += glint(id, around, texel.block, inside, block_px);
    color = from_afar(color, select(own, plain, id == AIR), id, look, mist);
    return select(color, highlighted(color, f32(id == ground.highlight)), ground.highlight >= 0);
}

// Tiers of sky and rock that are only a few dozen pixels tall would show as stripes. So both sink into
// one dusk, in which the colourful places shine: woods, deserts, seas, ice, crystal and lava.
fn from_afar(color: vec3<f32>, own: vec3<f32>, id: i32, look: Look, mist: f32) -> vec3<f32> {
    let log_tier_px = ground.numbers[0].x - ground.zoom;
    let dusk = ground.mean.rgb * vec3(0.4, 0.38, 0.5) * (1.0 + 8.0 * mist);
    let vivid = saturate(4.0 * (max(own.r, max(own.g, own.b)) - min(own.r, min(own.g, own.b))) - 0.3);
    // Seas lie in long level lines, so they shine less.
    let shine = mix(0.3, select(0.9, 0.4, id == WATER), vivid);
    let seen = select(id, look.wall, id == AIR);
    let is_common = (id == AIR && look.is_open) || seen == STONE || (seen >= SLATE && seen <= GRAVEL);
    return mix(mix(dusk, own, select(shine, 0.08, is_common)), color, max(smoothstep(5.0, 5.8, log_tier_px), 1.0 - ground.textures));
}

fn moves(spot: Spot) -> bool {
    let id = word(plane0, vec2<i32>(spot.at));
    return spot.samples_per_px * spot.blocks_per_sample < 1.5 && (id == WATER || id == LAVA || id == PORTAL || id == DIAMOND);
}

// To the left, to the right, above and below.
fn neighbours(at: vec2<i32>) -> vec4<i32> {
    return vec4(word(plane0, at - vec2(1, 0)), word(plane0, at + vec2(1, 0)), word(plane0, at - vec2(0, 1)), word(plane0, at + vec2(0, 1)));
}

// The sky, which pales toward a horizon and darkens into caverns, or else the wall of a cave.
fn backdrop(look: Look, plain: vec3<f32>, light: vec3<f32>, mist: f32, texel: Texel, occlusion: f32) -> vec3<f32> {
    let gloom = smoothstep(0.55, 1.0, look.density + (texel.dice.z - 0.5) / 255.0);
    let high = plain * mix(vec3(0.5, 0.66, 0.94), vec3(0.86, 0.93, 1.0), smoothstep(0.0, 0.45, look.density));
    let day = mix(high, vec3(0.93, 0.96, 0.97), 0.72 * look.shade * look.shade);
    let dusk = mix(vec3(0.1, 0.2, 0.46), vec3(0.3, 0.56, 0.76), look.shade * look.shade);
    let sky = mix(day, dusk, gloom) + 0.15 * mist;
    let hills = select(0.0, select(0.24, 0.5, look.wall > FAR_HILLS), look.wall >= FAR_HILLS) * min(1.0, 1.6 * look.shade);
    let open = mix(sky, mix(vec3(0.24, 0.48, 0.74), vec3(0.42, 0.7, 0.8), look.shade * look.shade) * (1.0 - 0.6 * gloom), hills);
    let distant = mix(sky, vec3(0.22, 0.23, 0.36), 0.7);
    // Far out, caves would be specks, so they fade into their rock.
    let dimming = mix(0.27, 0.75, smoothstep(2.0, 5.0, ground.zoom));
    let mottled = 1.0 + 2.5 * mist + 0.12 * ground.textures * (texel.block_dice.w - 0.5);
    let wall = (plain * mix(light, vec3(1.1), table(0, look.wall).z) * dimming * mottled + vec3(0.025, 0.025, 0.06)) * (1.0 - 0.25 * min(occlusion, 1.5));
    return select(wall, select(open, distant, look.wall == FAR_ROCK), look.is_open);
}

// Lights the faces of a block that meet open space, and gives dirt its turf and trees their frost.
fn faced(color: vec3<f32>, id: i32, around: vec4<i32>, nearness: vec4<f32>, look: Look, texel: Texel, block_px: f32) -> vec3<f32> {
    let is_open = around < vec4(select(STONE, LEAVES, id < STONE || id == WOOD));
    let faces = select(vec4(0.0), nearness * nearness * 2.0, is_open);
    let snow = vec3(0.94, 0.97, 1.0);
    let is_frosted = texel.block_dice.x < 1.1 * look.foliage.a;
    let turf = select(look.foliage.rgb * 1.05, snow, look.foliage.a > 0.5);
    let fringe = select(1.0, step(0.3 + 0.25 * texel.dice.y, nearness.z), block_px > 3.0);
    let is_topped = is_open.z && around.z != WATER && ((id == DIRT && (look.is_open || look.shade < 0.05)) || (id == LEAVES && is_frosted));
    let topped = mix(color, select(turf, snow, id == LEAVES), select(0.0, fringe, is_topped));
    let strength = select(1.0, 0.5, block_px < 0.75);
    return topped * (1.0 + strength * dot(faces, vec4(0.1, -0.08, 0.2, -0.24)) + select(0.0, 0.3 * look.shade, any(is_open) && !look.is_open));
}

// A place in blocks that repeats every 256, as waves need.
fn place_of(texel: Texel, inside: vec2<f32>) -> vec2<f32> {
    return (vec2<f32>(texel.block & vec2(255)) + inside) * (6.283185 / 256.0);
}

// Crossing waves from -1 to 1.
fn swirl(place: vec2<f32>) -> f32 {
    let time = ground.seconds * RADIANS_PER_BEAT;
    return sin(19.0 * place.x + 2.0 * sin(23.0 * place.y + time) + time) * sin(31.0 * place.y - 7.0 * place.x - 2.0 * time);
}

fn water(look: Look, back: vec3<f32>, place: vec2<f32>, is_surface: bool, near_top: f32, block_px: f32) -> vec3<f32> {
    let base = color_of(WATER);
    let body = mix(base * vec3(1.25, 1.3, 1.08), base * vec3(0.22, 0.3, 0.5), smoothstep(-0.1, 0.7, look.shade));
    let slant = place.x + 1.2 * look.shade;
    let time = ground.seconds * RADIANS_PER_BEAT;
    let shafts = sin(4.0 * slant + time) * sin(11.0 * slant - time) * max(0.0, 1.0 - 2.4 * look.shade);
    let lit = body * (1.0 + select(0.0, 0.09, look.is_open) * ground.textures * shafts * smoothstep(0.6, 1.0, block_px));
    let foam = select(0.0, 0.75 * near_top, is_surface);
    return mix(mix(lit, back, select(0.18, 0.06, look.is_open)), vec3(0.88, 0.97, 1.0), foam);
}

fn fire(base: vec3<f32>, place: vec2<f32>, depth: f32) -> vec3<f32> {
    let heat = 0.22 * ground.textures * swirl(place) + 0.45 - 5.0 * min(depth, 0.12);
    return base + heat * vec3(0.3, 0.6, 0.3);
}

// A diamond flashes a star of light, which reaches across the four blocks around it.
fn glint(id: i32, around: vec4<i32>, block: vec2<i32>, inside: vec2<f32>, block_px: f32) -> vec3<f32> {
    let beside = around == vec4(DIAMOND);
    let toward = select(vec2(i32(beside.y) - i32(beside.x), i32(beside.w) - i32(beside.z)), vec2(0), id == DIAMOND);
    let dice = random((block + toward) & vec2(0xFFFF), 4u);
    let flash = pow(0.5 + 0.5 * sin(ground.seconds * RADIANS_PER_BEAT * floor(2.0 + 3.0 * dice.x) + 6.3 * dice.y), 3.0);
    let offset = abs(mix(vec2(0.5), inside, smoothstep(1.5, 3.0, block_px)) - 0.5 - vec2<f32>(toward));
    let reach = 1.0 - max(offset.x, offset.y) / 1.5;
    let ray = saturate(1.0 - min(offset.x, offset.y) / (0.05 + 0.3 * reach)) * sqrt(saturate(reach));
    let is_near = (id == DIAMOND || any(beside)) && block_px > 0.75;
    return select(0.0, ray * (0.3 + 0.8 * flash), is_near) * vec3(0.7, 1.0, 1.0);
}
