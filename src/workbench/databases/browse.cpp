#include <algorithm>

#include "database/manifest/vocabulary.hpp"
#include "database/manifest/wording.hpp"
#include "workbench/databases/details.hpp"
#include "workbench/databases/gallery.hpp"
#include "workbench/databases/pages.hpp"
#include "workbench/databases/signing.hpp"
#include "workbench/frame/widgets.hpp"

namespace iriseval::workbench {
namespace {

using quality::kDefinitions;

std::string measure_text(const std::optional<double>& value) {
  return value ? fmt::format("{:.1f}", *value) : "—";
}

Html quality_note(const commands::QualityTable& table, const std::string& path,
                  std::optional<quality::Metric> metric = {}) {
  const auto found = table.find(path);
  if (found == table.end()) return {};
  const commands::QualityRow& row = found->second;
  std::vector<Text> unmet;
  unmet.reserve(row.unmet.size());
  for (const quality::Metric one : row.unmet) unmet.push_back(kDefinitions[index_of(one)].name());
  return (metric ? html("<small>{}</small>",
                        bilingual("{}: {}", "{}：{}", kDefinitions[index_of(*metric)].name(),
                                  measure_text(row.measures[index_of(*metric)])))
                 : Html()) +
         (row.meets_limits
              ? Html()
              : html(R"(<small class="remedy">{}</small>)",
                     bilingual("Below the limits{}", "低于限值{}",
                               unmet.empty() ? Text() : bilingual(": {}", "：{}", joined(unmet, kComma)))));
}

Response images_page(const Visit& visit) {
  const OpenDatabase open = OpenDatabase::of(visit);
  const auto table = open.quality();
  commands::ImageQuery query{visit.value("words"), visit.value("show") == "below",
                             visit.value("show") == "corrected"};
  std::vector<Choice> orders{{"", bilingual("Person", "采集对象")}};
  std::vector<Choice> kinds{{"", bilingual("All images", "全部图像")},
                            {"corrected", bilingual("Corrected or excluded", "已更正或已剔除")}};
  if (!table->empty()) {
    kinds.push_back({"below", bilingual("Below the quality limits", "低于质量限值")});
    for (std::size_t metric = 0; metric < kDefinitions.size(); ++metric) {
      orders.push_back({std::string(kDefinitions[metric].name.id),
                        bilingual("{}, lowest first", "{}，由低到高", kDefinitions[metric].name())});
      if (orders.back().value == visit.value("order"))
        query.lowest_first = static_cast<quality::Metric>(metric);
    }
  }
  Form form(visit);
  Html fields = form.text({.name = "words",
                           .label = bilingual("Person, path or maker", "采集对象、路径或厂商"),
                           .value = query.words});
  fields +=
      form.select({.name = "show", .label = bilingual("Show", "显示"), .value = visit.value("show")}, kinds);
  fields += form.select(
      {.name = "order", .label = bilingual("Order by", "排序"), .value = visit.value("order")}, orders);

  const std::vector<ImageId> found = commands::find_images(*open.state, *table, query);
  const Pager pager(visit, "/database/images", found.size(), kImagesAPage);
  Html cards;
  for (const ImageId image : pager.of(found))
    cards += image_card(open, image,
                        quality_note(*table, open.state->listed.image(image).path, query.lowest_first));
  return open.page(bilingual("Images", "图像"), search_form(open, "/database/images", fields) +
                                                    section(database::image_count(found.size()),
                                                            gallery(cards) + pager.links(), pager.links()));
}

Html measures_section(const OpenDatabase& open, const std::string& path) {
  const auto table = open.quality();
  const auto found = table->find(path);
  if (found == table->end()) return {};
  std::vector<std::pair<Text, Html>> pairs;
  for (std::size_t metric = 0; metric < kDefinitions.size(); ++metric) {
    const bool unmet = std::ranges::count(found->second.unmet, static_cast<quality::Metric>(metric)) > 0;
    pairs.emplace_back(
        kDefinitions[metric].name(),
        Html(measure_text(found->second.measures[metric])) + " " +
            (unmet ? badge(Tone::doubtful, bilingual("outside the limit", "超出限值")) : Html()));
  }
  return section(bilingual("Quality by ISO/IEC 29794-6", "图像质量（ISO/IEC 29794-6）"), facts(pairs));
}

Html eyes_of(const OpenDatabase& open, SubjectId subject) {
  const database::Manifest& manifest = open.state->relabelled;
  const auto table = open.quality();
  Html eyes;
  for (const database::Eye side : {database::Eye::left, database::Eye::right}) {
    Html cards;
    for (std::uint32_t index = 0; index < manifest.images.size(); ++index) {
      const database::Image& image = manifest.images[index];
      if (image.subject == subject && image.eye == side)
        cards += image_card(open, ImageId{index}, quality_note(*table, image.path));
    }
    eyes += section(
        bilingual("{}, {}", "{}　{}", manifest.subjects[index_of(subject)].id, database::eye_name(side)),
        gallery(cards));
  }
  return eyes;
}

void require_person(const OpenDatabase& open, const std::string& field, const std::string& id) {
  if (open.state->labels.find_subject(id) == nullptr)
    throw InputError(field, bilingual("The database has no person {}.", "测试库中没有采集对象 {}。", id));
}

Html way_back(const Visit& visit, const OpenDatabase& open) {
  if (!visit.has("answers")) return {};
  return row(button({bilingual("Back to the suspicion", "返回疑点"),
                     open.to("/review", {{"id", visit.value("answers")}})}));
}

Html person_link(const OpenDatabase& open, const database::Subject& subject) {
  return link({verbatim(subject.id), open.to("/database/person", {{"id", subject.id}})});
}

Response image_page(const Visit& visit) {
  const OpenDatabase open = OpenDatabase::of(visit);
  const ImageId id = image_named(open, visit.value("path"));
  const database::Image& image = open.state->relabelled.image(id);
  const database::Subject& subject = open.state->relabelled.subject_of(image);
  Html correction;
  if (open.state->labels.is_excluded(id)) {
    correction = section(
        bilingual("This image is excluded", "该图像已剔除"),
        paragraph(link({bilingual("To take that back, undo the decision.", "如需恢复，请撤销相应的更正。"),
                        open.to("/review/decisions", {{"words", image.path}})})));
  } else {
    Form form(visit);
    Html fields = form.text(
        {.name = "to", .label = bilingual("It shows the person", "实际的采集对象"), .value = subject.id});
    fields += form.select(
        {.name = "eye",
         .label = bilingual("It shows the", "实际的眼别"),
         .value = std::string(word_for(image.eye))},
        {{"L", database::eye_name(database::Eye::left)}, {"R", database::eye_name(database::Eye::right)}});
    fields =
        columns(fields) +
        form.tick({.name = "new",
                   .label = bilingual("That person is not in the database yet", "该采集对象尚不在测试库中")});
    fields += signing_bar(form, open,
                          decide_button("relabel", bilingual("Change the label", "改标"), Look::primary) +
                              decide_button("exclude", bilingual("Exclude", "剔除"), Look::danger));
    correction = folded(bilingual("Correct this image", "更正这幅图像"), form.around(fields),
                        visit.has("answers") || !visit.errors.empty());
  }
  const Html about = section(
      bilingual("This image", "图像信息"),
      facts({{bilingual("Person", "采集对象"), person_link(open, subject) + " " + details_of(subject)},
             {bilingual("Capture", "采集情况"), details_of(image)},
             {bilingual("Path", "路径"), html("<code>{}</code>", image.path)}}));
  const std::array viewed{Viewed{id}};
  return open.page(label_of(open.state->relabelled, id),
                   way_back(visit, open) +
                       html(R"(<div class="beside"><div class="card">{}</div><div>{}{}</div></div>)",
                            viewer(open, viewed), about, measures_section(open, image.path)) +
                       correction + eyes_of(open, image.subject));
}

Response correct_image(const Visit& visit) {
  const OpenDatabase open = OpenDatabase::of(visit);
  commands::DbCorrectOptions decision = signed_decision(visit, open);
  decision.images = {open.state->listed.image(image_named(open, visit.value("path"))).path};
  decision.answers = visit.value("answers");
  decision.exclude = visit.value("do") == "exclude";
  if (!decision.exclude) {
    decision.to = visit.required("to");
    decision.eye = database::meaning_of<database::Eye>(visit.value("eye"));
    decision.new_person = visit.has("new");
    if (!decision.new_person) require_person(open, "to", decision.to);
  }
  return Redirect{decision.answers.empty() ? visit.here() : open.to("/review", {{"id", decision.answers}}),
                  record(decision)};
}

Response person_page(const Visit& visit) {
  const OpenDatabase open = OpenDatabase::of(visit);
  const auto& subjects = open.state->relabelled.subjects;
  const auto subject = std::ranges::find(subjects, visit.value("id"), &database::Subject::id);
  Form form(visit);
  Html fields =
      form.text({.name = "into",
                 .label = bilingual("The same person as", "与该编号为同一人"),
                 .help = bilingual("For a merge: the id that stays.", "用于合并：填写保留的编号。")});
  fields += form.tick(
      {.name = "crossed", .label = bilingual("With left and right the other way round", "且左右眼标反")});
  fields +=
      signing_bar(form, open,
                  decide_button("merge", bilingual("Merge", "合并"), Look::primary) +
                      decide_button("swap", bilingual("Swap left and right", "左右眼互换"), Look::plain) +
                      decide_button("exclude", bilingual("Exclude all", "全部剔除"), Look::danger));
  const Html body =
      subject == subjects.end()
          ? banner(Tone::plain, bilingual("No image has this id now.", "该编号名下现已没有图像。"))
          : paragraph(details_of(*subject)) +
                eyes_of(open, static_cast<SubjectId>(subject - subjects.begin())) +
                folded(bilingual("Correct all images of this person", "更正该采集对象的全部图像"),
                       form.around(fields), visit.has("answers") || !visit.errors.empty());
  return open.page(bilingual("Person {}", "采集对象 {}", visit.value("id")), way_back(visit, open) + body);
}

Response correct_person(const Visit& visit) {
  const OpenDatabase open = OpenDatabase::of(visit);
  commands::DbCorrectOptions decision = signed_decision(visit, open);
  decision.answers = visit.value("answers");
  std::string shown = visit.required("id");
  if (visit.value("do") == "merge") {
    decision.merge = shown;
    decision.into = visit.required("into");
    require_person(open, "into", decision.into);
    decision.swap_eyes = visit.has("crossed");
    shown = open.state->labels.find_subject(decision.into)->id;
  } else {
    decision.subject = shown;
    decision.exclude = visit.value("do") == "exclude";
    decision.swap_eyes = visit.value("do") == "swap";
  }
  return Redirect{decision.answers.empty() ? open.to("/database/person", {{"id", shown}})
                                           : open.to("/review", {{"id", decision.answers}}),
                  record(decision)};
}

}  // namespace

Routes browsing_routes() {
  return {{"/database/images", {images_page}},
          {"/database/image", {image_page}, {correct_image}},
          {"/database/person", {person_page}, {correct_person}}};
}

}  // namespace iriseval::workbench
