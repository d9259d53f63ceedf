//! Edits as a JSON file.

use super::{Aspect, Change, Edits, MAX_EDITS, Mark, NO_ID, biome_detail};
use crate::error::Error;
use crate::math::{coords::Block, seed::Seed};
use crate::schema::{parse::decode_any_size, problems::shorten};
use crate::world::{World, check_block};
use serde::{Deserialize, Deserializer, de::Error as _};
use serde_json::{Number, Value};
use std::collections::BTreeMap;

/// Room for the most edits that a world holds, each on its own and near the edge of the world.
pub const MAX_FILE_BYTES: usize = 256 << 20;

/// The format number alone. It is read first, so that a newer file gets the right message whatever
/// else has changed.
#[derive(Deserialize)]
struct Version {
    format: Whole<u64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "format")]
    _format: Whole<u64>,
    kind: String,
    seed: Value,
    #[serde(default)]
    biomes: Vec<Painted>,
    #[serde(default)]
    blocks: Vec<Painted>,
    #[serde(default)]
    cleared: Vec<Run>,
    #[serde(default)]
    plants: Vec<Planted>,
}

/// A block's x and z, and the length of the run that goes right from it.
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

impl Edits {
    /// Reads an edits file, in UTF-8 or UTF-16. Messages call it `file_name`.
    ///
    /// A file that was made for another kind or seed is refused.
    pub fn from_bytes(world: &World, file_name: &str, bytes: &[u8]) -> Result<Self, Error> {
        let read = parse(bytes).and_then(|file| file.check(world).and_then(|()| file.edits()));
        read.map_err(|why| Error::Edit(format!("cannot read the edits in {file_name}: {why}")))
    }

    /// The text of an edits file. Equal edits give equal text.
    pub fn to_json(&self, world: &World) -> String {
        let mut groups: BTreeMap<_, Vec<(Block, &Mark)>> = BTreeMap::new();
        for (at, aspect, mark) in self.iter() {
            let id = if aspect == Aspect::Biome { mark.detail } else { NO_ID };
            groups.entry((aspect, &*mark.name, id)).or_default().push((at, mark));
        }
        groups.values_mut().for_each(|marks| marks.sort_by_key(|it| (it.0.z, it.0.x)));
        let section = |wanted: Aspect| {
            let entries = groups.iter().filter(|(key, _)| key.0 == wanted);
            let entries = entries.map(|((aspect, name, id), marks)| {
                let name = Value::from(*name);
                let id = if *id == NO_ID { String::new() } else { biome_keys(marks[0].1) };
                match aspect {
                    Aspect::Cleared => runs(marks).join(",\n  "),
                    Aspect::Plant => {
                        format!(r#"{{"name": {name}, "places": {}}}"#, list(&places(marks)))
                    }
                    _ => format!(r#"{{"name": {name}, {id}"runs": {}}}"#, list(&runs(marks))),
                }
            });
            list(&entries.collect::<Vec<_>>())
        };
        let [biomes, blocks, cleared, plants] = Aspect::ALL.map(section);
        format!(
            "{{\"format\": 1, \"kind\": \"{}\", \"seed\": \"{}\",\n\"biomes\": {biomes},\n\
             \"blocks\": {blocks},\n\"cleared\": {cleared},\n\"plants\": {plants}}}\n",
            world.kind(),
            world.seed(),
        )
    }
}

fn biome_keys(mark: &Mark) -> String {
    let id = mark.biome_id().map(|id| format!(r#""id": {id}, "#));
    id.into_iter().chain(mark.biome_color().map(|it| format!(r#""color": {it:?}, "#))).collect()
}

/// One entry a line, so that version control shows what has changed.
fn list(entries: &[String]) -> String {
    if entries.is_empty() { "[]".into() } else { format!("[\n  {}]", entries.join(",\n  ")) }
}

fn runs(marks: &[(Block, &Mark)]) -> Vec<String> {
    let runs = marks.chunk_by(|(a, _), (b, _)| a.z == b.z && a.x + 1 == b.x);
    runs.map(|run| format!("[{}, {}, {}]", run[0].0.x, run[0].0.z, run.len())).collect()
}

fn places(marks: &[(Block, &Mark)]) -> Vec<String> {
    let place = |(at, mark): &(Block, &Mark)| {
        let [across, down] = mark.millimetres();
        format!("[{}, {}, {across}, {down}]", at.x, at.z)
    };
    marks.iter().map(place).collect()
}

pub fn check_file_size(bytes: u64) -> Result<(), String> {
    let fault = || "it is larger than 256 MiB, the limit for an edits file".into();
    (bytes <= MAX_FILE_BYTES as u64).then_some(()).ok_or_else(fault)
}

fn parse(bytes: &[u8]) -> Result<File, String> {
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
        1 => serde_json::from_str(text).map_err(described),
        other => Err(format!("its `format` is {other}, but this vastmap reads format 1")),
    }
}

impl File {
    fn check(&self, world: &World) -> Result<(), String> {
        let seed = self.seed.as_str().map_or_else(|| self.seed.to_string(), str::to_owned);
        if self.kind != world.kind() {
            Err(format!("they are for a {} world, not a {} one", shorten(&self.kind), world.kind()))
        } else if seed.parse::<Seed>().map_err(|error| error.to_string())? != world.seed() {
            Err(format!("they are for the seed {}, not {}", shorten(&seed), world.seed()))
        } else {
            Ok(())
        }
    }

    fn edits(self) -> Result<Edits, String> {
        let painted = |aspect: Aspect| {
            move |it: Painted| {
                let color = it.color.map(|parts| parts.map(|part| part.0));
                let known = it.id.map_or(NO_ID, |id| biome_detail(id.0, color));
                let detail = if aspect == Aspect::Biome { known } else { 0 };
                (aspect, Mark { name: it.name.into(), detail }, it.runs)
            }
        };
        let mut groups: Vec<_> = self.biomes.into_iter().map(painted(Aspect::Biome)).collect();
        groups.extend(self.blocks.into_iter().map(painted(Aspect::Block)));
        groups.push((Aspect::Cleared, Mark::default(), self.cleared));
        let count = groups.iter().flat_map(|it| &it.2).map(|run| u64::from(run.2.0)).sum::<u64>()
            + self.plants.iter().map(|it| it.places.len() as u64).sum::<u64>();
        if count > MAX_EDITS as u64 {
            return Err(format!("it has {count} edits, over the limit of {MAX_EDITS}"));
        }

        let mut edits = Edits::default();
        let mut set = |at: Block, aspect: Aspect, mark: Mark| {
            check_block(at).map_err(|error| error.to_string())?;
            edits.set(&Change { at, aspect, mark: Some(mark) });
            Ok::<(), String>(())
        };
        for (aspect, mark, runs) in groups {
            for (Whole(x), Whole(z), Whole(count)) in runs {
                for step in 0..count {
                    set(Block::new(x + i64::from(step), z), aspect, mark.clone())?;
                }
            }
        }
        for Planted { name, places } in self.plants {
            let name: std::sync::Arc<str> = name.into();
            for (Whole(x), Whole(z), Whole(across), Whole(down)) in places {
                if across.max(down) > 999 {
                    return Err(format!("the plant at {x},{z} must be 0 to 999 mm into its block"));
                }
                set(Block::new(x, z), Aspect::Plant, Mark::plant(name.clone(), [across, down]))?;
            }
        }
        Ok(edits)
    }
}
