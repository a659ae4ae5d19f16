/* Runs a target region. With an argument, the region stores through a bad pointer. */
#include <omp.h>
#include <stdint.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    uintptr_t bad_address = argc > 1 ? 8 : 0;
    int ran_on_host = 0;

    (void)argv;
#pragma omp target map(tofrom : ran_on_host)
    {
        ran_on_host = omp_is_initial_device();
        if (bad_address)
            *(volatile int *)bad_address = 1;
    }
    /* libgomp falls back to the host silently, so say which it was. */
    printf("devices=%d ran_on_host=%d\n", omp_get_num_devices(), ran_on_host);
    return 0;
}
