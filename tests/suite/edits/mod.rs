//! Edits, through the library.

mod files;
mod loader;
mod paint;
mod sculpting;

use crate::side::side;
use crate::worlds::{LANDMARKS, flat, preset};
use vastmap::{Block, Chunk, Edit, Edits, Error, Position, WORLD_LIMIT, World};

pub fn edits_of<'a>(world: &World, list: impl IntoIterator<Item = Edit<'a>>) -> Edits {
    let mut edits = Edits::default();
    list.into_iter().for_each(|edit| edits.add(world, edit).unwrap());
    edits
}

pub fn square(corner: Block, side: i64) -> impl Iterator<Item = Block> {
    (0..side * side).map(move |index| Block::new(corner.x + index % side, corner.z + index / side))
}

pub fn chunk_at(world: &World, edits: &Edits, at: Block) -> Chunk {
    let mut chunk = world.chunk(at.chunk(world.chunk_size())).unwrap();
    edits.apply(world, &mut chunk);
    chunk
}

fn biome_name(world: &World, edits: &Edits, at: Block) -> String {
    world.biome(chunk_at(world, edits, at).biome_at(at).unwrap()).unwrap().name.clone()
}

/// A chunk of the flat preset that is forest all over.
pub fn wood() -> Chunk {
    let chunks = (0..).map(|x| preset().chunk(vastmap::ChunkCoord::new(x, -3)).unwrap());
    chunks.take(4000).find(|chunk| chunk.biomes().iter().all(|id| *id == 1)).unwrap()
}

#[test]
fn a_painted_block_changes_and_no_other_does_anywhere_in_the_world() {
    let world = preset();
    for at in LANDMARKS.into_iter().flat_map(|it| [Block::new(it, -it), Block::new(-1, it)]) {
        let generated = chunk_at(&world, &Edits::default(), at);
        let id = (generated.biome_at(at).unwrap() + 1) % 6;
        let edits = edits_of(&world, [Edit::Biome(at, &world.biome(id).unwrap().name)]);
        let mut expected = generated.biomes().to_vec();
        expected[generated.index_of(at).unwrap()] = id;
        assert_eq!(chunk_at(&world, &edits, at).biomes(), expected, "{at:?}");
    }
}

#[test]
fn plants_are_removed_planted_and_restored() {
    let (world, wood) = (preset(), wood());
    let (felled, at) = (wood.plants()[3], wood.position_of(&wood.plants()[3]).block);
    let mut edits = edits_of(&world, [Edit::RemovePlants(at)]);
    let others: Vec<_> = wood.plants().iter().filter(|it| **it != felled).copied().collect();
    assert_eq!(chunk_at(&world, &edits, at).plants(), others);

    let place = Position { block: at, fraction: [0.25, 0.875] };
    edits.add(&world, Edit::Plant(place, "cactus")).unwrap();
    let mut chunk = chunk_at(&world, &edits, at);
    let (planted, rest) = chunk.plants().split_last().unwrap();
    let species = &world.species()[usize::from(planted.species)];
    assert_eq!((rest, chunk.position_of(planted), &*species.name), (&others[..], place, "cactus"));
    assert!((species.smallest[1]..=species.largest[1]).contains(&planted.size[1]));
    let once = chunk.clone();
    edits.apply(&world, &mut chunk);
    assert_eq!(chunk, once);

    edits.add(&world, Edit::Restore(at)).unwrap();
    assert!(edits == Edits::default() && chunk_at(&world, &edits, at) == wood);
}

#[test]
fn on_terrain_a_painted_block_has_its_biome_and_a_plant_stands_on_the_mesh() {
    let (world, at) = (World::preset("terrain").unwrap(), Block::new(-9213, -13817));
    let (biome, plant) = (&world.biomes()[9], world.species().iter().find(|it| !it.is_animal()));
    let list =
        [Edit::Biome(at, &biome.name), Edit::Plant(Position::corner(at), &plant.unwrap().name)];
    let chunk = chunk_at(&world, &edits_of(&world, list), at);
    let (surface, corner) = (chunk.surface().unwrap(), 7 * 33 + 3);
    let blend = surface.blends()[chunk.index_of(at).unwrap()];
    assert!(blend.biomes[0] == biome.id && blend.weights[0] > 127, "{blend:?}");
    assert_eq!(chunk.plants().last().unwrap().y, surface.heights()[corner]);
}

#[test]
fn a_sapling_grows_on_painted_dirt_and_its_tree_is_blocks() {
    let (world, foot) = (side(7), Block::new(1 << 40, 64));
    let air = square(Block::new(foot.x - 20, foot.z - 40), 41).map(|at| Edit::Block(at, "air"));
    let mut edits = edits_of(&world, air);
    let below = Block::new(foot.x, foot.z + 1);
    edits.add(&world, Edit::Block(below, "stone")).unwrap();
    let refusal = edits.add(&world, Edit::Sapling(foot)).unwrap_err();
    assert!(refusal.to_string().contains("stone, not dirt"), "{refusal}");
    edits.add(&world, Edit::Block(below, "dirt")).unwrap();
    edits.add(&world, Edit::Sapling(foot)).unwrap();
    for at in [foot, Block::new(foot.x, foot.z - 1)] {
        let chunk = chunk_at(&world, &edits, at);
        let id = chunk.section().unwrap().blocks()[chunk.index_of(at).unwrap()];
        assert_eq!(world.layer("block").unwrap().labels()[usize::from(id)].name, "wood");
    }
}

#[test]
fn tuning_orphans_no_edit() {
    let at = Block::new(-70, 45);
    let with = |name: &str, id: u8, more: &str| {
        let biome = |name: &str, id: u8| format!("[biomes.{name}]\nid = {id}\ncolor = \"#abc\"\n");
        flat(&format!("{more}{}{}[[rules]]\nbiome = \"plain\"", biome("plain", 0), biome(name, id)))
    };
    let edits = edits_of(&with("glade", 9, ""), [Edit::Biome(at, "glade")]);
    for (world, expected) in [
        (with("glade", 9, "[chunks]\nsize = 48\n[cells]\nsize = 100\n"), "glade"),
        (with("glade", 4, ""), "glade"),
        (with("renamed", 9, ""), "renamed"),
    ] {
        assert_eq!(biome_name(&world, &edits, at), expected);
        assert!(edits.unknown_names(&world).is_empty());
    }
    let without = with("other", 4, "");
    assert_eq!(biome_name(&without, &edits, at), "plain");
    assert_eq!(edits.unknown_names(&without), ["glade"]);
    let kept = Edits::from_bytes(&without, "e", edits.to_json(&without).as_bytes());
    assert_eq!(kept.unwrap(), edits);
}

#[test]
fn a_wrong_edit_is_refused_with_its_cause_and_changes_nothing() {
    let (at, mut edits) = (Block::new(1, 2), Edits::default());
    for (world, edit, cause) in [
        (preset(), Edit::Biome(at, "dessert"), "did you mean `desert`?"),
        (preset(), Edit::Block(at, "stone"), "this world has no blocks"),
        (preset(), Edit::Plant(Position::centre(at), "deer"), "no plant `deer`"),
        (preset(), Edit::Sapling(at), "no dirt"),
        (side(7), Edit::Plant(Position::centre(at), "oak"), "this world has no plants"),
    ] {
        let error = edits.add(&world, edit).unwrap_err();
        assert!(matches!(&error, Error::Edit(why) if why.contains(cause)), "{error}");
    }
    let outside = edits.add(&preset(), Edit::RemovePlants(Block::new(WORLD_LIMIT + 1, 0)));
    assert!(matches!(outside, Err(Error::OutOfRange(_))) && edits.is_empty());
}
