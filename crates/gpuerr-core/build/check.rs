//! The rules that every row must meet for the build to succeed.

use crate::parse::{Domain, FLAGS, Row};
use std::collections::HashSet;

// With the number between them, these two keep a formatted status under 256 bytes.
const LONGEST_NAME: usize = 100;
const LONGEST_MESSAGE: usize = 100;
const MOST_HINT_SENTENCES: usize = 3;

pub fn catalog(domains: &[Domain]) -> Result<(), String> {
    // A name may stand once for today's number and once for an old one.
    let mut names = HashSet::new();
    for domain in domains {
        settings(domain).map_err(|problem| format!("catalog/{}.txt: {problem}", domain.id))?;
        let mut previous = None;
        for row in &domain.rows {
            let fail = |problem: &str| format!("{}: {problem}", row.place);
            order(previous.replace(row.code), row.code).map_err(fail)?;
            content(row).map_err(fail)?;
            for name in &row.names {
                if !names.insert((name, row.has_flag("legacy"))) {
                    return Err(fail(&format!("duplicate name {name}")));
                }
            }
        }
    }
    Ok(())
}

fn settings(domain: &Domain) -> Result<(), &'static str> {
    let named = is_printable(&domain.title) && is_printable(&domain.release);
    require(named, "the domain needs a title and a release, in ASCII")?;
    let first = domain.rows.first();
    let starts_with_success = first.is_some_and(|row| row.code == 0 && row.kind == "success");
    require(starts_with_success, "the first row must be 0, of the kind success")?;
    let mirrors_freely = !domain.negated || domain.rows.iter().all(|row| row.code >= 0);
    require(mirrors_freely, "a domain with negated codes cannot have negative rows")
}

fn order(previous: Option<i32>, code: i32) -> Result<(), &'static str> {
    let rank = |code: i32| (code < 0, code.unsigned_abs());
    require(previous != Some(code), "duplicate value; put an alias after the name instead")?;
    require(
        previous.map(rank) < Some(rank(code)),
        "misordered row; values run up from 0, then down from -1",
    )
}

fn content(row: &Row) -> Result<(), &'static str> {
    let is_name = |name: &String| {
        name.len() <= LONGEST_NAME && name.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_')
    };
    require(!row.names.is_empty(), "the row has no name")?;
    require(row.names.iter().all(is_name), "a name is not a C identifier of up to 100 characters")?;
    require((row.kind == "success") == (row.code == 0), "only 0 is of the kind success")?;

    let is_flag = |flag: &String| FLAGS.iter().any(|(word, _)| word == flag);
    require(row.flags.iter().all(is_flag), "unknown flag")?;
    require(!(row.has_flag("lost") && row.has_flag("maybe_lost")), "lost excludes maybe_lost")?;

    let message = row.message.as_str();
    require(!message.is_empty(), "empty message")?;
    require(is_printable(message), "the message is not printable ASCII")?;
    require(message.len() <= LONGEST_MESSAGE, "the message is over 100 characters")?;
    require(
        message.starts_with(|first: char| first.is_ascii_lowercase()) && !message.ends_with('.'),
        "a message starts in lower case and has no full stop",
    )?;

    let hint = row.hint.as_str();
    let sentences = hint.split(". ").count();
    require(
        hint.is_empty()
            || (is_printable(hint) && hint.ends_with('.') && sentences <= MOST_HINT_SENTENCES),
        "a hint is one to three full sentences of printable ASCII",
    )
}

fn is_printable(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| (b' '..=b'~').contains(&byte))
}

fn require(holds: bool, problem: &'static str) -> Result<(), &'static str> {
    if holds { Ok(()) } else { Err(problem) }
}
