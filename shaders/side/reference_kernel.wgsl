// The reference kernel: one whole point query for each sample, and four samples to an invocation.

const WRITE_BLOCKS = 4u;

// The value of a layer that is constant in each rectangle.
fn rectangle_value(output: u32, x: vec2<u32>, z: vec2<u32>) -> i32 {
    let cell = owner_cell(x, z);
    return cell_value(output, cell.x, cell.z);
}

// The first of the four samples with this index.
fn four_at(index: u32) -> vec2<u32> {
    let row = index * 4u / batch.width;
    return vec2(index * 4u - row * batch.width, row);
}

// Drafts a block and the neighbours that settle it. A second copy of the draft would be more than some compilers can hold.
fn block_at(x: vec2<u32>, z: vec2<u32>) -> Draft {
    var own = Draft();
    var last = Draft();
    var side = vec2(0);
    var drafts_made = 0;
    var is_done = false;
    // SwiftShader spoils the results of a lane that leaves this loop at its end.
    while !is_done {
        last = draft_at(offset_by(x, side.x), offset_by(z, side.y));
        own = Draft(select(own.block, last.block, drafts_made == 0), select(own.look, last.look, drafts_made == 0));
        side = select(vec2(side.y, -side.x), vec2(0, 1), drafts_made == 0);
        drafts_made += 1;
        is_done = own.block < PENDING || (drafts_made > 1 && has_seen_enough(own.block, last.block, side));
    }
    return Draft(select(own.block, settled(own.block, last.block), own.block >= PENDING), own.look);
}

// The pass's argument is the output.
@compute @workgroup_size(WORKGROUP)
fn direct(@builtin(global_invocation_id) id: vec3<u32>) {
    begin_job(id.y);
    let first = four_at(id.x);
    if first.y >= batch.height {
        return;
    }
    let output = this_pass.argument;
    let z = block_of(jobs[id.y].first_z, first.y);
    var values = vec4(0);
    for (var step = 0u; step < 4u; step += 1u) {
        let x = block_of(jobs[id.y].first_x, first.x + step);
        var value: i32;
        if output == WRITE_BLOCKS {
            let drafted = block_at(x, z);
            work[word_at(id.y, batch.planes[1], first.x + step, first.y)] = drafted.look;
            value = drafted.block;
        } else {
            value = select(rectangle_value(output, x, z), density_at(x, z), output == OUTPUT_DENSITY);
        }
        values = vec4(values.yzw, value);
    }
    store_four(id.y, batch.planes[0], first.x, first.y, values);
}
