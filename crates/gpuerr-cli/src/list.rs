//! `gpuerr list`, `gpuerr domains` and `gpuerr search`.

use crate::terminal::{NAME, Terminal, complain};
use crate::{Outcome, json};
use gpuerr::{Domain, Flags, Status};
use std::io::{self, Write};

/// The one domain, or all of them.
pub fn selected(domain: Option<Domain>) -> impl Iterator<Item = Domain> {
    Domain::ALL.iter().copied().filter(move |&other| domain.is_none_or(|one| one == other))
}

pub fn statuses(domain: Option<Domain>) -> impl Iterator<Item = Status> {
    selected(domain).flat_map(Domain::codes)
}

pub fn codes(
    domain: Option<Domain>,
    as_json: bool,
    terminal: Terminal,
    out: &mut impl Write,
) -> io::Result<Outcome> {
    statuses(domain).try_for_each(|status| row(status, as_json, terminal, out))?;
    Ok(Outcome::Done)
}

pub fn search(
    arguments: &[String],
    as_json: bool,
    terminal: Terminal,
    out: &mut impl Write,
) -> io::Result<Outcome> {
    let phrase = arguments.join(" ").to_lowercase();
    let has_every_word = |text: &str| {
        let text = text.to_lowercase();
        phrase.split_whitespace().all(|word| text.contains(word))
    };
    // Matches that need the hint come last.
    let rank = |status: Status| {
        let names: Vec<_> = status.names().collect();
        let domain = status.domain();
        let text = format!("{domain} {} {} {}", domain.title(), names.join(" "), status.message());
        has_every_word(&format!("{text} {}", status.hint()))
            .then(|| (!has_every_word(&text), status))
    };
    let mut matches: Vec<_> = statuses(None).filter_map(rank).collect();
    matches.sort_by_key(|&(needs_hint, _)| needs_hint);

    if matches.is_empty() {
        complain(format_args!("no name, message or hint has all of {phrase:?}"));
        return Ok(Outcome::NotFound);
    }
    matches.iter().try_for_each(|&(_, status)| row(status, as_json, terminal, out))?;
    Ok(Outcome::Done)
}

fn row(status: Status, as_json: bool, terminal: Terminal, out: &mut impl Write) -> io::Result<()> {
    if as_json {
        return json::line(&json::Entry::of(status), out);
    }
    let (domain, number, style) = (status.domain(), status.number(), terminal.style(NAME));
    let text = format!("{domain} {number} {style}{}{style:#}: {}", status.name(), status.message());
    terminal.wrapped(&text, ("", "    "), "\n", out)
}

pub fn domains(as_json: bool, out: &mut impl Write) -> io::Result<Outcome> {
    for &domain in Domain::ALL {
        if as_json {
            json::line(&json::DomainEntry::of(domain), out)?;
        } else {
            let (codes, title) = (domain.codes().len(), domain.title());
            writeln!(out, "{domain:<13} {codes:>3} codes  {title} ({})", domain.release())?;
        }
    }
    Ok(Outcome::Done)
}

pub fn x_macro(domain: Option<Domain>, out: &mut impl Write) -> io::Result<Outcome> {
    writeln!(out, "/* From gpuerr {}. SPDX-License-Identifier: MIT-0", env!("CARGO_PKG_VERSION"))?;
    writeln!(
        out,
        " * Define GPUERR_ROW(domain, code, name, message, hint, flags), then include this."
    )?;
    for (flag, _, description) in Flags::ALL {
        writeln!(out, " * Flag {:#04x}: {description}", flag.bits())?;
    }
    writeln!(out, " */")?;
    for status in statuses(domain) {
        let [name, message, hint] = [status.name(), status.message(), status.hint()].map(c_literal);
        let (domain, code, flags) = (status.domain(), status.code(), status.flags().bits());
        writeln!(out, "GPUERR_ROW({domain}, {code}, {name}, {message}, {hint}, {flags:#04x})")?;
    }
    Ok(Outcome::Done)
}

/// For printable ASCII, Rust's escapes are C's too, except that C also has trigraphs.
fn c_literal(text: &str) -> String {
    format!("{text:?}").replace('?', "\\?")
}
