/* gpuerr.h compiles beside the vendors' real headers, and its macros take their types. */
#include "expect.h"
#include <CL/cl.h>
#include <CL/cl_ext.h>
#include <cuda.h>
#include <gpuerr.h>
#include <vulkan/vulkan_core.h>

/* The header's own prototype must agree with this definition. */
CUresult CUDAAPI cuGetErrorString(CUresult code, const char **text)
{
    *text = "the driver's words";
    return code == CUDA_ERROR_OUT_OF_MEMORY ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

static int32_t reported;

static void report(gpuerr_domain domain, int32_t code, const char *text, const char *file, int line)
{
    (void)domain, (void)text, (void)file, (void)line;
    reported = code;
}

int main(void)
{
    EXPECT_TEXT(gpuerr_string_via(GPUERR_DOMAIN_CUDA, CUDA_ERROR_OUT_OF_MEMORY,
                                  GPUERR_LOOKUP(cuGetErrorString)),
                "the driver's words");
    EXPECT_TEXT(gpuerr_cl_name(CL_PLATFORM_NOT_FOUND_KHR), "CL_PLATFORM_NOT_FOUND_KHR");
    GPUERR_CHECK(GPUERR_DOMAIN_VK, report, VK_ERROR_DEVICE_LOST);
    EXPECT_TEXT(gpuerr_vk_name(reported), "VK_ERROR_DEVICE_LOST");
    return 0;
}
