//! `explain --summary`: each distinct status once.

use super::findings::Object;
use super::{Line, Report, notes};
use crate::json;
use crate::read::{self, Finding};
use crate::terminal::{NAME, Terminal, WARNING, complain, inert};
use gpuerr::{Flags, Status};
use rustc_hash::FxHashMap;
use serde::Serialize;
use std::io::{self, Write};

/// Unknown codes are the only ones that a log can have without end.
const MOST_UNKNOWN_CODES: usize = 1000;
const LONGEST_QUOTE: usize = 200;
const KILLER_MARK: &str = "first to kill the context: what follows is usually a consequence";
const SUSPECT_MARK: &str =
    "first that may have killed the context: what follows may be a consequence";

struct Seen {
    finding: Finding,
    count: u64,
    file: String,
    line: u64,
    quote: String,
}

#[derive(Default)]
pub struct Summary {
    in_order: Vec<Seen>,
    places: FxHashMap<Status, usize>,
    unknown_codes: usize,
}

#[derive(Serialize)]
struct SummaryObject<'a> {
    #[serde(flatten)]
    first: Object<'a>,
    count: u64,
    text: &'a str,
    first_to_kill_context: bool,
}

impl Report for Summary {
    fn line(&mut self, line: &Line) -> io::Result<()> {
        for (finding, excerpt) in line.findings {
            if let Some(&place) = self.places.get(&finding.status) {
                self.in_order[place].count += 1;
                continue;
            }
            self.unknown_codes += usize::from(!finding.status.is_known());
            if finding.status.is_known() || self.unknown_codes <= MOST_UNKNOWN_CODES {
                let quote = read::plain_text(excerpt)
                    .trim()
                    .chars()
                    .take(LONGEST_QUOTE)
                    .collect::<String>();
                let (finding, file) = (finding.clone(), line.file.to_owned());
                self.places.insert(finding.status, self.in_order.len());
                self.in_order.push(Seen {
                    finding,
                    count: 1,
                    file,
                    line: line.number,
                    quote: inert(&quote),
                });
            }
        }
        Ok(())
    }
}

impl Summary {
    pub fn write(&self, as_json: bool, terminal: Terminal, out: &mut impl Write) -> io::Result<()> {
        let first_with =
            |flag| self.in_order.iter().position(|seen| seen.finding.status.flags().contains(flag));
        let killer = first_with(Flags::CONTEXT_LOST);
        let suspect = first_with(Flags::CONTEXT_MAYBE_LOST).filter(|_| killer.is_none());

        for (place, seen) in self.in_order.iter().enumerate() {
            if as_json {
                let first_to_kill_context = Some(place) == killer;
                let first = Object::new(&seen.file, seen.line, &seen.finding);
                let (count, text) = (seen.count, &seen.quote);
                json::line(&SummaryObject { first, count, text, first_to_kill_context }, out)?;
            } else {
                let mark = match Some(place) {
                    place if place == killer => KILLER_MARK,
                    place if place == suspect => SUSPECT_MARK,
                    _ => "",
                };
                seen.write(mark, terminal, out)?;
            }
        }
        if self.unknown_codes > MOST_UNKNOWN_CODES {
            complain(format_args!("only the first {MOST_UNKNOWN_CODES} unknown codes are listed"));
        }
        Ok(())
    }
}

impl Seen {
    fn write(&self, mark: &str, terminal: Terminal, out: &mut impl Write) -> io::Result<()> {
        let (status, bold, red) =
            (self.finding.status, terminal.style(NAME), terminal.style(WARNING));
        let heading = format!("{bold}{} x {}{bold:#}", self.count, notes::reading(status));
        terminal.wrapped(&heading, ("", "    "), "\n", out)?;

        let mut detail = |text: &str| terminal.wrapped(text, ("  ", "    "), "\n", out);
        if !mark.is_empty() {
            detail(&format!("{red}{mark}{red:#}"))?;
        }
        notes::other_readings(&self.finding).try_for_each(|other| detail(&other))?;
        let file =
            if self.file == "-" { String::new() } else { format!(" of {}", inert(&self.file)) };
        detail(&format!("first on line {}{file}: {}", self.line, self.quote))?;
        if status.hint().is_empty() { Ok(()) } else { detail(&format!("hint: {}", status.hint())) }
    }
}
