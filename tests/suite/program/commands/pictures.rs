//! What `export` and `render` write, read back.

use super::Shell;
use crate::program::{Picture, read_png};
use crate::worlds::preset;
use vastmap::{Block, Region, WORLD_LIMIT};

/// Exports with both backends, and gives the bytes that they agree on.
fn export(shell: &Shell, file: &str, arguments: &str) -> Vec<u8> {
    let [cpu, gpu] = ["cpu", "gpu"].map(|backend| {
        shell.run(&format!("export flat -o {file} {arguments} --backend {backend}"));
        shell.read(file)
    });
    assert!(cpu == gpu, "the backends differ for {arguments}");
    cpu
}

/// The header and the data.
fn split_npy(bytes: &[u8]) -> (&str, &[u8]) {
    assert!(bytes.starts_with(b"\x93NUMPY\x01\x00"));
    let start = 10 + usize::from(u16::from_le_bytes([bytes[8], bytes[9]]));
    assert_eq!((start % 64, bytes[start - 1]), (0, b'\n'));
    (str::from_utf8(&bytes[10..start]).unwrap().trim_end(), &bytes[start..])
}

#[test]
fn exported_biomes_are_the_librarys_from_the_corner_rounded_down() {
    let (shell, world) = (Shell::new(), preset());
    // The first is taller than one band of rows.
    for (level, x, z, width, height) in [
        (0, -5, -7, 37, 2100),
        (4, -17, (1 << 53) + 9, 300, 70),
        (0, WORLD_LIMIT - 299, -WORLD_LIMIT, 300, 3),
        (40, -1, 1, 20, 10),
    ] {
        let arguments = format!("--from {x},{z} --size {width}x{height} --level {level}");
        let region = Region::new(level, x >> level, z >> level, width, height);
        let mut expected = vec![0_u8; region.samples()];
        world.fill("biome", region, &mut expected).unwrap();
        let bytes = export(&shell, "a.npy", &arguments);
        let (header, data) = split_npy(&bytes);
        let shape = format!("'shape': ({height}, {width})");
        assert_eq!(header, format!("{{'descr': '|u1', 'fortran_order': False, {shape}, }}"));
        assert!(data == expected, "{arguments}");
    }
    assert_eq!(shell.files(), ["a.npy", "a.npy.json"]);
}

#[test]
fn exported_numbers_are_what_sample_prints() {
    let shell = Shell::new();
    for layer in ["temperature", "plant_density"] {
        let bytes =
            export(&shell, "a.npy", &format!("--layer {layer} --from -400,-9 --size 500x20"));
        let (header, data) = split_npy(&bytes);
        assert!(header.contains("'<f8'") && data.len() == 500 * 20 * 8);
        for (column, row) in [(0, 0), (499, 0), (123, 7), (499, 19)] {
            let value = f64::from_le_bytes(data.as_chunks().0[(row * 500 + column) as usize]);
            let printed = shell.run(&format!("sample --at {},{}", column - 400, row - 9)).out;
            assert!(printed.contains(&format!("\"{layer}\":{value:?},")), "{value} in {printed}");
        }
    }
}

#[test]
fn an_exported_png_holds_ids_with_their_colours_or_sixteen_bit_numbers() {
    let (shell, area) = (Shell::new(), "--from -999,-999 --size 301x200 --level 3");
    let (info, ids) = read_png(&export(&shell, "a.PNG", area));
    assert_eq!((info.size(), info.color_type), ((301, 200), png::ColorType::Indexed));
    assert!(ids == split_npy(&export(&shell, "a.npy", area)).1);
    for biome in preset().biomes() {
        assert_eq!(
            info.palette.as_ref().unwrap().as_chunks().0[usize::from(biome.id)],
            biome.color
        );
    }

    let arguments = format!("{area} --layer humidity");
    let (info, greys) = read_png(&export(&shell, "a.png", &arguments));
    assert_eq!((info.size(), info.bit_depth), ((301, 200), png::BitDepth::Sixteen));
    let numbers = export(&shell, "a.npy", &arguments);
    for (grey, number) in greys.as_chunks().0.iter().zip(split_npy(&numbers).1.as_chunks().0) {
        let grey = f64::from(u16::from_be_bytes(*grey));
        assert!((grey - 65535.0 * f64::from_le_bytes(*number)).abs() <= 0.51);
    }
}

fn render(shell: &Shell, arguments: &str) -> (Picture, String) {
    let said = shell.run(&format!("render flat -o map.png {arguments}")).err;
    (Picture::from_png(&shell.read("map.png")), said)
}

#[test]
fn render_centres_the_map_on_its_block_with_or_without_an_adapter() {
    let at = Block::new(-(1 << 60), 4096);
    for shell in [Shell::new(), Shell::without_adapter()] {
        let arguments = format!("--at {},{} --level 2 --size 400x300 --plain", at.x, at.z);
        let (picture, said) = render(&shell, &arguments);
        assert_eq!(said.contains("plain colours"), !shell.has_adapter, "{said}");
        assert_eq!(picture.size, [400, 300]);
        assert!(picture.agreement(&preset(), at, 2) > 0.999);
        assert!(picture.agreement(&preset(), Block::new(at.x + 4, at.z), 2) < 0.999);
    }
}

#[test]
fn render_draws_plants_with_or_without_an_adapter() {
    let (world, at) = (preset(), "--at 0,0 --zoom 8 --size 256x256");
    let chunk = world.chunk(vastmap::ChunkCoord::new(0, 0)).unwrap();
    let in_view = chunk.plants().iter().filter(|plant| plant.x.max(plant.z) < 15.0);
    let plant = in_view.max_by(|a, b| a.size[0].total_cmp(&b.size[0])).unwrap();
    let pixel = (128 + (plant.z * 8.0) as usize) * 256 + 128 + (plant.x * 8.0) as usize;
    for shell in [Shell::new(), Shell::without_adapter()] {
        let [with, without] =
            ["", "--plain"].map(|flag| render(&shell, &format!("{at} {flag}")).0.pixels[pixel]);
        assert!(with[0].abs_diff(without[0]) > 40, "{with:?} and {without:?}");
    }
}

#[test]
fn a_poster_wider_than_any_texture_has_no_seam() {
    let shell = Shell::new();
    // The pieces that each is painted in meet at its middle.
    for (world, width, height) in [("flat", 36864, 64), ("terrain", 4096, 512), ("side", 4096, 512)]
    {
        let [poster, middle] = [format!("{width}x{height}"), "300x64".into()].map(|size| {
            shell.run(&format!("render {world} -o a.png --at 1e12,0 --zoom 16 --size {size}"));
            Picture::from_png(&shell.read("a.png"))
        });
        let rows = poster.pixels.chunks(width).skip(height / 2 - 32).take(64);
        let cut = rows.flat_map(|row| &row[width / 2 - 150..][..300]);
        let differing =
            cut.zip(&middle.pixels).filter(|(a, b)| (0..3).any(|n| a[n].abs_diff(b[n]) > 2));
        assert!(middle.pixels.iter().any(|pixel| *pixel != middle.pixels[0]));
        // A rasteriser may round the rim of a plant either way. A seam would be longer.
        assert!(differing.count() < 10, "{world}");
    }
}

#[test]
fn a_tilted_picture_has_a_sky_whatever_its_size_and_bad_angles_are_refused() {
    let shell = Shell::new();
    shell.run("render flat --eye 30 --heading -45 --sun 90,20 --size 2100x300 --plain --backend cpu --title Plain -o a.png");
    let picture = Picture::from_png(&std::fs::read(shell.path("a.png")).unwrap());
    for x in [1000, 2047, 2048] {
        let [[red, _, blue], ground] = [20, 290].map(|y| picture.pixels[y * 2100 + x]);
        assert!(blue > red && ground != picture.pixels[20 * 2100 + x]);
    }
    for (flags, status, words) in [
        ("--pitch nan", 2, "from 0 to 180"),
        ("--pitch 100", 2, "needs --eye"),
        ("--heading 1e9", 2, "from -360 to 360"),
        ("--eye -2", 2, "height of the eye"),
        ("--eye 2 --level 3", 2, "cannot be used with"),
        ("--sun 90", 2, "such as 250,10"),
        ("--sun 90,-5", 2, "elevation"),
        ("--pitch 40 --scale-bar", 2, "no one scale"),
        ("side --pitch 40", 2, "seen from the side"),
    ] {
        shell.fails(status, &format!("render {flags} -o b.png"), words);
    }
    Shell::without_adapter().fails(1, "render --pitch 40 -o b.png", "no graphics adapter");
    assert_eq!(shell.files(), ["a.png"]);
}
