include(${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
pkg_check_modules(tomlplusplus REQUIRED IMPORTED_TARGET tomlplusplus)
iriseval_module(settings PUBLIC iriseval_base PRIVATE iriseval_database PkgConfig::tomlplusplus)
iriseval_embed(iriseval_settings forms)
