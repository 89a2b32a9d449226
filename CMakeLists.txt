cmake_minimum_required(VERSION 3.25)
project(iriseval VERSION 0.2.0 LANGUAGES C CXX
        DESCRIPTION "Test bench for iris recognition algorithms under GB/T 41989-2022")

option(IRISEVAL_TESTS "Build the tests" OFF)
option(IRISEVAL_BENCHMARKS "Build the benchmarks" OFF)
option(IRISEVAL_SANITIZE "Build with sanitizers, and with the tests the fuzz targets; needs Clang" OFF)

include(cmake/Toolchain.cmake)
include(cmake/Sanitizers.cmake)
include(cmake/Platforms.cmake)
include(cmake/OldSystems.cmake)
include(cmake/Embed.cmake)
include(cmake/Modules.cmake)

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)

add_subdirectory(sdk)
add_subdirectory(reference)
iriseval_add_layers()
iriseval_link_for_old_systems()

if(IRISEVAL_TESTS)
  enable_testing()
  find_package(GTest REQUIRED)
  include(GoogleTest)
  add_subdirectory(tests)
endif()
if(IRISEVAL_BENCHMARKS)
  add_subdirectory(bench)
endif()

include(cmake/Install.cmake)
