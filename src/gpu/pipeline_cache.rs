//! Keeps a driver's compiled kernels in a file, where the backend allows that.

use super::device::Gpu;
use crate::export::file::Inputs;
use crate::math::hash::hash_bytes;
use std::path::{Path, PathBuf};

/// The kernels of earlier versions stay in the file, so it starts afresh past this size.
const MAX_BYTES: usize = 64 << 20;

#[derive(Clone)]
pub struct PipelineCache {
    pub cache: wgpu::PipelineCache,
    path: PathBuf,
}

impl PipelineCache {
    pub fn open(gpu: &Gpu, folder: &Path) -> Option<Self> {
        let name = wgpu::util::pipeline_cache_key(&gpu.adapter.get_info())
            .filter(|_| gpu.device.features().contains(wgpu::Features::PIPELINE_CACHE))?;
        let path = folder.join(name);
        let file = std::fs::read(&path).unwrap_or_default();
        let data = file.split_first_chunk().filter(|(sum, data)| {
            data.len() < MAX_BYTES && hash_bytes(data).to_le_bytes() == **sum
        });
        let descriptor = wgpu::PipelineCacheDescriptor {
            label: None,
            data: data.map(|it| it.1),
            fallback: true,
        };
        #[expect(unsafe_code)]
        // SAFETY: The checksum shows that these are the bytes that `get_data` gave.
        let cache = unsafe { gpu.device.create_pipeline_cache(&descriptor) };
        Some(Self { cache, path })
    }

    /// A failure only costs the next start some time.
    pub fn save(&self) {
        let Some(data) = self.cache.get_data() else { return };
        let file = [&hash_bytes(&data).to_le_bytes()[..], &data].concat();
        if let Err(error) = Inputs::new([]).write(&self.path, &file) {
            log::debug!("the compiled kernels are not kept: {error}");
        }
    }
}
