#!/bin/sh
# build.sh OUT builds GCC 12's nvptx plugin three ways, and a program that offloads to it:
#   OUT/stock/  OUT/message-only/  OUT/gpuerr/  OUT/offload
# It needs Debian 12 on x86-64, and an installed gpuerr that pkg-config can find.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
gcc12=$("$here/../../scripts/fetch.py" gcc-12)
mkdir -p "${1:?usage: build.sh OUT}"
cd "$1"

if [ ! -d include ]; then
    tar -xJf "$gcc12"/usr/src/gcc-12/gcc-12*.tar.xz --strip-components=1 --wildcards \
        --no-wildcards-match-slash '*/libgomp' '*/include'
fi
printf '#define %s 1\n' HAVE_SECURE_GETENV HAVE_TLS PLUGIN_NVPTX_DYNAMIC > config.h

# The whole edit: the function cuda_error gives way to our header.
sed -z 's/\n[^\n]*\ncuda_error [^}]*}/\n#include "cuda_error.h"/' \
    libgomp/plugin/plugin-nvptx.c > edited.c
grep -q cuda_error.h edited.c

plugin() {
    mkdir -p "$1"
    library=$1/libgomp-plugin-nvptx.so.1
    shift
    gcc -O2 -Wall -Werror -fPIC -shared -s -I. -Ilibgomp -Ilibgomp/plugin -Iinclude -I"$here" \
        "$@" -lgomp -Wl,-z,defs -o "$library"
}
gpuerr_flags=$(pkg-config --cflags --libs gpuerr-static)
plugin stock libgomp/plugin/plugin-nvptx.c
# shellcheck disable=SC2086 # The flags are several words.
plugin message-only -DMESSAGE_ONLY edited.c $gpuerr_flags
# shellcheck disable=SC2086
plugin gpuerr edited.c $gpuerr_flags

PATH=$gcc12/usr/bin:$PATH gcc -O1 -Wall -Wextra -Werror -fopenmp -foffload=nvptx-none -no-pie \
    -B"$gcc12/usr/lib/gcc/x86_64-linux-gnu/12/" -fcf-protection=none -fno-stack-protector \
    "$here/offload.c" -o offload
