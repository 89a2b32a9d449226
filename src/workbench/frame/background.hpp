#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <thread>

#include "workbench/frame/visit.hpp"

namespace iriseval::workbench {

struct Answer {
  Response response;
  Status status = Status::ok;
};

// Does the workbench's heavy work, one piece at a time, and keeps the last answers.
class Background {
 public:
  using Id = std::uint32_t;
  // It must not throw. With a stop already requested, it is only to answer that.
  using Work = std::function<Answer(const Observer&)>;

  struct State {
    Text title;
    bool begun = false;
    ProgressReport progress;
    std::vector<Text> notices;
    std::optional<Answer> answer;
  };

  Background() = default;
  ~Background();

  Id add(Text title, Work work);
  void cancel(Id id);
  // Waits so long for the answer. None if there is no such piece.
  std::optional<State> state(Id id, std::chrono::milliseconds patience = {}) const;
  // The first piece that has no answer yet.
  std::optional<std::pair<Id, Text>> current() const;

 private:
  struct Piece {
    State state;
    Work work;
    std::stop_source stop;
  };

  void work_off(const std::stop_token& closing);

  mutable std::mutex mutex_;
  mutable std::condition_variable_any changed_;
  std::map<Id, Piece> pieces_;
  Id added_ = 0;
  Id answered_ = 0;
  std::jthread worker_{[this](const std::stop_token& closing) { work_off(closing); }};
};

}  // namespace iriseval::workbench
