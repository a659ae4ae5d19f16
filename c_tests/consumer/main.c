#include <gpuerr.h>
#include <stdio.h>

int main(void)
{
    return puts(gpuerr_cuda_name(700)) < 0;
}
