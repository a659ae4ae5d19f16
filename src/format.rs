//! Exports that write a whole status, or ask the vendor first.

use crate::describe::gpuerr_string;
use crate::{UNKNOWN, UNKNOWN_DOMAIN_MESSAGE, gpuerr_domain, status};
use core::ffi::{CStr, c_char};
use core::ptr;
use gpuerr_core::{Number, Status};

/// A buffer of this size holds any text of gpuerr_format, with its NUL.
pub const GPUERR_FORMAT_MAX: usize = 256;

/// A vendor's look-up, such as cuGetErrorString or hsa_status_string: it stores
/// a string in *text and returns 0. Convert one with GPUERR_LOOKUP.
pub type gpuerr_lookup_fn =
    Option<unsafe extern "C" fn(code: i32, text: *mut *const c_char) -> i32>;

/// gpuerr_format writes "NAME (number): message" into the caller's buffer. The
/// number is signed decimal, but hex for Level Zero and HSA. For an unknown code
/// or domain the name is "unknown", and the number is still there.
///
/// The rules are snprintf's: at most size bytes are written, the last of them a
/// NUL, and the result is the length of the whole text, so a result of size or
/// more means that it was cut short. If size is 0 or buf is NULL, nothing is
/// written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gpuerr_format(
    buf: *mut c_char,
    size: usize,
    domain: gpuerr_domain,
    code: i32,
) -> usize {
    let message = status(domain, code).map_or(UNKNOWN_DOMAIN_MESSAGE, Status::message);
    // SAFETY: the caller's promise about buf and size is passed on.
    unsafe { write(buf, size, domain, code, message.as_bytes()) }
}

/// gpuerr_string_via returns the vendor's own words for the code. It returns
/// gpuerr_string's instead if vendor is NULL, fails, or stores nothing, NULL or
/// "". A vendor's string belongs to the vendor's library and lives as long as
/// that is loaded; the call is only as thread- and signal-safe as vendor is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gpuerr_string_via(
    domain: gpuerr_domain,
    code: i32,
    vendor: gpuerr_lookup_fn,
) -> *const c_char {
    let mut text = ptr::null();
    // SAFETY: vendor has the documented signature, and what it stores on success is a C string.
    let answered = vendor.is_some_and(|vendor| unsafe {
        vendor(code, &mut text) == 0 && !text.is_null() && *text != 0
    });
    if answered { text } else { gpuerr_string(domain, code) }
}

/// gpuerr_format_via is gpuerr_format with the message of gpuerr_string_via. A
/// vendor's message has no length limit, so the text may not fit in
/// GPUERR_FORMAT_MAX bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gpuerr_format_via(
    buf: *mut c_char,
    size: usize,
    domain: gpuerr_domain,
    code: i32,
    vendor: gpuerr_lookup_fn,
) -> usize {
    // SAFETY: the caller's promises are passed on, and gpuerr_string_via returns a C string.
    unsafe {
        let message = CStr::from_ptr(gpuerr_string_via(domain, code, vendor));
        write(buf, size, domain, code, message.to_bytes())
    }
}

/// # Safety
/// `buf` is null, or valid for writes of `size` bytes that do not overlap `message`.
#[inline(always)]
unsafe fn write(
    buf: *mut c_char,
    size: usize,
    domain: gpuerr_domain,
    code: i32,
    message: &[u8],
) -> usize {
    let (name, number) = match status(domain, code) {
        Some(status) => (status.name(), status.number()),
        None => (UNKNOWN, Number::decimal(code)),
    };
    let pieces = [name.as_bytes(), number.separator_bytes(), message];
    if !buf.is_null() && size != 0 {
        let mut written = 0;
        for piece in pieces {
            let count = piece.len().min(size - 1 - written);
            // SAFETY: written + count is less than size. No slice is made of buf, because it may
            // be uninitialized and size may overstate it, as snprintf allows.
            unsafe { ptr::copy_nonoverlapping(piece.as_ptr(), buf.add(written).cast(), count) };
            written += count;
        }
        // SAFETY: written is less than size.
        unsafe { buf.add(written).write(0) };
    }
    pieces.iter().map(|piece| piece.len()).sum()
}
