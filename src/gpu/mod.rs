//! The device, and running a stage's passes on it.

pub mod device;
pub mod pipeline_cache;
pub mod pipelines;
pub mod readback;
pub mod resources;
pub mod runner;

/// Why work on a GPU could not be done. Each message says what to try.
#[derive(Clone, Debug, thiserror::Error)]
pub enum GpuError {
    #[error(
        "no graphics adapter with compute shaders was found{0}. Install or update your graphics \
         driver; on Debian or Ubuntu: apt install mesa-vulkan-drivers libvulkan1"
    )]
    NoAdapter(String),
    #[error("no adapter's name contains \"{wanted}\"; found: {found}")]
    UnknownAdapter { wanted: String, found: String },
    #[error(
        "could not open {adapter}: {cause}. Update its driver, or choose another with --adapter"
    )]
    Open { adapter: String, cause: String },
    #[error(
        "the graphics device stopped working ({0}). Try again, update its driver, or use --backend cpu"
    )]
    Lost(String),
    #[error(
        "the graphics device ran out of memory. Close other programs, ask for less at once, or use \
         --backend cpu"
    )]
    OutOfMemory,
    #[error("the graphics driver failed ({0}). Update it, or choose another with --adapter")]
    Driver(String),
    #[error("the graphics device refused a request, which is a bug in vastmap: {0}")]
    Invalid(String),
    #[error("stopped on request")]
    Stopped,
    #[error(transparent)]
    Task(#[from] crate::task::TaskError),
}

impl GpuError {
    /// Whether a new device may succeed where this one failed.
    pub fn is_transient(&self) -> bool {
        matches!(self, Self::Lost(_) | Self::OutOfMemory)
    }

    /// Whether the device is to blame, so that another may succeed.
    pub fn is_of_the_device(&self) -> bool {
        self.is_transient() || matches!(self, Self::Driver(_) | Self::Invalid(_))
    }

    pub fn no_adapter() -> Self {
        let backend = std::env::var("WGPU_BACKEND").map(|name| format!(" for WGPU_BACKEND={name}"));
        Self::NoAdapter(backend.unwrap_or_default())
    }
}
