#pragma once

#include <array>
#include <optional>

#include "fuzz/targets.hpp"
#include "hosting/station/station.hpp"

// What station.hpp promises, whoever lies to the station.
namespace iriseval::fuzz {

inline void require_known(const hosting::Outcome& outcome) {
  require(outcome.step <= hosting::Step::free && !hosting::describe(outcome).en.empty());
}

inline void require_sound(const hosting::Attempt& attempt, std::size_t asked, std::size_t given) {
  require_known(attempt.fault);
  require(given == attempt.completed && attempt.clocks.host.count() >= 0);
  require(attempt.fault.failed() ? given <= attempt.last_suspect && attempt.last_suspect < asked
                                 : given == asked);
}

inline void extract_some(hosting::Station& station, std::size_t count,
                         std::optional<std::size_t> most_bytes = {}) {
  const std::array<std::uint8_t, 4> pixels{};
  const std::vector<hosting::ImageView> images(count, {pixels, 2, 2});
  const hosting::Extracted extracted = station.extract(images);
  require_sound(extracted.attempt, images.size(), extracted.images.size());
  for (const hosting::Extraction& one : extracted.images) {
    require_known(one.outcome);
    require(one.feature.empty() == one.outcome.failed() &&
            one.feature.size() <= (most_bytes ? *most_bytes : station.host_state().feature_capacity));
  }
}

inline void compare_some(hosting::Station& station, std::uint32_t count) {
  const std::vector<std::string> features{"a", "b", "c"};
  const hosting::Compared compared =
      station.compare({.rows = {0, features}, .columns = {0, features}, .count = count});
  require_sound(compared.attempt, count, compared.scores.size());
  for (const float score : compared.scores) require_known({.cause = hosting::cause_of_score(score)});
}

}  // namespace iriseval::fuzz
