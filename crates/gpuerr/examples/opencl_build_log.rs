//! Builds a faulty OpenCL program through opencl-sys, and reports the failure with its log.

use gpuerr::{ClStatus, ResultExt};
use opencl_sys::*;
use std::ptr::{null, null_mut};

const SOURCE: &std::ffi::CStr = c"kernel void fill(global int *out) { *out = no_such_variable; }";

fn main() -> gpuerr::Result<()> {
    let (mut platform, mut device, mut code) = (null_mut(), null_mut(), 0);
    // SAFETY: each pointer is null where OpenCL allows that, or is to a live local.
    unsafe {
        ClStatus(clGetPlatformIDs(1, &mut platform, null_mut()))
            .to_result()
            .during("clGetPlatformIDs")?;
        ClStatus(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &mut device, null_mut()))
            .to_result()
            .during("clGetDeviceIDs")?;
        let context = clCreateContext(null(), 1, &device, None, null_mut(), &mut code);
        ClStatus(code).to_result().during("clCreateContext")?;
        let program = clCreateProgramWithSource(context, 1, &SOURCE.as_ptr(), null(), &mut code);
        ClStatus(code).to_result().during("clCreateProgramWithSource")?;

        ClStatus(clBuildProgram(program, 1, &device, null(), None, null_mut()))
            .to_result()
            .during("clBuildProgram")
            .with_build_log(|| build_log(program, device))
    }
}

/// # Safety
/// Both handles are valid.
unsafe fn build_log(program: cl_program, device: cl_device_id) -> String {
    let mut size = 0;
    // SAFETY: the first call only asks for the size, and the second gets a buffer of that size.
    unsafe {
        clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, null_mut(), &mut size);
        let mut log = vec![0u8; size];
        let bytes = log.as_mut_ptr().cast();
        clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, bytes, null_mut());
        String::from_utf8_lossy(&log).into_owned()
    }
}
