#pragma once

#include <functional>
#include <span>
#include <string>

#include "base/output_folder.hpp"
#include "database/manifest/manifest.hpp"
#include "documents/report/document.hpp"
#include "documents/review/pictures.hpp"
#include "results/label_review.hpp"

// What the lab should look at before it signs. Unlike the report, it shows people's eyes, ids and paths.
namespace iriseval::review {

struct FailedImage {
  ImageId image{};
  std::string step;  // the function, such as IR_Alg_Processing
  Text cause;
  std::int32_t code = 0;  // what the library returned, or the signal

  Text in_words() const;
};

using MoreSections = std::function<void(report::Document&, Pictures&)>;

// Drafts review.zh.html, review.en.html and review/. An image that can no longer be read is
// named without its picture.
void publish(const database::Manifest& manifest, std::span<const FailedImage> failed,
             const results::LabelReview& labels, Draft& draft, const MoreSections& more = {});

}  // namespace iriseval::review
