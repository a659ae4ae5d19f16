//! Installs the library with CMake, then uses it as C and C++ projects do.

mod abi;
mod build_systems;
mod cpp;
mod crate_users;
mod libgomp;
mod platforms;
mod programs;
mod runtimes;
mod support;
