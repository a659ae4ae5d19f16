//! Statuses that show as a symbolic name.

use super::Finding;
use super::line::Line;
use super::words::Role;
use gpuerr::Status;

pub fn find(line: &Line) -> Vec<Finding> {
    if line.tokens.iter().any(|token| token.role == Role::Source && !line.text.contains("symbol")) {
        return Vec::new();
    }
    let named = line.tokens.iter().enumerate().filter(|(_, token)| token.api.is_some());
    let returned = named.filter(|&(at, _)| !is_compared(line, at));
    returned.filter_map(|(_, token)| finding(token.text)).collect()
}

fn finding(name: &str) -> Option<Finding> {
    let today = Status::from_name(name).filter(|status| status.code() != 0)?;
    // A name that is only an alias today was printed by the release that showed it.
    let is_alias = today.name() != name;
    let old = is_alias.then(|| today.domain().codes().find(|status| status.name() == name)).flatten();
    Finding::of(old.into_iter().chain([today]))
}

/// In `case X`, `== X` and `!= X`, the name is what the status was tested against.
fn is_compared(line: &Line, at: usize) -> bool {
    let before = (line.near(at, -2).text, line.near(at, -1).text);
    matches!(before, (_, "case") | ("=" | "!", "="))
}
