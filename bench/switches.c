/* The peer that most projects write: a switch over the same strings. run.py makes the includes. */
#include <stddef.h>

#define GPUERR_ROW(domain, code, name, message, hint, flags) case code: return message;
#include "switches.inc"

const char *empty_call(int code)
{
    (void)code;
    return NULL;
}
