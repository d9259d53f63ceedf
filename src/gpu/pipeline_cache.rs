//! Keeps a driver's compiled kernels in a file, where the backend allows that.

use super::device::Gpu;
use crate::math::hash::hash_bytes;
use std::io::{self, Write};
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
        if let Some(Err(error)) = self.cache.get_data().map(|data| self.replace_file(&data)) {
            log::debug!("the compiled kernels are not kept: {error}");
        }
    }

    fn replace_file(&self, data: &[u8]) -> io::Result<()> {
        let mut file = tempfile::NamedTempFile::new_in(self.path.with_file_name(""))?;
        file.write_all(&[&hash_bytes(data).to_le_bytes()[..], data].concat())?;
        Ok(file.persist(&self.path).map(drop)?)
    }
}
