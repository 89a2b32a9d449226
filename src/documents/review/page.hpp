#pragma once

#include <functional>
#include <map>
#include <span>

#include "database/corrections/correction.hpp"
#include "documents/report/document.hpp"
#include "documents/review/pictures.hpp"
#include "results/label_review.hpp"

namespace iriseval::review {

template <typename Item>
std::span<const Item> first(std::span<const Item> items, std::size_t most) {
  return items.first(std::min(most, items.size()));
}

// What a run's review and an audit have in common: a page for the lab alone, with pictures of eyes.
class Page {
 public:
  // `edition` tells the pictures apart from earlier ones of the same names.
  Page(const database::Manifest& manifest, report::Document start, std::string edition = {});

  // With their pictures, for so many of each cause, and the corrections that they call for.
  void add_suspicions(std::span<const results::Suspicion> suspicions, const Text& how_to_decide,
                      std::size_t most_with_pictures);
  // Names all, and shows the first few. Nothing if there are none.
  void add_images(const Phrase& title, const Text& meaning, std::span<const ImageId> images,
                  const std::function<Text(ImageId)>& caption = {});
  void add_pairs(std::span<const results::ScoredPair> pairs, std::size_t most);
  report::Picture picture(ImageId id);

  // Where the page has an image's picture; empty if it has none.
  std::string place_of(ImageId image) const;

  // Drafts the page in both languages, its pictures, and the proposals under the name `list`.
  void write(const fs::path& list, Draft& draft) const;

  report::Document document;
  Pictures pictures;
  database::Corrections proposals;

 private:
  void add_suspicion(const results::Suspicion& suspicion, bool with_pictures);
  Text paths_of(std::span<const ImageId> images, std::size_t most) const;

  const database::Manifest& manifest_;
  std::string edition_;
  std::map<ImageId, std::string> places_;
};

Text title_of(results::LabelFault cause);

}  // namespace iriseval::review
