add_executable(iriseval-station main.cpp system_linux.cpp)
target_compile_definitions(iriseval-station PRIVATE IRISEVAL_VERSION="${PROJECT_VERSION}")
add_dependencies(iriseval-station host keeper)
if(IRISEVAL_SANITIZE)
  target_link_libraries(iriseval-station PRIVATE iriseval_hosting)
  return()
endif()

# The station brings all that it needs but the C library. The fmt that the rest of the project links with is a
# shared library, so the folders that the station uses are compiled anew.
target_sources(iriseval-station PRIVATE ../../cluster/worker.cpp)
foreach(folder base hosting/system hosting/sandbox hosting/station)
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/fingerprint.cpp$")
  target_sources(iriseval-station PRIVATE ${sources})
  string(REPLACE / _ group ${folder})
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
endforeach()
set_source_files_properties(main.cpp system_linux.cpp ../../cluster/worker.cpp PROPERTIES UNITY_GROUP own)
set_target_properties(iriseval-station PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
target_compile_definitions(iriseval-station PRIVATE IRISEVAL_NATIVE_PLATFORM="${IRISEVAL_NATIVE_PLATFORM}")
target_compile_options(iriseval-station PRIVATE -ffunction-sections)
target_link_libraries(iriseval-station PRIVATE iriseval_hosting_headers fmt::fmt-header-only Threads::Threads
                                               -l:libseccomp.a -l:libcrypto.a -l:libz.a -l:libzstd.a ${CMAKE_DL_LIBS})
target_link_options(iriseval-station PRIVATE -static-libstdc++ -static-libgcc LINKER:--gc-sections)

# The same for Windows. Only this flavour of MinGW has std::thread.
find_program(IRISEVAL_CXX_windows_station x86_64-w64-mingw32-g++-posix)
if(NOT IRISEVAL_CXX_windows_station OR NOT windows-x64 IN_LIST IRISEVAL_OTHER_PLATFORMS)
  return()
endif()
set(src ${PROJECT_SOURCE_DIR}/src)
file(GLOB sources CONFIGURE_DEPENDS windows/*.cpp)
foreach(name base/error base/text hosting/cluster/worker hosting/remote/station/main)
  list(APPEND sources ${src}/${name}.cpp)
endforeach()
foreach(name host_process input_layout library_log local_station outcome start_failure)
  list(APPEND sources ${src}/hosting/station/${name}.cpp)
endforeach()
file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${src}/base/*.hpp ${src}/hosting/*.hpp ${src}/results/*.hpp)
list(TRANSFORM sources REPLACE "(.+)" "#include \"\\1\"\n" OUTPUT_VARIABLE unit)
list(JOIN unit "" unit)
file(CONFIGURE OUTPUT windows.cpp CONTENT "${unit}")
# Of this system's headers, it may see only fmt's.
find_path(IRISEVAL_FMT_HEADERS fmt/format.h REQUIRED)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/include)
file(CREATE_LINK ${IRISEVAL_FMT_HEADERS}/fmt ${CMAKE_CURRENT_BINARY_DIR}/include/fmt SYMBOLIC)
set(program ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/iriseval-station.exe)
# As a dependency, CMake would take that name for the target above.
set(built ${CMAKE_CURRENT_BINARY_DIR}/windows.exe)
iriseval_cross_compile(windows-x64 g++-posix ${built} SOURCES ${CMAKE_CURRENT_BINARY_DIR}/windows.cpp
                       HEADERS ${sources} ${headers}
                       FLAGS -std=c++20 -O1 -s -static -I${src} -isystem ${CMAKE_CURRENT_BINARY_DIR}/include
                             -DFMT_HEADER_ONLY -D_WIN32_WINNT=0x0A00 -DIRISEVAL_VERSION="${PROJECT_VERSION}"
                             -lws2_32 -lbcrypt -lntdll)
add_custom_target(windows_station ALL COMMAND ${CMAKE_COMMAND} -E copy_if_different ${built} ${program}
                  DEPENDS ${built})
add_dependencies(windows_station other_hosts)
install(PROGRAMS ${program} DESTINATION bin)
