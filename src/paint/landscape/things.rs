//! Sorts a frame's plants, buildings and animals into draw calls.

use super::needs::LOG_SKIN;
use super::stand::{LOG_STAND, Thing};
use super::stands::Standing;
use super::supply::Supply;
use super::{reaches::Reaches, uniform::Setting};
use crate::kind::style::Effect;
use crate::math::square::Square;
use crate::models;
use crate::paint::atlas::{EXPLORER, EXPLORER_COLOR};
use crate::{paint::Look, perspective::lens::Lens};
use glam::{DVec3, Vec3};
use std::ops::Range;

/// As in `model_share` in `models.wgsl`.
const FADE_START: f32 = 7.0 / 8.0;
/// Crowns reach this many metres beyond their stand.
const OVERHANG: f64 = 12.0;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Manner {
    Building,
    Animal,
    Plant,
    FadingPlant,
    Impostor,
}

pub struct ThingDraw {
    pub manner: Manner,
    pub model: u8,
    pub skin: wgpu::BindGroup,
    /// A stand's own, or else the frame's list.
    pub buffer: Option<wgpu::Buffer>,
    pub instances: Range<u32>,
}

#[derive(Default)]
pub struct Things {
    /// The plants that are near enough for models, and the animals.
    pub list: Vec<Thing>,
    pub draws: Vec<ThingDraw>,
}

impl Things {
    pub fn seen(setting: &Setting, supply: &mut Supply, stands: &[Standing]) -> Self {
        let (Setting { lens, outlook, .. }, mut things) = (setting, Self::default());
        let (reaches, frustum, look) = (Reaches::of(outlook), lens.frustum(), supply.shown.look);
        for standing @ Standing { stand, skin } in
            stands.iter().filter(|it| frustum.sees(it.stand.square, it.stand.bounds, OVERHANG))
        {
            if look.has(Effect::Buildings) {
                things.add_built(standing);
            }
            let distance = outlook.rings.distance(stand.square).min(standing.gap(lens)) as f32;
            let within = |reach: f64| {
                stand.plants.partition_point(|it| {
                    look.has(Effect::Plants) && it.girth() * reach as f32 > distance
                })
            };
            things.add_impostors(standing, within(reaches.impostor));
            let shift = stand.local_shift(lens);
            let as_model = |plant: &Thing| {
                let (foot, half) =
                    (Vec3::from(plant.foot) + shift, Vec3::from(plant.size).as_dvec3() * 0.6);
                let share = foot.length() / (plant.girth() * reaches.model as f32);
                let is_seen =
                    share < 1.0 && frustum.sees_box(foot.as_dvec3() + DVec3::Y * half.y, half);
                is_seen.then_some((
                    if share < FADE_START { Manner::Plant } else { Manner::FadingPlant },
                    foot.length() as u32,
                    *plant,
                ))
            };
            things.add_list(
                stand.plants[..within(reaches.model)].iter().filter_map(as_model).collect(),
                &skin.binding,
            );
        }
        things.add_movers(setting, supply);
        things.draws.sort_by_key(|it| it.manner);
        things
    }

    /// All that casts a shadow, with plants as impostors. Those under `least_girth` metres are left out.
    pub fn casting<'a>(stands: impl Iterator<Item = (&'a Standing, f32)>, look: Look) -> Self {
        let mut things = Self::default();
        for (standing, least_girth) in stands {
            if look.has(Effect::Buildings) {
                things.add_built(standing);
            }
            things.add_impostors(
                standing,
                standing
                    .stand
                    .plants
                    .partition_point(|it| look.has(Effect::Plants) && it.girth() > least_girth),
            );
        }
        things.draws.sort_by_key(|it| it.manner);
        things
    }

    fn add_own(
        &mut self,
        Standing { stand, skin }: &Standing,
        manner: Manner,
        model: u8,
        range: Range<usize>,
    ) {
        let (skin, buffer, instances) = (
            skin.binding.clone(),
            Some(stand.buffer.clone()),
            range.start as u32..range.end as u32,
        );
        self.draws.extend((!range.is_empty()).then_some(ThingDraw {
            manner,
            model,
            skin,
            buffer,
            instances,
        }));
    }

    fn add_impostors(&mut self, standing: &Standing, count: usize) {
        self.add_own(standing, Manner::Impostor, 0, 0..count);
    }

    fn add_built(&mut self, standing: &Standing) {
        let mut first = standing.stand.plants.len();
        for run in standing.stand.built.chunk_by(|a, b| a.model == b.model) {
            self.add_own(standing, Manner::Building, run[0].model, first..first + run.len());
            first += run.len();
        }
    }

    /// Each comes with its distance. Near ones are drawn first, and hide those behind them cheaply.
    fn add_list(&mut self, mut list: Vec<(Manner, u32, Thing)>, skin: &wgpu::BindGroup) {
        list.sort_unstable_by_key(|(manner, distance, thing)| (*manner, thing.model, *distance));
        for run in list.chunk_by(|a, b| (a.0, a.2.model) == (b.0, b.2.model)) {
            let first = self.list.len() as u32;
            self.list.extend(run.iter().map(|it| it.2));
            let instances = first..self.list.len() as u32;
            self.draws.push(ThingDraw {
                manner: run[0].0,
                model: run[0].2.model,
                skin: skin.clone(),
                buffer: None,
                instances,
            });
        }
    }

    fn add_movers(&mut self, Setting { frame, lens, .. }: &Setting, supply: &mut Supply) {
        let (world, land) = (supply.shown.source.world.clone(), supply.shown.land.clone());
        for sprite in frame.movers {
            let (at, size, yaw, picture) = sprite.pose(lens.origin);
            let kind = match world.species().get(picture as usize) {
                _ if picture == EXPLORER && frame.tilt.standing > 0.9 => continue,
                Some(species) => (species.color, models::index_of(&species.shape)),
                None => (EXPLORER_COLOR, models::index_of("explorer")),
            };
            let skin = (LOG_STAND..LOG_SKIN + 5)
                .find_map(|log_side| supply.skin(Square::holding(at.block, log_side)));
            if let Some((skin, height)) =
                skin.zip(land.height_at(at)).filter(|_| at.distance(lens.origin) < 2000.0)
            {
                self.add_list(
                    vec![(Manner::Animal, 0, Thing::new(at, height, size, yaw, kind))],
                    &skin.binding,
                );
            }
        }
    }
}

impl Standing {
    /// Metres from the eye to the box of its things.
    fn gap(&self, lens: &Lens) -> f64 {
        let [low, high] = self.stand.bounds.map(f64::from);
        self.stand
            .square
            .gap(lens.origin)
            .hypot((low - lens.altitude).max(lens.altitude - high).max(0.0))
    }
}
