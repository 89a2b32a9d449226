#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace iriseval::metrics {

// The mean and deviation of scores, the same in any order (after Demmel and Nguyen, 2013). Each score is cut
// into digits at fixed powers of two, and digits and their products are added as integers. Only what lies
// under the last bit of the largest score is dropped, so a common offset costs no precision.
class Moments {
 public:
  // kPieceSize scores at most. None so far, these included, is larger than `magnitude`.
  void add(std::span<const double> scores, double magnitude);
  void merge(const Moments& other);

  struct Summary {
    double mean = 0;
    long double rest_of_mean = 0;  // what a double cannot hold
    double deviation = 0;
  };
  // Of at least one score.
  Summary summary() const;

 private:
  static constexpr std::size_t kPlaces = 78;

  std::uint64_t count_ = 0;
  std::size_t top_ = 2;
  std::array<__int128_t, kPlaces> digits_{};
  std::array<std::array<__int128_t, 3>, kPlaces> products_{};  // [p][k]: of the digits at p and at p - k
};

}  // namespace iriseval::metrics
