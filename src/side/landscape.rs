//! The final blocks, as chunks hold them: the ground, then structures, then trees.

use super::block_grid::{Canvas, beside, blocks_of};
use super::blocks::{AIR, DIAMOND, STONE, is_clear};
use super::structures::{Site, Structures};
use super::{ground, land::Land, vegetation::Growth};
use crate::math::coords::Region;

pub struct Landscape<'a> {
    pub land: Land<'a>,
    pub growth: &'a Growth,
    pub structures: &'a Structures,
}

impl Landscape<'_> {
    /// The final blocks of any region of level 0.
    pub fn finished(&self, region: Region) -> Canvas {
        let (built, sites) = self.built(Growth::window(region.grown(1)));
        let reserved: Vec<Region> = sites.iter().map(Site::bounds).collect();
        let covered = self.growth.cover(&self.land, &built, &reserved);
        let mut finished = Canvas(covered.0.cropped(region));
        // What was built or has grown can cover a diamond, or take the ground from under a tuft.
        for at in blocks_of(region) {
            let block = covered.get(at);
            if block == DIAMOND && !covered.around(at).contains(&AIR) {
                finished.set(at, STONE);
            } else if block != AIR
                && is_clear(block)
                && !ground::holds(covered.get(beside(at, 0, -1)), block)
            {
                finished.set(at, AIR);
            }
        }
        finished
    }

    /// The ground with its structures.
    pub fn built(&self, region: Region) -> (Canvas, Vec<Site>) {
        let mut canvas = Canvas::ground(&self.land, region);
        let sites = self.structures.sites_over(&self.land, region);
        for Canvas(plane) in sites.iter().map(|site| site.build(&self.land)) {
            canvas.0.paste(plane.region, plane.bytes(), plane.region.width as usize);
        }
        (canvas, sites)
    }
}
