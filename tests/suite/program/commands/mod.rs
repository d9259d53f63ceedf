//! The command line, run as a program.

mod adapters;
mod answers;
mod bench;
mod doctor;
mod edits;
#[cfg(all(feature = "serve", target_os = "linux"))]
mod edits_everywhere;
mod exports;
mod files;
mod formulas;
mod image_files;
pub mod images;
mod kinds;
mod landforms;
mod pictures;
mod places;
mod refusals;
mod search;
#[cfg(all(feature = "serve", target_os = "linux"))]
mod server;
mod stats;
mod tutorial;

use assert_cmd::Command;
use serde_json::Value;
use std::path::PathBuf;
use std::time::Duration;
use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_vastmap");

/// An empty folder with no display, in which to run commands.
struct Shell {
    folder: TempDir,
    has_adapter: bool,
}

struct Printed {
    out: String,
    err: String,
}

impl Shell {
    fn new() -> Self {
        Self { folder: tempfile::tempdir().unwrap(), has_adapter: true }
    }

    fn without_adapter() -> Self {
        Self { has_adapter: false, ..Self::new() }
    }

    /// `program` followed by the words of `line`.
    fn prepare(&self, program: &str, line: &str) -> std::process::Command {
        let mut command = std::process::Command::new(program);
        command.args(shlex::split(line).unwrap()).current_dir(&self.folder);
        command.env("VASTMAP_HOME", self.path("home")).env("XDG_RUNTIME_DIR", self.folder.path());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        if !self.has_adapter {
            let drivers = ["VK_ICD_FILENAMES", "VK_DRIVER_FILES"];
            command.envs(drivers.map(|name| (name, self.path("no-driver.json"))));
            command.env("WGPU_BACKEND", "vulkan");
        }
        command
    }

    fn exits(&self, code: i32, line: &str) -> Printed {
        let mut command = Command::from_std(self.prepare(PROGRAM, line));
        let ran = command.timeout(Duration::from_secs(600)).assert();
        let output = ran.append_context("line", line.to_owned()).code(code).get_output().clone();
        let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        Printed { out, err }
    }

    fn run(&self, line: &str) -> Printed {
        self.exits(0, line)
    }

    /// Expects an exit code, no result, and a message with `reason` in it.
    fn fails(&self, code: i32, line: &str, reason: &str) {
        let Printed { out, err } = self.exits(code, line);
        assert!(out.is_empty() && err.contains(reason), "`{line}` printed {out}{err}");
    }

    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.run(line).out).unwrap()
    }

    /// The value of an expression. Debian's modules are for its own interpreter.
    fn python(&self, expression: &str) -> Value {
        let script = format!(
            "import csv, json, numpy\nfrom PIL import Image\n\
             print(json.dumps({expression}, default=lambda array: array.ravel().tolist()))"
        );
        let output = self.prepare("/usr/bin/python3", "-c").arg(script).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        serde_json::from_slice(&output.stdout).unwrap()
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.path(name), text).unwrap();
    }

    fn make_read_only(&self, name: &str) {
        let mut permissions = self.path(name).metadata().unwrap().permissions();
        permissions.set_readonly(true);
        std::fs::set_permissions(self.path(name), permissions).unwrap();
    }

    /// The files in the folder, hidden ones too.
    fn files(&self) -> Vec<String> {
        let entries = std::fs::read_dir(&self.folder).unwrap().map(Result::unwrap);
        let files = entries.filter(|entry| !entry.path().is_dir());
        let mut names: Vec<_> = files.map(|it| it.file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }
}
