#pragma once

#include <cstdlib>

namespace iriseval::reference {

// Once it has freed a block this large, glibc keeps that much heap between images (mallopt(3)). Otherwise
// each image spends a tenth of its time or more faulting the same pages in again.
inline void keep_heap_between_images() {
  void* volatile block = std::malloc(16 << 20);
  std::free(block);
}

}  // namespace iriseval::reference
