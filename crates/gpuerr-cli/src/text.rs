//! Describes statuses for people.

use crate::terminal::{NAME, Terminal, WARNING};
use gpuerr::{Domain, Flags, Status};
use std::io::{self, Write};

/// What the flags say about going on, if the context is at risk.
pub fn context(status: Status) -> Option<&'static str> {
    match status.flags() {
        flags if flags.contains(Flags::CONTEXT_LOST) => Some("the context is dead"),
        flags if flags.contains(Flags::CONTEXT_MAYBE_LOST) => Some("the context may be dead"),
        _ => None,
    }
}

fn consequence(status: Status) -> String {
    let harmless =
        if status.is_error() { "this does not kill the context" } else { "not an error" };
    let is_late = status.flags().contains(Flags::ASYNC);
    let timing = if is_late { "; the cause may be earlier asynchronous work" } else { "" };
    format!("{}{timing}", context(status).unwrap_or(harmless))
}

/// The statuses that share each key, in order of first appearance.
pub fn grouped<K: PartialEq>(
    statuses: impl IntoIterator<Item = Status>,
    key: impl Fn(Status) -> K,
) -> Vec<(K, Vec<Status>)> {
    let mut groups: Vec<(K, Vec<Status>)> = Vec::new();
    for status in statuses {
        let key = key(status);
        match groups.iter_mut().find(|(other, _)| *other == key) {
            Some((_, group)) => group.push(status),
            None => groups.push((key, vec![status])),
        }
    }
    groups
}

/// Describes statuses that have one message. What differs between them is labelled by domain.
pub fn entry(statuses: &[Status], terminal: Terminal, out: &mut impl Write) -> io::Result<()> {
    for &status in statuses {
        terminal.wrapped(&heading(status, terminal), ("", "    "), "\n", out)?;
    }
    let mut paragraph = |text: &str| terminal.wrapped(text, ("  ", "    "), "\n", out);
    let label = |group: &[Status]| match group.len() == statuses.len() {
        true => String::new(),
        false => {
            format!("[{}] ", group.iter().map(|s| s.domain().id()).collect::<Vec<_>>().join(", "))
        }
    };

    paragraph(statuses[0].message())?;
    for (text, group) in grouped(statuses.iter().copied(), consequence) {
        let style = context(group[0]).map(|_| terminal.style(WARNING)).unwrap_or_default();
        paragraph(&format!("{}{style}{text}{style:#}", label(&group)))?;
    }
    for (hint, group) in grouped(statuses.iter().copied(), Status::hint) {
        if !hint.is_empty() {
            paragraph(&format!("{}hint: {hint}", label(&group)))?;
        }
    }
    Ok(())
}

fn heading(status: Status, terminal: Terminal) -> String {
    let (domain, style) = (status.domain(), terminal.style(NAME));
    let mut text = format!("{style}{}{style:#} ({domain} {})", status.name(), status.number());
    for alias in status.names().skip(1) {
        text += &format!(", also {alias}");
    }
    if status.flags().contains(Flags::LEGACY) {
        text += ", in older releases only";
    }
    if status.flags().contains(Flags::UNOFFICIAL) {
        text += ", an unofficial name";
    }
    let old = Status::new(Domain::CudartLegacy, status.code());
    if domain == Domain::Cudart && old.is_known() && old.name() != status.name() {
        text += &format!(", but {} up to CUDA 10.0", old.name());
    }
    text
}
