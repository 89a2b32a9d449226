#include "run/plan/earlier_options.hpp"

#include <algorithm>

#include "base/progress.hpp"
#include "hosting/sandbox/python.hpp"
#include "run/plan/shim.hpp"
#include "run/plan/submission.hpp"

namespace iriseval::run {
namespace {

std::string typed(const std::string& value) { return value; }
std::string typed(bool flag) { return fmt::to_string(flag); }
std::string typed(const std::vector<std::string>& values) {
  return fmt::format("{}", fmt::join(values, " "));
}
std::string typed(const std::optional<ScoreDirection>& direction) {
  return direction ? name_of(*direction) : "";
}
std::string typed(const std::optional<std::uint32_t>& number) {
  return number ? std::to_string(*number) : "";
}

struct Inheritance {
  template <typename Value>
  void take(std::string_view name, Value& option, const Value& earlier, const Text& hint = {}) {
    if (option == Value{}) option = earlier;
    if (option == earlier) return;
    changes.push_back((earlier == Value{} ? bilingual("{} was not given", "原先未指定 {}", name)
                                          : bilingual("{} was {} and is now {}", "{} 原为 {}，现为 {}", name,
                                                      typed(earlier), typed(option))) +
                      hint);
  }

  Changes changes;
};

void take_samples(RunOptions& options, const Plan& plan, Inheritance& fixed) {
  // The seed is never shown, as the vendor must not learn it.
  if (options.seed.value_or(plan.seed) != plan.seed) {
    fixed.changes.push_back(bilingual("--seed is not the run's; leave it out to keep that one",
                                      "--seed 与原检测不同；省略该选项即沿用原值"));
  }
  options.seed = plan.seed;
  if (!options.quick && !plan.is_quick())
    fixed.take("--timing-sample", options.timing_sample, std::optional(plan.timing_sample));
  fixed.take("--subjects", options.subjects, plan.subjects);
}

void take_limits(LibraryOptions& options, const Session& last, Inheritance& fixed) {
  options.timeout = options.timeout.value_or(last.timeout);
  options.memory_bytes = options.memory_bytes.value_or(last.memory_bytes);
  if (options.timeout < last.timeout) {
    fixed.changes.push_back(bilingual("--timeout was {} s, and may only grow",
                                      "--timeout 原为 {} 秒，只能加大",
                                      std::chrono::duration<double>(last.timeout).count()));
  }
  if (options.memory_bytes < last.memory_bytes) {
    fixed.changes.push_back(bilingual("--memory-limit was {} MiB, and may only grow",
                                      "--memory-limit 原为 {} MiB，只能加大", last.memory_bytes >> 20));
  }
}

void take_grants(LibraryOptions& options, const results::Sandbox& earlier, Inheritance& fixed) {
  hosting::Permissions& permissions = options.permissions;
  bool no_sandbox = !permissions.sandbox;
  fixed.take("--no-sandbox", no_sandbox, !earlier.enabled);
  permissions.sandbox = !no_sandbox;
  fixed.take("--allow-network", permissions.network, earlier.network);
  std::vector<std::string> paths;
  std::ranges::transform(permissions.paths, std::back_inserter(paths),
                         [&](const fs::path& path) { return granted_name(path, options); });
  fixed.take("--allow-path", paths, earlier.allowed_paths);
  permissions.paths.assign(paths.begin(), paths.end());
  fixed.take("--env", permissions.environment, earlier.environment);
}

// The options that `more` has and `fewer` lacks.
std::string grants_beyond(const hosting::Permissions& more, const hosting::Permissions& fewer) {
  std::vector<std::string> options;
  if (more.sandbox != fewer.sandbox) options.emplace_back("--no-sandbox");
  if (more.network != fewer.network) options.emplace_back("--allow-network");
  for (const fs::path& path : more.paths) {
    if (fewer.paths.empty()) options.push_back("--allow-path " + path.string());
  }
  for (const std::string& variable : more.environment) {
    if (fewer.environment.empty()) options.push_back("--env " + variable);
  }
  return typed(options);
}

// The lab trusted one vendor with these, and a library in another folder may be another's.
void settle_grants_of_like(LibraryOptions& options, const hosting::Permissions& given, const Session& last,
                           const Observer& observer) {
  const std::string taken = grants_beyond(options.permissions, given);
  if (taken.empty()) return;
  if (library_file(options.library).parent_path() == fs::path(last.library).parent_path()) {
    observer.announce(
        bilingual("Taken from the run given to --like: {}", "沿用 --like 所指检测的选项：{}", taken));
    return;
  }
  options.permissions = given;
  observer.announce(bilingual(
      "The run given to --like had {}. A library in another folder does not inherit that; if this one needs "
      "it, add it to the command.",
      "--like 所指的检测使用了 {}。位于其他文件夹的算法库不沿用这些选项；如有需要，请在命令中指定。", taken));
}

}  // namespace

Changes take_options(RunOptions& options, const History& earlier, Sequel sequel) {
  const Plan& plan = *earlier.plan;
  const Session& last = earlier.sessions.back();
  LibraryOptions& library = options.algorithm;
  if (library.library.empty()) library.library = plan.is_reference ? kReference : last.library;
  if (options.database.empty()) options.database = last.database;

  Inheritance fixed;
  Inheritance free;
  Inheritance& fixed_on_resuming = sequel == Sequel::resume ? fixed : free;
  if (sequel != Sequel::like) fixed_on_resuming.take("--quick", options.quick, plan.is_quick());
  if (hosting::is_python(library.library)) {
    std::string python =
        library.permissions.python.empty() ? "" : hosting::find_python(library.permissions.python);
    fixed_on_resuming.take("--python", python, plan.python);
    library.permissions.python = python;
  }
  // A second vendor gets the shim of the settings, as its library may be for another platform.
  if (library.permissions.shim.empty() && sequel != Sequel::like)
    library.permissions.shim = plan.shim ? plan.shim->name : kNoShim;
  take_samples(options, plan, sequel == Sequel::replay ? free : fixed);
  take_limits(library, last, fixed_on_resuming);
  const hosting::Permissions given = library.permissions;
  take_grants(library, plan.sandbox, fixed_on_resuming);
  if (sequel == Sequel::like) {
    settle_grants_of_like(library, given, last, options.observer);
  } else {
    fixed_on_resuming.take("--score", options.direction, plan.direction,
                           bilingual("; `iriseval report --score` corrects it without a new run",
                                     "；用 `iriseval report --score` 即可更正，无需重新检测"));
  }
  return fixed.changes;
}

}  // namespace iriseval::run
