// The tuned kernels take 4×8 samples to an invocation, and keep what holds for a run of them.
//
// Runs are nested loops where they could be branches, because a software adapter pays for a branch
// not taken. Pending blocks go on a list, so that no invocation waits while another settles one.

const STRIP_ROWS = 8u;
const PENDING_BITS = 0x80808080u;

fn strip_corner(index: u32) -> vec2<u32> {
    return four_at(index) * vec2(1u, STRIP_ROWS);
}

// Whether two coordinates lie in one aligned stretch of 2^`bits` blocks.
fn is_same_stretch(a: vec2<u32>, b: vec2<u32>, bits: u32) -> bool {
    return a.y == b.y && ((a.x ^ b.x) >> (bits & 31u)) == 0u;
}

// The pass's argument is the output.
@compute @workgroup_size(WORKGROUP)
fn rectangles(@builtin(global_invocation_id) id: vec3<u32>) {
    begin_job(id.y);
    let corner = strip_corner(id.x);
    if corner.y >= batch.height {
        return;
    }
    let first_x = jobs[id.y].first_x;
    let first_z = jobs[id.y].first_z;
    let end = corner + vec2(4u, STRIP_ROWS);
    var row = corner.y;
    var z = block_of(first_z, row);
    loop {
        var values = vec4(0);
        var column = corner.x;
        var x = block_of(first_x, column);
        loop {
            let value = rectangle_value(this_pass.argument, x, z);
            let run_x = x;
            loop {
                values = vec4(values.yzw, value);
                column += 1u;
                x = block_of(first_x, column);
                continuing {
                    break if column == end.x || !is_same_stretch(x, run_x, 2u);
                }
            }
            continuing {
                break if column == end.x;
            }
        }
        let run_z = z;
        loop {
            store_four(id.y, batch.planes[0], corner.x, row, values);
            row += 1u;
            z = block_of(first_z, row);
            continuing {
                break if row == end.y || !is_same_stretch(z, run_z, 3u);
            }
        }
        continuing {
            break if row == end.y;
        }
    }
}

struct DensitySpans {
    near: Span,
    far: Span,
    // Only a row has one.
    tier_phase: i32,
}

fn density_column(x: vec2<u32>) -> DensitySpans {
    return DensitySpans(lattice_column(params.fields.density, x), lattice_column(params.fields.continents, x), 0);
}

fn density_row(z: vec2<u32>) -> DensitySpans {
    return DensitySpans(lattice_row(params.fields.density, z), lattice_row(params.fields.continents, z), tier_phase(z));
}

fn density_between(column: DensitySpans, row: DensitySpans) -> i32 {
    return density_of(blend(column.near, row.near), blend(column.far, row.far), row.tier_phase);
}

@compute @workgroup_size(WORKGROUP)
fn densities(@builtin(global_invocation_id) id: vec3<u32>) {
    let corner = strip_corner(id.x);
    if corner.y >= batch.height {
        return;
    }
    let first_x = jobs[id.y].first_x;
    let a = density_column(block_of(first_x, corner.x));
    let b = density_column(block_of(first_x, corner.x + 1u));
    let c = density_column(block_of(first_x, corner.x + 2u));
    let d = density_column(block_of(first_x, corner.x + 3u));
    var row = corner.y;
    loop {
        let spans = density_row(block_of(jobs[id.y].first_z, row));
        let values = vec4(density_between(a, spans), density_between(b, spans), density_between(c, spans), density_between(d, spans));
        store_four(id.y, batch.planes[0], corner.x, row, values);
        continuing {
            row += 1u;
            break if row == corner.y + STRIP_ROWS;
        }
    }
}

// A word of four blocks for each of a strip's rows.
struct Strip {
    upper: vec4<u32>,
    lower: vec4<u32>,
}

// Drafts one column of a strip: stores its looks, and returns its blocks in the words' low bytes.
fn draft_column(job: u32, first: vec2<u32>) -> Strip {
    let first_z = jobs[job].first_z;
    let x = block_of(jobs[job].first_x, first.x);
    let column = column_at(x);
    let density = density_column(x);
    let end = first.y + STRIP_ROWS;
    var strip = Strip();
    var row = first.y;
    var z = block_of(first_z, row);
    loop {
        let profile = profile_at(column, x, z);
        let profile_z = z;
        loop {
            let owner = owner_at(x, z);
            let owner_z = z;
            loop {
                let noises = noises_at(column, density_between(density, density_row(z)), z);
                let drafted = draft(column, profile, inside_cell(z), noises, owner);
                work[word_at(job, batch.planes[1], first.x, row)] = drafted.look;
                strip = Strip(vec4(strip.upper.yzw, strip.lower.x), vec4(strip.lower.yzw, u32(drafted.block)));
                row += 1u;
                z = block_of(first_z, row);
                continuing {
                    break if row == end || !is_same_stretch(z, owner_z, 3u);
                }
            }
            continuing {
                break if row == end || !is_same_stretch(z, profile_z, params.fields.cell_bits);
            }
        }
        continuing {
            break if row == end;
        }
    }
    return strip;
}

@compute @workgroup_size(WORKGROUP)
fn drafts(@builtin(global_invocation_id) id: vec3<u32>) {
    begin_job(id.y);
    let corner = strip_corner(id.x);
    if corner.y >= batch.height {
        return;
    }
    var strip = Strip();
    var step = 4u;
    loop {
        step -= 1u;
        let blocks = draft_column(id.y, corner + vec2(step, 0u));
        strip = Strip(strip.upper * 256u + blocks.upper, strip.lower * 256u + blocks.lower);
        continuing {
            break if step == 0u;
        }
    }
    var row = corner.y;
    loop {
        work[word_at(id.y, batch.planes[0], corner.x, row)] = strip.upper.x;
        if (strip.upper.x & PENDING_BITS) != 0u {
            work[scratch_at(id.y, atomicAdd(&counters[id.y], 1u))] = (corner.x >> 2u) | (row << 16u);
        }
        strip = Strip(vec4(strip.upper.yzw, strip.lower.x), strip.lower.yzwx);
        continuing {
            row += 1u;
            break if row == corner.y + STRIP_ROWS;
        }
    }
}

// Settles the words on the list. The pass's argument is how many invocations share it.
@compute @workgroup_size(WORKGROUP)
fn settle_listed(@builtin(global_invocation_id) id: vec3<u32>) {
    begin_job(id.y);
    let count = atomicLoad(&counters[id.y]);
    var index = id.x;
    if index >= count {
        return;
    }
    loop {
        let entry = work[scratch_at(id.y, index)];
        let first = vec2((entry & 0xFFFFu) * 4u, entry >> 16u);
        let at = word_at(id.y, batch.planes[0], first.x, first.y);
        let z = block_of(jobs[id.y].first_z, first.y);
        var word = work[at];
        loop {
            let marks = (vec3(word) & vec3(0x80u, 0x8000u, 0x800000u)) != vec3(0u);
            let step = select(select(select(3u, 2u, marks.z), 1u, marks.y), 0u, marks.x);
            let drafted = (word >> ((step * 8u) & 31u)) & 255u;
            let block = settle(i32(drafted), block_of(jobs[id.y].first_x, first.x + step), z);
            word ^= (drafted ^ u32(block)) << ((step * 8u) & 31u);
            continuing {
                break if (word & PENDING_BITS) == 0u;
            }
        }
        work[at] = word;
        continuing {
            index += this_pass.argument;
            break if index >= count;
        }
    }
}
