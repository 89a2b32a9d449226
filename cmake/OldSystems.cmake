# What runs outside the controller's process must start on any Linux with glibc 2.17, as the bundle takes these
# files unchanged. That is arranged when they are linked, and only on Debian 12, where the bundle is made.

cmake_host_system_information(RESULT system QUERY DISTRIB_ID DISTRIB_VERSION_ID)
if(system STREQUAL "debian;12" AND CMAKE_CXX_COMPILER_ID STREQUAL GNU AND NOT IRISEVAL_SANITIZE)
  set(IRISEVAL_FOR_OLD_SYSTEMS ON)
endif()
set(IRISEVAL_OLD_SYSTEMS ${PROJECT_SOURCE_DIR}/packaging/old_systems)

# The flags that link for PLATFORM against glibc 2.17. A call that it lacks is then an error of the linker.
function(iriseval_old_glibc_flags platform result)
  set(${result} "" PARENT_SCOPE)
  if(NOT IRISEVAL_FOR_OLD_SYSTEMS)
    return()
  endif()
  set(folder ${PROJECT_BINARY_DIR}/old-glibc/${platform})
  foreach(input make-libc newer_calls.c)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${IRISEVAL_OLD_SYSTEMS}/${input})
    if(${IRISEVAL_OLD_SYSTEMS}/${input} IS_NEWER_THAN ${folder}/libc.so)
      execute_process(COMMAND ${IRISEVAL_OLD_SYSTEMS}/make-libc ${IRISEVAL_TRIPLET_${platform}}-gcc ${folder}
                      COMMAND_ERROR_IS_FATAL ANY)
    endif()
  endforeach()
  set(${result} -L${folder} -static-libstdc++ -static-libgcc
                -Wl,--wrap=__libc_start_main,--gc-sections,--exclude-libs,ALL PARENT_SCOPE)
endfunction()

function(iriseval_link_for_old_systems)
  if(NOT IRISEVAL_FOR_OLD_SYSTEMS)
    return()
  endif()
  # These share a process with a vendor's library, and so use the system's glibc.
  iriseval_old_glibc_flags(${IRISEVAL_NATIVE_PLATFORM} flags)
  foreach(target host python_host irisrec known_library)
    target_link_options(${target} PRIVATE ${flags})
  endforeach()
  add_library(instruction_sets STATIC ${IRISEVAL_OLD_SYSTEMS}/instruction_sets.cpp)
  target_link_libraries(irisrec PRIVATE instruction_sets -Wl,--no-undefined)

  # These need newer calls, and load nothing, so they carry their glibc inside.
  target_link_options(keeper PRIVATE -static)
  add_library(no_modules OBJECT ${IRISEVAL_OLD_SYSTEMS}/no_modules.c)
  target_link_libraries(iriseval-station PRIVATE no_modules -static
                        -Wl,--wrap=getpwuid,--wrap=dlopen,--wrap=gethostbyname,--wrap=getaddrinfo)
endfunction()
