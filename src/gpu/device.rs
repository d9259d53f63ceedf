//! Choosing an adapter, and noticing when its device fails.

use super::GpuError;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

/// Invocations in a workgroup of every kernel.
pub const WORKGROUP: u32 = 64;
/// A driver that is silent for this long has hung.
const TIMEOUT: Duration = Duration::from_secs(120);

#[derive(Clone)]
pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// The most bytes that cached tiles may take, however large the screen.
    pub tile_memory: usize,
    /// The most bytes that one batch's work buffer takes.
    pub work_memory: usize,
    /// How many samples the heaviest kernels make at a time. A real GPU is short of registers, and a
    /// software adapter is nearly twice as fast with four.
    pub lanes: u32,
    faults: Arc<Faults>,
}

/// What has gone wrong with a device. wgpu would panic on these by default.
#[derive(Default)]
struct Faults {
    loss: OnceLock<String>,
    first_error: OnceLock<GpuError>,
}

/// An instance for work without a window. It honours `WGPU_BACKEND`.
pub fn headless_instance() -> wgpu::Instance {
    wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env())
}

/// The adapters that can run compute shaders, the most promising first.
pub fn adapters(instance: &wgpu::Instance) -> Vec<wgpu::Adapter> {
    let mut found = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
    found.retain(|it| {
        it.get_downlevel_capabilities().flags.contains(wgpu::DownlevelFlags::COMPUTE_SHADERS)
    });
    found.sort_by_key(|adapter| {
        let info = adapter.get_info();
        let speed = match info.device_type {
            wgpu::DeviceType::DiscreteGpu => 0,
            wgpu::DeviceType::IntegratedGpu => 1,
            wgpu::DeviceType::VirtualGpu | wgpu::DeviceType::Other => 2,
            wgpu::DeviceType::Cpu => 3,
        };
        (speed, info.backend == wgpu::Backend::Gl)
    });
    found
}

/// Those whose description contains `name` and that can draw to `surface`.
pub fn matching(
    instance: &wgpu::Instance,
    name: Option<&str>,
    surface: Option<&wgpu::Surface>,
) -> Result<Vec<wgpu::Adapter>, GpuError> {
    let mut found = adapters(instance);
    found.retain(|adapter| surface.is_none_or(|surface| adapter.is_surface_supported(surface)));
    let Some(wanted) = name.filter(|_| !found.is_empty()) else { return Ok(found) };
    let names = found.iter().map(describe).collect::<Vec<_>>().join("; ");
    found.retain(|adapter| describe(adapter).to_lowercase().contains(&wanted.to_lowercase()));
    match found.is_empty() {
        true => Err(GpuError::UnknownAdapter { wanted: wanted.into(), found: names }),
        false => Ok(found),
    }
}

/// What `--adapter` is matched against.
pub fn describe(adapter: &wgpu::Adapter) -> String {
    let info = adapter.get_info();
    format!("{} on {:?}", info.name, info.backend)
}

pub fn is_software(adapter: &wgpu::Adapter) -> bool {
    adapter.get_info().device_type == wgpu::DeviceType::Cpu
}

/// What a device must offer. wgpu's downlevel limits ask for larger workgroups than Vulkan and
/// OpenGL ES promise, and for storage textures and workgroup memory, which no shader here uses.
pub fn required_limits(offered: wgpu::Limits) -> wgpu::Limits {
    let mut limits = wgpu::Limits::downlevel_defaults();
    limits.max_compute_invocations_per_workgroup =
        offered.max_compute_invocations_per_workgroup.max(WORKGROUP);
    limits.max_compute_workgroup_size_x = offered.max_compute_workgroup_size_x.max(WORKGROUP);
    limits.max_compute_workgroup_size_y = offered.max_compute_workgroup_size_y;
    limits.max_compute_workgroup_storage_size = offered.max_compute_workgroup_storage_size;
    limits.max_storage_textures_per_shader_stage = offered.max_storage_textures_per_shader_stage;
    limits.using_resolution(offered)
}

impl Gpu {
    /// Opens the best of the [`matching`] adapters.
    pub fn open(
        instance: &wgpu::Instance,
        name: Option<&str>,
        surface: Option<&wgpu::Surface>,
    ) -> Result<Self, GpuError> {
        let mut failure = GpuError::no_adapter();
        for adapter in matching(instance, name, surface)? {
            match Self::on(adapter) {
                Ok(gpu) => return Ok(gpu),
                Err(error) => failure = error,
            }
        }
        Err(failure)
    }

    pub fn on(adapter: wgpu::Adapter) -> Result<Self, GpuError> {
        let descriptor = wgpu::DeviceDescriptor {
            label: Some("vastmap"),
            required_features: adapter.features() & wgpu::Features::PIPELINE_CACHE,
            required_limits: required_limits(adapter.limits()),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) =
            pollster::block_on(adapter.request_device(&descriptor)).map_err(|cause| {
                GpuError::Open { adapter: describe(&adapter), cause: cause.to_string() }
            })?;
        let faults = Arc::<Faults>::default();
        let (on_loss, on_error) = (faults.clone(), faults.clone());
        device.set_device_lost_callback(move |reason, message| {
            let cause = || if message.is_empty() { format!("{reason:?}") } else { message };
            on_loss.loss.get_or_init(cause);
        });
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            on_error.first_error.get_or_init(|| match error {
                wgpu::Error::OutOfMemory { .. } => GpuError::OutOfMemory,
                wgpu::Error::Internal { description, .. } => GpuError::Driver(description),
                wgpu::Error::Validation { description, .. } => GpuError::Invalid(description),
            });
        }));
        // wgpu does not say how much memory an adapter has.
        let [tile_memory, work_memory] = match adapter.get_info().device_type {
            wgpu::DeviceType::DiscreteGpu => [3072 << 20, 128 << 20],
            wgpu::DeviceType::Cpu => [1536 << 20, 16 << 20],
            _ => [1536 << 20, 64 << 20],
        };
        let lanes = if is_software(&adapter) { 4 } else { 2 };
        Ok(Self { adapter, device, queue, tile_memory, work_memory, lanes, faults })
    }

    pub fn backend(&self) -> wgpu::Backend {
        self.adapter.get_info().backend
    }

    /// Whether both are handles to one device.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.faults, &other.faults)
    }

    /// Gives the device's fault, if it has one. A loss comes first, since it causes other errors.
    pub fn check(&self) -> Result<(), GpuError> {
        let Faults { loss, first_error } = &*self.faults;
        if loss.get().is_none() && first_error.get().is_some() {
            // wgpu tells of a loss only when it is polled, and may panic then.
            let _ = catch_unwind(AssertUnwindSafe(|| self.device.poll(wgpu::PollType::Poll)));
        }
        let lost = loss.get().cloned().map(GpuError::Lost);
        lost.or_else(|| first_error.get().cloned()).map_or(Ok(()), Err)
    }

    /// Blocks until all submitted work is done.
    pub fn wait(&self) -> Result<(), GpuError> {
        self.wait_for(None)
    }

    pub fn wait_for(
        &self,
        submission_index: Option<wgpu::SubmissionIndex>,
    ) -> Result<(), GpuError> {
        let wait = wgpu::PollType::Wait { submission_index, timeout: Some(TIMEOUT) };
        // wgpu panics here when the driver reports a loss.
        let failure = match catch_unwind(AssertUnwindSafe(|| self.device.poll(wait))) {
            Ok(Ok(_)) => return self.check(),
            Ok(Err(error)) => error.to_string(),
            Err(_) => "the driver reported a loss".into(),
        };
        Err(GpuError::Lost(self.faults.loss.get_or_init(|| failure).clone()))
    }
}
