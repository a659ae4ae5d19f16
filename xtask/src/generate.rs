//! Keeps the committed files that derive from the catalog up to date.

use crate::{header, manual, reference, repository, vendors};
use anyhow::{Result, ensure};
use std::fs;

pub fn run(check: bool) -> Result<()> {
    let mut files = reference::pages();
    files.extend(manual::files()?);
    files.push(("docs/vendors.md".to_owned(), vendors::page()?));
    files.push(("include/gpuerr.h".to_owned(), header::c()?));
    files.push(("include/gpuerr.hpp".to_owned(), header::cpp()?));

    for (name, wanted) in files {
        let path = repository().join(&name);
        if fs::read_to_string(&path).ok().as_ref() != Some(&wanted) {
            ensure!(!check, "{name} is out of date: run `cargo xtask generate`");
            fs::create_dir_all(path.parent().unwrap_or(&path))?;
            fs::write(&path, wanted)?;
            println!("wrote {name}");
        }
    }
    Ok(())
}
