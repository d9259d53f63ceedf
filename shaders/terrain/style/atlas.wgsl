// The Atlas style: shaded relief in the soft tints of a printed atlas.
// `plane5` is temperature and `plane6` humidity.

const RIVER = vec3(0.3, 0.55, 0.76);
const SHORE_LINE = vec3(0.25, 0.42, 0.56);
const ICE = vec3(0.89, 0.945, 0.965);
const KERB = vec3(0.62, 0.55, 0.46);
const PAVING = vec3(0.99, 0.97, 0.92);
const CONTOUR = vec3(0.62, 0.47, 0.33);

fn rgb(red: f32, green: f32, blue: f32) -> vec3<f32> {
    return vec3(red, green, blue) / 255.0;
}

fn between(low: f32, high: f32, value: f32) -> f32 {
    return saturate((value - low) / (high - low));
}

// Lowlands take their colour from the climate, and all converge on the way up.
fn land_tint(height: f32, temperature: f32, humidity: f32) -> vec3<f32> {
    let warmth = smoothstep(0.25, 0.75, temperature);
    let arid = mix(rgb(200.0, 198.0, 170.0), rgb(234.0, 212.0, 164.0), warmth);
    let humid = mix(rgb(142.0, 176.0, 150.0), rgb(128.0, 176.0, 118.0), warmth);
    let up = height / highest();
    var color = mix(arid, humid, smoothstep(0.15, 0.62, humidity));
    color = mix(color, rgb(216.0, 210.0, 162.0), 0.8 * between(0.0, 0.26, up));
    color = mix(color, rgb(212.0, 186.0, 150.0), between(0.22, 0.48, up));
    color = mix(color, rgb(196.0, 182.0, 170.0), between(0.48, 0.7, up));
    color = mix(color, rgb(232.0, 230.0, 228.0), between(0.7, 0.95, up));
    return mix(color, rgb(236.0, 240.0, 242.0), 0.85 * (1.0 - smoothstep(0.04, 0.22, temperature)));
}

fn water_tint(depth: f32) -> vec3<f32> {
    let down = sqrt(max(depth, 0.0) / deepest());
    var color = mix(rgb(190.0, 224.0, 228.0), rgb(160.0, 206.0, 222.0), between(0.0, 0.14, down));
    color = mix(color, rgb(128.0, 182.0, 212.0), between(0.14, 0.36, down));
    color = mix(color, rgb(104.0, 158.0, 200.0), between(0.36, 0.7, down));
    return mix(color, rgb(80.0, 128.0, 180.0), between(0.7, 1.0, down));
}

// What turns the sea's even shading into the bands of a printed chart.
fn banding(height: vec2<f32>) -> vec3<f32> {
    let depth = max(-height.x, 1e-3);
    let band = 7.0 * sqrt(depth / deepest());
    let band_px = 2.0 * depth / (band * height.y);
    let stepped = floor(band) + saturate((fract(band) - 1.0) * band_px + 1.0) + 0.5;
    return water_tint(stepped * stepped / 49.0 * deepest()) - water_tint(depth);
}

// The sheets are land, water, the canopy with its cover, and the relief. Land's fourth number runs
// from all rugged to all city, and water's is its share of open sea.
fn prepare(at: vec2<i32>, sample: Sample) -> Sheets {
    let blocks_per_sample = sample.blocks_per_sample;
    let relief = relief_at(at, blocks_per_sample, 0.3);
    let blend = blend_at(at);
    let climate = vec2<f32>(vec2(word(plane5, at), word(plane6, at))) / 65536.0;
    let city = share_of(blend, blend.dry, STREETS);
    // A designer's colours meet in a narrow band, since their mixtures are mud.
    let sharpened = blend.dry * blend.dry / dot(blend.dry, blend.dry);
    let tint = rows(TINTS, blend.ids) * mix(blend.dry, sharpened, dot(blend.dry, blend.chosen));
    let afar = without_latitude(blend, blocks_per_sample);
    // A beach is as wide as a line from afar, so only close views show biomes strongly.
    let strength = mix(0.62, 0.4, between(1.0, 7.0, log2(blocks_per_sample)));
    let is_dry = 1.0 - share_of(blend, blend.dry, WAVES);
    var land = mix(land_tint(relief.height, climate.x, climate.y), tint.rgb, mix(strength, 1.0, max(tint.a, city)) * is_dry);
    land = mix(land, land_tint(1.5 * relief.height, 0.6, climate.y + 0.08), afar);

    let is_inland = relief.height > relief.above_water + 0.01;
    let depth = -relief.above_water;
    let fresh = mix(rgb(150.0, 198.0, 220.0), rgb(104.0, 164.0, 206.0), saturate(sqrt(max(depth, 0.0) / 12.0)));
    let ice = ice_on(blend, relief) * (1.0 - afar);
    let open_sea = select(1.0 - ice, 0.0, is_inland || ground.highlight >= 0) * ground.ecotones;
    // A river takes on the sea's colour as it comes down to its level.
    let freshness = select(0.0, saturate((relief.height + depth) / 1.5), is_inland);
    var water = mix(with_chosen_water(mix(water_tint(depth), fresh, freshness), blend), ICE, 0.85 * ice);
    if ground.ecotones == 0.0 {
        land = table(COLORS, blend.ids.x).rgb;
        water = select(land, RIVER, is_inland && blend.patterns.x != WAVES);
    }
    let dimming = occlusion(relief, blocks_per_sample);
    let canopy = rows(CANOPIES, blend.ids) * sharpened;
    // Few plants hold on to cliffs.
    let cover = canopy.a * (1.0 - smoothstep(0.6, 1.1, length(relief.numbers.xy))) * (1.0 - afar);
    let leaves = with_highlight(with_chosen_leaves(canopy.rgb / max(canopy.a, 0.004), tint.rgb, blend, blocks_per_sample), blend);
    return Sheets(vec4(with_highlight(land * dimming, blend), 0.5 + 0.5 * mix(-relief.ruggedness, 1.0, city)), vec4(with_highlight(water, blend), open_sea), vec4(leaves, cover), with_streets(relief.numbers, blend, sample));
}

// A finer grain than the clouds', for crowns from afar and for soil close up.
fn tooth(spot: Spot) -> f32 {
    let fine = Mottle(4.0 * ground.fine.start, 4.0 * ground.fine.per_px, ground.fine.strength);
    let coarse = Mottle(4.0 * ground.coarse.start, 4.0 * ground.coarse.per_px, ground.coarse.strength);
    return mottle(fine, spot.px) + mottle(coarse, spot.px);
}

fn paint(spot: Spot) -> vec3<f32> {
    let at = biome_place(spot);
    let bare = sheet_at(sheet0, at);
    let city = saturate(2.0 * bare.a - 1.0);
    let canopy = sheet_at(sheet2, at);
    let relief = sheet_at(sheet3, spot.at);
    let height = height_at(spot);
    let grain = tooth(spot);
    let rock = rock_at(spot, relief.xy, height.x, 5.0 * grain, 1.0 - canopy.a * spot.plant_tint);
    let light = light_on(rock.slope);
    let line = contour(height);
    let mottled = clouds(spot);

    // Woods are as dark as their trees where they turn into them, and paler from afar.
    let woods = canopy.a * max(spot.plant_tint, 0.25 * ground.plants) * mix(1.0, 0.4, smoothstep(0.8, 4.5, ground.zoom));
    let litter = canopy.a * (1.0 - spot.plant_tint) * ground.plants * greenness(bare.rgb) * smoothstep(0.0, 0.025, 0.4 * mottled - grain);
    let soil = sward(bare.rgb, 4.0 * mottled + 2.0 * grain, 0.36 * (1.0 - smoothstep(2.0, 5.0, ground.zoom))) * (1.0 + litter * vec3(0.16, -0.08, -0.1));
    var land = toned(mix(soil, canopy.rgb, woods), mottled * (0.45 + woods) + grain * (2.2 * woods + 0.9 - 0.9 * smoothstep(-2.0, 1.0, ground.zoom)));
    land *= 1.0 + 0.1 * rock.tone - 0.4 * rock.shadow;
    let street = street_at(relief, spot);
    land = shaded(paved(with_roofs(land, spot, city), street, KERB, PAVING), light, mix(0.85, 1.1, saturate(2.0 * height.x / highest())) * (1.0 - 0.6 * city));
    land *= mix(vec3(1.0), CONTOUR, 0.5 * line * (1.0 - abs(2.0 * bare.a - 1.0)));

    let shore_px = relief.z / spot.samples_per_px;
    let sea = sheet_at(sheet1, at);
    let banded = sea.rgb + 0.7 * sea.a * ground.textures * banding(height);
    var water = shaded(toned(banded, 0.12 * mottled), light, 0.1);
    water *= 1.0 - 0.07 * line * select(0.0, 1.0, height.x < 0.0);
    let dimmed = select(1.0, 0.3, ground.highlight >= 0);
    let color = mix(mix(land, RIVER * dimmed, river_cover(relief)), water, saturate(0.5 - shore_px));
    let ink = 0.72 * stroke(shore_px + 0.3, 1.0) * ground.textures * smoothstep(4.0, 8.0, continent_log_px());
    return mix(color, SHORE_LINE * dimmed, ink);
}
