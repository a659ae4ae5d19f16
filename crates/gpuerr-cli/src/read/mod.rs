//! Finds the GPU statuses in one line of a log.
//!
//! A status shows as a symbolic name, as a message or as a number, and is trusted in that order. A
//! wrong reading is worse than none, so each rule needs positive evidence.

mod apis;
mod line;
mod messages;
mod names;
mod numbers;
mod words;

use aho_corasick::packed;
use gpuerr::{Domain, Status};
use line::Line;
use regex::bytes::Regex;
use std::borrow::Cow;
use std::sync::LazyLock;

/// Longer text is read in parts of this size, which bounds memory and keeps time linear.
const LONGEST_PART: usize = 4096;

/// Every line with a status has one of these in it. Most lack a first letter, so as to match both
/// of its cases. Few and long ones keep the search fast.
#[rustfmt::skip]
const CUES: &[&str] = &[
    "rror", "RROR", "err:", "err=", "err ", "Err:", "Err ", "ERR:", "ERR ", "ERR]", "ERR_", "errc", "errC",
    "fail", "Fail", "FAIL", "tatus", "TATUS", "eturn", "code", "Code", "esult", "ESULT", "xcept", "atal",
    "ould n", "ouldn", "annot", "an't", "nable t", "ssert", "CUDA", "CL_", "VK_", "FFT_", "): ", "() ", "-> ", "=-", "ret:", "ret=", "capab", ": -", "= -", "captur", " in cu", " in hip", "( -", "nqueue",
    "nvalid", "llegal", "of memory", "kernel", "river", "isalign", "launch", " lost", "mismatch", "nccl",
];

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

/// Reads lines.
pub struct Reader {
    cues: aho_corasick::AhoCorasick,
    default_domain: Option<Domain>,
}

impl Reader {
    /// `default_domain` is for lines that name no API.
    pub fn new(default_domain: Option<Domain>) -> Self {
        let _ = packed::Config::new();
        let cues = aho_corasick::AhoCorasick::builder().match_kind(aho_corasick::MatchKind::LeftmostFirst).build(CUES);
        Self { cues: cues.expect("the cues are few and short"), default_domain }
    }

    /// The first place in `text` whose line is worth reading.
    pub fn first_cue(&self, text: &[u8]) -> Option<usize> {
        self.cues.find(text).map(|cue| cue.start())
    }

    /// The statuses on one line, other than success.
    pub fn read(&mut self, line: &[u8]) -> Vec<Finding> {
        let text = plain_text(line);
        let mut findings = Vec::new();
        let mut rest = &*text;
        while !rest.is_empty() {
            let (part, after) = rest.split_at(end_of_part(rest));
            findings.extend(read_part(&Line::new(part, self.default_domain)));
            rest = after;
        }
        findings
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
    let mut findings = names::find(line);
    if findings.is_empty() {
        findings.extend(messages::find(line));
    }
    // Programs also print "unknown error" for a number that they cannot name.
    let says_nothing = |finding: &Finding| finding.status.name().to_ascii_uppercase().ends_with("UNKNOWN");
    if findings.iter().all(says_nothing) {
        let by_number = numbers::find(line);
        if findings.is_empty() || by_number.iter().any(|finding| !says_nothing(finding) && finding.status.code() != 1) {
            return by_number;
        }
    }
    findings.into_iter().map(|finding| numbers::with_old_number(finding, line)).collect()
}

/// The line without colour escapes, written-out `\n`s and invalid UTF-8.
pub(crate) fn plain_text(line: &[u8]) -> Cow<'_, str> {
    static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
        let escapes = r"(?:\x1b|\\u001b|\\x1b|\\033)(?:\[[0-?]*[ -/]*[@-~]|\(B)";
        Regex::new(&format!(r"(?-u){escapes}|(\\n\b|\\n(?:[A-Z]))|(\xe2\x88\x92)")).expect("the pattern is valid")
    });
    if memchr::memchr3(0x1b, b'\\', 0xe2, line).is_none() {
        return String::from_utf8_lossy(line);
    }
    let plain = MARKUP.replace_all(line, |found: &regex::bytes::Captures| match (found.get(1), found.get(2)) {
        (Some(newline), _) => [b" ", &newline.as_bytes()[2..]].concat(),
        (_, Some(_minus)) => b"-".to_vec(),
        _ => Vec::new(),
    });
    String::from_utf8_lossy(&plain).into_owned().into()
}
