//! What the catalog says, against facts from the vendors' documentation.

use gpuerr::Domain::{self, *};
use gpuerr::{Flags, Kind, Status};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::collections::{HashMap, HashSet};

const AT_RISK: Flags = Flags::CONTEXT_LOST.union(Flags::CONTEXT_MAYBE_LOST);

fn all() -> impl Iterator<Item = Status> {
    Domain::ALL.iter().flat_map(|domain| domain.codes())
}

fn codes_with(domain: Domain, flag: Flags) -> Vec<i32> {
    domain.codes().filter(|status| status.flags().contains(flag)).map(Status::code).collect()
}

#[test]
fn nothing_has_gone_missing() {
    assert!(Domain::ALL.len() >= 32 && all().count() >= 1233);
    assert!(all().map(Status::hint).collect::<HashSet<_>>().len() > 200);
}

#[test]
fn the_context_is_lost_exactly_where_cuda_h_says() {
    let lost = [226, 700, 702, 710, 714, 715, 716, 717, 718, 719, 721, 810];
    assert_eq!(codes_with(Cuda, Flags::CONTEXT_LOST), lost);
    assert_eq!(codes_with(Cudart, Flags::CONTEXT_LOST), lost);
    assert_eq!(codes_with(CudartLegacy, Flags::CONTEXT_LOST), [4, 6, 59, 72, 73, 74, 75, 76, 77]);
}

#[test]
fn a_context_in_doubt_is_never_called_fine() {
    for (domain, code) in [(Cl, -5), (Cl, -36), (Cl, -9999), (Cuda, 911), (Cuda, 999), (Cublas, 13)]
    {
        let status = Status::new(domain, code);
        assert!(status.flags().contains(Flags::CONTEXT_MAYBE_LOST), "{status}");
        assert!(status.hint().contains("context is dead"), "{status}");
    }
    let is_fault = |status: &Status| {
        status.kind() == Kind::KernelFault
            || ["EXECUTION_FAILED", "EXEC_FAILED", "DEVICE_LOST"]
                .iter()
                .any(|word| status.name().contains(word))
    };
    for status in all().filter(is_fault) {
        assert!(status.flags().intersects(AT_RISK), "{status}");
    }
}

#[test]
fn the_same_condition_has_the_same_kind() {
    let mut kinds = HashMap::new();
    for status in all() {
        assert_ne!(status.kind(), Kind::Unknown, "{status}");
        assert_eq!(
            *kinds.entry(status.message()).or_insert(status.kind()),
            status.kind(),
            "{status}"
        );
    }
    for (ending, kind) in [
        ("OUT_OF_MEMORY", Kind::OutOfMemory),
        ("ALLOC_FAILED", Kind::OutOfMemory),
        ("_HOST_MEMORY", Kind::OutOfMemory),
        ("INVALID_VALUE", Kind::InvalidArgument),
        ("DEVICE_LOST", Kind::DeviceLost),
        ("STATUS_NOT_SUPPORTED", Kind::NotSupported),
        ("VERSION_MISMATCH", Kind::VersionMismatch),
    ] {
        for status in all().filter(|status| status.name().ends_with(ending)) {
            assert_eq!(status.kind(), kind, "{status}");
        }
    }
}

#[test]
fn amd_hints_name_no_nvidia_tool() {
    for status in all().filter(|status| status.domain().id().starts_with("hip")) {
        let hint = status.hint().to_lowercase();
        assert!(
            ["nvidia", "cuda", "cublas", "nvrtc"].iter().all(|word| !hint.contains(word)),
            "{status}"
        );
    }
}

#[test]
fn some_statuses_are_no_error_but_none_of_them_is_ok() {
    for (domain, code) in [(Cuda, 600), (Vk, 1000001003), (Vk, 2), (Hsa, 1), (Nccl, 7), (Ze, 1)] {
        let status = Status::new(domain, code);
        assert!(status.is_known() && !status.is_error(), "{status}");
        assert_eq!(status.to_result(), Err(status));
    }
    assert!(Status::new(Cuda, 909).is_error());
}

#[test]
fn unknown_codes_follow_their_apis_rules() {
    let describe = |domain, code| {
        let status = Status::new(domain, code);
        assert!(!status.is_known());
        (status.kind(), status.is_error(), status.flags())
    };
    let doubt = Flags::CONTEXT_MAYBE_LOST;
    assert_eq!(describe(Vk, 77), (Kind::Notice, false, Flags::NONE));
    assert_eq!(describe(Vk, -77), (Kind::Unknown, true, doubt));
    assert_eq!(describe(Cudnn, 2999), (Kind::InvalidArgument, true, doubt));
    assert_eq!(describe(Cudnn, 3500), (Kind::NotSupported, true, doubt));
    for code in [999, 1500, 6000, -2001] {
        assert_eq!(describe(Cudnn, code), (Kind::Unknown, true, doubt));
    }
}

#[test]
fn a_renumbered_name_gives_todays_value() {
    assert_eq!("CUDNN_STATUS_BAD_PARAM".parse(), Ok(Status::new(Cudnn, 2000)));
    assert_eq!("CUDNN_STATUS_ALLOC_FAILED".parse(), Ok(Status::new(Cudnn, 4003)));
    assert_eq!("cudaErrorUnknown".parse(), Ok(Status::new(Cudart, 999)));
    assert_eq!(CudartLegacy.find("cudaErrorUnknown"), Some(Status::new(CudartLegacy, 30)));
    assert_eq!(Status::new(Cudnn, 3).name(), "CUDNN_STATUS_BAD_PARAM");
    for status in all().filter(|status| !status.flags().contains(Flags::LEGACY)) {
        status.names().for_each(|name| assert_eq!(Status::from_name(name), Some(status)));
    }
}

#[test]
fn the_unofficial_code_does_not_look_official() {
    assert_eq!(codes_with(Cl, Flags::UNOFFICIAL), [-9999]);
    assert!(!Status::new(Cl, -9999).name().starts_with("CL_"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(2000) })]

    #[test]
    fn any_bytes_find_only_a_status_of_that_name(
        real in prop::sample::select(all().map(Status::name).collect::<Vec<_>>()),
        kept in 0..80usize,
        tail in prop::collection::vec(any::<u8>(), 0..3),
    ) {
        let name = [&real.as_bytes()[..kept.min(real.len())], &tail].concat();
        let has_name = |status: Status| status.names().any(|own| own.as_bytes() == name);
        prop_assert_eq!(Status::from_name(&name).map(has_name), all().any(has_name).then_some(true));
    }

    #[test]
    fn display_keeps_any_number(domain in prop::sample::select(Domain::ALL), bits: i32, shift in 0..32u32) {
        let status = Status::new(domain, bits >> shift);
        let code = status.code();
        let number = if matches!(domain, Ze | Hsa) { format!("{code:#x}") } else { code.to_string() };
        prop_assert_eq!(status.to_string(), format!("{} ({number}): {}", status.name(), status.message()));
    }
}
