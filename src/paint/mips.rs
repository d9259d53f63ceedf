//! Pictures of four bytes a texel, with their smaller levels.

use crate::gpu::device::Gpu;

/// The largest first.
pub type Mips = Vec<Vec<u8>>;

/// Both sides must be multiples of the last level's texel.
pub fn chain(texels: Vec<u8>, width: u32, levels: u32) -> Mips {
    let mut mips = vec![texels];
    for level in 0..levels as usize - 1 {
        let (row_bytes, mut halved) =
            (4 * (width as usize >> level), Vec::with_capacity(mips[level].len() / 4));
        for (upper, lower) in mips[level].chunks(2 * row_bytes).map(|rows| rows.split_at(row_bytes))
        {
            for (upper, lower) in upper.as_chunks::<8>().0.iter().zip(lower.as_chunks::<8>().0) {
                let sum = |n: usize| {
                    [upper[n], upper[n + 4], lower[n], lower[n + 4]]
                        .map(u32::from)
                        .iter()
                        .sum::<u32>()
                };
                halved.extend([0, 1, 2, 3].map(|channel| ((sum(channel) + 2) / 4) as u8));
            }
        }
        mips.push(halved);
    }
    mips
}

/// Writes all levels into a rectangle of a texture.
pub fn write(gpu: &Gpu, texture: &wgpu::Texture, corner: [u32; 2], size: [u32; 2], mips: &Mips) {
    for (level, texels) in (0..).zip(mips) {
        gpu.write_texture(
            texture,
            level,
            corner.map(|at| at >> level),
            size.map(|side| side >> level),
            texels,
        );
    }
}
