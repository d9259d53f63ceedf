//! Records the drawing of a landscape: the shadows of things if they have changed, and then the picture.

use super::assets::{ASSETS, IMPOSTORS_SIZE, NOISE_SIZE};
use super::needs::LOG_PATCH;
use super::patches::{self, PatchDraw, Patches};
use super::pipelines::{COLOR, DEPTH, Pipelines};
use super::targets::{self, Targets, attachment};
use super::things::{Manner, ThingDraw, Things};
use super::uniform::{Scene, Setting};
use super::{grass, shadows::ShadowMap, stands::Standing, supply::Supply};
use crate::gpu::device::{Gpu, is_software};
use crate::paint::{mips, whole, write_instances};
use crate::task::{Task, TaskError};
use std::ops::Range;
use std::sync::LazyLock;
use wgpu::{BindingResource, BufferUsages, TextureUsages};

/// All that one picture draws.
pub struct Drawing {
    size: [u32; 2],
    samples: u32,
    patches: Vec<PatchDraw>,
    things: Vec<ThingDraw>,
    grass: Vec<grass::Cell>,
    /// `None` if the shadow map will do as it is.
    casters: Option<Vec<ThingDraw>>,
}

/// What needs the models and textures that a worker makes.
struct Bound {
    corners: wgpu::Buffer,
    scene: wgpu::BindGroup,
    /// The same without the shadow map, for drawing into that.
    casting: wgpu::BindGroup,
    shadows: wgpu::TextureView,
}

pub struct LandscapePainter {
    gpu: Gpu,
    pub is_software: bool,
    pub pipelines: Pipelines,
    pub targets: Targets,
    loading: Task<()>,
    bound: Option<Bound>,
    uniform: wgpu::Buffer,
    /// The vertices and the indices of a whole patch and of a quarter, and where the indices of each lie.
    grid: (wgpu::Buffer, wgpu::Buffer, [Range<u32>; 2]),
    /// Of patches, things and cells of grass.
    instances: [wgpu::Buffer; 3],
    /// What the shadow map has been drawn for, and will be.
    shadows: [Option<ShadowMap>; 2],
}

fn filled(gpu: &Gpu, bytes: &[u8], usage: BufferUsages) -> wgpu::Buffer {
    let buffer = gpu.buffer("mesh", bytes.len(), usage);
    gpu.queue.write_buffer(&buffer, 0, bytes);
    buffer
}

impl LandscapePainter {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let (mut vertices, mut indices) = (Vec::new(), Vec::new());
        let ranges = [LOG_PATCH, LOG_PATCH - 1].map(|log_quads| {
            let first = indices.len() as u32;
            patches::mesh(1 << log_quads, &mut vertices, &mut indices);
            first..indices.len() as u32
        });
        Self {
            gpu: gpu.clone(),
            is_software: is_software(&gpu.adapter),
            loading: Task::start(|_| _ = LazyLock::force(&ASSETS)),
            pipelines: Pipelines::new(gpu),
            targets: Targets::new(gpu, format),
            bound: None,
            uniform: gpu.buffer("scene", size_of::<Scene>(), BufferUsages::UNIFORM),
            grid: (
                filled(gpu, vertices.as_flattened(), BufferUsages::VERTEX),
                filled(gpu, bytemuck::cast_slice(&indices), BufferUsages::INDEX),
                ranges,
            ),
            instances: [(); 3].map(|()| gpu.buffer("instances", 4096, BufferUsages::VERTEX)),
            shadows: [None, None],
        }
    }

    /// Whether it can draw. With `waits`, it can.
    pub fn is_ready(&mut self, waits: bool) -> Result<bool, TaskError> {
        if self.bound.is_none() && (waits || self.loading.try_take().transpose()?.is_some()) {
            self.bound = Some(self.bind(if self.is_software && !waits { 1024 } else { 2048 }));
        }
        Ok(self.bound.is_some())
    }

    fn bind(&self, shadow_side: u32) -> Bound {
        let gpu = &self.gpu;
        let [noise, impostors] = [(NOISE_SIZE, &ASSETS.noise), (IMPOSTORS_SIZE, &ASSETS.impostors)]
            .map(|(size, texels)| {
                let texture = gpu.texture(
                    "landscape",
                    size,
                    COLOR,
                    texels.len() as u32,
                    TextureUsages::TEXTURE_BINDING,
                );
                mips::write(gpu, &texture, [0; 2], size, texels);
                whole(&texture)
            });
        let linear = wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        };
        // In software, each further texel costs as much as the first.
        let (mipmap_filter, anisotropy_clamp) = if self.is_software {
            (wgpu::MipmapFilterMode::Nearest, 1)
        } else {
            (wgpu::MipmapFilterMode::Linear, 8)
        };
        let (address_mode_u, address_mode_v) =
            (wgpu::AddressMode::Repeat, wgpu::AddressMode::Repeat);
        let smoothly = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u,
            address_mode_v,
            mipmap_filter,
            anisotropy_clamp,
            ..linear.clone()
        });
        let comparing = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            compare: Some(wgpu::CompareFunction::GreaterEqual),
            ..linear
        });
        let [shadows, nothing] = [shadow_side, 1]
            .map(|side| attachment(gpu, [side; 2], DEPTH, 1, TextureUsages::TEXTURE_BINDING));
        let [scene, casting] = [&shadows, &nothing].map(|depths| {
            let [noise, impostors, depths] =
                [&noise, &impostors, depths].map(BindingResource::TextureView);
            let resources = [
                self.uniform.as_entire_binding(),
                BindingResource::Sampler(&smoothly),
                noise,
                impostors,
                depths,
                BindingResource::Sampler(&comparing),
            ];
            gpu.bind("scene", &self.pipelines.scene_layout, &resources)
        });
        Bound {
            corners: filled(gpu, bytemuck::cast_slice(&ASSETS.vertices), BufferUsages::VERTEX),
            scene,
            casting,
            shadows,
        }
    }

    pub fn prepare(
        &mut self,
        setting: &Setting,
        supply: &mut Supply,
        patches: Patches,
        stands: &[Standing],
    ) -> Drawing {
        let (look, drawn) = (supply.shown.look, self.shadows[0].as_ref());
        let shadows = ShadowMap::new(
            drawn,
            &setting.outlook,
            (setting.frame.tilt.sun.unwrap_or_default(), supply.shown.painting),
            stands,
        );
        let is_served = drawn.is_some_and(|it| shadows.is_served_by(it));
        let casters = (!is_served).then(|| Things::casting(shadows.casters(stands), look).draws);
        let scene = Scene::new(setting, (&supply.shown.source, look), &shadows, ASSETS.stems);
        self.gpu.queue.write_buffer(&self.uniform, 0, bytemuck::bytes_of(&scene));

        let has_detail = setting.lens.clearance < f64::from(scene.plant_limit);
        let (instances, patches) = patches.draws(&setting.outlook, &setting.lens, |area| {
            has_detail && area.gap(shadows.centre) < shadows.limit()
        });
        let (things, grass) =
            (Things::seen(setting, supply, stands), grass::cells(setting, supply));
        let cells: Vec<[f32; 2]> = grass.iter().map(|it| it.corner).collect();
        let lists = [
            bytemuck::cast_slice(&instances),
            bytemuck::cast_slice(&things.list),
            bytemuck::cast_slice(&cells),
        ];
        self.instances
            .iter_mut()
            .zip(lists)
            .for_each(|(buffer, bytes)| write_instances(&self.gpu, buffer, bytes));
        self.shadows[1] = (!is_served).then_some(shadows);
        let (size, samples) = (
            (setting.lens.size_px * setting.resolution).ceil().as_uvec2().into(),
            if setting.is_smooth { 4 } else { 1 },
        );
        Drawing { size, samples, patches, things: things.draws, grass, casters }
    }

    /// Things come first, since they hide more of the ground than it does of them. The sky fills what is left.
    pub fn draw(&mut self, encoder: &mut wgpu::CommandEncoder, drawing: &Drawing) {
        let Some(Bound { scene, casting, shadows, .. }) = &self.bound else { return };
        let (scene, samples) = (scene.clone(), drawing.samples);
        if let Some(casters) = &drawing.casters {
            let mut pass = targets::begin(encoder, None, shadows);
            pass.set_bind_group(0, casting, &[]);
            self.draw_things(&mut pass, casters, 0);
            self.shadows[0] = self.shadows[1].take();
        }
        let mut pass = self.targets.begin(&self.gpu, encoder, drawing.size, samples);
        pass.set_bind_group(0, &scene, &[]);
        pass.set_pipeline(&self.pipelines.get(("place_blade", Some("blade")), samples));
        pass.set_vertex_buffer(0, self.instances[2].slice(..));
        for (cell, index) in drawing.grass.iter().zip(0..) {
            pass.set_bind_group(1, &cell.skin, &[]);
            pass.draw(0..3 * cell.blades, index..index + 1);
        }
        let (solid, cut_out) = drawing
            .things
            .split_at(drawing.things.partition_point(|it| it.manner < Manner::FadingPlant));
        self.draw_things(&mut pass, solid, samples);
        self.draw_ground(&mut pass, drawing, samples, None);
        self.draw_things(&mut pass, cut_out, samples);
        pass.set_pipeline(&self.pipelines.get(("place_sky", Some("sky")), samples));
        pass.draw(0..3, 0..1);
    }

    fn draw_ground(
        &mut self,
        pass: &mut wgpu::RenderPass,
        drawing: &Drawing,
        samples: u32,
        only: Option<&'static str>,
    ) {
        let entries = ["far_ground", "far_morphing_ground", "near_ground", "near_morphing_ground"];
        let pipelines =
            entries.map(|it| self.pipelines.get(("place_ground", only.or(Some(it))), samples));
        let (vertices, indices, ranges) = &self.grid;
        pass.set_vertex_buffer(0, self.instances[0].slice(..));
        pass.set_vertex_buffer(1, vertices.slice(..));
        pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint16);
        for draw in &drawing.patches {
            pass.set_pipeline(&pipelines[2 * usize::from(draw.is_near) + usize::from(draw.morphs)]);
            (1..).zip(&draw.skins).for_each(|(group, skin)| pass.set_bind_group(group, skin, &[]));
            pass.draw_indexed(
                ranges[usize::from(draw.is_quarter)].clone(),
                0,
                draw.instances.clone(),
            );
        }
    }

    /// With no samples, it draws their shadows.
    fn draw_things(&mut self, pass: &mut wgpu::RenderPass, draws: &[ThingDraw], samples: u32) {
        self.bound.iter().for_each(|it| pass.set_vertex_buffer(1, it.corners.slice(..)));
        for alike in draws.chunk_by(|a, b| a.manner == b.manner) {
            let entries = match (alike[0].manner, samples) {
                (Manner::Impostor, 0) => ("place_caster", Some("caster")),
                (_, 0) => ("place_building_caster", None),
                (Manner::Building, _) => ("place_building", Some("building")),
                (Manner::Animal, _) => ("place_animal", Some("solid_model")),
                (Manner::Plant, _) => ("place_plant", Some("solid_model")),
                (Manner::FadingPlant, _) => ("place_plant", Some("fading_model")),
                (Manner::Impostor, _) => ("place_impostor", Some("impostor")),
            };
            pass.set_pipeline(&self.pipelines.get(entries, samples));
            for draw in alike {
                pass.set_bind_group(1, &draw.skin, &[]);
                pass.set_vertex_buffer(
                    0,
                    draw.buffer.as_ref().unwrap_or(&self.instances[1]).slice(..),
                );
                let vertices = if draw.manner == Manner::Impostor {
                    0..4
                } else {
                    ASSETS.models[usize::from(draw.model)].clone()
                };
                pass.draw(vertices, draw.instances.clone());
            }
        }
    }

    #[cfg(feature = "internals")]
    pub fn distances(&mut self, drawing: &Drawing) -> Result<Vec<f32>, crate::gpu::GpuError> {
        let mut encoder = self.gpu.encoder("distances");
        let mut pass = self.targets.begin(&self.gpu, &mut encoder, drawing.size, 1);
        self.bound.iter().for_each(|it| pass.set_bind_group(0, &it.scene, &[]));
        self.draw_ground(&mut pass, drawing, 1, Some("ground_distance"));
        drop(pass);
        let (picture, _) = self.targets.picture.as_ref().expect("the pass has made it");
        Ok(bytemuck::pod_collect_to_vec(&crate::paint::read_texture(&self.gpu, encoder, picture)?))
    }
}
