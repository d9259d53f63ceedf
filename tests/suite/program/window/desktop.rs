//! A virtual X display of a test's own, with the viewer on it.

use crate::program::{Picture, commands::PROGRAM, wait_until};
use crate::worlds::preset;
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use tempfile::TempDir;
use vastmap::Block;
use vastmap::internals::{launch::Launch, viewer::session::Session};

/// A child that ends with the test, also when that fails.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Desktop {
    viewer: Option<Process>,
    server: Process,
    display: String,
    backend: &'static str,
    pub log_level: &'static str,
    pub window: String,
    home: TempDir,
}

impl Desktop {
    pub fn new(backend: &'static str) -> Self {
        let mut command = Command::new("Xvfb");
        command.args("-displayfd 1 -screen 0 800x600x24 -nolisten tcp -noreset".split(' '));
        let started = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = Process(started.expect("Xvfb is missing; tests/run installs it"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.trim().is_empty(), "Xvfb did not start");
        let desktop = Self {
            viewer: None,
            server,
            display: format!(":{}", number.trim()),
            backend,
            log_level: "vastmap=warn",
            window: String::new(),
            home: tempfile::tempdir().unwrap(),
        };
        // A small window keeps a software adapter's frames short.
        fs::write(desktop.path("viewer.json"), r#"{ "window_size": [640, 400] }"#).unwrap();
        desktop
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(shlex::split(arguments).unwrap()).current_dir(&self.home);
        command.envs(["VASTMAP_HOME", "HOME", "XDG_RUNTIME_DIR"].map(|it| (it, self.home.path())));
        command.env("DISPLAY", &self.display).env("WINIT_X11_SCALE_FACTOR", "1");
        command.env("WGPU_BACKEND", self.backend).env("VASTMAP_LOG", self.log_level);
        command.env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        command
    }

    /// Kills any earlier viewer, starts one, and waits for its window.
    pub fn start(&mut self, arguments: &str) {
        self.viewer = None;
        let log = fs::File::create(self.path("log")).unwrap();
        self.viewer = Some(Process(self.command(PROGRAM, arguments).stderr(log).spawn().unwrap()));
        let search = format!("search --onlyvisible --pid {}", self.pid());
        wait_until("a window", || {
            self.assert_running();
            let found = self.command("xdotool", &search).output().unwrap().stdout;
            self.window = String::from_utf8(found).unwrap().trim().to_owned();
            !self.window.is_empty()
        });
        self.act("windowfocus --sync WINDOW");
    }

    /// Starts with panels, plants and texture hidden, so that every pixel is a biome's colour.
    pub fn start_bare(&mut self, arguments: &str) {
        self.start(arguments);
        self.act("key h p x");
    }

    fn pid(&self) -> u32 {
        self.viewer.as_ref().unwrap().0.id()
    }

    /// Sends the viewer a signal, or with `display` ends its X server.
    pub fn end_by(&self, way: &str) {
        let (signal, pid) =
            if way == "display" { ("TERM", self.server.0.id()) } else { (way, self.pid()) };
        let sent = self.command("sh", &format!("-c 'kill -s {signal} {pid}'")).status();
        assert!(sent.unwrap().success());
    }

    pub fn exit_status(&mut self) -> Option<std::process::ExitStatus> {
        self.viewer.as_mut().unwrap().0.try_wait().unwrap()
    }

    fn assert_running(&mut self) {
        assert_eq!(self.exit_status(), None, "the viewer ended: {}", self.log());
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.path("log")).unwrap()
    }

    /// Runs xdotool, with `WINDOW` standing for the viewer's window.
    pub fn act(&self, steps: &str) {
        let steps = steps.replace("WINDOW", &self.window);
        assert!(self.command("xdotool", &steps).status().unwrap().success(), "{steps}");
    }

    pub fn screenshot(&self) -> Picture {
        let dump = self.command("xwd", &format!("-silent -id {}", self.window)).output().unwrap();
        assert!(dump.status.success(), "no window to look at: {}", self.log());
        let field = |index: usize| u32::from_be_bytes(dump.stdout.as_chunks().0[index]) as usize;
        let (width, height, pixel_bytes) = (field(4), field(5), field(11) / 8);
        let rows = dump.stdout[field(0) + 12 * field(19)..].chunks(field(12)).take(height);
        let pixels = rows.flat_map(|row| row.chunks(pixel_bytes).take(width));
        Picture {
            size: [width as u32, height as u32],
            pixels: pixels.map(|bgr| [bgr[2], bgr[1], bgr[0]]).collect(),
        }
    }

    /// Waits until the window shows the preset around a block, to the pixel.
    pub fn wait_for_map(&mut self, centre: Block, level: u8) {
        let world = preset();
        wait_until(&format!("the map around {centre:?} at level {level}"), || {
            self.assert_running();
            self.screenshot().agreement(&world, centre, level) > 0.999
        });
    }

    /// Waits until the viewer comes to rest in a view that passes a test.
    pub fn wait_for_rest(&mut self, is_it: impl Fn(&Launch) -> bool) -> Launch {
        let mut found = None;
        wait_until("the view to be saved", || {
            self.assert_running();
            let session: Session =
                serde_json::from_slice(&fs::read(self.path("viewer.json")).unwrap()).unwrap();
            found = session.view.map(|line| Launch::from_line(&line).unwrap()).filter(&is_it);
            found.is_some()
        });
        found.unwrap()
    }

    /// The clock ticks that all the viewer's threads have used.
    pub fn ticks(&self) -> u64 {
        let stat = fs::read_to_string(format!("/proc/{}/stat", self.pid())).unwrap();
        let after_name = stat.rsplit_once(") ").unwrap().1;
        after_name.split(' ').skip(11).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum()
    }
}
