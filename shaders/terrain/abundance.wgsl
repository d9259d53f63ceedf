// Plant density and animal habitat, by biome. The twin of src/terrain/abundance.rs.

struct Params {
    table: array<vec4<i32>, 256>,
}

@compute @workgroup_size(WORKGROUP)
fn each(@builtin(global_invocation_id) id: vec3<u32>) {
    let spot = spot_of(id, batch.width, 1u);
    if spot.row < i32(batch.height) {
        let values = params.table[load(spot.job, batch.inputs[0], u32(spot.column), u32(spot.row))];
        put(spot, 0u, values.x);
        put(spot, 1u, values.y);
    }
}
