/* reload LIBRARY ROUNDS: the library works each time that it is loaded, and really unloads. */
#include "expect.h"
#include <dlfcn.h>

int main(int argc, char **argv)
{
    EXPECT(argc == 3);
    for (int round = atoi(argv[2]); round > 0; round--) {
        const char *(*name)(int);
        void *library = dlopen(argv[1], RTLD_NOW);
        EXPECT(library);
        *(void **)&name = dlsym(library, "gpuerr_cuda_name");
        EXPECT_TEXT(name(2), "CUDA_ERROR_OUT_OF_MEMORY");
        EXPECT(dlclose(library) == 0 && !dlopen(argv[1], RTLD_NOW | RTLD_NOLOAD));
    }
    return 0;
}
