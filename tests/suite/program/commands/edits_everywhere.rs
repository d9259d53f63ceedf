//! One set of edits, found again in every way out. `tests/c-interface` and `tests/csharp` go on from here.

use super::{Shell, server::Server};
use crate::edits::{edits_of, square};
use crate::images::{ids, numbers};
use crate::program::{Picture, read_png};
use serde_json::{Value, json};
use vastmap::{Block, Edit, PlantStyle, Position, Region, SculptTool, World};

const WORLD: &str = "format = 1\nkind = 'terrain'\nseed = 7\n";
/// Higher than any land nearby.
const TOP: f64 = 1500.0;
const PAINT: &str = "canyons";

/// A mesa with a painted top and a planted cactus, in a file with its edits and in a pack.
struct Mesa {
    shell: Shell,
    bare: World,
    edited: World,
    /// The corner of a tile, and of a chunk, in the middle of the top.
    at: Block,
    paint: u8,
}

impl Mesa {
    fn new() -> Self {
        let (shell, bare) = (Shell::new(), World::from_toml(WORLD).unwrap());
        let start = bare.start().unwrap();
        let at = Block::new(start.x & !255, start.z & !255);
        let mut list = vec![Edit::Sculpt(Position::corner(at), 600.0, SculptTool::Flatten(TOP))];
        list.extend(square(Block::new(at.x - 40, at.z - 40), 80).map(|it| Edit::Biome(it, PAINT)));
        list.push(Edit::Plant(
            Position { block: Block::new(at.x + 3, at.z + 4), fraction: [0.125, 0.5] },
            "cactus",
        ));
        let edits = edits_of(&bare, list);
        shell.write("bare.toml", WORLD);
        shell.write("w.toml", &format!("{WORLD}edits = 'w.edits.json'\n"));
        shell.write("w.edits.json", &edits.to_json(&bare));
        shell.run("pack w.toml -o w.vastmap");
        let paint = bare.biomes().iter().find(|it| it.name == PAINT).unwrap().id;
        assert!(
            bare.sample("height", at).unwrap() < TOP - 500.0
                && bare.biome_at(at).unwrap().id != paint
        );
        Self { shell, edited: bare.with_edits(&edits), bare, at, paint }
    }

    fn place(&self) -> String {
        format!("{},{}", self.at.x, self.at.z)
    }

    #[track_caller]
    fn check_sample(&self, sample: &Value) {
        assert!(sample["biome"] == PAINT && is_top(sample["height"].as_f64().unwrap()), "{sample}");
    }

    #[track_caller]
    fn check_chunk(&self, chunk: &Value) {
        let plant = chunk["plants"].as_array().unwrap().last().unwrap();
        assert!(
            plant["x"] == 3.125
                && plant["species"] == "cactus"
                && is_top(plant["y"].as_f64().unwrap())
        );
        assert!(chunk["biomes"][0] == self.paint && is_top(chunk["heights"][0].as_f64().unwrap()));
    }

    #[track_caller]
    fn check_pixel(&self, pixel: &[u8], slack: u8) {
        let color = self.bare.biome(self.paint).unwrap().color;
        assert!(
            (0..3).all(|it| pixel[it].abs_diff(color[it]) <= slack),
            "{pixel:?} is not {color:?}"
        );
    }

    fn check_commands(&self, world: &str) {
        let (shell, at) = (&self.shell, self.place());
        self.check_sample(&shell.json(&format!("sample {world} --at {at}")));
        self.check_sample(&shell.json(&format!("sample {world} --at {at} --authoritative")));
        self.check_chunk(&shell.json(&format!(
            "chunk {world} --chunk {},{}",
            self.at.x >> 5,
            self.at.z >> 5
        )));
        let stats = shell.json(&format!("stats {world} --from {at} --size 32x32 --json"));
        assert!(
            stats["shares"][PAINT] == 1.0
                && is_top(stats["histograms"]["height"]["min"].as_f64().unwrap())
        );
        let near = format!("--at {},{} --within 3000 --json", self.at.x - 900, self.at.z);
        for (wanted, distance) in [
            (format!("--biome {PAINT}"), 855.0..865.0),
            (format!("--where 'height > {}'", TOP - 5.0), 500.0..620.0),
        ] {
            let found = shell.json(&format!("find {world} {wanted} {near}"));
            assert!(distance.contains(&found["distance"].as_f64().unwrap()), "{wanted}: {found}");
        }
        let measures = |world: &str| {
            shell.json(&format!("landforms {world} --at {at} --size 96x96 --level 4 --json"))
        };
        assert_ne!(measures(world), measures("bare.toml"));
        assert_eq!(shell.run(&format!("edits {world}")).out.as_bytes(), shell.read("w.edits.json"));
    }

    fn check_pictures(&self, backend: &str) {
        for level in [0, 4] {
            let flags = format!(
                "--at {} --level {level} --size 16x16 --plain --backend {backend}",
                self.place()
            );
            self.shell.run(&format!("render w.toml -o r.png {flags}"));
            self.check_pixel(&Picture::from_png(&self.shell.read("r.png")).pixels[8 * 16 + 8], 3);
        }
    }

    /// Gives the file.
    fn export(&self, file: &str, flags: &str) -> Vec<u8> {
        self.shell.run(&format!("export w.toml -o {file} --from {} {flags}", self.place()));
        self.shell.read(file)
    }

    fn check_rasters(&self, backend: &str) {
        let doubles = |npy: &[u8]| {
            Vec::from_iter(npy[128..].as_chunks().0.iter().map(|it| f64::from_le_bytes(*it)))
        };
        for level in [0, 3, 6] {
            let region = Region::from_block(level, self.at, 12, 12);
            let flags = format!("--size 12x12 --level {level} --backend {backend}");
            let heights = doubles(&self.export("h.npy", &format!("{flags} --layer height")));
            assert!(heights == numbers(&self.edited, "height", region) && is_top(heights[0]));
            let biomes = read_png(&self.export("b.png", &flags)).1;
            assert!(biomes == ids(&self.edited, "biome", region) && biomes[0] == self.paint);
        }
    }

    fn check_formats(&self) {
        let flags = format!("--size 33x33 --backend cpu --layer height --range 0,{}", 2.0 * TOP);
        let raw = self.export("h.r16", &flags);
        let unity = self.export("u.raw", &format!("{flags} --for unity"));
        let [plain, unreal] = [("h.png", ""), ("l.png", "--for unreal")]
            .map(|it| read_png(&self.export(it.0, &format!("{flags} {}", it.1))).1);
        for code in
            [[raw[1], raw[0]], [unity[1], unity[0]], [plain[0], plain[1]], [unreal[0], unreal[1]]]
        {
            assert!(is_top(f64::from(u16::from_be_bytes(code)) / 65_535.0 * 2.0 * TOP), "{code:?}");
        }
        let file = self.export("t.exr", "--size 33x33 --backend cpu --for terrain3d");
        let name = vastmap::internals::image::keys::ImageFile::default();
        assert!(is_top(
            f64::from(vastmap::internals::import::decode(file, &name).unwrap().value(0)) / 65_536.0
        ));

        self.shell.run(&format!(
            "export w.toml -o s.png --layer splat --for unreal --from {} --size 8x8",
            self.place()
        ));
        assert_eq!(read_png(&self.shell.read(&format!("s_layer{}.png", self.paint))).1[0], 255);
        let [csv, lines, map] = ["p.csv", "p.jsonl", "m.tmj"]
            .map(|it| String::from_utf8(self.export(it, "--size 32x32")).unwrap());
        assert!(csv.lines().any(|it| it.starts_with("cactus,") && it.contains(",3.125,")), "{csv}");
        assert!(
            lines.lines().any(|it| it.contains("cactus") && it.contains(r#""x":3.125"#)),
            "{lines}"
        );
        assert_eq!(map.parse::<Value>().unwrap()["layers"][0]["data"][0], json!(self.paint + 1));
        self.shell.run(&format!(
            "export w.toml -o web --for web --plain --from {} --size 256x256",
            self.place()
        ));
        self.check_pixel(&Picture::from_png(&self.shell.read("web/0/0/0.png")).pixels[0], 3);
    }

    fn check_server(&self, backend: &str) {
        let (server, Block { x, z }) =
            (Server::start(&self.shell, &format!("w.vastmap --backend {backend}")), self.at);
        self.check_sample(&server.json(&format!("/sample?x={x}&z={z}")));
        self.check_chunk(&server.json(&format!("/chunks/{}/{}", x >> 5, z >> 5)));
        let tile = Picture::from_png(&server.get(&format!("/tiles/0/{}/{}.png", x >> 8, z >> 8)));
        // Styles and hillshade change a colour, but canyons stay the reddest land.
        let redness = |at: usize| i32::from(tile.pixels[at][0]) - i32::from(tile.pixels[at][1]);
        assert!(redness(20 * 256 + 20) > redness(20 * 256 + 120) + 15, "{backend}");
    }

    fn check_library(&self) {
        let (pack, region) = (self.shell.read("w.vastmap"), Region::from_block(0, self.at, 48, 48));
        let (world, coord) = (World::from_bytes("w.vastmap", &pack).unwrap(), self.at.chunk(32));
        assert!(
            world.chunk(coord) == self.edited.chunk(coord)
                && world.chunk(coord) != self.bare.chunk(coord)
        );
        let mut pixels = vec![0; 4 * region.samples()];
        world.fill_rgba("biome", region, PlantStyle::Hidden, &mut pixels).unwrap();
        self.check_pixel(&pixels, 24);
        crate::interface::check_loaded(&pack, &world, region);
    }
}

fn is_top(height: f64) -> bool {
    (height - TOP).abs() < 6.0
}

#[test]
fn paint_plants_and_sculpting_are_in_every_way_out() {
    let mesa = Mesa::new();
    for world in ["w.toml", "w.vastmap", "bare.toml --edits w.edits.json"] {
        mesa.check_commands(world);
    }
    for backend in ["cpu", "gpu"] {
        mesa.check_pictures(backend);
        mesa.check_rasters(backend);
        mesa.check_server(backend);
    }
    mesa.check_formats();
    mesa.check_library();
}
