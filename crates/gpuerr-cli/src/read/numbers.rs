//! Statuses that show as a number.

use super::Finding;
use super::apis::Weight;
use super::line::{Candidate, Line};
use super::words::{self, Role};
use crate::typed;
use gpuerr::{Domain, Flags, Status};

/// The runtime hardly returns today's meaning of these, so the old one is likelier.
const LIKELIER_OLD: [i32; 4] = [6, 7, 8, 10];

/// With no API named nearby, these are likelier to come from a web server.
const HTTP_STATUSES: [i32; 11] = [200, 201, 202, 206, 301, 302, 303, 304, 400, 401, 500];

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
    let mut introduced: Vec<_> = in_place(Place::Introduced).collect();
    if introduced.iter().any(|finding| finding.status.is_known()) {
        introduced.retain(|finding| finding.status.is_known());
    }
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
    let is_device = |number: &Number| number.code < 16 && line.near(number.start, -1).role == Role::Label;
    let shown = numbers(line).filter(|number| !is_device(number) && !is_line_number(line, number));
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
        (is_word && !could_be_hex && words::role(word, "") != Role::Unit).then(|| typed::magnitude(digits))?
    })
}

/// "main.cu:12" and "main.cu (12)".
fn is_line_number(line: &Line, number: &Number) -> bool {
    let file = number.start.saturating_sub(if line.near(number.start, -1).is_word() { 1 } else { 2 });
    number.code > 0 && line.is_in_path(file)
}

fn place(line: &Line, number: &Number) -> Option<Place> {
    let after = |offset| line.near(number.digits, offset).text;
    let before = |offset: isize| line.near(number.start, -offset).text;
    // glog prints a failed comparison as "(2 vs. 0)".
    if [after(1), after(2), after(3)] == ["vs", ".", "0"] || [before(3), before(2), before(1)] == ["0", "vs", "."] {
        let compares_status = line.candidates(number.start).iter().any(|api| api.weight >= Weight::Call);
        return compares_status.then_some(Place::Introduced);
    }
    let is_source_code = matches!((before(2), before(1)), ("=" | "!", "=")) || (after(1) == ";" && after(2).is_empty());
    if is_source_code || line.near(number.digits, 1).role == Role::Foreign {
        return None;
    }

    let has_failed = line.first_failure.is_some_and(|failure| failure < number.start);
    let is_distinctive = !(0..100).contains(&number.code);
    match line.introducer(number.start).map(|at| (at, &line.tokens[at])) {
        Some((at, word)) if word.is_cue() => (!line.is_foreign(at)).then_some(Place::Introduced),
        Some((at, word)) if word.is_call() => {
            // "cuInit(): 100", but neither an argument nor "cudaGetDeviceCount: 2".
            let is_argument = before(1) == "(" && line.tokens[at + 1].is_glued && number.start == at + 2;
            let has_brackets = line.tokens[at + 1].text == "(";
            let gives_amount = ["Count", "Version", "Size", "Info", "Attribute"].iter().any(|end| word.text.ends_with(end));
            let is_status = has_failed || ((has_brackets || is_distinctive) && !gives_amount);
            (number.code < -1 || (is_status && !is_argument)).then_some(if has_failed { Place::Introduced } else { Place::Trailing })
        }
        Some((_, word)) if word.role == Role::Foreign => None,
        Some((_, word)) if word.role == Role::Label && number.code > 0 && (before(1) != ":" || !is_distinctive) => None,
        _ => {
            let is_set_off = matches!(before(1), ":" | "(" | "[") || (is_distinctive && before(1) != ",");
            let is_assigned = before(1) == "=" && number.code > 0;
            let lacks_space = typed::magnitude(after(0)).is_none();
            let ends_clause = lacks_space || matches!(after(1), "" | ")" | "]" | "(" | "[" | "." | "," | ":" | "!" | "-" | "\"" | "'" | "\\");
            // "clFinish lieferte -5" needs no English.
            let follows_call = number.code < -1 && line.near(number.start, -2).is_call();
            let is_trailing = (has_failed || follows_call) && is_set_off && ends_clause && !is_assigned && !is_line_number(line, number);
            (is_trailing && !line.has_foreign_numbering).then_some(Place::Trailing)
        }
    }
}

fn reading(line: &Line, number: &Number, place: Place) -> Option<Finding> {
    let code = number.code;
    let candidates = line.candidates(number.start);
    // Small positive numbers are everywhere, so they need the API to be named close by.
    let is_believable = |api: &&Candidate| match api.weight {
        _ if api.is_close() => true,
        Weight::Passing => place == Place::Introduced && !(-1..100).contains(&code) && !HTTP_STATUSES.contains(&code),
        _ => code != 1 || api.domains.len() == 1,
    };

    let known = candidates.iter().filter(is_believable).find_map(|api| Finding::of(in_domains(api.domains, code)));
    known.or_else(|| Finding::of(unmistakable(code))).or_else(|| {
        let api = candidates.first().filter(|api| api.is_close() && place == Place::Introduced)?;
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
