// Buildings and bridges. Their windows, doors and tiles are drawn in metres, so they fit any size.

const WALL = 2.0;
const WALL_WITH_DOOR = 3.0;
const ROOF = 4.0;
const PLANKS = 5.0;

struct Building {
    @builtin(position) position: vec4<f32>,
    @location(0) shaded: vec3<f32>,
    @location(1) sunny: vec3<f32>,
    @location(2) shadow: vec3<f32>,
    // Metres along its face from the middle, and up from the foot.
    @location(3) on_face: vec2<f32>,
    // Half of a wall's width, its height, the part, and how much of the pattern the haze leaves.
    @location(4) @interpolate(flat) face: vec4<f32>,
}

@vertex
fn place_building(corner: Corner, thing: Thing) -> Building {
    let foot = local_of(thing.place.xyz);
    let luck = luck_at(thing);
    let grown = scale_of(thing, length(foot), scene.plant_limit, luck);
    let out = model(corner, thing, offset_of(corner, thing, grown), 1.0, 0.05);
    let metres = corner.position * thing.size.xyz;
    let along = select(dot(metres.xz, normalize(vec2(corner.normal.z, -corner.normal.x))), metres.x, corner.normal.y > 0.99);
    let top = thing.size.y * select(0.56, 0.9, thing.size.y > 14.0);
    let tone = select(vec3(1.0), 1.0 - 0.16 * luck.w * vec3(0.3, 0.7, 1.3), corner.part == WALL || corner.part == WALL_WITH_DOOR);
    let face = vec4(abs(along), top, corner.part, haze_before(foot).a);
    return Building(out.position, out.shaded.rgb * tone, out.sunny * tone, out.shadow, vec2(along, metres.y), face);
}

@vertex
fn place_building_caster(corner: Corner, thing: Thing) -> @builtin(position) vec4<f32> {
    return vec4(shadow_place(local_of(thing.place.xyz) + offset_of(corner, thing, 1.0)), 1.0);
}

// How much of a pixel, `blur` metres wide, lies within `half` of zero.
fn inside(offset: vec2<f32>, half: vec2<f32>, blur: f32) -> f32 {
    let cover = saturate((half - abs(offset)) / blur + 0.5) * min(2.0 * half / blur, vec2(1.0));
    return cover.x * cover.y;
}

// What a wall's colour is multiplied by.
fn wall_pattern(at: vec2<f32>, face: vec4<f32>, blur: f32) -> vec3<f32> {
    let bays = 2.0 * max(round(face.x / 2.3 - 0.5), 0.0) + 1.0;
    let bay = vec2(2.0 * face.x / bays, face.y / max(floor(face.y / 2.6), 1.0));
    let cell = floor(vec2(at.x, max(at.y, 0.0)) / bay + vec2(0.5, 0.0));
    let within = at - (cell + vec2(0.0, 0.55)) * bay;
    let has_door = face.z == WALL_WITH_DOOR && cell.x == 0.0 && cell.y <= 0.0;
    let opening = select(within, at - vec2(0.0, 0.95), has_door);
    let half = select(vec2(0.36, 0.42), vec2(0.5, 1.0), has_door);
    let timber = vec3(0.47, 0.36, 0.29);
    let beams = 1.0 - inside(within + vec2(0.0, 0.05 * bay.y), bay / 2.0 - 0.08, blur);
    var pattern = mix(vec3(1.0), timber, beams * select(1.0, 0.25, face.y > 12.0));
        let course = floor(at.y / 0.3);
    let stone = luck_of(vec3(bitcast<vec2<u32>>(vec2<i32>(floor(vec2(at.x / 0.55 + 0.5 * course, course)))), 2u)).x;
    pattern = mix(pattern, vec3(0.6, 0.6, 0.62) + 0.2 * (stone - 0.5) * saturate(1.5 - blur / 0.15), saturate((0.5 - at.y) / blur));
    // Steps lead down from a door that a slope leaves high.
    pattern = mix(pattern, vec3(0.5 + 0.3 * fract(at.y / 0.22)), select(0.0, inside(at + vec2(0.0, 4.05), vec2(0.65, 4.0), blur), has_door));
    pattern = mix(pattern, select(vec3(1.1), timber, has_door), inside(opening, half + 0.09, blur));
let panes = select(inside(abs(opening) - half / 2.0 - 0.012, half / 2.0 - 0.012, blur), inside(opening, half, blur), has_door);
        let is_lit = luck_of(vec3(bitcast<vec2<u32>>(vec2<i32>(cell)), u32(64.0 * face.x))).x < 0.55 * scene.glow.a;
    let glass = select(vec3(0.26, 0.35, 0.48) + 0.16 * opening.y, vec3(1.8, 1.3, 0.6), is_lit);
    pattern = mix(pattern, select(glass, vec3(0.56, 0.34, 0.24), has_door), panes);
// The eaves keep the sky off the top of the wall, and the ground off its foot.
    return pattern * (1.0 - 0.22 * smoothstep(face.y - 1.0, face.y, at.y) - 0.18 * saturate(0.8 - at.y));
}

@fragment
fn building(in: Building) -> @location(0) vec4<f32> {
    let widths = fwidth(in.on_face);
    let blur = max(max(widths.x, widths.y), 1e-3);
    let rows = in.on_face.y / 0.26;
    let piece = select(vec2(in.on_face.x / 0.4 + 0.5 * floor(rows), rows), vec2(in.on_face.x / 0.28, 0.5), in.face.z == PLANKS);
    let luck = luck_of(vec3(bitcast<vec2<u32>>(vec2<i32>(floor(piece))), 1u)).x;
    let joints = 0.14 * (luck - 0.5) - 0.2 * (fract(piece.y) - 0.5) - 0.14 * step(0.9, fract(piece.x)) * saturate(1.5 - widths.x / 0.1);
    let tiled = vec3(1.0 + joints * saturate(1.6 - select(widths.y, widths.x, in.face.z == PLANKS) / 0.14) * step(ROOF, in.face.z));
    let is_wall = in.face.z == WALL || in.face.z == WALL_WITH_DOOR;
    let pattern = select(tiled, wall_pattern(in.on_face, in.face, blur), is_wall);
    return vec4((in.shaded + in.sunny * in_sunlight(in.shadow)) * mix(vec3(1.0), pattern, in.face.w), 1.0);
}
