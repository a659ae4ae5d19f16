//! Seeded properties of the log stream and the code parser.

mod invariants;

use gpuerr_cli::typed::{self, Word};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Real lines, line ends, escapes and arbitrary bytes, in any order.
fn log() -> impl Strategy<Value = Vec<u8>> {
    let lines = include_str!("lines.tsv").lines().filter_map(|row| Some(row.split_once('\t')?.1));
    let words = lines.clone().flat_map(|line| line.split_inclusive(' '));
    let marks = ["\n", "\n", "\r", "\r\n", "\x1b[31m", "\\n", "\u{2212}", "\u{e9}"];
    let piece = prop_oneof![
        prop::sample::select(lines.collect::<Vec<_>>()).prop_map(Vec::from),
        prop::sample::select(words.collect::<Vec<_>>()).prop_map(Vec::from),
        prop::sample::select(marks.to_vec()).prop_map(Vec::from),
        prop::collection::vec(any::<u8>(), 0..4),
    ];
    prop::collection::vec(piece, 0..24).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(1000) })]

    #[test]
    fn removing_the_notes_gives_back_the_input(log in log()) {
        invariants::notes_are_the_only_change(&log);
    }

    #[test]
    fn chunk_boundaries_change_nothing(log in log(), size in 1..40usize) {
        invariants::chunk_size_changes_nothing(&log, size);
    }

    #[test]
    fn every_spelling_of_a_code_reads_back(bits: i32, shift in 0..32u32) {
        let code = bits >> shift;
        for text in [code.to_string(), format!("{code:#x}"), format!("{code:#X}"), format!("({})", code as u32)] {
            prop_assert_eq!(typed::words(&[text]), [Word::Code(code)]);
        }
    }
}
