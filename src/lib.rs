//! The C boundary of gpuerr. The comments on the exports become the manual in `gpuerr.h`.

#![no_std]
#![allow(non_camel_case_types)]
// The comments are written for C, and state each function's pointer rules in their own way.
#![allow(clippy::missing_safety_doc)]

// Debug and test builds unwind, which needs std. Release builds abort and link none of it.
#[cfg(panic = "unwind")]
extern crate std;

mod describe;
pub mod format;
mod list;
mod per_domain;

use core::ffi::c_char;
use gpuerr_core::{Domain, Status};

/// One API's numbering: a GPUERR_DOMAIN_* value.
pub type gpuerr_domain = i32;

/// A portable class of status: a GPUERR_KIND_* value.
pub type gpuerr_kind = i32;

const UNKNOWN: &str = with_nul("unknown\0");
const UNKNOWN_DOMAIN_MESSAGE: &str = with_nul("status code of an unknown domain\0");

/// Leaves the NUL just past the end, where the catalog's strings have theirs.
const fn with_nul(text: &'static str) -> &'static str {
    text.split_at(text.len() - 1).0
}

/// `text` must come from the catalog or from `with_nul`.
fn c_string(text: &'static str) -> *const c_char {
    text.as_ptr().cast()
}

fn status(domain: gpuerr_domain, code: i32) -> Option<Status> {
    Domain::from_number(domain).map(|domain| Status::new(domain, code))
}

/// Stores an optional result.
///
/// # Safety
/// `out` is null or valid for a write.
unsafe fn store<T>(out: *mut T, value: T) {
    if !out.is_null() {
        // SAFETY: the caller promises that a pointer that is not null can be written.
        unsafe { out.write(value) }
    }
}

// The language requires a handler. No path leads here, and a test checks that it is not linked.
#[cfg(panic = "abort")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    unsafe extern "C" {
        safe fn abort() -> !;
    }
    abort()
}
