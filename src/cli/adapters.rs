//! `vastmap adapters`: lists the GPUs.

use super::messages::say;
use crate::gpu::GpuError;
use crate::gpu::device::{adapters, describe, headless_instance, is_software};
use std::io::Write;

/// Lists them with the one that would be chosen first.
pub fn run(out: &mut impl Write) -> anyhow::Result<()> {
    let found = adapters(&headless_instance());
    if found.is_empty() {
        say(GpuError::no_adapter());
    }
    for adapter in found {
        let info = adapter.get_info();
        let kind = if is_software(&adapter) {
            "software".into()
        } else {
            format!("{:?}", info.device_type)
        };
        writeln!(
            out,
            "{}  [{kind}; {}]",
            describe(&adapter),
            format!("{} {}", info.driver, info.driver_info).trim()
        )?;
    }
    Ok(())
}
