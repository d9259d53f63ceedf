// The reference kernels: one whole point query for each sample, and four samples to an invocation.

fn block_of(first: vec2<u32>, index: u32) -> vec2<u32> {
    return sample_block(offset_by(first, i32(index)), batch.level, u32(cell_size()));
}

// The first of the four samples with this index.
fn four_at(index: u32) -> vec2<u32> {
    let row = index * 4u / batch.width;
    return vec2(index * 4u - row * batch.width, row);
}

// The pass's argument is the output.
@compute @workgroup_size(WORKGROUP)
fn direct_fields(@builtin(global_invocation_id) id: vec3<u32>) {
    let first = four_at(id.x);
    if first.y >= batch.height {
        return;
    }
    let z = block_of(jobs[id.y].first_z, first.y);
    var values = vec4(0);
    for (var step = 0u; step < 4u; step += 1u) {
        let x = block_of(jobs[id.y].first_x, first.x + step);
        let output = this_pass.argument;
        values = vec4(values.yzw, select(rectangle_value(output, x, z), density_at(x, z), output == OUTPUT_DENSITY));
    }
    store_four(id.y, batch.planes[0], first.x, first.y, values);
}

@compute @workgroup_size(WORKGROUP)
fn direct_blocks(@builtin(global_invocation_id) id: vec3<u32>) {
    let first = four_at(id.x);
    if first.y >= batch.height {
        return;
    }
    let z = block_of(jobs[id.y].first_z, first.y);
    var blocks = vec4(0);
    for (var step = 0u; step < 4u; step += 1u) {
        let x = block_of(jobs[id.y].first_x, first.x + step);
        var sample = draft_at(x, z);
        if sample.block >= PENDING {
            sample.block = settle(sample.block, x, z);
        }
        blocks = vec4(blocks.yzw, sample.block);
        work[word_at(id.y, batch.planes[1], first.x + step, first.y)] = sample.look;
    }
    store_four(id.y, batch.planes[0], first.x, first.y, blocks);
}
