//! Coloured sketches.

use super::{ids, numbers, picture, placed};
use vastmap::{Block, Region, World};

const KEYS: &str = "size = [3200, 3200]\nreplaces = 'biome'";

fn color(world: &World, name: &str) -> [u8; 3] {
    world.biomes().iter().find(|it| it.name == name).unwrap().color
}

#[test]
fn colours_become_the_nearest_biomes_with_a_rough_border_and_no_third_along_it() {
    for (preset, names) in
        [("flat", ["snowfield", "swamp"]), ("terrain", ["sandy_desert", "taiga"])]
    {
        let bare = World::preset(preset).unwrap();
        let [left, right] = names.map(|name| color(&bare, name).map(|it| it.saturating_sub(3)));
        let soft = std::array::from_fn(|n| left[n].midpoint(right[n]));
        let pixels = picture([32, 32], |x, z| {
            (
                [left, soft, right][(x >= 15) as usize + (x > 15) as usize],
                if z < 24 { 255 } else { 0 },
            )
        });
        let world = placed(preset, pixels, KEYS);
        let name = |id: u8| &*world.biome(id).unwrap().name;
        let painted = ids(&world, "biome", Region::new(3, -150, -150, 300, 200));
        assert!(painted.iter().all(|id| names.contains(&name(*id))), "{preset}");
        let borders =
            painted.chunks(300).map(|row| row.iter().filter(|id| name(**id) == names[0]).count());
        let (least, most) = (borders.clone().min().unwrap(), borders.max().unwrap());
        assert!(least > 115 && most < 175 && most - least > 5, "{preset}: {least} to {most}");

        let clear = Region::new(3, -150, 140, 300, 40);
        assert_eq!(ids(&world, "biome", clear), ids(&bare, "biome", clear), "{preset}");
        let chunk = world.chunk(Block::new(900, -400).chunk(world.chunk_size())).unwrap();
        assert!(chunk.biomes().iter().all(|id| name(*id) == names[1]), "{preset}");
    }
}

#[test]
fn a_sketched_forest_has_trees_and_a_sketched_sea_has_water() {
    let (bare, start) = crate::worlds::inland();
    let colors = ["ocean", "mixed_forest"].map(|it| color(&bare, it));
    let keys =
        format!("at = [{}, {}]\nsize = [256, 256]\nreplaces = 'biome'", start.x + 64, start.z);
    let [sea, wood] =
        colors.map(|color| placed("terrain", picture([2, 2], |_, _| (color, 255)), &keys));
    assert!(
        numbers(&sea, "water", Region::new(0, start.x, start.z, 32, 32)).iter().all(|it| *it > 2.0)
    );
    let chunk = wood.chunk(start.chunk(32)).unwrap();
    assert!(chunk.plants().iter().filter(|it| it.size[1] > 5.0).count() >= 3);
}
