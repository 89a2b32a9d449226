#include "hosting/remote/site.hpp"

#include <fcntl.h>

#include <algorithm>

#include "hosting/cluster/remote_station.hpp"
#include "hosting/remote/connection.hpp"
#include "hosting/remote/messages.hpp"

namespace iriseval::remote {
namespace {

using cluster::require_sense;

constexpr std::uint64_t kPieceBytes = 4 << 20;

// By their names on the station, which tell nothing of where they lie here.
struct Delivery {
  std::string their_folder;
  std::map<std::string, fs::path> folders;
  std::map<std::string, hosting::WatchedFile> files;
};

class Channel final : public cluster::Line {
 public:
  Channel(Connection& connection, std::uint32_t number, const Delivery& delivery)
      : connection_(connection), number_(number), delivery_(delivery) {}

  std::string exchange(std::string_view request) override { return connection_.exchange(number_, request); }

  Text attributed(const Text& words) const override {
    return bilingual("on the station: {}", "测试站：{}",
                     Text{with_our_names(words.en), with_our_names(words.zh)});
  }

  std::vector<std::string> our_names(std::vector<std::string> files) const override {
    std::vector<std::string> names;
    for (const auto& [name, file] : delivery_.files) {
      if (std::ranges::count(files, delivery_.their_folder + '/' + name) > 0) names.push_back(file.path);
    }
    return names;
  }

 private:
  // Its folder will be gone when the user reads this.
  std::string with_our_names(std::string text) const {
    for (const auto& [name, ours] : delivery_.folders) {
      const std::string theirs = delivery_.their_folder + '/' + name;
      for (std::size_t at = 0; (at = text.find(theirs, at)) != std::string::npos; at += ours.native().size())
        text.replace(at, theirs.size(), ours.native());
    }
    return text;
  }

  Connection& connection_;
  std::uint32_t number_;
  const Delivery& delivery_;
};

void check(Introduction& told) {
  constexpr std::size_t kLongestName = 200;
  constexpr std::size_t kMostCores = 1 << 16;
  results::Machine& machine = told.machine;
  for (std::string* name :
       {&machine.processor, &machine.architecture, &machine.system, &machine.kernel, &machine.fingerprint}) {
    *name = printable(name->substr(0, kLongestName));
    std::ranges::replace(*name, '\n', ' ');
  }
  require_sense(machine.clock_ghz.value_or(1) > 0 && machine.clock_ghz.value_or(1) < 1000);
  require_sense(!told.cores.empty() && told.cores.size() <= kMostCores && !told.folder.empty());
  if (auto& words = told.sandbox_obstacle) words = {printable(words->en), printable(words->zh)};
}

void check(Site::Seconds time, double most = 1e12) {
  require_sense(time.count() >= 0 && time.count() < most);
}

class ConnectedSite final : public Site {
 public:
  ConnectedSite(const std::string& command, const Observer& observer)
      : observer_(observer),
        connection_(command, observer.stop),
        introduction_(ask<Introduction>(Question::introduction, [](Introduction& told) { check(told); })) {
    delivery_.their_folder = introduction_.folder;
  }

  const results::Machine& machine() const override { return introduction_.machine; }
  unsigned cores() const override { return introduction_.cores.size(); }
  std::optional<Text> sandbox_obstacle() const override { return introduction_.sandbox_obstacle; }

  hosting::Launch deliver(const fs::path& library, const hosting::LibraryFolder& folder,
                          const hosting::Permissions& permissions, const hosting::Limits& limits) override {
    Setup setup{.library = "library/" + library.filename().string(),
                .platform = std::string(hosting::platform_of(library).id),
                .sight = folder.sight,
                .sandbox = permissions.sandbox,
                .network = permissions.network,
                .paths = {permissions.paths.begin(), permissions.paths.end()},
                .environment = permissions.environment,
                .limits = limits};
    std::map<std::string, fs::path> files;
    delivery_.folders["library"] = folder.folder;
    for (const std::string& name : folder.files) files["library/" + name] = folder.folder / name;
    if (!permissions.shim.empty()) {
      delivery_.folders["shim"] = permissions.shim.parent_path();
      setup.shim = "shim/" + permissions.shim.filename().string();
      files[setup.shim] = permissions.shim;
    }
    std::erase_if(delivery_.files, [&](const auto& sent) { return !files.contains(sent.first); });
    for (const auto& [name, file] : files) setup.files.push_back(name);
    std::erase_if(files, [&](const auto& file) { return delivery_.files.contains(file.first); });
    send_files(files);
    const Done ready = ask<Done>(std::move(setup), [](const Done& done) {
      require_sense(done.emulator.empty() || done.emulator == "Wine" || done.emulator == "QEMU");
    });
    return {.library = library,
            .folder = folder.folder,
            .sight = folder.sight,
            .emulator = ready.emulator,
            .limits = limits};
  }

  std::unique_ptr<hosting::Station> station(unsigned number, hosting::LibraryLog& log) override {
    // The digests in the report are those of the files here.
    for (const auto& [name, file] : delivery_.files) {
      if (number == 0 && !fs::is_symlink(file.path) && stamp_of(file.path) != file.stamp)
        refuse_changed(file.path);
    }
    return cluster::remote_station(std::make_unique<Channel>(connection_, number + 1, delivery_),
                                   {.core = introduction_.cores[number % cores()]}, log);
  }

  Reading read() override {
    return ask<Reading>(Question::load, [](const Reading& now) {
      for (const Seconds time :
           {now.time, now.our_cpu, now.idle_on_core, now.stolen_from_core, now.idle_on_all})
        check(time);
      check(now.tick, 1);
      check(now.throttled, 1e9);  // it becomes nanoseconds
    });
  }

  Seconds cpu_of_others() override {
    return ask<Seconds>(Question::cpu_of_others, [](Seconds time) { check(time); });
  }

  Memory memory() override {
    return ask<Memory>(Question::memory, [](const Memory&) {});
  }

 private:
  template <typename Wanted>
  Wanted ask(SiteRequest request, const auto& check_answer) {
    const std::scoped_lock lock(mutex_);
    try {
      auto answer = cluster::unwrapped<Wanted>(
          cluster::decode<SiteAnswer>(channel_.exchange(cluster::encode(std::move(request)))), channel_);
      check_answer(answer);
      return answer;
    } catch (const cluster::Garbled&) {
      cluster::refuse_garbled(channel_);
    }
  }

  void send_files(const std::map<std::string, fs::path>& files) {
    if (files.empty()) return;
    const auto send = [&](FilePiece piece) { ask<Done>(std::move(piece), [](const Done&) {}); };
    Progress progress(observer_, bilingual("Sending the library's files", "向测试站发送算法库文件"),
                      files.size());
    for (const auto& [name, path] : files) {
      delivery_.files[name] = {path, fs::is_symlink(path) ? FileStamp{} : stamp_of(path)};
      if (fs::is_symlink(path)) {
        send({name, FilePiece::Kind::link, target_for_the_station(path)});
      } else {
        const File file(path, O_RDONLY);
        const bool runs = (fs::status(path).permissions() & fs::perms::owner_exec) != fs::perms::none;
        std::uint64_t offset = 0;
        do {
          std::string bytes(std::min(kPieceBytes, file.size() - std::min(offset, file.size())), '\0');
          file.read_at(offset, std::as_writable_bytes(std::span(bytes)));
          send({name, runs ? FilePiece::Kind::program : FilePiece::Kind::data, std::move(bytes)});
        } while ((offset += kPieceBytes) < file.size());
      }
      progress.advance();
    }
  }

  // The folder has another name there.
  fs::path target_for_the_station(const fs::path& link) const {
    const fs::path target = fs::read_symlink(link);
    return target.is_absolute() && lies_within(target.lexically_normal(), delivery_.folders.at("library"))
               ? target.lexically_normal().lexically_relative(link.parent_path())
               : target;
  }

  Observer observer_;
  Connection connection_;
  Delivery delivery_;
  std::mutex mutex_;
  Channel channel_{connection_, kSiteChannel, delivery_};
  Introduction introduction_;
};

}  // namespace

std::unique_ptr<Site> connect(const std::string& command, const Observer& observer) {
  return std::make_unique<ConnectedSite>(command, observer);
}

}  // namespace iriseval::remote
