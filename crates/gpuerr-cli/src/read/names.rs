//! Statuses that show as a symbolic name.

use super::Finding;
use super::line::Line;
use super::tokens::Token;

pub fn find(line: &Line) -> Vec<Finding> {
    let returned = line.mentions.iter().filter(|&&at| !is_compared(line, at));
    returned.filter_map(|&at| finding(&line.tokens[at])).collect()
}

fn finding(token: &Token) -> Option<Finding> {
    let (name, today) = (token.text, token.status().filter(|status| status.code() != 0)?);
    // A name that is only an alias today was printed by the release that showed it.
    let is_alias = today.name() != name;
    let old =
        is_alias.then(|| today.domain().codes().find(|status| status.name() == name)).flatten();
    Finding::of(old.into_iter().chain([today]))
}

/// In `case X`, `== X` and `!= X`, the name is what the status was tested against.
fn is_compared(line: &Line, at: usize) -> bool {
    let before = (line.near(at, -2).text, line.near(at, -1).text);
    matches!(before, (_, "case") | ("=" | "!", "="))
}
