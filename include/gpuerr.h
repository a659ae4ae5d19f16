/* SPDX-License-Identifier: MIT-0 */
/* Written by `cargo xtask generate`: edit src/ or cbindgen.toml, not this file. */

/*
 * gpuerr tells, for any GPU status code, what it is, whether work can go on,
 * and what to check. These rules hold for every function:
 *
 * - Any value of any integer parameter is fine, including a domain that does
 *   not exist.
 * - The library owns the strings that it returns: never free or change one.
 *   They are never NULL, are printable ASCII, and live as long as the library
 *   is loaded. Only a hint is ever empty.
 * - Nothing is initialized, allocated, locked, printed or aborted, and errno
 *   is left alone. Calls are safe from any thread, a signal handler, a forked
 *   child, a driver callback and an exit handler.
 */

#ifndef GPUERR_H
#define GPUERR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define GPUERR_VERSION_MAJOR 0
#define GPUERR_VERSION_MINOR 1
#define GPUERR_VERSION_PATCH 0
#define GPUERR_VERSION_STRING "0.1.0"

/* Domains. A domain is one API's numbering of its status codes. */
#define GPUERR_DOMAIN_CUDA           0 /* CUDA driver */
#define GPUERR_DOMAIN_CUDART         1 /* CUDA runtime */
#define GPUERR_DOMAIN_CUDART_LEGACY  2 /* CUDA runtime up to 10.0 */
#define GPUERR_DOMAIN_NVRTC          3 /* NVRTC */
#define GPUERR_DOMAIN_CL             4 /* OpenCL */
#define GPUERR_DOMAIN_VK             5 /* Vulkan */
#define GPUERR_DOMAIN_HIP            6 /* HIP */
#define GPUERR_DOMAIN_HSA            7 /* HSA */
#define GPUERR_DOMAIN_ZE             8 /* Level Zero */
#define GPUERR_DOMAIN_UR             9 /* Unified Runtime */
#define GPUERR_DOMAIN_CUBLAS        10 /* cuBLAS */
#define GPUERR_DOMAIN_CUDNN         11 /* cuDNN */
#define GPUERR_DOMAIN_NCCL          12 /* NCCL */
#define GPUERR_DOMAIN_NVML          13 /* NVML */
#define GPUERR_DOMAIN_CUFFT         14 /* cuFFT */
#define GPUERR_DOMAIN_CUSOLVER      15 /* cuSOLVER */
#define GPUERR_DOMAIN_CUSPARSE      16 /* cuSPARSE */
#define GPUERR_DOMAIN_CURAND        17 /* cuRAND */
#define GPUERR_DOMAIN_CUFILE        18 /* cuFile */
#define GPUERR_DOMAIN_CUPTI         19 /* CUPTI */
#define GPUERR_DOMAIN_NVJITLINK     20 /* nvJitLink */
#define GPUERR_DOMAIN_NVPTXCOMPILER 21 /* nvPTXCompiler */
#define GPUERR_DOMAIN_NVVM          22 /* libNVVM */
#define GPUERR_DOMAIN_NVFATBIN      23 /* nvFatbin */
#define GPUERR_DOMAIN_HIPRTC        24 /* HIPRTC */
#define GPUERR_DOMAIN_COMGR         25 /* AMD Comgr */
#define GPUERR_DOMAIN_ROCBLAS       26 /* rocBLAS */
#define GPUERR_DOMAIN_HIPBLAS       27 /* hipBLAS */
#define GPUERR_DOMAIN_HIPFFT        28 /* hipFFT */
#define GPUERR_DOMAIN_HIPRAND       29 /* hipRAND */
#define GPUERR_DOMAIN_HIPSOLVER     30 /* hipSOLVER */
#define GPUERR_DOMAIN_HIPSPARSE     31 /* hipSPARSE */

/* Kinds, each with its errno value. */
/* The call succeeded. (0) */
#define GPUERR_KIND_SUCCESS 0
/* The code is in no table. (EIO) */
#define GPUERR_KIND_UNKNOWN 1
/* No error, but the call has something to report. (0) */
#define GPUERR_KIND_NOTICE 2
/* No error, but the work has not finished. (EAGAIN) */
#define GPUERR_KIND_NOT_READY 3
/* Host or device memory ran out. (ENOMEM) */
#define GPUERR_KIND_OUT_OF_MEMORY 4
/* Something other than memory ran out. (ENOBUFS) */
#define GPUERR_KIND_OUT_OF_RESOURCES 5
/* A value, pointer or handle is wrong. (EINVAL) */
#define GPUERR_KIND_INVALID_ARGUMENT 6
/* The call came too early, too late or twice. (EPERM) */
#define GPUERR_KIND_INVALID_STATE 7
/* A kernel, symbol, file or component does not exist. (ENOENT) */
#define GPUERR_KIND_NOT_FOUND 8
/* This device or library cannot do that. (ENOTSUP) */
#define GPUERR_KIND_NOT_SUPPORTED 9
/* There is no usable driver or device. (ENODEV) */
#define GPUERR_KIND_NO_DEVICE 10
/* Driver, library and code do not fit together. (EPROTO) */
#define GPUERR_KIND_VERSION_MISMATCH 11
/* Device code did not compile, link or load. (ENOEXEC) */
#define GPUERR_KIND_COMPILE_FAILURE 12
/* Code running on the device crashed. (EFAULT) */
#define GPUERR_KIND_KERNEL_FAULT 13
/* The device, or something it presents to, failed or is gone. (ENXIO) */
#define GPUERR_KIND_DEVICE_LOST 14
/* The API is being closed or already was. (ECANCELED) */
#define GPUERR_KIND_SHUTTING_DOWN 15
/* Something else is using what the call needs. (EBUSY) */
#define GPUERR_KIND_BUSY 16
/* A privilege or licence is missing. (EACCES) */
#define GPUERR_KIND_PERMISSION_DENIED 17
/* A time limit passed. (ETIMEDOUT) */
#define GPUERR_KIND_TIMEOUT 18
/* A failure that is internal, unexplained or of no other kind. (EIO) */
#define GPUERR_KIND_OTHER 19

/* Flags. */
/* The context or device is dead. */
#define GPUERR_FLAG_CONTEXT_LOST 0x01u
/* Whether the context is dead depends on the cause, or is not known. */
#define GPUERR_FLAG_CONTEXT_MAYBE_LOST 0x02u
/* The cause may be earlier asynchronous work, not the call that failed. */
#define GPUERR_FLAG_ASYNC 0x04u
/* Only older releases of the API use this number. */
#define GPUERR_FLAG_LEGACY 0x08u
/* Drivers return the code, but no header has it; the name is gpuerr's. */
#define GPUERR_FLAG_UNOFFICIAL 0x10u

/**
 * GPUERR_CHECK evaluates a call once. Unless the result is 0, it calls
 *
 *     handler(domain, code, "the call's text", __FILE__, __LINE__);
 *
 * and goes on if the handler returns. Statuses such as "not ready" reach the
 * handler too, because the call has not written its results.
 *
 *     GPUERR_CHECK(GPUERR_DOMAIN_CUDA, report, cuMemAlloc(&p, size));
 */
#define GPUERR_CHECK(domain, handler, ...)                                     \
    do {                                                                       \
        const int32_t gpuerr_checked_ = GPUERR_CAST_(int32_t, (__VA_ARGS__));  \
        if (gpuerr_checked_ != 0) {                                            \
            handler(domain, gpuerr_checked_, #__VA_ARGS__, __FILE__, __LINE__); \
        }                                                                      \
    } while (0)

/**
 * GPUERR_LOOKUP converts a vendor's function, whose first parameter is its own
 * enum, to gpuerr_lookup_fn without a warning:
 *
 *     gpuerr_string_via(GPUERR_DOMAIN_CUDA, r, GPUERR_LOOKUP(cuGetErrorString));
 */
#ifdef __cplusplus
#define GPUERR_LOOKUP(fn)                                                      \
    (reinterpret_cast<gpuerr_lookup_fn>(reinterpret_cast<void (*)()>(fn)))
#define GPUERR_CAST_(type, value) (static_cast<type>(value))
#else
#define GPUERR_LOOKUP(fn) ((gpuerr_lookup_fn)(void (*)(void))(fn))
#define GPUERR_CAST_(type, value) ((type)(value))
#endif

#ifdef __cplusplus
extern "C" {
#endif

/**
 * A buffer of this size holds any text of gpuerr_format, with its NUL.
 */
#define GPUERR_FORMAT_MAX 256

/**
 * One API's numbering: a GPUERR_DOMAIN_* value.
 */
typedef int32_t gpuerr_domain;

/**
 * A portable class of status: a GPUERR_KIND_* value.
 */
typedef int32_t gpuerr_kind;

/**
 * A vendor's look-up, such as cuGetErrorString or hsa_status_string: it stores
 * a string in *text and returns 0. Convert one with GPUERR_LOOKUP.
 */
typedef int32_t (*gpuerr_lookup_fn)(int32_t code, const char **text);

/**
 * gpuerr_string returns what happened, like strerror: lower case, no full
 * stop, at most 100 characters. For an unknown code or domain it returns a
 * message that says so.
 */
const char *gpuerr_string(gpuerr_domain domain, int32_t code);

/**
 * gpuerr_name returns the vendor's symbol, such as "CL_OUT_OF_RESOURCES", or
 * "unknown" for an unknown code or domain.
 */
const char *gpuerr_name(gpuerr_domain domain, int32_t code);

/**
 * gpuerr_hint returns one to three sentences on the likeliest cause and what to
 * check. It returns "" where there is no hint, and for an unknown code or
 * domain.
 */
const char *gpuerr_hint(gpuerr_domain domain, int32_t code);

/**
 * gpuerr_is_known returns whether the catalog has the code. It returns false
 * for an unknown domain.
 */
bool gpuerr_is_known(gpuerr_domain domain, int32_t code);

/**
 * gpuerr_is_error returns false for success and for statuses that report no
 * failure, such as CUDA_ERROR_NOT_READY and VK_SUBOPTIMAL_KHR. An unknown code
 * is an error, unless it is a positive Vulkan status. In an unknown domain
 * every code but 0 is an error.
 *
 * Only code 0 means that the call has written its results.
 */
bool gpuerr_is_error(gpuerr_domain domain, int32_t code);

/**
 * gpuerr_kind_of returns the code's portable class. It returns
 * GPUERR_KIND_UNKNOWN for an unknown code or domain, unless the API defines
 * more: an unknown cuDNN 9 code has the kind of its thousand, and an unknown
 * positive Vulkan status is GPUERR_KIND_NOTICE.
 */
gpuerr_kind gpuerr_kind_of(gpuerr_domain domain, int32_t code);

/**
 * gpuerr_flags returns the code's GPUERR_FLAG_* bits. An unknown error, in any
 * domain, has GPUERR_FLAG_CONTEXT_MAYBE_LOST and nothing else. With neither
 * CONTEXT flag, the status does not kill the context.
 */
uint32_t gpuerr_flags(gpuerr_domain domain, int32_t code);

/**
 * gpuerr_from_name finds the status with exactly this name or alias, stores its
 * domain and code, and returns true. A name that was renumbered gives today's
 * value. For an unknown or NULL name it returns false and stores nothing.
 * domain and code may each be NULL.
 */
bool gpuerr_from_name(const char *name, gpuerr_domain *domain, int32_t *code);

/**
 * gpuerr_format writes "NAME (number): message" into the caller's buffer. The
 * number is signed decimal, but hex for Level Zero and HSA. For an unknown code
 * or domain the name is "unknown", and the number is still there.
 *
 * The rules are snprintf's: at most size bytes are written, the last of them a
 * NUL, and the result is the length of the whole text, so a result of size or
 * more means that it was cut short. If size is 0 or buf is NULL, nothing is
 * written.
 */
size_t gpuerr_format(char *buf,
                     size_t size,
                     gpuerr_domain domain,
                     int32_t code);

/**
 * gpuerr_string_via returns the vendor's own words for the code. It returns
 * gpuerr_string's instead if vendor is NULL, fails, or stores nothing, NULL or
 * "". A vendor's string belongs to the vendor's library and lives as long as
 * that is loaded; the call is only as thread- and signal-safe as vendor is.
 */
const char *gpuerr_string_via(gpuerr_domain domain,
                              int32_t code,
                              gpuerr_lookup_fn vendor);

/**
 * gpuerr_format_via is gpuerr_format with the message of gpuerr_string_via. A
 * vendor's message has no length limit, so the text may not fit in
 * GPUERR_FORMAT_MAX bytes.
 */
size_t gpuerr_format_via(char *buf,
                         size_t size,
                         gpuerr_domain domain,
                         int32_t code,
                         gpuerr_lookup_fn vendor);

/**
 * gpuerr_domain_count returns how many domains the loaded library has. They are
 * numbered from 0.
 */
gpuerr_domain gpuerr_domain_count(void);

/**
 * gpuerr_domain_id returns the short id, such as "cl", or "unknown".
 */
const char *gpuerr_domain_id(gpuerr_domain domain);

/**
 * gpuerr_domain_title returns the API's name, such as "OpenCL", or "unknown".
 */
const char *gpuerr_domain_title(gpuerr_domain domain);

/**
 * gpuerr_domain_release returns the vendor's release whose codes the domain
 * holds, such as "CUDA 13.5", or "unknown".
 */
const char *gpuerr_domain_release(gpuerr_domain domain);

/**
 * gpuerr_code_at lists a domain's codes: up from 0, then down from -1. It stores
 * the one at index and returns true. Past the last one, and for an unknown
 * domain, it returns false and stores nothing. code may be NULL.
 */
bool gpuerr_code_at(gpuerr_domain domain,
                    size_t index,
                    int32_t *code);

/**
 * gpuerr_alias_at lists a code's names other than gpuerr_name's. It stores the
 * one at index and returns true. Past the last one, and for an unknown code or
 * domain, it returns false and stores nothing. alias may be NULL.
 */
bool gpuerr_alias_at(gpuerr_domain domain,
                     int32_t code,
                     size_t index,
                     const char **alias);

/**
 * gpuerr_kind_name returns a name such as "out_of_memory", or "unknown".
 */
const char *gpuerr_kind_name(gpuerr_kind kind);

/**
 * gpuerr_kind_errno returns the errno value shown beside each GPUERR_KIND_*,
 * or EIO for a kind that does not exist. It does not set errno.
 */
int gpuerr_kind_errno(gpuerr_kind kind);

/**
 * gpuerr_version returns the GPUERR_VERSION_STRING of the loaded library.
 */
const char *gpuerr_version(void);

/**
 * gpuerr_<id>_string and gpuerr_<id>_name return what gpuerr_string and
 * gpuerr_name do for that domain, unknown codes included. They are faster, and
 * a static link keeps only the text of the ones that are called.
 */
const char *gpuerr_cuda_string(int32_t code);
const char *gpuerr_cuda_name(int32_t code);
const char *gpuerr_cudart_string(int32_t code);
const char *gpuerr_cudart_name(int32_t code);
const char *gpuerr_cudart_legacy_string(int32_t code);
const char *gpuerr_cudart_legacy_name(int32_t code);
const char *gpuerr_nvrtc_string(int32_t code);
const char *gpuerr_nvrtc_name(int32_t code);
const char *gpuerr_cl_string(int32_t code);
const char *gpuerr_cl_name(int32_t code);
const char *gpuerr_vk_string(int32_t code);
const char *gpuerr_vk_name(int32_t code);
const char *gpuerr_hip_string(int32_t code);
const char *gpuerr_hip_name(int32_t code);
const char *gpuerr_hsa_string(int32_t code);
const char *gpuerr_hsa_name(int32_t code);
const char *gpuerr_ze_string(int32_t code);
const char *gpuerr_ze_name(int32_t code);
const char *gpuerr_ur_string(int32_t code);
const char *gpuerr_ur_name(int32_t code);
const char *gpuerr_cublas_string(int32_t code);
const char *gpuerr_cublas_name(int32_t code);
const char *gpuerr_cudnn_string(int32_t code);
const char *gpuerr_cudnn_name(int32_t code);
const char *gpuerr_nccl_string(int32_t code);
const char *gpuerr_nccl_name(int32_t code);
const char *gpuerr_nvml_string(int32_t code);
const char *gpuerr_nvml_name(int32_t code);
const char *gpuerr_cufft_string(int32_t code);
const char *gpuerr_cufft_name(int32_t code);
const char *gpuerr_cusolver_string(int32_t code);
const char *gpuerr_cusolver_name(int32_t code);
const char *gpuerr_cusparse_string(int32_t code);
const char *gpuerr_cusparse_name(int32_t code);
const char *gpuerr_curand_string(int32_t code);
const char *gpuerr_curand_name(int32_t code);
const char *gpuerr_cufile_string(int32_t code);
const char *gpuerr_cufile_name(int32_t code);
const char *gpuerr_cupti_string(int32_t code);
const char *gpuerr_cupti_name(int32_t code);
const char *gpuerr_nvjitlink_string(int32_t code);
const char *gpuerr_nvjitlink_name(int32_t code);
const char *gpuerr_nvptxcompiler_string(int32_t code);
const char *gpuerr_nvptxcompiler_name(int32_t code);
const char *gpuerr_nvvm_string(int32_t code);
const char *gpuerr_nvvm_name(int32_t code);
const char *gpuerr_nvfatbin_string(int32_t code);
const char *gpuerr_nvfatbin_name(int32_t code);
const char *gpuerr_hiprtc_string(int32_t code);
const char *gpuerr_hiprtc_name(int32_t code);
const char *gpuerr_comgr_string(int32_t code);
const char *gpuerr_comgr_name(int32_t code);
const char *gpuerr_rocblas_string(int32_t code);
const char *gpuerr_rocblas_name(int32_t code);
const char *gpuerr_hipblas_string(int32_t code);
const char *gpuerr_hipblas_name(int32_t code);
const char *gpuerr_hipfft_string(int32_t code);
const char *gpuerr_hipfft_name(int32_t code);
const char *gpuerr_hiprand_string(int32_t code);
const char *gpuerr_hiprand_name(int32_t code);
const char *gpuerr_hipsolver_string(int32_t code);
const char *gpuerr_hipsolver_name(int32_t code);
const char *gpuerr_hipsparse_string(int32_t code);
const char *gpuerr_hipsparse_name(int32_t code);

#ifdef __cplusplus
}
#endif

#endif /* GPUERR_H */
