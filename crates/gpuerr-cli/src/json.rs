//! The objects that `--json` prints.

use gpuerr::{Domain, Flags, Status};
use serde::{Serialize, Serializer};
use std::io::{self, Write};

#[derive(Serialize)]
pub struct Entry {
    domain: &'static str,
    code: i32,
    name: &'static str,
    known: bool,
    message: &'static str,
    kind: &'static str,
    is_error: bool,
    #[serde(serialize_with = "flag_names")]
    flags: Flags,
    hint: &'static str,
    aliases: Vec<&'static str>,
}

impl Entry {
    pub fn of(status: Status) -> Self {
        Self {
            domain: status.domain().id(),
            code: status.code(),
            name: status.name(),
            known: status.is_known(),
            message: status.message(),
            kind: status.kind().name(),
            is_error: status.is_error(),
            flags: status.flags(),
            hint: status.hint(),
            aliases: status.names().skip(1).collect(),
        }
    }
}

fn flag_names<S: Serializer>(flags: &Flags, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(flags.names().map(str::to_ascii_lowercase))
}

#[derive(Serialize)]
pub struct DomainEntry {
    domain: &'static str,
    title: &'static str,
    release: &'static str,
    synonyms: &'static [&'static str],
    codes: usize,
}

impl DomainEntry {
    pub fn of(domain: Domain) -> Self {
        Self {
            domain: domain.id(),
            title: domain.title(),
            release: domain.release(),
            synonyms: domain.synonyms(),
            codes: domain.codes().len(),
        }
    }
}

pub fn line(object: &impl Serialize, out: &mut impl Write) -> io::Result<()> {
    serde_json::to_writer(&mut *out, object)?;
    out.write_all(b"\n")
}
