//! GCC's real nvptx plugin, stock and on gpuerr, driven through the system's libgomp.

use crate::runtimes::stub_driver;
use crate::support::*;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{env, fs};

fn built() -> &'static Path {
    static BUILT: OnceLock<PathBuf> = OnceLock::new();
    BUILT.get_or_init(|| {
        let out = kept("libgomp");
        command!(repository().join("examples/libgomp/build.sh"), &out)
            .envs([pkg_config_path(prefix())])
            .run();
        for (driver, option) in
            [("old-driver", "-UNO_ERROR_STRINGS"), ("mute-driver", "-DNO_ERROR_STRINGS")]
        {
            fs::create_dir_all(out.join(driver)).unwrap();
            command!(
                "gcc",
                "-shared",
                "-fPIC",
                "-Wall",
                "-Werror",
                "-Iinclude",
                "-Ilibgomp/plugin"
            )
            .args(["fake_libcuda.c", "fake_libcuda_rest.c"].map(c_test))
            .args([option, "-o", &format!("{driver}/libcuda.so.1")])
            .current_dir(&out)
            .run();
        }
        out
    })
}

fn offload(plugin: &str, driver: impl AsRef<Path>, status: i32, succeeds: bool) -> String {
    let libraries = env::join_paths([built().join(plugin), built().join(driver)]).unwrap();
    let mut program = std::process::Command::new(built().join("offload"));
    program.env("LD_LIBRARY_PATH", libraries).env("KERNEL_STATUS", status.to_string());
    both_streams(&finish(program.env("GOMP_DEBUG", "1"), succeeds))
}

/// What the plugin prints when a kernel that reached the driver ends with `status`.
fn kernel_failure(plugin: &str, driver: &str, status: i32) -> String {
    let output = offload(plugin, driver, status, false);
    assert_contains(&output, "the driver was given a kernel");
    output
}

#[test]
fn every_build_uses_the_device() {
    for plugin in ["stock", "message-only", "gpuerr"] {
        let output = offload(plugin, "old-driver", 0, true);
        assert_contains(&output, "devices=1 ran_on_host=0");
        assert_contains(&output, "the driver was given a kernel");
    }
}

#[test]
fn a_code_that_the_driver_cannot_name_is_not_lost() {
    for (driver, status, wanted) in [
        ("old-driver", 721, "CUDA_ERROR_TENSOR_MEMORY_LEAK (721)"),
        ("old-driver", 12345, "unknown (12345)"),
        ("mute-driver", 2, "CUDA_ERROR_OUT_OF_MEMORY (2)"),
    ] {
        assert_contains(&kernel_failure("stock", driver, status), "unknown cuda error");
        assert_contains(&kernel_failure("gpuerr", driver, status), wanted);
    }
    let newer_than_gpuerr = kernel_failure("gpuerr", "old-driver", 990);
    assert_contains(
        &newer_than_gpuerr,
        "(990): a failure from the future; the context may be dead",
    );
}

#[test]
fn the_stub_driver_is_named() {
    // libgomp goes on with the host here, and says why only under GOMP_DEBUG.
    let stub = stub_driver();
    assert_contains(&offload("stock", stub.path(), 0, true), "cuInit: unknown cuda error");
    assert_contains(
        &offload("gpuerr", stub.path(), 0, true),
        "cuInit: CUDA_ERROR_STUB_LIBRARY (34)",
    );
}

#[test]
fn a_fault_says_that_the_context_is_dead_and_what_to_check() {
    let output = kernel_failure("gpuerr", "mute-driver", 700);
    assert_contains(&output, "CUDA_ERROR_ILLEGAL_ADDRESS (700)");
    assert_contains(&output, "; the context is dead\n  hint: ");
    assert_contains(&output, "compute-sanitizer");
    assert_contains(
        &kernel_failure("message-only", "mute-driver", 700),
        "an address that is not valid",
    );
}

#[test]
fn the_plugin_gains_no_export_no_library_and_little_size() {
    let file = |plugin: &str| built().join(plugin).join("libgomp-plugin-nvptx.so.1");
    for plugin in ["message-only", "gpuerr"] {
        assert_eq!(exports(&file(plugin)), exports(&file("stock")));
        assert_eq!(needed_libraries(&file(plugin)), needed_libraries(&file("stock")));
    }
    let size = |plugin: &str| fs::metadata(file(plugin)).unwrap().len();
    assert!(size("message-only") - size("stock") <= 16 * 1024);
}
