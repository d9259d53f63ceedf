//! Reads edits from a JSON file.

use super::mark::{MAX_RISE, NO_ID, biome_detail};
use super::{Aspect, Change, Edits, MAX_EDITS, Mark, Slot};
use crate::math::coords::Block;
use crate::math::seed::Seed;
use crate::schema::parse::decode_any_size;
use serde::{Deserialize, Deserializer, de::Error as _};
use serde_json::{Number, Value};
use std::sync::Arc;

/// Room for the most edits that a world holds, each on its own and near the edge of the world.
pub const MAX_FILE_BYTES: usize = 256 << 20;

/// Edits, with the world that they were made for.
#[derive(Clone, Debug, PartialEq)]
pub struct EditsFile {
    pub kind: String,
    pub seed: Seed,
    pub edits: Arc<Edits>,
}

/// The format number alone. It is read first, so that a newer file gets the right message whatever
/// else has changed.
#[derive(Deserialize)]
struct Version {
    format: Whole<u64>,
}

/// The marks of one level. The file itself has those of level 0, and the keys that name its world.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Lists {
    #[serde(rename = "format")]
    _format: Option<Whole<u64>>,
    kind: Option<String>,
    seed: Option<Value>,
    level: Option<Whole<u8>>,
    biomes: Vec<Painted>,
    blocks: Vec<Painted>,
    cleared: Vec<Run>,
    plants: Vec<Planted>,
    unpainted: Vec<Run>,
    uncleared: Vec<Run>,
    /// Each is a block's x and z, and the millimetres of the cells that go right from it.
    heights: Vec<Vec<Whole<i64>>>,
    lakes: Vec<Lake>,
    coarse: Vec<Lists>,
}

/// A block's x and z, and how many cells go right from it.
type Run = (Whole<i64>, Whole<i64>, Whole<u32>);

/// A block, and millimetres from its corner.
type Place = (Whole<i64>, Whole<i64>, Whole<u32>, Whole<u32>);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Painted {
    name: String,
    id: Option<Whole<u8>>,
    color: Option<[Whole<u8>; 3]>,
    runs: Vec<Run>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Planted {
    name: String,
    places: Vec<Place>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Lake {
    surface: Whole<i32>,
    runs: Vec<Run>,
}

/// Also reads `4.0`, as a program that holds every JSON number in a double writes it.
struct Whole<T>(T);

impl<'de, T: TryFrom<i64>> Deserialize<'de> for Whole<T> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        let number = Number::deserialize(source)?;
        let is_exact = |it: &f64| it.fract() == 0.0 && it.abs() < (1_u64 << 53) as f64;
        let whole =
            number.as_i64().or_else(|| number.as_f64().filter(is_exact).map(|it| it as i64));
        let fault = || D::Error::custom(format!("{number} is not an exact whole number in range"));
        whole.and_then(|it| T::try_from(it).ok()).map(Self).ok_or_else(fault)
    }
}

impl EditsFile {
    /// Takes UTF-8 or UTF-16.
    pub fn read(bytes: &[u8]) -> Result<Self, String> {
        let mut lists = parse(bytes)?;
        let missing = |key: &str| format!("it is not an edits file: missing field `{key}`");
        let (kind, seed) = (lists.kind.take().ok_or_else(|| missing("kind"))?, lists.seed.take());
        let seed = seed.ok_or_else(|| missing("seed"))?;
        let seed = seed.as_str().map_or_else(|| seed.to_string(), str::to_owned);
        let seed = seed.parse::<Seed>().map_err(|error| error.to_string())?;
        let mut levels = std::mem::take(&mut lists.coarse);
        if levels.iter().any(|it| it.level.is_none() || !it.coarse.is_empty()) {
            return Err(
                "each entry of `coarse` must have a `level`, and no `coarse` of its own".into()
            );
        }
        levels.push(lists);
        let count: u64 = levels.iter().map(Lists::count).sum();
        if count > MAX_EDITS as u64 {
            return Err(format!("it has {count} edits, over the limit of {MAX_EDITS}"));
        }
        let mut edits = Edits::default();
        levels.into_iter().try_for_each(|lists| lists.add_to(&mut edits))?;
        Ok(Self { kind, seed, edits: edits.into() })
    }
}

pub fn check_file_size(bytes: u64) -> Result<(), String> {
    let fault = || "it is larger than 256 MiB, the limit for an edits file".into();
    (bytes <= MAX_FILE_BYTES as u64).then_some(()).ok_or_else(fault)
}

fn parse(bytes: &[u8]) -> Result<Lists, String> {
    check_file_size(bytes.len() as u64)?;
    let text = decode_any_size(bytes)?;
    let text = text.trim_end_matches('\u{1A}');
    let described = |error: serde_json::Error| {
        let (message, place) = (error.to_string(), format!(" at line {}", error.line()));
        let cause = message.rsplit_once(&place).map_or(&*message, |parts| parts.0);
        let cause: String = cause.chars().filter(|it| !it.is_control()).take(200).collect();
        format!("it is not an edits file: {cause}{place}, column {}", error.column())
    };
    match serde_json::from_str::<Version>(text).map_err(described)?.format.0 {
        1 | 2 => serde_json::from_str(text).map_err(described),
        other => Err(format!("its `format` is {other}, but this vastmap reads formats 1 and 2")),
    }
}

impl Lists {
    fn count(&self) -> u64 {
        let painted = self.biomes.iter().chain(&self.blocks).flat_map(|it| &it.runs);
        let runs = painted.chain(self.lakes.iter().flat_map(|it| &it.runs));
        let runs =
            runs.chain([&self.cleared, &self.unpainted, &self.uncleared].into_iter().flatten());
        let singles = self.plants.iter().map(|it| it.places.len());
        let singles = singles.chain(self.heights.iter().map(|row| row.len().saturating_sub(2)));
        runs.map(|run| u64::from(run.2.0)).sum::<u64>() + singles.sum::<usize>() as u64
    }

    fn add_to(self, edits: &mut Edits) -> Result<(), String> {
        let level = self.level.map_or(0, |it| it.0);
        let mut set = |aspect: Aspect, [x, z]: [i64; 2], step: i64, mark: Option<Mark>| {
            if level > aspect.coarsest_level() {
                return Err(format!(
                    "edits of this sort have levels up to {}, not {level}",
                    aspect.coarsest_level()
                ));
            }
            let at = Block::new(x.saturating_add(step << level), z);
            let slot = Slot::new(aspect, level, at);
            if !at.is_in_world() {
                return Err(format!(
                    "block {},{z} lies outside the world, which ends at ±2^62",
                    at.x
                ));
            } else if slot.at != at {
                return Err(format!(
                    "a cell of level {level} begins at a multiple of {}, not at {x},{z}",
                    1 << level
                ));
            }
            edits.set(&Change { slot, mark });
            Ok(())
        };
        let painted = |aspect: Aspect| {
            move |it: Painted| {
                let color = it.color.map(|parts| parts.map(|part| part.0));
                let known = it.id.map_or(NO_ID, |id| biome_detail(id.0, color));
                let detail = if aspect == Aspect::Biome { known } else { 0 };
                (aspect, Mark { name: it.name.into(), detail }, it.runs)
            }
        };
        let mut groups = vec![
            (Aspect::Biome, Mark::hole(), self.unpainted),
            (Aspect::Cleared, Mark::hole(), self.uncleared),
        ];
        groups.extend(self.biomes.into_iter().map(painted(Aspect::Biome)));
        groups.extend(self.blocks.into_iter().map(painted(Aspect::Block)));
        groups.push((Aspect::Cleared, Mark::default(), self.cleared));
        for Lake { surface: Whole(surface), runs } in self.lakes {
            if !(1..=MAX_RISE / 1000 * 65_536).contains(&surface) {
                return Err(format!(
                    "a lake's `surface` must lie above the sea and below 16 km, not at {surface}"
                ));
            }
            groups.push((Aspect::Water, Mark::of_number(surface), runs));
        }
        for (aspect, mark, runs) in groups {
            for (Whole(x), Whole(z), Whole(count)) in runs {
                (0..count.into())
                    .try_for_each(|step| set(aspect, [x, z], step, Some(mark.clone())))?;
            }
        }
        for row in self.heights {
            let [Whole(x), Whole(z), ref rises @ ..] = row[..] else {
                return Err("a row of `heights` must begin with a block's x and z".into());
            };
            for (step, &Whole(rise)) in (0..).zip(rises) {
                if rise.unsigned_abs() > MAX_RISE as u64 {
                    return Err(format!(
                        "the heights at {x},{z} must be within ±{MAX_RISE} mm, not {rise}"
                    ));
                }
                set(Aspect::Height, [x, z], step, Mark::of_rise(rise))?;
            }
        }
        for Planted { name, places } in self.plants {
            let name: Arc<str> = name.into();
            for (Whole(x), Whole(z), Whole(across), Whole(down)) in places {
                if across.max(down) > 999 {
                    return Err(format!("the plant at {x},{z} must be 0 to 999 mm into its block"));
                }
                set(Aspect::Plant, [x, z], 0, Some(Mark::plant(name.clone(), [across, down])))?;
            }
        }
        Ok(())
    }
}
