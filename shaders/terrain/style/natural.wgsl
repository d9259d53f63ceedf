// The Natural style: ground and water in the colours that a game would give them.

const ROCK = vec3(0.47, 0.45, 0.38);
const LITTER = vec3(0.37, 0.37, 0.2);
const SHINGLE = vec3(0.6, 0.55, 0.43);
const ICE = vec3(0.86, 0.92, 0.95);

fn water_color(bed: vec3<f32>, depth: f32, is_inland: bool) -> vec3<f32> {
    let shallow = select(vec3(0.2, 0.6, 0.62), vec3(0.2, 0.42, 0.38), is_inland);
    let deep = select(vec3(0.07, 0.24, 0.42), vec3(0.08, 0.25, 0.33), is_inland);
    let body = mix(shallow, deep, depth / (depth + select(9.0, 3.0, is_inland)));
    return mix(body, bed * vec3(0.66, 0.8, 0.78), exp(-1.6 * depth));
}

// The sheets are soil with its share of city, water with its share of ice, the canopy with its cover, and the relief.
fn prepare(at: vec2<i32>, blocks_per_sample: f32) -> Sheets {
    let relief = relief_at(at, blocks_per_sample, 0.15);
    let blend = blend_at(at);
    let weights = blend.dry * blend.dry / dot(blend.dry, blend.dry);
    let is_dry = 1.0 - share_of(blend, weights, WAVES);
    let tint = (rows(TINTS, blend.ids) * weights).rgb;
    // Reds that suit a map glare in sunlight.
    let own = mix(tint, vec3(0.3 * tint.r + 0.7 * tint.g), 0.3 * saturate(4.0 * (tint.r - tint.g) - 0.2));
    // Hollows are lusher and darker than crests. The smallest would make the ground look like felt.
    let hollow = relief.hollow * min(0.25 + blocks_per_sample / 16.0, 1.0);
    let lush = clamp(5.0 * hollow, -0.6, 0.6) * saturate(8.0 * (own.g - own.r) + 0.3) * vec3(-0.09, -0.035, -0.03);
    let soil = mix(SHINGLE, own + lush, is_dry) * (1.0 - clamp(1.7 * hollow, -0.1, 0.22));
    let water = water_color(mix(soil, SHINGLE, 0.7), max(-relief.above_water, 0.0), relief.height > relief.above_water + 0.01);
    let ice = smoothstep(0.35, 0.65, ice_on(blend, relief));
    let canopy = rows(CANOPIES, blend.ids) * weights;
    // Seen from the side, trees hide more ground than they stand on.
    let cover = smoothstep(0.08, 0.6, canopy.a);
    let leaves = with_highlight(canopy.rgb / max(canopy.a, 0.004) * vec3(0.84, 0.8, 0.76), blend);
    return Sheets(vec4(with_highlight(soil, blend), share_of(blend, weights, STREETS)), vec4(with_highlight(mix(water, ICE, ice), blend), ice), vec4(leaves, cover), relief.numbers);
}

// Noise of about ±0.25 that repeats after a power of two of blocks, up to 4,096. It fades once it is finer than pixels.
fn patches(spot: Spot, period: f32) -> f32 {
    let strength = ground.textures * saturate(period / 96.0 / exp2(ground.zoom) - 0.2);
    return (textureSampleLevel(mottling, repeating, in_blocks(spot) / period, 0.0).r - 0.5) * strength;
}

fn material(spot: Spot) -> vec4<f32> {
    let water = sheet_at(sheet1, spot.at);
    let canopy = sheet_at(sheet2, spot.at);
    let relief = sheet_at(sheet3, spot.at);
    let fine = patches(spot, 64.0);
    let middling = patches(spot, 512.0);
    let broad = patches(spot, 4096.0);
    // Noise frays the borders of biomes, which would look airbrushed.
    let frayed = vec2(mottle(Mottle(8.0 * ground.fine.start, 8.0 * ground.fine.per_px, 1.0), spot.px), 3.0 * fine + middling);
    let soil = sheet_at(sheet0, spot.at + clamp(9.0 * frayed * ground.textures, vec2(-1.5), vec2(1.5)));
    let is_snow = smoothstep(0.72, 0.82, soil.b);
    let drier = (0.3 * fine + 0.55 * middling + 0.45 * broad) * (1.0 - 0.85 * is_snow);
    var land = soil.rgb * (1.0 + drier * vec3(0.72, 0.42, 0.3));

    let litter = canopy.a * (1.0 - spot.plant_tint) * smoothstep(-0.06, 0.1, fine + 0.6 * middling) * (1.0 - is_snow) * (1.0 - soil.a);
    land = mix(land, highlighted(LITTER, 0.0) * (1.0 + 0.5 * fine), 0.75 * litter * ground.plants);

    // Coarse samples have gentler slopes than the ground between them.
    let steepness = length(relief.xy) * (1.0 + 0.06 * max(ground.zoom, 0.0)) + 0.3 * fine + 0.4 * middling;
    let bare = smoothstep(0.74, 0.81, steepness - 0.1 * is_snow);
    let warm = saturate(5.0 * (soil.r - soil.g));
    let band = textureSampleLevel(mottling, repeating, vec2(height_at(spot).x / 900.0 + 0.03 * middling, 0.3), 0.0).r - 0.5;
    let strata = band * ground.textures * (1.0 - smoothstep(2.0, 5.0, ground.zoom));
    let rock = mix(ROCK, 0.82 * soil.rgb, 0.7 * warm) * (1.0 + 0.4 * strata + 0.4 * fine + 0.3 * middling);
    let speckle = random(vec2<i32>(in_blocks(spot) / max(4.0, spot.blocks_per_sample)) & vec2(1023), 5u).x - 0.5;
    let woods = saturate(canopy.a * (1.0 + 1.6 * broad + middling)) * spot.plant_tint;
    let crowns = canopy.rgb * (1.0 + 0.5 * speckle * ground.textures * (1.0 - smoothstep(2.0, 6.0, ground.zoom)) + 0.4 * middling);
    land = mix(mix(land, crowns, woods), highlighted(rock, 0.0), bare);
    land = with_roofs(land, spot, soil.a);

    let shore = relief.z * spot.blocks_per_sample;
    let bank = (1.0 - smoothstep(0.3, 1.5, shore + 2.5 * fine)) * (1.0 - is_snow) * (1.0 - smoothstep(0.0, 2.0, ground.zoom));
    land = mix(land, highlighted(SHINGLE, 0.0) * (0.7 + 0.3 * saturate(1.4 * shore) + 0.4 * fine), bank);
    let wet = max(saturate(0.5 - relief.z / spot.samples_per_px), saturate(1.5 * relief.w));
    let stream = mix(water.rgb, vec3(0.19, 0.42, 0.47), saturate(4.0 * relief.w) * saturate(relief.z + 0.5));
    return vec4(mix(land, stream, wet), 1.0 - wet * (1.0 - water.a));
}

fn paint(spot: Spot) -> vec3<f32> {
    let found = material(spot);
    return shaded(found.rgb, light_on(sheet_at(sheet3, spot.at).xy), 0.1 + 0.75 * found.a);
}
