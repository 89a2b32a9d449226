#pragma once

#include "support/lab.hpp"

namespace iriseval::test {

// A finished run whose paperwork is complete.
class IssuedLab : public testing::Test {
 protected:
  void SetUp() override {
    const Ended ended = lab.run({"--settings", lab.scratch().write("paperwork.toml", R"(
lab = {name = "Lab", address = "Road"}
client.name = "Acme"
item = {name = "Matcher", received = 2020-01-02}
report = {number = "R-1", issued = 2999-01-02}
)")});
    ASSERT_EQ(ended.status, 0) << ended;
  }

  Ended on_run(const std::string& command, Arguments options = {}) const {
    options.insert(options.begin(), {command, lab.out});
    return run_iriseval(options);
  }

  Ended with_settings(const std::string& command, std::string_view text) const {
    return on_run(command, {"--settings", lab.scratch().write("more.toml", text)});
  }

  std::string file(const fs::path& name) const { return read_file(lab.out / name); }

  Lab lab{2, 2};
};

}  // namespace iriseval::test
