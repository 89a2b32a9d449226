#include <algorithm>

#include "database/corrections/proposals.hpp"
#include "documents/review/page.hpp"
#include "workbench/databases/gallery.hpp"
#include "workbench/databases/signing.hpp"
#include "workbench/frame/widgets.hpp"
#include "workbench/review/parts.hpp"

namespace iriseval::workbench {
namespace {

using commands::Standing;
using review::NamedSuspicion;

constexpr std::size_t kSuspicionsAPage = 25;
constexpr Phrase kEffect{"Effect on the figures", "对结果的影响"};

Html standing_badge(Standing standing) {
  return standing == Standing::open       ? badge(Tone::doubtful, bilingual("open", "待处理"))
         : standing == Standing::accepted ? badge(Tone::good, bilingual("corrected", "已更正"))
         : standing == Standing::dismissed
             ? badge(Tone::plain, bilingual("dismissed", "已排除"))
             : badge(Tone::plain, bilingual("settled by other decisions", "已由其他更正解决"));
}

std::optional<std::size_t> place_of_suspicion(const Review& review, const std::string& id) {
  const auto& all = review.findings->suspicions;
  const auto found = std::ranges::find(all, id, &NamedSuspicion::id);
  return found == all.end() ? std::nullopt : std::optional<std::size_t>(found - all.begin());
}

// From `start` on, and round again.
std::optional<std::size_t> first_open(const Review& review, std::size_t start) {
  for (std::size_t step = 0; step < review.answers.size(); ++step) {
    const std::size_t at = (start + step) % review.answers.size();
    if (review.answers[at].standing == Standing::open) return at;
  }
  return std::nullopt;
}

std::string address_of(const Review& review, std::size_t at) {
  return review.open.to("/review", {{"id", review.findings->suspicions[at].id}});
}

Html keyed_link(const Link& to, const std::string& key, bool current = false) {
  return html(R"(<a class="button" href="{}" data-key="{}"{}>{} <kbd>{}</kbd></a>)", to.to, key,
              current ? html(R"( aria-current="true")") : Html(), to.label, key);
}

Html pictures_of(const Review& review, const NamedSuspicion& suspicion, std::size_t pair) {
  const std::vector<std::string> paths =
      suspicion.evidence.empty()
          ? std::vector(suspicion.images.begin(),
                        suspicion.images.begin() + std::min<std::size_t>(2, suspicion.images.size()))
          : std::vector{suspicion.evidence[pair].first, suspicion.evidence[pair].second};
  std::vector<Viewed> viewed;
  for (const std::string& path : paths) {
    if (const auto image = review.open.state->labels.find_image(path))
      viewed.push_back({*image, std::ranges::count(suspicion.images, path) > 0});
  }
  std::ranges::stable_partition(viewed, &Viewed::doubted);
  return viewer(review.open, viewed, suspicion.id);
}

// The pairs show only a few of them.
Html images_in_doubt(const Review& review, const NamedSuspicion& suspicion) {
  if (suspicion.images.size() < 2) return {};
  Html cards;
  for (const std::string& path : review::first<std::string>(suspicion.images, kImagesAPage)) {
    if (const auto image = review.open.state->labels.find_image(path))
      cards += image_card(review.open, *image);
  }
  return section(bilingual("Images in doubt ({})", "存疑的图像（{} 幅）", grouped(suspicion.images.size())),
                 gallery(cards));
}

Html proposals_of(Form& form, const Review& review, const NamedSuspicion& suspicion) {
  std::vector<Choice> choices;
  std::vector<std::string> all;
  for (const database::Correction& one : suspicion.proposals)
    choices.push_back({all.emplace_back(one.what().en), one.what()});
  const database::Correction& first = suspicion.proposals.front();
  const std::string otherwise =
      first.action == database::Action::merge
          ? review.open.to("/database/person", {{"id", first.subject}, {"answers", suspicion.id}})
          : review.open.to("/database/image", {{"path", first.image}, {"answers", suspicion.id}});
  return html(
      R"(<div class="proposals">{}{}</div>)",
      form.ticks({.name = "change", .label = bilingual("To accept means:", "采纳后将：")}, choices, all),
      link({bilingual("See the person, or correct otherwise", "查看该采集对象，或另作更正"), otherwise}));
}

Html decisions_on(const commands::Answer& answer) {
  if (answer.decisions.empty()) return {};
  std::vector<Html> lines;
  lines.reserve(answer.decisions.size());
  for (const database::Correction& one : answer.decisions)
    lines.push_back(html(R"({} <span class="muted">{}</span>{})", one.what(),
                         bilingual("{}: {}", "{}：{}", one.by, database::reason_for(one)),
                         hidden("undo", std::to_string(one.number))));
  return html(R"(<div class="proposals">{}</div>)", list(lines));
}

Html suspicion_form(const Visit& visit, const Review& review, std::size_t at) {
  const OpenDatabase& open = review.open;
  const NamedSuspicion& suspicion = review.findings->suspicions[at];
  const commands::Answer& answer = review.answers[at];
  const bool is_open = answer.standing == Standing::open;
  const std::size_t count = review.answers.size();
  const std::size_t pair = std::min<std::size_t>(visit.whole_number("pair", 1).value_or(1),
                                                 std::max<std::size_t>(suspicion.evidence.size(), 1)) -
                           1;

  Html others;
  for (std::size_t other = 0; other < suspicion.evidence.size() && suspicion.evidence.size() > 1; ++other) {
    const std::string number = std::to_string(other + 1);
    others += keyed_link(
        {bilingual("Pair", "图像对"), open.to("/review", {{"id", suspicion.id}, {"pair", number}})}, number,
        other == pair);
  }
  const Html steps =
      count == 1
          ? Html()
          : keyed_link({bilingual("Previous", "上一处"), address_of(review, (at + count - 1) % count)}, "p") +
                keyed_link({bilingual("Next", "下一处"), address_of(review, (at + 1) % count)}, "n");
  Form form(visit, address_of(review, at));
  const Html changes = is_open ? proposals_of(form, review, suspicion) : decisions_on(answer);
  Html body =
      section(bilingual("{} of {}: {}", "第 {}/{} 处：{}", at + 1, count, review::title_of(suspicion.cause)),
              paragraph(suspicion.explanation) + changes + pictures_of(review, suspicion, pair),
              standing_badge(answer.standing) + steps);

  const Html score =
      suspicion.evidence.empty()
          ? Html()
          : section(bilingual("Score", "比对分数"),
                    score_scale(review.distribution(), suspicion.evidence[pair].score), others);
  body += html(R"(<div class="halves">{}{}</div>)", score,
               section(kEffect(), figures_table(review, is_open ? &suspicion : nullptr)));
  body += images_in_doubt(review, suspicion);
  if (is_open) {
    body +=
        signing_bar(form, open,
                    decide_button("accept", bilingual("Accept", "采纳"), Look::primary, "a") +
                        decide_button("dismiss", bilingual("Dismiss", "排除疑点"), Look::plain, "d"),
                    {bilingual("The textures are the same.", "虹膜纹理一致。"),
                     bilingual("The textures differ.", "虹膜纹理不同。"),
                     bilingual("The image is poor, but its label is right.", "图像质量较差，但标注无误。"),
                     bilingual("The capture records confirm it.", "已核对采集记录。")});
  } else if (!answer.decisions.empty()) {
    body += signing_bar(form, open, decide_button("undo", bilingual("Undo", "撤销"), Look::plain, "u"));
  }
  return form.around(body);
}

Html all_suspicions(const Visit& visit, const Review& review, std::size_t current) {
  const Pager pager(visit, "/review", review.answers.size(), kSuspicionsAPage, current);
  std::vector<std::vector<Html>> rows;
  for (std::size_t at = pager.first(); at < pager.end(); ++at) {
    const NamedSuspicion& suspicion = review.findings->suspicions[at];
    rows.push_back({at == current ? html("<b>{}</b>", at + 1) : Html(at + 1),
                    standing_badge(review.answers[at].standing),
                    link({suspicion.explanation, address_of(review, at)})});
  }
  Html rest;
  if (review.open_count() > 1) {
    Form form(visit, review.open.to("/review/dismiss"));
    rest = folded(
        bilingual("Dismiss all open suspicions", "排除全部待处理的疑点"),
        form.around(
            paragraph(bilingual("A poor library raises many. Do this only after looking at the pictures.",
                                "性能较差的算法库会引出大量疑点。请先查看图像，再一并排除。")) +
            hidden("count", std::to_string(review.open_count())) +
            signing_bar(
                form, review.open,
                submit(bilingual("Dismiss all {}", "排除全部 {} 处", review.open_count()), Look::danger))),
        visit.request.path == "/review/dismiss");
  }
  return section(bilingual("All suspicions", "全部疑点"),
                 table({bilingual("No.", "序号"), bilingual("State", "状态"), bilingual("Suspicion", "疑点")},
                       rows) +
                     pager.links()) +
         rest;
}

}  // namespace

Response suspicion_page(const Visit& visit) {
  const Review review(OpenDatabase::of(visit));
  if (review.answers.empty()) {
    return review.page(
        "/review",
        banner(Tone::good, bilingual("The scores point to no label error.", "比对分数未显示标注错误。")) +
            (review.is_made ? section(kEffect(), figures_table(review, nullptr)) : Html()));
  }
  const std::size_t at =
      place_of_suspicion(review, visit.value("id")).value_or(first_open(review, 0).value_or(0));
  return review.page("/review", suspicion_form(visit, review, at) + all_suspicions(visit, review, at));
}

Response decide_suspicion(const Visit& visit) {
  const Review review(OpenDatabase::of(visit));
  const auto at = place_of_suspicion(review, visit.value("id"));
  if (!at)
    throw InputError(
        bilingual("Nothing was recorded: the list was made anew meanwhile, and no longer has that suspicion.",
                  "未予记录：疑点列表已重新生成，其中已没有该疑点。"));
  const std::string deed = visit.value("do");
  if (deed == "undo") return Redirect{address_of(review, *at), record(signed_undo(visit, review.open))};
  if (deed != "accept" && deed != "dismiss")
    throw InputError(bilingual("Choose Accept or Dismiss.", "请选择“采纳”或“排除疑点”。"));
  commands::DbCorrectOptions decision =
      signed_decision(visit, review.open, /*needs_reason=*/deed == "dismiss");
  decision.dismiss = deed == "dismiss";
  const std::vector<std::string> ticked = visit.values("change");
  std::ranges::copy_if(review.findings->suspicions[*at].proposals, std::back_inserter(decision.proposals),
                       [&](const database::Correction& one) {
                         return decision.dismiss || std::ranges::count(ticked, one.what().en) > 0;
                       });
  if (decision.proposals.empty())
    throw InputError("change", bilingual("Tick what is to change, or dismiss the suspicion.",
                                         "请勾选要作的更正，或排除该疑点。"));
  const Text recorded = record(decision);
  const Review after(OpenDatabase::of(visit));
  const auto next = first_open(after, *at);
  return Redirect{next ? address_of(after, *next) : address_of(review, *at), recorded};
}

}  // namespace iriseval::workbench
