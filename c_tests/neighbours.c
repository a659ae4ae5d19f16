/* The archive links beside libm and another Rust library, and replaces nothing of theirs. */
#include "expect.h"
#include <errno.h>
#include <gpuerr.h>
#include <math.h>

#ifdef WITH_RUST
int other_rust_library_digits(int number);
#endif

int main(void)
{
    /* Only libm's fmod sets errno; the one in Rust's runtime does not. */
    volatile double zero = 0;
    errno = 0;
    EXPECT(isnan(fmod(1, zero)));
#ifdef WITH_RUST
    EXPECT(other_rust_library_digits(700) == 3);
#else
    EXPECT(errno == EDOM);
#endif
    EXPECT_TEXT(gpuerr_cuda_name(700), "CUDA_ERROR_ILLEGAL_ADDRESS");
    return 0;
}
