#include <gmock/gmock.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <re2/re2.h>
#include <sys/syscall.h>

#include <array>
#include <climits>

#include "support/sandbox.hpp"

namespace iriseval {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string printed_by(const test::Arguments& command) {
  const test::Ended ended = test::run_program(command);
  if (ended.status != 0) throw std::runtime_error(command[0] + ": " + testing::PrintToString(ended));
  return ended.out;
}

std::vector<std::string> all_in(const std::string& text, const RE2& pattern) {
  re2::StringPiece rest(text);
  std::vector<std::string> found;
  for (std::string group; RE2::FindAndConsume(&rest, pattern, &group);) found.push_back(group);
  return found;
}

class Bundle : public testing::Test {
 protected:
  void SetUp() override {
    const char* named = std::getenv("IRISEVAL_BUNDLE");
    if (named == nullptr) GTEST_SKIP() << "./dev test --all makes the bundle, on Debian 12";
    archive = named;
  }

  // As an ordinary user with no network, in a Debian of only the essential packages. The kernel has no call
  // from `first_missing_call` on.
  void do_whole_job(const std::string& release, unsigned first_missing_call) const {
    const fs::path source = test::source_folder();
    printed_by({source / "packaging/bundle/debian-root", scratch / "root", release, "amd64", "?essential"});
    printed_by({source / "tests/packaging/bundle/make-inputs", test::iriseval_command({}).front(), lab});
    fs::copy(archive, lab / "bundle.tar.gz");
    const std::array<sock_filter, 4> calls{{{BPF_LD | BPF_W | BPF_ABS, 0, 0, offsetof(seccomp_data, nr)},
                                            {BPF_JMP | BPF_JGE | BPF_K, 0, 1, first_missing_call},
                                            {BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ERRNO | ENOSYS},
                                            {BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ALLOW}}};
    scratch.write("calls", {reinterpret_cast<const char*>(calls.data()), sizeof calls});
    printed_by({"sh", "-ec", R"(cd "$0"
      if [ $(id -u) = 0 ]; then chmod 755 .; chown -R 65534 lab; set -- setpriv --reuid=65534 --regid=65534 --clear-groups; fi
      "$@" bwrap --unshare-all --die-with-parent --seccomp 3 --ro-bind root / --ro-bind /sys /sys --proc /proc --dev /dev \
        --tmpfs /tmp --bind lab /home --chdir /home --clearenv --setenv HOME /home --setenv PATH /usr/bin:/bin \
        ./whole-job bundle.tar.gz 3<calls)",
                scratch.path()});
  }

  void expect_the_results_of_the_plain_build() const {
    EXPECT_THAT(read_file(lab / "pool.csv"),
                testing::ContainsRegex("S0001,L,,乙厂,,[FM],[0-9]+,(han|other)"));
    EXPECT_EQ(read_file(lab / "pool.csv"), read_file(lab / "pool-utf16.csv"));
    for (const char* codec : {".bmp", ".png", ".jpg", ".jp2", ".tif", ".pgm"})
      EXPECT_THAT(read_file(manifest), HasSubstr(codec));
    printed_by(test::iriseval_command(
        {"run", "--algorithm", "reference", "--database", manifest, "--out", scratch / "plain"}));
    for (const char* run : {"local", "station", "runs/served"})
      EXPECT_EQ(read_file(lab / run / "det.csv"), read_file(scratch / "plain/det.csv")) << run;
    EXPECT_THAT(read_file(lab / "job-page"), testing::AllOf(HasSubstr(" 200 OK"), HasSubstr("EER")));

    EXPECT_THAT(printed_by({"pdftotext", lab / "local/report.zh.pdf", "-"}), HasSubstr("虹膜检测实验室"));
    EXPECT_THAT(printed_by({"pdffonts", lab / "local/report.zh.pdf"}),
                testing::AllOf(HasSubstr("NotoSerifCJK"), HasSubstr("NotoSansCJK")));
    EXPECT_THAT(read_file(lab / "local/report.zh.docx"), HasSubstr("word/media/"));

    const RE2 variable(R"((?m)^(\w+)=)");
    EXPECT_THAT(all_in(read_file(lab / "station-environment"), variable),
                testing::IsSubsetOf(all_in(read_file(lab / "environment"), variable)));
    EXPECT_THAT(all_in(read_file(lab / "libraries"), "=> (.*)"),
                testing::AllOf(Not(testing::IsEmpty()), testing::Each(HasSubstr("/runtime/"))));
  }

  test::Scratch scratch;
  fs::path lab = scratch / "lab";
  fs::path manifest = lab / "databases/eyes/manifest.csv";
  fs::path archive;
};

TEST_F(Bundle, DoesTheWholeJobOnABareDebian11WithTheCallsOfLinux419) {
  if (!test::can_sandbox()) GTEST_SKIP() << "this machine can make no sandbox";
  do_whole_job("bullseye", SYS_rseq + 1);
  expect_the_results_of_the_plain_build();
}

TEST_F(Bundle, DoesTheWholeJobOnABareDebian13) {
  if (!test::can_sandbox()) GTEST_SKIP() << "this machine can make no sandbox";
  do_whole_job("trixie", UINT_MAX);
  expect_the_results_of_the_plain_build();
}

TEST_F(Bundle, HoldsEverythingAndAsksOfTheSystemOnlyGlibc217) {
  EXPECT_LT(fs::file_size(archive), 150'000'000U);
  printed_by({"tar", "-C", scratch.path(), "-xf", archive});
  ASSERT_EQ(std::distance(fs::directory_iterator(scratch.path()), {}), 1);
  const fs::path top = scratch / archive.stem().stem();
  for (const char* file : {"bin/iriseval-station.exe", "lib/iriseval/host-windows-x64.exe",
                           "lib/iriseval/host-windows-x86.exe", "lib/iriseval/mpi.so", "include/irisrec.h",
                           "share/iriseval/sdk/shims/gat1486", "share/doc/iriseval/docs/install.zh.md"})
    EXPECT_TRUE(fs::exists(top / file)) << file;
  for (const char* package :
       {"libc6", "libstdc++6", "libpango-1.0-0", "fonts-noto-cjk", "bubblewrap", "libcli11-dev"})
    EXPECT_TRUE(fs::exists(top / "share/doc/iriseval/licences" / (package + std::string(".txt")))) << package;

  for (const char* file :
       {"bin/iriseval", "bin/iriseval-station", "lib/iriseval/keeper", "lib/iriseval/bwrap"})
    EXPECT_THAT(printed_by({"readelf", "--dynamic", top / file}), Not(HasSubstr("NEEDED"))) << file;
  for (const char* file :
       {"irisrec.so", "iriseval/host-linux-x64", "iriseval/host-linux-x86", "iriseval/host-linux-arm64",
        "iriseval/host-linux-arm", "iriseval/host-python.so", "iriseval/selftest/irisrec.so"}) {
    SCOPED_TRACE(file);
    const std::string tables =
        printed_by({"readelf", "--wide", "--dynamic", "--dyn-syms", top / "lib" / file});
    EXPECT_THAT(
        all_in(tables, R"(NEEDED.*\[(.*)\])"),
        testing::AllOf(testing::Contains("libc.so.6"),
                       testing::Each(testing::ContainsRegex(R"(^(lib(c|m|dl|pthread)\.|ld-linux))"))));
    EXPECT_THAT(all_in(tables, R"(GLOBAL +\w+ +UND (\S+))"),
                testing::Each(testing::ContainsRegex(R"(^_?Py|@GLIBC_2\.([0-9]|1[0-7])(\.[0-9])?$)")));
  }
}

}  // namespace
}  // namespace iriseval
