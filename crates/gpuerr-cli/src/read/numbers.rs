//! Statuses that show as a number.

use super::Finding;
use super::apis::Weight;
use super::line::{Candidate, Line};
use super::words::{self, Role};
use crate::typed;
use gpuerr::{Domain, Flags, Status};

/// The runtime hardly returns today's meaning of these, so the old one is likelier.
const LIKELIER_OLD: [i32; 4] = [6, 7, 8, 10];

/// How surely a number's place marks it as a status.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    /// After a word such as "error" or "returned", or compared with success.
    Introduced,
    /// At the end of a complaint: "cannot create the plan: 2".
    Trailing,
}

struct Number {
    code: i32,
    /// The places of its first token, which may be a minus sign, and of its digits.
    start: usize,
    digits: usize,
}

pub fn find(line: &Line) -> Vec<Finding> {
    let in_place = |wanted: Place| {
        let placed = numbers(line).filter(move |number| place(line, number) == Some(wanted));
        placed.filter_map(move |number| reading(line, &number, wanted))
    };
    let introduced: Vec<_> = in_place(Place::Introduced).collect();
    if introduced.is_empty() { in_place(Place::Trailing).take(1).collect() } else { introduced }
}

/// Moves a name or message to its old number if the line shows that number.
pub fn with_old_number(finding: Finding, line: &Line) -> Finding {
    let today = finding.status;
    let (old_domain, name) = match today.domain() {
        Domain::Cudart | Domain::Cudnn if numbers(line).any(|n| n.code == today.code()) => return finding,
        Domain::Cudart => (Domain::CudartLegacy, today.name()),
        Domain::Cudnn => (Domain::Cudnn, today.name()),
        _ => return finding,
    };
    let is_old_number = |old: &Status| old.flags().contains(Flags::LEGACY) && old.name() == name;
    let shown = numbers(line).filter(|number| line.near(number.start, -1).role != Role::Label && !is_line_number(line, number));
    let old = shown.map(|number| Status::new(old_domain, number.code)).find(is_old_number);
    Finding::of(old).unwrap_or(finding)
}

/// The numbers that stand alone: not 0, and no part of a version, time, size or path.
fn numbers<'a>(line: &'a Line) -> impl Iterator<Item = Number> + 'a {
    (0..line.tokens.len()).filter(|&at| line.tokens[at].is_number()).filter_map(|digits| {
        let (token, before, after) = (&line.tokens[digits], line.near(digits, -1), line.near(digits, 1));
        let is_negative = token.is_glued && before.text == "-";
        let follows = |offset| line.near(digits, offset + 1).is_glued && line.near(digits, offset).is_word();
        let is_continuation = token.is_glued
            && match before.text {
                "-" | "." | "/" | "+" => follows(-2) || before.text != "-",
                ":" | "," => follows(-2) && line.near(digits, -2).is_number(),
                _ => false,
            };
        let is_quantity = (after.role == Role::Unit && line.near(digits, 2).text != "of")
            || (after.is_glued && matches!(after.text, "%" | "/"))
            || (after.is_word() && line.near(digits, 2).text == "(" && line.near(digits, 3).text == "s")
            || (after.text == "of" || after.text == "out") && (2..4).any(|n| line.near(digits, n).is_number());
        if is_continuation || is_quantity || line.has_number_after(digits, &[".", ":", ",", "-"]) {
            return None;
        }
        let code = typed::code(is_negative, magnitude(token.text)?)?;
        (code != 0).then_some(Number { code, start: digits - usize::from(is_negative), digits })
    })
}

/// Allows for a missing space, as in "999at", but not for a unit.
fn magnitude(text: &str) -> Option<u64> {
    typed::magnitude(text).or_else(|| {
        let (digits, word) = text.split_at(text.find(|c: char| !c.is_ascii_digit())?);
        let is_word = word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_lowercase());
        let could_be_hex = word.bytes().all(|byte| byte.is_ascii_hexdigit());
        (is_word && !could_be_hex && words::role(word) != Role::Unit).then(|| typed::magnitude(digits))?
    })
}

/// "main.cu:12" and "main.cu (12)".
fn is_line_number(line: &Line, number: &Number) -> bool {
    let file = number.start.saturating_sub(if line.near(number.start, -1).is_word() { 1 } else { 2 });
    number.code > 0 && line.is_in_path(file)
}

fn place(line: &Line, number: &Number) -> Option<Place> {
    let near = |offset| line.near(number.digits, offset).text;
    let before = line.near(number.start, -1);
    // glog prints a failed comparison as "(2 vs. 0)".
    if [near(1), near(2), near(3)] == ["vs", ".", "0"] || [near(-3), near(-2), near(-1)] == ["0", "vs", "."] {
        let compares_status = line.candidates(number.start).iter().any(|api| api.weight >= Weight::Call);
        return compares_status.then_some(Place::Introduced);
    }
    if matches!((line.near(number.start, -2).text, before.text), ("=" | "!", "=")) || near(1) == ";" && line.first_failure.is_none() {
        return None;
    }

    let has_failed = line.first_failure.is_some_and(|failure| failure < number.start);
    if let Some(at) = line.introducer(number.start) {
        let word = &line.tokens[at];
        if word.is_cue() {
            return (!line.is_foreign(at) && line.near(number.digits, 1).role != Role::Foreign).then_some(Place::Introduced);
        }
        if word.is_call() && matches!(before.text, ":" | "=" | ">") && (has_failed || number.code < 0) {
            return Some(Place::Introduced);
        }
        if matches!(word.role, Role::Foreign) || (word.role == Role::Label && number.code > 0 && (before.is_word() || number.code < 100 || before.text == "=")) {
            return None;
        }
    }

    let is_marked = matches!(before.text, ":" | "(" | "[") || number.code < 0 || number.code >= 100;
    let is_last = !line.near(number.digits, 1).is_word() || !line.tokens[number.digits].text.ends_with(|c: char| c.is_ascii_digit());
    let is_trailing = has_failed && is_marked && is_last && !is_line_number(line, number) && (before.text != "=" || number.code < 0);
    (is_trailing && !line.has_foreign_numbering).then_some(Place::Trailing)
}

fn reading(line: &Line, number: &Number, place: Place) -> Option<Finding> {
    let code = number.code;
    let candidates = line.candidates(number.start);
    let is_close = |api: &Candidate| api.is_adjacent || api.weight >= Weight::Call;
    // Small positive numbers are everywhere, so they need the API to be named close by.
    let is_believable = |api: &&Candidate| match api.weight {
        _ if is_close(api) => true,
        _ if line.has_foreign_numbering => false,
        Weight::Passing => place == Place::Introduced && !(-1..100).contains(&code),
        _ => code != 1 || api.domains.len() == 1,
    };

    let known = candidates.iter().filter(is_believable).find_map(|api| Finding::of(in_domains(api.domains, code)));
    known.or_else(|| Finding::of(unmistakable(code))).or_else(|| {
        let api = candidates.first().filter(|api| is_close(api) && place == Place::Introduced)?;
        // Wrappers return -1 for anything, and "returned" alone may introduce a version or a count.
        let is_clear = code != -1 && (line.first_failure.is_some() || !line.text.contains("Version"));
        Finding::of(is_clear.then(|| Status::new(api.domains[0], code)))
    })
}

fn in_domains(domains: &[Domain], code: i32) -> Vec<Status> {
    let all = domains.iter().map(|&domain| Status::new(domain, code));
    let mut known: Vec<Status> = all.filter(|status| status.is_known()).collect();
    if LIKELIER_OLD.contains(&code) {
        known.sort_by_key(|status| status.domain() != Domain::CudartLegacy);
    }
    known
}

/// A code so odd that it names its own domain.
fn unmistakable(code: i32) -> Option<Status> {
    let is_huge = code.unsigned_abs() > 1_000_000_000;
    let statuses = [Domain::Ze, Domain::Vk].map(|domain| Status::new(domain, code));
    statuses.into_iter().find(|status| is_huge && status.is_known())
}
