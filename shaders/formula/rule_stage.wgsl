// Applies ordered rules to planes. The twin of src/formula/run/rule_stage.rs.

const MAX_RULES = 256u;

struct RuleRecord {
    low: vec4<i32>,
    high: vec4<i32>,
}

struct Params {
    rules: array<RuleRecord, MAX_RULES>,
}

struct Job {
    unused: array<vec4<u32>, 8>,
}

// The pass's argument is the number of rules. They are taken last to first, so that the first match stays.
@compute @workgroup_size(WORKGROUP)
fn choose(@builtin(global_invocation_id) id: vec3<u32>) {
    let row = id.x * 4u / batch.width;
    let column = id.x * 4u - row * batch.width;
    if row >= batch.height {
        return;
    }
    let a = load_four(id.y, batch.inputs[0], column, row);
    let b = load_four(id.y, batch.inputs[1], column, row);
    let c = load_four(id.y, batch.inputs[2], column, row);
    var values = vec4(0);
    for (var left = this_pass.argument; left > 0u; left -= 1u) {
        let rule = params.rules[left - 1u];
        var shortfall = (a - rule.low.x) | (rule.high.x - a) | (b - rule.low.y) | (rule.high.y - b) | (c - rule.low.z) | (rule.high.z - c);
        if rule.low.w != 0 {
            shortfall |= max(load_four(id.y, batch.inputs[rule.low.w], column, row), vec4(0)) - 1;
        }
        values = select(values, vec4(rule.high.w), shortfall >= vec4(0));
    }
    store_four(id.y, batch.planes[0], column, row, values);
}
