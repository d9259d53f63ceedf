//! What is allowed in a world file, and yet cannot be what its author meant.

use super::{World, fields::input_range, load::defaults};
use crate::formula::compiled::Start;
use crate::image::keys::Replaced;
use crate::layer::biome::Biome;
use crate::life::{Life, plants::Planter, steering::Steering};
use crate::math::coords::ChunkCoord;
use crate::schema::edit::{KeyPath, key_path, under};
use crate::schema::node::Origin;
use crate::schema::problems::{Problems, shorten};

/// The area, in blocks, over which a biome's plants are counted.
const TRIAL_AREA: u32 = 128 * 128;

#[derive(Clone, Debug, PartialEq)]
pub struct Warning {
    pub path: KeyPath,
    pub message: String,
}

pub fn warnings(world: &World) -> Vec<Warning> {
    let (reasons, mut warnings) = (world.reasons(), Vec::new());
    for (path, why) in reasons.never_matching() {
        let biome = world.tree().at(&path).named("biome").text();
        let biome = biome.map(|name| format!(" ({})", shorten(name))).unwrap_or_default();
        let message = format!("`{}`{biome} can never match: {why}", path.join("."));
        warnings.push(Warning { path, message });
    }
    let exception = reasons.exception();
    let is_own =
        |biome: &&Biome| world.tree().get("biomes").named(&biome.name).origin != Origin::Preset;
    let images = &world.formulas().images;
    let may_be_drawn = images.iter().any(|it| it.keys.replaces == Some(Replaced::Biome));
    for biome in world.biomes().iter().filter(is_own).filter(|_| !may_be_drawn) {
        if !reasons.causes().iter().chain(&exception).any(|cause| cause.biome == biome.id) {
            let message =
                format!("`biomes.{}` never appears: nothing gives it", shorten(&biome.name));
            warnings.push(Warning { path: under(&key_path("biomes"), &biome.name), message });
        }
    }
    warnings.extend(images.iter().filter(|it| it.pixels.layout.is_lossy).map(|image| Warning {
        path: under(&key_path("images"), &image.name),
        message: format!(
            "`images.{}` is a JPEG, whose pixels may differ a little between machines; save it as PNG, or share a pack",
            shorten(&image.name)
        ),
    }));
    warnings.extend(defeated_densities(world));
    if let Some(sources) = &world.formulas().sources {
        let found =
            sources.warnings(&|plane| input_range(&sources.vocabulary, world.layers(), plane));
        warnings.extend(found.into_iter().map(|(path, message)| Warning { path, message }));
    }
    warnings.extend(unfit_start(world));
    warnings.extend(idle_keys(world));
    warnings.extend(
        world
            .check_places()
            .err()
            .map(|it| Warning { path: key_path("places"), message: it.to_string() }),
    );
    warnings
}

/// Keys that differ from their defaults, although the world does not use them.
fn idle_keys(world: &World) -> Option<Warning> {
    let (mut paths, why) = (world.entry().idle_keys)(world.tree())?;
    let defaults = defaults(world.entry(), &mut Problems::default())?;
    paths.retain(|path| {
        let [own, usual] = [world.tree(), &defaults].map(|it| it.at(path));
        (own.number(), own.text()) != (usual.number(), usual.text())
    });
    let keys = Vec::from_iter(paths.iter().map(|path| format!("`{}`", path.join("."))));
    let verb = if keys.len() == 1 { "has" } else { "have" };
    let message = format!("{} {verb} no effect while {why}", keys.join(", "));
    paths.into_iter().next().map(|path| Warning { path, message })
}

/// A start that the file fixes, but where no player can stand.
fn unfit_start(world: &World) -> Option<Warning> {
    let Some(Start::At(at)) = world.formulas().start else { return None };
    let standing = &world.formulas().sources.as_ref()?.vocabulary.standing;
    let message = format!(
        "`start` is no place to stand, since `{standing}` does not hold at {},{}; `start = {{ near = [x, z] }}` finds one",
        at.x, at.z
    );
    world.find_standing(at, 0).ok()?.is_none().then(|| Warning { path: key_path("start"), message })
}

/// The biomes in which the mean chunk has more plants than it may keep, even after spacing.
fn defeated_densities(world: &World) -> Vec<Warning> {
    let (size, cap) = (world.chunk_size(), world.catalog().life.max_plants_per_chunk);
    let mut life = Life::clone(&world.catalog().life);
    life.max_plants_per_chunk = usize::MAX;
    let (planter, chunks) = (Planter::new(0, &life), (TRIAL_AREA / size.pow(2)).max(1));
    let plants = |biome: u8, index: u32| {
        let origin = ChunkCoord::new(index.into(), 0).origin(size);
        let candidates =
            planter.candidates(&life, origin, size, &Steering::default(), |_, _| biome);
        planter.plants(&life, origin, size, &candidates).len()
    };
    let candidates = |biome: u8| {
        f64::from(life.community(biome).plant_density()) / 65536.0 / 100.0 * f64::from(size.pow(2))
    };
    let crowded = world.biomes().iter().filter(|biome| candidates(biome.id) > cap as f64);
    let warning = |biome: &Biome| {
        let mean = (0..chunks).map(|it| plants(biome.id, it)).sum::<usize>() / chunks as usize;
        let message = format!(
            "`biomes.{}.density` gives about {mean} plants in a chunk, but `plants.max_per_chunk` keeps {cap}",
            shorten(&biome.name)
        );
        (mean > cap).then(|| Warning { path: under(&key_path("biomes"), &biome.name), message })
    };
    crowded.filter_map(warning).collect()
}
