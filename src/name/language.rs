//! Words that sound alike within a region, and drift from one region to the next.
//!
//! A stem is five sounds: a consonant, a vowel, a consonant, a vowel and an ending. Each sound has a few
//! spellings, which no other sound in its place shares, so two stems never give one word. Each sound
//! changes its spelling along borders of its own, so neighbouring regions differ in only a few.

use super::obscenity::is_obscene;
use crate::math::coords::Block;
use crate::math::hash::{Key, below, hash, join};

type Sound = &'static [&'static str];

const ONSETS: &[Sound] = &[
    &[""],
    &["b", "bl"],
    &["br", "v"],
    &["c", "k", "ch"],
    &["cr", "cl", "kr"],
    &["d", "dr"],
    &["f", "fr", "fl"],
    &["g", "gw", "gl"],
    &["gr", "j"],
    &["h", "rh"],
    &["l"],
    &["m"],
    &["n", "z"],
    &["p", "pr"],
    &["r"],
    &["s", "sh"],
    &["st", "sk", "sv"],
    &["t", "tr"],
    &["th", "thr"],
    &["w", "wh", "sw"],
];
const FIRST_VOWELS: &[Sound] = &[
    &["a", "a", "ai"],
    &["e", "e", "ea"],
    &["i", "i", "y"],
    &["o", "o", "oa"],
    &["u", "au", "ou"],
];
const MIDDLES: &[Sound] = &[
    &["l"],
    &["r"],
    &["n"],
    &["m"],
    &["v", "b"],
    &["d", "dd"],
    &["s", "ss"],
    &["th", "t"],
    &["ll", "lm"],
    &["rr", "rm"],
    &["nn", "nt"],
    &["ld", "lt"],
    &["rd", "rt"],
    &["nd", "ndr"],
    &["lv", "lw"],
    &["rv", "rw"],
    &["rn", "rl"],
    &["st", "sk"],
    &["mb", "mbr"],
    &["g", "k"],
    &["dr", "tr"],
    &["rg", "rk"],
    &["sh", "z"],
    &["br", "lb"],
];
const SECOND_VOWELS: &[Sound] = &[&["a"], &["e"], &["i", "i", "y"], &["o"], &["u", "ia"]];
const ENDINGS: &[Sound] = &[
    &["", "", "", "s"],
    &["n", "l", "m", "nd", "na", "len", "mar", "ley"],
    &["r", "th", "rn", "ck", "ra", "dal", "ford", "wick", "by", "ton", "stad", "holm", "gard"],
];
const SOUNDS: [&[Sound]; 5] = [ONSETS, FIRST_VOWELS, MIDDLES, SECOND_VOWELS, ENDINGS];

/// How many stems there are.
pub const STEMS: u32 =
    (ONSETS.len() * FIRST_VOWELS.len() * MIDDLES.len() * SECOND_VOWELS.len() * ENDINGS.len())
        as u32;
/// Endings with more letters are those of settlements.
const LONGEST_WILD_ENDING: usize = 2;
/// Past this many letters, a word takes its plainest vowels.
const EASY_LETTERS: usize = 6;
/// One spelling of a sound reaches this many regions.
const REGIONS_ACROSS: i64 = 4;
/// A region has this many spellings of each ending.
const ENDINGS_AT_ONCE: u32 = 2;

pub struct Languages {
    key: Key,
    /// In metres.
    region: u32,
}

impl Languages {
    pub fn new(seed: u64, region: u32) -> Self {
        Self { key: Key::new(seed, "names.language"), region }
    }

    /// A stem under [`STEMS`], as it is spelt at a block. `is_wild` is for what nobody lives in.
    pub fn word(&self, stem: u32, at: Block, is_wild: bool) -> String {
        let sounds = self.sounds(stem);
        let spelt = |attempt: u32| -> String {
            let mut spellings: [&str; 5] = std::array::from_fn(|place| {
                let is_ending = place == SOUNDS.len() - 1;
                let mut choices = SOUNDS[place][sounds[place] as usize].to_vec();
                choices.retain(|it| {
                    !(is_wild && is_ending) || it.len() <= LONGEST_WILD_ENDING && *it != "by"
                });
                let variant = if is_ending {
                    below(hash(self.key, stem.into(), -1), ENDINGS_AT_ONCE)
                } else {
                    0
                };
                let local = self.custom((place as u32) << 16 | sounds[place] << 8 | variant, at);
                choices[below(
                    if attempt == 0 { local } else { join(local, attempt) },
                    choices.len() as u32,
                ) as usize]
            });
            for place in [3, 1] {
                let is_hard = spellings.concat().len() > EASY_LETTERS
                    || place == 3 && spellings[1] != FIRST_VOWELS[sounds[1] as usize][0];
                if is_hard && attempt == 0 {
                    spellings[place] = SOUNDS[place][sounds[place] as usize][0];
                }
            }
            spellings.concat()
        };
        let mut word =
            (0..64).map(spelt).find(|it| !is_obscene(it)).unwrap_or_else(|| softened(spelt(0)));
        word[..1].make_ascii_uppercase();
        word
    }

    /// The sounds of a stem, shuffled so that those of neighbouring stems have nothing in common.
    fn sounds(&self, mut stem: u32) -> [u32; 5] {
        let counts = SOUNDS.map(|it| it.len() as u32);
        let mut sounds = counts.map(|count| {
            let sound = stem % count;
            stem /= count;
            sound
        });
        // Each turn moves one sound by a hash of the others, which can be undone.
        for turn in 0..2 * sounds.len() {
            let place = turn % sounds.len();
            let others = (0..sounds.len())
                .filter(|it| *it != place)
                .fold(0, |all, it| all << 8 | i64::from(sounds[it]));
            sounds[place] = (sounds[place]
                + below(hash(self.key, others, turn as i64), counts[place]))
                % counts[place];
        }
        sounds
    }

    /// Random bits for one question of spelling, which stay the same over several regions.
    fn custom(&self, question: u32, at: Block) -> u32 {
        let (side, bits) =
            (REGIONS_ACROSS * i64::from(self.region), hash(self.key, question.into(), -2));
        let [x, z] = [(at.x, 1), (at.z, 2)].map(|(at, salt)| {
            (at + ((i64::from(join(bits, salt) >> 16) * side) >> 16)).div_euclid(side)
        });
        join(hash(self.key, x, z), bits)
    }
}

/// Puts an `h` after the first vowel of a word that is obscene in every spelling. No other word has one there.
fn softened(mut word: String) -> String {
    let is_vowel = |letter: char| "aeiouy".contains(letter);
    let first = word.find(is_vowel).unwrap_or(0);
    word.insert(first + word[first..].find(|it| !is_vowel(it)).unwrap_or(0), 'h');
    word
}
