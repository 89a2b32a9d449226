pkg_check_modules(table_libraries REQUIRED IMPORTED_TARGET libutf8proc libzip pugixml)
# Debian's re2.pc would set the language standard back to C++11.
find_library(RE2_LIBRARY re2 REQUIRED)
iriseval_folder(. LIBRARIES PkgConfig::table_libraries ${RE2_LIBRARY})
