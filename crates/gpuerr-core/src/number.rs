//! Writes a code's number without `core::fmt`, which would add 6 KB to the C library.

use core::fmt;

const OPEN: &[u8] = b" (";
const CLOSE: &[u8] = b"): ";

/// A code as its vendor writes it: `-5`, or `0x1008` for Level Zero and HSA.
#[derive(Clone, Copy)]
pub struct Number {
    /// The digits with the format text's punctuation around them. `" (-2147483648): "` just fits.
    bytes: [u8; 16],
    len: usize,
}

/// Text that grows at its front, in a register.
struct Backwards(u128, usize);

impl Backwards {
    #[inline(always)]
    const fn after(mut self, mut front: &[u8]) -> Self {
        while let [rest @ .., last] = front {
            self = Self(self.0 << 8 | *last as u128, self.1 + 1);
            front = rest;
        }
        self
    }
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
        let mut text = Backwards(0, 0).after(CLOSE);
        loop {
            text = text.after(&[b"0123456789abcdef"[(value % RADIX) as usize]]);
            value /= RADIX;
            if value == 0 {
                break;
            }
        }
        let Backwards(bits, len) = text.after(prefix).after(OPEN);
        Self { bytes: bits.to_le_bytes(), len }
    }

    /// What stands between the name and the message in the format text: `" (-5): "`.
    #[doc(hidden)]
    #[inline]
    pub fn separator_bytes(&self) -> &[u8] {
        self.bytes.get(..self.len).unwrap_or_default()
    }

    pub(crate) fn separator(&self) -> &str {
        core::str::from_utf8(self.separator_bytes()).unwrap_or_default()
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.separator()[OPEN.len()..self.len - CLOSE.len()])
    }
}

impl fmt::Debug for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
