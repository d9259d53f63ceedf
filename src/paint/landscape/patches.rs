//! Chooses the patches of ground that a frame draws, and sorts them into draw calls.

use super::needs::{LOG_PATCH, LOG_SKIN, Outlook};
use super::{skins::Skin, supply::Supply};
use crate::math::square::Square;
use crate::paint::frame::Frame;
use crate::perspective::lens::Lens;
use crate::stream::rings::{MORPH_START, Piece, Verdict};
use bytemuck::{Pod, Zeroable};
use glam::DVec2;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

/// How long a skin that comes late takes to morph out of its parent.
const MORPH_TIME: Duration = Duration::from_millis(400);
/// The eye stays this many metres over the ground as it is drawn.
const HEADROOM: f64 = 0.35;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Patch {
    corner: [f32; 4],
    in_skin: [f32; 4],
    morphs: [f32; 3],
}

struct Chosen {
    piece: Piece,
    skin: Arc<Skin>,
    parent: Option<Arc<Skin>>,
    /// The least and the most that it morphs.
    morphs: [f64; 2],
}

pub struct Patches {
    chosen: Vec<Chosen>,
    pub is_fading: bool,
}

pub struct PatchDraw {
    pub skins: [wgpu::BindGroup; 2],
    pub is_quarter: bool,
    pub morphs: bool,
    pub is_near: bool,
    pub instances: Range<u32>,
}

/// It may lift the eye a little, since the ground that is drawn can lag behind the heights that are known.
pub fn choose(supply: &mut Supply, outlook: &mut Outlook, frame: &Frame) -> Patches {
    let (rings, frustum, shown_since) = (outlook.rings, outlook.lens.frustum(), supply.shown_since);
    let mut skins: HashMap<Square, Option<Arc<Skin>>> = HashMap::new();
    let mut skin_of = |area: Square, level: u8| {
        let square = area.within(level + LOG_SKIN);
        skins.entry(square).or_insert_with(|| supply.skin(square)).clone()
    };
    let pieces = rings.choose(&mut |patch| match skin_of(patch, rings.level_of(patch)) {
        None => Verdict::Missing,
        // Finer levels reach a little beyond this one's heights.
        Some(skin)
            if patch.gap(rings.eye) == 0.0
                || frustum.sees(patch, skin.bounds(patch), patch.side() / 8.0) =>
        {
            Verdict::Ready
        }
        Some(_) => Verdict::Unseen,
    });
    let choose = |piece: Piece| {
        let (skin, parent) =
            (skin_of(piece.area, piece.level)?, skin_of(piece.area, piece.level + 1));
        let is_late = skin.made > shown_since && !frame.is_still();
        let least = if is_late {
            1.0 - skin.made.elapsed().div_duration_f64(MORPH_TIME).min(1.0)
        } else {
            0.0
        };
        Some(Chosen {
            piece,
            morphs: if parent.is_some() { [least, 1.0] } else { [0.0; 2] },
            skin,
            parent,
        })
    };
    let chosen: Vec<Chosen> = pieces.into_iter().filter_map(choose).collect();
    for Chosen { piece, skin, parent, morphs } in
        chosen.iter().filter(|it| it.piece.area.gap(rings.eye) == 0.0)
    {
        let [own, coarse] =
            [skin, parent.as_ref().unwrap_or(skin)].map(|it| it.height_at(rings.eye));
        let by_distance =
            (rings.clearance / rings.range(piece.level) - MORPH_START) / (1.0 - MORPH_START);
        let drawn = own + (coarse - own) * by_distance.clamp(morphs[0], morphs[1]);
        outlook.lens.altitude = outlook.lens.altitude.max(drawn + HEADROOM);
    }
    Patches { is_fading: chosen.iter().any(|it| it.morphs[0] > 0.0), chosen }
}

impl Patches {
    /// The instances and draw calls of what `lens` sees, from near to far. `is_near` says where shadows and grit are.
    pub fn draws(
        &self,
        outlook: &Outlook,
        lens: &Lens,
        is_near: impl Fn(Square) -> bool,
    ) -> (Vec<Patch>, Vec<PatchDraw>) {
        let (frustum, rings) = (lens.frustum(), outlook.rings);
        let is_seen = |it: &&Chosen| frustum.sees(it.piece.area, it.bounds(), 0.0);
        let key = |it: &Chosen| {
            let Piece { area, level } = it.piece;
            let farthest = (area.gap(rings.eye) + 1.42 * area.side()).hypot(rings.clearance);
            let morphs = it.morphs[0] > 0.0
                || (it.parent.is_some() && farthest > MORPH_START * rings.range(level));
            let Square { x, z, .. } = it.skin.square;
            (
                level,
                it.skin.square.gap(rings.eye) as u64,
                x,
                z,
                morphs,
                area.log_side < level + LOG_PATCH,
                is_near(area),
            )
        };
        let mut seen: Vec<_> = self
            .chosen
            .iter()
            .filter(is_seen)
            .map(|it| (key(it), it.piece.area.gap(rings.eye) as u64, it))
            .collect();
        seen.sort_unstable_by_key(|it| (it.0, it.1));
        let (mut instances, mut draws) = (Vec::with_capacity(seen.len()), Vec::new());
        for run in seen.chunk_by(|a, b| a.0 == b.0) {
            let (((.., morphs, is_quarter, is_near), _, Chosen { skin, parent, .. }), first) =
                (run[0], instances.len() as u32);
            instances.extend(run.iter().map(|it| it.2.instance(lens)));
            let skins = [skin, parent.as_ref().unwrap_or(skin)].map(|it| it.binding.clone());
            draws.push(PatchDraw {
                skins,
                is_quarter,
                morphs,
                is_near,
                instances: first..instances.len() as u32,
            });
        }
        (instances, draws)
    }
}

impl Chosen {
    /// The heights between which it is drawn, however it morphs.
    fn bounds(&self) -> [f32; 2] {
        let [own, coarse] = [&self.skin, self.parent.as_ref().unwrap_or(&self.skin)]
            .map(|it| it.bounds(self.piece.area));
        [own[0].min(coarse[0]), own[1].max(coarse[1])]
    }

    fn instance(&self, lens: &Lens) -> Patch {
        let Piece { area, level } = self.piece;
        let (spacing, eye_quad) =
            (f64::from(level).exp2(), Square::holding(lens.origin.block, level).corner());
        let quads_from = |origin| DVec2::from(area.corner().offset_from(origin)) / spacing;
        let (corner, offset) =
            (quads_from(eye_quad), DVec2::from(eye_quad.offset_from(lens.origin)));
        let in_skin = quads_from(self.skin.square.corner());
        let in_parent = DVec2::from(
            [self.skin.square.x, self.skin.square.z].map(|it| ((it & 1) << (LOG_SKIN - 1)) as f64),
        );
        // A neighbour that has not arrived may be several levels coarser.
        let [low, high] = self.bounds();
        let skirt = f64::from(high - low) + area.side() / 4.0;
        Patch {
            corner: [corner.x, corner.y, offset.x, offset.y].map(|it| it as f32),
            in_skin: [in_skin.x, in_skin.y, in_parent.x, in_parent.y].map(|it| it as f32),
            morphs: [self.morphs[0], self.morphs[1], skirt].map(|it| it as f32),
        }
    }
}

/// The vertices of a patch of so many quads with its skirt, and its triangles.
pub fn mesh(quads: u8, vertices: &mut Vec<[u8; 4]>, indices: &mut Vec<u16>) {
    let first = vertices.len() as u16;
    vertices.extend((0..=quads).flat_map(|row| (0..=quads).map(move |column| [column, row, 0, 0])));
    let at = |[column, row]: [u8; 2]| {
        first + u16::from(row) * (u16::from(quads) + 1) + u16::from(column)
    };
    for (x, z) in (0..quads).flat_map(|z| (0..quads).map(move |x| (x, z))) {
        indices.extend(
            [[x, z], [x + 1, z + 1], [x + 1, z], [x, z], [x, z + 1], [x + 1, z + 1]].map(at),
        );
    }
    let sides: [&dyn Fn(u8) -> [u8; 2]; 4] =
        [&|n| [n, 0], &|n| [quads, n], &|n| [quads - n, quads], &|n| [0, quads - n]];
    let rim: Vec<[u8; 2]> = sides.iter().flat_map(|side| (0..quads).map(side)).collect();
    let hem = |index: usize| first + (u16::from(quads) + 1).pow(2) + (index % rim.len()) as u16;
    vertices.extend(rim.iter().map(|&[column, row]| [column, row, 1, 0]));
    for (index, (from, to)) in rim.iter().zip(rim.iter().cycle().skip(1)).enumerate() {
        indices.extend([at(*from), at(*to), hem(index), hem(index), at(*to), hem(index + 1)]);
    }
}
