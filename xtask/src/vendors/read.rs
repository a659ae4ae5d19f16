//! Gets names and values out of a vendor's header, library or Python binding.

use super::sources::Reader;
use crate::{lines, repository};
use anyhow::{Context, Result, ensure};
use regex::Regex;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// Enumerators that only fix an enum's size or mark its end.
const SENTINELS: &str = "_FORCE_|_MAX_ENUM|^ncclNumResults$|^hipErrorTbd$";
/// Negative OpenCL macros that are build states, list terminators or limits of a type.
const NOT_OPENCL_STATUSES: &str =
    "^CL_BUILD_(NONE|ERROR|IN_PROGRESS)$|_LIST_END_|_MIN(_10_EXP|_EXP)?$";

pub struct Reading {
    pub codes: Vec<(String, i32)>,
    /// Whether these are the names that the vendor's own function prints.
    pub are_shown_names: bool,
}

/// Fetches the package that `folder` starts with, and returns the folder's full path.
pub fn fetch(folder: &str) -> Result<PathBuf> {
    let (package, inside) = folder.split_once('/').unwrap_or((folder, ""));
    let root = output(Command::new(repository().join("scripts/fetch.py")).arg(package))?;
    Ok(Path::new(root.trim_end()).join(inside))
}

pub fn read(reader: &Reader, folder: &Path) -> Result<Reading> {
    let scratch = tempfile::tempdir()?;
    let scratch = scratch.path();
    let listing = match *reader {
        Reader::Enums { headers, member } => {
            enum_values(&preprocess(folder, headers, "-P", scratch)?, member, scratch)?
        }
        Reader::OpenClMacros { headers } => {
            opencl_values(&preprocess(folder, headers, "-dM", scratch)?)?
        }
        Reader::NameFunction { library, function } => {
            let sweep = compile(&repository().join("xtask/src/vendors/sweep.c"), scratch)?;
            output(Command::new(sweep).arg(folder.join(library)).arg(function))?
        }
        Reader::PythonEnum { module, name } => {
            let script = format!(
                "import {module} as m\nfor k, v in m.{name}.__members__.items(): print(k, v.value)"
            );
            output(Command::new("python3").args(["-c", &script]).env("PYTHONPATH", folder))?
        }
        Reader::PythonConstants { file, prefix } => {
            let text = fs::read_to_string(folder.join(file))?;
            let constant = Regex::new(&format!(r"(?m)^({prefix}\w+) = \(?\s*(\w+)"))?;
            lines(constant.captures_iter(&text), |found| format!("{} {}", &found[1], &found[2]))
        }
    };

    let sentinel = Regex::new(SENTINELS)?;
    let mut codes = Vec::new();
    for (name, value) in listing.lines().filter_map(|line| line.split_once(' ')) {
        if !sentinel.is_match(name) {
            let hex = value.strip_prefix("0x").map(|digits| i32::from_str_radix(digits, 16));
            codes.push((name.to_owned(), hex.unwrap_or_else(|| value.parse())?));
        }
    }
    ensure!(!codes.is_empty(), "found no codes in {}", folder.display());
    Ok(Reading { codes, are_shown_names: matches!(reader, Reader::NameFunction { .. }) })
}

/// Runs the C preprocessor on the headers.
///
/// Every file from outside `folder` is replaced by an empty one. No other package is needed then,
/// and an old header on the system's path cannot stand in for the vendor's.
fn preprocess(folder: &Path, headers: &[&str], mode: &str, scratch: &Path) -> Result<String> {
    let source = scratch.join("headers.c");
    let present = headers.iter().filter(|header| folder.join(header).is_file());
    fs::write(&source, lines(present, |header| format!("#include <{header}>")) + "\n")?;
    let empty = scratch.join("empty");
    let compiler = || {
        let mut command = Command::new("cc");
        command.args(["-nostdinc", "-w", "-DCL_ENABLE_BETA_EXTENSIONS", "-D__HIP_PLATFORM_AMD__"]);
        command.arg("-DCL_TARGET_OPENCL_VERSION=300");
        command.arg("-I").arg(folder).arg("-I").arg(&empty).arg(&source);
        command
    };
    // -MG lists a file that was not found just as it was written in the #include.
    let needed = output(compiler().args(["-M", "-MG"]))?;
    let is_missing = |file: &&str| Path::new(file).is_relative() && !Path::new(file).exists();
    for missing in needed.split_whitespace().skip(1).filter(|&word| word != "\\").filter(is_missing)
    {
        let path = empty.join(missing);
        fs::create_dir_all(path.parent().unwrap_or(&empty))?;
        fs::write(path, "")?;
    }
    output(compiler().args(["-E", mode]))
}

/// Compiles each enum that has a matching member, and prints all its members.
fn enum_values(code: &str, member: &str, scratch: &Path) -> Result<String> {
    let enum_body = Regex::new(r"\benum\b[^;{}]*\{([^{}]*)\}")?;
    let attribute = Regex::new(r"(?s)\[\[.*?\]\]")?;
    let enumerator = Regex::new(r"(?:^|,)\s*([A-Za-z_]\w*)")?;
    let member = Regex::new(&format!("^(?:{member})"))?;

    let (mut enums, mut prints) = (String::new(), String::new());
    for found in enum_body.captures_iter(code) {
        let body = attribute.replace_all(&found[1], "");
        let names = || enumerator.captures_iter(&body).map(|found| found.extract::<1>().1[0]);
        if names().any(|name| member.is_match(name)) {
            enums += &format!("enum {{ {body} }};\n");
            prints += &lines(names(), |name| format!(r#"printf("{name} %d\n", (int){name});"#));
        }
    }
    let probe = scratch.join("probe.c");
    fs::write(&probe, format!("#include <stdio.h>\n{enums}int main(void) {{ {prints} }}\n"))?;
    output(&mut Command::new(compile(&probe, scratch)?))
}

fn opencl_values(macros: &str) -> Result<String> {
    let status = Regex::new(r"(?m)^#define (?:(CL_SUCCESS) (0)|(CL_\w+) \(?(-\d+)\)?)\s*$")?;
    let other = Regex::new(NOT_OPENCL_STATUSES)?;
    let statuses = status.captures_iter(macros).map(|found| found.extract().1);
    let statuses = statuses.filter(|[name, _]| !other.is_match(name));
    Ok(lines(statuses, |[name, value]| format!("{name} {value}")))
}

fn compile(source: &Path, scratch: &Path) -> Result<PathBuf> {
    let program = scratch.join("probe");
    output(Command::new("cc").arg("-w").arg(source).arg("-o").arg(&program).arg("-ldl"))?;
    Ok(program)
}

fn output(command: &mut Command) -> Result<String> {
    let result = command.stderr(Stdio::inherit()).output();
    let result = result.with_context(|| format!("cannot run {command:?}"))?;
    ensure!(result.status.success(), "{command:?} failed");
    Ok(String::from_utf8_lossy(&result.stdout).into_owned())
}
