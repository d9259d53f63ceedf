//! Mountains, lowlands and coasts of several simulated worlds, found by their relief alone.

use super::{Survey, neighbours, square, with_settings};
use std::sync::LazyLock;
use vastmap::internals::terrain::waters::WaterKind;
use vastmap::{Block, WORLD_LIMIT, World};

pub struct Land {
    pub world: World,
    pub coarsest: u8,
    pub mountains: Block,
    pub lowland: Block,
    pub coast: Block,
}

/// Shared, so that the tests share the levels that they make.
pub static LANDS: LazyLock<Vec<Land>> = LazyLock::new(|| {
    let far = Block::new(WORLD_LIMIT - (1 << 24), -(1 << 53));
    vec![
        Land::new("continents", &["seed=1977"], Block::default()),
        Land::new("continents", &["seed='elsewhere'"], far),
        Land::new("frontier", &["seed=311"], Block::default()),
        Land::new("terrain", &["seed=64", "erosion.mode='simulated'"], far),
    ]
});

impl Land {
    pub fn new(preset: &str, settings: &[&str], near: Block) -> Self {
        let world = with_settings(preset, settings);
        let coarsest = *world.layer("flow").unwrap().levels().end();
        let level = coarsest + 1;
        let relief = Survey::new(&world, square(level, near, 96));
        let around = |[x, z]: [i64; 2]| {
            (-2..=2).flat_map(|dz| (-2..=2).map(move |dx| [x + dx, z + dz])).collect::<Vec<_>>()
        };
        let dry =
            |cell: &[i64; 2]| around(*cell).iter().filter(|it| relief.height(**it) > 0.0).count();
        let steepness = |cell: &[i64; 2]| -> i64 {
            around(*cell).iter().map(|[x, z]| i64::from(relief.slopes.at(*x, *z))).sum()
        };
        let mut inland: Vec<_> = relief.cells(2).filter(|cell| dry(cell) == 25).collect();
        inland.sort_by_cached_key(steepness);
        let block = |[x, z]: [i64; 2]| Block::new((2 * x + 1) << coarsest, (2 * z + 1) << coarsest);
        let mut coast = block(relief.cells(2).find(|cell| dry(cell) == 13).unwrap());
        for level in (3..=coarsest).rev() {
            let survey = Survey::new(&world, square(level, coast, 48));
            let is_shore = |&[x, z]: &[i64; 2]| {
                survey.kind([x, z]) != survey.kind([x + 1, z]) && survey.surface([x, z]) == 0.0
            };
            coast = survey.nearest_to_middle(is_shore).unwrap();
        }
        let [lowland, mountains] =
            [10, 97].map(|percent| block(inland[inland.len() * percent / 100]));
        Self { world, coarsest, mountains, lowland, coast }
    }

    pub fn places(&self) -> [Block; 3] {
        [self.mountains, self.lowland, self.coast]
    }

    /// Zooms in on a cell that `score` likes best, and stays on what it likes, down to level 3.
    pub fn follow(
        &self,
        from: Block,
        first_level: u8,
        score: impl Fn(&Survey, [i64; 2]) -> f64,
    ) -> Option<Block> {
        let mut at = from;
        for level in (3..=first_level).rev() {
            let side = if level == first_level { 160 } else { 24 };
            let survey = Survey::new(&self.world, square(level, at, side));
            let best = survey.cells(1).map(|cell| score(&survey, cell)).fold(0.0, f64::max);
            at = survey.nearest_to_middle(|cell| score(&survey, *cell) > 0.8 * best)?;
        }
        Some(at)
    }
}

/// The size of a river at a cell where it meets still water of a kind.
pub fn meeting(kind: WaterKind) -> impl Fn(&Survey, [i64; 2]) -> f64 {
    move |survey, cell| {
        let meets = survey.kind(cell) != kind && neighbours(cell).any(|it| survey.kind(it) == kind);
        if meets { survey.square_kilometres(cell) } else { 0.0 }
    }
}
