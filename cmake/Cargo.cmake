# Runs cargo. Sets gpuerr_object and gpuerr_program, which the target gpuerr_cargo makes.

find_program(GPUERR_CARGO cargo DOC "The cargo that builds gpuerr" NO_CMAKE_FIND_ROOT_PATH)
if(NOT GPUERR_CARGO)
  message(FATAL_ERROR "Building gpuerr from source needs cargo. Its binary packages do not.")
endif()

set(GPUERR_CARGO_TARGET "" CACHE STRING "Rust's name for the target, if the guess is wrong")
set(gpuerr_triple "${GPUERR_CARGO_TARGET}")
if(CMAKE_CROSSCOMPILING AND NOT gpuerr_triple)
  string(TOLOWER "${CMAKE_SYSTEM_PROCESSOR}" gpuerr_cpu)
  string(REPLACE amd64 x86_64 gpuerr_cpu "${gpuerr_cpu}")
  string(REPLACE arm64 aarch64 gpuerr_cpu "${gpuerr_cpu}")
  string(REPLACE ppc64 powerpc64 gpuerr_cpu "${gpuerr_cpu}")
  if(gpuerr_cpu AND CMAKE_SYSTEM_NAME STREQUAL Linux)
    set(gpuerr_triple ${gpuerr_cpu}-unknown-linux-gnu)
  elseif(gpuerr_cpu AND MINGW)
    set(gpuerr_triple ${gpuerr_cpu}-pc-windows-gnu)
  else()
    message(FATAL_ERROR "Set GPUERR_CARGO_TARGET to Rust's name for this target.")
  endif()
endif()

set(gpuerr_cargo_flags --release --locked --target-dir "${PROJECT_BINARY_DIR}/cargo")
set(gpuerr_cargo_output "${PROJECT_BINARY_DIR}/cargo/${gpuerr_triple}/release")
if(gpuerr_triple)
  list(APPEND gpuerr_cargo_flags --target ${gpuerr_triple})
endif()
if(gpuerr_triple MATCHES "-msvc$")
  set(gpuerr_archive "${gpuerr_cargo_output}/gpuerr.lib")
else()
  set(gpuerr_archive "${gpuerr_cargo_output}/libgpuerr.a")
endif()

# Listing the sources keeps cargo out of an up-to-date build, such as `sudo make install`.
file(GLOB_RECURSE gpuerr_sources CONFIGURE_DEPENDS src/*.rs crates/*.rs crates/*.toml crates/*.txt)
list(APPEND gpuerr_sources "${PROJECT_SOURCE_DIR}/Cargo.toml" "${PROJECT_SOURCE_DIR}/Cargo.lock")

set(gpuerr_object "${PROJECT_BINARY_DIR}/gpuerr${CMAKE_C_OUTPUT_EXTENSION}")
set(gpuerr_outputs "${gpuerr_object}")
add_custom_command(OUTPUT "${gpuerr_object}"
  COMMAND "${GPUERR_CARGO}" rustc --package libgpuerr --crate-type staticlib ${gpuerr_cargo_flags}
  COMMAND "${CMAKE_COMMAND}" "-DAR=${CMAKE_AR}" "-DARCHIVE=${gpuerr_archive}"
          "-DOBJECT=${gpuerr_object}" -P cmake/ExtractObject.cmake
  DEPENDS ${gpuerr_sources}
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  VERBATIM)

if(GPUERR_COMMAND)
  set(gpuerr_program "${PROJECT_BINARY_DIR}/bin/gpuerr${CMAKE_EXECUTABLE_SUFFIX}")
  list(APPEND gpuerr_outputs "${gpuerr_program}")
  add_custom_command(OUTPUT "${gpuerr_program}"
    COMMAND "${GPUERR_CARGO}" build --package gpuerr-cli ${gpuerr_cargo_flags}
    COMMAND "${CMAKE_COMMAND}" -E copy
            "${gpuerr_cargo_output}/gpuerr${CMAKE_EXECUTABLE_SUFFIX}" "${gpuerr_program}"
    DEPENDS "${gpuerr_object}"
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    VERBATIM)
endif()

add_custom_target(gpuerr_cargo DEPENDS ${gpuerr_outputs})
