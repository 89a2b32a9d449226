#include "database/corrections/decide.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "database/corrections/list_file.hpp"
#include "database/corrections/proposals.hpp"
#include "tables/ids.hpp"
#include "tables/spelling.hpp"

namespace iriseval::database {
namespace {

std::string on_one_line(std::string text) {
  std::ranges::replace_if(
      text, [](unsigned char letter) { return letter < ' '; }, ' ');
  return std::string(tables::trimmed(text));
}

// A spreadsheet makes 7 of 007, which does no harm unless those are two people.
void refuse_lost_zeros(const std::string& id, const Manifest& manifest) {
  const auto is_it_with_zeros = [&](const Subject& other) {
    return other.id != id && other.id.ends_with(id) && tables::likeness_of_id(other.id) == id;
  };
  const auto other = std::ranges::find_if(manifest.subjects, is_it_with_zeros);
  if (other == manifest.subjects.end() || std::ranges::count(manifest.subjects, id, &Subject::id) == 0)
    return;
  throw InputError(
      bilingual("subject {} may be {}, whose zeros a spreadsheet has dropped; delete this row, and record it "
                "with --merge or --image",
                "采集对象 {} 可能是被表格软件去掉了前导零的 {}；请删去此行，改用 --merge 或 --image 记录", id,
                other->id));
}

}  // namespace

Decisions::Decisions(const fs::path& manifest_or_folder)
    : listed_(read_uncorrected_database(manifest_or_folder)),
      file_(corrections_file(manifest_or_folder)),
      list_(read_decisions(file_.path())),
      labels_(listed_, list_),
      dismissed_(dismissed_by(list_)) {}

const Subject& Decisions::subject_named(const std::string& id) const {
  if (const Subject* subject = labels_.find_subject(id)) return *subject;
  throw InputError(bilingual("{} has no subject {}; check the id", "{} 中没有采集对象 {}；请核对编号",
                             listed_.file.string(), tables::in_quotes(id)));
}

ImageId Decisions::image_named(const std::string& path) const {
  if (const auto image = labels_.find_image(path)) return *image;
  const fs::path wanted = fs::weakly_canonical(fs::absolute(path).parent_path()) / fs::path(path).filename();
  for (std::uint32_t image = 0; image < listed_.images.size(); ++image) {
    if (listed_.full_path(listed_.images[image]).lexically_normal() == wanted) return ImageId{image};
  }
  throw InputError(bilingual("{} has no image {}; give the path as the manifest has it",
                             "{} 中没有图像 {}；请按清单中的写法给出路径", listed_.file.string(),
                             tables::in_quotes(path)));
}

void Decisions::spell_out(Correction& correction, bool new_person) const {
  if (correction.line != 0) {
    if (correction.action == Action::merge) refuse_lost_zeros(correction.subject, listed_);
    if (!correction.new_subject.empty()) refuse_lost_zeros(correction.new_subject, listed_);
  }
  if (!correction.image.empty()) {
    const Image& image = listed_.image(image_named(correction.image));
    correction.image = image.path;
    correction.subject = listed_.subject_of(image).id;
  } else if (!correction.subject.empty()) {
    correction.subject = subject_named(correction.subject).id;
  }
  if (correction.new_subject.empty()) return;
  if (!new_person || labels_.find_subject(correction.new_subject) != nullptr) {
    correction.new_subject = subject_named(correction.new_subject).id;
  } else if (const auto fault = tables::fault_of_id(correction.new_subject)) {
    throw InputError(*fault);
  }
}

void Decisions::refuse_if_overtaken(const Correction& correction, std::size_t seen) const {
  const auto names_in = [&](const Correction& one) {
    const Correction& meant = one.undoes > 0 && one.undoes <= stored_ ? list_[one.undoes - 1] : one;
    std::set<std::string> names{meant.suspicion, meant.image, meant.subject, meant.new_subject};
    names.erase("");
    return names;
  };
  const std::set<std::string> ours = names_in(correction);
  for (std::size_t at = seen; at < stored_; ++at) {
    const Correction& other = list_[at];
    if (std::ranges::none_of(names_in(other), [&](const std::string& name) { return ours.contains(name); }))
      continue;
    throw InputError(
        bilingual("Nothing was recorded: meanwhile {} has decided no. {}, “{}” ({}). Look again, and repeat "
                  "your decision if it still holds.",
                  "未予记录：在此期间，{} 已作出第 {} 条更正“{}”（{}）。请重新查看；如仍需更正，请再次提交。",
                  other.by, other.number, other.what(), reason_for(other)));
  }
}

bool Decisions::changes_anything(const Correction& correction) {
  if (correction.action == Action::dismiss) return dismissed_.insert(correction.suspicion).second;
  if (correction.action != Action::undo) return labels_.apply(correction);
  if (correction.undoes == 0 || correction.undoes > list_.size() ||
      list_[correction.undoes - 1].action == Action::undo) {
    throw InputError(
        bilingual("there is no decision no. {} to undo; `iriseval db correct MANIFEST` lists them",
                  "没有可撤销的第 {} 条更正；`iriseval db correct 清单` 可列出全部更正", correction.undoes));
  }
  return std::ranges::count(list_, correction.undoes, &Correction::undoes) == 0;
}

bool Decisions::add(Correction correction, const Signature& signature, bool new_person) {
  correction.by = on_one_line(signature.by);
  correction.when = signature.when;
  correction.why = on_one_line(correction.why);
  if (correction.by.empty()) throw InputError("--by", bilingual("say who decides", "请填写更正人"));
  if (correction.why.empty()) throw InputError("--why", bilingual("give the reason", "请填写理由"));
  spell_out(correction, new_person);
  if (signature.seen) refuse_if_overtaken(correction, *signature.seen);
  if (!changes_anything(correction)) return false;
  correction.number = list_.size() + 1;
  list_.push_back(std::move(correction));
  if (list_.back().action == Action::undo) {
    labels_ = Labels(listed_, list_);
    dismissed_ = dismissed_by(list_);
  }
  return true;
}

void Decisions::commit() {
  file_.append(to_csv(list_, ListKind::decided));
  file_.commit();
}

}  // namespace iriseval::database
