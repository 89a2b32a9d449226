#pragma once

#include "support/scratch.hpp"
#include "workbench/workbench.hpp"

namespace iriseval::workbench {

// What a browser would show.
struct Seen {
  Status status = Status::ok;
  std::string address;  // after any redirects
  std::string body;     // markup, or a file's bytes
  std::string text;     // of a page, without its tags

  // The message that stands beside this field; empty if there is none.
  std::string problem(const std::string& field) const;
  // Of the input with this name.
  std::string value(const std::string& field) const;
};

// Visits a workbench with no socket between. It follows redirects and waits for heavy work.
class Visitor {
 public:
  // The workspace is scratch/"workspace", and scratch/"given" is a folder that the owner has named.
  explicit Visitor(const test::Scratch& scratch, Language language = Language::en);

  Seen get(const std::string& path, const Parameters& query = {}) { return send("GET", path, query, {}); }
  Seen post(const std::string& path, const Parameters& query, const Parameters& form = {}) {
    return send("POST", path, query, form);
  }

  Workbench& bench() { return bench_; }
  const fs::path& root() const { return bench_.workspace().root(); }

 private:
  Seen send(const std::string& method, const std::string& path, const Parameters& query,
            const Parameters& form);

  Workbench bench_;
};

}  // namespace iriseval::workbench
