#pragma once

#include <map>
#include <string>

#include "base/output_folder.hpp"
#include "images/grey_image.hpp"

namespace iriseval::review {

images::GreyImage reduced_to(images::GreyImage image, int longest_side);

// Copies of database images that any browser can show, in review/. They are the grey pixels that the
// library was given, and they outlast the database.
class Pictures {
 public:
  // Where the copy will lie, relative to the page. `name` is the image's path in the manifest. With an
  // `overlay`, which is SVG elements in the image's pixels, the copy is an SVG file.
  std::string want(const std::string& name, const fs::path& original, const std::string& overlay = {});

  // Writes the copies that are wanted and missing, and removes the others.
  void write(Draft& draft) const;

 private:
  struct Original {
    fs::path file;
    std::string overlay;
  };

  std::map<std::string, Original> originals_;  // by the copy's file name
};

}  // namespace iriseval::review
