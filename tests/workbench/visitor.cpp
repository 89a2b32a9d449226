#include "workbench/visitor.hpp"

#include <sstream>
#include <thread>

namespace iriseval::workbench {
namespace {

Options options_for(const test::Scratch& scratch, Language language) {
  make_folders(scratch / "given");
  return {.workspace = scratch / "workspace", .folders = {scratch / "given"}, .language = language};
}

std::string without_tags(std::string_view markup) {
  std::string text;
  for (std::size_t at = 0; at < markup.size(); ++at) {
    if (markup[at] == '<') {
      at = std::min(markup.find('>', at), markup.size());
      if (!text.ends_with(' ')) text += ' ';
    } else if (markup.substr(at).starts_with("&#")) {
      text += static_cast<char>(std::stoi(std::string(markup.substr(at + 2, 2))));
      at += 4;
    } else if (markup[at] != ' ' || !text.ends_with(' ')) {
      text += markup[at];
    }
  }
  return text;
}

// What follows the first `opening` at or after `from`, up to `closing`.
std::string between(const std::string& text, const std::string& opening, const std::string& closing,
                    std::size_t from = 0) {
  const std::size_t start = text.find(opening, from);
  if (start == std::string::npos) return "";
  return text.substr(start + opening.size(),
                     text.find(closing, start + opening.size()) - start - opening.size());
}

Request request_for(const std::string& location) {
  Request request{.path = location.substr(0, location.find_first_of("?#"))};
  std::istringstream query(between(location, "?", "#"));
  for (std::string pair; std::getline(query, pair, '&');) {
    for (std::size_t at = pair.find('%'); at != std::string::npos; at = pair.find('%', at + 1))
      pair.replace(at, 3, 1, static_cast<char>(std::stoi(pair.substr(at + 1, 2), nullptr, 16)));
    request.query.emplace(pair.substr(0, pair.find('=')), pair.substr(pair.find('=') + 1));
  }
  return request;
}

}  // namespace

std::string Seen::problem(const std::string& field) const {
  const std::size_t start = body.find("name=\"" + field + "\"");
  if (start == std::string::npos) return "";
  return without_tags(between(body.substr(start, body.find("class=\"field\"", start) - start),
                              R"(class="problem" role="alert">)", "</span>"));
}

std::string Seen::value(const std::string& field) const {
  return without_tags(between(between(body, "name=\"" + field + "\"", ">"), "value=\"", "\""));
}

Visitor::Visitor(const test::Scratch& scratch, Language language) : bench_(options_for(scratch, language)) {}

Seen Visitor::send(const std::string& method, const std::string& path, const Parameters& query,
                   const Parameters& form) {
  Request request{.method = method,
                  .path = path,
                  .query = {query.begin(), query.end()},
                  .form = {form.begin(), form.end()}};
  for (;;) {
    const Reply reply = bench_.site().answer(request);
    if (reply.status == Status::see_other) {
      request =
          request_for(std::ranges::find(reply.headers, "Location", &Parameters::value_type::first)->second);
    } else if (reply.body.find("id=\"work\"") != std::string::npos) {
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
    } else {
      request.query.erase("said");
      const std::string body = reply.file.empty() ? reply.body : read_file(reply.file);
      return {reply.status, address(request.path, {request.query.begin(), request.query.end()}), body,
              body.starts_with("<!DOCTYPE") ? without_tags(body) : ""};
    }
  }
}

}  // namespace iriseval::workbench
