#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "base/installation.hpp"
#include "hosting/remote/messages.hpp"
#include "hosting/system/spawn.hpp"
#include "support/lab.hpp"

namespace iriseval::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

void wait_until(const auto& holds) {
  for (int looks = 0; !holds(); ++looks) {
    ASSERT_LT(looks, 12'000);
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
}

class OnAStation : public testing::Test {
 protected:
  OnAStation() { fs::create_directory(temporary); }

  void TearDown() override { EXPECT_TRUE(fs::is_empty(temporary)); }

  // A station that greets, gives these answers whatever it is asked, and ends.
  std::string saying(const std::vector<std::pair<std::uint32_t, std::string>>& answers) const {
    std::string bytes = fmt::format("iriseval-station {}\n", installation::version());
    for (const auto& [channel, answer] : answers) bytes += cluster::encode(channel) + cluster::encode(answer);
    return fmt::format("cat '{}'", lab.scratch().write("said", bytes).string());
  }

  Lab lab{10, 3};
  const fs::path temporary = lab.scratch() / "the station's tmp";
  const std::string station = fmt::format(R"(env TMPDIR="{}" '{}')", temporary.string(),
                                          (build_folder() / "bin/iriseval-station").string());
};

TEST_F(OnAStation, ARunGivesTheFaultsAndTheVeryScoresOfALocalOne) {
  lab.add_to_script("say", "a host starts");
  lab.spoil_image(7, DEED_CRASH);
  lab.spoil_image(8, DEED_EAT_MEMORY);
  lab.spoil_image(9, DEED_ERROR, 0);
  lab.spoil_pair(4, 5, DEED_HANG);
  Arguments options{"--seed", "4",    "--timing-sample", "5", "--timeout", "1", "--memory-limit", "64",
                    "--on",   station};
  lab.expect_right_run(options);
  EXPECT_THAT(lab.failures(), ElementsAre("IR_Alg_EyeDetection error_code 1", "IR_Alg_ExtractFeature crash 1",
                                          "IR_Alg_ExtractFeature memory 1", "IR_Alg_IrisVerifyF timeout 1"));
  EXPECT_THAT(lab.library_log(), HasSubstr("a host starts"));
  EXPECT_EQ(run_iriseval({"verify", lab.out}).status, 0);
  const std::string scores = read_file(lab.out / "scores.f32");
  const std::vector<std::string> deviations = lab.notes("deviations");
  const nlohmann::json files = lab.results()["algorithm"]["files"];

  expect_refused(run_iriseval({"replay", lab.out, "--image", Lab::image_name(7), "--on", station}),
                 {"crashed"}, 1);
  expect_refused(run_iriseval({"replay", lab.out, "--image", Lab::image_name(1), "--against",
                               Lab::image_name(2), "--on", station}),
                 {fmt::format("the score {}", scripted_similarity(&lab.pictures[1], &lab.pictures[2]))}, 0);

  lab.out = lab.scratch() / "local";
  options.resize(options.size() - 2);
  lab.expect_right_run(options);
  EXPECT_EQ(read_file(lab.out / "scores.f32"), scores);
  EXPECT_EQ(lab.notes("deviations"), deviations);
  EXPECT_EQ(lab.results()["algorithm"]["files"], files);
}

TEST_F(OnAStation, NoNameOrLabelIsSentEvenFromTheLibrarysFolder) {
  lab.database = lab.vendor / "database";
  const fs::path sent = lab.scratch() / "sent";
  lab.expect_right_run({"--allow-path", lab.vendor / "script.txt", "--on",
                        fmt::format("tee '{}' | {}", sent.string(), station)});
  const std::string bytes = read_file(sent);
  EXPECT_THAT(bytes, HasSubstr(read_file(lab.library())));
  for (const std::string& secret :
       {std::string("person3"), std::string(".pgm"), std::string("manifest"), lab.scratch().path().string()})
    EXPECT_EQ(bytes.find(secret), std::string::npos) << secret;
}

TEST_F(OnAStation, TheLibrarySeesOnlyWhatIsGrantedThere) {
  if (!can_sandbox()) GTEST_SKIP() << "needs a sandbox";
  const fs::path licence = lab.scratch().write("licence", "granted");
  lab.add_to_script("read0", licence.string());
  lab.add_to_script("read1", lab.scratch().write("private", "not granted").string());
  const Ended ended = lab.probe({"--on", station, "--allow-path", licence});
  expect_refused(ended, {"could read " + licence.string()}, 0);
  EXPECT_THAT(ended.out, Not(HasSubstr("private")));
  expect_refused(lab.probe({"--on", station, "--allow-path", licence.string() + "2"}),
                 {"on the station", "licence2: no such file"});
}

TEST_F(OnAStation, TheShimAndLinkedLibrariesGoAlongAndAreNamedAsTheyAreHere) {
  lab.library_source = build_folder() / "test-libraries/other_interface.so";
  lab.write_files();
  fs::create_symlink(lab.scratch().write("vendor/weights.1", "weights"), lab.vendor / "model.bin");
  lab.expect_right_run({"--on", station, "--shim", build_folder() / "test-libraries/shim.so"});
  const Ended without = lab.probe({"--on", station});
  EXPECT_EQ(without.status, 1) << without;
  EXPECT_THAT(without.err, HasSubstr(lab.library().string()));
}

TEST_F(OnAStation, TheFilesThatTheManualNamesAreEnough) {
  const fs::path copy = lab.scratch() / "copy";
  for (const std::string name : {"bin/iriseval-station", "lib/iriseval/keeper", "lib/iriseval/host-"}) {
    const fs::path file = name.ends_with('-') ? name + std::string(hosting::native_platform().id) : name;
    fs::create_directories((copy / file).parent_path());
    fs::copy(build_folder() / file, copy / file);
  }
  expect_refused(lab.probe({"--on", copy / "bin/iriseval-station"}), {"keeps to irisrec.h"}, 0);
}

TEST_F(OnAStation, ABrokenPipeChargesNothingAndTheRunGoesOn) {
  lab.write_files();
  // The library, the probe, and then more of the run each time.
  for (const std::size_t more : {10'000, 12'000}) {
    const std::string cut =
        fmt::format("dd bs=1 count={} 2>/dev/null | {}", fs::file_size(lab.library()) + more, station);
    expect_refused(lab.run({"--on", cut, "--timing-sample", "5"}), {"connection to the station was lost"});
  }
  lab.expect_right_run({"--on", station, "--timing-sample", "5"});
  EXPECT_THAT(lab.failures(), ElementsAre());
}

TEST_F(OnAStation, WhatAKilledStationLeftIsClearedByTheNext) {
  lab.add_to_script("pair_ns", 2'000'000);
  const fs::path pid = lab.scratch() / "pid";
  for (const int signal : {SIGKILL, SIGTERM}) {
    fs::remove(pid);
    Running run(lab.run_command(
        {"--timing-sample", "5", "--jobs", "1", "--on",
         fmt::format("echo $$ >'{0}.new'; mv '{0}.new' '{0}'; exec {1}", pid.string(), station)}));
    const auto started = fs::file_time_type::clock::now();
    std::error_code absent;
    wait_until(
        [&] { return fs::exists(pid) && fs::last_write_time(lab.out / "scores.f32", absent) > started; });
    ::kill(std::stoi(read_file(pid)), signal);
    expect_refused(run.wait(), {"connection to the station was lost"});
    EXPECT_EQ(fs::is_empty(temporary), signal == SIGTERM);
  }
  lab.expect_right_run({"--on", station});
}

TEST_F(OnAStation, TheMachineInTheResultsIsTheStationsAndResumingNeedsItAgain) {
  if (!can_sandbox()) GTEST_SKIP() << "needs a sandbox";
  const std::string elsewhere =
      fmt::format("bwrap --dev-bind / / --unshare-uts --hostname other --ro-bind '{}' {} {}",
                  lab.scratch().write("os-release", "PRETTY_NAME=\"Another Linux\"\n").string(),
                  fs::canonical("/etc/os-release").string(), station);
  lab.expect_right_run({"--on", elsewhere, "--no-sandbox"});
  EXPECT_THAT(lab.results().dump(), HasSubstr("Another Linux"));
  expect_refused(lab.run({"--retime"}), {"Give --on again"});

  const fs::path record = lab.scratch() / "validation";
  const Ended ended = run_iriseval({"selftest", "--out", record, "--on", elsewhere, "--no-sandbox"});
  ASSERT_EQ(ended.status, 0) << ended;
  EXPECT_THAT(read_file(record / "selftest.en.html"), HasSubstr("Another Linux"));
}

TEST_F(OnAStation, ACommandThatIsNoStationOfThisVersionIsRefusedByName) {
  expect_refused(lab.probe({"--on", "echo iriseval-station 0.0.7"}),
                 {"version 0.0.7", fmt::format("version {}", installation::version())});
  expect_refused(lab.probe({"--on", "echo no such host >&2; exit 255"}),
                 {"no station answered", "status 255", "no such host"});
  expect_refused(lab.probe({"--on", "yes"}), {"not from iriseval-station"});
  expect_refused(lab.probe({"--on", "echo Welcome; " + station}), {"keeps to irisrec.h"}, 0);
}

TEST_F(OnAStation, AnImpossibleAnswerIsRefused) {
  const auto site = [](remote::SiteAnswer answer) {
    return std::pair(0U, cluster::encode(std::move(answer)));
  };
  const auto worker = [](cluster::Answer::Result result) {
    return std::pair(1U, cluster::encode(cluster::Answer{std::move(result)}));
  };
  const auto introduction = site(remote::Introduction{.cores = {0}, .folder = "/there"});
  const auto done = site(remote::Done{});
  const auto then = [&](const std::pair<std::uint32_t, std::string>& answer) {
    // Two files, the set-up, the assignment and the probe's checks.
    return saying({introduction, done, done, done, worker({}), worker({}), answer});
  };
  const auto expect_garbled = [&](const std::string& command) {
    expect_refused(lab.probe({"--on", command}), {"makes no sense"});
  };
  const auto image = [&](const hosting::Extraction& one) {
    return then(worker(hosting::Extracted{{.completed = 1}, {one}}));
  };
  expect_refused(lab.probe({"--on", image({.feature = "f"})}), {"was lost"});
  expect_garbled(image({}));
  expect_garbled(image({.outcome = {.cause = hosting::Cause{99}}}));
  expect_garbled(image({.time = std::chrono::seconds(-1), .feature = "f"}));
  expect_garbled(then(done));
  expect_garbled(saying({site(remote::Introduction{.folder = "/there"})}));
  expect_garbled(saying({{0, "\1\xFF\xFF\xFF\xFF"}}));
}

int free_port() {
  const Descriptor socket(::socket(AF_INET, SOCK_STREAM, 0));
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  EXPECT_EQ(::bind(socket.get(), reinterpret_cast<sockaddr*>(&address), size), 0);
  ::getsockname(socket.get(), reinterpret_cast<sockaddr*>(&address), &size);
  return ntohs(address.sin_port);
}

TEST_F(OnAStation, ARunThroughSshGivesTheOraclesFigures) {
  if (!fs::exists("/usr/sbin/sshd") || !hosting::find_program("ssh"))
    GTEST_SKIP() << "needs ./dev test --all";
  const Scratch keys;
  for (const char* key : {"host", "user"})
    ASSERT_EQ(run_program({"ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", keys / key}).status, 0);
  const int port = free_port();
  const std::string folder = keys.path();
  // As root, sshd needs the folder that its service would make.
  if (::geteuid() == 0) fs::create_directories("/run/sshd");
  const Running server(
      {"/usr/sbin/sshd", "-D", "-f",
       keys.write("sshd_config",
                  fmt::format("ListenAddress 127.0.0.1:{0}\nHostKey {1}/host\nPidFile {1}/pid\n"
                              "AuthorizedKeysFile {1}/user.pub\nStrictModes no\n"
                              "AuthenticationMethods publickey\nDisableForwarding yes\n",
                              port, folder))});
  keys.write("known_hosts", fmt::format("[127.0.0.1]:{} {}", port, read_file(keys / "host.pub")));
  keys.write("ssh_config",
             fmt::format("HostName 127.0.0.1\nPort {0}\nIdentityFile {1}/user\nIdentitiesOnly yes\n"
                         "UserKnownHostsFile {1}/known_hosts\nBatchMode yes\n",
                         port, folder));
  keys.write("start", "exec " + station);
  wait_until([&] { return fs::exists(keys / "pid"); });

  lab.spoil_image(7, DEED_CRASH);
  lab.spoil_pair(4, 5, DEED_ABORT);
  lab.expect_right_run(
      {"--timing-sample", "5", "--on", fmt::format("ssh -F {0}/ssh_config lab sh {0}/start", folder)});
}

}  // namespace
}  // namespace iriseval::test
