cmake_minimum_required(VERSION 3.15)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Cargo.toml)
file(STRINGS Cargo.toml gpuerr_version REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" gpuerr_version "${gpuerr_version}")
project(gpuerr VERSION ${gpuerr_version} LANGUAGES C
        DESCRIPTION "What any GPU status code means and what to check")
include(GNUInstallDirs)
include(CMakeDependentOption)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" gpuerr_is_top_level)
option(GPUERR_INSTALL "Add gpuerr's install rules" ${gpuerr_is_top_level})
cmake_dependent_option(GPUERR_COMMAND "Build the gpuerr command" ${gpuerr_is_top_level}
                       "NOT CMAKE_CROSSCOMPILING" OFF)

include(cmake/Cargo.cmake)

# Both libraries are made from the one object that cargo's LTO leaves.
add_library(gpuerr SHARED "${gpuerr_object}")
add_library(gpuerr_static STATIC "${gpuerr_object}")
foreach(library gpuerr gpuerr_static)
  add_library(gpuerr::${library} ALIAS ${library})
  add_dependencies(${library} gpuerr_cargo)
  set_target_properties(${library} PROPERTIES LINKER_LANGUAGE C OUTPUT_NAME gpuerr DEBUG_POSTFIX "")
  target_include_directories(${library} INTERFACE
    "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
    "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
endforeach()
set_target_properties(gpuerr PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  # The library has nothing to run when it is loaded or unloaded.
  target_link_options(gpuerr PRIVATE -nostartfiles)
  # Two mappings load a sixth faster than four. Not every linker has the option.
  include(CheckCSourceCompiles)
  set(CMAKE_REQUIRED_LINK_OPTIONS -Wl,-z,noseparate-code)
  check_c_source_compiles("int main(void) { return 0; }" GPUERR_HAS_NOSEPARATE_CODE)
  if(GPUERR_HAS_NOSEPARATE_CODE)
    target_link_options(gpuerr PRIVATE ${CMAKE_REQUIRED_LINK_OPTIONS})
  endif()
endif()

# A plugin drops the domains that it does not use, and exports none of our symbols, only with these.
if(APPLE)
  set(gpuerr_static_flags -Wl,-dead_strip)
else()
  set(gpuerr_static_flags -Wl,--gc-sections -Wl,--exclude-libs,libgpuerr.a)
endif()
target_link_options(gpuerr_static INTERFACE ${gpuerr_static_flags})

if(GPUERR_INSTALL)
  include(cmake/Install.cmake)
  if(gpuerr_is_top_level)
    include(cmake/Packages.cmake)
  endif()
endif()
