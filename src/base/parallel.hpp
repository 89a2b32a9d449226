#pragma once

#include <cstddef>
#include <functional>
#include <vector>

namespace iriseval {

// The numbers of the cores that this thread may run on.
std::vector<int> usable_cores();

unsigned core_count();

// While it lives, the thread that made it keeps to these cores, and so does every thread that it starts, for
// good. With no cores, nothing changes.
class KeptToCores {
 public:
  explicit KeptToCores(const std::vector<int>& cores);
  KeptToCores(const KeptToCores&) = delete;
  KeptToCores& operator=(const KeptToCores&) = delete;
  ~KeptToCores();

 private:
  std::vector<int> before_ = usable_cores();
};

// Calls work(item, worker) for each item below `count`, handed out in order to at most `jobs` threads;
// `worker` is below `jobs`. After an exception no new item starts, and the one from the lowest item is
// thrown, so an error message does not depend on the threads' speed.
void parallel_for(std::size_t count, unsigned jobs, const std::function<void(std::size_t, unsigned)>& work);

}  // namespace iriseval
