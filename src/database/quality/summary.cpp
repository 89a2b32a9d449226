#include "database/quality/summary.hpp"

#include <algorithm>

#include "database/quality/refusals.hpp"

namespace iriseval::quality {
namespace {

using Cells = std::array<Text, 6>;

Text line_of(const Cells& cells) {
  constexpr Phrase kLine{"{:<22}{:>12}{:>10}{:>10}{:>10}{:>10}\n", "{:<22}{:>12}{:>10}{:>10}{:>10}{:>10}\n"};
  return std::apply(kLine, cells);
}

Text limit_text(const settings::QualityLimit& limit) {
  if (limit.min && limit.max) return bilingual("{} - {}", "{}～{}", *limit.min, *limit.max);
  if (limit.min) return bilingual(">= {}", ">= {}", *limit.min);
  return limit.max ? bilingual("<= {}", "<= {}", *limit.max) : verbatim("-");
}

Cells cells_of(const Survey& survey, Metric metric) {
  const std::size_t i = index_of(metric);
  std::vector<double> values;
  std::size_t unmet = 0;
  for (const ImageQuality& image : survey.images) {
    if (const auto& value = image.measures[i]) values.push_back(*value);
    if (image.has_iris()) unmet += std::ranges::count(image.unmet, metric);
  }
  std::ranges::sort(values);
  const auto between = [&](std::size_t low, std::size_t high) {
    return verbatim(values.empty() ? "-" : fmt::format("{:.2f}", (values[low] + values[high]) / 2));
  };
  const std::size_t last = values.size() - 1;
  const bool limited = survey.limits[i].min || survey.limits[i].max;
  return {kDefinitions[i].name(), limit_text(survey.limits[i]),
          between(0, 0),          between(last / 2, values.size() / 2),
          between(last, last),    limited ? grouped(unmet) : verbatim("-")};
}

}  // namespace

Text summary(const Survey& survey, bool synthetic) {
  Text text = bilingual("Image quality by ISO/IEC 29794-6\n", "图像质量（按 ISO/IEC 29794-6）\n");
  if (synthetic) text += bilingual("These images are synthetic.\n", "这些图像是合成数据。\n");
  text += kNewLine() + line_of({bilingual("Metric", "指标"), bilingual("Limit", "限值"),
                                bilingual("Least", "最小值"), bilingual("Median", "中位数"),
                                bilingual("Greatest", "最大值"), bilingual("Not met", "不符合")});
  for (std::size_t i = 0; i < kDefinitions.size(); ++i) {
    text += line_of(cells_of(survey, static_cast<Metric>(i)));
  }
  const auto count = [&](auto test) { return std::ranges::count_if(survey.images, test); };
  const auto unread = std::ssize(survey.unreadable);
  const auto no_iris = std::ssize(survey.images) - unread - count(&ImageQuality::has_iris);
  text += bilingual("\nImages that meet every limit: {} of {}\n", "\n符合全部限值的图像：{} 幅，共 {} 幅\n",
                    grouped(count(&ImageQuality::meets_limits)), grouped(survey.images.size()));
  if (no_iris > 0)
    text +=
        bilingual("Images in which no iris was found: {}\n", "未找到虹膜的图像：{} 幅\n", grouped(no_iris));
  std::map<reference::Refusal, std::size_t> refusals;
  for (const ImageQuality& image : survey.images) {
    if (image.refusal) ++refusals[*image.refusal];
  }
  for (const Text& line : refusal_lines(refusals)) text += line + kNewLine();
  if (unread > 0)
    text += bilingual("Images that could not be read: {}\n", "无法读取的图像：{} 幅\n", grouped(unread));
  return text;
}

}  // namespace iriseval::quality
