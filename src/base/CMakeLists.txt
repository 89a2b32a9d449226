find_package(OpenSSL REQUIRED)
pkg_check_modules(base_libraries REQUIRED IMPORTED_TARGET libxxhash uchardet)
iriseval_module(base PUBLIC fmt::fmt Threads::Threads PRIVATE OpenSSL::Crypto PkgConfig::base_libraries)
target_compile_definitions(iriseval_base PRIVATE IRISEVAL_VERSION="${PROJECT_VERSION}")
