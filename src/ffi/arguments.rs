//! Turns what C passed into checked Rust values. Messages name the parameter.

use super::status::{Failure, VastmapStatus, guard};
use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;
use std::{ptr, slice};

pub fn required<T>(pointer: Option<T>, name: &str) -> Result<T, Failure> {
    pointer.ok_or_else(|| Failure::new(VastmapStatus::BadPointer, format!("`{name}` is null")))
}

/// Writes what `make` returns to `out`, which a failure leaves as it was.
pub fn answer<T>(
    out: Option<&mut MaybeUninit<T>>,
    make: impl FnOnce() -> Result<T, Failure>,
) -> VastmapStatus {
    guard(|| {
        required(out, "out")?.write(make()?);
        Ok(())
    })
}

/// Writes a new handle to `out`, or null after a failure, so that freeing it is always right.
pub fn create<T>(
    out: Option<&mut MaybeUninit<Option<Box<T>>>>,
    make: impl FnOnce() -> Result<T, Failure>,
) -> VastmapStatus {
    guard(|| {
        let handle = required(out, "out")?.write(None);
        *handle = Some(Box::new(make()?));
        Ok(())
    })
}

pub fn free<T>(handle: Option<Box<T>>) {
    guard(|| {
        drop(handle);
        Ok(())
    });
}

/// `pointer` must be null, or lead to text that ends in NUL and outlives `'a`.
pub unsafe fn text<'a>(pointer: *const c_char, name: &str) -> Result<&'a str, Failure> {
    check_pointer(pointer, name)?;
    // SAFETY: it is not null, and the caller vouches for the rest.
    unsafe { CStr::from_ptr(pointer) }.to_str().map_err(|error| {
        let message = format!("`{name}` is not UTF-8, from byte {} on", error.valid_up_to());
        Failure::new(VastmapStatus::BadText, message)
    })
}

/// A file's bytes. `bytes` must be null, or lead to `length` of them that outlive `'a`.
pub unsafe fn file<'a>(bytes: *const u8, length: usize, limit: usize) -> Result<&'a [u8], Failure> {
    // One byte over the limit is enough for the reader to refuse it, even if the length is really -1.
    // SAFETY: the caller vouches for it.
    unsafe { items(bytes, length.min(limit + 1), "bytes") }
}

/// `pointer` must be null, or lead to `length` items that outlive `'a`.
pub unsafe fn items<'a, T>(
    pointer: *const T,
    length: usize,
    name: &str,
) -> Result<&'a [T], Failure> {
    if length == 0 {
        return Ok(&[]);
    }
    check_pointer(pointer, name)?;
    // SAFETY: it is aligned and not null, and the caller vouches for the rest.
    Ok(unsafe { slice::from_raw_parts(pointer, length) })
}

/// `pointer` must be null, or lead to `length` items that nothing else uses during `'a`.
pub unsafe fn buffer<'a, T>(
    pointer: *mut T,
    length: usize,
    name: &str,
) -> Result<&'a mut [T], Failure> {
    if length == 0 {
        return Ok(&mut []);
    }
    check_pointer(pointer, name)?;
    // SAFETY: it is aligned and not null, and the caller vouches for the rest.
    Ok(unsafe { slice::from_raw_parts_mut(pointer, length) })
}

/// Writes as many of a list's items as `out` has room for, and the whole list's length to `count`.
/// `out` must be as for [`buffer`].
pub unsafe fn list<T>(
    out: *mut T,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    make: impl FnOnce() -> Result<Vec<T>, Failure>,
) -> VastmapStatus {
    guard(|| {
        let (count, items) = (required(count, "count")?, make()?);
        // SAFETY: the caller vouches for it, and it need not be initialised.
        let out =
            unsafe { buffer(out.cast::<MaybeUninit<T>>(), capacity.min(items.len()), "out") }?;
        count.write(items.len());
        for (slot, item) in out.iter_mut().zip(items) {
            slot.write(item);
        }
        Ok(())
    })
}

/// Handles that their owner lends as a list of pointers.
pub struct Lent<T> {
    _owned: Vec<T>,
    pub pointers: Vec<*const T>,
}

impl<T> Lent<T> {
    pub fn of(items: Vec<impl Into<T>>) -> Self {
        let owned: Vec<T> = items.into_iter().map(Into::into).collect();
        Self { pointers: owned.iter().map(ptr::from_ref).collect(), _owned: owned }
    }
}

impl<T> Default for Lent<T> {
    fn default() -> Self {
        Self::of(Vec::<T>::new())
    }
}

fn check_pointer<T>(pointer: *const T, name: &str) -> Result<(), Failure> {
    required((!pointer.is_null()).then_some(()), name)?;
    if !pointer.is_aligned() {
        let message = format!("`{name}` is not aligned to {} bytes", align_of::<T>());
        return Err(Failure::new(VastmapStatus::BadPointer, message));
    }
    Ok(())
}
