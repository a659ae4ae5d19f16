//! The words that stand for each status: those of `key_words.txt`, and those of its own name.

use aho_corasick::{AhoCorasick, MatchKind};
use gpuerr::{Domain, Flags, Status};
use rustc_hash::FxHashMap;
use std::sync::{LazyLock, OnceLock};

type Phrases = FxHashMap<String, Status>;

/// Each phrase of the file with its status. Everyday ones start with `?`.
fn key_words() -> impl Iterator<Item = (&'static str, Status)> {
    let rows = include_str!("key_words.txt").lines().filter(|row| !row.starts_with('#'));
    rows.filter_map(|row| row.split_once(' ')).flat_map(|(name, phrases)| {
        let status = Status::from_name(name).expect("each name is in the catalog");
        phrases.split('|').map(move |phrase| (phrase.trim(), status))
    })
}

/// The first status whose key words are so distinctive that they count wherever they stand.
pub fn distinctive(text: &str) -> Option<Status> {
    static SEARCH: LazyLock<(AhoCorasick, Vec<Status>)> = LazyLock::new(|| {
        let rows = key_words().filter(|(phrase, _)| !phrase.starts_with('?'));
        let (phrases, statuses): (Vec<_>, Vec<_>) = rows.unzip();
        let search = AhoCorasick::builder()
            .ascii_case_insensitive(true)
            .match_kind(MatchKind::LeftmostLongest)
            .build(phrases);
        (search.expect("the key words are few and short"), statuses)
    });
    let (search, statuses) = &*SEARCH;
    search.find(text).map(|found| statuses[found.pattern()])
}

/// The status of `domain` that these [squashed](squash) everyday words spell.
pub fn everyday(domain: Domain, letters: &str) -> Option<Status> {
    const DOMAINS: usize = Domain::ALL.len();
    static PHRASES: [OnceLock<Phrases>; DOMAINS] = [const { OnceLock::new() }; DOMAINS];
    PHRASES[domain as usize].get_or_init(|| everyday_phrases(domain)).get(letters).copied()
}

/// Only the letters and digits, in lower case, so that every style of writing a name is the same.
pub fn squash(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(char::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase())
}

/// The status in `domain` that has the same message. CUDA's two APIs and HIP share most of theirs.
pub fn translate(status: Status, domain: Domain) -> Option<Status> {
    let shares = |domain| matches!(domain, Domain::Cuda | Domain::Cudart | Domain::Hip);
    let twin = Status::new(domain, status.code());
    let is_same = shares(domain) && shares(status.domain()) && twin.message() == status.message();
    (is_same || twin == status).then_some(twin)
}

fn everyday_phrases(domain: Domain) -> Phrases {
    let success: String = squash(Status::new(domain, 0).name()).collect();
    let prefix = success.trim_end_matches("success");
    let mut statuses: Vec<Status> = domain.codes().skip(1).collect();
    // Later entries win, so today's numbers go last.
    statuses.sort_by_key(|status| !status.flags().contains(Flags::LEGACY));

    let mut phrases = Phrases::default();
    for (name, status) in statuses.iter().flat_map(|&s| s.names().map(move |name| (name, s))) {
        let name: String = squash(name).collect();
        let unprefixed = name.strip_prefix(prefix).unwrap_or(&name);
        let bare = unprefixed.strip_prefix("error").unwrap_or(unprefixed);
        let spellings =
            [&name, unprefixed, bare, bare.trim_end_matches("khr"), &format!("{bare}error")];
        phrases.extend(spellings.map(|spelling| (spelling.to_owned(), status)));
    }
    phrases.extend(key_words().filter_map(|(phrase, status)| {
        Some((squash(phrase.strip_prefix('?')?).collect(), translate(status, domain)?))
    }));
    phrases
}
