// iriseval-station: calls a library on this machine for an iriseval at the other end of its standard input
// and output. See remote/messages.hpp.

#include <algorithm>
#include <condition_variable>
#include <cstdio>
#include <fstream>
#include <map>
#include <thread>

#include "hosting/cluster/worker.hpp"
#include "hosting/remote/station/system.hpp"

namespace iriseval::remote {
namespace {

class Output {
 public:
  void send(std::uint32_t channel, std::string_view bytes) {
    const FrameHeader header{channel, static_cast<std::uint32_t>(bytes.size())};
    const std::scoped_lock lock(mutex_);
    system::write_output(std::as_bytes(std::span(&header, 1)));
    system::write_output(std::as_bytes(std::span(bytes)));
  }

 private:
  std::mutex mutex_;
};

void beat(const std::stop_token& stop, Output& output) {
  std::mutex mutex;
  std::condition_variable_any never;
  for (std::unique_lock lock(mutex);
       !never.wait_for(lock, stop, kHeartbeat, [&] { return stop.stop_requested(); });)
    output.send(kSiteChannel, {});
}

// A worker, which answers each request on a thread of its own. Destroying it ends the call in progress, and
// the host.
class Desk {
 public:
  explicit Desk(const hosting::Launch& launch) : worker_(launch, stop_.get_token()) {}
  ~Desk() { stop_.request_stop(); }

  // Leaves the memory of the request before in `request`.
  void hand(std::uint32_t channel, std::string& request, Output& output) {
    thread_ = {};
    request_.swap(request);
    thread_ = std::jthread([this, channel, &output] {
      const std::string answer = worker_.answer(request_);
      if (!stop_.stop_requested()) output.send(channel, answer);
    });
  }

 private:
  std::stop_source stop_;
  cluster::Worker worker_;
  std::string request_;
  std::jthread thread_;
};

class Server {
 public:
  void serve() {
    const std::jthread heart(beat, std::ref(output_));
    std::string bytes;
    for (FrameHeader header; system::read_input(std::as_writable_bytes(std::span(&header, 1)));) {
      bytes.resize(header.bytes);
      if (!system::read_input(std::as_writable_bytes(std::span(bytes)))) return;
      if (header.channel == kSiteChannel) {
        output_.send(kSiteChannel, cluster::encode(answer(cluster::decode<SiteRequest>(bytes))));
      } else {
        desks_.try_emplace(header.channel, launch_.value())
            .first->second.hand(header.channel, bytes, output_);
      }
    }
  }

 private:
  SiteAnswer answer(const SiteRequest& request) {
    return cluster::result_or_failure<SiteAnswer>([&] {
      if (!premises_) premises_ = system::open_premises();
      return std::visit([this](const auto& kind) { return carry_out(kind); }, request);
    });
  }

  SiteAnswer carry_out(Question question) {
    if (question == Question::introduction) return premises_->introduce();
    if (question == Question::load) return premises_->gauge().read();
    if (question == Question::cpu_of_others) return premises_->gauge().cpu_of_others();
    return premises_->gauge().memory();
  }

  SiteAnswer carry_out(const FilePiece& piece) {
    const fs::path file = premises_->folder() / system::path_from(piece.name);
    // No name leads out of the folder, by dots or through a link.
    cluster::require_sense(fs::weakly_canonical(file) == file &&
                           system::name_of(file).starts_with(system::name_of(premises_->folder()) + '/'));
    if (files_.insert(piece.name).second && fs::exists(file)) {
      throw InputError(piece.name,
                       bilingual("this system takes two of the library's files for one; remove one",
                                 "本系统无法区分算法库中的两个同名文件，请删除其中一个"));
    }
    fs::create_directories(file.parent_path());
    if (piece.kind == FilePiece::Kind::link) {
      fs::create_symlink(system::path_from(piece.bytes), file);
      return {};
    }
    std::ofstream stream(file, std::ios::binary | std::ios::app);
    if (!(stream << piece.bytes << std::flush))
      throw_errno(system::name_of(premises_->folder().parent_path()));
    if (piece.kind == FilePiece::Kind::program)
      fs::permissions(file, fs::perms::owner_exec, fs::perm_options::add);
    return {};
  }

  SiteAnswer carry_out(const Setup& setup) {
    desks_.clear();
    const std::set<std::string> kept(setup.files.begin(), setup.files.end());
    std::erase_if(files_, [&](const std::string& name) {
      return !kept.contains(name) && fs::remove(premises_->folder() / system::path_from(name));
    });
    launch_ = premises_->prepare(setup);
    return Done{launch_->emulator};
  }

  Output output_;
  std::unique_ptr<system::Premises> premises_;
  std::set<std::string> files_;
  std::optional<hosting::Launch> launch_;
  std::map<std::uint32_t, Desk> desks_;
};

}  // namespace
}  // namespace iriseval::remote

int main(int argc, char** argv) {
  namespace remote = iriseval::remote;
  const std::string greeting = std::string(remote::kStationName) + IRISEVAL_VERSION "\n";
  if (argc > 1 || !remote::system::take_standard_streams()) {
    const std::string_view option = argc > 1 ? argv[1] : "";
    if (const auto status = remote::system::serve_own_option(option)) return *status;
    if (option == "--version") return std::fputs(greeting.c_str(), stdout) < 0 ? 2 : 0;
    std::fputs(
        "iriseval starts this program itself, from another machine:\n"
        "本程序由另一台计算机上的 iriseval 启动：\n"
        "  iriseval run --on 'ssh MACHINE iriseval-station' ...\n",
        option == "--help" ? stdout : stderr);
    return option == "--help" ? 0 : 2;
  }
  remote::system::write_output(std::as_bytes(std::span(greeting)));
  try {
    remote::Server().serve();
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "iriseval-station: %s\n", error.what());
    return 2;
  }
}
