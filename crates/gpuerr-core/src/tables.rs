//! The packed catalog.
//!
//! No table holds a pointer, since each pointer would cost the C library a relocation. Each domain
//! has its own names and messages, so that a linker can drop what a program never asks for. The
//! other facts are in arrays that all domains share.
//!
//! A code hashes to a slot. Slot 0, every empty slot, and entry 0 of each domain in `CODES` and
//! `FACTS` are for unknown codes, so a miss needs no branch.

use crate::hash::CodeHash;
use crate::{Domain, Flags, Kind};
use core::ffi::c_char;

/// Defines the look-ups of one domain. They stay out of line so that `dispatch!` compiles to a
/// jump table, which needs no relocations, and not to a table of pointers.
macro_rules! domain_functions {
    () => {
        #[inline(never)]
        pub const fn name(code: i32) -> &'static str {
            NAMES.get(code)
        }

        #[inline(never)]
        pub const fn message(code: i32) -> &'static str {
            MESSAGES.get(code)
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/tables.rs"));

/// Where a domain's part of the shared arrays begins, and how it is labelled.
#[repr(align(32))] // Indexing is then one shift.
pub struct Layout {
    pub hash: CodeHash,
    pub first_slot: u16,
    pub first_entry: u16,
    pub codes: u16,
    pub hex: bool,
    pub id: Span,
    pub title: Span,
    pub release: Span,
}

pub struct Facts {
    pub hint: Span,
    pub kind: Kind,
    pub flags: Flags,
}

/// One name of a status: the name that is shown if `nth` is 0, else an alias.
#[derive(Clone, Copy)]
pub struct NameSlot {
    pub domain: Domain,
    pub entry: u16,
    pub nth: u8,
}

pub struct Alias {
    pub status: crate::Status,
    pub name: Span,
}

/// The names or the messages of one domain.
#[derive(Clone, Copy)]
pub struct Column {
    hash: CodeHash,
    slot_codes: &'static [i32],
    slot_starts: &'static [u16],
    slot_lens: &'static [u8],
    text: &'static str,
}

impl Column {
    #[inline(always)]
    const fn span(self, code: i32) -> Span {
        let slot = self.hash.slot(code);
        let slot = or_zero(*item(self.slot_codes, slot) == code, slot);
        Span { start: *item(self.slot_starts, slot), len: *item(self.slot_lens, slot) as u16 }
    }

    #[inline(always)]
    const fn get(self, code: i32) -> &'static str {
        self.span(code).of(self.text)
    }

    #[inline(always)]
    pub const fn c_string(self, code: i32) -> *const c_char {
        self.span(code).c_string(self.text)
    }
}

/// A string inside a larger one, where a NUL follows it.
#[derive(Clone, Copy)]
pub struct Span {
    start: u16,
    len: u16,
}

impl Span {
    #[inline(always)]
    pub const fn c_string(self, text: &'static str) -> *const c_char {
        text.as_ptr().wrapping_add(self.start as usize).cast()
    }

    #[inline(always)]
    pub const fn of(self, text: &'static str) -> &'static str {
        if let Some((_, rest)) = text.split_at_checked(self.start as usize)
            && let Some((string, _)) = rest.split_at_checked(self.len as usize)
        {
            return string;
        }
        // Never reached, but a panic would bring its machinery into the C library.
        "\0".split_at(0).0
    }
}

/// `value` if `keep`, else 0, with no branch.
#[inline(always)]
pub const fn or_zero(keep: bool, value: usize) -> usize {
    value & (keep as usize).wrapping_neg()
}

/// `items[index]`, with neither a branch nor a panic.
#[inline(always)]
pub const fn item<T>(items: &[T], index: usize) -> &T {
    &items[if index < items.len() { index } else { items.len() - 1 }]
}

#[inline(always)]
pub const fn name(domain: Domain, code: i32) -> &'static str {
    dispatch!(domain, name(code))
}

#[inline(always)]
pub const fn message(domain: Domain, code: i32) -> &'static str {
    dispatch!(domain, message(code))
}

#[inline(always)]
pub const fn names(domain: Domain) -> Column {
    dispatch!(domain, NAMES)
}

#[inline(always)]
pub const fn messages(domain: Domain) -> Column {
    dispatch!(domain, MESSAGES)
}

pub const fn synonyms(domain: Domain) -> &'static [&'static str] {
    dispatch!(domain, SYNONYMS)
}
