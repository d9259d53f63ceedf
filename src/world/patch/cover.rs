//! What covers the ground at each vertex of a patch: its biomes, its roads, and a colour for them all.

use super::lattice::{Lattice, around, samples_of};
use super::mesh::{SIDE, with_hem};
use crate::chunk::surface::Blend;
use crate::formula::vocabulary::ROAD_LAYERS;
use crate::graph::stage::Kernel;
use crate::kind::style::{ROCK, SHINGLE};
use crate::layer::color::{Rgb, mix, opaque, rgb, smoothstep};
use crate::math::coords::Region;
use crate::world::World;
use std::cmp::Reverse;

const ROAD: Rgb = [158.0, 136.0, 102.0];
const STREAM: Rgb = [52.0, 104.0, 116.0];

pub struct Cover {
    pub blends: Vec<Blend>,
    pub roads: Vec<u8>,
    pub colors: Vec<[u8; 4]>,
}

pub fn read(world: &World, vertices: Region, lattice: &Lattice, normals: &[[f32; 3]]) -> Cover {
    let (blends, roads) = (blends(world, vertices), roads(world, vertices));
    let level = f64::from(vertices.level);
    // Far away, the crowns of trees hide the ground.
    let woods = 0.25 + 0.75 * smoothstep(1.0, 4.0, level);
    let mut palette = [Rgb::default(); 256];
    for biome in world.biomes() {
        let known = world.looks().ground_colors.iter().find(|it| it.biome == biome.id);
        let plain =
            || [rgb(biome.color), world.catalog().life.tinted(biome.id, rgb(biome.color), 1.0)];
        let [bare, wooded] = known.map_or_else(plain, |it| [it.bare, it.wooded]);
        palette[usize::from(biome.id)] = mix(bare, wooded, woods);
    }
    let colors = with_hem(vertices, |(x, z)| {
        let index = (z - vertices.z) as usize * SIDE + (x - vertices.x) as usize;
        let (Blend { biomes, weights }, upright) = (blends[index], f64::from(normals[index][1]));
        let soil = [0, 1, 2].map(|channel| {
            let parts = biomes.iter().zip(weights);
            parts
                .map(|(id, weight)| palette[usize::from(*id)][channel] * f32::from(weight) / 255.0)
                .sum()
        });
        // Coarse levels have gentler slopes than the ground between their vertices.
        let steepness = (1.0 - upright * upright).max(0.0).sqrt() / upright * (1.0 + 0.06 * level);
        let mut color = mix(soil, ROCK, smoothstep(0.68, 0.88, steepness));
        if lattice.has_water() {
            let depth = lattice.water(x, z) - lattice.height(x, z);
            color = mix(color, SHINGLE, smoothstep(-0.24, 0.0, depth));
        }
        color = mix(
            color,
            STREAM,
            (1.5 * lattice.streams(x, z)).min(1.0) * smoothstep(0.0, 2.0, level),
        );
        opaque(mix(color, ROAD, f32::from(roads[index]) / 255.0))
    });
    Cover { blends, roads, colors }
}

fn blends(world: &World, vertices: Region) -> Vec<Blend> {
    let winner = world.layers()[0].plane;
    let planes = world.evaluator().planes(winner.stage, samples_of(vertices), Kernel::Tuned);
    with_hem(vertices, |(x, z)| {
        let read = |index: usize| around(&planes[index], x, z).map(i32::to_le_bytes);
        merged(match world.generator().blend {
            Some(blend) => [read(blend.biomes.index), read(blend.weights.index)],
            None => [read(winner.index).map(|[id, ..]| [id; 4]), [[255, 0, 0, 0]; 4]],
        })
    })
}

/// The four strongest biomes of four samples.
fn merged([biomes, weights]: [[[u8; 4]; 4]; 2]) -> Blend {
    if biomes == [biomes[0]; 4] && weights == [weights[0]; 4] {
        return Blend { biomes: biomes[0], weights: weights[0] };
    }
    let (mut sums, mut count) = ([(0_u8, 0_u32); 16], 0);
    for (id, weight) in biomes.as_flattened().iter().zip(weights.as_flattened()) {
        let index = sums[..count].iter().position(|it| it.0 == *id).unwrap_or(count);
        (sums[index], count) = ((*id, sums[index].1 + u32::from(*weight)), count.max(index + 1));
    }
    sums[..count].sort_unstable_by_key(|it| (Reverse(it.1), it.0));
    let total: u32 = sums[..4].iter().map(|it| it.1).sum();
    let mut weights = [0, 1, 2, 3].map(|it| (sums[it].1 * 255 / total.max(1)) as u8);
    weights[0] = 255 - weights[1..].iter().sum::<u8>();
    Blend { biomes: [0, 1, 2, 3].map(|it| sums[if weights[it] > 0 { it } else { 0 }].0), weights }
}

/// The mask is sampled at the centres of squares even at level 0.
fn roads(world: &World, vertices: Region) -> Vec<u8> {
    let mut layers = world.layers().iter().filter(|_| world.feature_rules().has_ways());
    let Some(layer) = layers.find(|it| it.name == ROAD_LAYERS[0] && vertices.level <= it.max_level)
    else {
        return with_hem(vertices, |_| 0);
    };
    world.evaluator().graph.prepare(layer.plane.stage, vertices.grown(1));
    let mask = world.evaluator().plane(layer.over(vertices.grown(1)), Kernel::Tuned);
    with_hem(vertices, |(x, z)| {
        let sum = mask.at(x - 1, z - 1) + mask.at(x, z - 1) + mask.at(x - 1, z) + mask.at(x, z);
        (f64::from(sum) * layer.scale() / 4.0 * 255.0).round() as u8
    })
}
