#pragma once

#include <bit>
#include <chrono>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>

// Messages as bytes: the fields in order, with a count before each string and vector. A structure names its
// fields in serialize(archive), or in serialize(archive, structure) of its own namespace.
namespace iriseval::cluster {

static_assert(std::endian::native == std::endian::little, "numbers cross as they lie in memory");

// The bytes are no such message, or it is not a possible answer to what was asked.
struct Garbled : std::exception {};

inline void require_sense(bool holds) {
  if (!holds) throw Garbled();
}

// Every bit pattern is a value of it. The enumerations all have a fixed type; their users check the range.
template <typename Value>
concept Plain = (std::is_arithmetic_v<Value> || std::is_enum_v<Value>)&&!std::is_same_v<Value, bool>;

// Writes values, or reads into values that are new, by the same steps. It trusts no count: the memory that it
// takes follows the bytes that are really there.
struct Archive {
  std::string* written = nullptr;  // null when reading
  std::string_view unread;

  void operator()(auto&... values) { (field(values), ...); }

  // Where the next bytes are, which when writing are those at `data`.
  const void* pass(const void* data, std::size_t size) {
    if (written != nullptr) {
      written->append(static_cast<const char*>(data), size);
      return data;
    }
    require_sense(size <= unread.size());
    return std::exchange(unread, unread.substr(size)).data();
  }

  template <typename Number>
  Number number(Number value) {
    std::memmove(&value, pass(&value, sizeof value), sizeof value);
    return value;
  }

  void field(bool& flag) { flag = number<std::uint8_t>(flag ? 1 : 0) != 0; }

  template <typename Count, typename Unit>
  void field(std::chrono::duration<Count, Unit>& time) {
    time = std::chrono::duration<Count, Unit>(number(time.count()));
  }

  // Pixels are not copied: they stay in the bytes that were read.
  void field(std::span<const std::uint8_t>& bytes) {
    const auto count = number<std::uint32_t>(bytes.size());
    bytes = {static_cast<const std::uint8_t*>(pass(bytes.data(), count)), count};
  }

  template <typename Value>
  void field(std::optional<Value>& value) {
    if (number<std::uint8_t>(value ? 1 : 0) != 0) field(value ? *value : value.emplace());
  }

  template <typename... Kinds>
  void field(std::variant<Kinds...>& value) {
    int index = number<std::uint8_t>(value.index());
    if (written == nullptr) require_sense(((index-- == 0 && (value = Kinds{}, true)) || ...));
    std::visit(*this, value);
  }

  template <typename Value>
  void field(Value& value) {
    if constexpr (Plain<Value>) {
      value = number(value);
    } else if constexpr (std::is_array_v<Value>) {
      for (auto& item : value) field(item);
    } else if constexpr (requires { value.push_back(value[0]); }) {
      using Item = typename Value::value_type;
      const std::size_t count = number<std::uint32_t>(value.size());
      if constexpr (Plain<Item>) {
        const void* items = pass(value.data(), count * sizeof(Item));
        value.resize(count);
        if (written == nullptr && count > 0) std::memcpy(value.data(), items, count * sizeof(Item));
      } else {
        for (std::size_t i = 0; i < count; ++i) field(i < value.size() ? value[i] : value.emplace_back());
      }
    } else if constexpr (requires { value.serialize(*this); }) {
      value.serialize(*this);
    } else {
      serialize(*this, value);
    }
  }
};

// Into the memory of `spare`, since fresh memory for each batch of images would cost more than sending it.
std::string encode(auto message, std::string spare = {}) {
  spare.clear();
  Archive{.written = &spare}(message);
  return spare;
}

// Throws Garbled.
template <typename Message>
Message decode(std::string_view encoded) {
  Archive archive{.unread = encoded};
  Message message{};
  archive(message);
  require_sense(archive.unread.empty());
  return message;
}

}  // namespace iriseval::cluster
