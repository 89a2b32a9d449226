#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <thread>

#include "hosting/sandbox/obstacle.hpp"
#include "support/lab.hpp"

namespace iriseval::test {
namespace {

// For this thread and all that it starts. On every processor, the calls added since 4.19 are numbered from
// 403 on.
// Debian's bubblewrap needs openat2, unlike the bundle's.
void take_away_calls_after_linux_4_19() {
  std::array<sock_filter, 5> code{{{BPF_LD | BPF_W | BPF_ABS, 0, 0, offsetof(seccomp_data, nr)},
                                   {BPF_JMP | BPF_JEQ | BPF_K, 2, 0, SYS_openat2},
                                   {BPF_JMP | BPF_JGE | BPF_K, 0, 1, 403},
                                   {BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ERRNO | ENOSYS},
                                   {BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ALLOW}}};
  const sock_fprog program{code.size(), code.data()};
  ::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  ::prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program);
}

TEST(OldKernel, ASandboxedRunNeedsNoCallAfterLinux419HereOrOnAStation) {
  if (!can_sandbox()) GTEST_SKIP() << "this machine can make no sandbox";
  std::jthread([] {
    take_away_calls_after_linux_4_19();
    ASSERT_EQ(::syscall(SYS_close_range, 900, 900, 0), -1);
    ASSERT_EQ(errno, ENOSYS);
    const std::string station = fmt::format("'{}'", (build_folder() / "bin/iriseval-station").string());
    for (Arguments options : {Arguments{}, Arguments{"--on", station}}) {
      Lab lab(10, 3);
      lab.spoil_image(7, DEED_CRASH);
      lab.spoil_image(8, DEED_EAT_MEMORY);
      // What iriseval's parent left open must not reach the library, also without close_range.
      lab.add_to_script("read0", "/proc/self/fd/200");
      options.insert(options.end(), {"--memory-limit", "64"});
      Arguments command = lab.run_command(options);
      command.insert(command.begin(), {"bash", "-c", R"(exec "$@" 200<"$0")", lab.manifest()});
      const Ended ended = run_program(command);
      ASSERT_EQ(ended.status, 0) << ended;
      lab.expect_right_figures();
      EXPECT_EQ(lab.library_log(), "");
      EXPECT_THAT(lab.failures(),
                  testing::ElementsAre("IR_Alg_ExtractFeature crash 1", "IR_Alg_ExtractFeature memory 1"));
    }
  }).join();
}

// The causes for a sound machine with this one file changed.
std::string causes_with(const std::string& file, const std::string& contents, uid_t user = 1000) {
  const Scratch root;
  for (const char* table : {"proc/self/mountinfo", "proc/1/mountinfo"})
    root.write(table, "22 28 0:21 / /proc rw - proc proc rw\n28 1 8:2 / / rw shared:1 - ext4 /dev/sda2 rw\n");
  root.write("proc/self/ns/user", "");
  root.write(file, contents);
  return joined(hosting::restrictions_on(user, root.path()), kNewLine).en;
}

TEST(BlockedSandbox, EachRestrictionIsNamedWithItsRemedyAndOnlyWhereItHolds) {
  using testing::HasSubstr;
  const std::string apparmor = "proc/sys/kernel/apparmor_restrict_unprivileged_userns";
  EXPECT_THAT(causes_with(apparmor, "1\n"),
              HasSubstr("lib/iriseval/iriseval.apparmor' /etc/apparmor.d/iriseval"));
  EXPECT_TRUE(fs::exists(build_folder() / "lib/iriseval/iriseval.apparmor"));
  EXPECT_EQ(causes_with(apparmor, "0\n"), "");
  EXPECT_EQ(causes_with(apparmor, "1\n", 0), "");
  const std::string clone = "proc/sys/kernel/unprivileged_userns_clone";
  EXPECT_THAT(causes_with(clone, "0\n"), HasSubstr("sysctl -w kernel.unprivileged_userns_clone=1"));
  EXPECT_EQ(causes_with(clone, "1\n"), "");
  EXPECT_THAT(causes_with("proc/sys/user/max_user_namespaces", "0\n", 0),
              HasSubstr("sysctl -w user.max_user_namespaces="));
  EXPECT_THAT(causes_with(".dockerenv", ""), HasSubstr("in a container"));
  EXPECT_THAT(causes_with("proc/self/mountinfo", "22 28 0:21 / /proc rw - proc proc rw\n"),
              HasSubstr("in a chroot"));
  EXPECT_THAT(causes_with("proc/self/mountinfo", "30 28 8:2 /srv/root / rw - ext4 /dev/sda2 rw\n"),
              HasSubstr("in a chroot"));
  EXPECT_THAT(causes_with("etc/kysec/kysec.conf", ""), HasSubstr("kysec_set"));
}

// The probe, after `change` has been made in namespaces of its own.
Ended probe_after(const std::string& change, Lab& lab, const Arguments& options = {}) {
  lab.write_files();
  Arguments command{"unshare", "-rm", "sh", "-c", change + R"( && exec "$@")", lab.vendor};
  for (const Arguments& more : {iriseval_command({"probe", lab.library()}), options})
    command.insert(command.end(), more.begin(), more.end());
  return run_program(command);
}

TEST(BlockedSandbox, TheCauseComesBeforeTheOfferToDoWithout) {
  if (run_program({"unshare", "-rm", "true"}).status != 0) GTEST_SKIP() << "needs user namespaces";
  Lab lab(2, 2);
  const Ended ended = probe_after("echo 0 >/proc/sys/user/max_pid_namespaces", lab);
  expect_refused(ended, {"user.max_pid_namespaces is 0", "--no-sandbox"});
  EXPECT_LT(ended.err.find("sysctl"), ended.err.find("--no-sandbox"));

  const std::string noexec = R"(mount --bind -o noexec "$0" "$0")";
  expect_refused(probe_after(noexec, lab), {"mounted with noexec", "Copy the folder"});
  const std::string station = fmt::format("TMPDIR='{}' '{}'", lab.vendor.string(),
                                          (build_folder() / "bin/iriseval-station").string());
  expect_refused(probe_after(noexec, lab, {"--on", station}), {"mounted with noexec", "TMPDIR"});
}

TEST(BlockedSandbox, AnOldBubblewrapIsNamed) {
  Lab lab(2, 2);
  const fs::path old =
      lab.scratch().write("bin/bwrap", "#!/bin/sh\n[ $1 = --version ] && echo bubblewrap 0.6.1\n");
  fs::permissions(old, fs::perms::owner_all);
  Arguments command = lab.run_command();
  std::erase(command, "--no-sandbox");
  command.insert(command.begin(), {"env", "PATH=" + old.parent_path().string()});
  expect_refused(run_program(command), {"bubblewrap 0.6, and 0.7 or later is needed"});
}

}  // namespace
}  // namespace iriseval::test
