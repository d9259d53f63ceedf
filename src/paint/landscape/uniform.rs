//! The numbers that a tilted view's shaders get. `Scene` in `scene.wgsl` describes them.

use super::{
    daylight::Daylight, needs::Outlook, reaches::Reaches, shadows::ShadowMap, stand::wrapped,
};
use crate::kind::style::Effect;
use crate::paint::{Look, frame::Frame, source::Source};
use crate::perspective::lens::Lens;
use bytemuck::{Pod, Zeroable};
use glam::{DVec2, DVec3, Vec3};

/// How far the sun replaces the light that a map's style has of its own.
const LIGHT_ON_MAPS: f32 = 0.62;

/// What one picture is drawn for.
pub struct Setting<'a> {
    pub frame: &'a Frame<'a>,
    pub outlook: Outlook,
    /// That of the picture, which may be a part of what the outlook sees.
    pub lens: Lens,
    pub seconds: f32,
    /// Whether each pixel has four samples.
    pub is_smooth: bool,
    /// The share of its width and height that it is drawn at.
    pub resolution: f64,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Scene {
    pub clip_from_local: [f32; 16],
    pub eye: [f32; 4],
    pub forward: [f32; 4],
    pub right: [f32; 4],
    pub up: [f32; 4],
    pub sun: [f32; 4],
    pub sunlight: [f32; 4],
    pub skylight: [f32; 4],
    pub zenith: [f32; 4],
    pub horizon: [f32; 4],
    pub glow: [f32; 4],
    pub shadow_centre: [f32; 4],
    pub shadow_right: [f32; 4],
    pub shadow_up: [f32; 4],
    pub reach: f32,
    pub clearance: f32,
    pub far: f32,
    pub natural: f32,
    pub model_reach: f32,
    pub impostor_reach: f32,
    pub plant_limit: f32,
    pub grass_limit: f32,
    pub shadow_limit: f32,
    pub blades: f32,
    pub least_cover: f32,
    pub textures: f32,
    pub stems: [[f32; 4]; 16],
}

impl Scene {
    pub(super) fn new(
        setting: &Setting,
        (source, look): (&Source, Look),
        shadows: &ShadowMap,
        stems: [[f32; 4]; 16],
    ) -> Self {
        let (Setting { lens, outlook, frame, .. }, reaches) =
            (setting, Reaches::of(&setting.outlook));
        let (sun, [x, z]) = (frame.tilt.sun.unwrap_or_default(), wrapped(lens.origin));
        let (day, has_own_light) = (
            Daylight::of(sun),
            !source.is_natural(look) && source.style(look).is_some() && look.has(Effect::Hillshade),
        );
        let (vector, color) = (
            |it: DVec3, w: f64| it.extend(w).as_vec4().to_array(),
            |it: Vec3| it.extend(day.dusk).to_array(),
        );
        let (half, off) = (
            lens.size_px / 2.0 / lens.focal_px,
            (lens.size_px / 2.0 - lens.centre_px) / lens.focal_px,
        );
        let [shadow_right, shadow_up] = shadows.axes().map(|it| vector(it, 0.0));
        Self {
            clip_from_local: lens.clip_from_local().as_mat4().to_cols_array(),
            eye: [x, lens.altitude as f32, z, setting.seconds],
            forward: vector(
                lens.forward + lens.right * off.x - lens.up * off.y,
                lens.ray(DVec2::ZERO).0.length(),
            ),
            right: vector(lens.right * half.x, 0.0),
            up: vector(lens.up * half.y, if frame.is_still() { 1e3 } else { 8.0 }),
            sun: vector(sun.direction(), if has_own_light { LIGHT_ON_MAPS.into() } else { 1.0 }),
            sunlight: color(day.sunlight),
            skylight: color(day.skylight),
            zenith: color(day.zenith),
            horizon: color(day.horizon),
            glow: color(day.glow),
            shadow_centre: vector(lens.local(shadows.centre, shadows.height), shadows.scale),
            shadow_right,
            shadow_up,
            reach: outlook.rings.reach as f32,
            clearance: lens.clearance as f32,
            far: outlook.rings.far as f32,
            natural: f32::from(source.is_natural(look)),
            model_reach: reaches.model as f32,
            impostor_reach: reaches.impostor as f32,
            plant_limit: reaches.plant_limit as f32,
            grass_limit: reaches.grass as f32,
            shadow_limit: shadows.limit() as f32,
            blades: reaches.blades as f32,
            least_cover: if setting.is_smooth { 0.05 } else { 0.5 },
            textures: f32::from(
                look.has(Effect::Textures) || !source.effects(look).has(Effect::Textures),
            ),
            stems,
        }
    }
}
