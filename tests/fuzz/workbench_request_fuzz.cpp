#include <sstream>

#include "fuzz/sample_run.hpp"
#include "fuzz/targets.hpp"
#include "workbench/workbench.hpp"

namespace iriseval::fuzz {
namespace {

constexpr std::string_view kSecret = "what lies outside";

workbench::Options sample_workspace(const test::Scratch& scratch) {
  const test::Lab& lab = sample_run();
  const fs::path root = scratch / "workspace";
  for (const auto& [from, to] :
       {std::pair(lab.out, "runs/run"), {lab.database, "databases/eyes"}, {lab.vendor, "submissions/acme"}}) {
    make_folders(root / to);
    fs::copy(from, root / to, fs::copy_options::recursive);
  }
  fs::create_directory_symlink(scratch.write("outside/secret", kSecret).parent_path(), root / "link");
  return {.workspace = root, .folders = {lab.database, lab.vendor}};
}

// See `run` for the form of the input.
workbench::Request request_from(std::string_view bytes) {
  workbench::Request request;
  std::istringstream lines{std::string(bytes)};
  lines >> request.method >> request.path;
  for (std::string line; std::getline(lines, line);) {
    const bool in_form = !line.starts_with('?') && !line.starts_with(':');
    const std::size_t equals = std::min(line.find('='), line.size());
    (in_form          ? request.form
     : line[0] == '?' ? request.query
                      : request.headers)
        .emplace(line.substr(0, equals).substr(in_form ? 0 : 1),
                 line.substr(std::min(equals + 1, line.size())));
  }
  return request;
}

}  // namespace

// No request is admitted without the token. With it, none meets a fault of ours, puts markup into a page or a
// line into a header, or reads what lies outside.
void workbench_request(std::string_view bytes) {
  static const test::Scratch scratch;
  static workbench::Workbench bench(sample_workspace(scratch));
  workbench::Request request = request_from(bytes);
  require(bench.site().refuse(request).has_value());
  if (request.path == "/demo" || request.path == "/job/purge") return;

  // As a browser would have it from the form.
  constexpr std::string_view kSeal = R"(name="seen" value=")";
  const std::string form = bench.site().answer({.path = request.path, .query = request.query}).body;
  if (const std::size_t at = form.find(kSeal); at != std::string::npos)
    request.form.emplace("seen", form.substr(at + kSeal.size(), 64));

  const workbench::Reply reply = bench.site().answer(request);
  const std::string body = reply.file.empty() ? reply.body : read_file(reply.file);
  for (const std::string_view never : {kSecret, std::string_view("please report it")})
    require(body.find(never) == std::string::npos);
  require(reply.body.find("<fuzz") == std::string::npos);
  for (const auto& [name, value] : reply.headers) require(value.find_first_of("\r\n") == std::string::npos);
}

}  // namespace iriseval::fuzz
