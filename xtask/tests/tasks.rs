//! The generated files are current, and the vendor check passes and can fail.

use std::fs;
use std::path::Path;
use std::process::Command;

fn xtask(arguments: &[&str]) -> (bool, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_xtask")).args(arguments).output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn generated_files_have_not_drifted() {
    let (passed, output) = xtask(&["generate", "--check"]);
    assert!(passed, "{output}");
}

#[test]
fn catalog_matches_the_small_packages() {
    let (passed, output) = xtask(&["vendors", "--small"]);
    assert!(passed, "{output}");
    for domain in "cuda cudart nvrtc vk hip cublas cufft curand cusolver cusparse".split(' ') {
        let codes = domain.parse::<gpuerr_core::Domain>().unwrap().codes().len();
        assert!(output.contains(&format!("{domain}: {codes} of {codes} codes")), "{output}");
    }
    for domain in ["cl", "hsa", "cudnn", "ze"] {
        assert!(!output.contains(&format!("\n{domain}: not checked")), "{output}");
    }
}

#[test]
fn a_changed_header_is_caught() {
    let fetch = Path::new(env!("CARGO_MANIFEST_DIR")).join("../scripts/fetch.py");
    let package =
        String::from_utf8(Command::new(fetch).arg("cuda").output().unwrap().stdout).unwrap();
    let header =
        fs::read_to_string(format!("{}/nvidia/cu13/include/cuda.h", package.trim())).unwrap();
    let check = |text: &str| {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("cuda.h"), text).unwrap();
        xtask(&["vendors", "--include", folder.path().to_str().unwrap(), "cuda"])
    };
    assert!(check(&header).0);

    let changed =
        header.replace("= 700,", "= 777, CUDA_ERROR_BRAND_NEW = 990, CUDA_ERROR_OOM = 2,");
    let (passed, output) = check(&changed);
    assert!(!passed);
    for difference in [
        "different: CUDA_ERROR_ILLEGAL_ADDRESS is 777, not 700",
        "extra: 700 CUDA_ERROR_ILLEGAL_ADDRESS",
        "missing: add the row\n    990 CUDA_ERROR_BRAND_NEW | KIND | MESSAGE",
        "missing: add the alias CUDA_ERROR_OOM to the row 2",
    ] {
        assert!(output.contains(difference), "{output}");
    }
}

#[test]
fn a_system_header_does_not_stand_in_for_a_missing_one() {
    assert!(Path::new("/usr/include/CL/cl.h").exists());
    let empty = tempfile::tempdir().unwrap();
    let (passed, output) = xtask(&["vendors", "--include", empty.path().to_str().unwrap(), "cl"]);
    assert!(!passed && output.contains("nothing was found to check cl against"), "{output}");
}
