// Built with hidden visibility, so that it has its own copy of every category.
#include <gpuerr.hpp>

__attribute__((visibility("default"))) std::error_code plugin_error_code()
{
    return gpuerr::make_error_code(GPUERR_DOMAIN_HIP, 2);
}

__attribute__((visibility("default"))) std::error_condition plugin_condition()
{
    return gpuerr::kind::out_of_memory;
}
