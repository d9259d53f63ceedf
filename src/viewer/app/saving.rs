//! Writes the open world: its images, its edits and then its file, or else all three as a pack.

use super::App;
use crate::edit::file::EditsFile;
use crate::export::file::{Inputs, file_name};
use crate::launch::{WorldArgs, folder::WorldFolder, folder::stamp, world_file::pack};
use crate::schema::edit::{Edit, key_path};
use crate::schema::{draft::Draft, node::Value, parse::MAX_FILE_BYTES};
use crate::viewer::design::document::{Document, SavedEdits};
use crate::world::World;
use anyhow::{Context, anyhow, ensure};
use std::path::{Path, PathBuf};
use std::sync::Arc;

fn is_named_as_pack(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("vastmap"))
}

/// Whether the open world's file is a pack, whatever its name.
pub(super) fn is_open_pack(app: &App) -> bool {
    is_named_as_pack(app.scene.world_args.path()) || app.design.document.folder.is_pack()
}

/// `world` is the document's, with the seed on screen.
pub(super) fn write(app: &mut App, path: &Path, world: &World) -> anyhow::Result<()> {
    let is_same = |it: PathBuf| it == path || same_file::is_same_file(it, path).unwrap_or(false);
    let is_in_place = app.scene.world_args.file().is_some_and(is_same);
    let is_pack = is_named_as_pack(path) || (is_in_place && is_open_pack(app));
    Inputs::new([]).check(path)?;
    app.library.edits.note_biomes(world.biomes());

    let (document, shown) =
        (&mut app.design.document, world.edits_file(app.library.edits.current.clone()));
    let old = document.saved_edits.clone();
    let of_other_seed = old.as_ref().map(|it| it.file.clone()).filter(|it| it.seed != shown.seed);
    // A world file names the edits of one seed. Those of another stay until this one has its own.
    let (edits, displaced) = match of_other_seed {
        Some(mut other) if shown.edits.is_empty() => {
            document.renames().apply(Arc::make_mut(&mut other.edits));
            (Some(other), None)
        }
        other => (Some(shown).filter(|it| old.is_some() || !it.edits.is_empty()), other),
    };
    let named = document.draft.tree.get("edits").text().map(str::to_owned);
    let mut name = None;
    document.continue_step();
    if is_pack {
        write_pack(document, path, world, edits.clone())?;
    } else {
        let folder = WorldArgs::of(path).folder();
        copy_images(world, &document.folder, &folder)?;
        let kept = old.and_then(|it| it.name).filter(|_| is_in_place && displaced.is_none());
        // The edits go first, so that a world file on disk never names any that are missing.
        name = edits.as_ref().map(|edits| write_edits(edits, kept, path, &folder)).transpose()?;
        // Edits that could not be read stay named, since they may be mended.
        let unread = named.as_deref().filter(|it| is_in_place && folder.stamp_of(it).is_some());
        write_text(document, path, name.as_deref().or(unread))?;
        document.folder = folder.after(&document.folder).without_edits();
    }
    let left = named.filter(|old| is_in_place && name.as_ref().is_some_and(|new| new != old));
    let aside = left.map(|it| format!(". It has a new edits file, and {it} is left as it was"));
    app.notices.notify(format!("Saved {}{}", path.display(), aside.unwrap_or_default()));
    document.saved_edits = edits.map(|it| SavedEdits::new(&document.folder, name.as_deref(), it));
    document.stamp = stamp(path);
    document.end_step();
    displaced.filter(|_| is_in_place).into_iter().for_each(|it| app.library.keep(&it));
    Ok(())
}

fn write_pack(
    document: &mut Document,
    path: &Path,
    world: &World,
    edits: Option<EditsFile>,
) -> anyhow::Result<()> {
    let entry = world.entry();
    let mut draft =
        Draft::new(document.text(), entry.presets[0].1, entry.keys).context("it cannot be read")?;
    Inputs::new([]).write(path, &pack(&mut draft, world, edits).map_err(|why| anyhow!(why))?)?;
    document.rewrite(&draft.text(), &[]);
    document.mark_saved(draft.text().into_bytes());
    Ok(())
}

fn write_text(
    document: &mut Document,
    path: &Path,
    edits_name: Option<&str>,
) -> anyhow::Result<()> {
    let key = key_path("edits");
    if document.draft.tree.at(&key).text() != edits_name {
        let set = edits_name.map(|it| Edit::Set(key.clone(), Value::Text(it.into())));
        document.edit(&[set.unwrap_or(Edit::Remove(key))]);
    }
    let ending = if document.on_disk.contains(&b'\r') { "\r\n" } else { "\n" };
    let bytes = document.text().replace('\n', ending).into_bytes();
    ensure!(bytes.len() <= MAX_FILE_BYTES, "it is larger than 1 MiB, the limit for a world file");
    Inputs::new([]).write(path, &bytes)?;
    document.mark_saved(bytes);
    Ok(())
}

/// Writes over the file that is `kept`, or else under a free name, and gives that name.
fn write_edits(
    edits: &EditsFile,
    kept: Option<String>,
    world: &Path,
    folder: &WorldFolder,
) -> anyhow::Result<String> {
    let stem = file_name(&world.with_extension(""));
    let numbered = |number: u32| {
        if number == 1 {
            format!("{stem}.edits.json")
        } else {
            format!("{stem}-{number}.edits.json")
        }
    };
    let is_free =
        |name: &String| folder.path_of(name).is_some_and(|it| it.symlink_metadata().is_err());
    let name = kept
        .or_else(|| (1..1000).map(numbered).find(is_free))
        .context("its edits have no free name")?;
    Inputs::new([])
        .write(&folder.path_of(&name).context("it has no folder")?, edits.to_json().as_bytes())?;
    Ok(name)
}

fn copy_images(world: &World, from: &WorldFolder, to: &WorldFolder) -> anyhow::Result<()> {
    for name in world.formulas().images.iter().map(|image| &image.keys.file) {
        let (source, copy) = (from.path_of(name).zip(to.path_of(name)))
            .context("its images exist only in the pack; give it a name that ends in .vastmap")?;
        if !same_file::is_same_file(&source, &copy).unwrap_or(false) {
            let bytes = std::fs::read(&source)
                .with_context(|| format!("cannot read {}", source.display()))?;
            if copy.exists() {
                ensure!(
                    std::fs::read(&copy).is_ok_and(|it| it == bytes),
                    "{} exists, and is another image",
                    copy.display()
                );
            } else {
                copy.parent().map(std::fs::create_dir_all).transpose()?;
                Inputs::new([]).write(&copy, &bytes)?;
            }
        }
    }
    Ok(())
}
