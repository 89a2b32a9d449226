#include <algorithm>

#include "database/corrections/proposals.hpp"
#include "database/manifest/wording.hpp"
#include "documents/report/numbers.hpp"
#include "workbench/databases/gallery.hpp"
#include "workbench/databases/signing.hpp"
#include "workbench/frame/widgets.hpp"
#include "workbench/review/parts.hpp"

namespace iriseval::workbench {
namespace {

using review::Flaw;
using review::FlawedImage;

// In the order of Flaw.
constexpr std::array kFlaws{Phrase{"failed", "Failed to enrol", "注册失败"},
                            Phrase{"copy", "Exact copy", "完全相同的副本"},
                            Phrase{"likely_copy", "Likely a copy", "疑似副本"},
                            Phrase{"blank", "Blank", "空白图像"},
                            Phrase{"no_eye", "No eye found", "未找到眼睛"},
                            Phrase{"refused", "No usable iris", "虹膜不可用"},
                            Phrase{"poor", "Poor, and matches nothing", "质量较差，与任何图像都不匹配"},
                            Phrase{"unreadable", "Cannot be read", "无法读取"}};

struct ListedImage {
  ImageId image;
  const FlawedImage* flawed;
};

std::vector<ListedImage> flawed_images_for(const Visit& visit, const Review& review) {
  const database::Manifest& manifest = review.open.state->relabelled;
  const std::string kind = visit.value("kind"), words = visit.value("words");
  std::vector<ListedImage> found;
  for (const FlawedImage& one : review.findings->images) {
    const auto image = review.open.state->labels.find_image(one.path);
    if (image && (kind.empty() || kind == kFlaws[index_of(one.flaw)].id) &&
        commands::mentions({one.path, manifest.subject_of(manifest.image(*image)).id, one.original,
                            one.cause.en, one.cause.zh},
                           words))
      found.push_back({*image, &one});
  }
  return found;
}

Html tick_of(const Visit& visit, const std::string& name, const std::string& value, const Text& label) {
  const bool ticked = std::ranges::count(visit.values(name), value) > 0;
  return html(R"(<label class="tick"><input type="checkbox" name="{}" value="{}"{}> {}</label>)", name, value,
              ticked ? " checked" : "", label);
}

Response flawed_images_page(const Visit& visit) {
  const Review review(OpenDatabase::of(visit));
  const OpenDatabase& open = review.open;
  std::vector<Choice> kinds{{"", bilingual("All kinds", "全部类别")}};
  for (std::size_t flaw = 0; flaw < kFlaws.size(); ++flaw) {
    if (const auto count =
            std::ranges::count(review.findings->images, static_cast<Flaw>(flaw), &FlawedImage::flaw);
        count > 0)
      kinds.push_back(
          {std::string(kFlaws[flaw].id), bilingual("{} ({})", "{}（{}）", kFlaws[flaw](), grouped(count))});
  }
  Form form(visit);
  Html search = form.text({.name = "words",
                           .label = bilingual("Person, path or cause", "采集对象、路径或原因"),
                           .value = visit.value("words")});
  search +=
      form.select({.name = "kind", .label = bilingual("Kind", "类别"), .value = visit.value("kind")}, kinds);

  const std::vector<ListedImage> found = flawed_images_for(visit, review);
  const Pager pager(visit, "/review/images", found.size(), kImagesAPage);
  Html cards;
  for (const auto& [image, flawed] : pager.of(found)) {
    const Text name = kFlaws[index_of(flawed->flaw)]();
    cards += image_card(open, image,
                        html(R"(<small class="remedy">{}</small>)",
                             !flawed->original.empty()
                                 ? link({name, open.to("/review/pairs", {{"first", flawed->path},
                                                                         {"second", flawed->original}})})
                             : flawed->cause == Text() ? Html(name)
                                                       : Html(flawed->cause)) +
                            (open.state->labels.is_excluded(image)
                                 ? Html()
                                 : tick_of(visit, "image", flawed->path, bilingual("Exclude", "剔除"))));
  }
  Html buttons = decide_button("ticked", bilingual("Exclude the ticked", "剔除勾选的图像"), Look::danger);
  if (visit.value("kind") == "copy" || visit.value("kind") == "blank")
    buttons += decide_button("all", bilingual("Exclude all {}", "剔除全部 {} 幅", grouped(found.size())),
                             Look::danger);
  const Text advice =
      bilingual("Exclude copies, and images that show no eye. A hard image is part of the test.",
                "副本和没有眼睛的图像应予剔除；难以识别的图像也是检测的一部分，应予保留。") +
      (open.is_run ? bilingual(" After an exclusion, this run's report also gives the figures from before.",
                               "剔除后，本次检测的报告将同时给出剔除前的结果。")
                   : Text());
  Html body = section(database::image_count(found.size()),
                      html("<small>{}</small>", advice) + gallery(cards) + pager.links(), pager.links());
  if (!found.empty())
    body += signing_bar(
        form, open, buttons,
        {bilingual("An exact copy.", "完全相同的副本。"), bilingual("It shows no eye.", "图像中没有眼睛。")});
  return review.page("/review/images", search_form(open, "/review/images", search) + form.around(body));
}

Response exclude_flawed(const Visit& visit) {
  const Review review(OpenDatabase::of(visit));
  commands::DbCorrectOptions decision = signed_decision(visit, review.open);
  decision.exclude = true;
  const std::vector<std::string> ticked = visit.values("image");
  for (const auto& [image, flawed] : flawed_images_for(visit, review)) {
    // One of a set of copies stays.
    const auto original = review.open.state->labels.find_image(flawed->original);
    const bool is_spare = !original || !review.open.state->labels.is_excluded(*original);
    if ((visit.value("do") == "all" && is_spare) || std::ranges::count(ticked, flawed->path) > 0)
      decision.images.push_back(flawed->path);
  }
  if (decision.images.empty())
    throw InputError(bilingual("Tick the images to exclude.", "请勾选要剔除的图像。"));
  return Redirect{visit.here(), record(decision)};
}

Html pairs_table(const Review& review, const Text& title, const std::vector<review::NamedPair>& pairs) {
  const auto label = [&](const std::string& path) {
    const auto image = review.open.state->labels.find_image(path);
    return image ? label_of(review.open.state->relabelled, *image) : verbatim(path);
  };
  std::vector<std::vector<Html>> rows;
  rows.reserve(pairs.size());
  for (const auto& [first, second, score] : pairs) {
    rows.push_back({link({verbatim(report::score_text(score)),
                          review.open.to("/review/pairs", {{"first", first}, {"second", second}})}),
                    label(first), label(second)});
  }
  return section(title, table({bilingual("Score", "比对分数"), bilingual("One image", "图像一"),
                               bilingual("The other", "图像二")},
                              rows));
}

Response pairs_page(const Visit& visit) {
  const Review review(OpenDatabase::of(visit));
  const review::StoredFindings& findings = *review.findings;
  std::vector<review::NamedPair> all = findings.strongest_impostors;
  all.insert(all.end(), findings.weakest_genuine.begin(), findings.weakest_genuine.end());
  std::string first = visit.value("first"), second = visit.value("second");
  if (first.empty() && !all.empty())
    std::tie(first, second) = std::tie(all.front().first, all.front().second);
  Html shown;
  if (!first.empty()) {
    const auto pair = std::ranges::find_if(
        all, [&](const review::NamedPair& one) { return one.first == first && one.second == second; });
    const std::array viewed{Viewed{image_named(review.open, first)},
                            Viewed{image_named(review.open, second)}};
    shown = html(R"(<div class="card">{}{}</div>)", viewer(review.open, viewed),
                 pair == all.end() ? Html() : score_scale(review.distribution(), pair->score));
  }
  return review.page(
      "/review/pairs",
      shown + html(R"(<div class="halves">{}{}</div>)",
                   pairs_table(review, bilingual("Strongest impostor scores", "最相似的冒充者比对"),
                               findings.strongest_impostors),
                   pairs_table(review, bilingual("Weakest genuine scores", "最不相似的真实人比对"),
                               findings.weakest_genuine)));
}

// A spreadsheet may have saved the time in another form.
std::string day_and_minute(const std::string& time) {
  return time.size() > 16 && time[10] == 'T' ? time.substr(0, 10) + ' ' + time.substr(11, 5) : time;
}

Response decisions_page(const Visit& visit) {
  constexpr std::size_t kDecisionsAPage = 50;
  const Review review(OpenDatabase::of(visit));
  const commands::DatabaseState& state = *review.open.state;
  if (state.decisions.empty())
    return review.page("/review/decisions", banner(Tone::plain, bilingual("This database has no corrections.",
                                                                          "该测试库没有更正记录。")));
  const std::string words = visit.value("words");
  database::Corrections found;
  std::copy_if(state.decisions.rbegin(), state.decisions.rend(), std::back_inserter(found),
               [&](const database::Correction& one) {
                 return commands::mentions({one.image, one.subject, one.new_subject, one.by, one.why}, words);
               });
  const Pager pager(visit, "/review/decisions", found.size(), kDecisionsAPage);
  std::vector<std::vector<Html>> rows;
  for (const database::Correction& one : pager.of(found)) {
    const bool holds =
        std::ranges::binary_search(state.in_force, one.number, {}, &database::Correction::number);
    rows.push_back({one.number, html(R"({}<small>{}</small>)", one.what(), database::reason_for(one)),
                    html(R"({}<small class="number">{}</small>)", one.by, day_and_minute(one.when)),
                    holds ? tick_of(visit, "undo", std::to_string(one.number), bilingual("Undo", "撤销"))
                    : one.action == database::Action::undo
                        ? Html()
                        : badge(Tone::plain, bilingual("undone", "已撤销"))});
  }
  Form form(visit);
  const Html search =
      form.text({.name = "words",
                 .label = bilingual("Person, path, name or reason", "采集对象、路径、更正人或理由"),
                 .value = words});
  Html body =
      section(bilingual("They hold for every run on this database", "更正适用于该测试库上的每一次检测"),
              html(R"(<div class="history">{}</div>)", table({bilingual("No.", "序号"),
                                                              bilingual("What and why", "内容及理由"),
                                                              bilingual("By", "更正人"),
                                                              {}},
                                                             rows)) +
                  pager.links());
  body += signing_bar(form, review.open, submit(bilingual("Undo the ticked", "撤销勾选的更正"), Look::plain));
  return review.page("/review/decisions",
                     search_form(review.open, "/review/decisions", search) + form.around(body));
}

Response undo_decisions(const Visit& visit) {
  return Redirect{visit.here(), record(signed_undo(visit, OpenDatabase::of(visit)))};
}

}  // namespace

Routes list_routes() {
  return {{"/review/images", {flawed_images_page}, {exclude_flawed}},
          {"/review/pairs", {pairs_page}},
          {"/review/decisions", {decisions_page}, {undo_decisions}}};
}

}  // namespace iriseval::workbench
