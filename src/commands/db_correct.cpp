#include "commands/db_correct.hpp"

#include <fmt/chrono.h>

#include <algorithm>

#include "base/error.hpp"
#include "database/corrections/decide.hpp"
#include "database/corrections/list_file.hpp"
#include "database/corrections/proposals.hpp"
#include "database/rules/rules.hpp"
#include "documents/review/proposed_list.hpp"
#include "run/store/finished_run.hpp"
#include "tables/problems.hpp"
#include "tables/spelling.hpp"

namespace iriseval::commands {
namespace {

using database::Action;
using database::Correction;
using database::Corrections;

fs::path database_meant_by(const fs::path& given) {
  const fs::path folder = fs::is_directory(given) ? given : fs::absolute(given).parent_path();
  if (!store::RunFolder::is_run(folder)) return given;
  fs::path database = run::FinishedRun::just_checked(store::RunFolder::open(folder)).database();
  if (fs::exists(database)) return database;
  throw InputError(
      given,
      bilingual(
          "the run's database is no longer at {}; give its manifest here, and then to `iriseval report DIR "
          "--database`",
          "本次检测的测试库已不在 {}；请在此给出其清单，再执行 `iriseval report 检测文件夹 --database 清单`",
          database.string()));
}

Corrections as_decided(Corrections rows, const DbCorrectOptions& options) {
  for (Correction& row : rows) {
    if (options.dismiss) row = {.subject = row.subject, .suspicion = row.suspicion, .line = row.line};
    if (!options.why.empty())
      row.why = options.why + (row.why.empty() || row.action == Action::dismiss
                                   ? ""
                                   : std::string(database::kAfterTypedReason) + row.why);
  }
  return rows;
}

Corrections rows_to_record(const fs::path& file, const DbCorrectOptions& options) {
  Corrections rows = database::read_corrections(file, database::ListKind::proposed);
  for (const std::string& id : options.suspicions) {
    if (std::ranges::count(rows, id, &Correction::suspicion) > 0) continue;
    throw InputError(file, bilingual("there is no suspicion {} in this list; check the id",
                                     "该表中没有疑点 {}；请核对编号", tables::in_quotes(id)));
  }
  std::erase_if(rows, [&](const Correction& row) {
    return options.suspicions.empty() ? options.dismiss && row.suspicion.empty()
                                      : std::ranges::count(options.suspicions, row.suspicion) == 0;
  });
  return as_decided(std::move(rows), options);
}

Corrections changes_of_images(const DbCorrectOptions& options, const database::Decisions& decisions) {
  const database::Manifest manifest = decisions.labels().whole();
  std::set<ImageId> images;
  for (const std::string& path : options.images) images.insert(decisions.image_named(path));
  const std::string subject = options.subject.empty() ? "" : decisions.subject_named(options.subject).id;
  for (std::uint32_t image = 0; image < manifest.images.size(); ++image) {
    if (manifest.subject_of(manifest.images[image]).id == subject) images.insert(ImageId{image});
  }
  if (images.empty()) {
    throw InputError("--subject",
                     bilingual("subject {} has no images any more; give the id that they have now",
                               "采集对象 {} 名下已没有图像；请给出这些图像现在所属的编号", subject));
  }
  if (options.exclude == (!options.to.empty() || options.eye || options.swap_eyes)) {
    throw InputError(bilingual("say what is to change: either --to, --eye or --swap-eyes, or --exclude",
                               "请说明如何更正：或用 --to、--eye、--swap-eyes，或用 --exclude"));
  }
  Corrections changes;
  for (const ImageId id : images) {
    const database::Image& image = manifest.image(id);
    changes.push_back({.action = options.exclude ? Action::exclude : Action::relabel,
                       .image = image.path,
                       .new_subject = tables::composed(tables::trimmed(options.to)),
                       .new_eye = options.swap_eyes ? side_of(other_eye(eye_id(image))) : options.eye,
                       .suspicion = options.answers,
                       .why = options.why});
  }
  return changes;
}

// Whether a decision is asked for at all.
bool asks_for_decision(const DbCorrectOptions& options) {
  const bool of_images = !options.images.empty() || !options.subject.empty();
  const auto kinds = std::ranges::count(std::array{options.list.has_value(), !options.proposals.empty(),
                                                   !options.merge.empty(), of_images, !options.undo.empty()},
                                        true);
  const bool changes_images =
      !options.to.empty() || options.eye || options.exclude || (options.swap_eyes && options.merge.empty());
  if (kinds > 1 || (changes_images && !of_images) || options.merge.empty() != options.into.empty() ||
      (kinds == 0 && !(options.by + options.why).empty())) {
    throw InputError(bilingual(
        "give one of these: --list, --merge with --into, --image or --subject with its change, or --undo",
        "请给出以下之一：--list；--merge 和 --into；--image 或 --subject 及其更正；--undo"));
  }
  return kinds == 1;
}

Corrections asked_for(const DbCorrectOptions& options, const database::Decisions& decisions) {
  if (!options.proposals.empty()) return as_decided(options.proposals, options);
  if (!options.merge.empty())
    return {{.action = Action::merge,
             .subject = options.merge,
             .new_subject = options.into,
             .crossed = options.swap_eyes,
             .suspicion = options.answers,
             .why = options.why}};
  if (options.undo.empty()) return changes_of_images(options, decisions);
  Corrections undos;
  for (const std::uint32_t number : options.undo)
    undos.push_back({.action = Action::undo, .undoes = number, .why = options.why});
  return undos;
}

// ISO 8601 with the offset, which spreadsheets leave as text.
std::string local_now() {
  std::string time = fmt::format("{:%FT%T%z}", fmt::localtime(std::time(nullptr)));
  return time.insert(time.size() - 2, ":");
}

std::vector<Note> unmet_rules(const database::Decisions& decisions) {
  return database::deviations_of(database::check_rules(decisions.labels().corrected(), {}));
}

}  // namespace

Decided correct_database(const DbCorrectOptions& options) {
  const fs::path database = database_meant_by(options.database);
  Decided decided{database::corrections_file(database)};
  if (!asks_for_decision(options)) {
    database::read_uncorrected_database(database);
    decided.list = database::read_decisions(decided.file);
    return decided;
  }
  database::Decisions decisions(database);
  const std::vector<Note> unmet = unmet_rules(decisions);
  const database::Signature signature{options.by, local_now(), options.seen};
  const auto add = [&](const Correction& one) {
    ++(decisions.add(one, signature, options.new_person) ? decided.recorded : decided.needless);
  };
  if (options.list) {
    const fs::path file = review::proposed_list_in(*options.list);
    tables::Problems problems(file.string());
    for (const Correction& row : rows_to_record(file, options)) {
      try {
        add(row);
      } catch (const InputError& error) {
        problems.add(row.line, error.message());
      }
    }
    problems.throw_if_any();
  } else {
    std::ranges::for_each(asked_for(options, decisions), add);
  }
  for (const Note& rule : unmet_rules(decisions)) {
    if (std::ranges::count(unmet, rule.id, &Note::id) == 0) decided.newly_unmet.push_back(rule);
  }
  if (decided.recorded > 0) decisions.commit();
  decided.list = decisions.list();
  return decided;
}

}  // namespace iriseval::commands
