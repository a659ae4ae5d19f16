//! Other platforms and the oldest tools. `scripts/test-platforms.sh` runs these.

use crate::build_systems::check_consumer;
use crate::programs::PORTABLE;
use crate::support::*;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// Builds and installs the library with the oldest Rust and the oldest CMake that it supports.
fn install(name: &str, options: &[&str]) -> PathBuf {
    let (build, prefix) = (kept(name).join("build"), kept(name).join("prefix"));
    let _ = fs::remove_dir_all(kept(name));
    let tools = [vendor("rust-cross").join("bin"), vendor("oldest-cmake").join("bin")];
    let path = env::var_os("PATH").unwrap();
    let path = env::join_paths(tools.into_iter().chain(env::split_paths(&path))).unwrap();
    let run = |command: &mut std::process::Command| command.env("PATH", &path).run();

    assert_contains(&run(command!("cargo", "--version")), env!("CARGO_PKG_RUST_VERSION"));
    assert_contains(&run(command!("cmake", "--version")), "3.15");
    run(command!("cmake", "-S", repository(), "-B", &build, "-DCMAKE_INSTALL_LIBDIR=lib")
        .args(options));
    run(command!("cmake", "--build", &build));
    run(command!("cmake", "--install", &build, "--prefix", &prefix));
    prefix
}

fn for_each_program(compiler: &str, prefix: &Path, flags: &[String], run: impl Fn(&Path)) {
    for library in LIBRARIES {
        for source in PORTABLE {
            let program = Program::new(compiler, prefix, source).with(["-std=c99"]);
            run(&program.with(flags).build(library));
        }
    }
}

#[test]
#[ignore = "run by scripts/test-platforms.sh"]
fn aarch64_linux_under_qemu() {
    let compiler = "aarch64-linux-gnu-gcc";
    let prefix = install(
        "aarch64",
        &[
            "-DCMAKE_SYSTEM_NAME=Linux",
            "-DCMAKE_SYSTEM_PROCESSOR=aarch64",
            &format!("-DCMAKE_C_COMPILER={compiler}"),
        ],
    );
    for_each_program(compiler, &prefix, &[], |program| {
        command!("qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", program).run();
    });
}

#[test]
#[ignore = "run by scripts/test-platforms.sh"]
fn windows_dll_under_wine() {
    let compiler = "x86_64-w64-mingw32-gcc";
    // conda-forge has no standard library for windows-gnu. MinGW links the MSVC object just as well.
    let prefix = install(
        "windows",
        &[
            "-DCMAKE_SYSTEM_NAME=Windows",
            "-DGPUERR_CARGO_TARGET=x86_64-pc-windows-msvc",
            &format!("-DCMAKE_C_COMPILER={compiler}"),
        ],
    );
    assert!(
        prefix.join("bin/libgpuerr.dll").is_file() && prefix.join("lib/libgpuerr.dll.a").is_file()
    );
    for_each_program(compiler, &prefix, &[], |program| {
        command!("wine", program)
            .env("WINEPATH", prefix.join("bin"))
            .env("WINEPREFIX", kept("wine"))
            .env("WINEDEBUG", "-all")
            .run();
    });
}

#[test]
#[ignore = "run by scripts/test-platforms.sh"]
fn oldest_rust_cmake_and_glibc() {
    let prefix = install("oldest", &[]);
    assert_contains(&command!(prefix.join("bin/gpuerr"), "cl", "-5").run(), "CL_OUT_OF_RESOURCES");

    let (cmake, build) = (vendor("oldest-cmake").join("bin/cmake"), scratch());
    command!(
        &cmake,
        "-S",
        c_test("consumer"),
        "-B",
        build.path(),
        define("CMAKE_PREFIX_PATH", &prefix)
    )
    .run();
    command!(&cmake, "--build", build.path()).run();
    check_consumer(build.path());

    // The libraries were built against today's glibc, as the packages are.
    let sysroot = vendor("oldest-glibc").join("x86_64-conda-linux-gnu/sysroot");
    let at = sysroot.display();
    let flags =
        [format!("--sysroot={at}"), format!("-B{at}/usr/lib64"), format!("-L{at}/usr/lib64")];
    for_each_program("gcc", &prefix, &flags, |program| {
        let libraries = sysroot.join("lib64");
        command!(libraries.join("ld-2.17.so"), "--library-path", &libraries, program).run();
    });
}
