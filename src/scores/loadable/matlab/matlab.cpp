#include <matio.h>

#include <algorithm>
#include <array>
#include <memory>
#include <string>
#include <vector>

#include "scores/files/loadable.hpp"

namespace iriseval::scorefiles {
namespace {

using Variable = std::unique_ptr<matvar_t, void (*)(matvar_t*)>;

std::string_view numpy_type(const matvar_t& variable) {
  constexpr auto kTypes = std::to_array<std::pair<matio_classes, std::string_view>>({{MAT_C_DOUBLE, "f8"},
                                                                                     {MAT_C_SINGLE, "f4"},
                                                                                     {MAT_C_INT8, "i1"},
                                                                                     {MAT_C_UINT8, "u1"},
                                                                                     {MAT_C_INT16, "i2"},
                                                                                     {MAT_C_UINT16, "u2"},
                                                                                     {MAT_C_INT32, "i4"},
                                                                                     {MAT_C_UINT32, "u4"},
                                                                                     {MAT_C_INT64, "i8"},
                                                                                     {MAT_C_UINT64, "u8"}});
  if (variable.name == nullptr || variable.rank != 2 || variable.isComplex != 0) return {};
  for (const auto& [type, name] : kTypes) {
    if (type == variable.class_type) return name;
  }
  return {};
}

bool read_matlab(const char* path, const MemberChooser& choose,
                 const std::function<void(const MatlabArray&)>& take) {
  // Of a file that is cut short matio only logs a message, and leaves zeros.
  static thread_local bool damaged;
  damaged = false;
  Mat_LogInitFunc("iriseval", [](int /*level*/, auto* /*message*/) { damaged = true; });
  const std::unique_ptr<mat_t, int (*)(mat_t*)> file(Mat_Open(path, MAT_ACC_RDONLY), Mat_Close);
  if (!file) return false;
  std::vector<std::string> chosen;
  while (const Variable variable{Mat_VarReadNextInfo(file.get()), Mat_VarFree}) {
    if (!numpy_type(*variable).empty() && choose(variable->name)) chosen.emplace_back(variable->name);
  }
  return !damaged && std::ranges::all_of(chosen, [&](const std::string& name) {
    const Variable array(Mat_VarRead(file.get(), name.c_str()), Mat_VarFree);
    if (!array || damaged || array->data == nullptr || numpy_type(*array).empty()) return false;
    take({numpy_type(*array),
          array->dims[0],
          array->dims[1],
          {static_cast<const char*>(array->data), array->nbytes}});
    return true;
  });
}

}  // namespace

extern "C" [[gnu::visibility("default")]] const Matlab iriseval_matlab{read_matlab};

}  // namespace iriseval::scorefiles
