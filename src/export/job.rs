//! Writes the files of a plan. They get their names together, once the last is whole.

use super::batch::{Batch, Commit};
use super::content::Content;
use super::error::{ExportError, refusal, writing};
use super::file::{Inputs, Output, folder_of};
use super::image::{without_alpha, write_png};
use super::plan::{Plan, parts::Part};
use super::progress::Watcher;
use super::reader::WorldReader;
use super::replacement::Replacement;
use super::request::{Format, SPLAT};
use super::sidecar::{self, Provenance};
use super::temp_file::{PartFile, remove_abandoned};
use super::value_range::{NOTHING_SEEN, Quantiser, Range, Span, widen};
use super::{exr, features, mesh, object_lists, raster, scene_lists, splat, tiled_map, tileset};
use crate::layer::Layer;
use crate::math::coords::TILE_SIZE;
use crate::paint::{picture::Painter, source::Source};
use crate::sampler::Sampler;
use crate::tiles::view::View;
use std::fs;

/// The most files open at once, since a system may allow only 256. A tile with more takes another
/// pass.
const MAX_OPEN_FILES: usize = 64;

pub struct Job<'a> {
    pub plan: &'a Plan,
    pub provenance: &'a Provenance,
    pub inputs: &'a Inputs,
}

#[derive(Debug)]
pub struct Written {
    /// With the sidecar and the tilesets.
    pub files: usize,
    /// Files of an earlier export that went, and were not written again.
    pub removed: usize,
    /// Samples that lay outside the range, and were flattened as asked.
    pub clipped: u64,
    /// The span that the 16 bits had, and the least that would have held the samples.
    pub spans: Option<[Span; 2]>,
}

pub fn run(job: Job, sampler: Sampler, watcher: Watcher) -> Result<Written, ExportError> {
    let digest = sidecar::digest(job.plan);
    let mut batch = begin(&job, &digest)?;
    let mut reader = WorldReader {
        world: &job.plan.world,
        sampler,
        watcher,
        done: 0,
        total: work_of(job.plan) as u64,
    };
    let plan = &without_absent_biomes(job.plan, &mut reader)?;
    let job = Job { plan, ..job };
    let quantisers = match &plan.content {
        Content::WebMap(layer) => {
            write_web_map(&job, layer, &plan.own_parts(), &mut reader, &mut batch)?;
            vec![None]
        }
        Content::Scene => {
            let pieces = plan.pieces.iter().map(|piece| write_data(piece, &mut reader, &mut batch));
            let quantisers = pieces.collect::<Result<Vec<_>, _>>()?;
            scene_lists::write(plan, &mut reader, &mut batch)?;
            quantisers
        }
        _ => vec![write_data(plan, &mut reader, &mut batch)?],
    };
    let spans: Vec<Option<Span>> = quantisers.iter().map(|it| Some(it.as_ref()?.span)).collect();
    let (sidecar, quantiser) =
        (sidecar::describe(plan, job.provenance, &digest, &spans), &quantisers[0]);
    let files = batch.len() + 1;
    let removed = finish(&job, &digest, &format!("{sidecar:#}\n"), batch, &mut reader)?;
    let used =
        quantiser.as_ref().filter(|it| it.seen != NOTHING_SEEN).zip(plan.lead().quantised_layer());
    Ok(Written {
        files,
        removed,
        clipped: quantiser.as_ref().map_or(0, |it| it.clipped),
        spans: used.map(|(it, layer)| [it.span, Span::around(layer, it.seen)]),
    })
}

/// The samples that all its passes read.
fn work_of(plan: &Plan) -> usize {
    if plan.content == Content::Scene {
        let searched = plan
            .pieces
            .iter()
            .filter(|it| it.content.name() == SPLAT)
            .map(|it| it.grid.area.samples());
        return plan.pieces.iter().map(work_of).chain(searched).sum::<usize>()
            + plan.list_area().samples();
    }
    let measured = if plan.request.range == Range::Fit { plan.grid.area.samples() } else { 0 };
    let passes = plan.files_per_tile().div_ceil(MAX_OPEN_FILES);
    measured + passes * plan.own_parts().iter().map(|it| it.region.samples()).sum::<usize>()
}

/// A scene's splat maps have only the biomes that appear in it, since an engine takes few textures.
fn without_absent_biomes(plan: &Plan, reader: &mut WorldReader) -> Result<Plan, ExportError> {
    let mut plan = plan.clone();
    for piece in plan.pieces.iter_mut().filter(|it| it.content.name() == SPLAT) {
        piece.biomes = splat::appearing(reader, piece.grid.area)?;
        if piece.content == Content::ControlMap {
            piece.check_textures().map_err(|why| refusal(&piece.request.path, &why))?;
        }
    }
    Ok(plan)
}

/// Starts the batch, and checks now that its names can be written, before any long work.
fn begin(job: &Job, digest: &str) -> Result<Batch, ExportError> {
    let (path, sidecar) = (&job.plan.request.path, job.plan.sidecar_path());
    if !folder_of(path).is_dir() {
        return Err(refusal(path, "its folder does not exist"));
    }
    // The files of a scene or a web map wait beside its folder until that exists, so a killed export may have left
    // some there.
    remove_abandoned(folder_of(path));
    match folder_of(&sidecar) {
        folder if folder.is_dir() => {
            let _lock = PartFile::lock_folder(folder).map_err(writing(path))?;
            Replacement::check(job.plan, digest, job.inputs)?;
            Ok(Batch::new(folder))
        }
        folder if folder.exists() => Err(refusal(path, "it exists and is not a folder")),
        _ => Ok(Batch::new(folder_of(path))),
    }
}

/// Gives the quantiser, if the format needs one.
fn write_data(
    plan: &Plan,
    reader: &mut WorldReader,
    batch: &mut Batch,
) -> Result<Option<Quantiser>, ExportError> {
    let parts = plan.own_parts();
    let mut quantiser =
        plan.quantised_layer().map(|layer| quantiser(plan, layer, reader)).transpose()?;
    let tilesets = match &plan.content {
        Content::TileMap(layer) => tileset::write(plan, layer, batch)?,
        _ => Default::default(),
    };
    let passes = parts.iter().flat_map(|part| {
        part.paths.chunks(MAX_OPEN_FILES).enumerate().map(|pass| (part.region, pass))
    });
    for (region, (pass, paths)) in passes {
        let mut files = paths.iter().map(|it| batch.create(it)).collect::<Result<Vec<_>, _>>()?;
        let (file, quantiser) = (&mut files[0], quantiser.as_mut());
        match (&plan.content, plan.format) {
            (Content::Samples(layer), Format::Npy) => {
                raster::write_npy(file, reader, layer, region)
            }
            (Content::Samples(layer), Format::Exr) => exr::write_layer(file, reader, layer, region),
            (Content::Samples(layer), Format::R16) => {
                let upward = plan.starts_in_the_south();
                raster::write_r16(file, reader, layer, region, quantiser, upward)
            }
            (Content::Samples(layer) | Content::WebMap(layer), _) => {
                raster::write_png(file, reader, layer, region, quantiser)
            }
            (&Content::Splat { channels }, _) => {
                let first = pass * MAX_OPEN_FILES * channels;
                splat::write_weights(&mut files, reader, region, &plan.biomes, first, channels)
            }
            (Content::ControlMap, _) => {
                splat::write_control_map(file, reader, region, &plan.biomes)
            }
            (&Content::Mesh { has_things }, _) => {
                mesh::write(file, reader, [region, plan.grid.area], has_things)
            }
            (Content::Scene, _) => unreachable!("a scene is written piece by piece"),
            (Content::Plants, format) => object_lists::write_plants(file, reader, region, format),
            (Content::SpawnPlots, format) => {
                object_lists::write_spawn_plots(file, reader, region, format)
            }
            (Content::Buildings, format) => {
                object_lists::write_buildings(file, reader, region, format)
            }
            (Content::Features, Format::GeoJson) => features::write(file, reader, region),
            (Content::Features, format) => {
                object_lists::write_features(file, reader, region, format)
            }
            (Content::TileMap(layer), _) => {
                tiled_map::write(file, reader, layer, region, &tilesets, plan.foliage())
            }
        }?;
        files.into_iter().try_for_each(Output::close)?;
    }
    Ok(quantiser)
}

/// The quantiser for 16-bit files. `--range fit` measures the whole export, not only this run's
/// share, so that all shards agree.
fn quantiser(
    plan: &Plan,
    layer: &Layer,
    reader: &mut WorldReader,
) -> Result<Quantiser, ExportError> {
    let mut seen = NOTHING_SEEN;
    if plan.span().is_none() {
        reader.bands(layer, plan.grid.area, false, |band| {
            seen = widen(seen, band.words());
            Ok(())
        })?;
    }
    let span = plan.span().unwrap_or_else(|| Span::around(layer, seen));
    Ok(Quantiser::new(layer, span, plan.request.may_clip))
}

fn write_web_map(
    job: &Job,
    layer: &Layer,
    parts: &[Part],
    reader: &mut WorldReader,
    batch: &mut Batch,
) -> Result<(), ExportError> {
    let plan = job.plan;
    let source = Source { world: plan.world.clone(), layer: layer.clone() };
    let mut painter = Painter::new(&reader.sampler, &source, plan.request.look);
    for part in parts {
        let mut file = batch.create(&part.paths[0])?;
        let rgba = painter.paint(&mut reader.sampler, View::of_tile(part.region))?;
        write_png(&mut file, [TILE_SIZE; 2], png::ColorType::Rgb, &without_alpha(&rgba))?;
        file.close()?;
        reader.advance(part.region.samples())?;
    }
    Ok(())
}

/// Replaces any earlier export with the batch, and returns how many old files were removed.
fn finish(
    job: &Job,
    digest: &str,
    sidecar: &str,
    mut batch: Batch,
    reader: &mut WorldReader,
) -> Result<usize, ExportError> {
    let sidecar_path = &job.plan.sidecar_path();
    let folder = folder_of(sidecar_path);
    let is_new_folder = !folder.is_dir();
    fs::create_dir_all(folder).map_err(writing(folder))?;
    let mut commit = || {
        // The folder may have changed during the work, and other shards may be finishing too.
        let _lock = PartFile::lock_folder(folder).map_err(writing(sidecar_path))?;
        let replacement = Replacement::check(job.plan, digest, job.inputs)?;
        let note = (!replacement.joins).then(|| replacement.unfinished(job.plan));
        let stale = &replacement.stale;
        let commit = Commit { sidecar_path, sidecar, unfinished: note.as_deref(), stale };
        batch.commit(&commit, &mut || reader.advance(0))?;
        // Of a web map's folders, only those that are empty go.
        for path in stale.iter().filter(|path| folder_of(path) != folder) {
            let _ = path.ancestors().skip(1).take(2).try_for_each(fs::remove_dir);
        }
        Ok(stale.len())
    };
    commit().inspect_err(|_| {
        if is_new_folder {
            let _ = fs::remove_dir(folder);
        }
    })
}
