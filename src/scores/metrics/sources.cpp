#include "scores/metrics/sources.hpp"

namespace iriseval::metrics {

ChunkedTrials filtered(const TrialSource& all,
                       std::function<void(const Block&, const BlockVisitor&)> pass_on) {
  return {
      all.chunk_count(),
      [&all, pass_on = std::move(pass_on)](std::size_t chunk, ReadBuffer& buffer, const BlockVisitor& visit) {
        all.read(chunk, buffer, [&](const Block& block) { pass_on(block, visit); });
      },
      all.is_costly()};
}

TrialList gathered(const TrialSource& source, unsigned jobs) {
  std::vector<TrialList> parts(jobs);
  read_all(source, jobs, [&](const Block& block, unsigned worker) { parts[worker].append(block); });
  for (unsigned part = 1; part < jobs; ++part) parts.front().append(std::exchange(parts[part], {}).block());
  return std::move(parts.front());
}

void read_both(const Trials& trials, unsigned jobs,
               const std::function<void(const Block&, unsigned, bool)>& visit) {
  visit(trials.genuine, 0, true);
  read_all(trials.impostors, jobs, [&](const Block& block, unsigned worker) { visit(block, worker, false); });
}

}  // namespace iriseval::metrics
