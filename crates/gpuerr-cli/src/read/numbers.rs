//! Statuses that show as a number.

use super::Finding;
use super::apis::Weight;
use super::candidates::{Candidate, candidates};
use super::line::Line;
use super::numerals::{Numeral, numerals};
use super::places::{Place, place};
use super::words::Role;
use gpuerr::{Domain, Flags, Status};

/// The runtime hardly returns today's meaning of these, so the old one is likelier.
const LIKELIER_OLD: [i32; 4] = [6, 7, 8, 10];
/// With no API named nearby, these are likelier to come from a web server.
const HTTP_STATUSES: [i32; 11] = [200, 201, 202, 206, 301, 302, 303, 304, 400, 401, 500];
const MOST_DEVICES: i32 = 16;

/// Each status in a sure place, or else the first in a likely one.
pub fn find(line: &Line) -> Vec<Finding> {
    let (mut sure, mut likely) = (Vec::new(), None);
    for number in numerals(line) {
        match place(line, &number) {
            Some(Place::Sure) => sure.extend(reading(line, &number, Place::Sure)),
            Some(Place::Likely) if likely.is_none() => {
                likely = reading(line, &number, Place::Likely)
            }
            _ => {}
        }
    }
    if sure.iter().any(|finding| finding.status.is_known()) {
        sure.retain(|finding| finding.status.is_known());
    }
    if sure.is_empty() { likely.into_iter().collect() } else { sure }
}

/// Moves a name or message to its old number if the line shows that number and not today's.
pub fn with_old_number(finding: Finding, line: &Line) -> Finding {
    let today = finding.status;
    let old_domain = match today.domain() {
        Domain::Cudart => Domain::CudartLegacy,
        Domain::Cudnn => Domain::Cudnn,
        _ => return finding,
    };
    let is_something_else = |number: &Numeral| {
        let is_device =
            number.code < MOST_DEVICES && line.near(number.start, -1).role == Role::Label;
        is_device || number.is_line_number(line)
    };
    let shown: Vec<i32> =
        numerals(line).filter(|n| !is_something_else(n)).map(|n| n.code).collect();
    let is_old_twin =
        |old: &Status| old.flags().contains(Flags::LEGACY) && old.name() == today.name();
    let old = shown.iter().map(|&code| Status::new(old_domain, code)).find(is_old_twin);
    Finding::of(old.filter(|_| !shown.contains(&today.code()))).unwrap_or(finding)
}

fn reading(line: &Line, number: &Numeral, place: Place) -> Option<Finding> {
    let code = number.code;
    let candidates = candidates(line, number.start);
    // Small numbers are everywhere, and 1 most of all, so they need the API to be named close by.
    let is_believable = |api: &&Candidate| match api.weight {
        _ if api.is_close() => true,
        Weight::Passing => {
            place == Place::Sure && number.is_distinctive() && !HTTP_STATUSES.contains(&code)
        }
        _ if number.is_distinctive() => true,
        _ => Status::new(api.domains[0], code).is_error() && (code != 1 || api.domains.len() == 1),
    };
    let mut believable = candidates.iter().filter(is_believable);
    let known = believable.find_map(|api| Finding::of(in_domains(api.domains, code)));

    known.or_else(|| Finding::of(unmistakable(code))).or_else(|| {
        let api = candidates.first().filter(|api| api.is_close() && place == Place::Sure)?;
        // Wrappers return -1 for anything, and "returned" alone may introduce a version.
        let is_clear =
            code != -1 && (line.first_failure.is_some() || !line.text.contains("Version"));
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
    let is_huge = code.unsigned_abs() >= 1_000_000_000;
    let statuses = [Domain::Ze, Domain::Vk].map(|domain| Status::new(domain, code));
    statuses.into_iter().find(|status| is_huge && status.is_known())
}
