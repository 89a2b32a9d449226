#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/score_matrix.hpp"
#include "database/manifest/manifest.hpp"
#include "scores/metrics/trials.hpp"

namespace iriseval::analysis {

// A run's scores parted by its labels: the genuine ones are gathered, and the impostor ones read from here.
// The scores and the manifest must outlive it.
class RunTrials final : public metrics::TrialSource {
 public:
  // Only the `usable` images count as extracted; they are among the matrix's.
  RunTrials(const ScoreMatrix& scores, const database::Manifest& manifest, std::span<const ImageId> usable,
            unsigned jobs);
  RunTrials(const ScoreMatrix& scores, const database::Manifest& manifest, unsigned jobs)
      : RunTrials(scores, manifest, scores.images(), jobs) {}
  RunTrials(const RunTrials&) = delete;
  RunTrials& operator=(const RunTrials&) = delete;

  metrics::Trials trials() const { return {genuine_.block(), *this, &people_}; }
  const metrics::People& people() const { return people_; }
  const database::Manifest& manifest() const { return manifest_; }
  bool extracted(ImageId image) const { return extracted_[index_of(image)]; }
  const std::vector<bool>& extracted() const { return extracted_; }

  std::size_t chunk_count() const override { return scores_.tile_count(); }
  void read(std::size_t index, metrics::ReadBuffer& buffer,
            const metrics::BlockVisitor& visit) const override;

 private:
  // Places in the matrix's order of images, ascending.
  using Places = std::vector<std::uint32_t>;

  void describe_people(const std::vector<Places>& members);
  void gather_genuine(unsigned jobs);
  std::uint32_t first_place(std::span<const ImageId> images) const {
    return images.data() - scores_.images().data();
  }
  std::span<const std::uint32_t> among_columns(std::span<const std::uint32_t> places,
                                               const ScoreTile& tile) const;
  std::span<const std::uint32_t> mates_of(std::size_t place) const {
    return {mates_.data() + first_mate_[place], mates_.data() + first_mate_[place + 1]};
  }

  const ScoreMatrix& scores_;
  const database::Manifest& manifest_;
  std::vector<bool> extracted_;
  // Place after place, the usable images of its class with itself, or none if it is unusable. A tile's rows
  // thus read them in order.
  Places mates_;
  std::vector<std::size_t> first_mate_{0};
  Places unusable_;
  metrics::People people_;
  metrics::TrialList genuine_;
};

}  // namespace iriseval::analysis
