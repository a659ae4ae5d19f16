//! Real failures from real runtimes that need no GPU.

use crate::support::*;
use std::fs;

#[test]
fn opencl_example_names_each_mistake() {
    let folder = scratch();
    let (source, build) = (folder.path().join("opencl"), folder.path().join("build"));
    command!("cp", "-r", repository().join("examples/opencl"), &source).run();
    let strict = format!("-DCMAKE_C_FLAGS={}", STRICT.join(" "));
    cmake(&source, &build, &[define("CMAKE_PREFIX_PATH", prefix()), strict]);

    let pocl = ("OCL_ICD_VENDORS", "/etc/OpenCL/vendors/pocl.icd");
    let output = command!(build.join("mistakes")).envs([pocl]).run();
    let statuses: Vec<_> = output.lines().filter(|line| !line.starts_with(' ')).collect();
    assert_eq!(
        statuses,
        [
            "source that does not compile: CL_BUILD_PROGRAM_FAILURE (-11): \
             the program did not build, and the build log says why",
            "a wrong kernel name: CL_INVALID_KERNEL_NAME (-46): \
             the program has no kernel with that name",
            "an unset argument: CL_INVALID_KERNEL_ARGS (-52): \
             a kernel argument was not set before the launch",
            "an empty buffer: CL_INVALID_BUFFER_SIZE (-61): \
             the buffer size is zero or more than one allocation may be",
        ]
    );

    let no_drivers = scratch();
    let output = command!(build.join("mistakes")).env("OCL_ICD_VENDORS", no_drivers.path()).fail();
    let wanted = "CL_PLATFORM_NOT_FOUND_KHR (-1001): the OpenCL loader found no vendor driver";
    assert_contains(&output, wanted);
}

#[test]
fn vulkan_on_lavapipe() {
    let mut program = Program::c("real_vulkan.c").with(["-lvulkan"]);
    let program = program.build("gpuerr");
    let lavapipe = format!("/usr/share/vulkan/icd.d/lvp_icd.{}.json", std::env::consts::ARCH);
    command!(&program).env("VK_ICD_FILENAMES", lavapipe).run();
    command!(&program, "no driver").env("VK_ICD_FILENAMES", "/nonexistent.json").run();
}

/// A folder where the toolkit's stub has the driver's name.
pub fn stub_driver() -> tempfile::TempDir {
    let folder = scratch();
    let stub = vendor("libcuda-stub").join("targets/x86_64-linux/lib/stubs/libcuda.so");
    fs::copy(stub, folder.path().join("libcuda.so.1")).unwrap();
    folder
}

#[test]
fn libcuda_and_its_stub() {
    let (real, stub) = (vendor("libcuda").join("cuda-compat"), stub_driver());
    let program = Program::c("real_libcuda.c").with([stub.path().join("libcuda.so.1")]);
    let mut program = program.with_headers(cuda_headers());
    let program = program.build("gpuerr-static");
    let run = |driver: &std::path::Path| {
        command!(&program).env("LD_LIBRARY_PATH", driver).env("CUDA_VISIBLE_DEVICES", "").run()
    };
    assert_eq!(
        run(&real),
        "CUDA_ERROR_NOT_INITIALIZED in the driver's words\n\
         CUDA_ERROR_NO_DEVICE in the driver's words\n\
         unknown in our words\n"
    );
    assert_eq!(
        run(stub.path()),
        "CUDA_ERROR_STUB_LIBRARY in our words\n\
         CUDA_ERROR_STUB_LIBRARY in our words\n\
         unknown in our words\n"
    );
}

#[test]
fn gpu_program_builds() {
    let out = scratch();
    command!(c_test("gpu/build.sh"), out.path()).envs([pkg_config_path(prefix())]).run();
    assert!(needed_libraries(&out.path().join("mistakes")).contains(&"libcuda.so.1".to_owned()));
}

#[test]
fn explain_reads_the_runtimes_own_messages() {
    let libraries = vendor("cuda").join("nvidia/cu13/lib");
    let program = Program::c("runtime_messages.c").with([libraries.join("libcudart.so.13")]);
    let mut program = program.with_headers(cuda_headers());
    let pipeline = r#""$0" | "$1" explain --json | cut -d, -f2,4 | tr -dc '0-9,\n'"#;
    let readings =
        command!("sh", "-c", pipeline, program.build("gpuerr"), prefix().join("bin/gpuerr"))
            .env("LD_LIBRARY_PATH", libraries)
            .run();

    let pairs = readings.lines().map(|pair| pair.split_once(',').unwrap());
    let (right, wrong): (Vec<_>, Vec<_>) = pairs.partition(|(line, code)| line == code);
    assert!(right.len() >= 80, "{readings}");
    // The runtime prints the same words for these two.
    assert_eq!(wrong, [("300", "200")]);
}
