//! Typed keys: one list declares a table's schema and the struct that it is read into.
//!
//! A key that is left out reads as `None`, or else as zero or empty. Presets give every key of
//! their fixed tables, so that only happens inside lists and named entries.

use super::node::Node;
use super::{Field, Type};

/// A Rust type that a key can be read as.
pub trait FromNode {
    /// Whether it can hold every value of `ty`.
    fn fits(ty: Type) -> bool;

    /// Takes any node, because checks read files that have faults.
    fn from_node(node: &Node) -> Self;

    /// False makes an `Option` of it `None`.
    fn is_given(node: &Node) -> bool {
        !node.is_missing()
    }
}

/// A struct declared with `tables!`.
pub trait Table: FromNode + Sized {
    const FIELDS: &'static [Field];
    /// The table as a key of another.
    const FIELD: Field;

    fn read(node: &Node) -> Self {
        debug_assert!(Self::fits(Self::FIELD.ty), "a key's Rust type does not fit its schema");
        Self::from_node(node)
    }
}

/// Declares structs that implement [`Table`].
///
/// ```text
/// Name "help" {
///     ..base: Base;                     // Takes in the keys of another table.
///     key: Type = schema => "help";     // A table or a choice brings its own schema and help.
/// }
/// ```
macro_rules! tables {
    (@field $type:ty) => { <$type>::FIELD };
    (@field $type:ty, $field:expr) => { $field };
    ($($(#[$attribute:meta])* $name:ident $($about:literal)? {
        $(..$base:ident: $base_type:ty;)?
        $($(#[$doc:meta])* $key:ident: $type:ty $(= $field:expr)? $(=> $help:literal)?;)*
    })*) => {$(
        $(#[$attribute])*
        pub struct $name {
            $(pub $base: $base_type,)?
            $($(#[$doc])* pub $key: $type,)*
        }

        const _: () = {
            use $crate::schema::typed::{FromNode, Table};
            use $crate::schema::{Field, Type, joined, node::Node, table};

            const BASE: &[Field] = [$(<$base_type>::FIELDS,)? &[] as &[Field]][0];
            const OWN: &[Field] = &[$(Field {
                key: stringify!($key),
                ..tables!(@field $type $(, $field)?)$(.described($help))?
            }),*];

            impl Table for $name {
                const FIELDS: &[Field] = &joined::<{ BASE.len() + OWN.len() }>(BASE, OWN);
                const FIELD: Field = table(Self::FIELDS)$(.described($about))?;
            }

            impl FromNode for $name {
                fn fits(ty: Type) -> bool {
                    $(<$base_type>::fits(ty) &&)?
                    $(ty.inner(stringify!($key)).is_some_and(<$type>::fits))&&*
                }

                fn from_node(node: &Node) -> Self {
                    Self {
                        $($base: FromNode::from_node(node),)?
                        $($key: FromNode::from_node(node.named(stringify!($key))),)*
                    }
                }
            }
        };
    )*};
}
pub(crate) use tables;

/// Declares enums for keys that take one of a few words. The first stands in for a missing key.
macro_rules! choices {
    ($($(#[$attribute:meta])* $name:ident { $($(#[$doc:meta])* $variant:ident = $word:literal),* $(,)? })*) => {$(
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name {
            $($(#[$doc])* $variant,)*
        }

        const _: () = {
            use $crate::schema::{Field, Type, node::Node, typed::FromNode};

            impl $name {
                pub const WORDS: &[&str] = &[$($word),*];
                pub const FIELD: Field = Field::new(Type::Choice(Self::WORDS), "");
            }

            impl FromNode for $name {
                fn fits(ty: Type) -> bool {
                    matches!(ty, Type::Choice(words) if words == Self::WORDS)
                }

                fn from_node(node: &Node) -> Self {
                    let index = Self::WORDS.iter().position(|word| node.text() == Some(word));
                    [$(Self::$variant),*][index.unwrap_or(0)]
                }
            }
        };
    )*};
}
pub(crate) use choices;

macro_rules! integers {
    ($($type:ty),*) => {$(
        impl FromNode for $type {
            fn fits(ty: Type) -> bool {
                let holds = |end: i64| Self::try_from(i128::from(end)).is_ok();
                match ty {
                    Type::Integer(min, max) => holds(min) && holds(max),
                    _ => matches!(ty, Type::Seed) && holds(i64::MIN),
                }
            }

            fn from_node(node: &Node) -> Self {
                node.integer() as Self
            }
        }
    )*};
}
integers!(u8, u32, usize, i32, i64);

impl FromNode for f64 {
    fn fits(ty: Type) -> bool {
        matches!(ty, Type::Decimal(..))
    }

    fn from_node(node: &Node) -> Self {
        node.decimal()
    }
}

impl FromNode for bool {
    fn fits(ty: Type) -> bool {
        matches!(ty, Type::Boolean)
    }

    fn from_node(node: &Node) -> Self {
        node.is_true()
    }
}

impl FromNode for String {
    fn fits(ty: Type) -> bool {
        matches!(ty, Type::Text | Type::Formula | Type::Choice(_))
    }

    fn from_node(node: &Node) -> Self {
        node.text().unwrap_or_default().to_owned()
    }
}

/// Red, green and blue, in sRGB.
#[derive(Clone, Copy, Default)]
pub struct Color(pub [u8; 3]);

impl FromNode for Color {
    fn fits(ty: Type) -> bool {
        matches!(ty, Type::Color)
    }

    fn from_node(node: &Node) -> Self {
        let [.., red, green, blue] = node.integer().to_be_bytes();
        Self([red, green, blue])
    }
}

impl<T: FromNode> FromNode for Option<T> {
    fn fits(ty: Type) -> bool {
        T::fits(ty)
    }

    fn from_node(node: &Node) -> Self {
        T::is_given(node).then(|| T::from_node(node))
    }
}

impl<T: FromNode, const N: usize> FromNode for [T; N] {
    fn fits(ty: Type) -> bool {
        match ty {
            Type::Tuple(entry, names) => names.len() == N && T::fits(*entry),
            Type::Size(min, max) => N == 3 && T::fits(Type::Decimal(min, max)),
            _ => false,
        }
    }

    fn from_node(node: &Node) -> Self {
        std::array::from_fn(|index| T::from_node(node.item(index)))
    }

    fn is_given(node: &Node) -> bool {
        node.items().len() == N
    }
}

impl<T: FromNode> FromNode for Vec<T> {
    fn fits(ty: Type) -> bool {
        matches!(ty, Type::List { entry, .. } if T::fits(*entry))
    }

    fn from_node(node: &Node) -> Self {
        node.items().iter().map(T::from_node).collect()
    }
}

/// A table whose keys the user names, in the order of the file.
pub struct Named<T>(pub Vec<(String, T)>);

impl<T> Named<T> {
    pub fn get(&self, name: &str) -> Option<&T> {
        self.0.iter().find(|entry| entry.0 == name).map(|entry| &entry.1)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &T)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }
}

impl<T: FromNode> FromNode for Named<T> {
    fn fits(ty: Type) -> bool {
        matches!(ty, Type::Named { entry, .. } if T::fits(*entry))
    }

    fn from_node(node: &Node) -> Self {
        Self(node.entries().iter().map(|(name, it)| (name.clone(), T::from_node(it))).collect())
    }
}
