# libFuzzer targets, which `./dev fuzz` runs.
if(NOT IRISEVAL_SANITIZE)
  return()
endif()

# The modules whose branches guide the fuzzer.
foreach(module algorithm base database evaluation images report results scorefiles store)
  target_compile_options(iriseval_${module} PRIVATE -fsanitize=fuzzer-no-link)
endforeach()

add_executable(lying_host host/lying_host.cpp)
iriseval_never_sanitize(lying_host)
target_include_directories(lying_host PRIVATE ${PROJECT_SOURCE_DIR}/src)

find_package(nlohmann_json REQUIRED)
pkg_check_modules(zip REQUIRED IMPORTED_TARGET libzip)
add_executable(iriseval_fuzz ../evaluation/lab.cpp)
iriseval_add_folder_sources(iriseval_fuzz)
target_link_options(iriseval_fuzz PRIVATE -fsanitize=fuzzer)
target_link_libraries(iriseval_fuzz PRIVATE iriseval_modules iriseval_test_support nlohmann_json::nlohmann_json
                                            PkgConfig::zip)
add_dependencies(iriseval_fuzz iriseval irisrec lying_host test_libraries)

add_test(NAME Fuzz.EachTargetTakesItsCorpus COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run ${PROJECT_BINARY_DIR} 0)
