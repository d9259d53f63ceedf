//! How far each level of detail of the vegetation reaches. All follow the ground's.

use super::needs::Outlook;

/// In metres. Further out there would be too many chunks to make.
const FURTHEST_PLANT: f64 = 1800.0;

pub struct Reaches {
    /// In girths of a plant.
    pub model: f64,
    pub impostor: f64,
    /// In metres.
    pub plant_limit: f64,
    pub grass: f64,
    /// In a cell of grass at the feet.
    pub blades: f64,
}

impl Reaches {
    pub fn of(outlook: &Outlook) -> Self {
        let reach = outlook.rings.reach;
        Self {
            model: (0.13 * reach).min(26.0),
            impostor: 1.25 * reach,
            plant_limit: (10.0 * reach).min(FURTHEST_PLANT),
            grass: (0.3 * reach).min(48.0),
            blades: (0.08 * reach * reach).min(2400.0),
        }
    }
}
