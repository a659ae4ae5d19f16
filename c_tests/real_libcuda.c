/* Prints what cuInit and an allocation return, in gpuerr's words and through the driver's. */
#include <cuda.h>
#include <gpuerr.h>
#include <stdio.h>

static void print(CUresult result)
{
    const char *words = gpuerr_string_via(GPUERR_DOMAIN_CUDA, result, GPUERR_LOOKUP(cuGetErrorString));
    printf("%s in %s words\n", gpuerr_cuda_name(result),
           words == gpuerr_cuda_string(result) ? "our" : "the driver's");
}

int main(void)
{
    CUdeviceptr memory;
    print(cuMemAlloc(&memory, 1));
    print(cuInit(0));
    print((CUresult)998);
    return 0;
}
