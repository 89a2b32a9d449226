#include "scores/files/kept_inputs.hpp"

#include <fcntl.h>

#include <algorithm>
#include <future>
#include <nlohmann/json.hpp>
#include <set>

#include "base/error.hpp"
#include "base/sha256.hpp"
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

template <typename Value>
void put_if(nlohmann::json& json, const char* key, const std::optional<Value>& value) {
  if (value) json[key] = *value;
}

template <typename Value>
void get_if(const nlohmann::json& json, const char* key, std::optional<Value>& value) {
  if (json.contains(key)) value = json[key].get<Value>();
}

}  // namespace

std::vector<results::FileIdentity> keep_inputs(const Request& request, const std::vector<GivenFile>& files,
                                               Draft& draft) {
  nlohmann::json json{{"format", kRequestFormat},
                      {"columns", request.columns},
                      {"impostor_histogram", request.impostor_histogram},
                      {"metric", request.metric == Metric::cosine ? "cosine" : "euclidean"}};
  put_if(json, "genuine_label", request.label_words.genuine);
  put_if(json, "impostor_label", request.label_words.impostor);
  put_if(json, "header", request.header);
  if (request.direction) json["score"] = iriseval::name_of(*request.direction);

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
  draft.write(kRequestFile, json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + '\n');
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
    const auto json = nlohmann::json::parse(read_file(folder / kRequestFile));
    if (json.at("format") != kRequestFormat) throw changed(folder / kRequestFile);
    Request request{.columns = json.at("columns").get<std::vector<std::string>>(),
                    .impostor_histogram = json.at("impostor_histogram").get<bool>(),
                    .metric = json.at("metric") == "cosine" ? Metric::cosine : Metric::euclidean};
    get_if(json, "genuine_label", request.label_words.genuine);
    get_if(json, "impostor_label", request.label_words.impostor);
    get_if(json, "header", request.header);
    if (json.contains("score"))
      request.direction = json["score"] == "distance" ? ScoreDirection::distance : ScoreDirection::similarity;
    for (const auto& [role, member] : kRoles) {
      if (!json.at("files").contains(role)) continue;
      const nlohmann::json& file = json["files"][role];
      fs::path& path = request.*member =
                           folder / kInputs / role / fs::path(file.at("name").get<std::string>()).filename();
      if (!fs::is_regular_file(path) || file.at("sha256") != hex(sha256_of_file(path))) throw changed(path);
      if (const auto inner = file.at("member").get<std::string>(); !inner.empty()) path += ':' + inner;
    }
    return request;
  } catch (const nlohmann::json::exception&) {
    throw changed(folder / kRequestFile);
  }
}

}  // namespace iriseval::scorefiles
