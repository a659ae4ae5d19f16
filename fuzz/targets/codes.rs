//! The parser of typed codes never panics, and agrees with Rust's on plain decimal.
#![no_main]

use gpuerr_cli::typed::{self, Word};

libfuzzer_sys::fuzz_target!(|text: String| {
    let words = typed::words(std::slice::from_ref(&text));
    // Eight digits may be one of Level Zero's codes in hex.
    if let Ok(code) = text.parse::<i32>()
        && text.trim_start_matches(['+', '-']).len() != 8
    {
        assert_eq!(words, [Word::Code(code)]);
    }
});
