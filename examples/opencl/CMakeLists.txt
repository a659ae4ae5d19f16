cmake_minimum_required(VERSION 3.15)
project(opencl_mistakes C)

find_package(gpuerr REQUIRED)
find_package(OpenCL REQUIRED)

add_executable(mistakes mistakes.c)
target_link_libraries(mistakes PRIVATE gpuerr::gpuerr OpenCL::OpenCL)
