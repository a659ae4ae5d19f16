//! Cuts text into words and punctuation.

use super::apis::{self, Api, Weight};
use super::words::{self, Role};
use gpuerr::Status;

/// A word, or one character of punctuation.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a str,
    /// Whether it touches the token before it.
    pub is_glued: bool,
    pub role: Role,
    pub api: Option<Api>,
}

/// What stands before the start of a line and after its end.
pub const NO_TOKEN: Token = Token { text: "", is_glued: false, role: Role::None, api: None };

impl Token<'_> {
    pub fn is_word(&self) -> bool {
        self.text.bytes().next().is_some_and(is_word_byte)
    }

    pub fn is_number(&self) -> bool {
        self.text.starts_with(|first: char| first.is_ascii_digit())
    }

    /// Whether it is one of the characters in `marks`.
    pub fn is_any_of(&self, marks: &str) -> bool {
        matches!(self.text.as_bytes(), [mark] if marks.as_bytes().contains(mark))
    }

    /// Whether it can introduce a status.
    pub fn is_cue(&self) -> bool {
        matches!(self.role, Role::Failure | Role::Result)
    }

    pub fn is_call(&self) -> bool {
        self.api.is_some_and(|api| api.weight == Weight::Call)
    }

    pub fn names_api(&self) -> bool {
        self.api.is_some_and(|api| api.weight > Weight::Passing)
    }

    /// The status that it is the symbolic name of.
    pub fn status(&self) -> Option<Status> {
        self.api.and_then(|_| Status::from_name(self.text))
    }
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// Anything that is not ASCII counts as a space.
pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let lower = text.to_ascii_lowercase();
    let mut tokens = Vec::with_capacity(text.len() / 3);
    let (mut end, mut is_glued) = (0, false);
    for run in text.as_bytes().chunk_by(|&a, &b| is_word_byte(a) && is_word_byte(b)) {
        let start = end;
        end += run.len();
        if run[0].is_ascii_graphic() {
            let mut token = Token { text: &text[start..end], is_glued, ..NO_TOKEN };
            if token.is_word() && !token.is_number() {
                let (word, next) = (&lower[start..end], next_word(&lower[end..]));
                token.role = words::role(word, next);
                token.api = apis::api(token.text, word, next);
            }
            tokens.push(token);
        }
        is_glued = run[0].is_ascii_graphic();
    }
    tokens
}

/// The word after one space or hyphen, if there is one.
fn next_word(rest: &str) -> &str {
    let rest = rest.strip_prefix([' ', '-']).unwrap_or_default();
    &rest[..rest.bytes().take_while(|&byte| is_word_byte(byte)).count()]
}
