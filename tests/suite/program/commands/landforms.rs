//! `vastmap landforms`.

use super::Shell;
use tiff::encoder::{TiffEncoder, colortype::GrayI16};
use tiff::tags::Tag;

/// A tilted plane with a round pit and a strip of missing data, as GDAL tags it.
fn save_model(shell: &Shell, name: &str, degrees: Option<f64>) {
    let height = |at: i16| match (at % 100, at / 100) {
        (90.., _) => 32767,
        (x, z) if (x - 40).pow(2) + (z - 50).pow(2) < 100 => 50,
        (x, _) => 200 + 3 * x,
    };
    let mut tiff = TiffEncoder::new(std::fs::File::create(shell.path(name)).unwrap()).unwrap();
    let mut image = tiff.new_image::<GrayI16>(100, 100).unwrap();
    let tags = image.encoder();
    tags.write_tag(Tag::GdalNodata, "32767").unwrap();
    if let Some(degrees) = degrees {
        tags.write_tag(Tag::ModelPixelScaleTag, &[degrees, degrees, 0.0][..]).unwrap();
        tags.write_tag(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, 10.0, 60.0, 0.0][..]).unwrap();
        tags.write_tag(Tag::GeoKeyDirectoryTag, &[1_u16, 1, 0, 1, 1024, 0, 1, 2][..]).unwrap();
    }
    image.write_data(&(0..10_000).map(height).collect::<Vec<i16>>()).unwrap();
}

#[test]
fn an_elevation_model_is_measured_without_its_missing_data() {
    let shell = Shell::without_adapter();
    save_model(&shell, "tagged.tif", Some(1.0 / 3600.0));
    save_model(&shell, "bare.tif", None);
    for line in ["--dem tagged.tif", "--dem bare.tif --spacing 30"] {
        let found = shell.json(&format!("landforms {line} --json"));
        assert_eq!(found["pits"], 305.0 / 9000.0, "{found}");
        assert!(found["sinuosity"].is_null());
    }
    assert!(shell.run("landforms --dem tagged.tif").out.contains("land in closed pits  3.4%"));
    shell.fails(2, "landforms --dem bare.tif", "give --spacing");
    shell.fails(2, "landforms --dem bare.tif --spacing 0", "give from 0.01");
    shell.fails(2, "landforms --dem none.tif", "cannot read none.tif");
    std::fs::write(shell.path("text.tif"), "heights").unwrap();
    shell.fails(2, "landforms --dem text.tif", "not a TIFF");
    let whole = std::fs::read(shell.path("tagged.tif")).unwrap();
    std::fs::write(shell.path("cut.tif"), &whole[..whole.len() / 2]).unwrap();
    shell.fails(2, "landforms --dem cut.tif", "cannot read cut.tif");
}

#[test]
fn a_world_is_measured_around_its_start() {
    let shell = Shell::without_adapter();
    let [eroded, bare] = ["frontier", "terrain"]
        .map(|it| shell.json(&format!("landforms {it} --size 400x400 --json")));
    assert!(
        eroded["pits"].as_f64().unwrap() < 0.001 && bare["pits"].as_f64().unwrap() > 0.02,
        "{eroded} {bare}"
    );
    assert!((0.4..0.7).contains(&eroded["hack_exponent"].as_f64().unwrap()), "{eroded}");
    shell.fails(2, "landforms terrain --spacing 3", "--spacing");
    shell.fails(2, "landforms flat", "height");
    shell.fails(2, "landforms terrain --size 8000x8000", "at most");
}
