//! Look-ups for `lookups.cpp` to time. Each returns a whole `&str`, as Rust callers get.

use gpuerr::{ClStatus, Domain, Status};

#[repr(C)]
struct Text(*const u8, usize);

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        Self(text.as_ptr(), text.len())
    }
}

#[unsafe(no_mangle)]
extern "C" fn cl3_error_text(code: i32) -> Text {
    cl3::error_codes::error_text(code).into()
}

#[unsafe(no_mangle)]
extern "C" fn rust_cl_name(code: i32) -> Text {
    ClStatus(code).name().into()
}

#[unsafe(no_mangle)]
extern "C" fn rust_message(domain: i32, code: i32) -> Text {
    Domain::from_number(domain).map_or("", |domain| Status::new(domain, code).message()).into()
}
