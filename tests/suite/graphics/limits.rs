//! What is asked of a device, against what wgpu says each costs and allows. No device is needed.

use vastmap::internals::gpu::{
    device::{WORKGROUP, required_limits},
    runner::MAX_JOBS,
};
use vastmap::internals::graph::stage::{JOB_BYTES, PARAMS_BYTES};
use vastmap::internals::paint::style_textures;
use wgpu::Limits;

#[test]
fn an_adapter_with_small_workgroups_is_accepted_unless_the_kernels_do_not_fit() {
    let with_workgroups_of = |size| Limits {
        max_compute_invocations_per_workgroup: size,
        max_compute_workgroup_size_x: size,
        max_compute_workgroup_size_y: size,
        max_storage_textures_per_shader_stage: 0,
        ..Limits::downlevel_defaults()
    };
    for (size, is_accepted) in
        [(1024, true), (128, true), (WORKGROUP, true), (WORKGROUP / 2, false)]
    {
        let offered = with_workgroups_of(size);
        assert_eq!(required_limits(offered.clone()).check_limits(&offered), is_accepted, "{size}");
    }
}

#[test]
fn uniforms_and_sheets_fit_the_least_device() {
    let min = required_limits(Limits::downlevel_defaults());
    assert!(PARAMS_BYTES.max(MAX_JOBS * JOB_BYTES) as u64 <= min.max_uniform_buffer_binding_size);
    let bytes: u32 =
        style_textures::FORMATS.iter().map(|it| it.target_pixel_byte_cost().unwrap()).sum();
    assert!(bytes <= min.max_color_attachment_bytes_per_sample);
    assert!(style_textures::FORMATS.len() as u32 <= min.max_color_attachments);
}
