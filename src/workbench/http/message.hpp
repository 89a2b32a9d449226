#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

// What passes between the workbench and http.so, which alone knows the HTTP library.
namespace iriseval::workbench {

using Values = std::multimap<std::string, std::string, std::less<>>;

struct Request {
  std::string method = "GET";
  std::string path;
  Values query;
  Values headers;  // by their names in lower case
  Values cookies;
  Values form;
};

enum class Status : std::uint16_t {
  ok = 200,
  see_other = 303,
  bad_request = 400,
  forbidden = 403,
  not_found = 404,
  wrong_method = 405,
  too_large = 413,
  refused = 422,  // a form, which is shown again
  our_fault = 500
};

struct Reply {
  Status status = Status::ok;
  std::vector<std::pair<std::string, std::string>> headers;
  std::string body;
  std::filesystem::path file;  // sent in place of the body
};

struct Responder {
  // Sees each request before its body is read. If it replies, the body never is.
  std::function<std::optional<Reply>(const Request&)> refuse;
  std::function<Reply(const Request&)> answer;
};

// The request line and the headers together; a body.
inline constexpr std::size_t kLargestHead = 64 << 10;
inline constexpr std::size_t kLargestBody = 1 << 20;

// Takes over a listening socket, and answers each connection on a thread of its own until the result is
// dropped. Null if it cannot start.
using StartServer = std::shared_ptr<void> (*)(int socket, const Responder& responder);

}  // namespace iriseval::workbench
