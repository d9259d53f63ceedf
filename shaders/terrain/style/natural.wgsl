// The Natural style: ground and water in the colours that a game would give them.

const ROCK = vec3(0.47, 0.45, 0.38);
const KERB = vec3(0.43, 0.4, 0.35);
const PAVING = vec3(0.62, 0.58, 0.51);
const SHINGLE = vec3(0.6, 0.55, 0.43);
const ICE = vec3(0.86, 0.92, 0.95);

fn water_color(bed: vec3<f32>, depth: f32, is_inland: bool) -> vec3<f32> {
    let shallow = select(vec3(0.2, 0.6, 0.62), vec3(0.2, 0.42, 0.38), is_inland);
    let deep = select(vec3(0.07, 0.24, 0.42), vec3(0.08, 0.25, 0.33), is_inland);
    let body = mix(shallow, deep, depth / (depth + select(9.0, 3.0, is_inland)));
    return mix(body, bed * vec3(0.66, 0.8, 0.78), exp(-1.6 * depth));
}

// The sheets are soil with its share of city, water with its share of ice, the canopy with its cover, and the relief.
fn prepare(at: vec2<i32>, sample: Sample) -> Sheets {
    let blocks_per_sample = sample.blocks_per_sample;
    let relief = relief_at(at, blocks_per_sample, 0.15);
    let blend = blend_at(at);
    let weights = blend.dry * blend.dry / dot(blend.dry, blend.dry);
    let is_dry = 1.0 - share_of(blend, weights, WAVES);
    let afar = without_latitude(blend, blocks_per_sample);
    let own = mix((rows(TINTS, blend.ids) * weights).rgb, by_height(relief.height, vec3(0.3, 0.45, 0.22), vec3(0.58, 0.55, 0.38), ICE), afar);
    // Hollows are lusher and darker than crests. The smallest would make the ground look like felt.
    let hollow = relief.hollow * min(0.25 + blocks_per_sample / 16.0, 1.0);
    let lush = clamp(5.0 * hollow, -0.6, 0.6) * saturate(8.0 * (own.g - own.r) + 0.3) * vec3(-0.09, -0.035, -0.03);
    let soil = mix(SHINGLE, own + lush, is_dry) * (1.0 - clamp(1.7 * hollow, -0.1, 0.22));
    let water = with_chosen_water(water_color(mix(soil, SHINGLE, 0.7), max(-relief.above_water, 0.0), relief.height > relief.above_water + 0.01), blend);
    let ice = smoothstep(0.35, 0.65, ice_on(blend, relief)) * (1.0 - afar);
    let canopy = rows(CANOPIES, blend.ids) * weights;
    // Seen from the side, trees hide more ground than they stand on.
    let cover = smoothstep(0.08, 0.6, canopy.a) * (1.0 - afar);
    let leaves = with_highlight(with_chosen_leaves(canopy.rgb / max(canopy.a, 0.004) * vec3(0.84, 0.8, 0.76), own, blend, blocks_per_sample), blend);
    return Sheets(vec4(with_highlight(soil, blend), share_of(blend, weights, STREETS)), vec4(with_highlight(mix(water, ICE, ice), blend), ice), vec4(leaves, cover), with_streets(relief.numbers, blend, sample));
}

fn ground_with(spot: Spot, relief: vec4<f32>, height: f32, rock: Rock) -> vec4<f32> {
    let water = sheet_at(sheet1, spot.at);
    let canopy = sheet_at(sheet2, spot.at);
    let fine = patches(spot, 64.0);
    let middling = patches(spot, 512.0);
    let broad = patches(spot, 4096.0);
    // Noise frays the borders of biomes, which would look airbrushed.
    let frayed = vec2(mottle(Mottle(8.0 * ground.fine.start, 8.0 * ground.fine.per_px, 1.0), spot.px), 3.0 * fine + middling);
    let soil = sheet_at(sheet0, spot.at + clamp(9.0 * frayed * ground.textures, vec2(-1.5), vec2(1.5)));
    let is_snow = smoothstep(0.72, 0.82, soil.b);
    let drier = (0.3 * fine + 0.55 * middling + 0.45 * broad) * (1.0 - 0.85 * is_snow);
    var land = sward(soil.rgb, 0.35 * fine + 0.7 * middling + 0.6 * broad, 1.0) * (1.0 + drier * vec3(0.5, 0.36, 0.26));

    let litter = canopy.a * (1.0 - spot.plant_tint) * greenness(soil.rgb) * (1.0 - soil.a);
    land = mix(land, forest_floor(soil.rgb, fine, middling), 0.85 * litter * ground.plants * ground.textures);

    // Coarse samples have gentler slopes than the ground between them.
    let steepness = length(relief.xy) * (1.0 + 0.06 * max(ground.zoom, 0.0)) + 0.3 * fine + 0.4 * middling + 0.16 * rock.tone;
    let bare = smoothstep(0.74, 0.81, steepness - 0.1 * is_snow);
    let warm = saturate(5.0 * (soil.r - soil.g));
    let band = textureSampleLevel(mottling, repeating, vec2(height / 900.0 + 0.03 * middling, 0.3), 0.0).r - 0.5;
    let strata = band * ground.textures * (1.0 - smoothstep(2.0, 5.0, ground.zoom));
    let stone = mix(ROCK, 0.82 * soil.rgb, 0.7 * warm) * (1.0 + 0.22 * rock.tone - 0.55 * rock.shadow + 0.4 * strata + 0.4 * fine + 0.3 * middling);
    let speckle = random(vec2<i32>(in_blocks(spot) / max(4.0, spot.blocks_per_sample)) & vec2(1023), 5u).x - 0.5;
    let woods = saturate(canopy.a * (1.0 + 1.6 * broad + middling)) * spot.plant_tint;
    let crowns = sward(canopy.rgb, broad - 0.8 * middling, 0.8) * (1.0 + 0.5 * speckle * ground.textures * (1.0 - smoothstep(2.0, 6.0, ground.zoom)) + 0.4 * middling);
    land = mix(mix(land, crowns, woods), highlighted(stone, 0.0), bare);
    land = paved(with_roofs(land, spot, soil.a), street_at(relief, spot), KERB, PAVING * (1.0 + 0.3 * fine));

    let shore = relief.z * spot.blocks_per_sample;
    let bank = (1.0 - smoothstep(0.3, 1.5, shore + 2.5 * fine)) * (1.0 - is_snow) * (1.0 - smoothstep(0.0, 2.0, ground.zoom));
    land = mix(land, highlighted(SHINGLE, 0.0) * (0.7 + 0.3 * saturate(1.4 * shore) + 0.4 * fine), bank);
    let wet = max(saturate(0.5 - relief.z / spot.samples_per_px), saturate(1.5 * relief.w));
    let stream = mix(water.rgb, vec3(0.19, 0.42, 0.47), saturate(4.0 * relief.w) * saturate(relief.z + 0.5));
    return vec4(mix(land, stream, wet), 1.0 - wet * (1.0 - water.a));
}

// A tilted view breaks up its rock itself, since a picture from above would be stretched down the cliffs.
fn material(spot: Spot) -> vec4<f32> {
    return ground_with(spot, sheet_at(sheet3, spot.at), height_at(spot).x, Rock());
}

fn paint(spot: Spot) -> vec3<f32> {
    let relief = sheet_at(sheet3, spot.at);
    let height = height_at(spot).x;
    let rock = rock_at(spot, relief.xy, height, patches(spot, 64.0) + 0.8 * patches(spot, 512.0), 1.0);
    let found = ground_with(spot, relief, height, rock);
    return shaded(found.rgb, light_on(rock.slope), 0.1 + 0.75 * found.a);
}
