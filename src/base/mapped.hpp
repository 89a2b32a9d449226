#pragma once

#include <functional>
#include <iterator>
#include <type_traits>
#include <vector>

namespace iriseval {

// What `function`, which may be a member, gives for each item.
template <typename Items, typename Function>
auto mapped(const Items& items, const Function& function) {
  std::vector<std::remove_cvref_t<decltype(std::invoke(function, *std::begin(items)))>> results;
  results.reserve(std::size(items));
  for (const auto& item : items) results.push_back(std::invoke(function, item));
  return results;
}

}  // namespace iriseval
