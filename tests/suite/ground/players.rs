//! One loader and one population around several players, and how animals stand.

use super::{SITES, until};
use std::collections::BTreeSet;
use std::time::Duration;
use vastmap::{Block, Loader, Position, World};

fn loaded(world: &World, players: &[Position]) -> Loader {
    let mut loader = Loader::new(world, 2).unwrap();
    until(|| {
        assert!(loader.update_around(players).unwrap().loaded.len() <= 2 * players.len());
        loader.pending().is_empty()
    });
    loader
}

#[test]
fn one_loader_keeps_the_chunks_of_every_player_once() {
    let world = World::preset("flat").unwrap();
    let players = [(0, 0), (64, 0), (1 << 60, 5), (5, -1 << 40)]
        .map(|(x, z)| Position::centre(Block::new(x, z)));
    let mut loader = loaded(&world, &players);
    assert_eq!(loader.chunks().iter().len(), 11 * 9 + 2 * 81);
    assert!(
        players.iter().all(|at| loader.is_ready(*at) && loader.chunks().ground_at(*at).is_some())
    );

    let changes = loader.update_around(&[players[3], players[1]]).unwrap();
    assert_eq!((changes.loaded.len(), changes.unloaded.len()), (0, 81 + 9));
    assert_eq!(loader.update_around(&[]).unwrap().unloaded.len(), 90 + 81);
}

#[test]
fn each_player_has_animals_and_players_together_share_theirs() {
    let world = World::preset("flat").unwrap();
    let players = [(-300, 200), (-299, 200), (1 << 60, 5), (900, 7000)]
        .map(|(x, z)| Position::centre(Block::new(x, z)));
    let (loader, mut population) = (loaded(&world, &players), world.population(4));
    let rules = population.rules();
    let mut ids = BTreeSet::new();
    for second in 0..60 {
        population.update_around(Duration::from_secs(1), &players, loader.chunks()).unwrap();
        ids.extend(population.animals().iter().filter(|_| second == 30).map(|it| it.id));
    }
    let near = |animals: &[vastmap::Animal], at: Position| {
        animals.iter().filter(|it| it.position.distance(at) <= rules.despawn).count()
    };
    for at in players {
        let count = near(population.animals(), at);
        assert!(
            count > rules.max_alive / 3 && count <= rules.max_alive + 2,
            "{count} around {at:?}"
        );
    }
    assert!(population.animals().iter().filter(|it| ids.contains(&it.id)).count() > ids.len() / 2);

    let staying = near(population.animals(), players[2]);
    population.update_around(Duration::ZERO, &players[2..3], loader.chunks()).unwrap();
    assert_eq!(population.animals().len(), staying);
}

#[test]
fn animals_stand_on_the_finest_mesh_or_swim_on_its_water() {
    let mut tilted = 0;
    for (world, at) in SITES.iter().map(|(world, at)| (world, Position::centre(*at))) {
        let (loader, mut population) = (loaded(world, &[at]), world.population(1));
        for _ in 0..40 {
            population.update(Duration::from_millis(700), at, loader.chunks());
            for animal in population.animals() {
                let ground = world.ground_at(animal.position).unwrap();
                let swims = ground.water > 0.0
                    && (animal.height, animal.normal)
                        == (ground.height + ground.water, [0.0, 1.0, 0.0]);
                assert!(
                    swims || (animal.height, animal.normal) == (ground.height, ground.normal),
                    "{animal:?}"
                );
                tilted += usize::from(animal.normal[1] < 0.999);
            }
        }
    }
    assert!(tilted > 100, "{tilted}");
}
