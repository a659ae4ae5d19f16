//! A line as tokens, with the questions that the rules ask about them.

use super::apis::{self, ANY_CUDA, Api, Domains, Weight};
use super::words::{self, Role};
use gpuerr::{Domain, Status};

/// How many tokens of filler may separate a status from what introduces it.
const MOST_FILLER: usize = 7;
/// How many tokens before "error" an API's name may stand, as in "CUDA runtime API error".
const ADJACENT: usize = 3;

/// A word, or one character of punctuation.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a str,
    /// Whether it touches the token before it.
    pub is_glued: bool,
    pub role: Role,
    pub api: Option<Api>,
}

const NO_TOKEN: Token = Token { text: "", is_glued: false, role: Role::None, api: None };

impl Token<'_> {
    pub fn is_word(&self) -> bool {
        self.text.bytes().next().is_some_and(is_word_byte)
    }

    pub fn is_number(&self) -> bool {
        self.text.starts_with(|first: char| first.is_ascii_digit())
    }

    pub fn is_call(&self) -> bool {
        self.api.is_some_and(|api| api.weight == Weight::Call)
    }

    pub fn names_api(&self) -> bool {
        self.api.is_some_and(|api| api.weight > Weight::Passing)
    }

    pub fn is_cue(&self) -> bool {
        matches!(self.role, Role::Failure | Role::Result)
    }
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// An API that a status may belong to.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub domains: Domains,
    pub weight: Weight,
    /// Whether it is named together with the word that introduces the status: "cuBLAS error".
    pub is_adjacent: bool,
}

impl Candidate {
    /// Whether the line ties the API to the status, and does not just mention it.
    pub fn is_close(&self) -> bool {
        self.is_adjacent || self.weight >= Weight::Call
    }
}

pub struct Line<'a> {
    pub text: &'a str,
    pub tokens: Vec<Token<'a>>,
    /// The places of the tokens that name an API.
    mentions: Vec<usize>,
    pub first_failure: Option<usize>,
    pub has_foreign_numbering: bool,
    default_domain: Option<Domain>,
}

impl<'a> Line<'a> {
    pub fn new(text: &'a str, default_domain: Option<Domain>) -> Self {
        let mut line = Self {
            text,
            tokens: tokens(text),
            mentions: Vec::new(),
            first_failure: None,
            has_foreign_numbering: false,
            default_domain,
        };
        for at in 0..line.tokens.len() {
            line.settle(at);
        }
        line
    }

    /// Corrects a word's role by its neighbours, and notes what it says about the whole line.
    fn settle(&mut self, at: usize) {
        let mut token = self.tokens[at];
        if token.role == Role::None && token.api.is_none() {
            return;
        }
        if self.is_in_path(at) {
            token.role = Role::None;
        }
        if let Some(api) = &mut token.api {
            if Status::from_name(token.text).is_some_and(|status| status.code() == 0) {
                api.weight = Weight::Success;
            } else if api.weight == Weight::Named && (self.is_in_path(at) || self.is_numbered(at)) {
                api.weight = Weight::Passing;
            }
            self.mentions.push(at);
        }
        if matches!(token.role, Role::Failure | Role::Trouble) {
            self.first_failure.get_or_insert(at);
        }
        self.has_foreign_numbering |= token.role == Role::Foreign;
        self.tokens[at] = token;
    }

    /// The token `offset` places from `at`, or an empty one.
    pub fn near(&self, at: usize, offset: isize) -> &Token<'a> {
        self.tokens.get(at.wrapping_add_signed(offset)).unwrap_or(&NO_TOKEN)
    }

    /// Whether these marks follow `at` with no space, and then a number.
    pub fn has_number_after(&self, at: usize, marks: &[&str]) -> bool {
        let (mark, next) = (self.near(at, 1), self.near(at, 2));
        mark.is_glued && marks.contains(&mark.text) && next.is_glued && next.is_number()
    }

    pub fn is_in_path(&self, at: usize) -> bool {
        const EXTENSIONS: &[&str] =
            &["c", "cc", "cpp", "cxx", "cu", "cuh", "h", "hpp", "py", "go", "rs", "jl", "lua", "so", "dll", "cl", "o", "F90", "f90"];
        let (before, after) = (self.near(at, -1), self.near(at, 1));
        let is_extension = |at: usize| {
            let word = self.near(at, 0);
            word.is_glued && self.near(at, -1).text == "." && EXTENSIONS.contains(&word.text) && self.near(at, 1).text != "."
        };
        (self.near(at, 0).is_glued && matches!(before.text, "/" | "\\"))
            || (after.is_glued && matches!(after.text, "/" | "\\"))
            || is_extension(at)
            || is_extension(at + 2)
    }

    /// "CUDA 12.2" and "cuda:0" name a version and a device.
    fn is_numbered(&self, at: usize) -> bool {
        self.has_number_after(at, &[":", "-"])
            || (self.near(at, 1).is_number() && self.has_number_after(at + 1, &["."]))
    }

    /// The word that introduces the token at `at`, looking back over filler and a call's arguments.
    pub fn introducer(&self, mut at: usize) -> Option<usize> {
        for _ in 0..=MOST_FILLER {
            at = at.checked_sub(1)?;
            let token = &self.tokens[at];
            if token.text == ")" {
                return self.opening_bracket(at)?.checked_sub(1).filter(|&name| {
                    self.tokens[name].is_call() || self.tokens[name].role == Role::Failure
                });
            }
            let is_mark = matches!(token.text, ":" | "=" | "(" | "[" | "]" | "#" | "'" | "\"" | "`" | "<" | ">" | "-" | "," | "!" | "\\" | "{");
            if !is_mark && token.role != Role::Filler {
                return token.is_word().then_some(at);
            }
        }
        None
    }

    fn opening_bracket(&self, closing: usize) -> Option<usize> {
        let mut depth = 0;
        (closing.saturating_sub(200)..=closing).rev().find(|&at| {
            depth += i32::from(self.tokens[at].text == ")") - i32::from(self.tokens[at].text == "(");
            depth == 0
        })
    }

    /// Whether a word of another numbering stands just before `cue`, with no API in between.
    pub fn is_foreign(&self, cue: usize) -> bool {
        let words = self.tokens[..=cue].iter().rev().take(12).filter(|token| token.is_word()).take(4);
        words.take_while(|token| !token.names_api()).any(|token| token.role == Role::Foreign)
    }

    /// Whether a word such as "error" follows closely, with no other API's name in between.
    fn is_next_to_cue(&self, mention: usize) -> bool {
        let is_transparent = |token: &&Token| {
            (token.is_word() && token.api.is_none()) || matches!(token.text, "]" | "-")
        };
        let following = self.tokens[mention + 1..].iter().take(ADJACENT);
        self.tokens[mention].is_cue() || following.take_while(is_transparent).any(Token::is_cue)
    }

    /// The domains of each API that the line mentions at all.
    pub fn mentioned(&self) -> impl Iterator<Item = Domains> {
        let apis = self.mentions.iter().filter_map(|&mention| self.tokens[mention].api);
        apis.map(|api| api.domains)
    }

    /// The APIs that a status at `at` may belong to, likeliest first.
    pub fn candidates(&self, at: usize) -> Vec<Candidate> {
        let next = self.mentions.partition_point(|&mention| mention < at);
        let before = self.mentions[..next].iter().rev().take(8);
        let mentions = before.chain(self.mentions[next..].iter().take(8));
        let mut candidates: Vec<Candidate> = mentions
            .filter_map(|&mention| {
                let Api { domains, weight } = self.tokens[mention].api?;
                let is_adjacent = weight > Weight::Passing && mention < at && self.is_next_to_cue(mention);
                let candidate = Candidate { domains, weight, is_adjacent };
                // Beside another numbering, only an API that leads up to the status can claim it.
                let leads_up = mention < at && (candidate.is_close() || at - mention <= ADJACENT);
                (leads_up || !self.has_foreign_numbering).then_some(candidate)
            })
            .collect();

        if let Some(domain) = self.default_domain {
            let domains = std::slice::from_ref(&Domain::ALL[domain as usize]);
            let is_open = |other: &Candidate| other.weight == Weight::Passing || other.domains.contains(&domain);
            if candidates.iter().all(is_open) {
                candidates.insert(0, Candidate { domains, weight: Weight::Success, is_adjacent: true });
            }
        }
        // Programs say "CUDA error" for the statuses of all its libraries, so a call outranks that.
        candidates.sort_by_key(|candidate| {
            let is_exact = candidate.is_adjacent && candidate.domains != ANY_CUDA;
            std::cmp::Reverse((
                candidate.weight == Weight::Success,
                is_exact && candidate.domains.len() == 1,
                candidate.weight,
                candidate.is_adjacent,
                candidate.domains != ANY_CUDA,
            ))
        });
        candidates
    }
}

fn tokens(text: &str) -> Vec<Token<'_>> {
    let lower = text.to_ascii_lowercase();
    let runs = text.as_bytes().chunk_by(|&a, &b| is_word_byte(a) && is_word_byte(b));
    let mut tokens = Vec::with_capacity(text.len() / 3);
    let (mut end, mut is_glued) = (0, false);
    for run in runs {
        let range = end..end + run.len();
        end = range.end;
        if !run[0].is_ascii_graphic() {
            is_glued = false;
            continue;
        }
        let mut token = Token { text: &text[range.clone()], is_glued, ..NO_TOKEN };
        if run[0].is_ascii_alphabetic() || run[0] == b'_' {
            let rest = lower[end..].strip_prefix([' ', '-']).unwrap_or_default();
            let next = &rest[..rest.bytes().take(8).take_while(|&byte| is_word_byte(byte)).count()];
            token.role = words::role(&lower[range.clone()], next);
            token.api = apis::api(token.text, &lower[range], next);
        }
        tokens.push(token);
        is_glued = true;
    }
    tokens
}
