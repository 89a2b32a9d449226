# The layers of src/, lowest first. Each sees its own headers and those of the layers before it, and no others.
set(IRISEVAL_LAYERS base tables images results settings database scores hosting run documents commands workbench cli)

# Makes the library iriseval_LAYER of each, and iriseval_LAYER_headers, whose include path is a folder with
# links to the layers that it may use.
function(iriseval_add_layers)
  set(visible "")
  set(below "")
  foreach(layer IN LISTS IRISEVAL_LAYERS)
    list(APPEND visible ${layer})
    set(view ${PROJECT_BINARY_DIR}/layers/${layer}/src)
    file(MAKE_DIRECTORY ${view})
    foreach(name IN LISTS visible)
      file(CREATE_LINK ${PROJECT_SOURCE_DIR}/src/${name} ${view}/${name} SYMBOLIC)
    endforeach()
    add_library(iriseval_${layer}_headers INTERFACE)
    target_include_directories(iriseval_${layer}_headers INTERFACE ${view})
    add_library(iriseval_${layer} STATIC)
    set_target_properties(iriseval_${layer} PROPERTIES LINKER_LANGUAGE CXX)
    target_link_libraries(iriseval_${layer} PUBLIC iriseval_${layer}_headers fmt::fmt PRIVATE ${below})
    set(below iriseval_${layer})
    add_subdirectory(src/${layer})
  endforeach()
endfunction()

# A folder's sources are one translation unit, because parsing the header-only dependencies once a file would
# be most of the build and of clang-tidy.
function(iriseval_add_folder_sources target folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  target_sources(${target} PRIVATE ${sources})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endfunction()

# iriseval_folder(FOLDER [LIBRARIES targets...] [OPTIONS flags...] [EMBED subfolder] [UNITS count]) adds a folder
# of the current layer, or with "." its own sources, as the object library LAYER_FOLDER. UNITS divides a large
# one, so that an edit rebuilds sooner.
function(iriseval_folder folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "EMBED;UNITS" "LIBRARIES;OPTIONS")
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME layer)
  string(REPLACE . own name ${layer}_${folder})
  string(REPLACE / _ name ${name})
  add_library(${name} OBJECT)
  iriseval_add_folder_sources(${name} ${folder})
  if(arg_UNITS AND NOT IRISEVAL_SANITIZE)
    get_target_property(sources ${name} SOURCES)
    list(LENGTH sources count)
    math(EXPR size "(${count} + ${arg_UNITS} - 1) / ${arg_UNITS}")
    set_target_properties(${name} PROPERTIES UNITY_BUILD_BATCH_SIZE ${size})
  endif()
  target_compile_options(${name} PRIVATE ${arg_OPTIONS})
  target_link_libraries(${name} PRIVATE iriseval_${layer}_headers fmt::fmt ${arg_LIBRARIES})
  if(arg_EMBED)
    iriseval_embed(${name} ${folder}/${arg_EMBED})
  endif()
  target_sources(iriseval_${layer} PRIVATE $<TARGET_OBJECTS:${name}>)
  target_link_libraries(iriseval_${layer} PRIVATE ${arg_LIBRARIES})
  set_property(GLOBAL APPEND PROPERTY IRISEVAL_FOLDERS ${name})
endfunction()

# iriseval_loadable(NAME FOLDER targets...) makes lib/iriseval/NAME.so, which the current layer loads on first
# use, so that no other command pays for its libraries.
function(iriseval_loadable name folder)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME layer)
  add_library(iriseval_${name} MODULE)
  iriseval_add_folder_sources(iriseval_${name} ${folder})
  target_link_libraries(iriseval_${name} PRIVATE iriseval_${layer}_headers ${ARGN})
  set_target_properties(iriseval_${name} PROPERTIES PREFIX "" OUTPUT_NAME ${name}
                                                    LIBRARY_OUTPUT_DIRECTORY ${IRISEVAL_PRIVATE_DIR})
  add_dependencies(iriseval_${layer} iriseval_${name})
endfunction()
