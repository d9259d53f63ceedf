//! Finds where a kind's layers lean on costly stages.

use super::Kind;
use super::stage::JOB_ALIGNMENT;
use crate::math::coords::Region;
use std::collections::HashSet;

pub fn has_costly_stage(kind: &dyn Kind) -> bool {
    let mut layers = kind.catalog().layers.iter();
    layers
        .any(|layer| layer.levels().any(|level| finest_costly(kind, layer.stage, level).is_some()))
}

/// The costly stage, with its level, that is the finest of those that a stage needs at `level`.
pub fn finest_costly(kind: &dyn Kind, stage: usize, level: u8) -> Option<(usize, u8)> {
    let (mut open, mut seen, mut found) = (vec![(stage, level)], HashSet::new(), Vec::new());
    while let Some((stage, level)) = open.pop() {
        if kind.stage(stage).is_costly() {
            found.push((stage, level));
        } else if seen.insert((stage, level)) {
            let anywhere = Region::new(level, 0, 0, JOB_ALIGNMENT, JOB_ALIGNMENT);
            open.extend(
                kind.stage(stage).inputs(anywhere).iter().map(|it| (it.stage, it.region.level)),
            );
        }
    }
    found.into_iter().min_by_key(|(stage, level)| (*level, *stage))
}
