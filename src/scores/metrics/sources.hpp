#pragma once

#include <utility>

#include "scores/metrics/trials.hpp"

// Ways to make a TrialSource, and to read one.
namespace iriseval::metrics {

// Trials that a function gives, chunk by chunk.
class ChunkedTrials final : public TrialSource {
 public:
  using Reader = std::function<void(std::size_t chunk, ReadBuffer&, const BlockVisitor&)>;

  ChunkedTrials(std::size_t chunks, Reader reader, bool costly = false)
      : chunks_(chunks), reader_(std::move(reader)), costly_(costly) {}

  std::size_t chunk_count() const override { return chunks_; }
  bool is_costly() const override { return costly_; }
  void read(std::size_t chunk, ReadBuffer& buffer, const BlockVisitor& visit) const override {
    reader_(chunk, buffer, visit);
  }

 private:
  std::size_t chunks_;
  Reader reader_;
  bool costly_;
};

// What pass_on(block, visit) hands on of each block of `all`, which must outlive this.
ChunkedTrials filtered(const TrialSource& all,
                       std::function<void(const Block&, const BlockVisitor&)> pass_on);

// In no fixed order.
TrialList gathered(const TrialSource& source, unsigned jobs);

// As read_all(), over the genuine trials and then the impostor ones: visit(block, worker, genuine).
void read_both(const Trials& trials, unsigned jobs,
               const std::function<void(const Block&, unsigned, bool)>& visit);

}  // namespace iriseval::metrics
