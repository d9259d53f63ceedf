// Picks the first matching biome rule for four climates.
// The twin of `classify` in src/rules/mod.rs.

const MAX_RULES = 256u;

// Takes the first `count` rules last to first, so that the first match is kept.
fn classify(count: u32, temperature: vec4<i32>, humidity: vec4<i32>, otherwise: vec4<i32>) -> vec4<i32> {
    var values = otherwise;
    for (var left = count; left > 0u; left -= 1u) {
        let rule = params.rules[left - 1u];
        let low = pair(rule.x);
        let high = pair(rule.y);
        let shortfall = (temperature - low.x) | (high.x - temperature) | (humidity - low.y) | (high.y - humidity);
        values = select(values, vec4(bitcast<i32>(rule.z)), shortfall >= vec4(0));
    }
    return values;
}
