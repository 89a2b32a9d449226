#include <algorithm>
#include <cmath>
#include <numeric>

#include "documents/report/numbers.hpp"
#include "workbench/review/parts.hpp"

namespace iriseval::workbench {
namespace {

constexpr double kScaleWidth = 440, kScaleMargin = 10, kRowHeight = 34;

class Scale {
 public:
  Scale(const results::Distribution& distribution, double score)
      : edges_(distribution.edges), low_(score), high_(score) {
    for (std::size_t bin = 0; bin < distribution.genuine.size(); ++bin) {
      if (distribution.genuine[bin] + distribution.impostor[bin] == 0) continue;
      low_ = std::min(low_, edges_[bin]);
      high_ = std::max(high_, edges_[bin + 1]);
    }
  }

  double place(double score) const {
    return kScaleMargin +
           (kScaleWidth - 2 * kScaleMargin) * (high_ > low_ ? (score - low_) / (high_ - low_) : 0.5);
  }
  std::string number(double score) const {
    return report::significant(score, high_ > low_ ? report::digits_to_tell_apart(low_, high_) : 4);
  }

  // By the root of the count, so that the tails show.
  std::string bars(const std::vector<std::uint64_t>& counts, double base) const {
    std::string path;
    const double most = std::ranges::max(counts);
    for (std::size_t bin = 0; bin < counts.size(); ++bin) {
      if (counts[bin] == 0) continue;
      path +=
          fmt::format("M{:.1f} {}v-{:.1f}H{:.1f}V{}z", place(edges_[bin]), base,
                      1.5 + (kRowHeight - 4) * std::sqrt(counts[bin] / most), place(edges_[bin + 1]), base);
    }
    return path;
  }

  Text usual_range(const std::vector<std::uint64_t>& counts) const {
    std::vector<std::uint64_t> sums(counts.size());
    std::partial_sum(counts.begin(), counts.end(), sums.begin());
    if (sums.back() == 0) return bilingual("none", "无");
    const std::uint64_t tail = sums.back() / 100;
    return bilingual("{} to {}", "{}～{}",
                     number(edges_[std::ranges::upper_bound(sums, tail) - sums.begin()]),
                     number(edges_[std::ranges::lower_bound(sums, sums.back() - tail) - sums.begin() + 1]));
  }

  Html ends() const {
    return html(R"(<text x="10" y="104">{}</text><text x="430" y="104" text-anchor="end">{}</text>)",
                number(low_), number(high_));
  }

 private:
  const std::vector<double>& edges_;
  double low_, high_;
};

}  // namespace

Html score_scale(const results::Distribution& distribution, double score) {
  if (distribution.genuine.empty())
    return html("<p>{}</p>", bilingual("Score {}", "比对分数 {}", report::score_text(score)));
  const Scale scale(distribution, score);
  const double at = scale.place(score);
  const Text label = bilingual("This pair: {}", "本对图像：{}", scale.number(score));
  return html(
      R"(<div class="scale"><svg viewBox="0 0 440 108" role="img" aria-label="{}"><path class="axis" d="M10 54H430M10 90H430"/>)"
      R"(<path class="genuine" d="{}"/><path class="impostor" d="{}"/><path class="mark" d="M{} 17V93"/>)"
      R"(<text class="mark" x="{}" y="12" text-anchor="{}">{}</text>{}</svg>)"
      R"(<small class="genuine">{}</small><small class="impostor">{}</small></div>)",
      label, scale.bars(distribution.genuine, 54), scale.bars(distribution.impostor, 90),
      fmt::format("{:.1f}", at), fmt::format("{:.1f}", at),
      at < 80                 ? "start"
      : at > kScaleWidth - 80 ? "end"
                              : "middle",
      label, scale.ends(),
      bilingual("Genuine pairs (one eye): 98% within {}", "真实人比对（同一只眼）：98% 在 {}",
                scale.usual_range(distribution.genuine)),
      bilingual("Impostor pairs (different eyes): 98% within {}", "冒充者比对（不同的眼）：98% 在 {}",
                scale.usual_range(distribution.impostor)));
}

}  // namespace iriseval::workbench
