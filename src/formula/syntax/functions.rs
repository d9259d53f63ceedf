//! The functions of the language, with their help, and matching a call's arguments to a function's.

use super::tree::{Call, Expr, Fault};
use crate::schema::problems::{shorten, suggest};

/// Named numbers.
pub const CONSTANTS: [(&str, f64); 3] =
    [("pi", std::f64::consts::PI), ("true", 1.0), ("false", 0.0)];

pub struct Function {
    pub builtin: Builtin,
    pub name: &'static str,
    pub arguments: &'static [&'static str],
    /// How many of the first arguments a call must give.
    pub required: usize,
    pub help: &'static str,
}

macro_rules! functions {
    ($($variant:ident $name:literal [$($needed:ident)*] [$($optional:ident)*] $help:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Builtin {
            $($variant,)*
        }

        pub const FUNCTIONS: &[Function] = &[$(Function {
            builtin: Builtin::$variant,
            name: $name,
            arguments: &[$(stringify!($needed),)* $(stringify!($optional),)*],
            required: <[&str]>::len(&[$(stringify!($needed)),*]),
            help: $help,
        }),*];
    };
}

functions! {
    Min "min" [a b] [] "The least of two or more values";
    Max "max" [a b] [] "The greatest of two or more values";
    Clamp "clamp" [v low high] [] "`v`, but no less than `low` and no more than `high`";
    Abs "abs" [v] [] "`v` without its sign";
    Floor "floor" [v] [] "`v` rounded down to a whole number";
    Mod "mod" [v by] [] "The remainder of a division, from 0 up to the size of `by`";
    Sqrt "sqrt" [v] [] "The square root; 0 if `v` is negative";
    Pow "pow" [v power] [] "`v` to a power. If `v` is 0 or less it gives 0, unless the power is a fixed whole number up to 64";
    Exp "exp" [v] [] "e to the power of `v`";
    Log "log" [v] [] "The natural logarithm; -11.09 if `v` is 0 or less";
    Sin "sin" [v] [] "The sine of an angle in radians";
    Cos "cos" [v] [] "The cosine of an angle in radians";
    If "if" [c a b] [] "`a` where `c` is above 0, and `b` elsewhere";
    Mix "mix" [a b t] [] "`a` where `t` is 0, `b` where it is 1, and a straight line through both";
    Ramp "ramp" [v from to] [] "0 until `v` reaches `from`, and then a straight rise to 1 at `to`. `to` may be the lower";
    Smoothstep "smoothstep" [v from to] [] "Like `ramp`, but level at both ends";
    Band "band" [v low high] [edge] "1 while `v` lies from `low` to `high`, falling to 0 over `edge` on either side";
    Terrace "terrace" [v step] [] "`v` rounded down to a multiple of `step`";
    Curve "curve" [v points] [] "Straight lines through `[[in, out], ...]`, level before the first point and after the last";
    Noise "noise" [period] [octaves gain lacunarity ridged warp kind name]
        "Smooth noise from -1 to 1, and mostly within ±0.5. Its features are about `period` metres wide";
    Cells "cells" [size] [warp name] "A random value from 0 to 1 for each Voronoi cell, about `size` metres wide";
    CellEdge "cell_edge" [size] [warp name] "Metres to the nearest edge of those cells";
    Spots "spots" [spacing radius] [chance warp name]
        "Round patches about `spacing` metres apart: 1 at each centre, falling to 0 at `radius` metres";
    Random "random" [] [name] "A random value from 0 to 1 for each block";
    DistanceKm "distance_km" [x z] [] "Kilometres from the block `x`, `z`";
    EastKm "east_km" [x] [] "Kilometres east of `x`, which is to the right; negative to its west";
    SouthKm "south_km" [z] [] "Kilometres south of `z`, which is down the map; negative to its north";
    Bearing "bearing" [x z] [] "The direction from the block `x`, `z` in degrees: 0 is north, and 90 east";
}

pub fn function(name: &str) -> Option<&'static Function> {
    FUNCTIONS.iter().find(|function| function.name == name)
}

/// A call as help shows it, such as `band(v, low, high, [edge])`.
pub fn signature(name: &str, arguments: &[&str], required: usize) -> String {
    let (needed, optional) = arguments.split_at(required);
    let optional = (!optional.is_empty()).then(|| format!("[{}]", optional.join(", ")));
    format!(
        "{name}({})",
        Vec::from_iter(needed.iter().copied().chain(optional.as_deref())).join(", ")
    )
}

impl Function {
    /// What a call gives for each argument. `min` and `max` take any number more.
    pub fn bind<'a>(&self, call: &'a Call) -> Result<Vec<Option<&'a Expr>>, Fault> {
        let takes_more = matches!(self.builtin, Builtin::Min | Builtin::Max);
        bind(call, self.arguments, self.required, takes_more)
    }
}

pub fn bind<'a>(
    call: &'a Call,
    names: &[&str],
    required: usize,
    takes_more: bool,
) -> Result<Vec<Option<&'a Expr>>, Fault> {
    let (function, mut bound) = (shorten(&call.name.text), vec![None; names.len()]);
    let usage = || format!("it is called as `{}`", signature(&function, names, required));
    let mut follows_named = false;
    for (position, (name, value)) in call.arguments.iter().enumerate() {
        let index = match name {
            Some(name) => names.iter().position(|it| *it == name.text).ok_or_else(|| {
                let message = format!("`{function}` has no argument `{}`", shorten(&name.text));
                Fault::new(&name.span, message, suggest(&name.text, names))
            })?,
            None if follows_named => {
                let message = "this argument needs a name, since the one before it has one";
                return Err(Fault::new(&value.span, message, usage()));
            }
            None if position < names.len() || takes_more => position,
            None => {
                let message = format!("`{function}` has no argument number {}", position + 1);
                return Err(Fault::new(&value.span, message, usage()));
            }
        };
        follows_named |= name.is_some();
        bound.resize(bound.len().max(index + 1), None);
        if bound[index].replace(value).is_some() {
            let span = name.as_ref().map_or(&value.span, |name| &name.span);
            return Err(Fault::new(span, format!("`{}` is given twice", names[index]), usage()));
        }
    }
    match bound[..required].iter().position(Option::is_none) {
        Some(index) => Err(Fault::new(
            &call.name.span,
            format!("`{function}` needs `{}`", names[index]),
            usage(),
        )),
        None => Ok(bound),
    }
}

impl Builtin {
    /// Whether it depends on the position, and takes settings in place of values.
    pub fn is_source(self) -> bool {
        self as usize >= Self::Noise as usize
    }
}
