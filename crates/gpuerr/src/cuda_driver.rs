//! Conversions for users of cuda-driver-sys.

use crate::CudaStatus;
use cuda_driver_sys::CUresult;

/// Gives `cuda_driver_sys::CUresult` a `to_result()`.
///
/// That enum is closed and stops at CUDA 10, so a newer code in it is undefined behaviour before
/// gpuerr sees it. Where you declare a driver function yourself, let it return [`CudaStatus`].
///
/// ```
/// use cuda_driver_sys::CUresult;
/// use gpuerr::{CuResultExt, CudaStatus};
///
/// assert_eq!(CUresult::CUDA_SUCCESS.to_result(), Ok(()));
/// assert_eq!(CUresult::CUDA_ERROR_NOT_READY.to_result(), Err(CudaStatus::CUDA_ERROR_NOT_READY));
/// ```
pub trait CuResultExt {
    /// `Ok` for `CUDA_SUCCESS` only.
    fn to_result(self) -> Result<(), CudaStatus>;
}

impl CuResultExt for CUresult {
    #[inline]
    fn to_result(self) -> Result<(), CudaStatus> {
        CudaStatus::from(self).to_result()
    }
}

impl From<CUresult> for CudaStatus {
    #[inline]
    fn from(code: CUresult) -> Self {
        Self(code as i32)
    }
}
