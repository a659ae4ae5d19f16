//! Fills in the rows that share another row's wording (`as` and `like`).

use crate::parse::{Domain, Row};

/// Longer than any real chain of references, so reaching it means a cycle.
const LONGEST_CHAIN: usize = 8;

pub fn copy_wordings(domains: &mut [Domain]) -> Result<(), String> {
    for domain in 0..domains.len() {
        let rows = domains[domain].rows.iter().map(|row| completed(row, domains, 0));
        domains[domain].rows = rows.collect::<Result<_, _>>()?;
    }
    Ok(())
}

fn completed(row: &Row, domains: &[Domain], depth: usize) -> Result<Row, String> {
    let mut row = row.clone();
    let Some(share) = row.shares.take() else {
        return Ok(row);
    };
    if depth == LONGEST_CHAIN {
        return Err(format!("{}: rows refer to each other in a circle", row.place));
    }
    let source = (domains.iter().filter(|domain| domain.id == share.domain))
        .flat_map(|domain| &domain.rows)
        .filter(|other| other.names.contains(&share.name))
        .min_by_key(|other| other.has_flag("legacy"))
        .ok_or_else(|| format!("{}: {} has no {}", row.place, share.domain, share.name))?;
    let source = completed(source, domains, depth + 1)?;

    row.kind = source.kind;
    row.message = source.message;
    if share.with_flags_and_hint {
        // These two describe a number, not its meaning.
        let of_meaning = |flag: &String| flag != "legacy" && flag != "unofficial";
        row.flags.extend(source.flags.into_iter().filter(of_meaning));
        if row.hint.is_empty() {
            row.hint = source.hint;
        }
    }
    Ok(row)
}
