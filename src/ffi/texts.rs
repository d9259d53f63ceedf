//! Text as C reads it.

use std::ffi::{CString, c_char};

/// The room for a name that a struct holds itself, with its NUL.
pub const VASTMAP_NAME_BYTES: usize = 32;

/// A NUL would end the text early, and so becomes U+FFFD.
pub(super) fn c_text(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{FFFD}")).unwrap_or_default()
}

/// For the names of markers, which are short enough to fit whole.
pub(super) fn held_name(name: &str) -> [c_char; VASTMAP_NAME_BYTES] {
    let mut held = [0; VASTMAP_NAME_BYTES];
    for (slot, byte) in held[..VASTMAP_NAME_BYTES - 1].iter_mut().zip(name.bytes()) {
        *slot = byte as c_char;
    }
    held
}

/// Owns text that is lent to C. Each has its own allocation, which never moves.
#[derive(Default)]
pub(super) struct Texts {
    owned: Vec<CString>,
    pointers: Vec<*const c_char>,
}

// SAFETY: the pointers lead into `owned`, whose texts never change.
unsafe impl Send for Texts {}
// SAFETY: as above.
unsafe impl Sync for Texts {}

impl Texts {
    pub(super) fn of(items: impl IntoIterator<Item = impl ToString>) -> Self {
        let mut texts = Self::default();
        for item in items {
            texts.keep(&item.to_string());
        }
        texts
    }

    pub(super) fn keep(&mut self, text: &str) -> *const c_char {
        self.owned.push(c_text(text));
        let pointer = self.owned[self.owned.len() - 1].as_ptr();
        self.pointers.push(pointer);
        pointer
    }

    pub(super) fn pointers(&self) -> &[*const c_char] {
        &self.pointers
    }
}
