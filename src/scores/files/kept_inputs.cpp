#include "scores/files/kept_inputs.hpp"

#include <fcntl.h>

#include <algorithm>
#include <future>
#include <set>

#include "base/error.hpp"
#include "base/sha256.hpp"
#include "results/json.hpp"
#include "tables/encoding.hpp"

namespace iriseval::scorefiles {
namespace {

constexpr std::string_view kInputs = "inputs";
constexpr std::string_view kRequestFile = "inputs/request.json";
constexpr int kRequestFormat = 1;

constexpr std::pair<const char*, fs::path Request::*> kRoles[] = {{"file", &Request::file},
                                                                  {"genuine", &Request::genuine},
                                                                  {"impostor", &Request::impostor},
                                                                  {"matrix", &Request::matrix},
                                                                  {"embeddings", &Request::embeddings},
                                                                  {"database", &Request::database},
                                                                  {"trials", &Request::trials},
                                                                  {"labels", &Request::labels},
                                                                  {"column_labels", &Request::column_labels}};

void copy_bytes(const File& from, const fs::path& path) {
  const File to(path, O_WRONLY | O_CREAT | O_TRUNC);
  const std::uint64_t size = from.size();
  std::vector<std::byte> buffer(1 << 18);
  for (std::uint64_t offset = 0; offset < size; offset += buffer.size()) {
    const auto piece = std::span(buffer).first(std::min<std::uint64_t>(buffer.size(), size - offset));
    from.read_at(offset, piece);
    to.write_at(offset, piece);
  }
}

}  // namespace

NLOHMANN_JSON_SERIALIZE_ENUM(Metric, {{Metric::cosine, "cosine"}, {Metric::euclidean, "euclidean"}})

// All but the files.
IRISEVAL_JSON_FIELDS(Request) {
  file.derived("format", kRequestFormat);
  IRISEVAL_MEMBERS(columns, impostor_histogram, metric);
  file.if_any("genuine_label", self.label_words.genuine);
  file.if_any("impostor_label", self.label_words.impostor);
  file.if_any("header", self.header);
  file.if_any("score", self.direction);
}

std::vector<results::FileIdentity> keep_inputs(const Request& request, const std::vector<GivenFile>& files,
                                               Draft& draft) {
  Json json = request;
  // A draft gives files the readers of their folder.
  const auto private_file = [&](const fs::path& name) {
    fs::path path = draft.file(name);
    std::error_code unsupported;
    fs::permissions(path.parent_path(), fs::perms::owner_all, unsupported);
    return path;
  };
  private_file(kRequestFile);
  std::vector<results::FileIdentity> identities;
  std::set<fs::path> staying;
  for (const auto& [role, member] : kRoles) {
    const auto given = std::ranges::find(files, request.*member, &GivenFile::path);
    if (given == files.end()) continue;
    // JSON holds only UTF-8.
    const std::string name = tables::is_utf8(given->name) ? given->name : role;
    const fs::path kept = fs::path(kInputs) / role / name;
    std::future<void> copy;  // beside the digest, as each takes about as long as the measuring
    if (std::error_code absent; !given->is_manifest && given->bytes->path() == draft.folder() / kept &&
                                fs::exists(given->bytes->path(), absent)) {
      staying.insert(kept);
    } else {
      copy = std::async(std::launch::async, copy_bytes, std::cref(*given->bytes), private_file(kept));
    }
    const std::string digest =
        hex(sha256_of_file(fmt::format("/proc/self/fd/{}", given->bytes->descriptor())));
    if (copy.valid()) copy.get();
    json["files"][role] = {{"name", name}, {"member", given->member}, {"sha256", digest}};
    if (!given->is_manifest) identities.push_back({given->name, given->bytes->size(), digest});
  }
  if (keeps_inputs(draft.folder())) {
    for (const auto& entry : fs::recursive_directory_iterator(draft.folder() / kInputs)) {
      const fs::path name = entry.path().lexically_relative(draft.folder());
      if (!entry.is_directory() && !staying.contains(name)) draft.remove(name);
    }
  }
  draft.write(kRequestFile, json_text(json));
  return identities;
}

bool keeps_inputs(const fs::path& folder) {
  std::error_code anothers;
  return fs::exists(folder / kRequestFile, anothers);
}

bool keeps_file(const fs::path& folder, const std::string& sha256) {
  return read_file(folder / kRequestFile).find(fmt::format(R"("sha256": "{}")", sha256)) != std::string::npos;
}

Request kept_request(const fs::path& folder) {
  const auto changed = [](const fs::path& file) {
    return InputError(
        file,
        bilingual(
            "the file is not as `iriseval scores` wrote it; put it back, or run `iriseval scores` again",
            "该文件与 `iriseval scores` 写入时不同；请恢复原文件，或重新执行 `iriseval scores`"));
  };
  try {
    const auto json = Json::parse(read_file(folder / kRequestFile));
    if (json.at("format") != kRequestFormat) throw changed(folder / kRequestFile);
    auto request = json.get<Request>();
    request.of_copies = true;
    for (const auto& [role, member] : kRoles) {
      if (!json.at("files").contains(role)) continue;
      const Json& file = json["files"][role];
      fs::path& path = request.*member =
                           folder / kInputs / role / fs::path(file.at("name").get<std::string>()).filename();
      if (!fs::is_regular_file(path) || file.at("sha256") != hex(sha256_of_file(path))) throw changed(path);
      if (const auto inner = file.at("member").get<std::string>(); !inner.empty()) path += ':' + inner;
    }
    return request;
  } catch (const Json::exception&) {
    throw changed(folder / kRequestFile);
  }
}

}  // namespace iriseval::scorefiles
