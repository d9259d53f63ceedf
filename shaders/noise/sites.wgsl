// Voronoi cells and spots, for four points at once. The twin of src/noise/sites.rs.

const DEEPEST = 49152u;

struct Site {
    hash: vec4<u32>,
    x: Lanes,
    y: Lanes,
    squared: Lanes,
}

fn square_hash(at: Places, salt: u32, index: u32) -> vec4<u32> {
    let u = (at.u >> vec4(16u)) + index % 3u;
    let v = (at.v >> vec4(16u)) + index / 3u;
    return scramble4((u << vec4(16u)) ^ (v & vec4(0xFFFFu)) ^ vec4(salt));
}

fn offset_to(at: vec4<u32>, square: u32, place: vec4<u32>) -> Lanes {
    return (i32(square) - 1) * 65536 + Lanes(place) - Lanes(at & vec4(0xFFFFu));
}

fn draw(hashed: vec4<u32>) -> Lanes {
    return Lanes(scramble4(hashed ^ vec4(GOLDEN_32)) >> vec4(16u));
}

fn site(at: Places, salt: u32, index: u32) -> Site {
    let hashed = square_hash(at, salt, index);
    let x = down4(offset_to(at.u, index % 3u, 8192u + (((hashed & vec4(0xFFFFu)) * 3u) >> vec4(2u))), 3u);
    let y = down4(offset_to(at.v, index / 3u, 8192u + (((hashed >> vec4(16u)) * 3u) >> vec4(2u))), 3u);
    return Site(hashed, x, y, x * x + y * y);
}

fn nearest_site(at: Places, salt: u32) -> Site {
    var nearest = site(at, salt, 0u);
    for (var index = 1u; index < 9u; index += 1u) {
        let other = site(at, salt, index);
        let wins = other.squared < nearest.squared;
        nearest = Site(select(nearest.hash, other.hash, wins), select(nearest.x, other.x, wins), select(nearest.y, other.y, wins), min(nearest.squared, other.squared));
    }
    return nearest;
}

fn cell_value(at: Places, salt: u32) -> Lanes {
    return draw(nearest_site(at, salt).hash);
}

fn cell_edge(at: Places, salt: u32) -> Lanes {
    let own = nearest_site(at, salt);
    var nearest = vec4(DEEPEST);
    for (var index = 0u; index < 9u; index += 1u) {
        let other = site(at, salt, index);
        let apart = vec4<u32>(root4(vec4<u32>((other.x - own.x) * (other.x - own.x) + (other.y - own.y) * (other.y - own.y))));
        let reach = 4u * vec4<u32>(other.squared - own.squared) / max(apart, vec4(1u));
        nearest = select(min(nearest, reach), nearest, apart == vec4(0u));
    }
    return Lanes(nearest);
}

// `spots` holds the radius, its reciprocal and the chance.
fn spot_height(at: Places, salt: u32, spots: Lanes) -> Lanes {
    var highest = Lanes(0);
    for (var index = 0u; index < 9u; index += 1u) {
        let hashed = square_hash(at, salt, index);
        let x = down4(min(abs(offset_to(at.u, index % 3u, hashed & vec4(0xFFFFu))), Lanes(spots.x)) * spots.y, 15u);
        let y = down4(min(abs(offset_to(at.v, index / 3u, hashed >> vec4(16u))), Lanes(spots.x)) * spots.y, 15u);
        let height = 65536 - down4(x * x, 14u) - down4(y * y, 14u);
        highest = max(highest, select(Lanes(0), height, draw(hashed) < Lanes(spots.z)));
    }
    return highest;
}
