#include "commands/selftest.hpp"

#include <fcntl.h>

#include <algorithm>
#include <cstring>

#include "base/error.hpp"
#include "base/installation.hpp"
#include "commands/run.hpp"
#include "commands/temporary_folder.hpp"
#include "documents/report/digest_list.hpp"
#include "documents/report/numbers.hpp"
#include "hosting/remote/site.hpp"
#include "hosting/system/machine.hpp"

namespace iriseval::commands {
namespace {

// Returns the manifest.
fs::path write_known_database(const KnownCase& known, const fs::path& folder) {
  constexpr std::size_t kWidth = 16;
  fs::path manifest = folder / "manifest.csv";
  // Room for the name of the manifest, and its final zero.
  const std::size_t height = (sizeof(KnownImage) + manifest.native().size()) / kWidth + 1;
  std::string rows = "path,subject,eye\n";
  make_folders(folder);
  for (std::int32_t serial = 0; const KnownCase::Image& image : known.images) {
    const KnownImage content{image.number, image.conduct, ++serial};
    std::string pixels(sizeof content, '\0');
    std::memcpy(pixels.data(), &content, sizeof content);
    (pixels += manifest.native()).resize(kWidth * height);
    const std::string file = fmt::format("P5\n{} {}\n255\n{}", kWidth, height, pixels);
    File(folder / fmt::format("{}.pgm", serial), O_WRONLY | O_CREAT)
        .write_at(0, std::as_bytes(std::span(file)));
    const auto eye = static_cast<database::EyeId>(image.eye);
    rows += fmt::format("{}.pgm,person{},{}\n", serial, index_of(owner_of(eye)),
                        side_of(eye) == database::Eye::left ? 'L' : 'R');
  }
  replace_file(manifest, rows);
  return manifest;
}

std::vector<results::FileIdentity> installed_programs() {
  const fs::path private_folder = installation::private_file("selftest").parent_path();
  std::vector<results::FileIdentity> files{
      {.name = "bin/iriseval", .sha256 = hex(sha256_of_file(installation::program()))}};
  for (const auto& [name, digest] : report::digests_in(private_folder, [](std::string_view) { return true; }))
    files.push_back({.name = "lib/iriseval/" + name, .sha256 = digest});
  return files;
}

}  // namespace

assurance::Validation::Case try_known_case(const KnownCase& known, run::RunOptions test,
                                           const Observer& observer) {
  const TemporaryFolder scratch;
  const fs::path out = scratch.path() / "run";
  if (test.algorithm.library.empty())
    test.algorithm.library = installation::private_file("selftest/irisrec.so");
  test.algorithm.timeout = std::chrono::seconds(1);
  test.database = write_known_database(known, scratch.path() / "database");
  test.settings_files = {scratch.path() / "settings.toml"};
  replace_file(test.settings_files.front(), known.settings);
  test.keep_going = true;
  try {
    return {known.title, known.setting,
            known.check(run_test_in(store::RunFolder::claim(out), std::move(test), {.stop = observer.stop}),
                        out)};
  } catch (const InputError& error) {
    return {known.title,
            known.setting,
            {{bilingual("The run", "检测过程"), bilingual("It ends normally", "正常结束"), error.message()}}};
  }
}

assurance::Validation selftest(const SelftestOptions& options, const Observer& observer) {
  const results::Paperwork paperwork = settings::load(options.settings).paperwork;
  const paper::Formats formats = paper::with_prints_in(options.out, "selftest", options.formats);
  if (formats.needs_fonts()) paper::require_fonts();
  const OutputFolder out(options.out, {{"selftest.zh.html", "selftest.en.html"}, Readers::anyone});
  const std::string& station = options.test.algorithm.station;
  assurance::Validation validation{
      .time = report::local_time(hosting::utc_now(), hosting::utc_offset_minutes()),
      .version = std::string(installation::version()),
      .programs = installed_programs(),
      .machine = station.empty() ? hosting::this_machine() : remote::connect(station, observer)->machine(),
      .sandboxed = options.test.algorithm.permissions.sandbox};
  run::RunOptions test = options.test;
  if (validation.machine.kernel.starts_with("Windows"))
    test.algorithm.library = installation::private_file("selftest-windows/irisrec.dll");
  std::vector<KnownCase> cases = known_cases();
  if (!validation.sandboxed) std::erase_if(cases, std::mem_fn(&KnownCase::needs_sandbox));
  for (Progress progress(observer, bilingual("Running the known cases", "运行已知算例"), cases.size());
       const KnownCase& known : cases) {
    validation.cases.push_back(try_known_case(known, test, observer));
    progress.advance();
  }
  Draft draft = out.draft();

  paper::write_document(record_of(validation, paperwork), formats, draft);
  draft.commit();
  return validation;
}

}  // namespace iriseval::commands
