//! Reads and sets a world's parameters.

use super::World;
use crate::error::Error;
use crate::formula::{keys::LARGEST_PARAMETER, parameter::Parameter};
use crate::schema::node::{Node, Origin, Value};
use crate::schema::problems::{shorten, suggest};
use std::sync::Arc;

impl World {
    /// The named numbers that its formulas use, in the order of its file.
    pub fn parameters(&self) -> &[Parameter] {
        &self.formulas().parameters
    }

    /// The same world with some parameters set, as on a game's "new world" screen.
    ///
    /// It is quick, and the two worlds share all that the parameters do not change. Save the values
    /// with the seed, since both are needed to make the world again.
    ///
    /// ```
    /// use vastmap::{Block, World};
    ///
    /// let file = "format = 1\nkind = 'flat'\nparameters.safe_km = 1\nfields.safe = 'distance_km(0, 0) < safe_km'";
    /// let world = World::from_toml(file)?.with_parameters(&[("safe_km", 3.0)])?;
    /// assert_eq!(world.sample("safe", Block::new(2500, 0))?, 1.0);
    /// # Ok::<(), vastmap::Error>(())
    /// ```
    pub fn with_parameters(&self, values: &[(&str, f64)]) -> Result<Self, Error> {
        let mut tree = self.tree().clone();
        for &(name, value) in values {
            let Parameter { min, max, .. } = self.parameter(name)?;
            let (min, max) = (min.max(-LARGEST_PARAMETER), max.min(LARGEST_PARAMETER));
            if !(min..=max).contains(&value) {
                return Err(Error::OutOfRange(format!(
                    "`{name}` must be from {min} to {max}, not {value}"
                )));
            }
            let path = ["parameters", name, "value"].map(str::to_owned);
            tree.set(&path, Node::new(Value::Decimal(value), Origin::Preset))
                .map_err(Error::World)?;
        }
        let definition =
            self.0.definition.recompiled(Arc::new(tree), None).map_err(Error::World)?;
        self.redefined(definition)
    }

    fn parameter(&self, name: &str) -> Result<&Parameter, Error> {
        self.parameters().iter().find(|it| it.name == name).ok_or_else(|| {
            let known: Vec<&str> = self.parameters().iter().map(|it| &*it.name).collect();
            let help =
                if known.is_empty() { "its file has none".into() } else { suggest(name, &known) };
            Error::Name(format!("this world has no parameter `{}`; {help}", shorten(name)))
        })
    }
}
