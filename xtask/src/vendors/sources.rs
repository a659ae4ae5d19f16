//! Where each domain's codes can be read from the vendor.

use Size::{Large, Small};
use gpuerr_core::Domain::{self, *};
use gpuerr_core::Status;
use std::ops::RangeInclusive;

pub struct Source {
    pub domain: Domain,
    pub size: Size,
    /// An entry of `scripts/vendor-packages.tsv`, then the path inside it.
    pub folder: &'static str,
    pub reader: Reader,
}

/// CI fetches only the small packages.
#[derive(Clone, Copy, PartialEq)]
pub enum Size {
    Small,
    Large,
}

pub enum Reader {
    /// Every enum that has a member starting with the pattern `member`.
    Enums {
        headers: &'static [&'static str],
        member: &'static str,
    },
    OpenClMacros {
        headers: &'static [&'static str],
    },
    NameFunction {
        library: &'static str,
        function: &'static str,
    },
    PythonEnum {
        module: &'static str,
        name: &'static str,
    },
    PythonConstants {
        file: &'static str,
        prefix: &'static str,
    },
}

/// Rows that no package at hand has, with where they come from.
pub struct Unconfirmed {
    pub domain: Domain,
    pub codes: RangeInclusive<i32>,
    pub origin: &'static str,
}

impl Unconfirmed {
    pub fn contains(&self, status: Status) -> bool {
        status.domain() == self.domain && self.codes.contains(&status.code())
    }
}

const fn unconfirmed(
    domain: Domain,
    codes: RangeInclusive<i32>,
    origin: &'static str,
) -> Unconfirmed {
    Unconfirmed { domain, codes, origin }
}

pub const UNCONFIRMED: &[Unconfirmed] = &[
    unconfirmed(Cl, -1107..=-1106, "Khronos's registry, cl.xml"),
    unconfirmed(Cl, -9999..=-9999, "NVIDIA's driver, which the GPU test checks"),
    unconfirmed(Ze, 0x7800_0021..=0x7800_002a, "the Level Zero specification"),
    unconfirmed(Rocblas, 0..=15, "rocBLAS's source"),
];

const OPENCL: Reader = Reader::OpenClMacros {
    headers: &[
        "CL/cl.h",
        "CL/cl_ext.h",
        "CL/cl_gl.h",
        "CL/cl_egl.h",
        "CL/cl_d3d10.h",
        "CL/cl_d3d11.h",
        "CL/cl_dx9_media_sharing.h",
        "CL/cl_va_api_media_sharing_intel.h",
    ],
};

const HSA: Reader = Reader::Enums {
    headers: &["hsa/hsa.h", "hsa/hsa_ext_amd.h", "hsa/hsa_ext_image.h", "hsa/hsa_ext_finalize.h"],
    member: "HSA_(EXT_)?STATUS_",
};

macro_rules! enums {
    ($header:literal, $member:literal) => {
        Reader::Enums { headers: &[$header], member: $member }
    };
}

const fn sweep(library: &'static str, function: &'static str) -> Reader {
    Reader::NameFunction { library, function }
}

const fn binding(module: &'static str, name: &'static str) -> Reader {
    Reader::PythonEnum { module, name }
}

const fn source(domain: Domain, size: Size, folder: &'static str, reader: Reader) -> Source {
    Source { domain, size, folder, reader }
}

const CUDA: &str = "cuda/nvidia/cu13/include";
const MATH: &str = "cuda-math/targets/x86_64-linux/include";
const TOOLS: &str = "cuda-tools/nvidia/cu13/include";
const COMPILERS: &str = "cuda-compilers/nvidia/cu13/include";
const TRITON: &str = "triton/triton/backends/amd/include";
const BINDINGS: &str = "rocm-bindings";

#[rustfmt::skip]
pub const SOURCES: &[Source] = &[
    source(Cuda, Small, CUDA, enums!("cuda.h", "CUDA_SUCCESS")),
    source(Cuda, Small, "libcuda/cuda-compat", sweep("libcuda.so.1", "cuGetErrorName")),
    source(Cudart, Small, CUDA, enums!("driver_types.h", "cudaSuccess")),
    source(Cudart, Small, "cuda/nvidia/cu13/lib", sweep("libcudart.so.13", "cudaGetErrorName")),
    source(CudartLegacy, Large, "cudart-10/lib", sweep("libcudart.so.10.0", "cudaGetErrorName")),
    source(Nvrtc, Small, "nvrtc/nvidia/cu13/include", enums!("nvrtc.h", "NVRTC_SUCCESS")),
    source(Nvrtc, Small, "nvrtc/nvidia/cu13/lib", sweep("libnvrtc.so.13", "nvrtcGetErrorString")),
    source(Cl, Small, "opencl/include", OPENCL),
    source(Cl, Large, "oneapi/include", OPENCL),
    source(Vk, Small, "vulkan/include", enums!("vulkan/vulkan_core.h", "VK_SUCCESS")),
    source(Hip, Small, BINDINGS, binding("rocm.bindings.hip", "hipError_t")),
    source(Hip, Large, TRITON, enums!("hip/hip_runtime_api.h", "hipSuccess")),
    source(Hip, Large, "hip-runtime/lib", sweep("libamdhip64.so.6", "hipGetErrorName")),
    source(Hsa, Small, "rocr/include", HSA),
    source(Hsa, Large, TRITON, HSA),
    source(Ze, Small, "level-zero/usr/include", enums!("level_zero/ze_api.h", "ZE_RESULT_SUCCESS")),
    source(Ze, Small, "pyzes", Reader::PythonConstants { file: "pyzes/__init__.py", prefix: "ZE_RESULT_" }),
    source(Ur, Large, "oneapi/include", enums!("unified-runtime/ur_api.h", "UR_RESULT_SUCCESS")),
    source(Cublas, Small, MATH, enums!("cublas_api.h", "CUBLAS_STATUS_SUCCESS")),
    source(Cudnn, Small, "cuda-math/include", enums!("cudnn_graph.h", "CUDNN_STATUS_SUCCESS")),
    source(Cudnn, Large, "cudnn-9/nvidia/cudnn_jit/include", enums!("cudnn_graph.h", "CUDNN_STATUS_SUCCESS")),
    source(Cudnn, Large, "cudnn-8/include", enums!("cudnn_ops_infer.h", "CUDNN_STATUS_SUCCESS")),
    source(Nccl, Large, "nccl/nvidia/nccl/include", enums!("nccl.h", "ncclSuccess")),
    source(Nvml, Small, TOOLS, enums!("nvml.h", "NVML_SUCCESS")),
    source(Cufft, Small, MATH, enums!("cufft.h", "CUFFT_SUCCESS")),
    source(Cufft, Small, "cufft-11/targets/x86_64-linux/include", enums!("cufft.h", "CUFFT_SUCCESS")),
    source(Cusolver, Small, MATH, enums!("cusolver_common.h", "CUSOLVER_STATUS_SUCCESS")),
    source(Cusparse, Small, MATH, enums!("cusparse.h", "CUSPARSE_STATUS_SUCCESS")),
    source(Curand, Small, MATH, enums!("curand.h", "CURAND_STATUS_SUCCESS")),
    source(Cufile, Small, TOOLS, enums!("cufile.h", "CU_FILE_SUCCESS")),
    source(Cupti, Small, TOOLS, enums!("cupti_result.h", "CUPTI_SUCCESS")),
    source(Nvjitlink, Large, COMPILERS, enums!("nvJitLink.h", "NVJITLINK_SUCCESS")),
    source(Nvptxcompiler, Large, COMPILERS, enums!("nvPTXCompiler.h", "NVPTXCOMPILE_SUCCESS")),
    source(Nvvm, Large, COMPILERS, enums!("nvvm.h", "NVVM_SUCCESS")),
    source(Nvfatbin, Small, TOOLS, enums!("nvFatbin.h", "NVFATBIN_SUCCESS")),
    source(Hiprtc, Small, BINDINGS, binding("rocm.bindings.hiprtc", "hiprtcResult")),
    source(Comgr, Small, "comgr/include", enums!("amd_comgr/amd_comgr.h", "AMD_COMGR_STATUS_SUCCESS")),
    source(Hipblas, Small, BINDINGS, binding("rocm.bindings.hipblas", "hipblasStatus_t")),
    source(Hipfft, Small, BINDINGS, binding("rocm.bindings.hipfft", "hipfftResult")),
    source(Hiprand, Small, BINDINGS, binding("rocm.bindings.hiprand", "hiprandStatus")),
    source(Hipsolver, Small, BINDINGS, binding("rocm.bindings.hipsolver", "hipsolverStatus_t")),
    source(Hipsparse, Small, BINDINGS, binding("rocm.bindings.hipsparse", "hipsparseStatus_t")),
];
