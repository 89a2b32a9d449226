#include "workbench/frame/admission.hpp"

#include <unistd.h>

#include <algorithm>
#include <charconv>

#include "base/error.hpp"
#include "base/sha256.hpp"

namespace iriseval::workbench {
namespace {

// Any port will do, since a tunnel may end at another than ours. Empty for a name that is not this machine's,
// such as one that a foreign site has pointed at 127.0.0.1.
std::string_view port_of_loopback(std::string_view host) {
  for (const std::string_view name : {"127.0.0.1", "localhost", "[::1]"}) {
    if (host == name) return "80";
    if (!host.starts_with(name) || host[name.size()] != ':') continue;
    const std::string_view port = host.substr(name.size() + 1);
    if (port.find_first_not_of("0123456789") == std::string_view::npos) return port;
  }
  return {};
}

// Browsers keep one set of cookies for all ports of a host, and two workbenches may be open.
std::string cookie_name(const Request& request) {
  return fmt::format("iriseval-{}", port_of_loopback(first(request.headers, "host")));
}

}  // namespace

std::string_view first(const Values& values, std::string_view name) {
  const auto found = values.lower_bound(name);
  return found != values.end() && found->first == name ? std::string_view(found->second) : "";
}

Admission::Admission() {
  Digest random{};
  if (::getentropy(random.data(), random.size()) != 0) throw_errno("getentropy");
  token_ = hex(random).substr(0, 32);
}

// Through digests, so that the time that it takes tells nothing of the token.
bool Admission::is_token(std::string_view text) const { return sha256(text) == sha256(token_); }

std::optional<Status> Admission::objection(const Request& request) const {
  const Values& headers = request.headers;
  const std::string_view host = first(headers, "host");
  if (headers.count("host") != 1 || port_of_loopback(host).empty()) return Status::forbidden;
  if (headers.contains("origin") && first(headers, "origin") != fmt::format("http://{}", host))
    return Status::forbidden;
  const bool reads = request.method == "GET" || request.method == "HEAD";
  if (!is_token(first(request.query, "token"))) {
    // The cookie also comes along when a page on another port of this machine sends the request.
    const std::string_view site = first(headers, "sec-fetch-site");
    if (!is_token(first(request.cookies, cookie_name(request))) || site == "same-site" ||
        site == "cross-site" || (!reads && !headers.contains("origin")))
      return Status::forbidden;
  }
  if (!reads && request.method != "POST") return Status::wrong_method;
  const std::string_view length = headers.contains("content-length") ? first(headers, "content-length") : "0";
  std::size_t bytes = kLargestBody + 1;
  std::from_chars(length.data(), length.data() + length.size(), bytes);
  if (bytes > kLargestBody || headers.contains("transfer-encoding")) return Status::too_large;
  return std::nullopt;
}

std::optional<std::string> Admission::cookie_for(const Request& request) const {
  if (!is_token(first(request.query, "token"))) return std::nullopt;
  return fmt::format("{}={}; Path=/; HttpOnly; SameSite=Strict", cookie_name(request), token_);
}

}  // namespace iriseval::workbench
