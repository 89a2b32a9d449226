#include "commands/verify.hpp"

#include <algorithm>
#include <atomic>

#include "base/error.hpp"
#include "commands/archive/archive_file.hpp"
#include "commands/temporary_folder.hpp"
#include "commands/verification/fixed_files.hpp"
#include "commands/verification/published.hpp"
#include "documents/report/revision.hpp"
#include "run/plan/submission.hpp"
#include "run/store/evidence.hpp"
#include "run/store/purged.hpp"
#include "scores/files/kept_inputs.hpp"

namespace iriseval::commands {
namespace {

Text counted(const Text& subject, std::size_t count) {
  return bilingual("{} ({})", "{}（{} 个）", subject, grouped(count));
}

Text changed(const fs::path& file) {
  return bilingual("{} has changed since the run", "{} 与检测时不一致", file.string());
}

// Files outside the run folder, each with the digest that the run recorded.
struct Originals {
  Text subject;
  fs::path folder;
  std::vector<results::FileIdentity> files;
  // What to say if all are gone, which is no fault; none if the user has said that they are there.
  std::optional<Text> if_gone;
};

void check_originals(Verification& verification, const Originals& originals, unsigned jobs,
                     const auto& digest_of) {
  const std::vector<results::FileIdentity>& files = originals.files;
  if (files.empty()) return;
  std::vector<Text> problems(files.size());
  std::atomic<std::size_t> missing = 0;
  parallel_for(files.size(), jobs, [&](std::size_t index, unsigned /*worker*/) {
    const fs::path path = originals.folder / files[index].name;
    std::error_code unreadable;
    if (!fs::exists(fs::symlink_status(path, unreadable))) {
      ++missing;
      problems[index] = bilingual("{} is missing", "{} 不存在", path.string());
    } else if (digest_of(files[index].name) != files[index].sha256) {
      problems[index] = changed(path);
    }
  });
  if (missing == files.size() && originals.if_gone)
    return verification.skipped.push_back(
        bilingual("{}: {}", "{}：{}", originals.subject, *originals.if_gone));
  std::erase(problems, Text{});
  verification.add(counted(originals.subject, files.size()), problems);
}

Text moved(const fs::path& folder, std::string_view option) {
  return bilingual("no longer in {}; give the new place as {}", "已不在 {}；可用 {} 指明现在的位置",
                   folder.string(), option);
}

// `given` is the library or its folder, and canonical.
void check_library(Verification& verification, const run::History& history,
                   const std::optional<fs::path>& given, unsigned jobs) {
  const fs::path library = given.value_or(history.sessions.back().library);
  const fs::path folder = given && fs::is_directory(library) ? library : library.parent_path();
  Originals own{bilingual("the library's files", "算法库文件"), folder};
  if (!given) own.if_gone = moved(folder, "--algorithm");
  Originals outside{.subject = bilingual("the library's files outside its folder", "算法库文件夹以外的文件"),
                    .if_gone = bilingual("no longer where they were", "已不在原处")};
  for (results::FileIdentity file : history.plan->files) {
    // The very file that the user names must be the one that was tested.
    if (file.name == history.plan->library && library != folder) file.name = library.filename();
    (fs::path(file.name).is_absolute() ? outside : own).files.push_back(std::move(file));
  }
  const auto digest_of = [&](const std::string& name) { return run::identify(folder, name).sha256; };
  check_originals(verification, own, jobs, digest_of);
  check_originals(verification, outside, jobs, digest_of);
}

// `given` is the manifest or its folder.
void check_images(Verification& verification, const run::FinishedRun& run,
                  const std::optional<fs::path>& given, unsigned jobs) {
  const fs::path folder = !given                     ? run.manifest().folder
                          : fs::is_directory(*given) ? *given
                                                     : given->parent_path();
  Originals images{bilingual("the images", "图像"), folder};
  if (!given) images.if_gone = moved(folder, "--database");
  // An image that was excluded may rightly have been deleted.
  for (std::uint32_t image = 0; image < run.manifest().images.size(); ++image) {
    images.files.push_back(
        {run.manifest().images[image].path, 0,
         hex(run.history().records.images[index_of(run.tested_id(ImageId{image}))].sha256)});
  }
  check_originals(verification, images, jobs,
                  [&](const std::string& name) { return hex(sha256_of_file(folder / name)); });
}

void check_stored(Verification& verification, const run::FinishedRun& run, unsigned jobs) {
  std::vector<Text> problems;
  for (const ImageId image : run::damaged_features(run.files(), run.history(), jobs)) {
    problems.push_back(bilingual("{} is missing or has changed", "{} 缺失或已被改动",
                                 run.files().feature_file(image).string()));
  }
  verification.add(counted(bilingual("the feature files", "特征文件"), run.history().records.features.size()),
                   problems);

  problems.clear();
  const std::string scores = run.files().scores();
  for (const store::BatchRecord& batch : run::damaged_scores(run.files(), run.history(), jobs)) {
    problems.push_back(bilingual("{} has changed between bytes {} and {}", "{} 的第 {}～{} 字节已被改动",
                                 scores, batch.first * sizeof(float),
                                 (batch.first + batch.count) * sizeof(float)));
  }
  if (run.scores().file().size() != run.scores().layout().cells() * sizeof(float))
    problems.push_back(bilingual("{} has the wrong size", "{} 的大小不对", scores));
  verification.add(bilingual("the scores", "比对分数"), problems);
}

std::optional<fs::path> existing(const std::optional<std::string>& name) {
  if (!name) return std::nullopt;
  if (fs::exists(*name)) return fs::absolute(*name);
  throw InputError(*name, bilingual("there is no such file or folder", "没有这个文件或文件夹"));
}

void note_refusal(Verification& verification, const auto& check) {
  try {
    check();
  } catch (const InputError& error) {
    verification.failed.push_back(error.message());
  }
}

void check_run(Verification& verification, const VerifyOptions& options, const Observer& observer) {
  store::RunFolder files = store::RunFolder::open(options.folder);
  const std::optional<fs::path> database = existing(options.database);
  std::optional<fs::path> library = options.algorithm == run::kReference
                                        ? run::library_file(*options.algorithm)
                                        : existing(options.algorithm);
  if (library) library = fs::canonical(*library);
  note_refusal(verification, [&] {
    const run::FinishedRun run = run::FinishedRun::just_checked(std::move(files));
    if (!options.folder_alone) {
      check_library(verification, run.history(), library, options.jobs);
      check_images(verification, run, database, options.jobs);
    }
    observer.throw_if_cancelled();
    check_stored(verification, run, options.jobs);
    observer.throw_if_cancelled();
    check_published(verification, run, options.jobs);
  });
}

void replace_all(std::string& text, const std::string& old, const std::string& now) {
  for (auto at = text.find(old); at != std::string::npos; at = text.find(old, at + now.size()))
    text.replace(at, old.size(), now);
}

Verification verify_archive(const VerifyOptions& options, const Observer& observer) {
  if (!is_as_packed(options.folder)) return {.failed = {damaged_archive(options.folder).message()}};
  const TemporaryFolder unpacked;
  unpack(options.folder, unpacked.path(), observer);
  VerifyOptions inside = options;
  inside.folder = unpacked.path();
  Verification verification = verify(inside, observer);
  verification.passed.insert(verification.passed.begin(),
                             bilingual("the archive, byte for byte", "归档文件的全部字节"));
  for (Text& problem : verification.failed) {
    for (std::string* text : {&problem.en, &problem.zh}) replace_all(*text, unpacked.path(), options.folder);
  }
  return verification;
}

}  // namespace

void Verification::add(Text subject, std::vector<Text> problems) {
  if (problems.empty()) return passed.push_back(std::move(subject));
  std::ranges::move(first_few(std::move(problems)), std::back_inserter(failed));
}

Verification verify(const VerifyOptions& options, const Observer& observer) {
  const fs::path& folder = options.folder;
  if (looks_like_archive(folder)) return verify_archive(options, observer);
  Verification verification;
  const bool purged = store::is_purged(folder);
  const bool is_run = store::RunFolder::is_run(folder);
  if (purged) {
    // Only its digests are left to check.
  } else if (!is_run && scorefiles::keeps_inputs(folder)) {
    note_refusal(verification, [&] { check_published_scores(verification, folder, options.jobs); });
  } else if (!is_run && fs::exists(folder / report::kIssuedList)) {
    verification.skipped.push_back(bilingual("the figures against the scores, as this is not a run's folder",
                                             "结果数值与比对分数是否相符：这不是检测文件夹"));
  } else {
    check_run(verification, options, observer);
  }
  note_refusal(verification, [&] { check_issued(verification, folder); });
  if (purged) note_refusal(verification, [&] { check_purged(verification, folder); });
  return verification;
}

}  // namespace iriseval::commands
