// Reads the margin of a rule's `when` from the inputs, of which `first` holds the first.

fn margin_of(spot: Spot, first: u32, condition: u32) -> Lanes {
    if condition == 0u {
        return Lanes(FURTHEST);
    }
    return input_four(spot.job, first + condition - 1u, spot.column, spot.row);
}
