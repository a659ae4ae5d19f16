#!/bin/sh
# Runs the C tests on aarch64 under qemu, on Windows under wine, and with the oldest Rust, CMake
# and glibc that gpuerr supports.
set -eu
cd "$(dirname "$0")/.."
scripts/apt-install.sh gcc-aarch64-linux-gnu gcc-mingw-w64-x86-64 libc6-dev-arm64-cross make \
    pkg-config python3-pip qemu-user wine wine64
cargo test --locked --package libgpuerr --test c platforms:: -- --ignored
