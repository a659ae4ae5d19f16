//! What the installed binaries export, import and weigh.

use crate::support::*;
use std::fs;
use std::path::PathBuf;

fn shared() -> PathBuf {
    prefix().join("lib/libgpuerr.so.0")
}

#[test]
fn nothing_released_has_gone_or_changed() {
    let mut now = exports(&shared());
    now.extend(constants(prefix()).iter().map(|(name, value)| format!("GPUERR_{name} {value}")));
    now.retain(|line| !line.starts_with("GPUERR_VERSION_"));
    let promised = fs::read_to_string(c_test("abi.txt")).unwrap();
    let promised: Vec<_> = promised.lines().filter(|line| !line.starts_with('#')).collect();

    for line in &promised {
        assert!(now.iter().any(|own| own == line), "the ABI has lost `{line}`");
    }
    for line in &now {
        assert!(promised.contains(&line.as_str()), "add `{line}` to c_tests/abi.txt");
    }
}

#[test]
fn both_libraries_define_only_what_the_header_declares() {
    let header = fs::read_to_string(prefix().join("include/gpuerr.h")).unwrap();
    let in_archive =
        symbols(&prefix().join("lib/libgpuerr.a"), &["--extern-only", "--defined-only"]);
    assert_eq!(in_archive, exports(&shared()));
    for name in in_archive {
        assert!(name.starts_with("gpuerr_") && header.contains(&format!("{name}(")), "{name}");
    }
}

#[test]
fn imports_leave_no_way_to_panic_allocate_or_print() {
    let imports = symbols(&prefix().join("lib/libgpuerr.a"), &["--undefined-only"]);
    assert!(!imports.is_empty());
    for name in imports {
        assert!(name.starts_with("mem") || name.starts_with("str"), "{name} is imported");
    }
    assert_eq!(needed_libraries(&shared()), ["libc.so.6"]);
}

#[test]
fn shared_library_is_as_small_as_c() {
    let size = fs::metadata(shared()).unwrap().len();
    assert!(size <= 256 * 1024, "{size} bytes");
    let elf = command!("readelf", "--wide", "--relocs", "--segments", "--dynamic", shared()).run();
    let relocations = elf.lines().filter(|line| line.contains(" R_")).count();
    assert!((1..=16).contains(&relocations), "{relocations} relocations");
    assert!(!elf.contains("TLS") && !elf.contains("RWE"), "{elf}");
    assert_contains(&elf, "soname: [libgpuerr.so.0]");
}
