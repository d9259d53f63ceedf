//! How a call fails: a status code, and a message for the calling thread.

use super::texts::c_text;
use crate::error::Error;
use std::any::Any;
use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// The outcome of a call. Later releases may add codes, so compare with `VASTMAP_STATUS_OK`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i32)]
pub enum VastmapStatus {
    Ok = 0,
    /// A pointer was null, or a buffer was misaligned.
    BadPointer = 1,
    /// Text was not UTF-8.
    BadText = 2,
    /// A world file or preset could not be loaded, or has no start. The message lists every problem.
    BadWorld = 3,
    /// A seed was empty, or a number that does not fit 64 bits.
    BadSeed = 4,
    /// The world has no such layer, or the layer holds another type of sample, or a side world was asked for its ground.
    BadLayer = 5,
    /// A coordinate, level, size or other number lies past its limit.
    OutOfRange = 6,
    /// A buffer is too short for its region.
    ShortBuffer = 7,
    /// The request was sound, but there is no such place, live animal, loaded chunk or part.
    NotFound = 8,
    /// The system refused to start a thread.
    NoThread = 9,
    /// A bug in vastmap. Free the edits, loader or population that the call was changing.
    Internal = 10,
    /// An edit cannot be made, or edits cannot be read.
    BadEdit = 11,
    /// The game's own storage has failed.
    Storage = 12,
    /// The world has no biome, marker or parameter of that name.
    BadName = 13,
    /// A formula that was given to a search has a fault. The message points at it.
    BadFormula = 14,
}

pub struct Failure {
    status: VastmapStatus,
    pub(super) message: String,
}

impl Failure {
    pub fn new(status: VastmapStatus, message: impl Into<String>) -> Self {
        Self { status, message: message.into() }
    }

    fn from_panic(payload: &(dyn Any + Send)) -> Self {
        let owned = payload.downcast_ref::<String>().map(String::as_str);
        let cause = owned.or(payload.downcast_ref::<&str>().copied()).unwrap_or("a panic");
        Self::new(VastmapStatus::Internal, format!("a bug in vastmap: {cause}"))
    }
}

pub(super) fn found<T>(value: Option<T>, why_not: &str) -> Result<T, Failure> {
    value.ok_or_else(|| Failure::new(VastmapStatus::NotFound, why_not))
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error {
            Error::World(_) => VastmapStatus::BadWorld,
            Error::Seed(_) => VastmapStatus::BadSeed,
            Error::Layer(_) => VastmapStatus::BadLayer,
            Error::Formula(_) => VastmapStatus::BadFormula,
            Error::Name(_) => VastmapStatus::BadName,
            Error::OutOfRange(_) => VastmapStatus::OutOfRange,
            Error::Buffer { .. } => VastmapStatus::ShortBuffer,
            Error::Edit(_) => VastmapStatus::BadEdit,
            Error::Storage(_) => VastmapStatus::Storage,
            Error::Thread(_) => VastmapStatus::NoThread,
        };
        Self::new(status, error.to_string())
    }
}

thread_local! {
    static LAST_ERROR: RefCell<Option<CString>> = const { RefCell::new(None) };
}

/// Runs the body of an exported function, so that neither an error nor a panic leaves it.
pub fn guard(body: impl FnOnce() -> Result<(), Failure>) -> VastmapStatus {
    let failure = match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => return VastmapStatus::Ok,
        Ok(Err(failure)) => failure,
        Err(payload) => Failure::from_panic(&*payload),
    };
    // A thread that is ending has nowhere to keep the message, and still gets the code.
    let _ = LAST_ERROR.try_with(|last| last.replace(Some(c_text(&failure.message))));
    failure.status
}

/// Why this thread's latest failed call failed, or "" if none has. Never null.
/// The text is valid until another call fails on this thread.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_last_error() -> *const c_char {
    let last = LAST_ERROR.try_with(|last| last.borrow().as_ref().map(|text| text.as_ptr()));
    last.ok().flatten().unwrap_or(c"".as_ptr())
}
