//! Poisson-disc thinning: drops candidates until none are too close, alike in every window.
//!
//! A greedy pass lets a chain of rejections run without end, so no margin makes it exact. A fixed
//! number of rounds bounds the chain.

/// Candidates still undecided after this many rounds are dropped.
pub const ROUNDS: u32 = 3;
/// How many conflicts away a candidate can matter: one for the first round, two for each later one.
pub const REACH_IN_CONFLICTS: u32 = 2 * ROUNDS - 1;

#[derive(Clone, Copy, Debug)]
pub struct Disc {
    pub place: [i32; 2],
    /// Two discs conflict when they are closer than the larger of their spacings.
    pub spacing: i32,
    /// The higher one wins a conflict. On a tie, the earlier disc does.
    pub priority: u64,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Undecided,
    Accepted,
    Rejected,
}

/// For each disc, whether it stays.
pub fn settle(discs: &[Disc]) -> Vec<bool> {
    let conflicts = conflicts(discs);
    let mut states = vec![State::Undecided; discs.len()];
    let mut outranked = vec![false; discs.len()];
    for _ in 0..ROUNDS {
        outranked.fill(false);
        for &(stronger, weaker) in &conflicts {
            outranked[weaker] |= states[stronger] == State::Undecided;
        }
        for (state, outranked) in states.iter_mut().zip(&outranked) {
            if *state == State::Undecided && !outranked {
                *state = State::Accepted;
            }
        }
        for &(stronger, weaker) in &conflicts {
            if states[stronger] == State::Accepted {
                states[weaker] = State::Rejected;
            }
        }
    }
    states.iter().map(|state| *state == State::Accepted).collect()
}

/// Every conflicting pair of indices, the stronger first.
fn conflicts(discs: &[Disc]) -> Vec<(usize, usize)> {
    let widest = discs.iter().map(|disc| disc.spacing).max().unwrap_or(1).max(1);
    // Sorted by strip and then along it, a disc's later rivals lie in two short ranges.
    let strip_of = |disc: &Disc| (disc.place[1].div_euclid(widest), disc.place[0]);
    let mut sorted: Vec<((i32, i32), usize)> = discs.iter().map(strip_of).zip(0..).collect();
    sorted.sort_unstable();

    let mut pairs = Vec::new();
    for (at, &((strip, x), index)) in sorted.iter().enumerate() {
        let beside = sorted[at + 1..].iter().take_while(|other| other.0 < (strip, x + widest));
        let next_strip = sorted.partition_point(|other| other.0 <= (strip + 1, x - widest));
        let under =
            sorted[next_strip..].iter().take_while(|other| other.0 < (strip + 1, x + widest));
        for &(_, other) in beside.chain(under) {
            let (first, second) = (index.min(other), index.max(other));
            let (a, b) = (&discs[first], &discs[second]);
            let square = |value: i32| i64::from(value).pow(2);
            let distance = square(a.place[0] - b.place[0]) + square(a.place[1] - b.place[1]);
            if distance < square(a.spacing.max(b.spacing)) {
                pairs.push(if a.priority >= b.priority {
                    (first, second)
                } else {
                    (second, first)
                });
            }
        }
    }
    pairs
}
