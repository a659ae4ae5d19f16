//! Finds the GPU statuses in one line of a log.
//!
//! A status shows as a symbolic name, as a message or as a number, and is trusted in that order. A
//! wrong reading is worse than none, so each rule needs positive evidence.

mod apis;
mod candidates;
mod cues;
mod line;
mod messages;
mod names;
mod numbers;
mod numerals;
mod phrases;
mod places;
mod tokens;
mod words;

pub use cues::first_cue;

use gpuerr::{Domain, Status};
use line::Line;
use regex::bytes::{Captures, Regex};
use std::borrow::Cow;
use std::sync::LazyLock;

/// Longer text is read in parts of this size, which bounds memory and keeps time linear.
const LONGEST_PART: usize = 4096;

/// A status on a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// The likeliest reading.
    pub status: Status,
    /// Other domains' readings that fit the line too.
    pub alternatives: Vec<Status>,
}

impl Finding {
    /// The first of the readings, with the rest as alternatives.
    fn of(readings: impl IntoIterator<Item = Status>) -> Option<Self> {
        let mut readings = readings.into_iter();
        Some(Self { status: readings.next()?, alternatives: readings.collect() })
    }
}

/// Reports each status on one line, other than success. `default_domain` is for lines that name
/// no API.
pub fn statuses(line: &[u8], default_domain: Option<Domain>, mut report: impl FnMut(Finding)) {
    let text = plain_text(line);
    let mut rest = &*text;
    while !rest.is_empty() {
        let (part, after) = rest.split_at(end_of_part(rest));
        read_part(&Line::new(part, default_domain)).into_iter().for_each(&mut report);
        rest = after;
    }
}

fn end_of_part(text: &str) -> usize {
    if text.len() <= LONGEST_PART {
        return text.len();
    }
    let limit = (0..=LONGEST_PART).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
    let start = &text[..limit];
    let gap = start.rfind(' ').or_else(|| start.rfind([',', ';', '"']));
    gap.filter(|&at| at > LONGEST_PART / 2).unwrap_or(limit)
}

fn read_part(line: &Line) -> Vec<Finding> {
    if line.quotes_source_code {
        return Vec::new();
    }
    let mut in_words = names::find(line);
    if in_words.is_empty() {
        in_words.extend(messages::find(line));
    }
    if in_words.is_empty() {
        return numbers::find(line);
    }
    // Programs also print "unknown error" for a number that they cannot name.
    if in_words.iter().all(is_catch_all) {
        let by_number = numbers::find(line);
        if by_number.iter().any(|finding| !is_catch_all(finding) && finding.status.code() != 1) {
            return by_number;
        }
    }
    in_words.into_iter().map(|finding| numbers::with_old_number(finding, line)).collect()
}

fn is_catch_all(finding: &Finding) -> bool {
    ["UNKNOWN", "Unknown"].iter().any(|ending| finding.status.name().ends_with(ending))
}

/// The line without colour escapes and invalid UTF-8, with ASCII minus signs, and with a space for
/// each `\n` that JSON or a quoted string has spelled out.
pub(crate) fn plain_text(line: &[u8]) -> Cow<'_, str> {
    static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
        let escape = r"(?:\x1b|\\u001b|\\x1b|\\033)(?:\[[0-?]*[ -/]*[@-~]|\(B)";
        Regex::new(&format!(r"(?-u){escape}|\\n|\xe2\x88\x92")).expect("the pattern is valid")
    });
    if memchr::memchr3(0x1b, b'\\', 0xe2, line).is_none()
        && let Ok(text) = str::from_utf8(line)
    {
        return text.into();
    }
    let plain = MARKUP.replace_all(line, |found: &Captures| match &found[0] {
        br"\n" => " ",
        [0xe2, ..] => "-",
        _ => "",
    });
    String::from_utf8_lossy(&plain).into_owned().into()
}
