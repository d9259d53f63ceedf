//! Compiles a world file's formulas: parses them, checks their names, orders them, lowers them into
//! one graph of operations, and cuts a tape from that for each stage.

mod lower;
mod margin;
mod names;
mod relief;
mod scope;
mod settings;
mod shaping;
mod sources;
mod written;

use super::compiled::{Conditions, Field, Formulas, SOUGHT, START, Single, Sources, Start};
use super::dag::{Dag, NodeId};
use super::keys::{FieldKeys, StartKeys};
use super::syntax::{parser::parse, tree::Fault};
use super::tape::{Tape, TooLarge};
use super::vocabulary::{ORES, RULES, Vocabulary};
use crate::image::placed::Placed;
use crate::layer::{Encoding, id::StageId};
use crate::math::coords::Block;
use crate::schema::edit::key_path;
use crate::schema::node::{Node, Origin};
use crate::schema::problems::{Problems, shorten};
use crate::schema::typed::Table;
use lower::Lowering;
use margin::Margins;
use names::Names;
use scope::Budget;
use std::collections::HashMap;
use std::sync::Arc;
use written::{Formula, Role, Written, check_definitions};

/// `sought` is one more formula, for a search. The result is of use only if there are no problems.
pub fn compile(
    world: &Node,
    vocabulary: fn(&Node) -> Vocabulary,
    images: &[Arc<Placed>],
    sought: Option<&str>,
    problems: &mut Problems,
) -> Formulas {
    let mut written = Written::read(world, sought, problems);
    let tables = ["parameters", "fields", "functions", "images", "start"];
    if written.formulas.is_empty() && tables.iter().all(|key| world.get(key).is_missing()) {
        return Formulas::default();
    }
    let (mut vocabulary, start) = (vocabulary(world), start_of(world));
    if matches!(start, Some(Start::Near(_))) {
        add_standing(&mut written, &vocabulary);
    }
    vocabulary.add_features(world);
    check_definitions(world, &vocabulary, problems);
    vocabulary.add_images(world, images);
    relief::leave_out(&mut written, &vocabulary);
    let names = Names { written: &written, vocabulary: &vocabulary };
    names.check(problems);
    let unused_parameters = unused_parameters(world, &names, problems);
    let order = names.order(problems).filter(|_| problems.is_empty()).unwrap_or_default();

    let mut compiler = Compiler { world, names, dag: Dag::default(), problems, done: Vec::new() };
    let each = compiler.lower_all(&order);
    let mut formulas =
        if compiler.problems.is_empty() { compiler.cut_tapes() } else { Formulas::default() };
    formulas.sources = Some(Sources { vocabulary, each, unused_parameters });
    Formulas { parameters: written.parameters, images: images.to_vec(), start, ..formulas }
}

fn start_of(world: &Node) -> Option<Start> {
    let StartKeys { at, near, when } = StartKeys::read(world.get("start"));
    let block = |[x, z]: [i64; 2]| Block::new(x, z);
    let near = near.or(when.map(|_| [0, 0]));
    at.map(block).map(Start::At).or(near.map(block).map(Start::Near))
}

/// The search for the start looks where both `start.when` and this hold.
fn add_standing(written: &mut Written, vocabulary: &Vocabulary) {
    written.formulas.push(Formula {
        role: Role::Start,
        path: key_path(START),
        part: START.into(),
        name: String::new(),
        arguments: Vec::new(),
        expr: parse(&vocabulary.standing).expect("a kind's own formula is right"),
        text: vocabulary.standing.clone(),
        origin: Origin::Preset,
        has_lost_relief: false,
    });
}

/// One that only an override gives is refused, since it is most likely misspelt.
fn unused_parameters(world: &Node, names: &Names, problems: &mut Problems) -> Vec<String> {
    let (used, parameters) = (names.used_parameters(), world.get("parameters"));
    let unused = parameters.entries().iter().filter(|it| !used.contains(&*it.0));
    for (name, node) in unused.clone().filter(|it| matches!(it.1.origin, Origin::Override(_))) {
        let known: Vec<&str> = parameters.names().into_iter().filter(|it| it != name).collect();
        let message = format!("this world has no parameter `{}`", shorten(name));
        problems.add_unknown(&node.origin, message, name, &known);
    }
    unused.map(|it| it.0.clone()).collect()
}

struct Compiler<'a> {
    world: &'a Node,
    names: Names<'a>,
    dag: Dag,
    problems: &'a mut Problems,
    /// Each formula's node and its own tape.
    done: Vec<(&'a Formula, NodeId, Arc<Tape>)>,
}

impl<'a> Compiler<'a> {
    fn lower_all(&mut self, order: &[&'a Formula]) -> Vec<Single> {
        let (mut fields, mut each, mut faults) = (HashMap::new(), Vec::new(), Vec::new());
        let Names { written, vocabulary } = self.names;
        for &owner in order {
            let (dag, budget) = (&mut self.dag, &Budget::default());
            let mut lowering = Lowering {
                dag,
                written,
                vocabulary,
                fields: &fields,
                owner,
                budget,
                warnings: Vec::new(),
            };
            let (lowered, mut warnings) = (lowering.formula(&owner.expr), lowering.warnings);
            warnings.extend(owner.has_lost_relief.then(|| relief::WARNING.to_owned()));
            let node = match lowered {
                Ok(node) => node,
                // A fault in a function shows once for each caller.
                Err(failure) if faults.contains(&(failure.path.clone(), failure.fault.clone())) => {
                    continue;
                }
                Err(failure) => {
                    let holder = written.formulas.iter().find(|it| it.path == failure.path);
                    holder.unwrap_or(owner).report(failure.fault.clone(), self.problems);
                    faults.push((failure.path, failure.fault));
                    continue;
                }
            };
            let Some(tape) = self.tape(owner, node, Encoding::Fixed) else { continue };
            fields.extend((owner.role == Role::Field).then(|| (owner.name.clone(), node)));
            if owner.origin != Origin::Preset {
                let is_condition = owner.path.last().is_some_and(|key| key == "when");
                let (path, title) = (owner.path.clone(), owner.title());
                each.push(Single { path, title, is_condition, tape: tape.clone(), warnings });
            }
            self.done.push((owner, node, tape));
        }
        // Back into the order of the file.
        let position =
            |formula: &Formula| written.formulas.iter().position(|it| std::ptr::eq(it, formula));
        self.done.sort_by_cached_key(|it| position(it.0));
        each
    }

    fn tape(&mut self, formula: &Formula, node: NodeId, encoding: Encoding) -> Option<Arc<Tape>> {
        let tape = Tape::new(&self.dag, &[(node, encoding)]);
        tape.map(Arc::new).map_err(|excess| self.refuse(formula, excess)).ok()
    }

    fn refuse(&mut self, formula: &Formula, excess: TooLarge) {
        let help = "the fields and functions that it reads count too";
        formula.report(Fault::new(&formula.expr.span, excess.to_string(), help), self.problems);
    }

    fn cut_tapes(&mut self) -> Formulas {
        let (mut formulas, vocabulary) = (Formulas::default(), self.names.vocabulary);
        let mut margins = vocabulary.sharpness.map(|sharpness| Margins::new(vocabulary, sharpness));
        let (mut rules, mut ores, mut shares, mut start) = (vec![], vec![], vec![], None);
        for (formula, node, tape) in std::mem::take(&mut self.done) {
            match (formula.role, &mut margins) {
                (Role::Field, _) => {
                    let FieldKeys { unit, range, .. } =
                        FieldKeys::read(self.world.at(&formula.path[..2]));
                    formulas.fields.push(Field { name: formula.name.clone(), unit, range, tape });
                }
                (Role::Replacement, _) => {
                    let original = vocabulary.layer(&formula.name).and_then(|it| it.original);
                    let limits =
                        original.expect("its key names a layer that it can replace").limits;
                    let [min, max] = limits.map(|limit| self.dag.constant(limit));
                    let kept = self.dag.clamp(node, min, max);
                    let tape = self.tape(formula, kept, Encoding::Fixed);
                    formulas.tapes.extend(tape.map(|it| (formula.part.clone(), it)));
                }
                (Role::Condition, _) if formula.part == ORES => ores.push((formula, node)),
                (Role::Condition, Some(margins)) => {
                    rules.push((formula, margins.of(&mut self.dag, node)))
                }
                (Role::Condition, None) => rules.push((formula, node)),
                (Role::Species, _) => {
                    formulas.species.push(formula.name.clone());
                    shares.push((formula, node));
                }
                (Role::Place, _) => formulas.tapes.push((formula.path.join("."), tape)),
                (Role::Start, _) => {
                    let (first, other) = start.unwrap_or((formula, node));
                    start = Some((first, self.dag.binary(super::arithmetic::Op::Min, other, node)));
                }
                (Role::Sought, _) => formulas.tapes.extend(self.searchable(SOUGHT, formula, node)),
                (Role::Function, _) => {}
            }
        }
        formulas
            .tapes
            .extend(start.and_then(|(formula, node)| self.searchable(START, formula, node)));
        for (name, list, conditions) in [
            (RULES, rules, &mut formulas.rules),
            (ORES, ores, &mut formulas.ores),
            ("species", shares, &mut formulas.shares),
        ] {
            self.group(name, &list, conditions);
        }
        formulas
    }

    /// A plane of ids, as searches read them: 1 where a formula holds.
    fn searchable(
        &mut self,
        name: &str,
        formula: &Formula,
        node: NodeId,
    ) -> Option<(String, Arc<Tape>)> {
        let holds = self.dag.holds(node);
        Some((name.to_owned(), self.tape(formula, holds, Encoding::Id)?))
    }

    /// Halves a list until each part fits one tape.
    fn group(&mut self, name: &str, list: &[(&Formula, NodeId)], out: &mut Conditions) {
        let outputs: Vec<_> = list.iter().map(|it| (it.1, Encoding::Fixed)).collect();
        match (Tape::new(&self.dag, &outputs), list) {
            (_, []) => {}
            (Ok(tape), _) => {
                let stage = format!("{name}.when.{}", out.stages.len());
                out.planes.extend((0..list.len()).map(|index| StageId::named(&stage).plane(index)));
                out.stages.push((stage, Arc::new(tape)));
            }
            (Err(excess), [(formula, _)]) => self.refuse(formula, excess),
            (Err(_), _) => {
                list.chunks(list.len().div_ceil(2)).for_each(|it| self.group(name, it, out))
            }
        }
    }
}
