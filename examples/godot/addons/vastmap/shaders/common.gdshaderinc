// What the add-on's shaders share.

// The Compatibility renderer takes colours in sRGB, and the others in linear light.
#define FROM_SRGB(color) (OUTPUT_IS_SRGB ? (color) : pow(max(color, vec3(0.0)), vec3(2.2)))

float luck(vec2 cell) {
	uvec2 bits = uvec2(ivec2(cell)) * uvec2(1597334673u, 3812015801u);
	uint mixed = (bits.x ^ bits.y ^ (bits.x >> 15u)) * 1597334673u;
	return float(mixed >> 8u) / 16777216.0;
}

// From -0.5 to 0.5, with cells of a power of two of metres. It repeats after 4,096 m, so a shift of the origin keeps it.
float noise(vec2 at, float cell_metres) {
	float period = 4096.0 / cell_metres;
	vec2 cell = floor(at / cell_metres);
	vec2 share = smoothstep(vec2(0.0), vec2(1.0), at / cell_metres - cell);
	vec2 first = mod(cell, period);
	vec2 next = mod(cell + 1.0, period);
	float top = mix(luck(first), luck(vec2(next.x, first.y)), share.x);
	return mix(top, mix(luck(vec2(first.x, next.y)), luck(next), share.x), share.y) - 0.5;
}

// The same, fading out where its cells are smaller than a pixel of so many metres.
float detail(vec2 at, float cell_metres, float pixel_metres) {
	float strength = clamp(1.5 - 1.5 * pixel_metres / cell_metres, 0.0, 1.0);
	return strength > 0.0 ? strength * noise(at, cell_metres) : 0.0;
}
