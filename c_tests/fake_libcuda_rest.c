/* Every other driver function that libgomp requires succeeds and does nothing. */
#include <cuda/cuda.h> /* It renames some functions to their _v2. */

#define QUOTED(name) #name
#define CUDA_ONE_CALL(name)                                                    \
    __attribute__((weak)) int default_##name(void) __asm__(QUOTED(name));      \
    int default_##name(void) { return 0; }
#define CUDA_ONE_CALL_MAYBE_NULL(name)
#include <cuda-lib.def>

/* The plugin asks for these two under their first names as well. */
int cuLinkAddData_v1(void) __asm__("cuLinkAddData") __attribute__((alias("cuLinkAddData_v2")));
int cuLinkCreate_v1(void) __asm__("cuLinkCreate") __attribute__((alias("cuLinkCreate_v2")));
