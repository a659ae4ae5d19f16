#include <gpuerr.h>
#include <stdio.h>

int main(void) {
    char text[GPUERR_FORMAT_MAX];
    gpuerr_format(text, sizeof text, GPUERR_DOMAIN_CUDA, 700);
    bool dead = gpuerr_flags(GPUERR_DOMAIN_CUDA, 700) & GPUERR_FLAG_CONTEXT_LOST;
    printf("%s%s\n", text, dead ? " (the context is dead)" : "");
    printf("%s\n%s\n", gpuerr_hint(GPUERR_DOMAIN_CUDA, 700), gpuerr_cl_string(-52));
}
