// Puts lakes and rivers on the ground, in beds that hold them. The twin of src/terrain/rivers.rs.

const FREEBOARD = 24576i;

struct Poured {
    height: i32,
    above_water: i32,
}

fn to_metres(size: i32) -> i32 {
    let limit = 1i << ((23u - cell_level()) & 31u);
    return clamp(size, -limit, limit) * (16i << (cell_level() & 31u));
}

fn pour_cell(job: u32, cell: vec2<i32>) -> Poured {
    let link = input_at(job, CELL_LINK, cell.x, cell.y);
    let surface = input_at(job, CELL_HEIGHT, cell.x, cell.y);
    let river = input_at(job, CELL_RIVER, cell.x, cell.y);
    let bank = river >> 16u;
    let gap = to_metres(bank * 64);
    let above_still = surface - max(lake_of(link, input_at(job, CELL_SURFACE, cell.x, cell.y)), 0);
    let half_width = half_width_of(river & 0xFFFF, surface, params.detail.waters.width_factor) >> (batch.level & 31u);
    let holds_water = (link & CHANNEL) != 0 && (river & 0xFFFF) >= params.detail.waters.source;
    if (bank < 0 || (holds_water && half_width >= 128)) && above_still >= 0 {
        let depth = river_depth(max(-gap >> 8u, 16i << (batch.level & 31u)));
        return Poured(surface - depth, -depth);
    }
    return Poured(surface, select(above_still, min(above_still, river_depth(max(gap, 0) >> 8u)), bank < 64));
}

fn pour_between(job: u32, first: vec2<i32>, share: vec2<i32>, bare: i32, stream: Stream) -> Poured {
    let links = square_of(job, CELL_LINK, first);
    let surfaces = square_of(job, CELL_SURFACE, first);
    let lake = lake_among(links, surfaces);
    let weight = blend_square((links & Lanes(LAKE)) * 1024, share);
    let ground = bare + scale(max(lake + METRE / 8 - bare, 0), clamp(min(16 * weight, 2 * UNIT - 4 * weight), 0, UNIT));
    let still = select(0, lake, 4 * weight > UNIT);

    let wide = blend_square(down4(square_of(job, CELL_RIVER, first), 16u) * 64, share);
    let bank = min(wide, stream.bank.x);
    if bank >= WIDEST {
        return Poured(ground, ground - still);
    }
    let broad = max(blend_square(surfaces, share), 0);
    let narrow = select(stream.bank.y, broad + ((stream.bank.y - broad) >> 12u) * wide, wide < CELL);
    let surface = max(select(narrow, broad, wide < max(stream.bank.x, 0)), still);
    let gap = to_metres(bank);
    if bank < 0 {
        let bed = surface - river_depth(1 + (-gap >> 8u));
        let height = select(min(bed, ground), bed, surface > still);
        return Poured(height, height - surface);
    }
    let shaped = max(min(ground, surface + gap), select(DRY, surface + min(gap >> 1u, FREEBOARD), surface > still));
    let height = shaped + scale(ground - shaped, ease(bank * 11));
    return Poured(height, min(height - still, max(height - surface, min(gap >> 1u, FREEBOARD))));
}

// Runs over the scratch's heights, which begin one sample before the region.
@compute @workgroup_size(WORKGROUP)
fn pour(@builtin(global_invocation_id) id: vec3<u32>) {
    let job = id.y;
    let padded = spot_of(id, batch.width + 4u, 1u);
    let spot = Spot(job, padded.column - 1, padded.row - 1);
    if spot.row > i32(batch.height) || spot.column > i32(batch.width) {
        return;
    }
    let steps = cell_level() - batch.level;
    let window = jobs[job].windows[0].xy;
    let index = vec2(columns_of(spot).x, rows_of(spot).x) - (window << vec2(steps & 31u));
    let cell = vec2<i32>(index >> vec2(steps & 31u));
    let inside = index & vec2((1u << (steps & 31u)) - 1u);
    let stream = nearest_stream(job, cell, vec2<i32>(((2u * inside + 1u) << vec2(11u)) >> vec2(steps & 31u)));
    var poured: Poured;
    if steps == 0u {
        poured = pour_cell(job, cell);
    } else {
        let x = between(columns_of(spot), window.x, steps);
        let z = between(rows_of(spot), window.y, steps);
        poured = pour_between(job, vec2(x.node.x, z.node.x), vec2(x.share.x, z.share.x), scratch_word(job, i32(id.x)), stream);
    }
    set_scratch(job, i32(id.x), poured.height);
    if u32(spot.column) < batch.width && u32(spot.row) < batch.height {
        put(spot, 2u, max(-poured.above_water, 0));
        put(spot, 3u, (poured.above_water & ~0xFF) | stream.cover);
    }
}
