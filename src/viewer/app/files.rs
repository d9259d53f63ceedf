//! Saving, reloading and leaving a world file. Anything that would lose unsaved work asks first.

use super::{App, saving};
use crate::launch::world_file::{WorldFile, written_seed};
use crate::launch::{Launch, WorldArgs, folder::stamp};
use crate::schema::edit::{Edit, key_path};
use crate::schema::parse::decode;
use crate::store::{renames::Renames, replaced_files::kind_of};
use crate::viewer::design::prompt::{AfterSave, Files, Prompt};
use crate::viewer::design::watch::{QUIET, Watch};
use crate::viewer::library::{close_dialog, visits};
use crate::viewer::text::typed_path;
use crate::viewer::{design::document::Opened, file_picker::Picked, session::Unsaved};
use crate::world::World;
use egui::Context;
use std::path::PathBuf;

pub fn leave(app: &mut App, then: AfterSave) {
    if app.design.document.is_edited() {
        app.design.files.prompt = Some(Prompt::Unsaved(then));
    } else {
        proceed(app, then);
    }
}

fn proceed(app: &mut App, then: AfterSave) {
    match then {
        AfterSave::Stay => {}
        AfterSave::Close => app.design.files.may_close = close_dialog::begin(&mut app.library),
        AfterSave::Revisit(launch, definition) => revisit(app, &launch, definition),
        AfterSave::Open(launch) => match Opened::read(&launch) {
            Ok(opened) => app.show_opened(&launch, opened),
            Err(error) => app.notices.problems = Some((*launch, error.to_string())),
        },
    }
}

/// Opens a stored world. If its file has changed or gone, the stored text counts as unsaved.
fn revisit(app: &mut App, launch: &Launch, definition: String) {
    // The stored definition may lack the layer that a bookmark names.
    let plain = Launch::from(launch.world_args.clone());
    let (text, renames) = Renames::detach(&definition);
    let file = launch.world_args.open();
    let folder = file.as_ref().map_or_else(|_| launch.world_args.folder(), |it| it.folder.clone());
    let stamp = file.as_ref().ok().and_then(|it| it.stamp);
    let mut opened = match Opened::of(
        &plain,
        WorldFile { bytes: text.into(), folder: folder.without_edits(), stamp },
    ) {
        Ok(opened) => opened,
        Err(error) => return app.notices.problems = Some((plain, error.to_string())),
    };
    opened.document.add_renames(&renames);
    match file {
        Ok(file) => {
            let present = Opened::of(&plain, file.clone()).ok();
            opened.document.attach_to_file(file.bytes, present.map(|it| it.document));
            if opened.document.is_edited() {
                app.notices.notify("This is the world as you left it. Its file or preset differs.");
            }
        }
        Err(_) => app.notices.notify("This world's file is gone. Save to write it again."),
    }
    // The edits file may be whole, though the world file is gone or broken.
    let document = &mut opened.document;
    let named = document.draft.tree.get("edits").text().filter(|_| document.saved_edits.is_none());
    if let Some(name) = named.map(str::to_owned)
        && let Err(why) = document.read_edits(&name)
    {
        app.notices.notify(format!("Its saved edits are not shown. Cannot read {name}: {why}"));
    }
    app.show_opened(&plain, opened);
    app.scene.look_at(&launch.viewport);
}

pub(super) fn save(app: &mut App, then: AfterSave) {
    if app.scene.world_args.is_preset() {
        ask_for_name(app, then);
    } else if would_replace_changes(app) {
        app.design.files.prompt = Some(Prompt::Replace(app.scene.world_args.path().into(), then));
    } else {
        save_to(app, app.scene.world_args.path().into(), then);
    }
}

/// Whether the disk holds something that the window has not loaded.
fn would_replace_changes(app: &App) -> bool {
    let (world_args, document) = (&app.scene.world_args, &app.design.document);
    let has_changed = match saving::is_open_pack(app) {
        true => stamp(world_args.path()).is_some_and(|now| Some(now) != document.stamp),
        false => world_args.read().is_ok_and(|bytes| bytes != document.on_disk),
    };
    has_changed || document.differs_from_file || document.changed_edits_file().is_some()
}

pub(super) fn ask_for_name(app: &mut App, then: AfterSave) {
    let free = |number: u32| match number {
        1 => PathBuf::from("my-world.toml"),
        _ => format!("my-world-{number}.toml").into(),
    };
    let path = match app.scene.world_args.is_preset() {
        true => (1..1000).map(free).find(|path| !path.exists()).unwrap_or_default(),
        false => app.scene.world_args.path().into(),
    };
    let typed = std::path::absolute(&path).unwrap_or(path).display().to_string();
    app.design.files.prompt = Some(Prompt::Name { typed, failure: String::new(), then });
}

/// Saves under a name that the user has just given.
fn save_as(app: &mut App, mut path: PathBuf, then: AfterSave) {
    if path.extension().is_none() && !path.is_dir() {
        path.set_extension("toml");
    }
    if path.is_file() {
        app.design.files.prompt = Some(Prompt::Replace(path, then));
    } else {
        save_to(app, path, then);
    }
}

fn save_to(app: &mut App, path: PathBuf, then: AfterSave) {
    let path = std::path::absolute(&path).unwrap_or(path);
    let world = match World::load_edited(app.design.document.text(), &app.design.document.folder) {
        Ok(world) => world,
        Err(problems) => {
            app.design.is_open = true;
            return app
                .notices
                .notify(format!("Not saved. Mend or undo this first: {}", problems[0].line));
        }
    };
    // What is on screen must be all that there is, or the file would lack some.
    app.library.flush_reads(&mut app.messages);
    if world.seed() != app.scene.source.world.seed() {
        let seed = written_seed(&app.seed_text());
        app.design.document.edit(&[Edit::Set(key_path("seed"), seed)]);
    }
    // The map may not show the latest renames yet, but the saved edits must have them.
    app.library.edits.follow(app.design.document.renames());
    match saving::write(app, &path, &world.with_seed(app.scene.source.world.seed())) {
        Ok(()) => {
            app.adopt(WorldArgs::of(path), app.scene.source.clone());
            visits::note_save(&mut app.library, &app.scene, &app.design);
            proceed(app, then);
        }
        Err(error) => {
            let (typed, failure) = (path.display().to_string(), format!("Not saved: {error:#}"));
            app.design.files.prompt = Some(Prompt::Name { typed, failure, then });
        }
    }
}

/// Follows the world file, its images and its edits when another program has changed one.
pub(super) fn follow_disk(ctx: &Context, app: &mut App) {
    let (files, document) = (&mut app.design.files, &app.design.document);
    let (images, edits) =
        (document.image_files(), document.saved_edits.as_ref().and_then(|it| it.name.as_ref()));
    let named = images
        .iter()
        .map(|it| &it.name)
        .chain(edits)
        .filter_map(|name| document.folder.path_of(name));
    let paths: Vec<PathBuf> = app.scene.world_args.file().into_iter().chain(named).collect();
    if files.watch.as_ref().map_or(&[][..], |watch| &watch.paths) != paths {
        let is_plain = app.scene.world_args.file().is_none_or(|path| path.is_file());
        files.watch =
            (is_plain && !paths.is_empty()).then(|| Watch::new(paths, files.wake.clone()));
    }
    match files.watch.as_ref().filter(|_| files.prompt.is_none()).and_then(Watch::has_settled) {
        None => {}
        Some(false) => ctx.request_repaint_after(QUIET),
        Some(true) => take_changes(app),
    }
}

fn take_changes(app: &mut App) {
    let is_pack = saving::is_open_pack(app);
    let (world_args, document) = (&app.scene.world_args, &mut app.design.document);
    // A pack can take long to read.
    if is_pack && stamp(world_args.path()) == document.stamp {
        return;
    }
    match world_args.read() {
        Ok(bytes) if bytes == document.on_disk && !is_pack => {
            app.notices.problems.take_if(|it| it.0.world_args == *world_args);
        }
        Ok(_) if document.is_edited() => app.design.files.prompt = Some(Prompt::Conflict),
        Ok(_) => return reload(app),
        Err(_) => app.notices.notify("The world's file is gone. Save to write it again."),
    }
    if let Some(name) = document.changed_edits_file().map(str::to_owned)
        && let Err(why) = document.read_edits(&name)
    {
        app.notices.notify(format!("The edits stay as they were. Cannot read {name}: {why}"));
    }
    if document.folder.has_changed(&document.image_files()) {
        app.design.rebuild();
    }
}

/// Loads the file again. The view stays, and Undo brings back what was there before.
fn reload(app: &mut App) {
    let launch = Launch::from(app.scene.world_args.clone());
    let file = launch.world_args.reopen(&app.design.document.folder);
    match file.and_then(|file| Opened::of(&launch, file)) {
        // Undo cannot go back to a world of another kind.
        Ok(Opened { source, .. })
            if source.world.kind() != app.scene.source.world.kind()
                && app.design.document.is_edited() =>
        {
            leave(app, AfterSave::Open(launch.into()));
        }
        Ok(Opened { source, document, .. }) => {
            app.design.reload(document);
            app.replace_world(source.world.after(&app.scene.source.world));
            app.notices.problems = None;
        }
        Err(error) => app.notices.problems = Some((launch, error.to_string())),
    }
}

/// The unsaved changes that the next start should offer to restore.
pub fn unsaved(app: &App) -> Option<Unsaved> {
    let Files { prompt, may_close, .. } = &app.design.files;
    if let Some(Prompt::Recover(earlier)) = prompt {
        return Some(earlier.clone());
    }
    let document = &app.design.document;
    (document.is_edited() && !may_close).then(|| Unsaved {
        view: Launch { world_args: app.scene.world_args.clone(), ..app.launch() }.to_line(),
        text: document.definition(),
        file: decode(&document.on_disk).ok().filter(|_| !document.differs_from_file),
    })
}

fn recover(app: &mut App, unsaved: &Unsaved) {
    let (text, renames) = Renames::detach(&unsaved.text);
    let kind = kind_of(text);
    let launch = Launch::from_line(&unsaved.view).unwrap_or_default();
    // If its file is gone or broken, the edits go on from the preset.
    let preset =
        Launch { world_args: WorldArgs::of(kind.clone().unwrap_or_default()), ..launch.clone() };
    for launch in [launch, preset] {
        let is_same_kind = |it: &Opened| Some(it.source.world.kind()) == kind.as_deref();
        if let Some(opened) = Opened::read(&launch).ok().filter(is_same_kind) {
            app.show_opened(&launch, opened);
            let document = &mut app.design.document;
            document.rewrite(text, &[]);
            document.add_renames(&renames);
            document.differs_from_file = decode(&document.on_disk).ok() != unsaved.file;
            app.design.is_open = true;
            return;
        }
    }
    app.notices.notify("The unsaved changes could not be read.");
}

/// Acts on the button that was pressed in a prompt.
pub(super) fn answer(app: &mut App, prompt: Prompt, button: usize) {
    match (prompt, button) {
        (Prompt::Unsaved(then), 0) => save(app, then),
        (Prompt::Unsaved(then), 1) => proceed(app, then),
        (Prompt::Name { typed, then, .. }, 0) if typed.trim().is_empty() => {
            ask_for_name(app, then);
        }
        (Prompt::Name { typed, then, .. }, 0) => save_as(app, typed_path(&typed), then),
        (Prompt::Replace(path, then), 0) => save_to(app, path, then),
        (Prompt::Replace(_, then), 1) => ask_for_name(app, then),
        (Prompt::Conflict, 0) => reload(app),
        (Prompt::Recover(unsaved), 0) => recover(app, &unsaved),
        _ => proceed(app, AfterSave::Stay),
    }
}

/// Opens, or saves to, the path from the system's file dialog.
pub(super) fn use_picked(app: &mut App, Picked { path, is_for_saving }: Picked) {
    if !is_for_saving {
        app.close_dialog();
        leave(app, AfterSave::Open(Box::new(WorldArgs::of(path).into())));
    } else if let Some(Prompt::Name { then, .. }) = app.design.files.prompt.take() {
        // That dialog has already asked about replacing, unless the extension is yet to be added.
        let save = if path.extension().is_some() { save_to } else { save_as };
        save(app, path, then);
    }
}
