//! One picture, as other programs save it, gives the same pixels.

use super::Shell;
use vastmap::internals::image::keys::ImageFile;
use vastmap::internals::image::pixels::Pixels;
use vastmap::internals::import::decode;

/// Python for 37 columns and 23 rows of noise, in 8 bits.
const NOISE: &str = "numpy.random.RandomState(1).randint(0, 256, (23, 37)).astype('uint8')";

impl Shell {
    fn tool(&self, program: &str, line: &str) {
        let output = self.prepare(program, line).output().unwrap();
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    }

    fn pixels(&self, name: &str) -> Pixels {
        let file = ImageFile {
            name: name.into(),
            raw_size: Some([37, 23]),
            is_big_endian: name.contains("big"),
        };
        decode(self.read(name), &file).unwrap_or_else(|why| panic!("{name}: {why}"))
    }

    #[track_caller]
    fn assert_alike(&self, first: &str, others: &[&str]) {
        let expected = self.pixels(first);
        for name in others {
            let found = self.pixels(name);
            assert_eq!(found.layout.size, expected.layout.size, "{name}");
            assert!(
                found.samples == expected.samples && found.alpha == expected.alpha,
                "{name} is unlike {first}"
            );
        }
    }
}

#[test]
#[ignore = "needs Pillow, GDAL and OptiPNG"]
fn a_picture_reads_alike_in_every_depth_layout_and_compression() {
    let shell = Shell::new();
    shell.python(&format!(
        "[(grey := Image.fromarray(it := {NOISE})).save('grey.png'), it.tofile('grey.raw'), numpy.save('grey', it), \
        [grey.convert(mode).save(mode + end) for mode in ['P', 'LA', 'RGB', 'RGBA'] for end in ['.png', '.tif']], \
        [grey.save(way + '.tif', compression=way) for way in ['tiff_lzw', 'tiff_adobe_deflate', 'packbits']], \
        Image.fromarray(it.astype('uint16') * 257).save('deep.png'), numpy.save('columns', numpy.asfortranarray(it)), \
        Image.fromarray(words := it.astype('uint16') * 251).save('words.png'), words.astype('<u2').tofile('words.r16'), \
        words.astype('>u2').tofile('big.raw'), numpy.save('big', words.astype('>u2')), \
        (few := Image.fromarray(numpy.dstack([it // 64 * 80, it // 64 * 30, 255 - it // 64 * 9, (it > 63) * numpy.uint8(255)]))).save('few.png'), \
        few.save('few.tif'), (dots := Image.fromarray(it > 99)).save('dots.png'), dots.save('dots.tif'), dots.convert('L').save('dots8.png'), \
        grey.save('grey.jpg', quality=100), grey.save('steps.jpg', quality=100, progressive=True)]"
    ));
    for (from, to) in [("grey", "laced"), ("words", "laced_words"), ("few", "palette")] {
        shell.tool("optipng", &format!("-i1 -force {from}.png -out {to}.png"));
    }
    shell.tool(
        "gdal_translate",
        "-co ENDIANNESS=BIG -co COMPRESS=LZW -co PREDICTOR=2 words.png big.tif",
    );
    shell.tool("gdal_translate", "-co INTERLEAVE=BAND few.png planes.tif");
    shell.tool("gdal_translate", "-co NBITS=1 dots.png bits.tif");
    let greys = "grey.raw grey.npy columns.npy P.png P.tif LA.png LA.tif RGB.png RGB.tif RGBA.png RGBA.tif \
        tiff_lzw.tif tiff_adobe_deflate.tif packbits.tif deep.png laced.png";
    shell.assert_alike("grey.png", &Vec::from_iter(greys.split_whitespace()));
    shell.assert_alike(
        "words.png",
        &["words.r16", "big.raw", "big.npy", "big.tif", "laced_words.png"],
    );
    shell.assert_alike("few.png", &["few.tif", "palette.png", "planes.tif"]);
    shell.assert_alike("dots8.png", &["dots.png", "dots.tif", "bits.tif"]);
    assert_eq!(shell.pixels("grey.png").samples.bytes(), shell.read("grey.raw"));
    for lossy in ["grey.jpg", "steps.jpg"].map(|name| shell.pixels(name)) {
        assert!(
            lossy.layout.is_lossy
                && lossy
                    .samples
                    .bytes()
                    .iter()
                    .zip(shell.read("grey.raw"))
                    .all(|it| it.0.abs_diff(it.1) < 3)
        );
    }
}

#[test]
#[ignore = "needs GDAL"]
fn an_elevation_model_comes_in_with_its_heights_its_size_and_its_holes() {
    let shell = Shell::new();
    let height = |x: i32, z: i32| if x > 29 && z < 8 { -9999 } else { 2100 + 9 * x - 14 * z };
    let rows =
        (0..23).map(|z| String::from_iter((0..37).map(|x| format!("{} ", height(x, z)))) + "\n");
    let head = "ncols 37\nnrows 23\nxllcorner 500000\nyllcorner 5200000\ncellsize 30\nNODATA_value -9999\n";
    shell.write("dem.asc", &(head.to_owned() + &String::from_iter(rows)));
    let ways = [
        "-ot Int16",
        "-ot Int32 -co COMPRESS=LZW -co PREDICTOR=2",
        "-ot Int16 -co ENDIANNESS=BIG -co COMPRESS=PACKBITS",
        "-ot Float32 -co COMPRESS=DEFLATE -co PREDICTOR=3 -co TILED=YES",
        // With `PREDICTOR=3` too, GDAL 3.6 writes swapped bytes that it cannot read back itself.
        "-ot Float32 -co ENDIANNESS=BIG -co COMPRESS=LZW",
        "-ot Float64 -co BIGTIFF=YES -co COMPRESS=ZSTD",
        "-ot Float32 -of COG",
    ];
    let unusual = [
        "-ot Float32 -dstnodata nan",
        "-ot UInt16 -dstnodata 0",
        "-ot Float32 -dstnodata -3.4028234663852886e+38",
    ];
    let lines = (ways.map(|it| ("gdal_translate", format!("-a_srs EPSG:32632 {it}"))).into_iter())
        .chain(unusual.map(|it| ("gdalwarp", format!("-overwrite {it}"))));
    shell.write(
        "w.toml",
        "format = 1\nkind = 'terrain'\n[images.alps]\nfile = 'dem.tif'\nreplaces = 'height'",
    );
    let hole = |world: &str| {
        shell.json(&format!("sample {world} --at 550,-340"))["height"].as_f64().unwrap()
    };
    let sea_floor = hole("terrain");
    for (program, flags) in lines {
        shell.tool(program, &format!("{flags} dem.asc dem.tif"));
        assert_eq!(shell.pixels("dem.tif").layout.metres, Some([1110, 690]), "{flags}");
        for (x, z) in [(18, 11), (3, 20)] {
            let sample =
                shell.json(&format!("sample w.toml --at {},{}", 30 * (x - 18), 30 * (z - 11)));
            assert!(
                (sample["height"].as_f64().unwrap() - f64::from(height(x, z))).abs() < 0.3,
                "{flags}: {sample}"
            );
        }
        // Detail follows the slope, so the cliff of 2,600 m beside the hole moves it a little.
        assert!((hole("w.toml") - sea_floor).abs() < 40.0, "{flags}");
    }
}
