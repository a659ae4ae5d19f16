# A user's project. It gets gpuerr from GIT_URL, from SOURCE_DIR, or else from an install.
cmake_minimum_required(VERSION 3.15)
project(consumer C)

if(GIT_URL)
  include(FetchContent)
  FetchContent_Declare(gpuerr GIT_REPOSITORY "${GIT_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(gpuerr)
elseif(SOURCE_DIR)
  add_subdirectory("${SOURCE_DIR}" gpuerr)
else()
  find_package(gpuerr 0.1 REQUIRED)
endif()

add_executable(with_shared main.c)
target_link_libraries(with_shared PRIVATE gpuerr::gpuerr)
add_executable(with_static main.c)
target_link_libraries(with_static PRIVATE gpuerr::gpuerr_static)
