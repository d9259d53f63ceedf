//! Finds rules that can never match, because they are empty or earlier rules cover them.

/// The first and last value on each axis.
pub type Extent<const N: usize> = [[i32; 2]; N];

/// After this many steps the search gives up, and assumes that the rule can match.
const MAX_STEPS: usize = 200_000;

const EMPTY: &str = "no value lies within its bounds";
pub const COVERED: &str = "earlier rules take all that it would";

/// The rules that can never be the first to match, each with the reason. Only those that are
/// `certain`, having no `when`, count as taking all within their bounds.
pub fn never_first<const N: usize>(
    rules: &[Extent<N>],
    is_certain: impl Fn(usize) -> bool,
) -> Vec<(usize, &'static str)> {
    let earlier =
        |index: usize| Vec::from_iter((0..index).filter(|it| is_certain(*it)).map(|it| rules[it]));
    let reason = |index: usize| match rules[index].iter().any(|[low, high]| low > high) {
        true => Some((index, EMPTY)),
        false => is_covered(rules[index], &earlier(index)).then_some((index, COVERED)),
    };
    (0..rules.len()).filter_map(reason).collect()
}

/// Cuts each earlier rule out in turn, and looks for a piece that outlasts them all.
fn is_covered<const N: usize>(rule: Extent<N>, earlier: &[Extent<N>]) -> bool {
    let mut pieces = vec![(rule, 0)];
    for _ in 0..MAX_STEPS {
        let Some((mut piece, next)) = pieces.pop() else { return true };
        let Some(cut) = earlier.get(next) else { return false };
        let misses =
            |axis: usize| piece[axis][0].max(cut[axis][0]) > piece[axis][1].min(cut[axis][1]);
        if (0..N).any(misses) {
            pieces.push((piece, next + 1));
            continue;
        }
        for axis in 0..N {
            let ([low, high], [from, to]) = (piece[axis], cut[axis]);
            for rest in [[low, from - 1], [to + 1, high]] {
                piece[axis] = rest;
                pieces.extend((rest[0] <= rest[1]).then_some((piece, next + 1)));
            }
            piece[axis] = [low.max(from), high.min(to)];
        }
    }
    false
}
