//! An image that is dropped on the window: it is copied beside the world file, and placed on the map.

use super::document::Document;
use crate::export::file::{Inputs, file_name};
use crate::formula::syntax::tokens::is_name;
use crate::image::keys::{ImageFile, LONGEST_SIDE};
use crate::image::pixels::Layout;
use crate::import::{self, MAX_FILE_BYTES};
use crate::launch::folder::WorldFolder;
use crate::math::coords::Block;
use crate::schema::edit::{Edit, key_path, under};
use crate::schema::node::Value;
use crate::task::Task;
use crate::viewer::{messages::Message, messages::Messages, polling, scene::Scene};
use crate::world::{World, folder::BlankFolder};
use anyhow::{Context as _, anyhow, ensure};
use egui::Context;
use std::path::{Path, PathBuf};

/// The share of the window's height that a new image takes.
const HEIGHT_SHARE: f64 = 0.6;
/// How tall white is for each metre of a sketch's width, and at the most.
const STEEPNESS: f64 = 0.14;
const TALLEST: f64 = 3000.0;

pub struct Dropped {
    name: String,
    at: Block,
    /// In metres.
    room: f64,
    task: Task<anyhow::Result<(String, Layout)>>,
}

pub fn begin(document: &Document, scene: &Scene, path: PathBuf) -> Dropped {
    let (view, folder) = (&scene.camera.view, document.folder.clone());
    let at = scene
        .controls
        .pointer_px
        .map_or(view.centre, |px| scene.projection().position_at(px))
        .clamped_to_world()
        .block;
    let (name, room) =
        (file_name(&path), HEIGHT_SHARE * f64::from(view.size_px.y) * view.blocks_per_px());
    Dropped { name, at, room, task: Task::start(move |_| take_in(&folder, &path)) }
}

/// Checks an image, and gives its name in the world's folder.
fn take_in(folder: &WorldFolder, path: &Path) -> anyhow::Result<(String, Layout)> {
    let metadata = path.metadata()?;
    ensure!(
        metadata.is_file() && metadata.len() <= MAX_FILE_BYTES,
        "it is not a plain file of up to 2 GiB"
    );
    let (bytes, own) = (std::fs::read(path)?, file_name(path));
    let layout =
        import::decode(bytes.clone(), &ImageFile { name: own.clone(), ..ImageFile::default() })
            .map_err(|why| anyhow!(why))?
            .layout;
    let root = folder
        .path_of("")
        .context("a pack takes no more images; drop it on the world that was packed")?;
    // One that is in the folder already stays where it is, so that saving it again updates the map.
    let inside = path
        .canonicalize()
        .ok()
        .zip(folder.path_of(&own).and_then(|it| it.parent()?.canonicalize().ok()));
    if let Some(name) = inside
        .and_then(|(path, root)| Some(path.strip_prefix(root).ok()?.to_str()?.replace('\\', "/")))
    {
        return Ok((name, layout));
    }
    let (stem, extension) = own.rsplit_once('.').unwrap_or((&own, ""));
    let names =
        (1..).map(
            |number| if number == 1 { own.clone() } else { format!("{stem}-{number}.{extension}") },
        );
    for name in names {
        let copy = folder.path_of(&name).unwrap_or_else(|| root.join(&name));
        if copy.symlink_metadata().is_err() {
            copy.parent().map(std::fs::create_dir_all).transpose()?;
            Inputs::new([]).write(&copy, &bytes)?;
        }
        if copy.is_file() && std::fs::read(&copy).is_ok_and(|it| it == bytes) {
            return Ok((name, layout));
        }
    }
    unreachable!("the numbers have no end")
}

/// Places the first image that is ready.
pub fn follow(
    ctx: &Context,
    waiting: &mut Vec<Dropped>,
    document: &mut Document,
    scene: &Scene,
    out: &mut Messages,
) {
    let Some(outcome) = waiting.first_mut().and_then(|it| polling::poll(ctx, &mut it.task)) else {
        return;
    };
    let dropped = waiting.remove(0);
    let (file, layout) = match outcome.unwrap_or_else(|error| Err(error.into())) {
        Ok(taken) => taken,
        Err(why) => return out.notify(format!("Cannot place {}: {why}.", dropped.name)),
    };
    let entry = entry(&scene.source.world, &file, layout, &dropped);
    let stem = file_name(Path::new(&file).with_extension("").as_path());
    let stem: String =
        stem.chars().take(40).map(|it| if it.is_alphanumeric() { it } else { '_' }).collect();
    let stem = if is_name(&stem) { stem } else { format!("image_{stem}") };
    // A name is free if a world that has an image of that name, and nothing else new, has no more faults.
    let text = document.text().to_owned();
    let faults = |text: &str| World::load_edited(text, &BlankFolder).err().map_or(0, |it| it.len());
    let (before, images) = (faults(&text), key_path("images"));
    for number in 1..100 {
        let path =
            under(&images, if number == 1 { stem.clone() } else { format!("{stem}_{number}") });
        document.rewrite(&text, &[]);
        if document.draft.tree.at(&path).is_missing() {
            document.edit(&[Edit::Set(path.clone(), entry.clone())]);
            if faults(document.text()) <= before {
                out.notify(format!("Placed {file}. Drag its handles to move, scale and turn it."));
                return out.push(Message::Reveal(path));
            }
        }
    }
    document.rewrite(&text, &[]);
    out.notify(format!("Cannot place {file}: this world has no room for another image."));
}

/// Colours are biomes and greys are heights, in a world that lets them be.
fn entry(world: &World, file: &str, layout: Layout, dropped: &Dropped) -> Value {
    let [across, down] = layout.size.map(f64::from);
    let fitted = [across, down].map(|side| (side / across.max(down) * dropped.room).round() as i64);
    let size = layout.metres.unwrap_or(fitted).map(|side| side.clamp(1, LONGEST_SIDE));
    let side = size[0].min(size[1]) as f64;
    let layer = Some(if layout.is_colored { "biome" } else { "height" });
    let layer = layer.filter(|it| world.entry().replaceable.contains(it));
    let white = (STEEPNESS * side).clamp(15.0, TALLEST).round();
    let range = (layer == Some("height") && !layout.holds_numbers)
        .then_some([-(white / 12.0).round(), white]);
    let entries = [
        ("file", Some(Value::Text(file.into()))),
        ("at", Some(Value::list([dropped.at.x, dropped.at.z].map(Value::Integer)))),
        ("size", Some(Value::list(size.map(Value::Integer)))),
        ("range", range.map(|ends| Value::list(ends.map(Value::number)))),
        ("fade", Some(Value::number((side / 10.0).round()))),
        ("replaces", layer.map(|it| Value::Text(it.into()))),
    ];
    Value::table(entries.into_iter().filter_map(|(key, value)| Some((key, value?))))
}
