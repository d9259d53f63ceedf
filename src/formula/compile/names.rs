//! Checks the names and calls in formulas, and orders formulas so that each follows what it reads.

use super::written::{Formula, Role, Written};
use crate::formula::syntax::functions::{CONSTANTS, FUNCTIONS, bind, function};
use crate::formula::syntax::tree::{Call, Expr, ExprKind, Fault};
use crate::formula::vocabulary::Vocabulary;
use crate::schema::problems::{Problems, shorten, suggest};
use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

pub struct Names<'a> {
    pub written: &'a Written,
    pub vocabulary: &'a Vocabulary,
}

/// That one formula needs another to be done first.
#[derive(Clone)]
struct Edge {
    to: usize,
    /// The name or the call that makes it so.
    span: Range<usize>,
    /// The built-in layer by way of which it does, if any.
    layer: Option<&'static str>,
}

impl<'a> Names<'a> {
    /// Reports the first wrong name or call of each formula.
    pub fn check(&self, problems: &mut Problems) {
        for formula in &self.written.formulas {
            let fault = formula.expr.walk().find_map(|expr| match &expr.kind {
                ExprKind::Name(name) => self.check_name(name, expr, formula).err(),
                ExprKind::Call(call) => self.check_call(call).err(),
                _ => None,
            });
            fault.into_iter().for_each(|fault| formula.report(fault, problems));
            if !problems.is_under_limit() {
                return;
            }
        }
    }

    fn value_names(&self, formula: &'a Formula) -> impl Iterator<Item = &'a str> {
        let written = self.written;
        let own = formula.arguments.iter().chain(written.parameters.iter().map(|it| &it.name));
        let layers = self.vocabulary.layers.iter().map(|layer| layer.name);
        own.chain(&written.field_names).map(String::as_str).chain(layers)
    }

    fn function_names(&self) -> impl Iterator<Item = &'a str> {
        let own = self.written.function_names.iter().map(String::as_str);
        own.chain(FUNCTIONS.iter().map(|function| function.name))
    }

    fn check_name(&self, name: &str, expr: &Expr, formula: &'a Formula) -> Result<(), Fault> {
        if self.value_names(formula).chain(CONSTANTS.map(|it| it.0)).any(|known| known == name) {
            return Ok(());
        }
        let help = match name {
            "x" | "y" | "z" => "formulas have no coordinates, which would fail far out; \
                use `east_km(0)`, `south_km(0)` or `distance_km(0, 0)`"
                .to_owned(),
            "flow" | "drainage" => "only a terrain world with simulated erosion has it".to_owned(),
            "road" | "road_distance" | "place" | "place_distance" => {
                "only a world with roads or places has it".to_owned()
            }
            "simplex" | "perlin" | "value" => format!("put it in quotes, as in `'{name}'`"),
            _ if self.function_names().any(|it| it == name) => {
                format!("it is a function; call it, as in `{name}(...)`")
            }
            _ if self.vocabulary.layers.iter().flat_map(|it| &it.labels).any(|it| it.1 == name) => {
                format!("put it in quotes, as in `'{}'`", shorten(name))
            }
            _ => suggest(name, &Vec::from_iter(self.value_names(formula))),
        };
        Err(Fault::new(&expr.span, format!("unknown name `{}`", shorten(name)), help))
    }

    fn check_call(&self, call: &Call) -> Result<(), Fault> {
        let name = &*call.name.text;
        if let Some(function) = function(name) {
            return function.bind(call).map(drop);
        }
        if let Some(function) = self.written.function(name) {
            let names: Vec<&str> = function.arguments.iter().map(String::as_str).collect();
            return bind(call, &names, names.len(), false).map(drop);
        }
        let known: Vec<&str> = self.function_names().collect();
        if known.contains(&name) {
            return Ok(());
        }
        let is_value = self.written.field_names.iter().any(|it| it == name)
            || self.written.parameter(name).is_some()
            || self.vocabulary.layer(name).is_some();
        let help = if is_value {
            "it is a value; leave out the brackets".into()
        } else {
            suggest(name, &known)
        };
        Err(Fault::new(&call.name.span, format!("unknown function `{}`", shorten(name)), help))
    }

    /// The parameters that some formula mentions.
    pub fn used_parameters(&self) -> BTreeSet<&'a str> {
        let names = self.written.formulas.iter().flat_map(|it| mentions(it, &HashMap::new()));
        names.map(|it| it.0).filter(|name| self.written.parameter(name).is_some()).collect()
    }

    /// The formulas other than functions, each after those that it reads. Reports a circle.
    pub fn order(&self, problems: &mut Problems) -> Option<Vec<&'a Formula>> {
        let functions: Vec<&Formula> = self.written.with_role(Role::Function).collect();
        let calls = |formula: &&Formula| -> Vec<Edge> {
            let edge = |expr: &Expr| {
                let ExprKind::Call(call) = &expr.kind else { return None };
                let to = functions.iter().position(|it| it.name == call.name.text)?;
                Some(Edge { to, span: call.name.span.clone(), layer: None })
            };
            formula.expr.walk().filter_map(edge).collect()
        };
        let mut read_by_functions: HashMap<&str, BTreeSet<&str>> = HashMap::new();
        for function in sorted(&functions, &Vec::from_iter(functions.iter().map(calls)), problems)?
        {
            let names = mentions(function, &read_by_functions).into_iter().map(|it| it.0);
            read_by_functions.insert(&function.name, names.collect());
        }

        let rest = self.written.formulas.iter().filter(|it| it.role != Role::Function);
        let rest: Vec<&Formula> = rest.collect();
        let reads = |formula: &&'a Formula| -> Vec<Edge> {
            let mentions = mentions(formula, &read_by_functions).into_iter();
            mentions.flat_map(|(name, span)| self.edges(&rest, formula, name, span)).collect()
        };
        sorted(&rest, &Vec::from_iter(rest.iter().map(reads)), problems)
    }

    /// What must be done before a formula can read a name.
    fn edges(
        &self,
        all: &[&Formula],
        reader: &Formula,
        name: &str,
        span: Range<usize>,
    ) -> Vec<Edge> {
        let layer = self.vocabulary.layer(name);
        let replaced_by = layer.and_then(|it| it.original).map(|it| it.part);
        let is_needed = |other: &Formula| match layer {
            Some(layer) => {
                layer.follows.contains(&&*other.part)
                    || (replaced_by == Some(&other.part) && other.part != reader.part)
            }
            None => other.role == Role::Field && other.name == name,
        };
        let needed = (0..all.len()).filter(|index| is_needed(all[*index]));
        needed.map(|to| Edge { to, span: span.clone(), layer: layer.map(|it| it.name) }).collect()
    }
}

/// Each name that a formula reads, itself or through a function, with its first place in the text.
fn mentions<'a>(
    formula: &'a Formula,
    read_by_functions: &HashMap<&str, BTreeSet<&'a str>>,
) -> Vec<(&'a str, Range<usize>)> {
    let (mut found, mut seen) = (Vec::new(), BTreeSet::new());
    for expr in formula.expr.walk() {
        match &expr.kind {
            ExprKind::Name(name) if !formula.arguments.contains(name) && seen.insert(&**name) => {
                found.push((&**name, expr.span.clone()));
            }
            ExprKind::Call(call) => {
                let names = read_by_functions.get(&*call.name.text).into_iter().flatten();
                let unseen = names.filter(|name| seen.insert(**name));
                found.extend(unseen.map(|name| (*name, call.name.span.clone())));
            }
            _ => {}
        }
    }
    found
}

fn sorted<'a>(
    formulas: &[&'a Formula],
    edges: &[Vec<Edge>],
    problems: &mut Problems,
) -> Option<Vec<&'a Formula>> {
    let (mut is_done, mut order) = (vec![false; formulas.len()], Vec::new());
    for first in 0..formulas.len() {
        // Each formula on the way, with the edge that is being followed from it.
        let mut path: Vec<(usize, usize)> = Vec::from_iter((!is_done[first]).then_some((first, 0)));
        while let Some(&(at, edge)) = path.last() {
            let last = path.len() - 1;
            match edges[at].get(edge) {
                None => {
                    is_done[at] = true;
                    order.push(formulas[at]);
                    path.pop();
                }
                Some(edge) if is_done[edge.to] => path[last].1 += 1,
                Some(edge) => match path.iter().position(|it| it.0 == edge.to) {
                    Some(start) => {
                        let circle = path[start..]
                            .iter()
                            .map(|(at, edge)| (formulas[*at], &edges[*at][*edge]));
                        report_circle(&Vec::from_iter(circle), problems);
                        return None;
                    }
                    None => path.push((edge.to, 0)),
                },
            }
        }
    }
    Some(order)
}

fn report_circle(circle: &[(&Formula, &Edge)], problems: &mut Problems) {
    let (first, edge) = circle[0];
    let stops = circle.iter().flat_map(|(formula, edge)| {
        [Some(formula.title()), edge.layer.map(|layer| format!("`{layer}`"))].into_iter().flatten()
    });
    let path = Vec::from_iter(stops.chain([first.title()])).join(" -> ");
    let help = match first.role {
        Role::Function => "a function cannot call itself, even by way of others",
        _ if circle.iter().any(|it| it.1.layer.is_some()) => {
            "a formula cannot read a layer that it helps to make; only under [formulas] does a \
             layer's own name mean its value from before"
        }
        _ => "a field cannot read itself, even by way of others",
    };
    first.report(Fault::new(&edge.span, format!("this makes a circle: {path}"), help), problems);
}
