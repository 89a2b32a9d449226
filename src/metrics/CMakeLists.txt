find_package(hwy REQUIRED)
iriseval_module(metrics PUBLIC iriseval_base PRIVATE hwy::hwy_contrib hwy::hwy)
# GCC 12 leaves loops of unknown length scalar below -O3, and those that choose a value if that could trap.
target_compile_options(iriseval_metrics PRIVATE -O3 -funroll-loops -fno-trapping-math)
