#include <algorithm>

#include "documents/paper/word.hpp"
#include "documents/report/parts.hpp"
#include "fuzz/sample_run.hpp"
#include "fuzz/targets.hpp"

namespace iriseval::fuzz {

// No mutation of a zipped file gets past its checksums, so the input is what lies inside the form's body, and
// after a line break inside its header. Whatever the form, a draft must say that it is one.
void word_form(std::string_view bytes) {
  static const report::Document draft = report::report_on(results::read_results(sample_run().out));
  const auto part = [](std::string_view root, std::string_view content) {
    return fmt::format(R"(<w:{0} xmlns:w="{1}">{2}</w:{0}>)", root, paper::kWordNamespace, content);
  };
  const std::string_view body = bytes.substr(0, bytes.find('\n'));
  const HeldFile form(paper::zipped(
      {{"[Content_Types].xml", R"(<Types><Override ContentType="wordprocessingml.document.main"/></Types>)"},
       {"word/document.xml", part("document", fmt::format("<w:body>{}</w:body>", body))},
       {"word/header1.xml", part("hdr", fmt::format("<w:p/>{}", bytes.substr(body.size())))}}));
  const paper::Rasterise any_png = [](const paper::Picture& /*plot*/) { return "\x89PNG"; };
  std::string filled;
  if (is_refused([&] { filled = paper::filled_form(form.path(), draft, Language::en, any_png); })) return;
  require(std::ranges::any_of(paper::read_package(HeldFile(filled).path()), [](const auto& file) {
    return file.second.find("Draft: not issued") != std::string::npos;
  }));
}

}  // namespace iriseval::fuzz
