//! The event loop: opens the window, sleeps when nothing moves, and recovers from a lost device.

use super::app::{App, RECENT_FILES, files};
use super::autosave::{Autosave, Recovery};
use super::design::prompt::{AfterSave, Prompt};
use super::{desktop, library::close_dialog, renderer::Screen, session::Session};
use crate::export::file::{Inputs, file_name};
use crate::gpu::GpuError;
use crate::kind::style::Effects;
use crate::launch::Launch;
use crate::sampler::{fallback::Fallback, hardware::Hardware};
use anyhow::{Context, anyhow};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};

const FIRST_SIZE: [f64; 2] = [1280.0, 720.0];
/// How long a window may take to end after a signal. It outlasts two waits for a locked store.
const EXIT_TIMEOUT: Duration = Duration::from_secs(30);

/// With no arguments at all, it opens where the last window was left, or offers worlds to start from.
pub fn run(launch: &Launch, effects: Effects, hardware: Hardware) -> anyhow::Result<()> {
    let session = Session::load();
    let remembered = session.view.as_deref().filter(|_| *launch == Launch::default());
    let mut app = match remembered.and_then(|line| Launch::from_line(line).ok()) {
        None => App::new(launch)?,
        Some(last) => App::new(&last).or_else(|problems| {
            let mut app = App::new(launch)?;
            app.notices.problems = Some((last, problems.to_string()));
            anyhow::Ok(app)
        })?,
    };
    let mut earlier = session.recent_files.clone();
    earlier.retain(|path| !app.recent_files.contains(path));
    app.recent_files.extend(earlier);
    app.recent_files.truncate(RECENT_FILES);
    app.scene.chosen.effects = effects;

    let event_loop = connect()?;
    crate::task::put_frames_first();
    let (home, proxy) = (crate::store::home(), event_loop.create_proxy());
    let (autosave, recovery) = home.clone().ok().map(|it| Autosave::start(it, &session)).unzip();
    let Recovery { design, writes } = recovery.unwrap_or_default();
    app.is_choosing_world =
        session.view.is_none() && design.is_none() && *launch == Launch::default();
    app.design.files.prompt = design.map(Prompt::Recover);
    app.library.queue.inherit(writes);
    app.library.use_store(home);
    // No handler is set if the signal is ignored, so a window under `nohup` outlives its terminal.
    let _ = ctrlc::try_set_handler(move || {
        let _ = proxy.send_event(());
        std::thread::sleep(EXIT_TIMEOUT);
        std::process::exit(1);
    });
    let mut viewer = Viewer {
        app,
        session,
        recovery: Recovery::default(),
        autosave,
        has_ended: false,
        window: None,
        screen: None,
        title: String::new(),
        fallback: Fallback::new(hardware),
        outcome: Ok(()),
    };
    let ended = catch_unwind(AssertUnwindSafe(|| event_loop.run_app(&mut viewer)));
    viewer.save_all();
    let ended = ended.unwrap_or_else(|panic| resume_unwind(panic));
    viewer.outcome?;
    ended.context("the connection to the display was lost")
}

/// winit panics for one missing library, and for others blames the display.
fn connect() -> anyhow::Result<EventLoop<()>> {
    let hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(|panic| log::debug!("{panic}")));
    let connected = std::panic::catch_unwind(EventLoop::new);
    std::panic::set_hook(hook);
    match connected {
        Ok(Ok(event_loop)) => return Ok(event_loop),
        Ok(Err(cause)) => log::debug!("{cause}"),
        Err(_) => {}
    }
    let is_set = |name: &str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let cause = if is_set("DISPLAY") || is_set("WAYLAND_DISPLAY") {
        "the display does not answer, or a library for it is missing. On Debian or Ubuntu: \
         apt install libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1"
    } else {
        "there is no display. Start vastmap from a desktop, or set DISPLAY or WAYLAND_DISPLAY"
    };
    Err(anyhow!("cannot open a window: {cause}. `vastmap render` and `vastmap export` need none"))
}

struct Viewer {
    app: App,
    session: Session,
    /// The unsaved work that the autosave was last given.
    recovery: Recovery,
    autosave: Option<Autosave>,
    has_ended: bool,
    screen: Option<Screen>,
    window: Option<Arc<Window>>,
    title: String,
    fallback: Fallback,
    outcome: anyhow::Result<()>,
}

impl Viewer {
    fn open(&mut self, event_loop: &ActiveEventLoop) -> anyhow::Result<()> {
        let window = match &self.window {
            Some(window) => window.clone(),
            None => {
                let size = self
                    .session
                    .window_size
                    .filter(|size| size.iter().all(|side| (200.0..=16384.0).contains(side)));
                let size = LogicalSize::<f64>::from(size.unwrap_or(FIRST_SIZE));
                let attributes = desktop::attributes().with_inner_size(size).with_visible(false);
                let window =
                    event_loop.create_window(attributes).context("cannot open a window")?;
                self.window.insert(Arc::new(window)).clone()
            }
        };
        // A window has one surface at a time, so the old one goes first.
        self.screen = None;
        let (app, display) = (&mut self.app, event_loop.owned_display_handle());
        let screen = Screen::new(window.clone(), display, &mut self.fallback, &app.scene.source)?;
        app.hardware = self.fallback.hardware_for(&screen.choice);
        if let Some(message) = self.fallback.message(&screen.choice) {
            log::warn!("{message}");
            app.notices.notify(&message);
        }
        self.screen = Some(screen);
        let sleeper = Arc::downgrade(&window);
        let wake = move || sleeper.upgrade().iter().for_each(|window| window.request_redraw());
        self.app.design.files.wake = Some(Arc::new(wake));
        window.set_visible(true);
        window.request_redraw();
        Ok(())
    }

    fn redraw(&mut self, event_loop: &ActiveEventLoop) -> anyhow::Result<()> {
        let (Some(screen), Some(window)) = (&mut self.screen, &self.window) else { return Ok(()) };
        let drawn = screen.frame(&mut self.app);
        let mark = if self.app.design.document.is_edited() { "*" } else { "" };
        let title = format!("{mark}{} - vastmap", file_name(self.app.scene.world_args.path()));
        if title != self.title {
            window.set_title(&title);
            self.title = title;
        }
        match drawn {
            _ if self.app.design.files.may_close => event_loop.exit(),
            Ok(Duration::ZERO) => {
                window.request_redraw();
                self.remember(false);
            }
            Ok(wait) => {
                let until = Instant::now().checked_add(wait);
                event_loop
                    .set_control_flow(until.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
                self.remember(true);
            }
            Err(error) => {
                let cause =
                    error.downcast().unwrap_or_else(|other| GpuError::Lost(format!("{other:#}")));
                self.fallback.record(screen.choice.clone(), cause);
                self.open(event_loop)?;
                // Wayland asks for no frame until the one that failed has been replaced.
                return self.redraw(event_loop);
            }
        }
        Ok(())
    }

    /// Saves unsaved work whenever it changes, and the view whenever it comes to rest somewhere new,
    /// so that even a killed viewer returns there.
    fn remember(&mut self, is_at_rest: bool) {
        let is_held = |screen: &Screen| screen.input.egui_ctx().input(|it| it.pointer.any_down());
        let is_at_rest =
            self.has_ended || (is_at_rest && !self.screen.as_ref().is_some_and(is_held));
        let session = is_at_rest.then(|| self.present_session()).flatten();
        let (design, writes) = (files::unsaved(&self.app), self.app.library.queue.backlog());
        let recovery = Recovery { design, writes };
        let is_new = session.as_ref().is_some_and(|it| *it != self.session);
        if is_new || self.has_ended || !recovery.has_the_work_of(&self.recovery) {
            (self.session, self.recovery) = (session.unwrap_or(self.session.clone()), recovery);
            self.autosave
                .iter()
                .for_each(|it| it.update(self.session.clone(), self.recovery.clone()));
        }
    }

    fn present_session(&self) -> Option<Session> {
        let window = self.window.as_ref()?;
        // The last size drawn: a minimised window has none, and asking a destroyed one panics.
        let size = self.app.scene.camera.view.size_px.as_dvec2() / window.scale_factor();
        // Unlike a copied view, this names no seed that came from the file, which may be edited.
        let last = Launch { world_args: self.app.scene.world_args.clone(), ..self.app.launch() };
        Some(Session {
            window_size: (size.min_element() > 0.0)
                .then_some(size.into())
                .or(self.session.window_size),
            view: Some(last.to_line()),
            recent_files: self.app.recent_files.clone(),
            unsaved: None,
        })
    }

    /// Saves everything. Every exit comes here, also those that cannot prompt: a signal, a failure,
    /// and Quit on macOS. Work that the store refuses is left for the next start to recover.
    fn save_all(&mut self) {
        if std::mem::replace(&mut self.has_ended, true) {
            return;
        }
        self.app.library.flush(&mut self.app.messages);
        self.remember(true);
        let is_kept = self.autosave.take().is_some_and(|it| it.finish().is_ok());
        if !is_kept && self.recovery != Recovery::default() {
            let written = close_dialog::write_files(&self.app.library, &std::env::temp_dir());
            let written = written.and_then(|folder| {
                let path = folder.join("world.toml");
                let design = self.recovery.design.as_ref();
                design.map(|it| Inputs::new([]).write(&path, it.text.as_bytes())).transpose()?;
                Ok(folder)
            });
            let error = match written {
                Ok(folder) => anyhow!("unsaved work has been written to {}", folder.display()),
                Err(error) => error.context("unsaved work could not be written anywhere"),
            };
            self.outcome.as_ref().err().iter().for_each(|earlier| log::error!("{earlier:#}"));
            self.outcome = Err(error);
        }
    }

    fn end_on_failure(&mut self, event_loop: &ActiveEventLoop, outcome: anyhow::Result<()>) {
        if outcome.is_err() {
            self.outcome = outcome;
            event_loop.exit();
        }
    }
}

impl ApplicationHandler for Viewer {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let opened = self.open(event_loop);
        self.end_on_failure(event_loop, opened);
    }

    fn new_events(&mut self, event_loop: &ActiveEventLoop, cause: StartCause) {
        if let (StartCause::ResumeTimeReached { .. }, Some(window)) = (cause, &self.window) {
            event_loop.set_control_flow(ControlFlow::Wait);
            window.request_redraw();
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let (Some(screen), Some(window)) = (&mut self.screen, &self.window) else { return };
        #[cfg(feature = "internals")]
        inject_fault(screen, &event);
        if matches!(event, WindowEvent::Moved(_) | WindowEvent::Resized(_)) {
            screen.follow_display();
        }
        match event {
            WindowEvent::CloseRequested => {
                files::leave(&mut self.app, AfterSave::Close);
                if self.app.design.files.may_close {
                    return event_loop.exit();
                }
                window.set_minimized(false);
                window.request_redraw();
            }
            WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::RedrawRequested if !event_loop.exiting() => {
                let drawn = self.redraw(event_loop);
                self.end_on_failure(event_loop, drawn);
            }
            _ if screen.input.on_window_event(window, &event).repaint => window.request_redraw(),
            _ => {}
        }
    }

    /// A signal has asked the program to end.
    fn user_event(&mut self, event_loop: &ActiveEventLoop, (): ()) {
        event_loop.exit();
    }

    /// On macOS, the process ends when this returns. The surface must go before its display, and
    /// can take the process with it if that is lost, so the work is saved first.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.save_all();
        self.screen = None;
        self.window = None;
        self.app.pictures.finish();
    }
}

/// In builds for tests, F9 loses the device and F10 the surface.
#[cfg(feature = "internals")]
fn inject_fault(screen: &mut Screen, event: &WindowEvent) {
    use winit::keyboard::NamedKey;
    let WindowEvent::KeyboardInput { event, .. } = event else { return };
    if event.state.is_pressed() && event.logical_key == NamedKey::F9 {
        screen.gpu.device.destroy();
    } else if event.state.is_pressed() && event.logical_key == NamedKey::F10 {
        screen.surface = None;
    }
}
