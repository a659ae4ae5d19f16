//! Ranks the APIs on a line by how likely a status is to be theirs.

use super::apis::{self, ANY_CUDA, Api, Domains, Weight};
use super::line::Line;
use super::tokens::Token;
use std::cmp::Reverse;

/// How many tokens before "error" an API's name may stand, as in "CUDA runtime API error".
const ADJACENT: usize = 3;
/// How many mentions on each side of a status are weighed, which keeps the time linear.
const NEAREST: usize = 8;

#[derive(Clone, Copy)]
pub struct Candidate {
    pub domains: Domains,
    pub weight: Weight,
    /// Whether it is named together with the word that introduces the status: "cuBLAS error".
    is_adjacent: bool,
}

impl Candidate {
    /// Whether the line ties the API to the status, and does not just mention it.
    pub fn is_close(&self) -> bool {
        self.is_adjacent || self.weight >= Weight::Call
    }

    /// "cuBLAS error" outranks a call. "CUDA error" does not, since programs say that for all of
    /// CUDA's libraries.
    fn rank(&self) -> impl Ord + use<> {
        let is_exact = self.is_adjacent && self.domains.len() == 1;
        let is_certain = self.weight == Weight::Certain;
        (is_certain, is_exact, self.weight, self.is_adjacent, self.domains != ANY_CUDA)
    }
}

/// The APIs that a status at `at` may belong to, likeliest first and then nearest first.
pub fn candidates(line: &Line, at: usize) -> Vec<Candidate> {
    let (before, after) = line.mentions.split_at(line.mentions.partition_point(|&m| m < at));
    let nearest = before.iter().rev().take(NEAREST).chain(after.iter().take(NEAREST));
    let mut candidates: Vec<_> = nearest.filter_map(|&m| candidate(line, m, at)).collect();

    if let Some(domain) = line.default_domain {
        let allows_it =
            |api: &Candidate| api.weight == Weight::Passing || api.domains.contains(&domain);
        if candidates.iter().all(allows_it) {
            let (domains, weight) = (apis::only(domain), Weight::Certain);
            candidates.insert(0, Candidate { domains, weight, is_adjacent: true });
        }
    }
    candidates.sort_by_key(|candidate| Reverse(candidate.rank()));
    candidates
}

fn candidate(line: &Line, mention: usize, status: usize) -> Option<Candidate> {
    let Api { domains, weight } = line.tokens[mention].api?;
    let comes_first = mention < status;
    // In "FAILED: 98 - cuda_sort_test", the API is only part of a later name.
    let is_later_name = !comes_first && line.tokens[mention].text.contains('_');
    let weight = if is_later_name && weight == Weight::Named { Weight::Passing } else { weight };
    let is_adjacent = comes_first && weight > Weight::Passing && is_next_to_cue(line, mention);
    let candidate = Candidate { domains, weight, is_adjacent };
    // Beside another numbering, only an API that leads up to the status can claim it.
    let leads_up = comes_first && (candidate.is_close() || status - mention <= ADJACENT);
    (leads_up || !line.has_foreign_numbering).then_some(candidate)
}

/// Whether a word such as "error" follows closely, with no other API's name in between.
fn is_next_to_cue(line: &Line, mention: usize) -> bool {
    let is_plain =
        |token: &&Token| (token.is_word() && token.api.is_none()) || token.is_any_of("]-");
    let following = line.tokens[mention + 1..].iter().take(ADJACENT);
    line.tokens[mention].is_cue() || following.take_while(is_plain).any(Token::is_cue)
}
