//! Turns the calls of noises, patterns and positions into sources.

use super::scope::{Outcome, Term};
use super::settings::Settings;
use crate::formula::arithmetic::Op;
use crate::formula::dag::{Dag, NodeId, ZERO};
use crate::formula::keys::LARGEST_PARAMETER;
use crate::formula::source::{Pattern, Source};
use crate::formula::syntax::functions::{Builtin, Function};
use crate::noise::{basis::Basis, fractal::Spectrum};
use crate::schema::problems::{shorten, suggest};

const LENGTHS: [f64; 2] = [2.0, 16_000_000.0];
const SHARES: [f64; 2] = [0.0, 1.0];
/// Octaves that stay at every level, so that a far map has true shares instead of one value.
const KEPT_OCTAVES: u32 = 2;

/// One call of a source.
pub struct SourceCall<'a> {
    pub function: &'static Function,
    /// One for each of the function's.
    pub arguments: &'a [Option<Term<'a>>],
    /// The part of the file whose formula makes the call.
    pub owner: &'a str,
    pub settings: Settings<'a>,
}

impl<'a> SourceCall<'a> {
    pub fn lower(&self, dag: &mut Dag) -> Outcome<NodeId> {
        let offset = |dag: &mut Dag, key: &str, axis: usize| {
            Ok(dag.sample(Source::Offset { axis, from: self.coordinate(key)? }, [ZERO; 2]))
        };
        match self.function.builtin {
            Builtin::Noise => self.noise(dag),
            Builtin::Cells | Builtin::CellEdge => self.cells(dag),
            Builtin::Spots => self.spots(dag),
            Builtin::Random => {
                Ok(dag.sample(Source::Random { salt: self.salt("random")? }, [ZERO; 2]))
            }
            Builtin::EastKm => offset(dag, "x", 0),
            Builtin::SouthKm => offset(dag, "z", 1),
            Builtin::DistanceKm => {
                let (east, south) = (offset(dag, "x", 0)?, offset(dag, "z", 1)?);
                Ok(dag.binary(Op::Hypot, east, south))
            }
            _ => {
                let from = [self.coordinate("x")?, self.coordinate("z")?];
                Ok(dag.sample(Source::Bearing { from }, [ZERO; 2]))
            }
        }
    }

    fn noise(&self, dag: &mut Dag) -> Outcome<NodeId> {
        let octaves = self.number("octaves", [1.0, 16.0], 1.0)?.round() as u32;
        let spectrum = Spectrum {
            basis: self.basis()?,
            gain: self.number("gain", [0.0, 2.0], 0.5)?,
            lacunarity: self.number("lacunarity", [1.1, 8.0], 2.0)?,
            ridged: self.number("ridged", SHARES, 0.0)?,
            warp: self.warp()?,
            kept: KEPT_OCTAVES,
            ..Spectrum::new(self.number("period", LENGTHS, 0.0)?, octaves)
        };
        let salt = self.salt("noise")?;
        let warps = warps(dag, &salt, spectrum.warp, spectrum.period);
        Ok(dag.sample(Source::Noise { salt, spectrum }, warps))
    }

    fn cells(&self, dag: &mut Dag) -> Outcome<NodeId> {
        let (spacing, warp) = (self.number("size", LENGTHS, 0.0)?, self.warp()?);
        let (salt, is_edge) = (self.salt("cells")?, self.function.builtin == Builtin::CellEdge);
        let warps = warps(dag, &salt, warp, spacing / 2.0);
        let pattern = if is_edge { Pattern::Edges } else { Pattern::Cells };
        let value = dag.sample(Source::Sites { salt, spacing, warp, pattern }, warps);
        if !is_edge {
            return Ok(value);
        }
        // From cells to metres, in two steps if the size is too large for a value.
        let factor = if spacing > 32_000.0 { 1024.0 } else { 1.0 };
        let scaled = dag.with(Op::Multiply, value, spacing / factor);
        Ok(dag.with(Op::Multiply, scaled, factor))
    }

    fn spots(&self, dag: &mut Dag) -> Outcome<NodeId> {
        let (spacing, warp) = (self.number("spacing", LENGTHS, 0.0)?, self.warp()?);
        let radius = self.number("radius", [0.0, spacing], 0.0)?;
        // A slider may well pass either end.
        let chance =
            self.number("chance", [-LARGEST_PARAMETER, LARGEST_PARAMETER], 1.0)?.clamp(0.0, 1.0);
        let salt = self.salt("spots")?;
        if radius == 0.0 {
            return Ok(ZERO);
        }
        let warps = warps(dag, &salt, warp, 2.0 * radius);
        Ok(dag.sample(Source::spots(salt, spacing, radius, chance, warp), warps))
    }

    fn given(&self, key: &str) -> Option<Term<'a>> {
        self.arguments[self.function.arguments.iter().position(|it| *it == key)?]
    }

    fn number(&self, key: &str, range: [f64; 2], default: f64) -> Outcome<f64> {
        self.given(key).map_or(Ok(default), |term| self.settings.within(key, term, range))
    }

    fn coordinate(&self, key: &str) -> Outcome<i64> {
        self.given(key).map_or(Ok(0), |term| self.settings.coordinate(key, term))
    }

    fn warp(&self) -> Outcome<f64> {
        self.number("warp", [0.0, 2_000_000.0], 0.0)
    }

    fn text(&self, key: &str) -> Outcome<Option<&'a str>> {
        match self.given(key) {
            Some(term) if term.text().is_none() => {
                term.resolved().fail(format!("`{key}` must be text in quotes"), "")
            }
            term => Ok(term.and_then(Term::text)),
        }
    }

    fn basis(&self) -> Outcome<Basis> {
        match (self.text("kind")?, self.given("kind")) {
            (Some("perlin"), _) => Ok(Basis::Perlin),
            (Some("value"), _) => Ok(Basis::Value),
            (Some(other), Some(term)) if other != "simplex" => {
                let message = format!("there is no noise of the kind `{}`", shorten(other));
                term.resolved().fail(message, suggest(other, Basis::WORDS))
            }
            _ => Ok(Basis::Simplex),
        }
    }

    /// What keys the source besides the seed: its `name`, or else its owner and its arguments.
    fn salt(&self, family: &str) -> Outcome<String> {
        if let Some(name) = self.text("name")? {
            return Ok(format!("{family} named {name}"));
        }
        let mut salt = format!("{family} of {}", self.owner);
        for (key, term) in self.function.arguments.iter().zip(self.arguments) {
            if let Some(term) = term {
                salt += &format!(" {key}=");
                self.settings.spell(*term, &mut salt)?;
            }
        }
        Ok(salt)
    }
}

/// The two noises that move a source by up to `warp` blocks.
fn warps(dag: &mut Dag, salt: &str, warp: f64, period: f64) -> [NodeId; 2] {
    let spectrum = Spectrum { kept: KEPT_OCTAVES, ..Spectrum::new(period.max(LENGTHS[0]), 2) };
    ["x", "z"].map(|axis| match warp > 0.0 {
        true => dag
            .sample(Source::Noise { salt: format!("warp {axis} of {salt}"), spectrum }, [ZERO; 2]),
        false => ZERO,
    })
}
