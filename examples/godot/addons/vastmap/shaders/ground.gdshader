// The ground. COLOR holds a colour in sRGB, and how much of the ground is road.
shader_type spatial;

#include "common.gdshaderinc"
#include "morph.gdshaderinc"

varying vec3 place;
varying float upright;

void vertex() {
	place = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
	VERTEX.y = mix(VERTEX.y, UV.x, morph_share(place, UV.y));
	place -= noise_origin;
	upright = NORMAL.y;
}

void fragment() {
	float pixel = length(fwidth(place.xz));
	// A turned grid hides the rows of the first.
	vec2 turned = vec2(place.x + place.z, place.x - place.z);
	float broad = detail(place.xz, 128.0, pixel) + detail(turned, 32.0, pixel);
	float middling = detail(place.xz, 4.0, pixel) + 0.7 * detail(turned, 2.0, pixel);
	float fine = detail(place.xz, 0.25, pixel) + detail(turned, 0.125, pixel);
	float is_snow = smoothstep(0.72, 0.82, COLOR.b);
	float is_green = clamp(10.0 * (COLOR.g - COLOR.r), 0.0, 1.0);
	float is_rock = 1.0 - smoothstep(0.74, 0.83, upright);
	float strata = detail(vec2(place.y + 2.0 * middling, 0.0), 1.0, 0.5 * pixel) + detail(vec2(place.y, 0.0), 8.0, 0.5 * pixel);

	vec3 color = COLOR.rgb * (1.0 + (0.22 * broad + 0.14 * middling) * mix(vec3(0.45), vec3(1.0, 0.55, 0.3), is_green) * (1.0 - is_snow));
	color *= 1.0 + (0.11 + 0.05 * is_green - 0.08 * is_snow) * fine + 0.2 * is_rock * strata;
	ALBEDO = FROM_SRGB(color);
	ROUGHNESS = 1.0;
	SPECULAR = 0.05;
}
