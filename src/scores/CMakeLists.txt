find_package(FastFloat REQUIRED)
find_package(ZLIB REQUIRED)
# GCC 12 leaves loops of unknown length scalar unless asked, and those that choose a value if that could trap.
iriseval_folder(metrics LIBRARIES hwy::hwy_contrib hwy::hwy OPTIONS -O3 -funroll-loops -fno-trapping-math)
iriseval_folder(files UNITS 3 LIBRARIES FastFloat::fast_float ZLIB::ZLIB nlohmann_json::nlohmann_json
                OPTIONS -ftree-vectorize -fno-math-errno -fno-trapping-math)
iriseval_folder(analysis OPTIONS -ftree-vectorize)
iriseval_folder(diagnosis OPTIONS -ftree-vectorize)
iriseval_folder(audit LIBRARIES iriseval_reference OPTIONS -ftree-vectorize -fno-math-errno)
iriseval_folder(comparison)

pkg_check_modules(archives REQUIRED IMPORTED_TARGET libarchive)
iriseval_loadable(archives loadable/archives PkgConfig::archives)
find_library(MATIO_LIBRARY matio REQUIRED)
iriseval_loadable(matlab loadable/matlab ${MATIO_LIBRARY})
find_library(DNNL_LIBRARY dnnl REQUIRED)
iriseval_loadable(product loadable/product ${DNNL_LIBRARY} gomp)
