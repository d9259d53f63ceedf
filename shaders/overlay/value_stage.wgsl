// Writes local values, or mixes them into a plane. The twin of src/overlay/value_stage.rs.

struct Params {
    unused: vec4<u32>,
}

@compute @workgroup_size(WORKGROUP)
fn offer(@builtin(global_invocation_id) id: vec3<u32>) {
    if is_inside(id) {
        write(id, 0u, record_words(id, 3u, 0u));
        write(id, 1u, 2 * record_words(id, 3u, 1u));
    }
}

@compute @workgroup_size(WORKGROUP)
fn mix_in(@builtin(global_invocation_id) id: vec3<u32>) {
    if is_inside(id) {
        let under = input_of(id, 0u);
        let value = record_words(id, 3u, 0u);
        let cover = select(record_words(id, 3u, 1u), record_words(id, 3u, 2u), under < value);
        write(id, 0u, under + scale4(value - under, cover));
    }
}
