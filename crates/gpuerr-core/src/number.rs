//! Writes a code's number without `core::fmt`, which would add 6 KB to the C library.

use core::fmt;

const OPEN: &[u8; 2] = b" (";
const CLOSE: &[u8; 3] = b"): ";
const CAPACITY: usize = OPEN.len() + "-2147483648".len() + CLOSE.len();

/// A code as its vendor writes it: `-5`, or `0x1008` for Level Zero and HSA.
#[derive(Clone, Copy)]
pub struct Number {
    /// Filled from the end, with the punctuation of the format text around the digits.
    bytes: [u8; CAPACITY],
    start: usize,
}

impl Number {
    /// The code in signed decimal.
    #[doc(hidden)]
    #[inline]
    pub const fn decimal(code: i32) -> Self {
        Self::write::<10>(if code < 0 { b"-" } else { b"" }, code.unsigned_abs())
    }

    #[inline]
    pub(crate) const fn hex(code: i32) -> Self {
        Self::write::<16>(b"0x", code as u32)
    }

    #[inline(always)]
    const fn write<const RADIX: u32>(prefix: &[u8], mut value: u32) -> Self {
        let mut number = Self { bytes: [0; CAPACITY], start: CAPACITY };
        number.prepend(CLOSE);
        loop {
            number.prepend(&[b"0123456789abcdef"[(value % RADIX) as usize]]);
            value /= RADIX;
            if value == 0 {
                break;
            }
        }
        number.prepend(prefix);
        number.prepend(OPEN);
        number
    }

    #[inline(always)]
    const fn prepend(&mut self, mut text: &[u8]) {
        while let [rest @ .., last] = text {
            // The remainder changes nothing, but spares the check that could panic.
            self.start = self.start.wrapping_sub(1) % CAPACITY;
            self.bytes[self.start] = *last;
            text = rest;
        }
    }

    /// What stands between the name and the message in the format text: `" (-5): "`.
    #[doc(hidden)]
    #[inline]
    pub fn separator_bytes(&self) -> &[u8] {
        self.bytes.get(self.start..).unwrap_or_default()
    }

    pub(crate) fn separator(&self) -> &str {
        core::str::from_utf8(self.separator_bytes()).unwrap_or_default()
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let separator = self.separator();
        f.pad(&separator[OPEN.len()..separator.len() - CLOSE.len()])
    }
}

impl fmt::Debug for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
