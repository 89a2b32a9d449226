#pragma once

#include "base/text.hpp"
#include "database/manifest/manifest.hpp"

namespace iriseval::database {

struct ImageFault {
  ImageId image;
  Text text;  // starts with the image's path
};

// One InputError for the images that are not there, are no plain files, or are an earlier image's file again.
// No file is opened.
void refuse_file_faults(const Manifest& manifest);

}  // namespace iriseval::database
