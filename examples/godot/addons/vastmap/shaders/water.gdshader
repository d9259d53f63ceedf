// Seas, lakes and rivers. UV2 holds the depth at a vertex before and after the morph.
shader_type spatial;
render_mode cull_disabled, depth_draw_always;

#include "common.gdshaderinc"
#include "morph.gdshaderinc"

const vec3 SHALLOW = vec3(0.2, 0.47, 0.46);
const vec3 DEEP = vec3(0.06, 0.22, 0.36);

varying vec2 place;
varying float depth;

void vertex() {
	vec3 in_scene = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
	float share = morph_share(in_scene, UV.y);
	VERTEX.y = mix(VERTEX.y, UV.x, share);
	depth = mix(UV2.x, UV2.y, share);
	place = in_scene.xz - noise_origin.xz;
}

vec2 ripples(vec2 at, float cell_metres, float pixel) {
	return vec2(detail(at, cell_metres, pixel), detail(at.yx + 57.0, cell_metres, pixel));
}

void fragment() {
	float pixel = length(fwidth(place));
	vec2 turned = vec2(place.x + place.y, place.x - place.y);
	vec2 tilt = 0.16 * ripples(place + 0.35 * TIME, 0.5, pixel) + 0.14 * ripples(turned - 0.9 * TIME, 2.0, pixel)
			+ 0.05 * ripples(place + TIME, 16.0, pixel);
	NORMAL = normalize(mat3(VIEW_MATRIX) * vec3(tilt.x, FRONT_FACING ? 1.0 : -1.0, tilt.y));
	float wet = max(depth, 0.0);
	// A grazing view goes through more water.
	float path = wet / max(abs(dot(NORMAL, VIEW)), 0.15);
	ALBEDO = FROM_SRGB(mix(SHALLOW, DEEP, wet / (wet + 2.5)));
	ALPHA = smoothstep(0.0, 0.04, wet) * (1.0 - 0.75 * exp(-0.9 * path));
	ROUGHNESS = 0.12;
	SPECULAR = 0.4;
}
