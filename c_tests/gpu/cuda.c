#define _POSIX_C_SOURCE 200809L
#include "../expect.h"
#include "mistakes.h"
#include <cuda.h>
#include <cuda_runtime_api.h>
#include <sys/wait.h>
#include <unistd.h>

#define PTX_FOR(version, target, declarations, body)                           \
    ".version " version "\n.target " target "\n.address_size 64\n" declarations \
    ".visible .entry run(.param .u64 out) {\n.reg .u64 p;\nld.param.u64 p, [out];\n" body "ret;\n}\n"
#define PTX(body) PTX_FOR("7.0", "sm_75", "", body)

static const char FAILED_ASSERT[] = PTX_FOR(
    "7.0", "sm_75",
    ".extern .func __assertfail(.param .b64 a, .param .b64 b, .param .b32 c, .param .b64 d, .param .b64 e);\n"
    ".global .b8 text[2] = {48, 0};\n",
    "cvta.global.u64 p, text;\n"
    "{ .param .b64 a; .param .b64 b; .param .b32 c; .param .b64 d; .param .b64 e;\n"
    "st.param.b64 [a], p; st.param.b64 [b], p; st.param.b32 [c], 1;\n"
    "st.param.b64 [d], p; st.param.b64 [e], 1;\n"
    "call.uni __assertfail, (a, b, c, d, e); }\n");

static void start(void)
{
    CUcontext context;
    EXPECT(cuInit(0) == 0 && cuDevicePrimaryCtxRetain(&context, 0) == 0 && cuCtxSetCurrent(context) == 0);
}

static CUresult allocate(size_t size)
{
    CUdeviceptr memory;
    return cuMemAlloc(&memory, size);
}

/* The flags must be sure, and must predict whether the next allocation fails. */
static void expect_outcome(gpuerr_domain domain, int32_t code, const char *wanted_name)
{
    uint32_t flags = gpuerr_flags(domain, code);
    bool next_fails = allocate(256) != CUDA_SUCCESS;
    expect_name(domain, code, wanted_name);
    printf(", the next allocation %s", next_fails ? "fails" : "works");
    EXPECT(!(flags & GPUERR_FLAG_CONTEXT_MAYBE_LOST));
    EXPECT(((flags & GPUERR_FLAG_CONTEXT_LOST) != 0) == next_fails);
}

static void before_init(const char *unused, const char *name)
{
    (void)unused;
    expect_name(GPUERR_DOMAIN_CUDA, allocate(256), name);
}

static void after_fork(const char *unused, const char *name)
{
    int status = 1;
    start();
    if (fork() == 0) {
        before_init(unused, name);
        _exit(0);
    }
    EXPECT(wait(&status) > 0 && status == 0);
}

static void without_context(const char *unused, const char *name)
{
    EXPECT(cuInit(0) == 0);
    before_init(unused, name);
}

static void with_visible_devices(const char *devices, const char *name)
{
    setenv("CUDA_VISIBLE_DEVICES", devices, 1);
    expect_name(GPUERR_DOMAIN_CUDA, cuInit(0), name);
}

static void huge_block(const char *ptx, const char *name)
{
    cudaLibrary_t library;
    cudaKernel_t kernel;
    void *out = NULL, *arguments[] = {&out};
    dim3 grid = {1, 1, 1}, block = {4096, 1, 1};
    start();
    EXPECT(cudaLibraryLoadData(&library, ptx, NULL, NULL, 0, NULL, NULL, 0) == 0);
    EXPECT(cudaLibraryGetKernel(&kernel, library, "run") == 0);
    expect_outcome(GPUERR_DOMAIN_CUDART, cudaLaunchKernel(kernel, grid, block, arguments, 0, NULL), name);
}

static void huge_allocation(const char *unused, const char *name)
{
    (void)unused;
    start();
    expect_outcome(GPUERR_DOMAIN_CUDA, allocate((size_t)64 << 40), name);
}

static void load(const char *image, const char *name)
{
    CUmodule module;
    start();
    expect_outcome(GPUERR_DOMAIN_CUDA, cuModuleLoadData(&module, image), name);
}

static CUresult find(CUfunction *kernel, const char *ptx, const char *kernel_name)
{
    CUmodule module;
    start();
    EXPECT(cuModuleLoadData(&module, ptx) == 0);
    return cuModuleGetFunction(kernel, module, kernel_name);
}

static void wrong_name(const char *ptx, const char *name)
{
    CUfunction kernel;
    expect_outcome(GPUERR_DOMAIN_CUDA, find(&kernel, ptx, "walk"), name);
}

static void run(const char *ptx, const char *name)
{
    CUfunction kernel;
    CUdeviceptr out;
    void *arguments[] = {&out};
    EXPECT(find(&kernel, ptx, "run") == 0 && cuMemAlloc(&out, 256) == 0);
    EXPECT(cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, NULL, arguments, NULL) == 0);
    CUresult reported_late = cuCtxSynchronize();
    expect_outcome(GPUERR_DOMAIN_CUDA, reported_late, name);
    EXPECT(gpuerr_flags(GPUERR_DOMAIN_CUDA, reported_late) & GPUERR_FLAG_ASYNC);
}

const mistake CUDA_MISTAKES[] = {
    {"a call before cuInit", before_init, NULL, "CUDA_ERROR_NOT_INITIALIZED"},
    {"a call in a forked child", after_fork, NULL, "CUDA_ERROR_NOT_INITIALIZED"},
    {"a call with no context", without_context, NULL, "CUDA_ERROR_INVALID_CONTEXT"},
    {"no visible device", with_visible_devices, "", "CUDA_ERROR_NO_DEVICE"},
    {"a block of 4096 threads", huge_block, PTX(""), "cudaErrorInvalidValue"},
    {"64 TiB of memory", huge_allocation, NULL, "CUDA_ERROR_OUT_OF_MEMORY"},
    {"PTX with a syntax error", load, PTX("nonsense;\n"), "CUDA_ERROR_INVALID_PTX"},
    {"PTX for a newer GPU", load, PTX_FOR("8.8", "sm_121", "", ""), "CUDA_ERROR_INVALID_PTX"},
    {"PTX newer than the driver", load, PTX_FOR("99.0", "sm_75", "", ""), "CUDA_ERROR_UNSUPPORTED_PTX_VERSION"},
    {"bytes that are no module", load, "\1\2\3\4 not a module image at all", "CUDA_ERROR_INVALID_IMAGE"},
    {"a wrong kernel name", wrong_name, PTX(""), "CUDA_ERROR_NOT_FOUND"},
    {"a store through NULL", run, PTX("mov.u64 p, 0;\nst.global.u32 [p], 1;\n"), "CUDA_ERROR_ILLEGAL_ADDRESS"},
    {"a misaligned store", run, PTX("st.global.u32 [p+1], 1;\n"), "CUDA_ERROR_MISALIGNED_ADDRESS"},
    {"a failed assertion", run, FAILED_ASSERT, "CUDA_ERROR_ASSERT"},
    {"a trap", run, PTX("trap;\n"), "CUDA_ERROR_LAUNCH_FAILED"},
    {NULL, NULL, NULL, NULL},
};
