#pragma once

#include <optional>
#include <vector>

#include "base/progress.hpp"
#include "database/rules/pictures.hpp"
#include "reference/iris_code.hpp"
#include "reference/refusal.hpp"
#include "scores/audit/likeness.hpp"

namespace iriseval::audit {

enum class Sight : std::uint8_t { not_taken, blank, no_eye, refused, iris };

// What is kept of an image. All but the first three members need an iris.
struct Specimen {
  Sight sight = Sight::not_taken;  // it cannot be read, or holds two eyes
  std::optional<reference::Refusal> refusal;
  std::size_t pixels = 0;
  reference::Circle iris{};  // as a Capture has it
  Sketch frame;
  Sketch close_up;
  float fineness = 0;  // of the iris's texture: low if it is blurred, and high if it is noisy
};

struct Specimens {
  std::vector<Specimen> images;  // by ImageId, as are the codes
  std::vector<reference::IrisCode> codes;
  database::PictureCheck check;
};

// Reads each image once.
Specimens take_specimens(const database::Manifest& manifest, unsigned jobs, const Observer& observer);

}  // namespace iriseval::audit
