//! A loader with a game's own storage.

use crate::worlds::flat;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use vastmap::{Block, Changes, ChunkCoord, Edit, EditStorage, Edits, Error};
use vastmap::{Loader, Position, StorageError, World};

const HOME: Block = Block::new(5, 5);
const AWAY: Block = Block::new(5000, 5);

#[derive(Default)]
struct Disk {
    edits: Mutex<Edits>,
    saved: Mutex<Vec<ChunkCoord>>,
    is_broken: AtomicBool,
}

impl Disk {
    fn check(&self) -> Result<(), StorageError> {
        if self.is_broken.load(SeqCst) { Err("the disk is broken".into()) } else { Ok(()) }
    }
}

impl EditStorage for Disk {
    fn load(&self, world: &World, coord: ChunkCoord) -> Result<Edits, StorageError> {
        self.check().and_then(|()| self.edits.load(world, coord))
    }

    fn save(&self, world: &World, coord: ChunkCoord, edits: &Edits) -> Result<(), StorageError> {
        self.check()?;
        self.saved.lock().unwrap().push(coord);
        self.edits.save(world, coord, edits)
    }
}

fn loader(disk: &Arc<Disk>) -> Loader {
    Loader::with_storage(&flat("[streaming]\nradius = 1"), 2, disk.clone()).unwrap()
}

/// All that changes until everything in range is loaded.
pub fn walk(loader: &mut Loader, to: Block) -> Changes {
    let mut all = loader.update(Position::centre(to));
    while !loader.pending().is_empty() {
        std::thread::yield_now();
        let changes = loader.update(Position::centre(to));
        all.loaded.extend(changes.loaded);
        all.unloaded.extend(changes.unloaded);
        all.errors.extend(changes.errors);
    }
    all
}

#[test]
fn edits_are_saved_before_their_chunk_unloads_and_come_back_with_it() {
    let disk = Arc::default();
    let mut loader = loader(&disk);
    walk(&mut loader, HOME);
    let generated = loader.chunks().get(HOME.chunk(32)).unwrap().clone();
    assert_ne!(generated.biome_at(HOME), Some(4));
    let changed = loader.edit(Edit::Biome(HOME, "volcano")).unwrap();
    assert_eq!((changed.len(), changed[0].biome_at(HOME)), (1, Some(4)));
    assert!(loader.edit(Edit::Biome(HOME, "volcano")).unwrap().is_empty());
    assert!(disk.saved.lock().unwrap().is_empty());

    let left = loader.update(Position::centre(AWAY));
    assert_eq!((left.unloaded.len(), &disk.saved.lock().unwrap()[..]), (9, &[HOME.chunk(32)][..]));
    assert!(
        matches!(loader.edit(Edit::Restore(HOME)), Err(Error::Edit(why)) if why.contains("not loaded"))
    );
    assert!(walk(&mut loader, HOME).loaded.contains(&changed[0]));
    assert_eq!(loader.chunks().biome_at(HOME), Some(4));

    assert_eq!(loader.edit(Edit::Restore(HOME)).unwrap(), [generated]);
    drop(loader);
    assert!(disk.edits.lock().unwrap().is_empty());
}

#[test]
fn a_chunk_that_cannot_be_saved_stays_loaded_until_it_can() {
    let disk = Arc::<Disk>::default();
    let mut loader = loader(&disk);
    walk(&mut loader, HOME);
    loader.edit(Edit::Biome(HOME, "volcano")).unwrap();
    disk.is_broken.store(true, SeqCst);
    assert!(loader.save().unwrap_err().to_string().ends_with("chunk 0,0: the disk is broken"));
    let left = loader.update(Position::centre(AWAY));
    assert_eq!((left.unloaded.len(), left.errors.len()), (8, 1));
    assert_eq!(loader.chunks().biome_at(HOME), Some(4));
    disk.is_broken.store(false, SeqCst);
    assert_eq!(loader.update(Position::centre(AWAY)).unloaded.len(), 1);
    assert_eq!(disk.edits.lock().unwrap().len(), 1);
}

#[test]
fn edits_that_could_not_be_read_are_never_overwritten() {
    let disk = Arc::new(Disk { is_broken: true.into(), ..Disk::default() });
    let mut loader = loader(&disk);
    let arrived = walk(&mut loader, HOME);
    assert_eq!((arrived.loaded.len(), arrived.errors.len()), (9, 9));
    disk.is_broken.store(false, SeqCst);
    assert!(matches!(loader.edit(Edit::RemovePlants(HOME)), Err(Error::Storage(_))));
    walk(&mut loader, AWAY);
    assert!(disk.saved.lock().unwrap().is_empty() && walk(&mut loader, HOME).errors.is_empty());
    loader.edit(Edit::RemovePlants(HOME)).unwrap();
}

#[test]
fn two_loaders_on_one_storage_keep_each_others_edits() {
    let disk = Arc::<Disk>::default();
    let world = flat("");
    disk.edits.lock().unwrap().add(&world, Edit::Biome(HOME, "volcano")).unwrap();
    let [mut first, mut second] = [(); 2].map(|()| loader(&disk));
    walk(&mut first, HOME);
    walk(&mut second, HOME);
    first.edit(Edit::Restore(HOME)).unwrap();
    std::thread::scope(|scope| {
        for (row, loader) in [(0, &mut first), (1, &mut second)] {
            scope.spawn(move || {
                for column in 0..32 {
                    loader.edit(Edit::RemovePlants(Block::new(column, row))).unwrap();
                    loader.save().unwrap();
                }
            });
        }
    });
    let mut expected = Edits::default();
    for index in 0..64 {
        expected.add(&world, Edit::RemovePlants(Block::new(index % 32, index / 32))).unwrap();
    }
    assert_eq!(*disk.edits.lock().unwrap(), expected);
}

#[test]
fn dropping_a_loader_leaves_its_worker_busy_and_lets_go_of_the_storage() {
    let (world, disk) = (World::preset("continents").unwrap(), Arc::<Disk>::default());
    let level = || vastmap::internals::evaluator(&world).level_in_progress();
    let mut loader = Loader::with_storage(&world, 1, disk.clone()).unwrap();
    loader.update(Position::centre(HOME));
    while level().is_none() {
        std::thread::yield_now();
    }
    drop(loader);
    assert!(level().is_some() && Arc::strong_count(&disk) == 1);
}
