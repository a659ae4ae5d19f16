#!/bin/sh
# Formatting, lints, types, documentation and the drift of generated files.
# The tests compile all C and C++ with warnings as errors, except the benchmark's, which is here.
set -eu
cd "$(dirname "$0")/.."
scripts/apt-install.sh g++ ocl-icd-opencl-dev python3-pip shellcheck

for workspace in Cargo.toml fuzz/Cargo.toml; do
    cargo fmt --all --check --manifest-path $workspace
    cargo clippy --workspace --all-targets --all-features --locked --manifest-path $workspace \
        --target-dir target -- --deny warnings
done
rustfmt --check --edition 2024 c_tests/*.rs
cargo clippy --locked --release --package libgpuerr --package gpuerr --no-default-features -- --deny warnings
RUSTDOCFLAGS='--deny warnings' cargo doc --locked --no-deps --all-features --package gpuerr --package gpuerr-core
cargo xtask generate --check

c++ -fsyntax-only -Wall -Wextra -Werror -Iinclude bench/lookups.cpp
cc -fsyntax-only -Wall -Wextra -Werror -pedantic -Iinclude examples/hello.c xtask/src/vendors/sweep.c
shellcheck .ci/run scripts/*.sh examples/*.sh examples/*/*.sh c_tests/gpu/*.sh

linters=$(scripts/fetch.py python-linters)
"$linters/bin/ruff" check --no-cache --line-length 100 --extend-select E501,I bench scripts
"$linters/bin/ruff" format --no-cache --line-length 100 --check bench scripts
PYTHONPATH=$linters python3 -m mypy --strict --cache-dir target/mypy bench scripts
