//! What there is to know about a domain itself.

use crate::tables::{self, CODES, LABELS, LAYOUTS, Layout, item};
use crate::{Number, ParseError, Status};
use core::ffi::c_char;

include!(concat!(env!("OUT_DIR"), "/domain.rs"));

impl Domain {
    /// The short identifier, such as `cl`.
    pub const fn id(self) -> &'static str {
        self.layout().id.of(LABELS)
    }

    /// The API's name, such as `OpenCL`.
    pub const fn title(self) -> &'static str {
        self.layout().title.of(LABELS)
    }

    /// The vendor's release whose codes the domain holds.
    pub const fn release(self) -> &'static str {
        self.layout().release.of(LABELS)
    }

    /// Everyday names besides the id, such as `opencl`.
    pub const fn synonyms(self) -> &'static [&'static str] {
        tables::synonyms(self)
    }

    /// Every known status: up from 0, then down from -1.
    pub fn codes(self) -> impl ExactSizeIterator<Item = Status> + DoubleEndedIterator + Clone {
        (0..self.layout().codes as usize).map(move |index| self.listed(index))
    }

    /// The status at this place in [`codes`](Self::codes).
    pub const fn code_at(self, index: usize) -> Option<Status> {
        if index < self.layout().codes as usize { Some(self.listed(index)) } else { None }
    }

    /// The status with this exact name or alias in this domain, today's if there are two.
    pub fn find(self, name: &str) -> Option<Status> {
        let current = Status::from_name(name).filter(|status| status.domain() == self);
        current.or_else(|| self.codes().find(|status| status.names().any(|own| own == name)))
    }

    const fn listed(self, index: usize) -> Status {
        Status::new(self, *item(&CODES, self.layout().first_entry as usize + 1 + index))
    }

    #[inline(always)]
    pub(crate) const fn layout(self) -> &'static Layout {
        &LAYOUTS[self as usize]
    }

    #[inline]
    pub(crate) const fn number(self, code: i32) -> Number {
        if self.layout().hex { Number::hex(code) } else { Number::decimal(code) }
    }

    /// [`Status::name`] as a C string. With a constant `self`, it links only that domain's names.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn c_name(self, code: i32) -> *const c_char {
        tables::names(self).c_string(code)
    }

    /// [`Status::message`] as a C string, linked like [`c_name`](Self::c_name).
    #[doc(hidden)]
    #[inline(always)]
    pub const fn c_message(self, code: i32) -> *const c_char {
        tables::messages(self).c_string(code)
    }
}

impl core::fmt::Display for Domain {
    /// Writes the id.
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.pad(self.id())
    }
}

impl core::str::FromStr for Domain {
    type Err = ParseError;

    /// Takes an id, title or synonym, whatever its letter case and separators.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        fn letters(text: &str) -> impl Iterator<Item = u8> {
            text.bytes().filter(|b| !b" -_".contains(b)).map(|b| b.to_ascii_lowercase())
        }
        let is_called = |domain: &Self| {
            let labels = [domain.id(), domain.title()];
            labels.iter().chain(domain.synonyms()).any(|label| letters(label).eq(letters(text)))
        };
        Self::ALL.iter().copied().find(is_called).ok_or(ParseError::Domain)
    }
}
