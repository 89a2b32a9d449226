#include "workbench/frame/turns.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <thread>

#include "base/error.hpp"
#include "base/progress.hpp"

namespace iriseval::workbench {

std::shared_ptr<void> take_turn(const Workspace& workspace, const std::stop_token& stop, Turn turn) {
  auto file = std::make_shared<File>(
      workspace.root() / (turn == Turn::job ? ".iriseval-job" : ".iriseval-cores"), O_RDWR | O_CREAT);
  while (::flock(file->descriptor(), LOCK_EX | LOCK_NB) != 0) {
    if (errno != EWOULDBLOCK) throw_errno(file->path().string());
    if (stop.stop_requested()) throw Cancelled();
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  return file;
}

}  // namespace iriseval::workbench
