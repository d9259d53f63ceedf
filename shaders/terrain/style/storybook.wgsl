// The Storybook style: the biomes' own colours as a wash on paper, with a drawing for each pattern.

const INK = vec3(0.17, 0.16, 0.22);
const FOAM = vec3(0.93, 0.98, 0.98);
const STREAM = vec3(0.24, 0.6, 0.9);
const LEAF = vec3(0.33, 0.62, 0.36);
const KERB = vec3(0.5, 0.42, 0.34);
const PAVING = vec3(0.95, 0.9, 0.78);
const BEACH = vec3(0.93, 0.85, 0.66);

// The sheets are land, water, the shares of patterns, and the relief. Land's fourth number runs from
// all grain to all streets, and water's tells how much of it is open.
fn prepare(at: vec2<i32>, sample: Sample) -> Sheets {
    let blocks_per_sample = sample.blocks_per_sample;
    let relief = relief_at(at, blocks_per_sample, 1.0);
    let blend = blend_at(at);
    let colors = rows(select(COLORS, TINTS, ground.textures > 0.0), blend.ids);
    // Drawings meet in a narrower band than colours do, or they would lie on top of each other.
    let sharpened = blend.dry * blend.dry / dot(blend.dry, blend.dry);
    var land = mix((colors * blend.dry).rgb, BEACH, share_of(blend, blend.dry, WAVES));
    let waters = select(vec4(0.0), blend.weights, (blend.patterns == vec4(WAVES)) | (blend.paleness > vec4(0.5)));
    var water = ((colors * waters).rgb + 0.02 * STREAM) / (dot(waters, vec4(1.0)) + 0.02);
    let afar = without_latitude(blend, blocks_per_sample);
    land = mix(land, by_height(relief.height, vec3(0.52, 0.74, 0.44), vec3(0.84, 0.78, 0.56), FOAM), afar);
    water = mix(water, mix(vec3(0.36, 0.66, 0.82), vec3(0.18, 0.42, 0.66), sqrt(saturate(-relief.height / deepest()))), afar);
    let ice = ice_on(blend, relief) * (1.0 - afar);
    if ground.ecotones == 0.0 {
        land = colors[0].rgb;
        water = select(water, land, relief.height < relief.above_water + 0.01);
    }
    let paving = 0.5 + 0.5 * (share_of(blend, sharpened, STREETS) - share_of(blend, sharpened, GRAIN));
    let patterns = vec4(woods_around(at, share_of(blend, blend.dry, TUFTS)), share_of(blend, sharpened, BLOTCHES), share_of(blend, sharpened, RIPPLES), share_of(blend, sharpened, STRATA));
    return Sheets(vec4(with_highlight(land, blend), paving), vec4(with_highlight(water, blend), 1.0 - ice), patterns, with_streets(relief.numbers, blend, sample));
}

// Whether a sample is woods, and whether it counts toward that.
fn vote(at: vec2<i32>) -> vec2<f32> {
    let pattern = round(table(TRAITS, word(plane2, at)).x * 255.0);
    return vec2(f32(pattern == TUFTS), select(1.0, 0.15, pattern == STRATA));
}

// A tree is many samples wide, so every ledge of rock in a wood would cut some to shreds.
fn woods_around(at: vec2<i32>, here: f32) -> f32 {
    let straight = vote(at + vec2(3, 0)) + vote(at - vec2(3, 0)) + vote(at + vec2(0, 3)) + vote(at - vec2(0, 3));
    let oblique = vote(at + 2) + vote(at - 2) + vote(at + vec2(2, -2)) + vote(at - vec2(2, -2));
    let votes = straight + oblique + vec2(here, 0.15 + 0.85 * here);
    return votes.x / votes.y;
}

// Drawings need room: from afar, biomes are smaller than they are.
fn drawn() -> f32 {
    return ground.textures * smoothstep(7.2, 8.6, continent_log_px());
}

// Hillshade in steps: one pale wash and two dark ones, and none on gentle ground.
fn brushed(light: f32) -> f32 {
    let washes = 0.26 * smoothstep(1.12, 1.2, light) - 0.27 * (2.0 - smoothstep(0.72, 0.8, light) - smoothstep(0.42, 0.5, light));
    return mix(light, 1.0 + washes, 0.7 * ground.textures);
}

fn land_at(spot: Spot, relief: vec4<f32>, height: vec2<f32>, mottled: f32) -> vec3<f32> {
    let at = biome_place(spot);
    let wash = sheet_at(sheet0, at);
    let shares = sheet_at(sheet2, at) * drawn();
    let streets = saturate(2.0 * wash.a - 1.0) * drawn();
    let grain = saturate(1.0 - 2.0 * wash.a) * drawn();
    // Close up, the real trees take over.
    let woods = shares.x * max(spot.plant_tint, 1.0 - ground.plants) * smoothstep(1.0, 5.0, relief.z / spot.samples_per_px);

    let fine = grid_of(spot, 5, false);
    let coarse = grid_of(spot, 5, true);
    let leaves = mix(wash.rgb, LEAF * select(1.0, 0.4, ground.highlight >= 0), 0.45);
    let reach = vec2(9.5);
    let trees = array(glyph(fine, 0.0, reach), glyph(coarse, 0.0, reach), glyph(fine, 1.0, reach), glyph(coarse, 1.0, reach), glyph(fine, 2.0, reach), glyph(coarse, 2.0, reach));
    let dunes = max(dune(glyph(fine, 0.0, vec2(13.0, 7.0))), dune(glyph(coarse, 0.0, vec2(13.0, 7.0))));
    let blotch = smoothstep(0.006, 0.012, mottled) - smoothstep(0.014, 0.02, -mottled);
    // A second coat of paint is richer, and not just darker.
    let coat = 1.0 + blotch * (shares.y + shares.x - woods) * vec3(0.05, 0.03, 0.1);
    var tone = 0.6 * mottled;
    tone -= 0.42 * shares.y * max(blades(trees[0]), blades(trees[1]));
    tone -= 0.24 * (grain + 0.4 * shares.z) * max(stipple(grid_of(spot, 3, false)), stipple(grid_of(spot, 3, true)));
    tone -= 0.36 * shares.z * dunes;
    tone += 0.3 * shares.w * (strata(height, lattice(spot, 4, false)) + strata(height, lattice(spot, 4, true)));

    let rock = rock_at(spot, relief.xy, height.x, 2.0 * mottled, 1.0 - woods);
    tone += 0.1 * rock.tone - 0.4 * rock.shadow;

    var land = with_roofs(toned(sward(wash.rgb, 6.0 * mottled, 0.75 - 0.45 * smoothstep(0.0, 3.0, ground.zoom)) * coat, tone), spot, saturate(2.0 * wash.a - 1.0)) * (1.0 - 0.16 * contour(height) * (1.0 - shares.w) * (1.0 - streets));
    land = paved(land, street_at(relief, spot), KERB, toned(PAVING, 0.3 * cobbles(spot)));
    // Drawings stand on the shaded ground and take only some of its light.
    let light = brushed(light_on(rock.slope));
    land = shaded(land, light, 0.5 * (1.0 - streets));
    land = tuft(tuft(land, leaves, trees[0], woods), leaves, trees[1], woods);
    land = tuft(tuft(land, leaves, trees[2], woods), leaves, trees[3], woods);
    land = tuft(tuft(land, leaves, trees[4], woods), leaves, trees[5], woods);
    return shaded(land, light, 0.15);
}

fn water_at(spot: Spot, shore_px: f32, height: vec2<f32>, mottled: f32) -> vec3<f32> {
    let wash = sheet_at(sheet1, biome_place(spot));
    let open = wash.a * drawn() * select(1.0, 0.3, ground.highlight >= 0);
    let deep = sqrt(saturate(-height.x / deepest()));
    let clear = smoothstep(5.0, 14.0, -shore_px);
    let density = mix(0.42, 0.25, deep);
    let waves = max(wave(glyph(grid_of(spot, 5, false), 1.0, vec2(13.0, 4.0)), density), wave(glyph(grid_of(spot, 5, true), 1.0, vec2(13.0, 4.0)), density));
    // Surf follows the shore, and swells with time.
    let swell = sin(TAU * ground.seconds / 5.0 + 90.0 * mottled);
    let shallows = 1.0 - smoothstep(0.0, 1.0, -height.x / min(0.9 * exp2(0.8 * ground.zoom), 0.015 * deepest()));
    let surf = 0.45 * (1.0 - smoothstep(1.2, 2.8, -shore_px - 0.6 * swell)) + 0.2 * shallows;
    let foam = max(waves * clear * mix(0.8, 0.42, deep), surf * select(0.0, 1.0, height.x < 0.5));
    return mix(toned(wash.rgb, 0.6 * mottled), FOAM, foam * open);
}

fn paint(spot: Spot) -> vec3<f32> {
    let relief = sheet_at(sheet3, spot.at);
    let height = height_at(spot);
    let mottled = clouds(spot);
    let shore_px = relief.z / spot.samples_per_px;
    let land = mix(land_at(spot, relief, height, mottled), STREAM * select(0.9, 0.3, ground.highlight >= 0), river_cover(relief));
    let color = mix(land, water_at(spot, shore_px, height, mottled), saturate(0.5 - shore_px));
    let ink = 0.72 * stroke(shore_px - 0.1, mix(1.4, 0.9, smoothstep(1.0, 6.0, ground.zoom))) * ground.textures * smoothstep(4.0, 8.0, continent_log_px());
    return mix(color, INK, ink);
}

fn moves(spot: Spot) -> bool {
    return sheet_at(sheet3, spot.at).z < 0.0 && sheet_at(sheet1, spot.at).a * drawn() > 0.1;
}
