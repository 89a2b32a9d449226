#pragma once

#include "support/lab.hpp"

namespace iriseval::test {

inline std::string paperwork_of_today() {
  return R"(
lab = {name = "Lab", address = "Road"}
client.name = "Acme"
item = {name = "Matcher", received = 2020-01-02}
report.number = "R-1"
report.issued = )" +
         run_program({"date", "+%F"}).out;
}

// A finished run whose paperwork is complete.
class IssuedLab : public testing::Test {
 protected:
  void SetUp() override {
    const Ended ended = lab.run({"--settings", lab.scratch().write("paperwork.toml", paperwork_of_today())});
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
