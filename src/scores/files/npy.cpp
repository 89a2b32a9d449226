#include "scores/files/npy.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstring>

#include "base/error.hpp"

namespace iriseval::scorefiles {
namespace {

constexpr char kNativeOrder = std::endian::native == std::endian::little ? '<' : '>';

// IEEE 754 binary16.
struct Half {
  std::uint16_t bits;

  explicit operator double() const {
    const int exponent = bits >> 10 & 31;
    const int fraction = bits & 1023;
    if (exponent == 31) return NAN;
    const double size =
        exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(1024 + fraction, exponent - 25);
    return bits >> 15 != 0 ? -size : size;
  }
};

template <typename T>
void widen(const char* bytes, std::span<double> scores) {
  for (std::size_t i = 0; i < scores.size(); ++i) {
    T value;
    std::memcpy(&value, bytes + i * sizeof value, sizeof value);
    scores[i] = static_cast<double>(value);  // NOLINT(bugprone-signed-char-misuse): it is a number
  }
}

struct ElementType {
  std::string_view code;
  void (*widen)(const char*, std::span<double>);
};

constexpr ElementType kElementTypes[] = {
    {"f8", widen<double>},        {"f4", widen<float>},         {"f2", widen<Half>},
    {"i8", widen<std::int64_t>},  {"i4", widen<std::int32_t>},  {"i2", widen<std::int16_t>},
    {"i1", widen<std::int8_t>},   {"u8", widen<std::uint64_t>}, {"u4", widen<std::uint32_t>},
    {"u2", widen<std::uint16_t>}, {"u1", widen<std::uint8_t>}};

// In the header's Python dictionary, what follows `key` between the two marks; empty if something else does.
std::string_view entry(std::string_view header, std::string_view key, char open, char close) {
  const std::size_t name = header.find(key);
  if (name == std::string_view::npos) return {};
  const std::size_t start = header.find_first_not_of(": ", name + key.size());
  if (start == std::string_view::npos || header[start] != open) return {};
  return header.substr(start + 1, header.find(close, start + 1) - start - 1);
}

}  // namespace

NpyArray::NpyArray(Input input) : input_(std::move(input)) {
  if (!input_.is_npy()) {
    throw InputError(input_.name, bilingual("this is no array; save it with numpy.save, or as a .mat file",
                                            "这不是数组文件；请用 numpy.save 保存，或保存为 .mat 文件"));
  }
  const std::string head = input_.head(1 << 16);
  const std::size_t length_bytes = head.size() > 6 && head[6] == 1 ? 2 : 4;
  std::uint64_t length = 0;
  for (std::size_t i = length_bytes; i-- > 0 && head.size() >= 12;) {
    length = length << 8 | static_cast<unsigned char>(head[8 + i]);
  }
  start_ = 8 + length_bytes + length;
  if (start_ > head.size() || length == 0) {
    throw InputError(input_.name,
                     bilingual("the .npy header is damaged or cut short", ".npy 文件头已损坏或不完整"));
  }
  const std::string_view header = std::string_view(head).substr(start_ - length, length);
  const std::string_view description = entry(header, "'descr'", '\'', '\'');
  type_ = description.substr(description.empty() ? 0 : 1);
  const auto* type = std::ranges::find(kElementTypes, type_, &ElementType::code);
  if (type == std::end(kElementTypes)) {
    throw InputError(
        input_.name,
        bilingual(
            "the array does not hold plain floats or integers; save it with astype(float), or labels as text "
            "with one a line",
            "数组元素不是普通的浮点数或整数；请用 astype(float) 转换后保存；若是标注，可存为每行一个的文本"));
  }
  widen_ = type->widen;
  swapped_ = description.front() == (kNativeOrder == '<' ? '>' : '<');
  by_columns_ = entry(header, "'fortran_order'", 'T', 'e') == "ru";
  read_shape(entry(header, "'shape'", '(', ')'));
}

void NpyArray::read_shape(std::string_view text) {
  bool overflows = false;
  for (const char* at = text.begin(); at < text.end(); ++at) {
    std::uint64_t length = 0;
    const auto [end, error] = std::from_chars(at, text.end(), length);
    if (error == std::errc::invalid_argument) continue;
    shape_.push_back(length);
    overflows = __builtin_mul_overflow(size_, length, &size_) || overflows;
    at = end - 1;
  }
  if (size_ == 0) throw InputError(input_.name, kNoScores());
  const std::uint64_t bytes = input_.size - start_;
  const std::size_t each = type_.back() - '0';
  if (overflows || bytes / each != size_ || bytes % each != 0) {
    throw InputError(
        input_.name,
        bilingual("the header promises {} numbers of {} bytes, but {} bytes follow; save the array again",
                  "文件头声明有 {} 个 {} 字节的数，实际却有 {} 字节；请重新保存该数组", size_, each, bytes));
  }
}

void NpyArray::require_list() const {
  if (std::ranges::count_if(shape_, [](std::uint64_t length) { return length > 1; }) <= 1) return;
  throw InputError(
      input_.name,
      bilingual("the array has the shape ({}), but must be a list; save one column, or give a matrix of "
                "scores as --matrix",
                "数组的形状为 ({})，而此处须为一维列表；请只保存一列；分数矩阵请用 --matrix 给出",
                fmt::to_string(fmt::join(shape_, ", "))));
}

std::pair<std::size_t, std::size_t> NpyArray::rows_and_columns() const {
  if (shape_.size() == 2) return {shape_[0], shape_[1]};
  throw InputError(input_.name, bilingual("the array has the shape ({}), but must have rows and columns",
                                          "数组的形状为 ({})，而此处须为二维数组",
                                          fmt::to_string(fmt::join(shape_, ", "))));
}

void NpyArray::read(std::uint64_t first, std::span<double> values, std::vector<char>& buffer) const {
  const std::size_t each = type_.back() - '0';
  buffer.resize(values.size() * each);
  input_.file->read_at(start_ + first * each, std::as_writable_bytes(std::span(buffer)));
  for (auto at = buffer.begin(); swapped_ && at != buffer.end(); at += each) std::reverse(at, at + each);
  widen_(buffer.data(), values);
}

std::string npy_header(std::string_view type, const std::vector<std::uint64_t>& shape, bool by_columns) {
  using namespace std::string_view_literals;
  const std::string dictionary =
      fmt::format("{{'descr': '{}{}', 'fortran_order': {}, 'shape': ({},), }}", kNativeOrder, type,
                  by_columns ? "True" : "False", fmt::join(shape, ", "));
  // Version 1.0, and 118 bytes more so that the data starts at kNpyHeaderBytes.
  return fmt::format("{}{:<117}\n", "\x93NUMPY\x01\x00\x76\x00"sv, dictionary);
}

}  // namespace iriseval::scorefiles
