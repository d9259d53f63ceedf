// Floating islands, clouds, chambers and spires. The twin of src/side/body.rs.

const HEADROOM = 26i;
const FOR_BODY = 1u;
const FOR_TUFT = 2u;
const FOR_DIAMOND = 3u;
const FOR_SPLIT = 4u;

fn local_hash(cell_hash: u32, purpose: u32, x: i32, y: i32) -> u32 {
    return join(cell_hash, (u32(x) | (u32(y) << 10u) | (purpose << 20u)) * GOLDEN_32);
}

struct Slice {
    // The other fields are valid only if this is true.
    is_near: bool,
    body: Body,
    top: i32,
    bottom: i32,
    is_in_shell: bool,
    is_under_pool: bool,
    pool_top: i32,
}

fn slice(column: Column, profile: Profile, y: i32, lump: i32) -> Slice {
    let middle = cell_size() >> 1u;
    let home = forms_of(profile.home.forms);
    let body = body_of(params.bodies[u32(select(home.bodies.x, home.bodies.y, y >= middle)) & (MAX_BODIES - 1u)]);
    let whole = vec2(1i) << (vec2<u32>(body.slot_bits) & vec2(31u));
    let halvings = u32(bytes(local_hash(profile.cell_hash, FOR_SPLIT, column.inside & -whole.x, y & -whole.y)).x < full(body.split));
    let slot = whole >> vec2(halvings & 31u);
    let corner = vec2(column.inside, y) & -slot;
    let hashed = local_hash(profile.cell_hash, FOR_BODY, corner.x, corner.y);
    let draws = bytes(hashed);
    let scaled = (vec4(body.radius, body.sway, body.up, body.down) * (256 + draws.y) + 256) >> vec4((9u + halvings) & 31u);
    let radius = max(scaled.x, 1);
    let sway = scaled.y;
    var up = scaled.z;
    let down = scaled.w;
    let centre_x = corner.x + placed(slot.x, radius + sway, radius + sway, draws.z);
    var centre_y = corner.y + placed(slot.y, up, down, draws.w);
    if body.role == ROOTED {
        centre_y = corner.y + slot.y - profile.footing;
        up = min(up, slot.y - profile.footing - 1);
    }
    let relief = home.relief.x + home.relief.y + home.relief.z + home.relief.w + home.peak;
    let lowest = middle - profile.footing - (relief >> 1u) - HEADROOM;
    let is_too_low = body.role == FLOATING && home.land > 0 && y < middle && centre_y + down > lowest;

    let rise = clamp(centre_y - y, 0, 127);
    let bend = (wave(rise * body.curl + draws.w * 4) * min(rise, 64) * sway) >> 14u;
    let away = abs(column.inside - centre_x - bend);
    let reciprocal = i32(u32(WHOLE << 8u) / u32(radius)) + 1;
    let bite = (((max(lump - FULL_FIELD / 3, 0) * body.rough) >> 8u) * radius) >> 15u;
    let inner = outlines(((away + bite) * reciprocal) >> 8u, body.point);
    let outer = (vec2(up, down) * outlines((max(away - HULL, 0) * reciprocal) >> 8u, body.point)) >> vec2(12u);
    let patches = along(column.patch_span, hashed);
    let tooth = along(column.fine, hashed) >> vec2(8u);
    let cut = vec2(ridge(patches.x), patches.y) * body.rough + tooth * tooth * body.teeth;
    let kept = max(FULL_FIELD - (cut >> vec2(8u)), vec2(0));
    let extent = (vec2(up, down) * ((inner * kept) >> vec2(16u)) + WHOLE / 2) >> vec2(12u);
    let has_pool = body.role == HOLLOW && body.pool > 0 && (draws.z & 3) != 0 && (y < middle || profile.density_below > params.ground.rock_from + FULL_FIELD / 10);
    let pool_top = centre_y + down - ((down * full(body.pool)) >> 8u);
    return Slice(
        draws.x < full(body.chance) && !is_too_low && away <= radius + HULL,
        body,
        centre_y - extent.x,
        centre_y + extent.y,
        is_within(y, centre_y - outer.x - HULL, centre_y + outer.y + HULL + 1),
        has_pool && y >= pool_top,
        pool_top,
    );
}

fn placed(room: i32, before: i32, after: i32, share: i32) -> i32 {
    return BODY_MARGIN + before + (((room - 2 * BODY_MARGIN - before - after) * share) >> 8u);
}

fn outlines(way: i32, point: vec2<i32>) -> vec2<i32> {
    let share = min(way, WHOLE);
    let square = (share * share) >> 12u;
    let rest = WHOLE - share;
    let dome = WHOLE - ((square + ((((square * square) >> 12u) * square) >> 12u)) >> 1u);
    let spike = (rest + ((rest * rest) >> 12u)) >> 1u;
    let amounts = vec2(full(point.x), full(point.y));
    return (dome * (256 - amounts) + spike * amounts) >> vec2(8u);
}

fn wave(phase: i32) -> i32 {
    let turn = (phase & 1023) - 512;
    return (turn * (512 - abs(turn))) >> 8u;
}
