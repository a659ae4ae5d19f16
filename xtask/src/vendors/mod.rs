//! Proves the catalog against the vendors' own headers and libraries.

mod compare;
mod read;
mod sources;
mod table;

pub use table::page;

use anyhow::{Result, ensure};
use gpuerr_core::Domain;
use sources::{Reader, SOURCES, Size, Source};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    /// Read the headers in this folder and not the pinned packages; may be repeated
    #[arg(long, short = 'I', value_name = "DIR")]
    include: Vec<PathBuf>,
    /// Fetch only the small packages, as CI does
    #[arg(long, conflicts_with = "include")]
    small: bool,
    /// The domains to check [default: all]
    domains: Vec<Domain>,
}

pub fn run(options: &Options) -> Result<()> {
    let named = !options.domains.is_empty();
    let domains = if named { &options.domains } else { Domain::ALL };
    let (mut checked, mut differences) = (0, 0);
    for &domain in domains {
        let sources = || SOURCES.iter().filter(move |source| source.domain == domain);
        let mut readings = Vec::new();
        for source in sources() {
            if let Some(folder) = locate(source, options)? {
                readings.push(read::read(&source.reader, &folder)?);
            }
        }
        if readings.is_empty() {
            ensure!(!named, "nothing was found to check {domain} against");
            println!("{domain}: not checked");
            continue;
        }
        let expect = match options {
            Options { include, .. } if !include.is_empty() => compare::Expect::Current,
            _ if readings.len() == sources().count() => compare::Expect::All,
            _ => compare::Expect::Part,
        };
        let report = compare::compare(domain, &readings, expect);
        println!("{domain}: {} of {} codes confirmed", report.confirmed, domain.codes().len());
        report.differences.iter().for_each(|difference| println!("  {difference}"));
        checked += 1;
        differences += report.differences.len();
    }
    ensure!(checked > 0, "none of the vendors' headers is in those folders");
    ensure!(differences == 0, "{differences} differences");
    println!("no difference");
    Ok(())
}

/// The folder to read the source from, if this run includes it.
fn locate(source: &Source, options: &Options) -> Result<Option<PathBuf>> {
    if options.include.is_empty() {
        let wanted = !options.small || source.size == Size::Small;
        return wanted.then(|| read::fetch(source.folder)).transpose();
    }
    let (Reader::Enums { headers, .. } | Reader::OpenClMacros { headers }) = source.reader else {
        return Ok(None);
    };
    Ok(options.include.iter().find(|folder| folder.join(headers[0]).is_file()).cloned())
}
