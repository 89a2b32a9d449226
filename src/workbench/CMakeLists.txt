pkg_check_modules(microhttpd REQUIRED IMPORTED_TARGET libmicrohttpd>=0.9.71)
iriseval_loadable(http http PkgConfig::microhttpd)

iriseval_folder(.)
iriseval_folder(frame EMBED assets)
iriseval_folder(jobs LIBRARIES nlohmann_json::nlohmann_json)
iriseval_folder(results)
iriseval_folder(databases LIBRARIES nlohmann_json::nlohmann_json)
iriseval_folder(review LIBRARIES nlohmann_json::nlohmann_json)
