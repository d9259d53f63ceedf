//! The list of kinds. Nothing else outside a kind's own module names one.

use crate::kind::Kind;

pub const KINDS: &[Kind] = &[crate::flat::KIND, crate::terrain::KIND, crate::side::KIND];
