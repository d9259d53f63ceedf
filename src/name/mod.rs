//! Names: small languages that vary from region to region, and a world file's own words and patterns.

pub mod keys;
pub mod language;
pub mod obscenity;

use crate::math::coords::Block;
use crate::math::hash::{Key, below, hash, hash_bytes};
use crate::schema::typed::Named;
use keys::{NameKeys, Piece, REGION_KM, pieces, usual_patterns};
use language::{Languages, STEMS};

/// Places of one kind have different names across this many of their squares.
const WINDOW: i64 = 32;

pub struct Names {
    key: Key,
    languages: Languages,
    words: Named<Vec<String>>,
    patterns: Named<Vec<String>>,
}

/// Something that is to be named.
pub struct Subject<'a> {
    pub kind: &'a str,
    /// Whose patterns it takes if the file gives none for its kind, such as `forest` for a region.
    pub usual: &'a str,
    pub at: Block,
    /// The square of its kind's grid that it has to itself.
    pub square: [i64; 2],
    /// Each kind of place has its own share of the stems. Other kinds draw from all of them.
    pub share: Option<u32>,
    /// The names of the places that a road joins.
    pub ends: [&'a str; 2],
}

impl Names {
    pub fn new(NameKeys { region_km, words, patterns }: NameKeys, seed: u64) -> Self {
        let languages = Languages::new(seed, (1000.0 * region_km.unwrap_or(REGION_KM)) as u32);
        Self { key: Key::new(seed, "names"), languages, words, patterns }
    }

    pub fn name(&self, subject: &Subject) -> String {
        let Subject { kind, usual, at, square: [x, z], share, ends } = *subject;
        let luck = |purpose: &str, [x, z]: [i64; 2]| {
            let salt = hash_bytes(format!("{kind}.{purpose}").as_bytes()) as i64;
            hash(self.key, x ^ salt, z)
        };
        let patterns = match self.patterns.get(kind) {
            Some(own) => own.iter().map(String::as_str).collect(),
            None => usual_patterns(usual).to_vec(),
        };
        let in_window = (x.rem_euclid(WINDOW) + WINDOW * z.rem_euclid(WINDOW)) as u32;
        let stem = share
            .map_or(below(luck("stem", [x, z]), STEMS), |it| it * WINDOW.pow(2) as u32 + in_window);
        let spelt = |piece: Piece| match piece {
            Piece::Text(text) => text.to_owned(),
            Piece::Blank("from") => ends[0].to_owned(),
            Piece::Blank("to") => ends[1].to_owned(),
            Piece::Blank(list) => match self.words.get(list) {
                Some(words) => words[word_index(words.len(), [x, z], luck(list, [0; 2]))].clone(),
                None => self.languages.word(stem, at, share.is_none()),
            },
        };
        let pattern = patterns[below(luck("pattern", [x, z]), patterns.len() as u32) as usize];
        pieces(pattern).into_iter().map(spelt).collect()
    }
}

/// Deals a list out over the squares, so that a word comes again only about √`count` squares away.
fn word_index(count: usize, [x, z]: [i64; 2], first: u32) -> usize {
    let count = count as i64;
    ((x.rem_euclid(count) + z.rem_euclid(count) * count.isqrt().max(2) + i64::from(first)) % count)
        as usize
}
