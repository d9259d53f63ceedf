// For a world in which no rule has a `when`.

fn margin_of(spot: Spot, first: u32, condition: u32) -> Lanes {
    return Lanes(FURTHEST);
}
