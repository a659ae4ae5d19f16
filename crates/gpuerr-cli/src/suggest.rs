//! What to say when a code, name or domain is not in the catalog.

use crate::list;
use gpuerr::{Domain, Flags, Status};

pub fn for_code(domain: Option<Domain>, code: i32) -> String {
    let Some(domain) = domain else {
        return format!("no domain has the code {code}");
    };
    let asked = Status::new(domain, code);
    let in_hex = i32::from_str_radix(&code.to_string(), 16).ok();
    let neighbours = [
        (matches!(domain, Domain::Cuda | Domain::CudartLegacy))
            .then_some(("in today's CUDA runtime", Status::new(Domain::Cudart, code))),
        (domain == Domain::Cudart)
            .then_some(("in the CUDA driver", Status::new(Domain::Cuda, code))),
        (matches!(domain, Domain::Cuda | Domain::Cudart)).then_some((
            "in the runtime's old numbering, up to CUDA 10.0",
            Status::new(Domain::CudartLegacy, code),
        )),
        Some(("with the other sign", Status::new(domain, code.wrapping_neg()))),
        in_hex.filter(|_| domain == Domain::Hsa).map(|code| ("in hex", Status::new(domain, code))),
    ];

    let mut help = format!("{} has no code {}", domain.title(), asked.number());
    if let Some((how, status)) = neighbours.into_iter().flatten().find(|(_, s)| s.is_known()) {
        let (id, number) = (status.domain(), status.number());
        help += &format!("\n  {how}, it is {status}\n  see `gpuerr {id} {number}`");
    } else if asked.kind() != gpuerr::Kind::Unknown {
        help += &format!("\n  by the API's rules, its kind is {}", asked.kind());
    } else {
        help += &format!(
            "\n  it may be newer than {}; `gpuerr {code}` tries every domain",
            domain.release()
        );
    }
    help
}

pub fn for_name(name: &str, domain: Option<Domain>) -> String {
    match nearest_name(name, domain).or_else(|| nearest_name(name, None)) {
        Some(nearest) => format!("no status is named {name}; did you mean {nearest}?"),
        None => format!("no status or domain is named {name}; try `gpuerr search {name}`"),
    }
}

pub fn for_domain(text: &str) -> String {
    let labels = Domain::ALL.iter().flat_map(|d| d.synonyms().iter().copied().chain([d.id()]));
    let guess = nearest(text, labels).map(|label| format!("did you mean {label}? "));
    format!("unknown domain {text:?}; {}`gpuerr domains` lists them", guess.unwrap_or_default())
}

/// The name that `typed` is the end of, as in `out_of_resources`, or a misspelling of.
pub fn nearest_name(typed: &str, domain: Option<Domain>) -> Option<&'static str> {
    let names = || {
        let statuses = list::statuses(domain);
        statuses
            .filter(|s| domain.is_some() || !s.flags().contains(Flags::LEGACY))
            .flat_map(Status::names)
    };
    let ending = format!("_{}", typed.to_uppercase());
    let whole_name = names().find(|name| typed.contains('_') && name.ends_with(&ending));
    whole_name.or_else(|| nearest(typed, names()))
}

/// The closest candidate, if no more than about one letter in four differs.
fn nearest(typed: &str, candidates: impl Iterator<Item = &'static str>) -> Option<&'static str> {
    let typed = typed.to_lowercase();
    let most_edits = typed.len().div_ceil(4).min(8);
    let similar_length = candidates.filter(|other| other.len().abs_diff(typed.len()) <= most_edits);
    let scored =
        similar_length.map(|other| (strsim::osa_distance(&typed, &other.to_lowercase()), other));
    let (edits, closest) = scored.min_by_key(|&(edits, _)| edits)?;
    (edits <= most_edits).then_some(closest)
}
