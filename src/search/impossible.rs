//! Refuses conditions that no seed can meet, which would otherwise be searched for to the end.

use super::condition::{Around, Condition, Test, Wish};
use crate::error::Error;
use crate::kind::seed_filter::Demand;
use crate::schema::problems::shorten;
use crate::world::World;

/// `tests` are the checked `conditions`, in the same order.
pub fn refuse(
    world: &World,
    around: Around,
    conditions: &[Condition],
    tests: &[Test],
) -> Result<(), Error> {
    let all: Vec<(&Condition, &Test)> = conditions.iter().zip(tests).collect();
    for &(condition, test) in all.iter().filter(|it| needs_some(it.1)) {
        let is_ruled_out = all.iter().any(|(other, its_test)| {
            other.wish == Wish::Without
                && covers(its_test, test)
                && other.radius >= condition.radius
        });
        let contradiction = is_ruled_out.then(|| "another condition forbids it there".to_owned());
        if let Some(why) = never_there(world, around, test).or(contradiction) {
            let (name, radius) = (shorten(&condition.name), condition.radius);
            return Err(Error::OutOfRange(format!(
                "no seed has `{name}` within {radius} blocks of the {}: {why}",
                around.noun()
            )));
        }
    }
    for &(condition, _) in &all {
        let mut minimums = [0.0_f64; 256];
        for (other, test) in all.iter().filter(|it| it.0.radius == condition.radius) {
            if let (Wish::Share([min, _]), Test::Biome(quota)) = (other.wish, test) {
                minimums[usize::from(quota.biome)] = minimums[usize::from(quota.biome)].max(min);
            }
        }
        if minimums.iter().sum::<f64>() > 100.001 {
            let radius = condition.radius;
            let message = format!("the shares within {radius} blocks add up to more than 100%");
            return Err(Error::OutOfRange(message));
        }
    }
    Ok(())
}

fn needs_some(test: &Test) -> bool {
    match *test {
        Test::Biome(quota) => matches!(quota.demand, Demand::Present | Demand::Between(1.., _)),
        Test::Marker { is_wanted, .. } => is_wanted,
    }
}

/// Whether the first test sees whatever the second does. A coarser one may miss a small patch.
fn covers(first: &Test, second: &Test) -> bool {
    match (first, second) {
        (Test::Biome(a), Test::Biome(b)) => {
            let is_alike = a.disc.level == b.disc.level && b.demand == Demand::Present;
            a.biome == b.biome && is_alike
        }
        (Test::Marker { name: a, .. }, Test::Marker { name: b, .. }) => a == b,
        _ => false,
    }
}

fn never_there(world: &World, around: Around, test: &Test) -> Option<String> {
    let kind = world.generator();
    match *test {
        Test::Marker { name, .. } if world.land_kinds().contains(&name) => None,
        Test::Marker { name, .. } if world.grid_of(name).is_none() => {
            Some("this world has none".into())
        }
        Test::Marker { name, .. }
            if around == Around::Start || world.grid_of(name)?.place.is_some() =>
        {
            None
        }
        Test::Marker { radius, .. } => {
            // The origin is a corner of four squares.
            let gap = 2 * kind.markers.as_ref()?.inset.pow(2);
            let nearest = || (gap - 1).isqrt() + 1;
            (radius.saturating_mul(radius) < gap)
                .then(|| format!("the nearest that there can be is {} blocks away", nearest()))
        }
        Test::Biome(quota)
            if kind.markers.as_ref().and_then(|it| it.biome) == Some(quota.biome) =>
        {
            None
        }
        Test::Biome(quota) => {
            let is_given = world.reasons().causes().iter().any(|it| it.biome == quota.biome);
            (!is_given).then(|| "nothing in this world gives that biome".into())
        }
    }
}
