cmake_minimum_required(VERSION 3.25)
project(iriseval VERSION 0.1.1 LANGUAGES C CXX
        DESCRIPTION "Test bench for iris recognition algorithms under GB/T 41989-2022")

option(IRISEVAL_TESTS "Build the tests" OFF)
option(IRISEVAL_BENCHMARKS "Build the benchmarks" OFF)
option(IRISEVAL_SANITIZE "Build with sanitizers, and with the tests the fuzz targets; needs Clang" OFF)

include(cmake/Toolchain.cmake)
include(cmake/Sanitizers.cmake)
include(cmake/Platforms.cmake)
include(cmake/Modules.cmake)

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)

add_subdirectory(sdk)
add_subdirectory(reference)
iriseval_add_subdirectories(src)

if(IRISEVAL_TESTS)
  enable_testing()
  find_package(GTest REQUIRED)
  include(GoogleTest)
  iriseval_add_subdirectories(tests)
endif()
if(IRISEVAL_BENCHMARKS)
  iriseval_add_subdirectories(bench)
endif()

include(cmake/Install.cmake)
