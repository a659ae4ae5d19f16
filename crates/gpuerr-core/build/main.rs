//! Checks the rows in `catalog/` and packs them into the tables that `src/` reads.

mod api;
mod check;
#[path = "../src/hash.rs"]
mod hash;
mod parse;
mod share;
mod tables;

use std::path::Path;
use std::{env, fs};

fn main() {
    println!("cargo::rerun-if-changed=catalog");
    if let Err(problem) = build() {
        println!("cargo::error={problem}");
    }
}

fn build() -> Result<(), String> {
    let mut domains = Vec::new();
    for (_, id) in parse::content_lines(&read("domains")?) {
        domains.push(parse::domain(id, &read(id)?)?);
    }
    share::copy_wordings(&mut domains)?;
    check::catalog(&domains)?;

    let out = env::var_os("OUT_DIR").ok_or("cargo did not set OUT_DIR")?;
    let write = |file: &str, code: String| {
        fs::write(Path::new(&out).join(file), code).map_err(|error| format!("{file}: {error}"))
    };
    write("domain.rs", api::domain_enum(&domains))?;
    write("for_each_domain.rs", api::for_each_domain(&domains))?;
    write("tables.rs", tables::all(&domains))
}

fn read(stem: &str) -> Result<String, String> {
    let path = format!("catalog/{stem}.txt");
    fs::read_to_string(&path).map_err(|error| format!("{path}: {error}"))
}
