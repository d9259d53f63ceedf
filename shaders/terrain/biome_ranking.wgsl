// Ranks biomes by their distance in climate space, and blends the nearest four.
// The twin of src/terrain/biome_ranking.rs. The stage defines `params.metric`, `params.entries` and `margin_of`.

const MAX_ENTRIES = 320u;
const FURTHEST = 268435456i;
const RANK_FLOOR = 32768i;
const UNRANKED = 0x7FFFFFFFi;
const OUT_OF_BLEND = 729600i;

struct Entry {
    first: vec4<i32>,
    second: vec4<i32>,
    biome: i32,
    lowest: i32,
    highest: i32,
    condition: u32,
}

struct Metric {
    factors: vec4<i32>,
    factor: i32,
    boxes_end: u32,
    edges_end: u32,
    points_end: u32,
}

struct Axes {
    height: Lanes,
    temperature: Lanes,
    humidity: Lanes,
    slope: Lanes,
}

struct Ranks {
    a: Lanes,
    b: Lanes,
    c: Lanes,
    d: Lanes,
    e: Lanes,
}

struct Ranking {
    ranks: Ranks,
    winner: Lanes,
    best_score: Lanes,
    depth: Lanes,
}

struct Blend {
    biomes: Lanes,
    weights: Lanes,
}

fn classify(spot: Spot, first_margin: u32, axes: Axes, temperature: Lanes, humidity: Lanes) -> Ranking {
    let nobody = Lanes(UNRANKED);
    var ranking = Ranking(Ranks(nobody, nobody, nobody, nobody, nobody), Lanes(0), nobody, Lanes(0));
    for (var index = 0u; index < params.metric.boxes_end && is_open(ranking.depth); index += 1u) {
        let entry = params.entries[index];
        let climate = max(outside(axes.temperature, entry.first.y, entry.second.y), outside(axes.humidity, entry.first.z, entry.second.z));
        let ground = max(outside(axes.height, entry.first.x, entry.second.x), outside(axes.slope, entry.first.w, entry.second.w));
        let margin = margin_of(spot, first_margin, entry.condition);
        let gap = max(max(climate, ground), bound4(-margin, -FURTHEST, FURTHEST));
        ranking = offer_region(ranking, entry, gap, select(Lanes(4 * FURTHEST), Lanes(0), margin > Lanes(0)), axes.height);
    }
    var nearest = Lanes(UNIT);
    var is_inside = vec4(false);
    for (var index = params.metric.boxes_end; index < params.metric.edges_end; index += 1u) {
        let edge = params.entries[index];
        let x = down4(temperature, 2u) - edge.first.x;
        let y = down4(humidity, 2u) - edge.first.y;
        let along = down4(x * edge.second.x + y * edge.second.y, 14u);
        let across = down4(y * edge.second.x - x * edge.second.y, 14u);
        nearest = min(nearest, max(max(abs(across), -along), along - edge.second.z));
        let run = edge.first.zw - edge.first.xy;
        is_inside = is_inside != (((y < Lanes(0)) != (y < Lanes(run.y))) & ((run.x * y > run.y * x) == vec4(run.y > 0)));
        if edge.second.w != 0 {
            let gap = select(nearest + 1, -nearest, is_inside) * params.metric.factor;
            ranking = offer_region(ranking, edge, max(gap, outside(axes.height, edge.lowest, edge.highest)), Lanes(0), axes.height);
            nearest = Lanes(UNIT);
            is_inside = vec4(false);
        }
    }
    for (var index = params.metric.edges_end; index < params.metric.points_end; index += 1u) {
        let place = params.entries[index];
        let square = squared_gap(axes.height, place.first.x, place.second.x) + squared_gap(axes.temperature, place.first.y, place.second.y)
            + squared_gap(axes.humidity, place.first.z, place.second.z) + squared_gap(axes.slope, place.first.w, place.second.w);
        let gap = root4(vec4<u32>(square)) * params.metric.factor + max(outside(axes.height, place.lowest, place.highest), Lanes(0));
        ranking = offer(ranking, place, gap, down4(square, 2u), axes.height);
    }
    return ranking;
}

// Deep inside a box, no later one can win or join the blend. Asking a lane that is not written would keep it in registers.
fn is_open(depth: Lanes) -> bool {
    return any(select(depth.xyxy, depth, LANES == 4) <= Lanes(OUT_OF_BLEND));
}

fn outside(values: Lanes, low: i32, high: i32) -> Lanes {
    return max(low - values, values - high);
}

fn squared_gap(values: Lanes, place: i32, counts: i32) -> Lanes {
    let gap = min(down4(abs(values - place), 11u), Lanes(16384)) & Lanes(counts);
    return gap * gap;
}

fn offer_region(ranking: Ranking, entry: Entry, gap: Lanes, penalty: Lanes, height: Lanes) -> Ranking {
    let deeper = Ranking(ranking.ranks, ranking.winner, ranking.best_score, max(ranking.depth, -gap));
    return offer(deeper, entry, max(gap, ranking.depth), bound4(gap, 0, FURTHEST) + penalty, height);
}

fn offer(ranking: Ranking, entry: Entry, gap: Lanes, plain_score: Lanes, height: Lanes) -> Ranking {
    let score = plain_score + select(Lanes(0), Lanes(2 * FURTHEST), outside(height, entry.lowest, entry.highest) > Lanes(0));
    let ranks = ranked(ranking.ranks, (down4(min(gap, Lanes(FURTHEST)), 6u) + RANK_FLOOR) * 256 + entry.biome);
    return Ranking(ranks, select(ranking.winner, Lanes(entry.biome), score < ranking.best_score), min(score, ranking.best_score), ranking.depth);
}

fn offer_city(ranking: Ranking, city: i32, gap: Lanes) -> Ranking {
    let ranks = ranked(ranking.ranks, (down4(ranking.ranks.a, 8u) + down4(gap, 6u)) * 256 + city);
    return Ranking(ranks, select(ranking.winner, Lanes(city), gap < Lanes(0)), ranking.best_score, ranking.depth);
}

fn ranked(ranks: Ranks, rank: Lanes) -> Ranks {
    let second = passed_on(ranks.a, rank, rank);
    let third = passed_on(ranks.b, second, rank);
    let fourth = passed_on(ranks.c, third, rank);
    return Ranks(min(ranks.a, rank), min(ranks.b, second), min(ranks.c, third), min(ranks.d, fourth), min(ranks.e, passed_on(ranks.d, fourth, rank)));
}

fn passed_on(held: Lanes, carried: Lanes, rank: Lanes) -> Lanes {
    return select(max(held, carried), Lanes(UNRANKED), ((held ^ rank) & Lanes(0xFF)) == Lanes(0));
}

fn blend_of(ranking: Ranking) -> Blend {
    let ranks = ranked(ranking.ranks, (down4(ranking.ranks.a, 8u) - 1) * 256 + ranking.winner);
    let over_b = over_fifth(ranks, ranks.b);
    let over_c = over_fifth(ranks, ranks.c);
    let over_d = over_fifth(ranks, ranks.d);
    let per_strength = Lanes(vec4(255u << 22u) / vec4<u32>(1 + over_fifth(ranks, ranks.a) + over_b + over_c + over_d));
    let b = down4(over_b * per_strength, 22u);
    let c = down4(over_c * per_strength, 22u);
    let d = down4(over_d * per_strength, 22u);
    let none = Lanes(0);
    let biomes = four_bytes(ranks.a, select(ranks.a, ranks.b, b > none), select(ranks.a, ranks.c, c > none), select(ranks.a, ranks.d, d > none));
    return Blend(biomes, four_bytes(255 - b - c - d, b, c, d));
}

fn over_fifth(ranks: Ranks, rank: Lanes) -> Lanes {
    return max(strength(ranks.a, rank) - strength(ranks.a, ranks.e), Lanes(0));
}

fn strength(nearest: Lanes, rank: Lanes) -> Lanes {
    return decay4(min(down4(rank, 8u) - down4(nearest, 8u), Lanes(16384)) * 46);
}

fn four_bytes(a: Lanes, b: Lanes, c: Lanes, d: Lanes) -> Lanes {
    let low = vec4(0xFFu);
    return bitcast<Lanes>((vec4<u32>(a) & low) | ((vec4<u32>(b) & low) << vec4(8u)) | ((vec4<u32>(c) & low) << vec4(16u)) | (vec4<u32>(d) << vec4(24u)));
}
