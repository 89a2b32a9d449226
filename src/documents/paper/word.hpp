#pragma once

#include <functional>
#include <pugixml.hpp>
#include <span>
#include <string>

#include "documents/paper/package.hpp"
#include "documents/paper/pages.hpp"
#include "documents/report/document.hpp"

// WordprocessingML (ECMA-376), for our own Word file and for a lab's form.
namespace iriseval::paper {

inline constexpr std::string_view kWordNamespace =
    "http://schemas.openxmlformats.org/wordprocessingml/2006/main";

// Gives a plot as a PNG file.
using Rasterise = std::function<std::string(const Picture& plot)>;

// Makes the XML of items for one part of a package, such as word/header1.xml, and adds their pictures to it.
class WordWriter {
 public:
  WordWriter(Package& package, const fs::path& part, const Rasterise& rasterise)
      : package_(package), part_(part), rasterise_(rasterise) {}

  // Paragraphs and tables, `width` wide.
  std::string blocks(std::span<const Item> items, double width);
  // For inside a run.
  std::string drawing(const Picture& picture, double most_width);

 private:
  Package& package_;
  fs::path part_;
  const Rasterise& rasterise_;
};

// For inside a run: the text, with its line breaks.
std::string word_text(std::string_view text);

std::string word_paragraph(const Paragraph& paragraph);

std::string text_of(const pugi::xml_document& part);

std::string to_docx(const Pages& pages, const Rasterise& rasterise);

// The lab's own Word form, with each {{placeholder}} replaced by the document's value, table or plot of that
// name. Throws InputError if the form cannot be read, or has a placeholder that the document does not know.
std::string filled_form(const fs::path& form, const report::Document& document, Language language,
                        const Rasterise& rasterise);

}  // namespace iriseval::paper
