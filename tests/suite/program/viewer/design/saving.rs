//! What a save does to a file when things go wrong.
#![cfg(target_os = "linux")]

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::Command;
use vastmap::internals::export::{ExportError, file::Inputs};

/// The call with which the viewer saves a world file.
fn write(path: &Path, bytes: &[u8]) -> Result<(), ExportError> {
    Inputs::new([]).write(path, bytes)
}

#[test]
fn a_save_goes_through_links_and_keeps_permissions() {
    let folder = tempfile::tempdir().unwrap();
    let [file, link] = ["world.toml", "link.toml"].map(|name| folder.path().join(name));
    symlink("world.toml", &link).unwrap();
    write(&link, b"first").unwrap();
    fs::set_permissions(&file, Permissions::from_mode(0o640)).unwrap();
    write(&link, b"second").unwrap();
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    fs::set_permissions(&file, Permissions::from_mode(0o440)).unwrap();
    assert!(write(&link, b"third").is_err());
    assert!(link.is_symlink() && fs::read(&file).unwrap() == b"second");
}

/// It runs itself again under each limit, as the process that saves.
#[test]
fn a_kill_a_full_disk_or_a_read_only_folder_never_damages_the_file() {
    const SIGXFSZ: i32 = 25;
    if let Some(path) = std::env::var_os("VASTMAP_TEST_SAVE") {
        return assert!(write(Path::new(&path), &[b'#'; 100_000]).is_err());
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("world.toml");
    fs::write(&path, "as it was").unwrap();
    let save_after = |limits: &str| {
        let mut command = Command::new("sh");
        command.args(["-c", &format!("{limits} \"$0\" --exact \"$1\"")]);
        command.arg(std::env::current_exe().unwrap()).arg(std::thread::current().name().unwrap());
        let ran = command.env("VASTMAP_TEST_SAVE", &path).output().unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "as it was");
        let has_failed_cleanly = String::from_utf8_lossy(&ran.stdout).contains("1 passed");
        (has_failed_cleanly, ran.status.signal(), fs::read_dir(&folder).unwrap().count())
    };
    // Past a limit on the size of files, a write fails as on a full disk, or the process is killed.
    assert_eq!(save_after("trap '' XFSZ; ulimit -f 8; exec"), (true, None, 1));
    assert_eq!(save_after("ulimit -c 0; ulimit -f 8; exec"), (false, Some(SIGXFSZ), 2));
    fs::set_permissions(&folder, Permissions::from_mode(0o555)).unwrap();
    // Root writes anywhere, unless it gives that up.
    let is_root = tempfile::tempfile_in(&folder).is_ok();
    let limits = if is_root {
        "exec setpriv --bounding-set=-dac_override --inh-caps=-dac_override"
    } else {
        "exec"
    };
    assert_eq!(save_after(limits), (true, None, 2));
    fs::set_permissions(&folder, Permissions::from_mode(0o755)).unwrap();
}
