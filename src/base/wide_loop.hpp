#pragma once

// Marks a function whose loop the compiler vectorises: it is built for each width of vector, and the loader
// picks one. The arithmetic, and so each result, is the same in all.
#if defined(__x86_64__) && !defined(__clang__)
#define IRISEVAL_WIDE_LOOP [[gnu::target_clones("avx512f", "avx2", "default")]]
#else
#define IRISEVAL_WIDE_LOOP
#endif
