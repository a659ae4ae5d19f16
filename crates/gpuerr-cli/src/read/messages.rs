//! Statuses that show as a vendor's message, or as the words of their name.

use super::Finding;
use super::apis::{ANY_CUDA, Weight};
use super::line::{Candidate, Line, Token};
use super::words::Role;
use aho_corasick::{AhoCorasick, MatchKind};
use gpuerr::{Domain, Flags, Status};
use rustc_hash::FxHashMap;
use std::sync::{LazyLock, OnceLock};

const MOST_WORDS_IN_A_NAME: usize = 8;

/// A few words of a vendor's message, and the status that they stand for.
struct KeyWords {
    words: &'static str,
    status: Status,
    /// False for words that other software prints too.
    are_distinctive: bool,
}

static KEY_WORDS: LazyLock<Vec<KeyWords>> = LazyLock::new(|| {
    let rows = include_str!("key_words.txt").lines().filter(|row| !row.is_empty() && !row.starts_with('#'));
    rows.flat_map(|row| {
        let (name, phrases) = row.split_once(' ').expect("each row has a name and key words");
        let status = Status::from_name(name).expect("each name is in the catalog");
        phrases.split('|').map(str::trim).map(move |phrase| KeyWords {
            words: phrase.trim_start_matches('?'),
            status,
            are_distinctive: !phrase.starts_with('?'),
        })
    })
    .collect()
});

pub fn find(line: &Line) -> Option<Finding> {
    distinctive(line).or_else(|| (0..line.tokens.len()).find_map(|at| clause(line, at)))
}

/// Key words that identify a status wherever they stand.
fn distinctive(line: &Line) -> Option<Finding> {
    static SEARCH: LazyLock<(AhoCorasick, Vec<Status>)> = LazyLock::new(|| {
        let rows = KEY_WORDS.iter().filter(|row| row.are_distinctive);
        let (words, statuses): (Vec<_>, Vec<_>) = rows.map(|row| (row.words, row.status)).unzip();
        let mut builder = AhoCorasick::builder();
        builder.ascii_case_insensitive(true).match_kind(MatchKind::LeftmostLongest);
        (builder.build(words).expect("the key words are few and short"), statuses)
    });
    let status = SEARCH.1[SEARCH.0.find(line.text)?.pattern()];
    let candidates = line.candidates(line.tokens.len());
    let mentioned = candidates.iter().filter(|api| api.weight > Weight::Passing).map(|api| api.domains);
    let in_passing = line.mentioned().filter(|&domains| domains == [Domain::Hip]);
    (mentioned.chain(in_passing).chain([ANY_CUDA]))
        .find_map(|domains| Finding::of(domains.iter().filter_map(|&domain| translate(status, domain))))
        .or_else(|| Finding::of([status]))
}

/// The status in `domain` that has the same message. CUDA's two APIs and HIP share most of theirs.
fn translate(status: Status, domain: Domain) -> Option<Status> {
    let shares = |domain| matches!(domain, Domain::Cuda | Domain::Cudart | Domain::Hip);
    let twin = Status::new(domain, status.code());
    let is_same = shares(domain) && shares(status.domain()) && twin.message() == status.message();
    (is_same || twin == status).then_some(twin)
}

/// Everyday words, such as "out of memory", that fill the place where an API's status belongs.
fn clause(line: &Line, at: usize) -> Option<Finding> {
    let token = &line.tokens[at];
    if !token.is_word() || token.is_number() {
        return None;
    }
    let has_article = matches!(line.near(at, -1).text, "the" | "a" | "an");
    let before = line.near(at, if has_article { -2 } else { -1 });
    if before.is_word() && before.role == Role::None && before.api.is_none() {
        return None;
    }

    let has_failed = line.first_failure.is_some();
    let is_set_off = matches!(before.text, ":" | "(" | "-" | ",");
    let is_introduced = line.introducer(at).is_some_and(|word| match &line.tokens[word] {
        cue if cue.is_cue() => !line.is_foreign(word),
        call if call.is_call() => before.text == ":",
        // "NVML: Not Supported" and "cuSOLVER internal error", but not "CUDA not supported".
        api if api.names_api() => has_failed && (is_set_off || !token.text.eq_ignore_ascii_case("not")),
        _ => false,
    });
    let is_enumerator = token.text.starts_with("ERROR_") || token.text.starts_with("Error");
    // "Illegal address in cuMemcpy(...)".
    let precedes_call = (2..5).any(|n| line.near(at, n).text == "in" && line.near(at, n + 1).is_call());
    if !(is_introduced || is_enumerator || precedes_call || (has_failed && is_set_off)) {
        return None;
    }

    let fits = |api: &Candidate| api.is_close() || (api.weight == Weight::Named && (is_introduced || is_enumerator));
    line.candidates(at).into_iter().filter(fits).find_map(|api| {
        let is_current = |domain: &&Domain| **domain != Domain::CudartLegacy || api.domains.len() == 1;
        Finding::of(api.domains.iter().filter(is_current).filter_map(|&domain| spelled_out(line, at, domain)))
    })
}

/// The status whose words start at `at` and run to the end of a clause.
fn spelled_out(line: &Line, at: usize, domain: Domain) -> Option<Status> {
    let mut letters = String::new();
    let mut longest = None;
    let words = line.tokens[at..].iter().take_while(|token| token.is_word()).take(MOST_WORDS_IN_A_NAME);
    for (count, word) in (1..).zip(words) {
        letters.extend(squash(word.text));
        let is_phrase = count > 1 || word.text.contains('_') || word.text.bytes().skip(1).any(|b| b.is_ascii_uppercase()) && word.text.bytes().any(|b| b.is_ascii_lowercase());
        if is_phrase && ends_clause(line, at + count) {
            longest = phrases(domain).get(&letters).copied().or(longest);
        }
    }
    longest
}

fn ends_clause(line: &Line, next: usize) -> bool {
    let token: &Token = line.near(next, 0);
    !token.is_word()
        || token.is_number()
        || line.is_in_path(next)
        || matches!(token.text, "at" | "in" | "on" | "while" | "when" | "during" | "from" | "for")
}

fn squash(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(char::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase())
}

/// Each way to spell one of the domain's errors without the API's prefix, squashed.
fn phrases(domain: Domain) -> &'static FxHashMap<String, Status> {
    static PHRASES: [OnceLock<FxHashMap<String, Status>>; Domain::ALL.len()] = [const { OnceLock::new() }; Domain::ALL.len()];
    PHRASES[domain as usize].get_or_init(|| {
        let success: String = squash(Status::new(domain, 0).name()).collect();
        let prefix = success.trim_end_matches("success");
        let mut statuses: Vec<Status> = domain.codes().filter(|status| status.code() != 0).collect();
        // Later entries win, so today's numbers go last.
        statuses.sort_by_key(|status| !status.flags().contains(Flags::LEGACY));

        let mut phrases = FxHashMap::default();
        for status in statuses {
            for name in status.names() {
                let name: String = squash(name).collect();
                let whole = name.strip_prefix(prefix).unwrap_or(&name);
                let bare = whole.strip_prefix("error").unwrap_or(whole);
                for phrase in [&name, whole, bare, bare.strip_suffix("khr").unwrap_or(bare)] {
                    phrases.insert(phrase.to_owned(), status);
                }
                if bare == "unknown" {
                    phrases.insert("unknownerror".to_owned(), status);
                }
            }
        }
        let everyday = KEY_WORDS.iter().filter(|row| !row.are_distinctive);
        phrases.extend(everyday.filter_map(|row| Some((squash(row.words).collect(), translate(row.status, domain)?))));
        phrases
    })
}
