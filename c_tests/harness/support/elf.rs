//! Asks binutils about a binary.

use super::*;
use std::path::Path;

/// The first word of each line that `nm` prints with these options, less any symbol version.
pub fn symbols(file: &Path, options: &[&str]) -> Vec<String> {
    let listing = command!("nm", "--portability", file).args(options).run();
    let lines = listing.lines().filter(|line| !line.ends_with(':'));
    lines.filter_map(|line| line.split([' ', '@']).next()).map(str::to_owned).collect()
}

pub fn exports(library: &Path) -> Vec<String> {
    symbols(library, &["--dynamic", "--defined-only"])
}

pub fn needed_libraries(file: &Path) -> Vec<String> {
    let headers = command!("objdump", "-p", file).run();
    headers
        .lines()
        .filter_map(|line| Some(line.trim().strip_prefix("NEEDED")?.trim().into()))
        .collect()
}
