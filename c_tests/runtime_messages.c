/* Prints the CUDA runtime's own message for each code, as programs do: code 1 on line 1. */
#include <cuda_runtime_api.h>
#include <stdio.h>

int main(void)
{
    for (int code = 1; code <= 999; code++)
        printf("CUDA error: %s\n", cudaGetErrorString((cudaError_t)code));
    return 0;
}
