//! Exports `gpuerr_<id>_string` and `gpuerr_<id>_name` for each domain.
//!
//! cbindgen does not expand macros, so `cargo xtask generate` writes their declarations.

use core::ffi::c_char;
use gpuerr_core::Domain;

macro_rules! export {
    ($variant:ident $newtype:ident $id:literal $($title_and_rows:tt)*) => {
        const _: () = {
            #[unsafe(export_name = concat!("gpuerr_", $id, "_string"))]
            extern "C" fn string(code: i32) -> *const c_char {
                Domain::$variant.c_message(code)
            }

            #[unsafe(export_name = concat!("gpuerr_", $id, "_name"))]
            extern "C" fn name(code: i32) -> *const c_char {
                Domain::$variant.c_name(code)
            }
        };
    };
}

gpuerr_core::for_each_domain!(export);
