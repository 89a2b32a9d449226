#include "database/import/identity_numbers.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "base/error.hpp"
#include "database/import/dates.hpp"
#include "tables/spelling.hpp"

namespace iriseval::database {
namespace {

std::vector<std::string> long_numbers_in(std::string_view text) {
  static const RE2 long_number(R"((\p{Nd}{17,}[XxＸｘ]?))");
  std::vector<std::string> numbers;
  re2::StringPiece rest(text.data(), text.size());
  for (std::string number; RE2::FindAndConsume(&rest, long_number, &number);) numbers.push_back(number);
  return numbers;
}

[[noreturn]] void refuse_names(const fs::path& folder, const std::string& number) {
  throw InputError(
      folder, bilingual("folders or files are named by identity numbers, such as the one that ends in {}; {}",
                        "有文件夹或文件以身份证号命名（如尾号 {}）；{}", tables::folded(number).substr(14),
                        identity_number_advice()));
}

}  // namespace

bool holds_identity_number(std::string_view text) {
  return std::ranges::any_of(long_numbers_in(text),
                             [](const std::string& number) { return citizen_of(number).has_value(); });
}

void refuse_identity_numbers(const fs::path& folder, const std::vector<std::string>& paths,
                             const std::vector<Placement>& placements) {
  // A time stamp in a file's name can pass for one by chance, but most do not.
  std::ptrdiff_t majority = 0;
  std::string example;
  for (std::size_t index = 0; index < paths.size(); ++index) {
    const std::string& path = paths[index];
    const std::size_t name_at = path.rfind('/') + 1;
    const auto* image = std::get_if<Placed>(&placements[index]);
    const std::string subject = image != nullptr ? image->cells[index_of(Column::subject)] : "";
    for (const std::string& number : long_numbers_in(path.substr(0, name_at) + subject)) {
      if (citizen_of(number)) refuse_names(folder, number);
    }
    const std::vector<std::string> numbers = long_numbers_in(path.substr(name_at));
    const auto found = std::ranges::find_if(
        numbers, [](const std::string& number) { return citizen_of(number).has_value(); });
    if (found != numbers.end()) example = *found;
    if (!numbers.empty()) majority += found != numbers.end() ? 1 : -1;
  }
  if (majority > 0) refuse_names(folder, example);
}

Text identity_number_advice() {
  return bilingual(
      "such numbers must reach no manifest or run folder. Use ids of the lab's own; for age and sex, give "
      "the "
      "numbers in a column `id_number` of the sheet of people",
      "身份证号不得进入清单和检测文件夹。请改用实验室自己的编号；"
      "如需据此得出年龄和性别，请将身份证号填入人员表的“身份证号”列");
}

}  // namespace iriseval::database
