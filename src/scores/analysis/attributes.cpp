#include "scores/analysis/attributes.hpp"

#include <set>

namespace iriseval::analysis {
namespace {

// `read` gives an image's value as an optional enumerator or number.
template <typename Read>
Values values_of(const database::Manifest& manifest, Read read) {
  Values values;
  for (const database::Image& image : manifest.images) {
    const auto value = read(image);
    values.push_back(value ? static_cast<int>(*value) : kNoValue);
  }
  return values;
}

Attribute makers_of(const database::Manifest& manifest) {
  std::set<std::string> makers;
  for (const database::Image& image : manifest.images) {
    if (!image.maker.empty()) makers.insert(image.maker);
  }
  // More than this are not makers' names, and would not fit a table.
  if (makers.size() > 64) makers.clear();
  Attribute attribute{{"maker", "Device maker", "采集设备厂商"}, false};
  for (const std::string& maker : makers) attribute.names.push_back({"maker:" + maker, {maker, maker}});
  attribute.values = values_of(manifest, [&](const database::Image& image) {
    const auto found = makers.find(image.maker);
    return found == makers.end() ? std::nullopt : std::optional(std::distance(makers.begin(), found));
  });
  return attribute;
}

// One person's extracted images that have one value, by eye.
struct Holding {
  int value = 0;
  std::array<std::uint64_t, 2> images{};
};

}  // namespace

metrics::PairCounter impostor_counter(const PairRule& rule, const database::Manifest& manifest,
                                      const metrics::People& people, const std::vector<bool>& extracted) {
  const auto census_of = [&](const Values& values) {
    std::vector<std::vector<Holding>> census(people.count);
    for (std::uint32_t image = 0; image < values.size(); ++image) {
      if (values[image] == kNoValue || !extracted[image]) continue;
      std::vector<Holding>& held = census[people.of(ImageId{image})];
      auto holding = std::ranges::find(held, values[image], &Holding::value);
      if (holding == held.end()) holding = held.insert(holding, {values[image]});
      ++holding->images[index_of(manifest.images[image].eye)];
    }
    return census;
  };
  // Where a pair is stored once, the rule takes it in either order.
  return [joiner = PairRule{.match = rule.match}, halving = people.both_orders ? 0 : 1,
          symmetric = rule.firsts == rule.seconds, firsts = census_of(rule.firsts),
          seconds = census_of(rule.seconds)](metrics::Person a, metrics::Person b) {
    const auto one_way = [&](metrics::Person from, metrics::Person to) {
      std::uint64_t count = 0;
      for (const auto& [first, x] : firsts[from]) {
        for (const auto& [second, y] : seconds[to]) {
          count += static_cast<std::uint64_t>(joiner.joins(first, second)) *
                   (from == to ? x[0] * y[1] + x[1] * y[0] : (x[0] + x[1]) * (y[0] + y[1]));
        }
      }
      return count;
    };
    const std::uint64_t forth = one_way(a, b);
    return (forth + (a == b ? 0 : symmetric ? forth : one_way(b, a))) >> halving;
  };
}

// Names stand in the order of the enumerators.
std::vector<Attribute> attributes_of(const database::Manifest& manifest) {
  using database::Image;
  return {
      makers_of(manifest),
      {{"eyewear", "Eyewear", "佩戴眼镜情况"},
       false,
       {{"none", {"None", "未佩戴"}}, {"clear", {"Clear", "透明镜片"}}, {"tinted", {"Tinted", "有色镜片"}}},
       values_of(manifest, [](const Image& image) { return image.eyewear; })},
      {{"eye", "Eye", "眼别"},
       false,
       {{"left", {"Left", "左眼"}}, {"right", {"Right", "右眼"}}},
       values_of(manifest, [](const Image& image) { return std::optional(image.eye); })},
      {{"sex", "Sex", "性别"},
       true,
       {{"male", {"Men", "男"}}, {"female", {"Women", "女"}}},
       values_of(manifest, [&](const Image& image) { return manifest.subject_of(image).sex; })},
      {{"age", "Age", "年龄"},
       true,
       {{"under_1", {"Under 1", "不满 1 岁"}},
        {"under_15", {"1 to under 15", "1 岁至不满 15 岁"}},
        {"from_15_to_65", {"15 to 65", "15 岁至 65 岁"}},
        {"over_65", {"Over 65", "65 岁以上"}}},
       values_of(manifest,
                 [&](const Image& image) {
                   const auto age = manifest.subject_of(image).age;
                   return age ? std::optional(database::band_of(*age)) : std::nullopt;
                 })},
      {{"ethnicity", "Ethnicity", "民族"},
       true,
       {{"han", {"Han", "汉族"}}, {"other", {"All others", "其他民族"}}},
       values_of(manifest, [&](const Image& image) { return manifest.subject_of(image).ethnicity; })}};
}

}  // namespace iriseval::analysis
