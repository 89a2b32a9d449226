#pragma once

#include <gmock/gmock.h>

#include <thread>

#include "support/lab.hpp"
#include "support/sandbox.hpp"
#include "workbench/visitor.hpp"

namespace iriseval::workbench {

// The scripted library as the submission "acme", and its database as "eyes", in a workspace.
class WorkspaceLab : public testing::Test {
 protected:
  WorkspaceLab() {
    lab.database = root / "databases/eyes";
    lab.vendor = root / "submissions/acme";
    lab.out = root / "runs/acme";
  }

  void SetUp() override {
    if (!test::can_sandbox()) GTEST_SKIP() << "needs a sandbox";
  }

  Visitor& visitor() {
    lab.write_files();
    return visitor_ ? *visitor_ : visitor_.emplace(lab.scratch());
  }
  void close_workbench() { visitor_.reset(); }

  // Opens a form, and sends it with its seals.
  Seen send(const std::string& path, const Parameters& query, Parameters typed) {
    const Seen form = visitor().get(path, query);
    for (const char* seal : {"seen", "figures"}) typed.emplace_back(seal, form.value(seal));
    return visitor().post(path, query, typed);
  }

  Seen queue(const std::string& name, Parameters typed = {}) {
    typed.insert(typed.begin(), {{"name", name},
                                 {"library", "submissions/acme/irisrec.so"},
                                 {"database", "databases/eyes/manifest.csv"}});
    return send("/job/new", {}, typed);
  }

  Seen job(const std::string& name) { return visitor().get("/job", {{"name", name}}); }

  // The job's page once it says `words`, or else once the job has left the queue.
  Seen await(const std::string& name, const std::string& words = "</nothing>") {
    for (;; std::this_thread::sleep_for(std::chrono::milliseconds(10))) {
      Seen seen = job(name);
      if (seen.text.find(words) != std::string::npos || seen.body.find("data-live") == std::string::npos)
        return seen;
    }
  }

  test::Lab lab{3, 2};
  const fs::path root = lab.scratch() / "workspace";

 private:
  std::optional<Visitor> visitor_;
};

}  // namespace iriseval::workbench
