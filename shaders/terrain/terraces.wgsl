// Reshapes slopes into flats and cliffs. The twin of src/terrain/terraces.rs.

const HIGHEST = 786432000i;

struct Terraces {
    halves: i32,
    strength: i32,
    padding: vec2<u32>,
}

fn terraced(terraces: Terraces, heights: Lanes) -> Lanes {
    let part = Lanes(vec4<u32>(max(heights, Lanes(0))) / u32(terraces.halves)) & Lanes(UNIT - 1);
    let cliff = ease4(4 * part - 3 * UNIT);
    return heights + scale4((cliff - part) * terraces.halves, Lanes(terraces.strength));
}
