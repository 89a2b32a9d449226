# libFuzzer targets, which `./dev fuzz` runs.
if(NOT IRISEVAL_SANITIZE)
  return()
endif()

# The folders whose branches guide the fuzzer.
get_property(folders GLOBAL PROPERTY IRISEVAL_FOLDERS)
list(FILTER folders EXCLUDE REGEX "^(cli|database_(quality|selection|synthesis)|scores_(analysis|metrics))")
foreach(folder IN LISTS folders)
  target_compile_options(${folder} PRIVATE -fsanitize=fuzzer-no-link)
endforeach()

add_executable(lying_host host/lying_host.cpp)
iriseval_never_sanitize(lying_host)
target_link_libraries(lying_host PRIVATE iriseval_hosting_headers)

add_executable(iriseval_fuzz)
iriseval_add_folder_sources(iriseval_fuzz .)
target_link_options(iriseval_fuzz PRIVATE -fsanitize=fuzzer)
target_link_libraries(iriseval_fuzz PRIVATE iriseval_test_support iriseval_workbench PkgConfig::zip)
add_dependencies(iriseval_fuzz iriseval irisrec lying_host test_libraries)

add_test(NAME Fuzz.EachTargetTakesItsCorpus COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run ${PROJECT_BINARY_DIR} 0)
