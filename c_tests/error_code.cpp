// gpuerr.hpp beside the vendors' real headers. Built with and without exceptions and RTTI.
#include "expect.h"
#include <cuda.h>
#include <gpuerr.hpp>
#include <set>
#include <vulkan/vulkan_core.h>

GPUERR_BIND(CUresult, GPUERR_DOMAIN_CUDA);
GPUERR_BIND(VkResult, GPUERR_DOMAIN_VK);

std::error_code plugin_error_code();
std::error_condition plugin_condition();

namespace {

void conditions()
{
    const std::error_code cl = gpuerr::make_error_code(GPUERR_DOMAIN_CL, -4);
    EXPECT(cl == gpuerr::kind::out_of_memory && cl == std::errc::not_enough_memory);
    EXPECT(cl != gpuerr::kind::device_lost && cl != std::errc::invalid_argument);
    EXPECT(cl != gpuerr::make_error_code(VK_ERROR_DEVICE_LOST)); // Also -4.
    EXPECT(gpuerr::make_error_code(CUDA_ERROR_OUT_OF_MEMORY) == gpuerr::kind::out_of_memory);
    EXPECT(gpuerr::make_error_code(CUDA_ERROR_NOT_READY) && !gpuerr::make_error_code(VK_SUCCESS));
    EXPECT(std::error_code(4, std::generic_category()) != gpuerr::kind::out_of_memory);
    EXPECT_TEXT(cl.category().name(), "gpuerr.cl");
    EXPECT_TEXT(gpuerr::make_error_code(GPUERR_DOMAIN_CL, -777).message().c_str(),
                "unknown (-777): unknown OpenCL status code");
    EXPECT(gpuerr::make_error_code(-5, 2) == gpuerr::kind::unknown);
    EXPECT(gpuerr::make_error_code(INT32_MAX, 2) == gpuerr::kind::unknown);
    EXPECT(gpuerr::status_of(std::make_error_code(std::errc::io_error)).domain() == -1);
}

void each_domain_has_a_category()
{
    std::set<std::string> names{gpuerr::category(-1).name()};
    for (gpuerr_domain domain = 0; domain < gpuerr_domain_count(); ++domain) {
        EXPECT(names.insert(gpuerr::category(domain).name()).second);
        EXPECT(gpuerr::status_of(gpuerr::make_error_code(domain, 1)).domain() == domain);
    }
}

void across_shared_objects()
{
    const std::error_code theirs = plugin_error_code();
    EXPECT(&theirs.category() != &gpuerr::category(GPUERR_DOMAIN_HIP));
    EXPECT(theirs == gpuerr::kind::out_of_memory && theirs == std::errc::not_enough_memory);
    EXPECT(theirs != gpuerr::kind::no_device);
    EXPECT(gpuerr::make_error_code(CUDA_ERROR_OUT_OF_MEMORY) == plugin_condition());
    EXPECT_TEXT(gpuerr::status_of(theirs).name(), "hipErrorOutOfMemory");
}

int evaluations;

template <int, int> CUresult call(CUresult result)
{
    ++evaluations;
    return result;
}

void checks()
{
    gpuerr::status seen(-1, 0);
    const auto note = [&](gpuerr_domain domain, int32_t code, const char *, const char *, int) {
        seen = {domain, code};
    };
    GPUERR_CHECK_BOUND(note, call<1, 2>(CUDA_SUCCESS));
    EXPECT(seen.domain() == -1);
    GPUERR_CHECK_BOUND(note, call<1, 2>(CUDA_ERROR_ASSERT));
    EXPECT(evaluations == 2 && seen.kind() == gpuerr::kind::kernel_fault);
    EXPECT(seen.is_known() && seen.is_error() && (seen.flags() & GPUERR_FLAG_CONTEXT_LOST));
    EXPECT_TEXT(seen.message(), "an assertion failed inside a kernel");
}

#ifdef __cpp_exceptions
void exceptions()
{
    const int line = __LINE__ + 2;
    try {
        GPUERR_CHECK(GPUERR_DOMAIN_CL, gpuerr::throw_error, -50 - 2);
        abort();
    } catch (const std::system_error &caught) {
        const auto &error = dynamic_cast<const gpuerr::error &>(caught);
        const std::string what = __FILE__ ":" + std::to_string(line) + ": -50 - 2: CL_INVALID_KERNEL_ARGS"
                                 " (-52): a kernel argument was not set before the launch";
        EXPECT_TEXT(error.what(), what.c_str());
        EXPECT(error.code() == std::errc::invalid_argument && error.status().code() == -52);
        EXPECT(error.line() == line && std::strstr(error.hint(), "clSetKernelArg"));
        EXPECT_TEXT(error.file(), __FILE__);
        EXPECT_TEXT(error.expression(), "-50 - 2");
    }
}
#endif

// Built before any category, so destroyed after them if they ever were.
struct last_to_go {
    ~last_to_go() { conditions(); }
} last;

} // namespace

int main()
{
    conditions();
    each_domain_has_a_category();
    across_shared_objects();
    checks();
#ifdef __cpp_exceptions
    exceptions();
#endif
#ifdef WRONG_DOMAIN
    gpuerr::make_error_code(GPUERR_DOMAIN_VK, CUDA_ERROR_OUT_OF_MEMORY);
#endif
#ifdef NO_DOMAIN
    gpuerr::make_error_code(-4);
#endif
}
