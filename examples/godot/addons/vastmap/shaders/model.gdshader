// Plants, animals, buildings and bridges. COLOR.a marks the parts that take the instance's tint, and UV.x the
// surfaces of buildings, whose windows, doors and tiles are drawn in metres.
shader_type spatial;

#include "common.gdshaderinc"

const float WALL = 2.0;
const float WALL_WITH_DOOR = 3.0;
const float PLANKS = 5.0;
const vec3 TIMBER = vec3(0.47, 0.36, 0.29);

// Metres along its face from the middle, and up from the foot.
varying vec2 on_face;
// Half of a wall's width, its height, and which surface it is.
varying flat vec3 face;

void vertex() {
	vec3 tint = INSTANCE_CUSTOM.rgb * (0.86 + 0.22 * INSTANCE_CUSTOM.a) * vec3(0.92 + 0.2 * fract(7.0 * INSTANCE_CUSTOM.a), 1.0, 1.0);
	COLOR.rgb *= mix(vec3(1.0), 2.0 * tint, COLOR.a);
	vec3 size = vec3(length(MODEL_MATRIX[0].xyz), length(MODEL_MATRIX[1].xyz), length(MODEL_MATRIX[2].xyz));
	vec3 metres = VERTEX * size;
	float along = NORMAL.y > 0.99 ? metres.x : dot(metres.xz, normalize(vec2(NORMAL.z, -NORMAL.x) + 1e-5));
	on_face = vec2(along, metres.y);
	face = vec3(abs(along), size.y * (size.y > 14.0 ? 0.9 : 0.56), round(UV.x));
	// Instances are stretched, and a normal must be stretched the other way.
	NORMAL = normalize(NORMAL / (size * size));
}

// How much of a pixel, `blur` metres wide, lies within `reach` of zero.
float inside(vec2 offset, vec2 reach, float blur) {
	vec2 cover = clamp((reach - abs(offset)) / blur + 0.5, 0.0, 1.0) * min(2.0 * reach / blur, vec2(1.0));
	return cover.x * cover.y;
}

vec3 wall(float blur) {
	vec2 bay = vec2(2.0 * face.x / (2.0 * max(round(face.x / 2.3 - 0.5), 0.0) + 1.0), face.y / max(floor(face.y / 2.6), 1.0));
	vec2 cell = floor(vec2(on_face.x, max(on_face.y, 0.0)) / bay + vec2(0.5, 0.0));
	vec2 within = on_face - (cell + vec2(0.0, 0.55)) * bay;
	bool has_door = face.z == WALL_WITH_DOOR && cell.x == 0.0 && cell.y <= 0.0;
	vec2 opening = has_door ? on_face - vec2(0.0, 0.95) : within;
	vec2 reach = has_door ? vec2(0.5, 1.0) : vec2(0.36, 0.42);
	vec3 pattern = mix(TIMBER, vec3(1.0), inside(within + vec2(0.0, 0.05 * bay.y), bay / 2.0 - 0.08, blur));
	float course = floor(on_face.y / 0.3);
	float stone = luck(floor(vec2(on_face.x / 0.55 + 0.5 * course, course))) - 0.5;
	pattern = mix(pattern, vec3(0.6 + 0.2 * stone), clamp((0.5 - on_face.y) / blur, 0.0, 1.0));
	pattern = mix(pattern, TIMBER, inside(opening, reach + 0.09, blur));
	float panes = has_door ? inside(opening, reach, blur) : inside(abs(opening) - reach / 2.0, reach / 2.0 - 0.02, blur);
	return mix(pattern, has_door ? vec3(0.56, 0.34, 0.24) : vec3(0.26, 0.35, 0.48), panes);
}

float tiles(float blur) {
	float rows = on_face.y / 0.26;
	vec2 piece = face.z == PLANKS ? vec2(on_face.x / 0.28, 0.5) : vec2(on_face.x / 0.4 + 0.5 * floor(rows), rows);
	float joints = 0.14 * (luck(floor(piece)) - 0.5) - 0.2 * (fract(piece.y) - 0.5) - 0.14 * step(0.9, fract(piece.x));
	return 1.0 + joints * clamp(1.6 - blur / 0.14, 0.0, 1.0);
}

void fragment() {
	float blur = max(max(fwidth(on_face.x), fwidth(on_face.y)), 0.001);
	vec3 color = COLOR.rgb;
	if (face.z >= WALL) {
		color *= face.z <= WALL_WITH_DOOR ? wall(blur) : vec3(tiles(blur));
	}
	ALBEDO = FROM_SRGB(color);
	ROUGHNESS = 1.0;
	SPECULAR = 0.05;
}
