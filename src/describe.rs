//! Exports that answer one question about a status.

use crate::{UNKNOWN, UNKNOWN_DOMAIN_MESSAGE, c_string, gpuerr_domain, gpuerr_kind};
use crate::{status, store};
use core::ffi::{CStr, c_char};
use gpuerr_core::{Flags, Kind, Status};

/// gpuerr_string returns what happened, like strerror: lower case, no full
/// stop, at most 100 characters. For an unknown code or domain it returns a
/// message that says so.
#[unsafe(no_mangle)]
pub extern "C" fn gpuerr_string(domain: gpuerr_domain, code: i32) -> *const c_char {
    c_string(status(domain, code).map_or(UNKNOWN_DOMAIN_MESSAGE, Status::message))
}

/// gpuerr_name returns the vendor's symbol, such as "CL_OUT_OF_RESOURCES", or
/// "unknown" for an unknown code or domain.
#[unsafe(no_mangle)]
pub extern "C" fn gpuerr_name(domain: gpuerr_domain, code: i32) -> *const c_char {
    c_string(status(domain, code).map_or(UNKNOWN, Status::name))
}

/// gpuerr_hint returns one to three sentences on the likeliest cause and what to
/// check. It returns "" where there is no hint, and for an unknown code or
/// domain.
#[unsafe(no_mangle)]
pub extern "C" fn gpuerr_hint(domain: gpuerr_domain, code: i32) -> *const c_char {
    status(domain, code).map_or(c"".as_ptr(), Status::c_hint)
}

/// gpuerr_is_known returns whether the catalog has the code. It returns false
/// for an unknown domain.
#[unsafe(no_mangle)]
pub extern "C" fn gpuerr_is_known(domain: gpuerr_domain, code: i32) -> bool {
    status(domain, code).is_some_and(Status::is_known)
}

/// gpuerr_is_error returns false for success and for statuses that report no
/// failure, such as CUDA_ERROR_NOT_READY and VK_SUBOPTIMAL_KHR. An unknown code
/// is an error, unless it is a positive Vulkan status. In an unknown domain
/// every code but 0 is an error.
///
/// Only code 0 means that the call has written its results.
#[unsafe(no_mangle)]
pub extern "C" fn gpuerr_is_error(domain: gpuerr_domain, code: i32) -> bool {
    status(domain, code).map_or(code != 0, Status::is_error)
}

/// gpuerr_kind_of returns the code's portable class. It returns
/// GPUERR_KIND_UNKNOWN for an unknown code or domain, unless the API defines
/// more: an unknown cuDNN 9 code has the kind of its thousand, and an unknown
/// positive Vulkan status is GPUERR_KIND_NOTICE.
#[unsafe(no_mangle)]
pub extern "C" fn gpuerr_kind_of(domain: gpuerr_domain, code: i32) -> gpuerr_kind {
    status(domain, code).map_or(Kind::Unknown, Status::kind) as gpuerr_kind
}

/// gpuerr_flags returns the code's GPUERR_FLAG_* bits. An unknown error, in any
/// domain, has GPUERR_FLAG_CONTEXT_MAYBE_LOST and nothing else. With neither
/// CONTEXT flag, the status does not kill the context.
#[unsafe(no_mangle)]
pub extern "C" fn gpuerr_flags(domain: gpuerr_domain, code: i32) -> u32 {
    let in_unknown_domain = if code == 0 { Flags::NONE } else { Flags::CONTEXT_MAYBE_LOST };
    status(domain, code).map_or(in_unknown_domain, Status::flags).bits()
}

/// gpuerr_from_name finds the status with exactly this name or alias, stores its
/// domain and code, and returns true. A name that was renumbered gives today's
/// value. For an unknown or NULL name it returns false and stores nothing.
/// domain and code may each be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gpuerr_from_name(
    name: *const c_char,
    domain: *mut gpuerr_domain,
    code: *mut i32,
) -> bool {
    if name.is_null() {
        return false;
    }
    // SAFETY: a name that is not null is a C string.
    let name = unsafe { CStr::from_ptr(name) };
    let Some(found) = Status::from_name(name.to_bytes()) else {
        return false;
    };
    // SAFETY: each pointer is null or points to the caller's variable.
    unsafe {
        store(domain, found.domain() as gpuerr_domain);
        store(code, found.code());
    }
    true
}
