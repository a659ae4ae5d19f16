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
    named
        .filter(|&(at, _)| !is_compared(line, at))
        .filter_map(|(_, token)| Status::from_name(token.text))
        .filter(|status| status.code() != 0)
        .filter_map(|status| Finding::of([status]))
        .collect()
}

/// In `case X`, `== X` and `!= X`, the name is what the status was tested against.
fn is_compared(line: &Line, at: usize) -> bool {
    let before = (line.near(at, -2).text, line.near(at, -1).text);
    matches!(before, (_, "case") | ("=" | "!", "="))
}
