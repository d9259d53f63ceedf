//! The live animals around the targets.

use super::looks::{Distance, Looks};
use super::space::{Space, remove};
use crate::life::population::{Animal, Population};
use crate::models::placing::Placed;
use crate::world::World;
use glam::{DVec2, Vec3};
use godot::classes::MultiMeshInstance3D;
use godot::prelude::*;
use std::collections::HashMap;

pub struct Animals {
    pub population: Population,
    /// By mesh.
    herds: HashMap<InstanceId, Gd<MultiMeshInstance3D>>,
    /// By id, those whose species has a scene.
    scenes: HashMap<u64, Gd<Node3D>>,
}

impl Animals {
    pub fn new(world: &World) -> Self {
        Self {
            population: world.population(godot::global::randi() as u64),
            herds: HashMap::new(),
            scenes: HashMap::new(),
        }
    }

    pub fn remove(self) {
        self.herds.into_values().map(Gd::upcast).chain(self.scenes.into_values()).for_each(remove);
    }

    pub fn draw(&mut self, world: &World, space: &mut Space, looks: &mut Looks) {
        let data = |animal: &Animal| &*world.species()[usize::from(animal.species)].data;
        let placed = |animal: &Animal, space: &Space| {
            let foot =
                Vec3::from(space.local(animal.position, animal.height).to_array()).as_dvec3();
            let [east, up, south] = animal.normal;
            let rise = -DVec2::from_angle(animal.heading).dot(DVec2::new(east, south)) / up
                * animal.size[0];
            Placed {
                rise,
                ..Placed::of_species(
                    &world.species()[usize::from(animal.species)],
                    foot,
                    animal.size.into(),
                    animal.heading,
                )
            }
        };
        let (own, herded): (Vec<&Animal>, Vec<_>) =
            self.population.animals().iter().partition(|it| looks.is_scene(data(it)));

        self.scenes
            .extract_if(|id, _| own.iter().all(|it| it.id != *id))
            .for_each(|it| remove(it.1));
        for animal in own {
            if !self.scenes.contains_key(&animal.id)
                && let Some(mut node) = looks.instantiate(data(animal))
            {
                node.set_meta("animal_id", &(animal.id as i64).to_variant());
                looks.attach(&space.root, node.clone());
                self.scenes.insert(animal.id, node);
            }
            let place = looks.fitted(data(animal), &placed(animal, space));
            self.scenes.get_mut(&animal.id).into_iter().for_each(|node| node.set_transform(place));
        }

        let batches = looks
            .batches(herded.into_iter().map(|it| (data(it), placed(it, space))), Distance::Near);
        self.herds
            .extract_if(|mesh, _| batches.iter().all(|it| it.mesh.instance_id() != *mesh))
            .for_each(|it| remove(it.1.upcast()));
        for batch in batches {
            batch.show_in(self.herds.entry(batch.mesh.instance_id()).or_insert_with(|| {
                let node = MultiMeshInstance3D::new_alloc();
                space.root.add_child(&node);
                node
            }));
        }
    }
}
