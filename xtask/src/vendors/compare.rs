//! Finds the missing, different and extra codes of one domain.

use super::read::Reading;
use super::sources::UNCONFIRMED;
use gpuerr_core::{Domain, Flags, Status};
use std::collections::BTreeSet;

/// Which of the catalog's rows the readings should contain between them.
#[derive(Clone, Copy)]
pub enum Expect {
    All,
    /// The headers are of one release, which need not have the legacy rows.
    Current,
    /// Some of the domain's sources were not read.
    Part,
}

pub struct Report {
    pub confirmed: usize,
    pub differences: Vec<String>,
}

pub fn compare(domain: Domain, readings: &[Reading], expect: Expect) -> Report {
    let mut differences = Vec::new();
    let pairs = readings.iter().flat_map(|reading| &reading.codes);
    let vendor: BTreeSet<(i32, &str)> = pairs.map(|(name, code)| (*code, name.as_str())).collect();

    for &(code, name) in &vendor {
        let status = Status::new(domain, code);
        let number = status.number();
        if status.names().any(|own| own == name) {
            continue;
        }
        differences.push(match domain.find(name) {
            Some(ours) => format!("different: {name} is {number}, not {}", ours.number()),
            None if status.is_known() => {
                format!("missing: add the alias {name} to the row {number} {}", status.name())
            }
            None => format!("missing: add the row\n    {number} {name} | KIND | MESSAGE"),
        });
    }

    let shown = readings.iter().filter(|reading| reading.are_shown_names);
    for (name, code) in shown.flat_map(|reading| &reading.codes) {
        let status = Status::new(domain, *code);
        if status.names().skip(1).any(|alias| alias == name) {
            differences.push(format!("different: the vendor shows {name}, not {}", status.name()));
        }
    }

    for status in domain.codes().filter(|&status| is_expected(status, expect)) {
        for name in status.names().filter(|name| !vendor.contains(&(status.code(), name))) {
            differences.push(format!("extra: {} {name}", status.number()));
        }
    }
    let is_confirmed = |status: &Status| vendor.contains(&(status.code(), status.name()));
    Report { confirmed: domain.codes().filter(is_confirmed).count(), differences }
}

fn is_expected(status: Status, expect: Expect) -> bool {
    let is_in_no_package = UNCONFIRMED.iter().any(|rows| rows.contains(status));
    match expect {
        Expect::All => !is_in_no_package,
        Expect::Current => !is_in_no_package && !status.flags().contains(Flags::LEGACY),
        Expect::Part => false,
    }
}
