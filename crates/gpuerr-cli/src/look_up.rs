//! `gpuerr [DOMAIN] CODE...`

use crate::terminal::{Terminal, complain};
use crate::typed::{self, Word};
use crate::{Outcome, json, list, suggest, text};
use gpuerr::{Domain, Flags, Status};
use std::io::{self, Write};

enum Query<'a> {
    Code(Option<Domain>, i32),
    Name(Option<Domain>, &'a str),
}

pub fn run(
    arguments: &[String],
    as_json: bool,
    terminal: Terminal,
    out: &mut impl Write,
) -> io::Result<Outcome> {
    let words = typed::words(arguments);
    let queries = match queries(&words) {
        Ok(queries) => queries,
        Err(problem) => {
            complain(problem);
            return Ok(Outcome::Trouble);
        }
    };

    let (mut outcome, mut separator) = (Outcome::Done, "");
    for query in queries {
        match answer(&query) {
            Ok(statuses) if as_json => {
                statuses
                    .iter()
                    .try_for_each(|&status| json::line(&json::Entry::of(status), out))?;
            }
            Ok(statuses) => {
                for group in text::grouped(statuses, |status| status.message()) {
                    out.write_all(std::mem::replace(&mut separator, "\n").as_bytes())?;
                    text::entry(&group.1, terminal, out)?;
                }
            }
            Err(help) => {
                out.flush()?;
                complain(help);
                outcome = Outcome::NotFound;
            }
        }
    }
    Ok(outcome)
}

fn queries(words: &[Word]) -> Result<Vec<Query<'_>>, String> {
    // `gpuerr 700 cuda` means the same as `gpuerr cuda 700`.
    let is_domain = |word: &Word| matches!(word, Word::Domain(_));
    let (mut domain, words) = match words {
        [before @ .., Word::Domain(last)]
            if !before.is_empty() && !before.iter().any(is_domain) =>
        {
            (Some(*last), before)
        }
        _ => (None, words),
    };

    let mut queries = Vec::new();
    for (index, word) in words.iter().enumerate() {
        match (word, words.get(index + 1)) {
            (Word::BadNumber(problem), _) => return Err(problem.clone()),
            (Word::Domain(id), None) => {
                return Err(format!("no code follows {id}; `gpuerr list {id}` shows them all"));
            }
            (Word::Domain(next), _) => domain = Some(*next),
            (Word::Code(code), _) => queries.push(Query::Code(domain, *code)),
            (Word::Name(name), Some(Word::Code(_)))
                if suggest::nearest_name(name, None).is_none() =>
            {
                return Err(suggest::for_domain(name));
            }
            (Word::Name(name), _) => queries.push(Query::Name(domain, name)),
        }
    }
    if queries.is_empty() { Err("there is no code to look up".to_owned()) } else { Ok(queries) }
}

/// The matching statuses, likeliest first, or help with the miss.
fn answer(query: &Query) -> Result<Vec<Status>, String> {
    match *query {
        Query::Code(domain, code) => {
            let mut known: Vec<_> = (list::selected(domain)
                .map(|domain| Status::new(domain, code)))
            .filter(|status| status.is_known())
            .collect();
            known.sort_by_key(|status| status.flags().contains(Flags::LEGACY));
            if known.is_empty() { Err(suggest::for_code(domain, code)) } else { Ok(known) }
        }
        Query::Name(domain, name) => {
            let named = list::statuses(None)
                .filter(|status| status.names().any(|own| own.eq_ignore_ascii_case(name)));
            let likeliest = named.min_by_key(|status| {
                (Some(status.domain()) != domain, status.flags().contains(Flags::LEGACY))
            });
            likeliest.map(|status| vec![status]).ok_or_else(|| suggest::for_name(name, domain))
        }
    }
}
