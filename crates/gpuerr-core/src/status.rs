//! Looks up one code of one domain.

use crate::hash::name_hash;
use crate::tables::{self, ALIASES, CODES, Facts, HINTS, LABELS, NAME_SLOTS, item};
use crate::tables::{FACTS, SLOT_ENTRIES};
use crate::{Domain, Flags, Kind, Number, ParseError};
use core::fmt;

/// A status code together with the domain that gives it meaning. Every `i32` is a valid code.
///
/// `Display` writes `NAME (number): message`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Status {
    domain: Domain,
    code: i32,
}

impl Status {
    /// The status `code` of `domain`, known or not.
    #[inline]
    pub const fn new(domain: Domain, code: i32) -> Self {
        Self { domain, code }
    }

    /// The status with this exact name or alias. A renumbered name gives today's value.
    pub fn from_name(name: impl AsRef<[u8]>) -> Option<Self> {
        let name = name.as_ref();
        let mut at = name_hash(name);
        loop {
            let slot = NAME_SLOTS[at % NAME_SLOTS.len()]?;
            let status = Self::new(slot.domain, *item(&CODES, slot.entry as usize));
            if status.nth_name(slot.nth as usize).is_some_and(|own| equal(own.as_bytes(), name)) {
                return Some(status);
            }
            at += 1;
        }
    }

    /// The API that returned the code.
    #[inline]
    pub const fn domain(self) -> Domain {
        self.domain
    }

    /// The code as the API returned it.
    #[inline]
    pub const fn code(self) -> i32 {
        self.code
    }

    /// The code as the vendor writes it.
    #[inline]
    pub const fn number(self) -> Number {
        self.domain.number(self.code)
    }

    /// Whether the catalog has this code.
    #[inline]
    pub const fn is_known(self) -> bool {
        self.entry() != 0
    }

    /// The vendor's symbol, or `"unknown"`.
    #[inline]
    pub const fn name(self) -> &'static str {
        tables::name(self.domain, self.code)
    }

    /// The name and then its aliases, or nothing for an unknown code.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        (0..).map_while(move |nth| self.nth_name(nth))
    }

    /// The item at this place in [`names`](Self::names).
    pub fn nth_name(self, nth: usize) -> Option<&'static str> {
        match nth.checked_sub(1) {
            None => self.is_known().then(|| self.name()),
            Some(index) => {
                let alias = ALIASES.iter().filter(|alias| alias.status == self).nth(index)?;
                Some(alias.name.of(LABELS))
            }
        }
    }

    /// What happened, in lower case and with no full stop.
    #[inline]
    pub const fn message(self) -> &'static str {
        tables::message(self.domain, self.code)
    }

    /// The likeliest cause and what to check, or `""` where there is nothing sure to say.
    #[inline]
    pub const fn hint(self) -> &'static str {
        self.facts().hint.of(HINTS)
    }

    /// [`hint`](Self::hint) as a C string, which takes no branch to find.
    #[doc(hidden)]
    #[inline]
    pub const fn c_hint(self) -> *const core::ffi::c_char {
        self.facts().hint.c_string(HINTS)
    }

    /// The portable class. An unknown code is [`Kind::Unknown`] unless the API defines more.
    #[inline]
    pub const fn kind(self) -> Kind {
        match (self.facts().kind, self.domain) {
            (Kind::Unknown, _) if self.is_vulkan_success() => Kind::Notice,
            // Each thousand of cuDNN 9 is a category, and its first code stands for it.
            (Kind::Unknown, Domain::Cudnn) if self.code >= 1000 => {
                Self::new(Domain::Cudnn, self.code / 1000 * 1000).facts().kind
            }
            (kind, _) => kind,
        }
    }

    /// Whether work can go on, and more. An unknown error may have lost the context.
    #[inline]
    pub const fn flags(self) -> Flags {
        if !self.is_known() && self.is_vulkan_success() { Flags::NONE } else { self.facts().flags }
    }

    /// False for success, and for statuses such as "not ready" that report no failure.
    #[inline]
    pub const fn is_error(self) -> bool {
        let harmless = matches!(self.facts().kind, Kind::Success | Kind::Notice | Kind::NotReady);
        !(harmless | self.is_vulkan_success())
    }

    /// `Ok` for success only: a call that was "not ready" has not written its result.
    #[inline]
    pub const fn to_result(self) -> Result<(), Self> {
        if self.code == 0 { Ok(()) } else { Err(self) }
    }

    /// Vulkan defines every positive status as no error, future ones included.
    #[inline(always)]
    const fn is_vulkan_success(self) -> bool {
        matches!(self.domain, Domain::Vk) & (self.code > 0)
    }

    /// The code's place among its domain's entries, or 0 if it is unknown.
    #[inline(always)]
    const fn entry(self) -> usize {
        let layout = self.domain.layout();
        let slot = layout.first_slot as usize + layout.hash.slot(self.code);
        let entry = *item(&SLOT_ENTRIES, slot) as usize;
        tables::or_zero(*item(&CODES, layout.first_entry as usize + entry) == self.code, entry)
    }

    #[inline(always)]
    const fn facts(self) -> &'static Facts {
        item(&FACTS, self.domain.layout().first_entry as usize + self.entry())
    }
}

/// `a == b`, which would compile to `bcmp`, a function that ISO C does not have.
fn equal(a: &[u8], b: &[u8]) -> bool {
    a.len() == b.len() && a.iter().zip(b).fold(0, |differing, (a, b)| differing | (a ^ b)) == 0
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())?;
        f.write_str(self.number().separator())?;
        f.write_str(self.message())
    }
}

impl fmt::Debug for Status {
    /// Writes the name, with the domain and number where the name alone does not identify them.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name() {
            name if Self::from_name(name) == Some(*self) => f.write_str(name),
            name => write!(f, "{name} ({} {})", self.domain, self.number()),
        }
    }
}

impl core::error::Error for Status {}

impl core::str::FromStr for Status {
    type Err = ParseError;

    /// See [`Status::from_name`].
    fn from_str(name: &str) -> Result<Self, ParseError> {
        Self::from_name(name).ok_or(ParseError::Name)
    }
}
