//! Lists of words whose memory a thread keeps for its next ones.
//!
//! The allocator hands large blocks back to the system. Faulting their pages in again took a third of a tile's time.

use std::cell::RefCell;
use std::ops::{Deref, DerefMut};

/// The allocator reuses smaller ones well by itself.
const MIN_WORDS: usize = 1 << 15;
/// What one thread keeps at most.
const SPARE_WORDS: usize = 2 << 20;

thread_local! {
    /// The oldest first.
    static SPARES: RefCell<Vec<Vec<i32>>> = const { RefCell::new(Vec::new()) };
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Buffer(Vec<i32>);

impl Buffer {
    pub fn zeroed(length: usize) -> Self {
        let fits = |it: &Vec<i32>| (length..length + length / 4).contains(&it.capacity());
        let take = |spares: &RefCell<Vec<Vec<i32>>>| {
            let mut spares = spares.borrow_mut();
            spares.iter().rposition(fits).map(|index| spares.remove(index))
        };
        let spare = (length >= MIN_WORDS).then(|| SPARES.try_with(take).ok()?).flatten();
        let Some(mut words) = spare else { return Self(vec![0; length]) };
        words.clear();
        words.resize(length, 0);
        Self(words)
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        if !(MIN_WORDS..=SPARE_WORDS / 4).contains(&self.0.capacity()) {
            return;
        }
        // A thread that is ending has no spares any more, and just frees it.
        let _ = SPARES.try_with(|spares| {
            let mut spares = spares.borrow_mut();
            spares.push(std::mem::take(&mut self.0));
            while spares.iter().map(Vec::capacity).sum::<usize>() > SPARE_WORDS {
                spares.remove(0);
            }
        });
    }
}

impl Deref for Buffer {
    type Target = [i32];

    #[inline(always)]
    fn deref(&self) -> &[i32] {
        &self.0
    }
}

impl DerefMut for Buffer {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [i32] {
        &mut self.0
    }
}
