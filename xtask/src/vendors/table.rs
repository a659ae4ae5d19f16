//! Writes `docs/vendors.md` from the list of sources, so that it says what is really checked.

use super::sources::{Reader, SOURCES, Size, Source, UNCONFIRMED};
use crate::reference::NOTICE;
use crate::{lines, repository};
use anyhow::Result;
use gpuerr_core::Domain;
use std::fs;

const INTRODUCTION: &str = "\
# What each domain is checked against

`cargo xtask vendors` reads every source below and reports missing, extra and different codes; see
[the catalog](catalog.md#checking-against-the-vendors). A header is compiled, a library's name
function is called on every code from -20000 to 20000, and a Python binding is listed. CI reads the
sources that are not marked *large*. Only names and numbers can be checked this way: messages,
kinds, flags and hints are model-written from the headers, specifications and public bug reports.

| Domain | Matches | Checked against | Rows that no package at hand has |
|---|---|---|---|";

pub fn page() -> Result<String> {
    let rows = lines(Domain::ALL, |&domain| {
        let sources = SOURCES.iter().filter(|source| source.domain == domain).map(describe);
        let unconfirmed = UNCONFIRMED.iter().filter(|rows| rows.domain == domain).map(|rows| {
            let codes = domain.codes().filter(|&status| rows.contains(status));
            let numbers: Vec<_> = codes.map(|status| status.number().to_string()).collect();
            match numbers.as_slice() {
                [first, _, .., last] => format!("{first} to {last}, from {}", rows.origin),
                few => format!("{}, from {}", few.join(" and "), rows.origin),
            }
        });
        let [sources, unconfirmed] =
            [sources.collect::<Vec<_>>(), unconfirmed.collect()].map(|cell| cell.join("<br>"));
        format!("| {domain} | {} | {sources} | {unconfirmed} |", domain.release())
    });

    let entries = fs::read_to_string(repository().join("scripts/vendor-packages.tsv"))?;
    let is_used = |entry: &&str| {
        SOURCES.iter().any(|source| entry.split('\t').next() == Some(package(source)))
    };
    let packages = lines(entries.lines().filter(is_used), |entry| {
        format!("| {} |", entry.replace('\t', " | "))
    });
    Ok(format!(
        "{NOTICE}\n{INTRODUCTION}\n{rows}\n\n| Source | Registry | Packages |\n|---|---|---|\n{packages}\n"
    ))
}

fn package(source: &Source) -> &'static str {
    source.folder.split('/').next().unwrap_or_default()
}

fn describe(source: &Source) -> String {
    let what = match source.reader {
        Reader::Enums { headers, .. } | Reader::OpenClMacros { headers } => {
            format!(
                "`{}`{}",
                headers[0],
                if headers.len() > 1 { " and its extensions" } else { "" }
            )
        }
        Reader::NameFunction { function, .. } => format!("`{function}()`"),
        Reader::PythonEnum { name, .. } => format!("Python's `{name}`"),
        Reader::PythonConstants { prefix, .. } => format!("Python's `{prefix}*`"),
    };
    let size = if source.size == Size::Large { ", *large*" } else { "" };
    format!("{what} in {}{size}", package(source))
}
