#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <variant>
#include <vector>

#include "base/error.hpp"
#include "base/progress.hpp"
#include "workbench/frame/html.hpp"
#include "workbench/frame/workspace.hpp"
#include "workbench/http/message.hpp"

// What a page's functions are given, and what they give back.
namespace iriseval::workbench {

// Several fields of a form are wrong at once. Each error's place is its field.
struct Mistakes : InputError {
  explicit Mistakes(std::vector<InputError> each) : InputError(each.front()), all(std::move(each)) {}
  std::vector<InputError> all;
};

// One request of an admitted user.
struct Visit {
  // From the form, else from the query; without blanks around it, and empty if absent.
  std::string value(std::string_view name) const;
  // Those that are not empty.
  std::vector<std::string> values(std::string_view name) const;
  bool has(std::string_view name) const {
    return request.form.contains(name) || request.query.contains(name);
  }

  // These three throw InputError with `name` as the place.
  std::string required(const std::string& name) const;
  std::optional<std::uint32_t> whole_number(const std::string& name, std::uint32_t least = 0) const;
  // A file or folder that is there, and that the workspace allows.
  fs::path path(const std::string& name) const { return workspace.existing(required(name), name); }

  // Of this page, with some parameters changed; an empty value takes one away.
  std::string here(const Parameters& changes = {}) const;

  const Request& request;
  const Workspace& workspace;
  Observer observer;               // of heavy work
  std::vector<InputError> errors;  // for which a form that was sent is shown again
};

enum class Tab : std::uint8_t { jobs, databases, submissions, comparisons, lab };

struct Link {
  Text label;
  std::string to;
};

// The frame adds the heading and all around it.
struct Page {
  Tab tab = Tab::jobs;
  Text title;
  Html body;
  std::vector<Link> trail;  // the pages above it
};

struct Redirect {
  std::string to;
  Text notice;  // shown there once
};

struct Content {
  std::string type;
  std::string bytes;
  bool is_report = false;  // a page by itself, which may run its own script but reaches nothing of ours
};

// A file to save.
struct Download {
  fs::path file;
  std::string name;
};

using Response = std::variant<Page, Redirect, Content, Download>;

struct Handler {
  std::function<Response(const Visit&)> call;
  // Heavy work has a title. It is done one piece at a time, and never while a job's sample is timed. If it
  // takes more than a moment, the user sees its progress.
  Phrase heavy;
};

// If `post` throws InputError, `get` is shown with the same values and the error. So a form is posted to its
// own page's path, and what names the page stays in the query.
struct Route {
  std::string_view path;
  Handler get;
  Handler post;
  // For a page with several forms: each has a route of its own without `get`, and names that page here.
  std::string_view page;
};

using Routes = std::vector<Route>;

}  // namespace iriseval::workbench
