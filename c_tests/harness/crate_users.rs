//! The crate and the command, from projects outside the checkout.

use crate::support::*;
use std::fs;
use std::path::Path;
use std::process::Command;

const MAIN: &str = r#"
fn main() {
    let error = (|| -> gpuerr::Result<()> { Ok(gpuerr::ClStatus(-5).to_result()?) })().unwrap_err();
    println!("{:?} {}", error.status().unwrap(), error.kind());
}"#;

/// Linking this needs no allocator, and would find a second panic handler if std came along.
const NO_STD_LIBRARY: &str = r#"
#![no_std]
#[unsafe(no_mangle)]
extern "C" fn name_length(code: i32) -> usize { gpuerr::CudaStatus(code).name().len() }
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! { loop {} }"#;

fn project(file: &str, code: &str, manifest: &str) -> tempfile::TempDir {
    let folder = scratch();
    fs::create_dir(folder.path().join("src")).unwrap();
    fs::write(folder.path().join("src").join(file), code).unwrap();
    let package = "[package]\nname = 'user'\nedition = '2024'\n[profile.release]\npanic = 'abort'";
    fs::write(folder.path().join("Cargo.toml"), format!("{package}\n{manifest}")).unwrap();
    folder
}

fn cargo(folder: &Path, arguments: &str) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(arguments.split(' ')).current_dir(folder).env("CARGO_TARGET_DIR", kept("users"));
    cargo
}

fn check_program(manifest: &str) {
    let user = project("main.rs", MAIN, manifest);
    for unwinding_or_aborting in ["run", "run --release"] {
        let output = cargo(user.path(), unwinding_or_aborting).run();
        assert_eq!(output, "CL_OUT_OF_RESOURCES out_of_resources\n");
    }

    let tree = cargo(user.path(), "tree --edges=normal,build --prefix=none --format={lib}").run();
    let crates = tree.lines().skip(1).filter_map(|line| line.split(' ').next());
    let crates: std::collections::BTreeSet<_> = crates.collect();
    assert!(crates.contains("gpuerr") && crates.len() <= 12, "{crates:?}");
    assert!(["cbindgen", "cc", "clap"].iter().all(|tool| !crates.contains(tool)), "{crates:?}");
}

// One test, because the projects share a target folder and a name.
#[test]
fn crate_works_from_git_and_from_its_package() {
    let from_git = format!("[dependencies.gpuerr]\ngit = '{}'", git_url());
    check_program(&from_git);

    let library =
        format!("[lib]\ncrate-type = ['staticlib']\n{from_git}\ndefault-features = false");
    cargo(project("lib.rs", NO_STD_LIBRARY, &library).path(), "build --release").run();

    let unpacked = scratch();
    cargo(repository(), "package --allow-dirty --no-verify -p gpuerr-core -p gpuerr").run();
    let [api, core] = ["gpuerr", "gpuerr-core"].map(|name| {
        let name = format!("{name}-{}", env!("CARGO_PKG_VERSION"));
        let package = kept("users").join(format!("package/{name}.crate"));
        command!("tar", "-xf", package, "-C", unpacked.path()).run();
        unpacked.path().join(name)
    });
    check_program(&format!(
        "[dependencies.gpuerr]\npath = {api:?}\n[patch.crates-io.gpuerr-core]\npath = {core:?}"
    ));
}

#[test]
fn command_installs_from_git() {
    let root = scratch();
    command!(env!("CARGO"), "install", "--debug", "--locked", "--git", git_url(), "gpuerr-cli")
        .args(["--root".as_ref(), root.path(), "--target-dir".as_ref(), &kept("install")])
        .current_dir(root.path())
        .run();
    assert_contains(&command!(root.path().join("bin/gpuerr"), "vk", "-4").run(), "DEVICE_LOST");
}

#[test]
fn example_reports_a_failed_build_with_its_log() {
    let output = cargo(repository(), "run --quiet --locked -p gpuerr --example opencl_build_log")
        .env("OCL_ICD_VENDORS", "/etc/OpenCL/vendors/pocl.icd")
        .fail();
    assert_contains(&output, "clBuildProgram at crates/gpuerr/examples/opencl_build_log.rs:");
    assert_contains(&output, "CL_BUILD_PROGRAM_FAILURE (-11): the program did not build");
    assert_contains(&output, "\nbuild log:\n");
    assert_contains(&output, "undeclared identifier 'no_such_variable'");
}

#[test]
fn a_faulty_row_fails_the_build() {
    let folder = scratch();
    command!("git", "clone", "--quiet", git_url(), folder.path()).run();
    let file = folder.path().join("crates/gpuerr-core/catalog/nccl.txt");
    let rows = fs::read_to_string(&file).unwrap();
    let with_row = |row: &str| {
        fs::write(&file, format!("{rows}{row}\n")).unwrap();
        let mut check = cargo(folder.path(), "check --locked -p gpuerr");
        check.env("CARGO_TARGET_DIR", kept("rows"));
        check
    };
    with_row("99 ncclNew | busy | a new code takes one row").run();
    for (row, complaint) in [
        ("99 ncclA | busy | one\n99 ncclB | busy | two", "duplicate value"),
        ("99 CUDA_SUCCESS | busy | taken", "duplicate name CUDA_SUCCESS"),
        ("99 ncclA | busy | one\n98 ncclB | busy | two", "misordered row"),
        ("99 ncclNew | busy |", "empty message"),
        ("99 ncclNew | busy | A sentence.", "lower case"),
        ("99 ncclNew | busy lsot | a typo", "unknown flag"),
        ("99 ncclNew | as cuda CUDA_NOTHING", "cuda has no CUDA_NOTHING"),
    ] {
        let output = with_row(row).fail();
        assert_contains(&output, "catalog/nccl.txt:");
        assert_contains(&output, complaint);
    }
}
