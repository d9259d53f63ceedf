//! The stage that gives each sample the site of its cell, for formulas that are read there.

use crate::formula::run::stage::pack_site;
use crate::graph::stage::{JOB_BYTES, Kernel, Pass, Plan, Program, Stage, shaders};
use crate::layer::{Encoding, plane::Plane};
use crate::math::coords::{Region, sample_block};
use crate::math::hash::{Key, words};
use crate::math::vectors::widest;
use crate::noise::{voronoi::Voronoi, voronoi_culling};
use bytemuck::{Pod, Zeroable, bytes_of, cast_slice_mut};
use fearless_simd::dispatch;

pub static PROGRAM: Program = Program {
    name: "sites",
    sources: shaders![
        "math/hash",
        "math/int64",
        "math/fixed",
        "math/coords",
        "noise/value",
        "noise/voronoi",
        "flat/sites"
    ],
    entries: &["sites"],
};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Params {
    pub cell_size: u32,
    pub warp_period: u32,
    pub warp_reach: i32,
    pub site_reach: i32,
    pub warp_key: Key,
    pub site_key: Key,
}

pub struct Sites {
    voronoi: Voronoi,
    params: Params,
}

impl Sites {
    pub fn new(voronoi: Voronoi) -> Self {
        let Voronoi { cell_size, warp_period, warp_reach, site_reach, warp_key, site_key } =
            voronoi;
        Self {
            voronoi,
            params: Params { cell_size, warp_period, warp_reach, site_reach, warp_key, site_key },
        }
    }
}

impl Stage for Sites {
    fn planes(&self) -> &[Encoding] {
        &[Encoding::Fixed]
    }

    fn fill(&self, region: Region, kernel: Kernel, _: &[Plane], planes: &mut [&mut [u8]]) {
        let (voronoi, width) = (&self.voronoi, region.width as usize);
        let (out, site_of) =
            (cast_slice_mut::<u8, i32>(planes[0]), |cell| pack_site(voronoi.site_block(cell)));
        if kernel == Kernel::Tuned
            && region.samples() > 1
            && voronoi_culling::suits(voronoi, region.level)
        {
            for piece in region.pieces(voronoi_culling::PIECE) {
                let out = &mut out[region.offset_of(&piece)..];
                dispatch!(widest(), simd => voronoi_culling::fill(simd, voronoi, piece, site_of, out, width));
            }
            return;
        }
        let block = |index: i64| sample_block(index, region.level, voronoi.cell_size);
        for (site, at) in out.iter_mut().zip(region.pieces(1)) {
            *site = site_of(voronoi.cell_at(block(at.x), block(at.z)));
        }
    }

    fn program(&self) -> &'static Program {
        &PROGRAM
    }

    fn params(&self) -> &[u8] {
        bytes_of(&self.params)
    }

    fn job(&self, region: Region, record: &mut [u8; JOB_BYTES]) {
        record[..16].copy_from_slice(bytes_of(&[region.x, region.z].map(|it| words(it as u64))));
    }

    fn plan(&self, region: Region, _: Kernel) -> Plan {
        let pass = Pass { entry: "sites", invocations: region.samples() as u32, argument: 0 };
        Plan { scratch_words: 0, passes: vec![pass] }
    }
}
