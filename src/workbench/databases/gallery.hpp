#pragma once

#include <span>

#include "workbench/databases/open_database.hpp"

// Images on a page. Their ids are those of the database's `listed`.
namespace iriseval::workbench {

inline constexpr std::size_t kImagesAPage = 40;

// The address of a picture of any image that the workspace allows.
std::string small_picture(const fs::path& file);

// Throws InputError if the database has no such image.
ImageId image_named(const OpenDatabase& open, const std::string& path);

// "007, left eye"
Text label_of(const database::Manifest& manifest, ImageId image);

// The image's label now, and whether it was corrected or excluded.
Html label_with_state(const OpenDatabase& open, ImageId image);

// A small picture that leads to the image's page, with `more` beneath.
Html image_card(const OpenDatabase& open, ImageId image, const Html& more = {});
Html gallery(const Html& cards);

struct Viewed {
  ImageId image{};
  bool doubted = false;
};

// One or two images, large and with zoom, over their unrolled irises. The second iris is turned to match the
// first. A correction that is made from here answers `suspicion`.
Html viewer(const OpenDatabase& open, std::span<const Viewed> images, const std::string& suspicion = {});

// The part of a long list that the address's `page` asks for.
class Pager {
 public:
  // Without `page`, the one that holds the item `wanted`.
  Pager(const Visit& visit, std::string path, std::size_t count, std::size_t a_page, std::size_t wanted = 0);

  template <typename Item>
  std::span<const Item> of(const std::vector<Item>& items) const {
    return std::span(items).subspan(first_, end_ - first_);
  }
  std::size_t first() const { return first_; }
  std::size_t end() const { return end_; }
  Html links() const;

 private:
  const Visit& visit_;
  std::string path_;
  std::size_t count_, a_page_, first_, end_;
};

// A form that narrows a list. It changes nothing, so its values stand in the address.
Html search_form(const OpenDatabase& open, std::string_view path, const Html& fields);

// /picture and /picture/iris
Routes picture_routes();

}  // namespace iriseval::workbench
