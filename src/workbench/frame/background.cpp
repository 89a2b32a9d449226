#include "workbench/frame/background.hpp"

namespace iriseval::workbench {
namespace {

constexpr Background::Id kMostAnswers = 50;
constexpr Background::Id kMostWaiting = 50;

}  // namespace

Background::~Background() {
  const std::scoped_lock lock(mutex_);
  for (auto& [id, piece] : pieces_) piece.stop.request_stop();
}

Background::Id Background::add(Text title, Work work) {
  const std::scoped_lock lock(mutex_);
  if (added_ - answered_ >= kMostWaiting)
    throw InputError(
        bilingual("Too much work is waiting; try again later.", "等待中的操作过多，请稍后再试。"));
  pieces_[++added_] = {.state = {.title = std::move(title)}, .work = std::move(work)};
  changed_.notify_all();
  return added_;
}

void Background::cancel(Id id) {
  const std::scoped_lock lock(mutex_);
  if (const auto piece = pieces_.find(id); piece != pieces_.end()) piece->second.stop.request_stop();
}

std::optional<Background::State> Background::state(Id id, std::chrono::milliseconds patience) const {
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, patience, [&] { return id <= answered_; });
  const auto piece = pieces_.find(id);
  return piece != pieces_.end() ? std::optional(piece->second.state) : std::nullopt;
}

std::optional<std::pair<Background::Id, Text>> Background::current() const {
  const std::scoped_lock lock(mutex_);
  if (answered_ == added_) return std::nullopt;
  return {{answered_ + 1, pieces_.at(answered_ + 1).state.title}};
}

void Background::work_off(const std::stop_token& closing) {
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, closing, [&] { return answered_ < added_; })) {
    Piece& piece = pieces_.at(answered_ + 1);
    lock.unlock();
    Answer answer = piece.work({.on_progress =
                                    [&](const ProgressReport& report) {
                                      const std::scoped_lock held(mutex_);
                                      piece.state.begun = true;
                                      piece.state.progress = report;
                                    },
                                .on_notice =
                                    [&](const Text& notice) {
                                      const std::scoped_lock held(mutex_);
                                      piece.state.notices.push_back(notice);
                                    },
                                .stop = piece.stop.get_token()});
    lock.lock();
    piece.state.answer = std::move(answer);
    pieces_.erase(++answered_ - kMostAnswers);
    changed_.notify_all();
  }
}

}  // namespace iriseval::workbench
