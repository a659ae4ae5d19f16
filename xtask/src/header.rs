//! Writes `gpuerr.h`, and the list of kinds in `gpuerr.hpp`.

use crate::{lines, repository};
use anyhow::{Context, Result, anyhow};
use gpuerr_core::{Domain, Flags, Kind};
use std::fs;

const PER_DOMAIN_MANUAL: &str = "\
/**
 * gpuerr_<id>_string and gpuerr_<id>_name return what gpuerr_string and
 * gpuerr_name do for that domain, unknown codes included. They are faster, and
 * a static link keeps only the text of the ones that are called.
 */";

pub fn c() -> Result<String> {
    let config = cbindgen::Config::from_file(repository().join("cbindgen.toml"));
    let bindings = cbindgen::Builder::new()
        .with_config(config.map_err(|problem| anyhow!(problem))?)
        .with_src(repository().join("src/lib.rs"))
        .generate()?;
    let mut text = Vec::new();
    bindings.write(&mut text);
    let text = String::from_utf8(text)?;

    // cbindgen's trailer would land outside the include guard.
    let (body, _) = text.rsplit_once("#endif").context("the header has no include guard")?;
    let body = body
        .replace("@VERSION@", &version())
        .replace("@DOMAINS@", &domains())
        .replace("@KINDS@", &kinds())
        .replace("@FLAGS@", &flags());
    Ok(format!(
        "{body}{PER_DOMAIN_MANUAL}\n{}\n\n#ifdef __cplusplus\n}}\n#endif\n\n#endif /* GPUERR_H */\n",
        per_domain_functions()
    ))
}

pub fn cpp() -> Result<String> {
    const START: &str = "enum class kind : gpuerr_kind {\n";
    let text = fs::read_to_string(repository().join("include/gpuerr.hpp"))?;
    let (before, rest) = text.split_once(START).context("gpuerr.hpp has no enum of kinds")?;
    let (_, after) = rest.split_once("};").context("the enum of kinds has no end")?;
    let kinds = lines(Kind::ALL, |kind| format!("    {kind} = {},", kind_constant(*kind)));
    Ok(format!("{before}{START}{kinds}\n}};{after}"))
}

fn kind_constant(kind: Kind) -> String {
    format!("GPUERR_KIND_{}", kind.name().to_uppercase())
}

pub fn domain_constant(domain: Domain) -> String {
    format!("GPUERR_DOMAIN_{}", domain.id().to_uppercase())
}

fn version() -> String {
    format!(
        "#define GPUERR_VERSION_MAJOR {}\n#define GPUERR_VERSION_MINOR {}\n\
         #define GPUERR_VERSION_PATCH {}\n#define GPUERR_VERSION_STRING {:?}",
        env!("CARGO_PKG_VERSION_MAJOR"),
        env!("CARGO_PKG_VERSION_MINOR"),
        env!("CARGO_PKG_VERSION_PATCH"),
        env!("CARGO_PKG_VERSION"),
    )
}

fn domains() -> String {
    lines(Domain::ALL, |&domain| {
        let (constant, title) = (domain_constant(domain), domain.title());
        format!("#define {constant:<27} {:>2} /* {title} */", domain as i32)
    })
}

fn kinds() -> String {
    lines(Kind::ALL, |&kind| {
        let (description, errno) = (kind.description(), kind.errno_name());
        format!("/* {description} ({errno}) */\n#define {} {}", kind_constant(kind), kind as i32)
    })
}

fn flags() -> String {
    lines(Flags::ALL, |(flag, name, description)| {
        format!("/* {description} */\n#define GPUERR_FLAG_{name} {:#04x}u", flag.bits())
    })
}

fn per_domain_functions() -> String {
    lines(Domain::ALL, |id| {
        format!(
            "const char *gpuerr_{id}_string(int32_t code);\n\
             const char *gpuerr_{id}_name(int32_t code);"
        )
    })
}
