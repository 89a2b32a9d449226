#pragma once

#include <string_view>

#include "base/error.hpp"
#include "base/files.hpp"

// Each target takes any bytes. It may end in an InputError, but in no other exception, and never in a crash.
namespace iriseval::fuzz {

void corrections(std::string_view bytes);
void feature_file(std::string_view bytes);
void host_replies(std::string_view bytes);
void image(std::string_view bytes);
void journal(std::string_view bytes);
void library_header(std::string_view bytes);
void manifest(std::string_view bytes);
void results_folder(std::string_view bytes);
void resumed_run(std::string_view bytes);
void score_file(std::string_view bytes);
void station_replies(std::string_view bytes);
void word_form(std::string_view bytes);
void workbench_request(std::string_view bytes);
void workbook(std::string_view bytes);

// Ends the process unless `holds`; the sanitizer then prints the stack.
void require(bool holds);

// Whether `read` ended as the program would end on bad input.
bool is_refused(const auto& read) {
  try {
    read();
    return false;
  } catch (const InputError&) {
    return true;
  } catch (const fs::filesystem_error&) {
    return true;
  }
}

// A file in memory.
class HeldFile {
 public:
  explicit HeldFile(std::string_view bytes);
  fs::path path() const;

 private:
  Descriptor descriptor_;
};

}  // namespace iriseval::fuzz
