#pragma once

#include <cstdint>
#include <optional>

namespace iriseval::reference {

// Why an image gives no feature. The values are the library's return codes; 1 and 3 are its other errors, and
// 2 was every refusal up to version 0.1.1.
enum class Refusal : std::uint8_t {
  no_picture = 10,     // blank, or tiny
  no_eye,              // no disc lies within a ring
  no_circles,          // nor does one on a second search, in the region of the eye
  impossible_circles,  // the pupil does not lie within the iris, or the iris's centre within the image
  no_pupil,            // on a closer look: its edge is broken, or its inside uneven
  no_limbus,
  blotchy,    // the ring between them
  too_small,  // iris or pupil, for edges so unclear
  covered,
  no_texture,
};

// The result of a stage, or why it has none.
template <class Value>
class OrRefusal : public std::optional<Value> {
 public:
  OrRefusal(Value value) : std::optional<Value>(std::move(value)) {}
  OrRefusal(Refusal refusal) : refusal_(refusal) {}

  // Only if there is no value.
  Refusal refusal() const { return refusal_; }

 private:
  Refusal refusal_ = Refusal::no_picture;
};

}  // namespace iriseval::reference
