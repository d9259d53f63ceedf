// Slides a patch's vertices toward the next coarser level, so that no step shows between two.
// UV holds a vertex's morph height, and the width of its quads in metres.

// The terrain sets these three.
uniform vec3 focus;
uniform vec3 noise_origin;
uniform float detail_distance = 128.0;

float morph_share(vec3 in_scene, float quad_metres) {
	float start = (0.5 * detail_distance + 45.2549) * quad_metres + 1.0;
	float end = detail_distance * quad_metres - 1.0;
	return clamp((distance(in_scene.xz, focus.xz) - start) / (end - start), 0.0, 1.0);
}
