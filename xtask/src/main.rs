//! Commands for gpuerr's maintainers: `cargo xtask --help`.

mod generate;
mod header;
mod manual;
mod reference;
mod vendors;

use clap::Parser;
use std::path::Path;

/// Commands for gpuerr's maintainers
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Write the headers' generated parts, the reference pages, the manual page and completions
    Generate {
        /// Write nothing, and fail if a file is out of date
        #[arg(long)]
        check: bool,
    },
    /// Compare the catalog with the vendors' headers and libraries
    Vendors(vendors::Options),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Generate { check } => generate::run(check),
        Task::Vendors(options) => vendors::run(&options),
    }
}

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the repository")
}

/// One line of text for each item.
fn lines<T>(items: impl IntoIterator<Item = T>, line: impl FnMut(T) -> String) -> String {
    items.into_iter().map(line).collect::<Vec<_>>().join("\n")
}
