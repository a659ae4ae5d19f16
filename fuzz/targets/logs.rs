//! The log scanner never panics, and keeps its invariants.
#![no_main]

#[path = "../../crates/gpuerr-cli/tests/invariants/mod.rs"]
mod invariants;

libfuzzer_sys::fuzz_target!(|log: &[u8]| {
    invariants::notes_are_the_only_change(log);
    invariants::chunk_size_changes_nothing(log, 1 + log.len() % 23);
});
