//! The schema of world files: each key's type, range and help. It drives validation, typed reading,
//! `--set`, the design panel and the documentation.

pub mod check;
pub mod draft;
pub mod edit;
mod literal;
pub mod name;
pub mod node;
pub mod parse;
pub mod problems;
pub mod toml_writer;
pub mod typed;

/// One key of a table.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub key: &'static str,
    pub ty: Type,
    pub unit: &'static str,
    pub help: &'static str,
    /// Whether a file must give it. Only keys inside entries are, as presets give all others.
    pub required: bool,
    /// Whether its value may stand alone, in place of the table that holds it.
    pub is_main: bool,
    /// The top-level table whose entries it refers to by name, or empty.
    pub names: &'static str,
    pub step: Step,
}

/// The numbers on which a slider stops. The kind's own checks refuse the others.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    Any,
    Of(f64),
    Doubling,
}

impl Field {
    /// Its key and help come from the table that lists it.
    pub const fn new(ty: Type, unit: &'static str) -> Self {
        Self {
            key: "",
            ty,
            unit,
            help: "",
            required: false,
            is_main: false,
            names: "",
            step: Step::Any,
        }
    }

    /// The help with the unit.
    pub fn meaning(&self) -> String {
        if self.unit.is_empty() {
            self.help.into()
        } else {
            format!("{} ({})", self.help, self.unit)
        }
    }

    pub const fn described(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    pub const fn in_unit(self, unit: &'static str) -> Self {
        Self { unit, ..self }
    }

    pub const fn naming(self, names: &'static str) -> Self {
        Self { names, ..self }
    }

    pub const fn in_steps(self, step: Step) -> Self {
        Self { step, ..self }
    }

    pub const fn required(self) -> Self {
        Self { required: true, ..self }
    }

    pub const fn main(self) -> Self {
        Self { is_main: true, ..self }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Type {
    Integer(i64, i64),
    Decimal(f64, f64),
    /// Width, height and depth, each within this range.
    Size(f64, f64),
    /// A short list of numbers, with the name of each.
    Tuple(&'static Type, &'static [&'static str]),
    Choice(&'static [&'static str]),
    Boolean,
    Color,
    Text,
    /// Text, or a number that is taken as text.
    Formula,
    Seed,
    Table(&'static [Field]),
    /// A table whose keys the user names. With `replaces`, a file's entries replace the preset's.
    Named {
        entry: &'static Type,
        max: usize,
        replaces: bool,
    },
    List {
        entry: &'static Type,
        max: usize,
    },
}

pub const MAX_TEXT_BYTES: usize = 4096;
pub const MAX_NAME_CHARS: usize = 64;

impl Type {
    /// The type of what lies under a key or an index.
    pub fn inner(&self, key: &str) -> Option<Self> {
        match *self {
            Self::Table(fields) => fields.iter().find(|it| it.key == key).map(|it| it.ty),
            Self::Named { entry, .. } | Self::List { entry, .. } | Self::Tuple(entry, _) => {
                Some(*entry)
            }
            Self::Size(min, max) => Some(Self::Decimal(min, max)),
            _ => None,
        }
    }

    /// The key whose value may be written in place of this whole table.
    pub fn main_key(&self) -> Option<&'static str> {
        let Self::Table(fields) = self else { return None };
        fields.iter().find(|field| field.is_main).map(|field| field.key)
    }

    /// The type of what lies at a path of keys and indices.
    pub fn at(self, path: &[String]) -> Option<Self> {
        path.iter().try_fold(self, |ty, key| ty.inner(key))
    }

    /// Whether a file's own keys add to the preset's, and do not replace them.
    pub fn merges(&self) -> bool {
        matches!(self, Self::Table(_) | Self::Named { replaces: false, .. })
    }

    /// What the type accepts, as a phrase.
    pub fn allowed(&self) -> String {
        match self {
            Self::Integer(min, max) if min == max => min.to_string(),
            Self::Integer(min, max) => format!("a whole number from {min} to {max}"),
            Self::Decimal(min, max) => format!("a number from {min} to {max}"),
            Self::Size(min, max) => {
                format!("[width, height, depth], each from {min} to {max}")
            }
            Self::Choice([only]) => format!("\"{only}\""),
            Self::Choice(choices) => format!("one of \"{}\"", choices.join("\", \"")),
            Self::Boolean => "true or false, without quotes".into(),
            Self::Color => "a colour in quotes, such as \"#2f7040\" or \"#abc\"".into(),
            Self::Text => format!("text in quotes, up to {MAX_TEXT_BYTES} bytes"),
            Self::Formula => format!("a formula in quotes, up to {MAX_TEXT_BYTES} bytes"),
            Self::Seed => "a whole number, or text in quotes".into(),
            Self::Table(fields) => format!("a table with the keys {}", keys(fields).join(", ")),
            Self::Named { max, .. } => format!("a table of up to {max} names"),
            Self::Tuple(entry, names) => {
                format!("[{}], each {}", names.join(", "), entry.allowed())
            }
            Self::List { entry: Self::Table(_), max } => format!("a list of up to {max} tables"),
            Self::List { entry, max } => {
                format!("a list of up to {max} entries, each {}", entry.allowed())
            }
        }
    }
}

pub const SHARE: Field = number(0.0, 1.0, "");
pub const BOOLEAN: Field = Field::new(Type::Boolean, "");
pub const TEXT: Field = Field::new(Type::Text, "");
pub const FORMULA: Field = Field::new(Type::Formula, "");
pub const COLOR: Field = Field::new(Type::Color, "");

pub const fn number(min: f64, max: f64, unit: &'static str) -> Field {
    Field::new(Type::Decimal(min, max), unit)
}

pub const fn integer(min: i64, max: i64, unit: &'static str) -> Field {
    Field::new(Type::Integer(min, max), unit)
}

pub const fn table(fields: &'static [Field]) -> Field {
    Field::new(Type::Table(fields), "")
}

/// The unit is the entry's, here and in [`list`].
pub const fn tuple(entry: &'static Field, names: &'static [&'static str]) -> Field {
    Field::new(Type::Tuple(&entry.ty, names), entry.unit)
}

pub const fn list(entry: &'static Field, max: usize) -> Field {
    Field::new(Type::List { entry: &entry.ty, max }, entry.unit)
}

/// Named entries that add to the preset's, or change them.
pub const fn merging(entry: &'static Field, max: usize) -> Field {
    Field::new(Type::Named { entry: &entry.ty, max, replaces: false }, "")
}

/// Named entries that replace all of the preset's.
pub const fn replacing(entry: &'static Field, max: usize) -> Field {
    Field::new(Type::Named { entry: &entry.ty, max, replaces: true }, "")
}

/// The fields of two tables as one. `N` is how many they have together.
pub const fn joined<const N: usize>(first: &[Field], second: &[Field]) -> [Field; N] {
    let mut fields = [TEXT; N];
    let (start, end) = fields.split_at_mut(first.len());
    start.copy_from_slice(first);
    end.copy_from_slice(second);
    fields
}

pub fn keys(fields: &[Field]) -> Vec<&'static str> {
    fields.iter().map(|field| field.key).collect()
}
