//! The catalog of GPU status codes and all look-up logic. Use it through the `gpuerr` crate.
//!
//! The C library relies on one promise beyond the types: a NUL byte follows every name, message,
//! hint, id, title and release, and every kind's name.

#![no_std]
#![forbid(unsafe_code)]

mod domain;
mod flags;
mod hash;
mod kind;
mod number;
mod status;
mod tables;

pub use domain::Domain;
pub use flags::Flags;
pub use kind::Kind;
pub use number::Number;
pub use status::Status;

include!(concat!(env!("OUT_DIR"), "/for_each_domain.rs"));

/// The text names nothing in the catalog.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseError {
    /// No domain is called that.
    Domain,
    /// No status has that name.
    Name,
}

impl core::fmt::Display for ParseError {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.write_str(match self {
            Self::Domain => "no GPU API is called that",
            Self::Name => "no GPU status has that name",
        })
    }
}

impl core::error::Error for ParseError {}
