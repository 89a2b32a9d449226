# The stages of the algorithm, included as "reference/NAME.hpp".
set(view ${PROJECT_BINARY_DIR}/layers/reference)
file(MAKE_DIRECTORY ${view})
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${view}/reference SYMBOLIC)
function(iriseval_reference_stages target)
  add_library(${target} STATIC)
  iriseval_add_folder_sources(${target} .)
  target_include_directories(${target} PUBLIC ${view})
  # These let the image loops vectorise, and change no result.
  target_compile_options(${target} PRIVATE -O3 -fopenmp-simd -fno-math-errno -fno-trapping-math)
  target_compile_definitions(${target} PRIVATE HWY_WANT_AVX3_DL)
  target_link_libraries(${target} PRIVATE hwy::hwy)
endfunction()
set_source_files_properties(folding.cpp correlation.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
iriseval_reference_stages(iriseval_reference)

set(stages iriseval_reference)
if(IRISEVAL_SANITIZE)
  # Optimising it for every instruction set would take longer than all its tests do.
  set_source_files_properties(correlation.cpp PROPERTIES COMPILE_OPTIONS -O0)
  set(stages unsanitized_reference)
  iriseval_reference_stages(${stages})
  iriseval_never_sanitize(${stages})
endif()

add_library(irisrec MODULE library/irisrec.cpp)
iriseval_never_sanitize(irisrec)
set_target_properties(irisrec PROPERTIES PREFIX "")
target_link_libraries(irisrec PRIVATE ${stages} irisrec_sdk)
