#pragma once

#include <filesystem>
#include <new>
#include <optional>

#include "base/error.hpp"

namespace iriseval {

// None if it is a fault of this program.
inline std::optional<InputError> users_error(const std::exception& error) {
  if (const auto* input = dynamic_cast<const InputError*>(&error)) return *input;
  if (const auto* file = dynamic_cast<const std::filesystem::filesystem_error*>(&error))
    return InputError(file->path1().string(), words_for(file->code()));
  if (dynamic_cast<const std::bad_alloc*>(&error) == nullptr) return std::nullopt;
  return InputError(
      bilingual("this machine has too little memory for the input", "本机内存不足，无法处理该输入"));
}

// Any exception, as a user is told it.
inline InputError as_input_error(const std::exception& error) {
  return users_error(error).value_or(InputError(bilingual(
      "internal error, please report it: {}", "程序内部错误，请将以下信息反馈给开发者：{}", error.what())));
}

}  // namespace iriseval
