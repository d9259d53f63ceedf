//! The design panel's tabs, derived from the keys of the world's kind.

use crate::schema::{Field, Type};
use crate::viewer::text::capitalised;

/// In the order of their tab.
pub const FORMULA_KEYS: [&str; 4] = ["fields", "formulas", "parameters", "functions"];

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum Tab {
    /// Every table of plain settings.
    World,
    /// Every list that chooses biomes.
    Rules,
    /// Fields, and all else that is about formulas.
    Fields,
    /// One table of named entries, or one other list.
    Table(&'static str),
    Statistics,
}

impl Tab {
    pub fn holding(keys: &[Field], key: &str) -> Self {
        keys.iter().find(|field| field.key == key).map_or(Self::World, Self::of)
    }

    pub fn of(field: &Field) -> Self {
        match field.ty {
            _ if FORMULA_KEYS.contains(&field.key) => Self::Fields,
            _ if ["roads", "styles", "names"].contains(&field.key) => Self::Table("places"),
            Type::List { .. } if names_biomes(field) => Self::Rules,
            Type::List { .. } | Type::Named { .. } => Self::Table(field.key),
            _ => Self::World,
        }
    }

    pub fn all(keys: &[Field]) -> Vec<Self> {
        let mut tabs = vec![Self::World, Self::Table("biomes"), Self::Rules, Self::Fields];
        let mut others: Vec<Self> = keys.iter().map(Self::of).collect();
        others.retain(|tab| !tabs.contains(tab));
        others.dedup();
        tabs.extend(others.into_iter().rev().chain([Self::Statistics]));
        tabs
    }

    pub fn title(self) -> String {
        match self {
            Self::Statistics => "Stats".into(),
            Self::Table(key) => capitalised(key),
            _ => format!("{self:?}"),
        }
    }
}

fn names_biomes(field: &Field) -> bool {
    match field.ty {
        Type::Table(fields) => fields.iter().any(names_biomes),
        Type::List { entry, .. } => names_biomes(&Field { ty: *entry, ..*field }),
        _ => field.names == "biomes",
    }
}
