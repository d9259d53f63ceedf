// Gives painted samples the value of their id. The twin of src/overlay/paint_stage.rs.

struct Params {
    values: array<vec4<i32>, 64>,
}

fn value_of(id: i32) -> i32 {
    return params.values[(id >> 2u) & 63][id & 3];
}

@compute @workgroup_size(WORKGROUP)
fn paint(@builtin(global_invocation_id) id: vec3<u32>) {
    if is_inside(id) {
        let own = record_words(id, 1u, 0u) & vec4(0xFFF);
        let values = vec4(value_of(own.x), value_of(own.y), value_of(own.z), value_of(own.w));
        write(id, 0u, select(input_of(id, 0u), values, own < vec4(256)));
    }
}

@compute @workgroup_size(WORKGROUP)
fn keep(@builtin(global_invocation_id) id: vec3<u32>) {
    if is_inside(id) {
        write(id, this_pass.argument, input_of(id, this_pass.argument));
    }
}
