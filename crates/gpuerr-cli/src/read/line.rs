//! A line as tokens, with the questions that the rules ask about them.

use super::apis::Weight;
use super::tokens::{NO_TOKEN, Token, tokens};
use super::words::Role;
use gpuerr::Domain;

/// How many tokens of filler may separate a status from what introduces it.
const MOST_FILLER: usize = 7;
const FILLER_MARKS: &str = r#":=([]{<>#'"`-,!\"#;
const MOST_ARGUMENT_TOKENS: usize = 200;
const FILE_EXTENSIONS: &str = "c cc cpp cxx cu cuh cl h hpp f90 F90 py go rs jl lua o so dll";

pub struct Line<'a> {
    pub text: &'a str,
    pub tokens: Vec<Token<'a>>,
    /// The places of the tokens that mention an API.
    pub mentions: Vec<usize>,
    /// The place of the first word that says that something went wrong.
    pub first_failure: Option<usize>,
    pub has_foreign_numbering: bool,
    pub quotes_source_code: bool,
    pub default_domain: Option<Domain>,
}

impl<'a> Line<'a> {
    pub fn new(text: &'a str, default_domain: Option<Domain>) -> Self {
        let mut line = Self {
            text,
            tokens: tokens(text),
            mentions: Vec::new(),
            first_failure: None,
            has_foreign_numbering: false,
            quotes_source_code: false,
            default_domain,
        };
        (0..line.tokens.len()).for_each(|at| line.settle(at));
        line
    }

    /// Corrects a word's meaning by its neighbours, and notes what it says about the whole line.
    fn settle(&mut self, at: usize) {
        let mut token = self.tokens[at];
        if token.role == Role::None && token.api.is_none() {
            return;
        }
        let is_in_path = self.is_in_path(at);
        let is_success = token.status().is_some_and(|status| status.code() == 0);
        if is_in_path {
            token.role = Role::None;
        }
        if let Some(api) = &mut token.api {
            if is_success {
                api.weight = Weight::Certain;
            } else if api.weight == Weight::Named && (is_in_path || self.is_numbered(at)) {
                api.weight = Weight::Passing;
            }
            self.mentions.push(at);
        }
        if matches!(token.role, Role::Failure | Role::Trouble) {
            self.first_failure.get_or_insert(at);
        }
        self.has_foreign_numbering |= token.role == Role::Foreign;
        self.quotes_source_code |= token.role == Role::Source;
        self.tokens[at] = token;
    }

    /// The token `offset` places from `at`, or an empty one.
    pub fn near(&self, at: usize, offset: isize) -> &Token<'a> {
        self.tokens.get(at.wrapping_add_signed(offset)).unwrap_or(&NO_TOKEN)
    }

    /// Whether one of these marks follows `at` and then a number, with no spaces.
    pub fn has_number_after(&self, at: usize, marks: &str) -> bool {
        let (mark, next) = (self.near(at, 1), self.near(at, 2));
        mark.is_glued && mark.is_any_of(marks) && next.is_glued && next.is_number()
    }

    pub fn is_in_path(&self, at: usize) -> bool {
        let (token, after) = (self.near(at, 0), self.near(at, 1));
        (token.is_glued && self.near(at, -1).is_any_of(r"/\"))
            || (after.is_glued && after.is_any_of(r"/\"))
            || self.is_file_extension(at)
            || self.is_file_extension(at + 2)
    }

    fn is_file_extension(&self, at: usize) -> bool {
        let word = self.near(at, 0);
        let is_last_part = self.near(at, -1).text == "." && self.near(at, 1).text != ".";
        word.is_glued && is_last_part && FILE_EXTENSIONS.split(' ').any(|known| known == word.text)
    }

    /// "CUDA 12.2" and "cuda:0" name a version and a device.
    fn is_numbered(&self, at: usize) -> bool {
        (self.has_number_after(at, ":-") && self.near(at, 2).text.len() < 3)
            || (self.near(at, 1).is_number() && self.has_number_after(at + 1, "."))
    }

    /// The word that introduces the token at `at`, looking back over filler and a call's arguments.
    pub fn introducer(&self, at: usize) -> Option<usize> {
        let is_filler = |token: &Token| token.is_any_of(FILLER_MARKS) || token.role == Role::Filler;
        let found = (0..at).rev().take(1 + MOST_FILLER).find(|&at| !is_filler(&self.tokens[at]))?;
        if self.tokens[found].text != ")" {
            return self.tokens[found].is_word().then_some(found);
        }
        let name = self.opening_bracket(found)?.checked_sub(1)?;
        (self.tokens[name].is_call() || self.tokens[name].role == Role::Failure).then_some(name)
    }

    fn opening_bracket(&self, closing: usize) -> Option<usize> {
        let mut depth = 0;
        (0..=closing).rev().take(MOST_ARGUMENT_TOKENS).find(|&at| {
            let text = self.tokens[at].text;
            depth += i32::from(text == ")") - i32::from(text == "(");
            depth == 0
        })
    }

    /// Whether a word of another numbering stands just before `cue`, with no API in between.
    pub fn is_foreign(&self, cue: usize) -> bool {
        let words = self.tokens[..=cue].iter().rev().take(12).filter(|token| token.is_word());
        words.take(4).take_while(|word| !word.names_api()).any(|word| word.role == Role::Foreign)
    }
}
