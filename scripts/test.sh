#!/bin/sh
# Installs what the tests need on Debian 12, then runs them all. Arguments go to `cargo test`.
# The tests themselves fetch the vendors' packages into target/vendor.
set -eu
cd "$(dirname "$0")/.."
scripts/apt-install.sh binutils bsdutils clang cmake dpkg-dev file g++ git libgomp1 libvulkan-dev \
    make mesa-vulkan-drivers meson ocl-icd-opencl-dev pkg-config pocl-opencl-icd python3-pip time \
    valgrind xz-utils
cargo test --workspace --all-features --locked "$@"
