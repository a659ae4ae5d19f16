#define CL_TARGET_OPENCL_VERSION 120
#include "../expect.h"
#include "mistakes.h"
#include <CL/cl.h>

#define KERNEL(body) "kernel void run(global int *out) { " body " }"

static cl_device_id device;
static cl_context context;
static cl_program program;
static cl_command_queue queue;
static cl_mem buffer;

static cl_platform_id nvidia_platform(void)
{
    cl_platform_id platforms[16];
    cl_uint count = 0;
    EXPECT(clGetPlatformIDs(16, platforms, &count) == 0);
    for (cl_uint i = 0; i < count && i < 16; i++) {
        char vendor[256] = "";
        clGetPlatformInfo(platforms[i], CL_PLATFORM_VENDOR, sizeof vendor, vendor, NULL);
        if (strstr(vendor, "NVIDIA"))
            return platforms[i];
    }
    fputs("NVIDIA's OpenCL driver is not installed\n", stderr);
    abort();
}

static cl_int build(const char *source)
{
    EXPECT(clGetDeviceIDs(nvidia_platform(), CL_DEVICE_TYPE_GPU, 1, &device, NULL) == 0);
    context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    return clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
}

static cl_int launch(const char *source, size_t group, cl_event *done)
{
    EXPECT(build(source) == 0);
    cl_kernel kernel = clCreateKernel(program, "run", NULL);
    queue = clCreateCommandQueue(context, device, 0, NULL);
    buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, 256, NULL, NULL);
    EXPECT(clSetKernelArg(kernel, 0, sizeof buffer, &buffer) == 0);
    return clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &group, &group, 0, NULL, done);
}

static void compile(const char *source, const char *name)
{
    expect_name(GPUERR_DOMAIN_CL, build(source), name);
}

static void huge_group(const char *source, const char *name)
{
    expect_name(GPUERR_DOMAIN_CL, launch(source, 4096, NULL), name);
}

static void expect_maybe_lost(cl_int code, const char *name)
{
    expect_name(GPUERR_DOMAIN_CL, code, name);
    EXPECT(gpuerr_flags(GPUERR_DOMAIN_CL, code) & GPUERR_FLAG_CONTEXT_MAYBE_LOST);
}

static cl_int read_back(cl_command_queue on)
{
    int value;
    return clEnqueueReadBuffer(on, buffer, CL_TRUE, 0, sizeof value, &value, 0, NULL, NULL);
}

/* One fault shows as three codes. The last check is the test that their hints propose. */
static void out_of_bounds(const char *source, const char *name)
{
    cl_event done;
    EXPECT(launch(source, 1, &done) == 0);
    expect_maybe_lost(clWaitForEvents(1, &done), name);
    expect_maybe_lost(clFinish(queue), "CL_INVALID_COMMAND_QUEUE");
    expect_maybe_lost(read_back(queue), "CL_OUT_OF_RESOURCES");
    EXPECT(read_back(clCreateCommandQueue(context, device, 0, NULL)) != 0);
}

const mistake OPENCL_MISTAKES[] = {
    {"OpenCL source with an error", compile, KERNEL("*out = ;"), "CL_BUILD_PROGRAM_FAILURE"},
    {"a work-group of 4096", huge_group, KERNEL("*out = 1;"), "CL_INVALID_WORK_GROUP_SIZE"},
    {"an OpenCL write out of bounds", out_of_bounds, KERNEL("out[1L << 36] = 1;"),
     "NVIDIA_OPENCL_UNDOCUMENTED_ERROR"},
    {NULL, NULL, NULL, NULL},
};
