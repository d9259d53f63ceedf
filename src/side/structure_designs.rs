//! The designs of the five structures. Coordinates count right and up from a structure's foot.

use super::blocks::{
    AIR, BACK_WALL, BASALT, BRICK, CLAY, CRYSTAL, FLESH, GOLD, MAGMA, MARBLE, OBSIDIAN, PORTAL,
    SLATE, STONE, TENTACLE,
};
use super::body::wave;
use super::keys::Chances;
use super::structure_builder::{Limits, StructureBuilder};

pub struct Design {
    pub name: &'static str,
    pub setting: Setting,
    pub limits: Limits,
    /// Picks its own from a biome's chances.
    pub chance: fn(&Chances) -> f64,
    pub build: fn(&mut StructureBuilder),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Setting {
    /// On dry and fairly level land, with no roof in its way.
    Surface,
    Sky,
    /// In a vault that it digs for itself.
    Rock,
}

pub static DESIGNS: [Design; 5] = [
    Design {
        name: "portal_temple",
        setting: Setting::Surface,
        limits: Limits { reach: 34, up: 38, down: 18 },
        chance: |it| it.portal_temple,
        build: portal_temple,
    },
    Design {
        name: "portal_eye",
        setting: Setting::Sky,
        limits: Limits { reach: 32, up: 26, down: 26 },
        chance: |it| it.portal_eye,
        build: portal_eye,
    },
    Design {
        name: "tentacle_rock",
        setting: Setting::Surface,
        limits: Limits { reach: 42, up: 52, down: 16 },
        chance: |it| it.tentacle_rock,
        build: tentacle_rock,
    },
    Design {
        name: "four_fort",
        setting: Setting::Surface,
        limits: Limits { reach: 44, up: 48, down: 18 },
        chance: |it| it.four_fort,
        build: four_fort,
    },
    Design {
        name: "diamond_boulder",
        setting: Setting::Rock,
        limits: Limits { reach: 34, up: 36, down: 4 },
        chance: |it| it.diamond_boulder,
        build: diamond_boulder,
    },
];

/// Marble steps, six columns and a gilded pediment around a portal.
fn portal_temple(builder: &mut StructureBuilder) {
    builder.flatten(29, BRICK);
    for step in 0..4 {
        builder.mirrored(0..=28 - 2 * step, step..=step, MARBLE);
    }
    builder.mirrored(0..=20, 4..=22, BACK_WALL);
    for column in [8, 14, 20] {
        builder.mirrored(column..=column + 1, 4..=22, MARBLE);
        for end in [4, 22] {
            builder.mirrored(column - 1..=column + 2, end..=end, MARBLE);
        }
    }
    builder.mirrored(0..=23, 23..=25, MARBLE);
    builder.mirrored(0..=22, 24..=24, GOLD);
    for rise in 0..10 {
        let reach = 25 - rise * 5 / 2;
        builder.mirrored(0..=reach, 26 + rise..=26 + rise, MARBLE);
        if rise > 0 {
            builder.mirrored(0..=reach - 5, 26 + rise..=26 + rise, CLAY);
        }
    }
    builder.disc([0, 29], 2, GOLD);
    builder.mirrored(0..=0, 36..=37, GOLD);
    for (inset, block) in [(0, OBSIDIAN), (1, PORTAL)] {
        builder.disc([0, 14], 5 - inset, block);
        builder.mirrored(0..=5 - inset, 4 + inset..=14, block);
    }
}

/// A floating eye whose iris is a portal, with rays of crystal.
fn portal_eye(builder: &mut StructureBuilder) {
    for ray in -3_i32..=3 {
        let (angle, length) = (ray * 62, 25 - 2 * (ray & 1));
        for out in 12..=length + ray.abs() {
            let (across, up) = (out * wave(angle + 512) / 256, out * wave(angle + 768) / 256);
            builder.put(across, up, CRYSTAL);
            builder.put(across, -up, CRYSTAL);
        }
    }
    let glance = builder.random_byte(0) / 24 - 5;
    builder.paint(|across, up| {
        let inside = 14 - across * across / 64 - up.abs();
        let from_pupil = (across - glance).pow(2) + up * up;
        let is_pupil = 16 * (across - glance).pow(2) + up * up < 42;
        match from_pupil {
            _ if inside < 0 => None,
            _ if inside < 2 || is_pupil => Some(OBSIDIAN),
            0..76 => Some(PORTAL),
            76..110 => Some(GOLD),
            _ => Some(MARBLE),
        }
    });
}

/// A black rock with a burning eye, from which tentacles curl.
fn tentacle_rock(builder: &mut StructureBuilder) {
    const LENGTH: i32 = 50;
    for arm in 0..6 {
        // Places are in 256ths of a block, and a turn is 1,024. All curl outward, so none cross.
        let (mut at, mut heading) =
            ([0, 5 * 256], (2 * arm - 5) * 42 + builder.random_byte(arm) / 16 - 8);
        let outward = heading.signum();
        for step in 0..LENGTH {
            heading += outward * (step.pow(4) / 70_000 - 2);
            let way = [wave(heading + 512), wave(heading + 768)];
            at = [at[0] + way[0], at[1] + way[1]];
            let place = at.map(|it| it >> 8);
            builder.disc(place, (LENGTH + 10 - step) / 16, TENTACLE);
            if step % 4 == 0 && step < LENGTH - 10 {
                builder.put(place[0] - way[0] / 128, place[1] - way[1] / 128, FLESH);
            }
        }
    }
    let crags: Vec<i32> = (10..40).map(|index| builder.random_byte(index) / 80).collect();
    builder.paint(|across, up| {
        let height = 19 - across * across / 20 + crags[(across + 42) as usize / 3];
        match across * across / 18 + (up - 9).abs() {
            ..5 => Some(if across == 0 { OBSIDIAN } else { MAGMA }),
            _ => (up < height && up > across.abs() / 3 - 14).then_some(BASALT),
        }
    });
}

/// Four towers, each with a hoard, joined by a hall.
fn four_fort(builder: &mut StructureBuilder) {
    builder.flatten(39, BRICK);
    builder.mirrored(0..=32, 0..=15, BRICK);
    (0..=32).step_by(4).for_each(|merlon| builder.mirrored(merlon..=merlon + 1, 16..=17, BRICK));
    builder.mirrored(0..=30, 9..=13, BACK_WALL);
    for (centre, height) in [(12, 32), (32, 24)] {
        builder.mirrored(centre - 5..=centre + 5, 0..=height, BRICK);
        for floor in (1..height - 5).step_by(8) {
            builder.mirrored(centre - 3..=centre + 3, floor..=floor + 5, BACK_WALL);
            builder.mirrored(centre..=centre, floor + 2..=floor + 3, AIR);
        }
        builder.mirrored(centre - 3..=centre - 2, height - 7..=height - 7, GOLD);
        builder.mirrored(centre - 6..=centre + 6, height..=height + 1, SLATE);
        for rise in 0..12 {
            let (reach, up) = (5 - rise / 2, height + 2 + rise);
            builder.mirrored(centre - reach..=centre + reach, up..=up, CLAY);
        }
        builder.mirrored(centre..=centre, height + 14..=height + 15, GOLD);
    }
    builder.mirrored(0..=37, 0..=4, BACK_WALL);
    builder.disc([0, 4], 3, BACK_WALL);
}

/// A ball of stone in a vault, with a diamond in every square that its face crosses.
fn diamond_boulder(builder: &mut StructureBuilder) {
    let roof: Vec<i32> = (0..35).map(|index| builder.random_byte(index).pow(3) >> 21).collect();
    builder.paint(|across, up| {
        let height = (33 * 33 - across * across).max(0).isqrt() - roof[(across + 34) as usize / 2];
        match up {
            _ if across.abs() > 33 => None,
            -2..0 => Some(MARBLE),
            0.. => (up < height).then_some(AIR),
            _ => None,
        }
    });
    builder.disc([0, 10], 11, STONE);
    for (index, lump) in (40..).zip([[-6, 5], [6, 6], [-3, 15], [5, 13]]) {
        builder.disc(lump, 6 + builder.random_byte(index) / 100, STONE);
    }
    builder.add_diamonds([0, 10], 18);
}
