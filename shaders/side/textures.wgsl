// The texture of each block, on a grid of 8×8 texels.

// The twins of `Pattern` in src/side/style.rs.
const COBBLES = 1i;
const LAYERS = 2i;
const BRICKS = 3i;
const FIBRES = 4i;
const GLAZE = 5i;
const NUGGETS = 6i;
const SPOTS = 7i;

struct Texel {
    // The low bits of its block's coordinates.
    block: vec2<i32>,
    // From 0 to 7.
    inside: vec2<i32>,
    // Four numbers from 0 to 1 for its block, and four for its square of 2×2 texels.
    block_dice: vec4<f32>,
    dice: vec4<f32>,
}

// How much lighter or darker a pattern makes a texel.
fn pattern_tone(pattern: i32, texel: Texel) -> f32 {
    let at = texel.block * 8 + texel.inside;
    let speckle = (texel.dice.x - 0.5) * 0.16;
    // Stones and bricks lie in staggered courses, lit from above.
    let course = at.y >> 3u;
    let stone = vec2(at.x + 5 * course + i32(texel.block_dice.y * 2.0), at.y) & vec2(7);
    let cobble = select(0.0, 0.09, stone.y < 2 && stone.x > 1) - select(0.0, 0.14, stone.y == 7 || stone.x == 0);
    let brick = vec2(at.x + 8 * course, at.y) & vec2(15, 7);
    let streak = (at.x + at.y) & 15;
    var tone = speckle;
    tone = select(tone, 0.8 * speckle + cobble * step(0.5, texel.block_dice.z), pattern == COBBLES);
    tone = select(tone, 0.5 * speckle + 0.22 * (random(vec2(at.x >> 4u, at.y >> 1u), 2u).x - 0.5), pattern == LAYERS);
    tone = select(tone, 0.4 * speckle + select(select(0.0, 0.08, brick.y == 0), -0.26, brick.x == 0 || brick.y == 7), pattern == BRICKS);
    tone = select(tone, 0.6 * speckle + 0.14 - 0.045 * f32(texel.inside.x), pattern == FIBRES);
    tone = select(tone, 0.4 * speckle + select(0.0, 0.24, streak < 3 && texel.block_dice.y > 0.45), pattern == GLAZE);
    tone = select(tone, (texel.dice.x - 0.5) * 0.6, pattern == NUGGETS);
    return select(tone, speckle + select(0.0, 0.4, texel.dice.y > 0.88), pattern == SPOTS);
}

// Whether a texel of a tuft or a vine is its stem (x), and whether it is its head (y).
fn sprig(id: i32, texel: Texel) -> vec2<bool> {
    let up = 7 - texel.inside.y;
    let off = texel.inside.x - 3 - i32(texel.block_dice.x * 2.0);
    let blade = i32(random(vec2(texel.block.x * 8 + texel.inside.x, texel.block.y), 3u).x * 7.0);
    var parts = vec2(up < blade, false);
    parts = select(parts, vec2(off == 0 || up < blade / 2, abs(off) + abs(up - 5) <= 2), id == FLOWER);
    parts = select(parts, vec2((texel.inside.x & 1) == 0 && up < blade + 4, false), id == REED);
    parts = select(parts, vec2(off == 0 || abs(off) == (up + 1) / 2, false), id == SHRUB);
    parts = select(parts, vec2(false, select(off == 0, abs(off) < 7 - up, up > 3)), id == TOADSTOOL);
    parts = select(parts, vec2(false, 2 * abs(off) + up < 7), id == SHARD);
    let wound = texel.inside.x - 3 - ((texel.inside.y >> 2u) & 1);
    return select(parts, vec2(abs(wound) <= select(1, 3, texel.dice.y > 0.6), false), id == VINE || id == KELP);
}
