//! The newtypes and the application error.
#![cfg(feature = "std")]

use gpuerr::*;
use std::error::Error as _;
use std::io;

#[test]
fn look_ups_are_const() {
    const NAME: &str = Status::new(Domain::Cl, -5).name();
    const KIND: Kind = VkStatus::VK_ERROR_DEVICE_LOST.kind();
    assert_eq!((NAME, KIND), ("CL_OUT_OF_RESOURCES", Kind::DeviceLost));
}

#[test]
fn newtypes_convert() {
    assert_eq!(VkStatus::from(4294967287u32), VkStatus::VK_ERROR_INCOMPATIBLE_DRIVER);
    assert_eq!(i32::from(HipStatus::hipErrorMemoryAllocation), 2);
    assert_eq!(
        (CudnnStatus::CUDNN_STATUS_BAD_PARAM.0, CudnnStatus::CUDNN_STATUS_BAD_PARAM_LEGACY.0),
        (2000, 3)
    );
    assert_eq!(<&str>::from(CudaStatus::from(2)), "CUDA_ERROR_OUT_OF_MEMORY");
    assert_eq!(String::from(ZeStatus(0x1234)), "unknown (0x1234): unknown Level Zero status code");
    assert_eq!("cudaErrorAssert".parse(), Ok(CudartLegacyStatus(59)));
    assert_eq!("CL_SUCCESS".parse::<CudaStatus>(), Err(ParseError::Name));
    assert_eq!("Level-Zero".parse(), Ok(Domain::Ze));
    assert_eq!(ComgrStatus::codes().map(i32::from).collect::<Vec<_>>(), [0, 1, 2, 3]);
    assert_eq!(
        (CudaStatus(0).to_result(), CudaStatus(600).to_result()),
        (Ok(()), Err(CudaStatus(600)))
    );
}

#[test]
fn debug_shows_the_name_and_never_hides_a_number() {
    assert_eq!(format!("{:?}", CudaStatus(2)), "CUDA_ERROR_OUT_OF_MEMORY");
    assert_eq!(format!("{:?}", CudaStatus(-7)), "unknown (cuda -7)");
    assert_eq!(format!("{:?}", CudartLegacyStatus(30)), "cudaErrorUnknown (cudart_legacy 30)");
}

#[test]
fn error_is_small_and_can_cross_threads() {
    fn size<T: Send + Sync + 'static>() -> usize {
        size_of::<T>()
    }
    assert_eq!(size::<Result<()>>(), size_of::<usize>());
}

#[test]
fn question_mark_records_the_callers_place() {
    let line = line!();
    let plain = || -> Result<()> { Ok(CudaStatus(700).to_result()?) };
    let named = || CudaStatus(700).to_result().during("cuCtxSynchronize");
    let (plain, named) = (plain().unwrap_err(), named().unwrap_err());
    assert_eq!((plain.location().file(), plain.location().line()), (file!(), line + 1));
    assert_eq!(plain.to_string(), CudaStatus(700).to_string());
    assert_eq!(named.to_string(), format!("cuCtxSynchronize at {}:{}: {plain}", file!(), line + 2));
    assert_eq!(plain.kind(), Kind::KernelFault);
    assert!(
        plain.flags().contains(Flags::CONTEXT_LOST) && plain.hint().contains("compute-sanitizer")
    );
    assert!(format!("{plain:?}").ends_with(plain.hint()));
}

#[test]
fn a_build_log_is_fetched_only_on_failure() {
    assert!(ClStatus(0).to_result().with_build_log(|| unreachable!()).is_ok());
    let error = Error::from(NvrtcStatus(6));
    assert_eq!(error.with_build_log("line 3\n\0").build_log(), Some("line 3"));
    assert_eq!(Error::from(ClStatus(-11)).with_build_log("\0").build_log(), None);
}

#[test]
fn host_side_failures_have_kinds() {
    let text = String::new;
    for (error, kind) in [
        (Error::from(io::Error::from(io::ErrorKind::NotFound)), Kind::NotFound),
        (Error::from(u8::try_from(300_u32).unwrap_err()), Kind::InvalidArgument),
        (Cause::DeviceNotFound.into(), Kind::NoDevice),
        (Cause::KernelNotFound(text()).into(), Kind::NotFound),
        (Cause::ProgramInfoUnavailable(text()).into(), Kind::NotSupported),
        (Cause::DeviceInfoUnavailable(text()).into(), Kind::NotSupported),
        (Cause::UnsupportedVendor(text()).into(), Kind::NotSupported),
        (Cause::InvalidDeviceId(text()).into(), Kind::InvalidArgument),
        (Cause::InvalidArgument(text()).into(), Kind::InvalidArgument),
        (Error::other("reading", "bad magic"), Kind::Other),
    ] {
        assert_eq!((error.kind(), error.hint(), error.status()), (kind, "", None), "{error}");
    }
}

#[test]
fn source_chains_say_each_thing_once() {
    let chain = |error: &Error| {
        let errors = std::iter::successors(Some(error as &dyn std::error::Error), |&e| e.source());
        errors.map(ToString::to_string).collect::<Vec<_>>()
    };
    assert_eq!(chain(&io::Error::other("disk on fire").into()), ["disk on fire"]);
    assert!(Error::from(ClStatus(-4)).source().is_none());

    let nested = Error::other("loading the model", Error::other("uploading", ClStatus(-4)));
    assert_eq!(chain(&nested), ["loading the model", "uploading", &ClStatus(-4).to_string()]);
    assert_eq!((nested.kind(), nested.hint()), (Kind::OutOfMemory, ClStatus(-4).hint()));
}
