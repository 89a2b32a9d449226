iriseval_folder(. UNITS 2)
iriseval_folder(verification LIBRARIES nlohmann_json::nlohmann_json)
iriseval_folder(analyses LIBRARIES nlohmann_json::nlohmann_json)
pkg_check_modules(archive REQUIRED IMPORTED_TARGET libzip)
iriseval_folder(archive LIBRARIES PkgConfig::archive)
iriseval_folder(selftest)

# In a folder of its own, as a vendor's would be.
add_library(known_library MODULE selftest/library/known.c)
iriseval_never_sanitize(known_library)
target_link_libraries(known_library PRIVATE irisrec_sdk)
set_target_properties(known_library PROPERTIES PREFIX "" OUTPUT_NAME irisrec
                                               LIBRARY_OUTPUT_DIRECTORY ${IRISEVAL_PRIVATE_DIR}/selftest)
add_dependencies(iriseval_commands known_library)

if(windows-x64 IN_LIST IRISEVAL_OTHER_PLATFORMS)
  set(library ${IRISEVAL_PRIVATE_DIR}/selftest-windows/irisrec.dll)
  set(known ${CMAKE_CURRENT_SOURCE_DIR}/selftest/library/known)
  iriseval_cross_compile(windows-x64 gcc ${library} SOURCES ${known}.c HEADERS ${known}.h FLAGS -shared -s)
  add_custom_target(known_windows_library DEPENDS ${library})
  add_dependencies(iriseval_commands known_windows_library)
endif()
