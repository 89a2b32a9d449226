add_executable(host)
iriseval_add_folder_sources(host .)
iriseval_never_sanitize(host)
target_link_libraries(host PRIVATE iriseval_hosting_headers irisrec_sdk ${CMAKE_DL_LIBS})
# Without a C++ runtime of its own in the way, a library can bring a newer one.
target_link_options(host PRIVATE -static-libstdc++ -static-libgcc)
set_target_properties(host PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${IRISEVAL_PRIVATE_DIR}
                                      OUTPUT_NAME host-${IRISEVAL_NATIVE_PLATFORM})

# The same with the Python shim, as a library that any Python from 3.8 on can load. It links with none.
pkg_check_modules(python REQUIRED python3)
add_library(python_host MODULE ${PROJECT_SOURCE_DIR}/sdk/shims/python/shim.c)
iriseval_add_folder_sources(python_host .)
iriseval_never_sanitize(python_host)
target_compile_definitions(python_host PRIVATE Py_LIMITED_API=0x03080000 IRISEVAL_PYTHON_HOST)
target_include_directories(python_host SYSTEM PRIVATE ${python_INCLUDE_DIRS})
target_link_libraries(python_host PRIVATE iriseval_hosting_headers irisrec_sdk ${CMAKE_DL_LIBS})
target_link_options(python_host PRIVATE -static-libstdc++ -static-libgcc LINKER:--exclude-libs,ALL)
set_target_properties(python_host PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${IRISEVAL_PRIVATE_DIR} PREFIX ""
                                             OUTPUT_NAME host-python)
add_dependencies(host python_host)

# The same source for each other platform.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
file(GLOB headers CONFIGURE_DEPENDS *.hpp)
set(hosts "")
foreach(platform IN LISTS IRISEVAL_OTHER_PLATFORMS)
  if(platform MATCHES "^windows")
    set(host ${IRISEVAL_PRIVATE_DIR}/host-${platform}.exe)
    set(flags -static)
  else()
    set(host ${IRISEVAL_PRIVATE_DIR}/host-${platform})
    iriseval_old_glibc_flags(${platform} flags)
    list(APPEND flags -static-libstdc++ -static-libgcc -Wno-psabi -ldl)
  endif()
  iriseval_cross_compile(${platform} g++ ${host} SOURCES ${sources} HEADERS ${headers}
                         FLAGS -std=c++20 -s -I${PROJECT_BINARY_DIR}/layers/hosting/src ${flags})
  list(APPEND hosts ${host})
endforeach()
add_custom_target(other_hosts ALL DEPENDS ${hosts})
