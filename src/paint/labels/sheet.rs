//! The page or window that labels are placed on.

use super::room::Area;
use crate::perspective::projection::Projection;

/// Where labels may go.
pub struct Sheet<'a> {
    pub projection: &'a Projection,
    pub pixels_per_point: f64,
    /// Whether markers are shown, and so named.
    pub has_markers: bool,
    /// A picture's labels lie wholly inside this. A window's run over its edges.
    pub bounds: Option<Area>,
    /// What is printed already, such as a legend.
    pub taken: &'a [Area],
}
