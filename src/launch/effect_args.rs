//! The `--plain` and `--without` flags, which turn effects off.

use crate::kind::style::{Effect, Effects};
use crate::paint::Look;
use clap::builder::{PossibleValuesParser, TypedValueParser};

#[derive(clap::Args)]
pub struct LookFlags {
    /// Leave out all that --without can, for pure colours
    #[arg(long)]
    plain: bool,
    /// What to leave out, such as contours,markers
    #[arg(long, value_name = "EFFECTS", value_delimiter = ',', value_parser = effect_parser())]
    without: Vec<Effect>,
}

impl LookFlags {
    pub fn with_style(&self, style: &'static str) -> Look {
        let look = Look { style, ..if self.plain { Look::PLAIN } else { Look::default() } };
        self.without.iter().fold(look, |look, effect| look.with(*effect, false))
    }
}

/// The flag that leaves only these effects on, unless all are.
pub fn without_flag(effects: Effects) -> Option<String> {
    let off: Vec<_> = Effect::NAMED.iter().filter(|it| !effects.has(it.1)).map(|it| it.0).collect();
    (!off.is_empty()).then(|| format!("--without {}", off.join(",")))
}

fn effect_parser() -> impl TypedValueParser<Value = Effect> {
    let named =
        |name: String| Effect::NAMED.iter().find(|it| it.0 == name).map(|it| it.1).ok_or(name);
    PossibleValuesParser::new(Effect::NAMED.map(|it| it.0)).try_map(named)
}
