//! Skips the lines that show no sign of a status, which in most logs is nearly all of them.

use aho_corasick::{AhoCorasick, MatchKind};
use std::sync::LazyLock;

/// A line is read only if it has one of these. Many lack a first letter, to match both its cases.
///
/// The search is fast only while there are at most 64, of at least three bytes each. Their order
/// decides which share a SIMD bucket, so run the benchmark after any change.
#[rustfmt::skip]
const CUES: &[&str] = &[
    // The shortest: "error" in its forms, two prefixes of names, and the end of a call.
    "ERR", "err", "Err", "CL_", "VK_", "() ", "): ", ": -",
    // Other words that introduce a status or a complaint.
    "fail", "Fail", "FAIL", "tatus", "TATUS", "eturn", " code", "Code", "esult", "xcept", "atal",
    "ould", "nnot", "nable t", "ssert", "ret:", "ret=",
    // A call and its result.
    " = -", " = 0x", " -> ", "nqueue", " in cu",
    // Names and messages that have none of the above.
    "FFT_", "U_FILE", "ZE_R", "ncclI", "ncclT", "PARSE_", "nvalid", "llegal", "f memory",
    "kernel im", "launch", "river", " lost", "capab", "captur", "upported", "ymbol not", "not yet",
    "GPUs are",
];

/// The first place in `text` whose line is worth reading.
pub fn first_cue(text: &[u8]) -> Option<usize> {
    static SEARCH: LazyLock<AhoCorasick> = LazyLock::new(|| {
        let search = AhoCorasick::builder().match_kind(MatchKind::LeftmostFirst).build(CUES);
        search.expect("the cues are few and short")
    });
    SEARCH.find_iter(text).find(|cue| !is_measurement(&text[cue.end()..])).map(|cue| cue.start())
}

/// Whether the word that a cue is in goes on to a fraction, as in `val_error=0.25` or `loss: -0.5`.
fn is_measurement(after_cue: &[u8]) -> bool {
    fn skip(text: &[u8], most: usize, wanted: impl Fn(&u8) -> bool) -> &[u8] {
        &text[text.iter().take(most).take_while(|byte| wanted(byte)).count()..]
    }
    let after_word = skip(after_cue, 16, |byte| byte.is_ascii_lowercase() || *byte == b'_');
    let value = skip(after_word, 4, |byte| b"=: '\"-".contains(byte));
    value.first().is_some_and(u8::is_ascii_digit)
        && matches!(skip(value, 8, u8::is_ascii_digit), [b'.', b'0'..=b'9', ..])
}
