//! Paints a skin's colours with the map's own painters, so that every layer and style can be draped.
//! A quad has four texels. The `natural` style leaves out its own light, and marks open water.

use super::edition::Edition;
use super::light::MIP_LEVELS;
use super::needs::{level_of, tile_of};
use crate::gpu::device::Gpu;
use crate::kind::style::Effect;
use crate::layer::color::plant_tint;
use crate::math::square::Square;
use crate::paint::atlas::Drawings;
use crate::paint::ground::{Canvas, GroundPainter};
use crate::paint::markers::Markers;
use crate::paint::roads::{self, Surfacing};
use crate::paint::sprites::{Scene, SpritePainter};
use crate::paint::{begin_pass_over, uniforms::GroundView};
use crate::road::way::Way;
use crate::tiles::cache::{Key, TileCache};
use crate::tiles::{STORED_SIZE, schedule::Piece, view::View};
use crate::world::World;
use glam::UVec2;
use wgpu::util::{TextureBlitter, TextureBlitterBuilder};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
/// Beyond this level roads are far narrower than a texel, and too many to route.
const COARSEST_ROADS: u8 = 5;
/// Up to this level bridges are models.
const COARSEST_BRIDGES: u8 = 2;

pub struct SkinPainter {
    ground: GroundPainter,
    canvas: Canvas,
    sprites: SpritePainter,
    pub markers: Markers,
    halving: TextureBlitter,
}

/// A skin with its apron, at four pixels to a quad.
fn view_of(skin: Square) -> View {
    let centre = skin.corner().shifted(skin.side() / 2.0, skin.side() / 2.0);
    View { centre, zoom: f64::from(level_of(skin)) - 2.0, size_px: UVec2::splat(STORED_SIZE) }
}

impl SkinPainter {
    pub fn new(gpu: &Gpu, world: &World) -> Self {
        let (ground, mut sprites) =
            (GroundPainter::new(gpu, FORMAT), SpritePainter::new(gpu, FORMAT));
        sprites.set_species(gpu, &[], &Drawings::blank());
        Self {
            canvas: ground.canvas(gpu),
            ground,
            sprites,
            markers: Markers::new(world),
            halving: TextureBlitterBuilder::new(&gpu.device, FORMAT)
                .sample_type(wgpu::FilterMode::Linear)
                .build(),
        }
    }

    pub fn follow(&mut self, edition: &Edition) {
        self.ground.sheets.next_round(&edition.source, edition.look);
        if *edition.source.world.unedited() != self.markers.districts.world {
            self.markers = Markers::new(&edition.source.world);
        }
        self.markers.districts.next_round();
    }

    /// The roads on a skin, once all of them are known.
    pub fn roads(&mut self, edition: &Edition, skin: Square) -> Option<Vec<(Way, f32)>> {
        // In the natural style, roads are ground and not signs.
        let has_roads =
            edition.look.has(Effect::Markers) || edition.source.is_natural(edition.look);
        if !has_roads || level_of(skin) > COARSEST_ROADS {
            return Some(Vec::new());
        }
        let missing = self.markers.districts.missing;
        self.markers.find_roads(&view_of(skin), 1.0);
        (self.markers.districts.missing == missing).then(|| std::mem::take(&mut self.markers.roads))
    }

    /// `None` until the cache has the tile.
    pub fn paint(
        &mut self,
        gpu: &Gpu,
        cache: &mut TileCache,
        edition: &Edition,
        skin: Square,
        roads: &[(Way, f32)],
    ) -> Option<wgpu::Texture> {
        let (Edition { source, look, .. }, tile, view) = (edition, tile_of(skin), view_of(skin));
        let mut texture_of = |tile, plane| {
            Some(cache.get(Key::new(source.world.graph(), plane, tile))?.texture.clone())
        };
        source.world.known_shares(&source.layer)?;
        edition.planes.iter().try_for_each(|plane| texture_of(tile, *plane).map(drop))?;
        // A block's height lies at its first corner, where the map has its colour in its middle.
        let shift = if tile.level == 0 && source.world.heights().is_some() { 0.5 } else { 0.0 };
        let shown = GroundView {
            source,
            look: *look,
            tint: f32::from(look.has(Effect::Plants)) * plant_tint(view.zoom),
            unfinished: &[],
            seconds: 0.0,
            view: View { centre: view.centre.shifted(shift, shift), ..view },
            origin_px: UVec2::ZERO,
            target_px: view.size_px,
        };
        let whole = Piece {
            from_px: UVec2::ZERO,
            to_px: view.size_px,
            tile: Some(tile),
            opacity: 1.0,
            under: None,
        };
        self.ground.prepare(gpu, &mut self.canvas, &shown, &[whole], texture_of);
        let surfacing = Surfacing {
            is_earth: source.is_natural(*look),
            has_bridges: level_of(skin) > COARSEST_BRIDGES,
        };
        let strokes = roads::strokes(roads, &view, 0.6, surfacing);
        self.sprites.prepare(
            gpu,
            Scene::new(&view, 0.0, *look, 0.0, 1.0),
            Vec::new(),
            Vec::new(),
            &strokes,
            &[],
        );

        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING;
        let colors = gpu.texture("colors", [STORED_SIZE; 2], FORMAT, MIP_LEVELS, usage);
        let level = |base_mip_level| {
            colors.create_view(&wgpu::TextureViewDescriptor {
                base_mip_level,
                mip_level_count: Some(1),
                ..Default::default()
            })
        };
        let (levels, mut encoder) =
            (Vec::from_iter((0..MIP_LEVELS).map(level)), gpu.encoder("skin"));
        let mut pass = begin_pass_over(&mut encoder, &levels[..1]);
        self.canvas.draw_unlit(&mut pass);
        self.sprites.draw(&mut pass);
        drop(pass);
        levels.array_windows().for_each(|[finer, coarser]| {
            self.halving.copy(&gpu.device, &mut encoder, finer, coarser)
        });
        gpu.queue.submit([encoder.finish()]);
        Some(colors)
    }
}
