#include <gmock/gmock.h>

#include "database/synthesis/eye.hpp"
#include "images/decode.hpp"
#include "support/command_line.hpp"

namespace iriseval {
namespace {

using testing::HasSubstr;

std::string output_of(const test::Arguments& command) {
  const test::Ended ended = test::run_program(command);
  EXPECT_EQ(ended.status, 0) << command[0] << ": " << ended;
  return ended.out;
}

class MovedInstall : public testing::Test {
 protected:
  MovedInstall() {
    output_of({CMAKE_PROGRAM, "--install", test::build_folder(), "--prefix", scratch / "first"});
    fs::rename(scratch / "first", prefix);
  }

  test::Scratch scratch;
  fs::path prefix = scratch / "moved";
};

TEST_F(MovedInstall, EvaluatesItsOwnReferenceAlgorithmAlsoThroughALink) {
  fs::create_symlink(prefix / "bin/iriseval", scratch / "link");
  for (const char* name : {"A/L/1", "A/L/2", "A/R/1", "A/R/2"}) {
    const auto eye = synthesis::draw_eye(1, name[2] == 'L' ? 0 : 1, name[4] - '1');
    scratch.write(fmt::format("eyes/{}.png", name), images::encode_png(eye));
  }
  const auto run = [&](const char* out) {
    return test::run_program({scratch / "link", "run", "--algorithm", "reference", "--database",
                              scratch / "eyes", "--out", scratch / out});
  };
  const test::Ended ended = run("run");
  EXPECT_EQ(ended.status, 0) << ended;
  EXPECT_TRUE(fs::exists(scratch / "run/report.zh.html"));

  // So the build tree had no part in it.
  fs::remove(prefix / "lib/iriseval/codecs.so");
  EXPECT_THAT(run("broken").err, HasSubstr(prefix / "lib/iriseval/codecs.so"));
}

TEST_F(MovedInstall, LetsAVendorFindTheHeaderWithCMakeAndPkgConfig) {
  const fs::path source = scratch.write("vendor/a.c", "#include <irisrec.h>\nIR_Image image;\n");
  scratch.write("vendor/CMakeLists.txt", R"(
    cmake_minimum_required(VERSION 3.16)
    project(vendor C)
    find_package(irisrec 0.1 REQUIRED)
    add_library(irisrec MODULE a.c)
    target_link_libraries(irisrec PRIVATE irisrec::sdk))");
  output_of({CMAKE_PROGRAM, "-S", scratch / "vendor", "-B", scratch / "built", "-G", "Ninja",
             "-DCMAKE_PREFIX_PATH=" + prefix.string()});
  EXPECT_THAT(output_of({CMAKE_PROGRAM, "--build", scratch / "built", "-v"}), HasSubstr(prefix / "include"));

  const std::string headers =
      output_of({"sh", "-c", R"(cc -M $(PKG_CONFIG_PATH="$1" pkg-config --cflags irisrec) "$2")", "-",
                 prefix / "share/pkgconfig", source});
  EXPECT_THAT(headers, HasSubstr(prefix / "share/pkgconfig/../../include/irisrec.h"));
}

TEST_F(MovedInstall, KeepsTheLinksBetweenTheManualAndTheVendorsKit) {
  EXPECT_TRUE(fs::exists(prefix / "share/doc/iriseval/docs/../sdk/irisrec.h"));
  EXPECT_TRUE(fs::exists(prefix / "share/iriseval/sdk/../docs/install.md"));
}

}  // namespace
}  // namespace iriseval
