//! The "how common" slider: moves the bounds of rules until a biome has the wanted share.

use super::{document::Document, limits::problem_with};
use crate::kind::biome_reasons::{Cause, Climate, Reasons};
use crate::schema::edit::{Edit, KeyPath, under};
use crate::schema::{Type, node::Node, node::Value};
use crate::viewer::latest_task::LatestTask;
use crate::world::World;
use egui::Context;
use std::sync::{Arc, OnceLock};

/// A share within this factor of the wanted one is accepted without moving more bounds.
const CLOSE_ENOUGH: f64 = 1.15;
const HALVINGS: usize = 13;

/// One biome's slider. Every position starts from the same world, so that going back undoes it.
pub struct ShareSlider {
    pub biome: String,
    pub factor: f64,
    /// The biome's share before the slider moved.
    pub base_share: Option<f32>,
    base: World,
    base_text: String,
    base_tree: Arc<Node>,
    climates: Arc<OnceLock<Vec<Climate>>>,
    applied: f64,
    /// The document's revision after the slider's last change. Any other edit ends the slider.
    revision: u64,
    solver: LatestTask<f64, Vec<Edit>>,
}

impl ShareSlider {
    pub fn new(biome: &str, base_share: Option<f32>, base: &World, document: &Document) -> Self {
        Self {
            biome: biome.to_owned(),
            factor: 1.0,
            base_share,
            base: base.clone(),
            base_text: document.text().to_owned(),
            base_tree: document.draft.tree.clone().into(),
            climates: Arc::default(),
            applied: 1.0,
            revision: document.revision,
            solver: LatestTask::default(),
        }
    }

    pub fn is_done(&self) -> bool {
        self.applied == self.factor
    }
}

pub fn follow(ctx: &Context, share_slider: &mut Option<ShareSlider>, document: &mut Document) {
    share_slider.take_if(|it| it.revision != document.revision);
    let Some(it) = share_slider else { return };
    if let Some((factor, edits)) = it.solver.take() {
        document.rewrite(&it.base_text, &edits);
        (it.applied, it.revision) = (factor, document.revision);
    }
    if !it.is_done() {
        let (world, climates, biome, factor) =
            (it.base.clone(), it.climates.clone(), it.biome.clone(), it.factor);
        let tree = it.base_tree.clone();
        it.solver.request(ctx, factor, move || {
            if factor == 1.0 {
                return Vec::new();
            }
            let reasons = world.reasons();
            let read = |region| reasons.climates(region, world.natural().evaluator());
            let climates =
                climates.get_or_init(|| world.share_samples().into_iter().flat_map(read).collect());
            let is_legal =
                |changes: &Changes| problem_with(world.entry(), &tree, changes).is_none();
            Problem::new(&world, &*reasons, &biome, climates).solve(factor, is_legal)
        });
    }
    share_slider.take_if(|it| it.solver.has_failed());
}

/// The `above` and `below` of a rule on each axis.
type Bounds = [[f64; 2]; 4];

/// The bounds that have moved, each with its new value.
type Changes<'a> = [(&'a [String], f64)];

struct Problem<'a> {
    rules: Vec<Bounds>,
    /// Whether each rule gives the biome.
    is_own: Vec<bool>,
    causes: Vec<Cause>,
    limits: Vec<Limit>,
    climates: &'a [Climate],
    step: f64,
}

/// A bound that a rule states.
struct Limit {
    path: KeyPath,
    place: [usize; 3],
    allowed: [f64; 2],
    /// How far it moves at most, signed so that the biome gains.
    travel: f64,
    /// 0 for the biome's own climate, 1 for its other bounds, 2 for the climate of earlier rules.
    boldness: usize,
}

impl<'a> Problem<'a> {
    fn new(world: &World, reasons: &dyn Reasons, biome: &str, climates: &'a [Climate]) -> Self {
        let is_own = |id: u8| world.biome(id).is_some_and(|it| it.name == biome);
        let mut is_own: Vec<bool> = reasons.causes().iter().map(|it| is_own(it.biome)).collect();
        is_own.truncate(is_own.iter().rposition(|own| *own).map_or(0, |last| last + 1));
        let spans: [f64; 4] = std::array::from_fn(|axis| match axis {
            0 | 1 => 1.0,
            _ => climates.iter().map(|it| it.values[axis].abs()).fold(1.0, f64::max),
        });
        let mut rules = vec![[[f64::MIN, f64::MAX]; 4]; is_own.len()];
        let mut limits = Vec::new();
        for (index, (cause, &own)) in reasons.causes().iter().zip(&is_own).enumerate() {
            for (axis, (key, _)) in reasons.axes().iter().enumerate() {
                for (side, (word, outward)) in [("above", -1.0), ("below", 1.0)].iter().enumerate()
                {
                    let path = under(&under(&cause.path, key), word);
                    let ty = Type::Table(world.entry().keys).at(&path);
                    let (Some(value), Some(Type::Decimal(min, max))) =
                        (world.tree().at(&path).number(), ty)
                    else {
                        continue;
                    };
                    rules[index][axis][side] = value;
                    limits.push(Limit {
                        path,
                        place: [index, axis, side],
                        allowed: [min, max],
                        travel: spans[axis] * if own { *outward } else { -outward },
                        boldness: usize::from(axis >= 2) + if own { 0 } else { 2 },
                    });
                }
            }
        }
        Self {
            rules,
            is_own,
            causes: reasons.causes().to_vec(),
            limits,
            climates,
            step: reasons.rule_step().unwrap_or(1.0),
        }
    }

    fn solve(&self, factor: f64, is_legal: impl Fn(&Changes) -> bool) -> Vec<Edit> {
        let present = self.share(&self.rules);
        let wanted = present.max(0.0005) * factor;
        let miss = |share: f64| (share.max(1e-6) / wanted).ln().abs();
        let mut best = (miss(present), self.rules.clone());
        for boldness in 0..3 {
            let mut range = if factor > 1.0 { [0.0, 1.0] } else { [-1.0, 0.0] };
            for _ in 0..HALVINGS {
                let amount = (range[0] + range[1]) / 2.0;
                let rules = self.moved(boldness, amount);
                let share = self.share(&rules);
                range[usize::from(share > wanted)] = amount;
                // A bolder change has to be clearly better.
                if miss(share) < best.0 - 0.01 * boldness as f64 && is_legal(&self.changes(&rules))
                {
                    best = (miss(share), rules);
                }
            }
            if best.0 < CLOSE_ENOUGH.ln() {
                break;
            }
        }
        let edit = |(path, value): (&[String], f64)| Edit::Set(path.to_vec(), Value::number(value));
        self.changes(&best.1).into_iter().map(edit).collect()
    }

    fn changes(&self, rules: &[Bounds]) -> Vec<(&[String], f64)> {
        let changes = self.limits.iter().filter_map(|limit| {
            let [rule, axis, side] = limit.place;
            let value = rules[rule][axis][side];
            (value != self.rules[rule][axis][side]).then_some((&limit.path[..], value))
        });
        changes.collect()
    }

    fn moved(&self, boldness: usize, amount: f64) -> Vec<Bounds> {
        let mut rules = self.rules.clone();
        for (index, limit) in self.limits.iter().enumerate().filter(|it| it.1.boldness <= boldness)
        {
            let ([rule, axis, side], [min, max]) = (limit.place, limit.allowed);
            let (bounds, step) = (&mut rules[rule][axis], self.step);
            // Each bound rounds at a different point, so that coarse steps do not all jump at once.
            let stagger = (0.5 + index as f64 * 0.618).fract() * 0.9 - 0.45;
            let shift = (amount * limit.travel / step + stagger).round() * step;
            let room = match side {
                0 => [min, bounds[1].min(max) - step],
                _ => [bounds[0].max(min) + step, max],
            };
            if shift != 0.0 && room[0] <= room[1] {
                bounds[side] = (bounds[side] + shift).clamp(room[0], room[1]);
            }
        }
        rules
    }

    fn share(&self, rules: &[Bounds]) -> f64 {
        let is_ours = |climate: &&Climate| {
            let matches = |(rule, cause): (&Bounds, &Cause)| {
                let mut axes = rule.iter().zip(&climate.values);
                axes.all(|([above, below], it)| above <= it && it < below) && climate.admits(cause)
            };
            rules.iter().zip(&self.causes).position(matches).is_some_and(|first| self.is_own[first])
        };
        self.climates.iter().filter(is_ours).count() as f64 / self.climates.len() as f64
    }
}
