//! Recognises obvious English obscenities and slurs. The list defines names, so it is this project's own.

/// Only those that the languages could spell.
const FRAGMENTS: &[&str] = &[
    "anal", "anus", "arse", "ass", "bastar", "bollo", "boner", "boob", "bugg", "butt", "chink",
    "clit", "cock", "cum", "cunt", "dago", "dick", "dik", "dildo", "dyke", "fag", "fanny", "fart",
    "fuck", "fuk", "homo", "horny", "hymen", "jiz", "kike", "kum", "kunt", "nazi", "negr", "nig",
    "paki", "pedo", "penis", "piss", "porn", "prick", "pube", "pubi", "pussy", "rape", "retar",
    "scrot", "semen", "sex", "shag", "shit", "slut", "sodom", "suck", "tit", "tranny", "turd",
    "twat", "urine", "vagin", "vulva", "wank", "whor", "wog",
];

/// `word` is in lower case.
pub fn is_obscene(word: &str) -> bool {
    FRAGMENTS.iter().any(|fragment| word.contains(fragment))
}
