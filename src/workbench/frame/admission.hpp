#pragma once

#include <optional>
#include <string>

#include "workbench/http/message.hpp"

namespace iriseval::workbench {

// Decides who is served: whoever holds the token, which is new at each start, and comes from our own pages.
class Admission {
 public:
  Admission();

  const std::string& token() const { return token_; }

  // The status with which to refuse the request, from its head alone.
  std::optional<Status> objection(const Request& request) const;

  // The value of Set-Cookie, if the request has the token in its query.
  std::optional<std::string> cookie_for(const Request& request) const;

 private:
  bool is_token(std::string_view text) const;

  std::string token_;
};

// The first of that name; empty if there is none.
std::string_view first(const Values& values, std::string_view name);

}  // namespace iriseval::workbench
