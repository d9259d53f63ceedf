//! Saving, reloading and leaving. Whatever would lose unsaved work asks first.

use super::disk::{self, QUIET, Waker, Watch};
use super::document::Opened;
use crate::math::seed::Seed;
use crate::schema::edit::{Edit, key_path};
use crate::schema::{node::Value, text::MAX_FILE_BYTES, text::decode};
use crate::store::{renames::Renames, replaced::kind_of};
use crate::viewer::app::App;
use crate::viewer::browser::Browser;
use crate::viewer::launch::{Launch, Recipe};
use crate::viewer::library;
use crate::viewer::memory::Unsaved;
use crate::world::World;
use egui::Context;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Files {
    pub question: Option<Question>,
    pub wake: Option<Waker>,
    /// The window is to close, and nothing unsaved stands in the way.
    pub may_close: bool,
    pub(super) browser: Browser,
    watch: Option<Watch>,
}

/// What was being done when a save came between.
#[derive(Clone, Debug)]
pub enum Then {
    Stay,
    Open(Box<Launch>),
    /// Opens a stored world, with its definition.
    Revisit(Box<Launch>, String),
    Close,
}

#[derive(Clone, Debug)]
pub enum Question {
    Unsaved(Then),
    /// Where to save. `trouble` is why the last try failed.
    Name {
        typed: String,
        trouble: String,
        then: Then,
    },
    Replace(PathBuf, Then),
    /// The file has changed under unsaved edits.
    Conflict,
    /// An earlier window ended without saving.
    Recover(Unsaved),
}

pub fn leave(app: &mut App, then: Then) {
    if app.design.document.is_edited() {
        app.design.files.question = Some(Question::Unsaved(then));
    } else {
        proceed(app, then);
    }
}

pub(super) fn proceed(app: &mut App, then: Then) {
    match then {
        Then::Stay => {}
        Then::Close => library::closing::begin(app),
        Then::Revisit(launch, definition) => revisit(app, &launch, definition),
        Then::Open(launch) => match Opened::read(&launch) {
            Ok(opened) => app.show_opened(&launch, opened),
            Err(error) => app.fields.problems = Some((*launch, error.to_string())),
        },
    }
}

/// If its file has changed or gone, the stored definition stands as an unsaved change.
fn revisit(app: &mut App, launch: &Launch, definition: String) {
    // Tuning may have taken away the layer that a bookmark names.
    let plain = Launch::from(launch.recipe.clone());
    let (text, renames) = Renames::detach(&definition);
    let mut opened = match Opened::from_bytes(&plain, text.into()) {
        Ok(opened) => opened,
        Err(error) => return app.fields.problems = Some((plain, error.to_string())),
    };
    opened.document.add_renames(&renames);
    match launch.recipe.read() {
        Ok(bytes) => {
            let present = Opened::from_bytes(&plain, bytes.clone()).ok();
            opened.document.depart_from(bytes, present.map(|it| it.document));
            if opened.document.is_edited() {
                app.fields.tell("This is the world as you left it. Its file or preset differs.");
            }
        }
        Err(_) => app.fields.tell("This world's file is gone. Save to write it again."),
    }
    app.show_opened(&plain, opened);
    app.look_at(&launch.sight);
}

pub(super) fn save(app: &mut App, then: Then) {
    if app.recipe.is_preset() {
        ask_for_name(app, then);
    } else if app.design.document.has_departed
        || app.recipe.read().is_ok_and(|bytes| bytes != app.design.document.on_disk)
    {
        app.design.files.question = Some(Question::Replace(app.recipe.path().into(), then));
    } else {
        save_to(app, app.recipe.path().into(), then);
    }
}

pub(super) fn ask_for_name(app: &mut App, then: Then) {
    let free = |number: u32| match number {
        1 => PathBuf::from("my-world.toml"),
        _ => format!("my-world-{number}.toml").into(),
    };
    let path = match app.recipe.is_preset() {
        true => (1..1000).map(free).find(|path| !path.exists()).unwrap_or_default(),
        false => app.recipe.path().into(),
    };
    let typed = std::path::absolute(&path).unwrap_or(path).display().to_string();
    app.design.files.question = Some(Question::Name { typed, trouble: String::new(), then });
}

/// Saves under a name that the user has just given.
pub(super) fn save_as(app: &mut App, mut path: PathBuf, then: Then) {
    if path.extension().is_none() && !path.is_dir() {
        path.set_extension("toml");
    }
    if path.is_file() {
        app.design.files.question = Some(Question::Replace(path, then));
    } else {
        save_to(app, path, then);
    }
}

pub(super) fn save_to(app: &mut App, path: PathBuf, then: Then) {
    let path = std::path::absolute(&path).unwrap_or(path);
    let seed = match World::load_edited(app.design.document.text()) {
        Ok(world) => world.seed(),
        Err(problems) => {
            app.design.is_open = true;
            return app.fields.tell(format!("Not saved. Mend or undo this first: {}", problems[0]));
        }
    };
    if seed != app.source.world.seed() {
        let seed = written(&app.seed_text());
        app.design.document.edit(&[Edit::Set(key_path("seed"), seed)]);
    }
    let renames = app.design.document.renames().clone();
    match write(app, &path) {
        Ok(()) => {
            app.fields.tell(format!("Saved {}", path.display()));
            app.adopt(Recipe::of(path), app.source.clone());
            library::note_save(app, &renames);
            proceed(app, then);
        }
        Err(trouble) => {
            let typed = path.display().to_string();
            app.design.files.question = Some(Question::Name { typed, trouble, then });
        }
    }
}

fn written(seed: &str) -> Value {
    let number =
        seed.parse::<i64>().ok().filter(|it| seed.parse().ok() == Some(Seed::from(*it as u64)));
    number.map_or_else(|| Value::Text(seed.to_owned()), Value::Integer)
}

fn write(app: &mut App, path: &Path) -> Result<(), String> {
    let document = &mut app.design.document;
    let ending = if document.on_disk.contains(&b'\r') { "\r\n" } else { "\n" };
    let bytes = document.text().replace('\n', ending).into_bytes();
    if bytes.len() > MAX_FILE_BYTES {
        return Err("Not saved: it is larger than 1 MiB, the limit for a world file".into());
    }
    disk::write(path, &bytes)
        .map_err(|error| format!("Not saved: {:#}", anyhow::anyhow!(error)))?;
    document.mark_saved(bytes);
    Ok(())
}

/// Reloads the file when another program has changed it.
pub(super) fn follow_disk(ctx: &Context, app: &mut App) {
    let path = app.recipe.file();
    let files = &mut app.design.files;
    if files.watch.as_ref().map(|watch| &watch.path) != path.as_ref() {
        let plain = |path: &PathBuf| path.is_file();
        files.watch = path.filter(plain).map(|path| Watch::new(path, files.wake.clone()));
    }
    match files.watch.as_ref().filter(|_| files.question.is_none()).and_then(Watch::has_settled) {
        None => {}
        Some(false) => ctx.request_repaint_after(QUIET),
        Some(true) => match app.recipe.read() {
            Ok(bytes) if bytes == app.design.document.on_disk => {
                app.fields.problems.take_if(|it| it.0.recipe == app.recipe);
            }
            Ok(_) if app.design.document.is_edited() => files.question = Some(Question::Conflict),
            Ok(_) => reload(app),
            Err(_) => app.fields.tell("The world's file is gone. Save to write it again."),
        },
    }
}

/// The view stays, and Undo brings back what was there before.
pub(super) fn reload(app: &mut App) {
    let launch = Launch::from(app.recipe.clone());
    match Opened::read(&launch) {
        // Undo cannot go back to a world of another kind.
        Ok(Opened { source, .. })
            if source.world.kind() != app.source.world.kind()
                && app.design.document.is_edited() =>
        {
            leave(app, Then::Open(launch.into()));
        }
        Ok(Opened { source, mut document, .. }) => {
            document.succeed(&mut app.design.document);
            let (unfolded, pin) = (app.design.unfolded.clone(), app.design.pin.take());
            app.design.begin(document);
            (app.design.unfolded, app.design.pin) = (unfolded, pin.map(|it| it.anew()));
            app.replace_world(source.world.after(&app.source.world));
            app.fields.problems = None;
        }
        Err(error) => app.fields.problems = Some((launch, error.to_string())),
    }
}

/// What the next start should offer, if this window ends without another word.
pub fn unsaved(app: &App) -> Option<Unsaved> {
    let Files { question, may_close, .. } = &app.design.files;
    if let Some(Question::Recover(earlier)) = question {
        return Some(earlier.clone());
    }
    let document = &app.design.document;
    (document.is_edited() && !may_close).then(|| Unsaved {
        view: Launch { recipe: app.recipe.clone(), ..app.launch() }.to_line(),
        text: document.definition(),
        file: decode(&document.on_disk).ok().filter(|_| !document.has_departed),
    })
}

pub(super) fn recover(app: &mut App, unsaved: &Unsaved) {
    let (text, renames) = Renames::detach(&unsaved.text);
    let kind = kind_of(text);
    let launch = Launch::from_line(&unsaved.view).unwrap_or_default();
    // If its file is gone or broken, the edits go on from the preset.
    let preset = Launch { recipe: Recipe::of(kind.clone().unwrap_or_default()), ..launch.clone() };
    for launch in [launch, preset] {
        let is_same_kind = |it: &Opened| Some(it.source.world.kind()) == kind.as_deref();
        if let Some(opened) = Opened::read(&launch).ok().filter(is_same_kind) {
            app.show_opened(&launch, opened);
            let document = &mut app.design.document;
            document.rewrite(text, &[]);
            document.add_renames(&renames);
            document.has_departed = decode(&document.on_disk).ok() != unsaved.file;
            app.design.is_open = true;
            return;
        }
    }
    app.fields.tell("The unsaved changes could not be read.");
}
