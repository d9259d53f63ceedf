//! What each engine's importer takes, and the values to type into it.

use super::content::Content;
use super::decimals::tidy;
use super::grid::{UNITY_MAX_METRES, terrain3d_region};
use super::plan::{Plan, parts::Part};
use super::request::{Format, Target};
use super::unreal::{self, Component};
use super::value_range::Span;
use crate::math::coords::Region;
use serde_json::{Value, json};

// The editors cut larger values down to these, and do not say so.
const UNITY_MAX_HEIGHT: f64 = 10_000.0;
const TERRAIN3D_MAX_SPACING: f64 = 100.0;
const TERRAIN3D_MAX_POSITION: i64 = 8192;
const TERRAIN3D_MAX_R16_SIDE: u32 = 16_384;

/// Metres east and south from an area's corner, which lists count from, to its first height. That
/// is the height of the block at the centre of its square.
fn inset(area: Region) -> f64 {
    ((1_u64 << area.level) / 2) as f64
}

/// Where the [`settings`] put the area's top-left corner at sea level, in the engine's own axes and
/// units. Terrain3D's heights can only lie on its grid, so there the corner gives way.
pub fn list_origin(plan: &Plan) -> Option<[f64; 3]> {
    let (area, metres) = (plan.grid.area, f64::from(plan.grid.area.level).exp2());
    match plan.request.target.filter(|_| plan.content.is_heightmap())? {
        Target::Unity => Some([0.0, 0.0, f64::from(area.height - 1) * metres]),
        Target::Unreal => Some([0.0; 3]),
        Target::Terrain3d => {
            let [x, z] = terrain3d_corner(area).map(|it| it as f64 * metres - inset(area));
            Some([x, 0.0, z])
        }
        Target::Godot | Target::Web => None,
    }
}

/// The importer's fields for one heightmap or control map. The export lies near the engine's origin,
/// wherever it is in the world.
pub fn settings(plan: &Plan, part: &Part, span: Option<Span>) -> Option<Value> {
    let (area, size) = (plan.grid.area, [part.region.width, part.region.height]);
    let (metres, inset) = (f64::from(area.level).exp2(), inset(area));
    let first_sample = part.index.map(|index| index * plan.grid.step);
    let is_placed = plan.content.is_heightmap() || plan.content == Content::ControlMap;
    match plan.request.target.filter(|_| is_placed)? {
        Target::Unity => span.map(|span| {
            let [east, north] = first_sample.map(|it| f64::from(it) * metres);
            let side = f64::from(plan.grid.step) * metres;
            json!({
                "depth": "Bit 16",
                "resolution": plan.grid.side,
                "byte_order": "Windows",
                "flip_vertically": false,
                "terrain_size": [side, unity_height(span), side],
                "position": [east + inset, span.low, tidy(north - inset)],
            })
        }),
        Target::Unreal => span.zip(Component::for_size(size)).map(|(span, component)| {
            // The dialog takes the centre, and halves the count of quads as a whole number.
            let [x, y] = [0, 1]
                .map(|axis| f64::from(first_sample[axis] + (size[axis] - 1) / 2) * metres + inset);
            let zero = span.low + unreal::ZERO * span.step();
            json!({
                "resolution": size,
                "section_size": component.section_size,
                "sections_per_component": component.sections.pow(2),
                "components": size.map(|side| (side - 1) / component.quads()),
                "flip_y_axis": false,
                "scale": [100.0 * metres, 100.0 * metres, tidy(span.step() * unreal::STEPS_PER_METRE)],
                "location": [100.0 * x, 100.0 * y, tidy(100.0 * zero)],
            })
        }),
        Target::Terrain3d => {
            let corner = terrain3d_corner(area);
            let position = [0, 1].map(|axis| corner[axis] + i64::from(first_sample[axis]));
            let mut settings = json!({
                "version": "1.1",
                "region_size": terrain3d_region(area),
                "vertex_spacing": metres,
                "import_position": position,
                "height_scale": 1.0,
                "height_offset": 0.0,
                // These two are for version 1.0.
                "import_position_metres": position.map(|it| it as f64 * metres),
                "import_scale": 1.0,
            });
            if let Some(Span { low, high }) = span {
                settings["r16_range"] = json!([low, high]);
                settings["r16_size"] = json!(size);
            }
            Some(settings)
        }
        Target::Godot | Target::Web => None,
    }
}

/// Unity divides a code by 65,536, so a terrain is one step taller than its codes span.
fn unity_height(span: Span) -> f64 {
    tidy(65_536.0 * span.step())
}

/// In samples. The area is centred on the origin, to the nearest region.
fn terrain3d_corner(area: Region) -> [i64; 2] {
    let region = terrain3d_region(area);
    [area.width, area.height].map(|side| -i64::from(side / region / 2 * region))
}

/// The [`settings`] that the engine's editor would not take as they are, and what to do instead.
pub fn warnings(plan: &Plan, span: Option<Span>) -> Vec<String> {
    let plan = plan.lead();
    let (area, metres) = (plan.grid.area, f64::from(plan.grid.area.level).exp2());
    let tile_metres = f64::from(plan.grid.step) * metres;
    let mut warnings = Vec::new();
    match plan.request.target.filter(|_| plan.content.is_heightmap()) {
        Some(Target::Unity) => {
            if tile_metres > UNITY_MAX_METRES as f64 {
                warnings.push(format!(
                    "Unity's editor takes terrains up to {UNITY_MAX_METRES} m wide, and these are \
                     {tile_metres}; take smaller tiles or a finer level"
                ));
            }
            if span.is_some_and(|span| unity_height(span) > UNITY_MAX_HEIGHT) {
                warnings.push(format!(
                    "Unity's editor takes terrains up to {UNITY_MAX_HEIGHT} m high; narrow the \
                     range of heights, or set the terrain's size from a script"
                ));
            }
        }
        Some(Target::Terrain3d) if metres > TERRAIN3D_MAX_SPACING => warnings.push(format!(
            "Terrain3D takes samples up to {TERRAIN3D_MAX_SPACING} m apart, and these are \
             {metres}; take a finer level"
        )),
        Some(Target::Terrain3d) => {
            let reach = |(first, tiles): (i64, u32)| {
                i64::max(-first, first + i64::from((tiles - 1) * plan.grid.step))
            };
            let reaches = terrain3d_corner(area).into_iter().zip(plan.grid.count()).map(reach);
            let limit = match reaches.max().unwrap_or(0) {
                reach if reach > TERRAIN3D_MAX_POSITION => Some(("Terrain3D", "samples")),
                reach if reach << area.level > TERRAIN3D_MAX_POSITION => {
                    Some(("Terrain3D 1.0", "m"))
                }
                _ => None,
            };
            warnings.extend(limit.map(|(editor, unit)| {
                format!(
                    "the import scene of {editor} takes positions within \
                     ±{TERRAIN3D_MAX_POSITION} {unit}, and this area is wider; pass \
                     `import_position_metres` to `data.import_images` from a script"
                )
            }));
            let longest = plan.grid.side.min(area.width.max(area.height));
            if plan.format == Format::R16 && longest > TERRAIN3D_MAX_R16_SIDE {
                warnings.push(format!(
                    "Terrain3D's import scene takes raw files up to {TERRAIN3D_MAX_R16_SIDE} \
                     samples a side; take smaller tiles"
                ));
            }
        }
        _ => {}
    }
    warnings
}
