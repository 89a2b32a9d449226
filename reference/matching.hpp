#pragma once

#include "reference/iris_code.hpp"

namespace iriseval::reference {

// What one standard deviation of the correlation between different eyes takes off a distance. It puts each
// FAR where users of Hamming distances expect it.
inline constexpr float kDistancePerDeviation = 0.012F;

// 0.5, less the correlation of the textures at the best head tilt. So a small overlap stays near 0.5 however
// well it agrees. The same in both orders, and on every processor.
float code_distance(const IrisCode& a, const IrisCode& b);

}  // namespace iriseval::reference
