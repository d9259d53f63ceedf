//! How the window presents itself to each system.

use winit::window::{Icon, Window, WindowAttributes};

/// Wayland finds the icon through the desktop file of this name.
const APP_ID: &str = "vastmap";

pub fn attributes() -> WindowAttributes {
    let attributes = Window::default_attributes().with_title(APP_ID).with_window_icon(icon());
    // This is also the class under X11.
    #[cfg(all(unix, not(target_os = "macos")))]
    let attributes =
        winit::platform::wayland::WindowAttributesExtWayland::with_name(attributes, APP_ID, APP_ID);
    attributes
}

fn icon() -> Option<Icon> {
    let picture =
        image::load_from_memory(include_bytes!("../../assets/desktop/vastmap.png")).ok()?;
    let small = picture.thumbnail(64, 64).into_rgba8();
    Icon::from_rgba(small.to_vec(), small.width(), small.height()).ok()
}

/// Runs the viewer. A double click gave it a console of its own, which is closed, so that an error
/// then needs a dialog.
#[cfg(windows)]
pub fn without_own_console(run: impl FnOnce() -> anyhow::Result<()>) -> anyhow::Result<()> {
    use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};
    #[expect(unsafe_code)]
    // SAFETY: The list has room for the two ids that are asked for.
    let is_closed =
        unsafe { GetConsoleProcessList([0; 2].as_mut_ptr(), 2) == 1 && FreeConsole() != 0 };
    run().inspect_err(|error| {
        if is_closed {
            let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error);
            dialog.set_title(APP_ID).set_description(format!("{error:#}")).show();
        }
    })
}

#[cfg(not(windows))]
pub fn without_own_console(run: impl FnOnce() -> anyhow::Result<()>) -> anyhow::Result<()> {
    run()
}
