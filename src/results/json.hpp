#pragma once

#include <chrono>
#include <concepts>
#include <nlohmann/json.hpp>
#include <optional>
#include <utility>

#include "base/score_matrix.hpp"
#include "base/text.hpp"
#include "results/run_record.hpp"

// What every section of results.json needs. Include it from source files only: it is slow to compile.
namespace iriseval {

template <typename T, typename = void>
struct JsonSerializer : nlohmann::adl_serializer<T> {};

// By itself the library would cast 1.5, -1 or 1e19 to any integer type.
template <std::integral Integer>
requires(!std::same_as<Integer, bool> && !std::same_as<Integer, char>) struct JsonSerializer<Integer>
    : nlohmann::adl_serializer<Integer> {
  template <typename Value>
  static void from_json(const Value& json, Integer& number) {
    const auto take = [&](const auto* held) {
      if (held == nullptr || !std::in_range<Integer>(*held)) {
        throw Value::out_of_range::create(406, json.dump() + " is not a whole number in range", &json);
      }
      number = static_cast<Integer>(*held);
    };
    if (json.is_number_unsigned()) return take(json.template get_ptr<const std::uint64_t*>());
    take(json.template get_ptr<const std::int64_t*>());
  }
};

using Json = nlohmann::basic_json<nlohmann::ordered_map, std::vector, std::string, bool, std::int64_t,
                                  std::uint64_t, double, std::allocator, JsonSerializer>;

// A file's name or a library's message need not be UTF-8.
inline std::string json_text(const Json& document) {
  return document.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

// One direction of a type's list of fields: it writes them, or with `Reads` it reads them.
template <bool Reads>
struct JsonFile {
  static constexpr bool kReads = Reads;
  template <typename T>
  using Of = std::conditional_t<Reads, T, const T>;

  void field(const std::string& key, auto& value) const {
    if constexpr (Reads) json.at(key).get_to(value);
    if constexpr (!Reads) json[key] = value;
  }
  // It keeps its default where an older file lacks it.
  void added(const std::string& key, auto& value) const {
    if (!Reads || json.contains(key)) field(key, value);
  }
  // An optional or a list, which is left out if it is empty.
  template <typename T>
  void if_any(const std::string& key, T& value) const {
    if constexpr (requires { value.empty(); }) {
      if (Reads || !value.empty()) added(key, value);
    } else if (Reads || value) {
      added(key, value);
    }
  }
  // Only for other programs: it follows from the rest.
  void derived(const std::string& key, const auto& value) const {
    if constexpr (!Reads) json[key] = value;
  }
  // Null stands for an empty text.
  void text_or_null(const std::string& key, Of<Text>& text) const {
    if (Reads ? !json.value(key, Json()).is_null() : text != Text{}) return field(key, text);
    derived(key, nullptr);
  }
  // With fields(file, item) in place of the items' own list.
  void list(const std::string& key, auto& items, const auto& fields) const {
    derived(key, Json::array());
    if constexpr (Reads) items.resize(json.at(key).size());
    for (std::size_t i = 0; i < items.size(); ++i) fields(JsonFile{json.at(key)[i]}, items[i]);
  }

  std::conditional_t<Reads, const Json, Json>& json;
};
using JsonReader = JsonFile<true>;
using JsonWriter = JsonFile<false>;

// Opens the list of a type's fields, which has `file` and `self`, and from which it is both written and read.
#define IRISEVAL_JSON_FIELDS(Type)                                                                          \
  template <typename File>                                                                                  \
  void json_fields(File file, typename File::template Of<Type>& self);                                      \
  inline void to_json(Json& json, const Type& self) { json_fields(JsonWriter{json}, self); }                \
  inline void from_json(const Json& json, /* NOLINT */ Type& self) { json_fields(JsonReader{json}, self); } \
  template <typename File>                                                                                  \
  void json_fields(File file, typename File::template Of<Type>& self)

// In such a list: members under their own names.
#define IRISEVAL_MEMBERS(...) NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(IRISEVAL_MEMBER, __VA_ARGS__))
#define IRISEVAL_ADDED_MEMBERS(...) NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(IRISEVAL_ADDED, __VA_ARGS__))
#define IRISEVAL_MEMBER(member) file.field(#member, self.member);
#define IRISEVAL_ADDED(member) file.added(#member, self.member);

// For a struct that has only such members; and for one that has grown since a release, with both lists in
// brackets.
#define IRISEVAL_JSON(Type, ...) \
  IRISEVAL_JSON_FIELDS(Type) { IRISEVAL_MEMBERS(__VA_ARGS__) }
#define IRISEVAL_JSON_GROWN(Type, released, added) \
  IRISEVAL_JSON_FIELDS(Type) { IRISEVAL_MEMBERS released IRISEVAL_ADDED_MEMBERS added }

IRISEVAL_JSON(Text, en, zh)
IRISEVAL_JSON(Note, id, text)

NLOHMANN_JSON_SERIALIZE_ENUM(ScoreDirection, {{ScoreDirection::similarity, "similarity"},
                                              {ScoreDirection::distance, "distance"}})

namespace results {
NLOHMANN_JSON_SERIALIZE_ENUM(CheckStatus, {{CheckStatus::unknown, "unknown"},
                                           {CheckStatus::pass, "pass"},
                                           {CheckStatus::fail, "fail"},
                                           {CheckStatus::attested, "attested"}})
}  // namespace results

}  // namespace iriseval

template <typename T>
struct nlohmann::adl_serializer<std::optional<T>> {
  static void to_json(iriseval::Json& json, const std::optional<T>& value) {
    json = value ? iriseval::Json(*value) : iriseval::Json();
  }
  static void from_json(const iriseval::Json& json, std::optional<T>& value) {
    value = json.is_null() ? std::nullopt : std::optional(json.get<T>());
  }
};

template <typename Count>
struct nlohmann::adl_serializer<std::chrono::duration<Count, std::nano>> {
  using Nanoseconds = std::chrono::duration<Count, std::nano>;
  static void to_json(iriseval::Json& json, const Nanoseconds& time) { json = time.count(); }
  static void from_json(const iriseval::Json& json, Nanoseconds& time) {
    time = Nanoseconds(json.get<Count>());
  }
};
