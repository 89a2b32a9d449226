#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "scores/files/columns.hpp"
#include "scores/files/labels.hpp"
#include "scores/files/lines.hpp"
#include "scores/files/request.hpp"
#include "scores/files/rows.hpp"
#include "tables/table.hpp"

namespace iriseval::scorefiles {

enum class Content : std::uint8_t {
  one_class,
  both_classes,
  named_pairs,  // two names and a score; the truth is elsewhere
  trial_list,   // two names and perhaps a label
};

inline constexpr Phrase kMayBePandas{
    "{} may be a comparison, or the heading that pandas writes; add --header yes if it is the heading, else "
    "--header no",
    "{} 既可能是一次比对，也可能是 pandas 写入的表头；若是表头请加 --header yes，否则请加 --header no"};

struct Layout {
  char separator = tables::kBlanks;
  std::size_t width = 1;  // in columns
  std::size_t score = 0;
  std::optional<tables::Header> header;
  std::vector<std::string> names;  // one for each column, or none
  Columns columns;
  bool starts_like_pandas = false;  // with a lone 0, which may be a heading

  // The cells of a line, or null if it is blank, a comment or the header again. Throws InputError with the
  // cause only.
  const Cells* split(std::string_view line, tables::Splitter& splitter) const;

  // Whether the row compares an image with itself.
  bool names_one_image(const Cells& cells) const {
    return columns.images_known && columns.reference.image && columns.probe.image &&
           cells[*columns.reference.image] == cells[*columns.probe.image];
  }

  std::optional<ScoreDirection> heading_direction() const;

  // "column 3 ("hd")"
  Text describe(std::size_t column) const;
  // What was read and what was not. `truth` says where that came from.
  Note note(const Input& input, const Text& truth) const;
};

// Judges by the first rows, and makes `lines` skip any header. Whatever could be read in two ways is refused.
Layout find_layout(Lines& lines, Content content, const Request& request);

// Completes `layout.columns` where the header and the options are silent, but only where the first rows leave
// one reading. Else it throws InputError with the first row as it was split, and the option to add.
void settle_columns(Layout& layout, std::span<const SampleRow> rows, Content content,
                    const LabelWords& words);

}  // namespace iriseval::scorefiles
