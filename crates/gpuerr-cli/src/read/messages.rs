//! Statuses that show as a vendor's message, or as the words of their name.

use super::Finding;
use super::apis::{ANY_CUDA, Domains, Weight, has_both_cases};
use super::candidates::candidates;
use super::line::Line;
use super::phrases::{self, squash, translate};
use super::words::Role;
use gpuerr::{Domain, Status};

const MOST_WORDS_IN_A_NAME: usize = 8;
const WORDS_AFTER_A_CLAUSE: [&str; 8] =
    ["at", "in", "on", "while", "when", "during", "from", "for"];

pub fn find(line: &Line) -> Option<Finding> {
    let names_api = || line.mentions.iter().any(|&at| line.tokens[at].names_api());
    match phrases::distinctive(line.text) {
        Some(status) => in_likeliest_domain(line, status),
        None if line.default_domain.is_none() && !names_api() => None,
        None => (0..line.tokens.len()).find_map(|at| clause(line, at)),
    }
}

/// The driver, the runtime and HIP print the same messages, so the line says whose this one is.
fn in_likeliest_domain(line: &Line, status: Status) -> Option<Finding> {
    let candidates = candidates(line, line.tokens.len());
    let named = candidates.iter().filter(|api| api.weight > Weight::Passing).map(|api| api.domains);
    let mentioned = line.mentions.iter().filter_map(|&at| Some(line.tokens[at].api?.domains));
    let hip_in_passing = mentioned.filter(|&domains| domains == [Domain::Hip]);

    let reading =
        |domains: Domains| Finding::of(domains.iter().filter_map(|&d| translate(status, d)));
    named
        .chain(hip_in_passing)
        .chain([ANY_CUDA])
        .find_map(reading)
        .or_else(|| Finding::of([status]))
}

/// Everyday words, such as "out of memory", that fill the place where an API's status belongs.
fn clause(line: &Line, at: usize) -> Option<Finding> {
    let token = &line.tokens[at];
    let has_article = matches!(line.near(at, -1).text, "the" | "a" | "an");
    let before = line.near(at, if has_article { -2 } else { -1 });
    let is_mid_sentence = before.is_word() && before.role == Role::None && before.api.is_none();
    // A whole name that was not taken as one is being quoted.
    if !token.is_word() || token.is_number() || is_mid_sentence || token.status().is_some() {
        return None;
    }

    let has_failed = line.first_failure.is_some();
    let is_set_off = before.is_any_of(":(-,");
    let is_introduced = line.introducer(at).is_some_and(|word| match &line.tokens[word] {
        cue if cue.is_cue() => !line.is_foreign(word),
        call if call.is_call() => before.text == ":",
        // "NVML: Not Supported" and "cuSOLVER internal error", but not "CUDA not supported".
        api if api.names_api() && (has_failed || api.text.contains("Error")) => {
            is_set_off || !token.text.eq_ignore_ascii_case("not")
        }
        _ => false,
    });
    let is_enumerator = token.text.starts_with("ERROR_") || token.text.starts_with("Error");
    // "Illegal address in cuMemcpy(...)".
    let precedes_call =
        || (2..5).any(|n| line.near(at, n).text == "in" && line.near(at, n + 1).is_call());

    let is_sure = is_introduced || is_enumerator;
    if !(is_sure || (has_failed && is_set_off) || precedes_call()) {
        return None;
    }
    let candidates = candidates(line, at).into_iter();
    let mut fitting =
        candidates.filter(|api| api.is_close() || (is_sure && api.weight == Weight::Named));
    fitting.find_map(|api| spelled_out(line, at, api.domains))
}

/// The status whose words start at `at` and run to the end of a clause.
fn spelled_out(line: &Line, at: usize, domains: Domains) -> Option<Finding> {
    // Words say nothing of the numbering, so the old one is not offered beside today's.
    let current = || domains.iter().filter(|&&d| d != Domain::CudartLegacy || domains.len() == 1);
    let words = line.tokens[at..].iter().take_while(|token| token.is_word());
    let (mut letters, mut longest) = (String::new(), None);
    for (count, word) in (1..=MOST_WORDS_IN_A_NAME).zip(words) {
        letters.extend(squash(word.text));
        // One plain word, such as "timeout", is too little to go on.
        let is_compound = word.text.contains('_') || has_both_cases(&word.text.as_bytes()[1..]);
        if (count > 1 || is_compound) && ends_clause(line, at + count) {
            let readings = current().filter_map(|&domain| phrases::everyday(domain, &letters));
            longest = Finding::of(readings).or(longest);
        }
    }
    longest
}

fn ends_clause(line: &Line, next: usize) -> bool {
    let token = line.near(next, 0);
    !token.is_word()
        || token.is_number()
        || WORDS_AFTER_A_CLAUSE.contains(&token.text)
        || line.is_in_path(next)
}
