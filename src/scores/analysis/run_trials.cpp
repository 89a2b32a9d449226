#include "scores/analysis/run_trials.hpp"

#include <algorithm>
#include <array>

#include "base/parallel.hpp"

namespace iriseval::analysis {

RunTrials::RunTrials(const ScoreMatrix& scores, const database::Manifest& manifest,
                     std::span<const ImageId> usable, unsigned jobs)
    : scores_(scores), manifest_(manifest), extracted_(manifest.images.size()) {
  for (const ImageId image : usable) extracted_.at(index_of(image)) = true;
  std::vector<Places> members(manifest.eye_ids());
  const auto class_of = [&](ImageId image) -> Places& {
    return members[index_of(eye_id(manifest.image(image)))];
  };
  for (std::uint32_t place = 0; const ImageId image : scores.images())
    (extracted_.at(index_of(image)) ? class_of(image) : unusable_).push_back(place++);
  for (const ImageId image : scores.images()) {
    if (extracted(image)) mates_.insert(mates_.end(), class_of(image).begin(), class_of(image).end());
    first_mate_.push_back(mates_.size());
  }
  describe_people(members);
  gather_genuine(jobs);
}

void RunTrials::describe_people(const std::vector<Places>& members) {
  std::vector<std::string_view> ids;
  ids.reserve(manifest_.subjects.size());
  for (const database::Subject& subject : manifest_.subjects) ids.emplace_back(subject.id);
  const std::vector<metrics::Person> person_of = metrics::order_people(ids);

  people_ = {.count = ids.size(), .both_orders = true};
  people_.extractions.resize(people_.count);
  people_.lost_genuine.resize(people_.count);
  std::vector<std::uint64_t> images_of_class(members.size());
  for (std::size_t index = 0; index < manifest_.images.size(); ++index) {
    const database::Image& image = manifest_.images[index];
    const metrics::Person person = person_of[index_of(image.subject)];
    people_.of_image.push_back(person);
    ++people_.extractions[person].trials;
    if (!extracted_[index]) ++people_.extractions[person].errors;
    ++images_of_class[index_of(eye_id(image))];
  }

  std::vector<std::array<std::uint64_t, 2>> eyes(people_.count);
  for (std::uint32_t eye = 0; eye < members.size(); ++eye) {
    const std::uint64_t all = images_of_class[eye];
    const std::uint64_t left = members[eye].size();
    const metrics::Person person = person_of[index_of(owner_of(database::EyeId{eye}))];
    people_.lost_genuine[person] += all * (all - 1) - left * (left - 1);
    eyes[person][index_of(side_of(database::EyeId{eye}))] = left;
  }
  people_.impostor_pairs = metrics::count_all_pairs(std::move(eyes), /*both_orders=*/true);
}

std::span<const std::uint32_t> RunTrials::among_columns(std::span<const std::uint32_t> places,
                                                        const ScoreTile& tile) const {
  const std::uint32_t first = first_place(tile.columns);
  return {std::ranges::lower_bound(places, first),
          std::ranges::lower_bound(places, first + tile.columns.size())};
}

void RunTrials::gather_genuine(unsigned jobs) {
  std::vector<metrics::ReadBuffer> workers(jobs);
  parallel_for(scores_.tile_count(), jobs, [&](std::size_t index, unsigned worker) {
    const ScoreTile tile = scores_.read_tile(index, workers[worker].floats);
    const std::uint32_t first = first_place(tile.columns), first_row = first_place(tile.rows);
    for (std::size_t row = 0; row < tile.rows.size(); ++row) {
      const ImageId image = tile.rows[row];
      for (const std::uint32_t place : among_columns(mates_of(first_row + row), tile)) {
        const std::size_t column = place - first;
        if (tile.columns[column] == image) continue;
        workers[worker].trials.add(tile.scores[row * tile.columns.size() + column], image,
                                   tile.columns[column]);
      }
    }
  });
  for (const metrics::ReadBuffer& worker : workers) genuine_.append(worker.trials.block());
}

void RunTrials::read(std::size_t index, metrics::ReadBuffer& buffer,
                     const metrics::BlockVisitor& visit) const {
  const ScoreTile tile = scores_.read_tile(index, buffer.floats);
  const std::size_t width = tile.columns.size();
  if (width == 0) return;
  const std::uint32_t first = first_place(tile.columns), first_row = first_place(tile.rows);
  const auto unusable = among_columns(unusable_, tile);
  metrics::TrialList& trials = buffer.trials;
  trials.scores.resize(width);
  trials.firsts.resize(width);
  trials.seconds.resize(width);
  Places gaps;
  for (std::size_t row = 0; row < tile.rows.size(); ++row) {
    const auto mates = mates_of(first_row + row);
    if (mates.empty()) continue;
    gaps.clear();
    std::ranges::merge(among_columns(mates, tile), unusable, std::back_inserter(gaps));
    gaps.push_back(first + width);
    std::size_t count = 0;
    std::size_t column = 0;
    for (const std::uint32_t gap : gaps) {
      const std::size_t stretch = gap - first - column;
      std::copy_n(tile.scores.data() + row * width + column, stretch, trials.scores.data() + count);
      std::copy_n(tile.columns.data() + column, stretch, trials.seconds.data() + count);
      count += stretch;
      column += stretch + 1;
    }
    std::fill_n(trials.firsts.begin(), count, tile.rows[row]);
    visit(trials.block().part(0, count));
  }
}

}  // namespace iriseval::analysis
