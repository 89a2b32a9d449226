#include "commands/verification/published.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "commands/scores.hpp"
#include "documents/paper/files.hpp"
#include "documents/report/document.hpp"
#include "documents/report/publish.hpp"
#include "documents/report/revision.hpp"
#include "results/det_table.hpp"
#include "run/measure/conclude.hpp"
#include "scores/files/kept_inputs.hpp"

namespace iriseval::commands {
namespace {

using nlohmann::json;

json json_of(const results::Results& results) { return json::parse(results::to_json_text(results)); }

json published_in(const fs::path& folder) {
  const fs::path file = folder / "results.json";
  json published = json::parse(read_file(file), nullptr, /*allow_exceptions=*/false);
  if (!published.is_object()) throw InputError(file.string(), bilingual("is not JSON", "不是 JSON 文件"));
  return published;
}

fs::path report_file(const fs::path& folder, Language language, std::string_view extension) {
  return folder / report::file_name("report", language, extension);
}

struct Difference {
  std::string pointer;
  bool is_new_key = false;  // the published object lacks it
};

// A mean or an interval may differ in its last digits on another kind of processor. Counts cannot.
std::vector<Difference> differences(const json& published, const json& expected, double tolerance) {
  std::vector<Difference> found;
  for (const json& change : json::diff(published, expected)) {
    const json::json_pointer pointer(change["path"].get<std::string>());
    if (change["op"] == "replace" && change["value"].is_number_float() &&
        published.at(pointer).is_number_float()) {
      const double now = change["value"];
      if (std::abs(published.at(pointer).get<double>() - now) <= tolerance * std::abs(now)) continue;
    }
    // Publishing numbers the revisions. The pages are held against the paperwork.
    if (pointer.to_string().starts_with("/paperwork")) continue;
    found.push_back(
        {pointer.to_string(), change["op"] == "add" && published.at(pointer.parent_pointer()).is_object()});
  }
  return found;
}

void check_figures(Verification& verification, const fs::path& folder, const results::Accuracy& accuracy,
                   const std::vector<Difference>& wrong) {
  std::vector<Text> problems;
  problems.reserve(wrong.size());
  for (const Difference& difference : wrong) {
    problems.push_back(bilingual("{}: {} does not follow from the run's records", "{}：{} 与原始记录不符",
                                 (folder / "results.json").string(), difference.pointer));
  }
  if (const fs::path table = folder / "det.csv"; results::read_det_table(table, accuracy) != accuracy.det)
    problems.push_back(
        bilingual("{} does not follow from the stored scores", "{} 与所存分数不符", table.string()));
  verification.add(bilingual("results.json and det.csv, recomputed from the scores",
                             "results.json 和 det.csv（已由分数重新计算）"),
                   problems);
}

// `is_right` gives none for a PDF that it cannot read.
void check_pdfs(Verification& verification, const fs::path& folder, const auto& is_right) {
  for (const Language language : report::kAllLanguages) {
    const fs::path pdf = report_file(folder, language, "pdf");
    if (!fs::exists(pdf)) continue;
    const std::optional<bool> right = is_right(pdf, language);
    if (!right) {
      verification.skipped.push_back(
          bilingual("{}: to read a PDF of iriseval 0.1.1: sudo apt install poppler-utils",
                    "{}：读取 iriseval 0.1.1 生成的 PDF 须先安装：sudo apt install poppler-utils",
                    pdf.filename().string()));
    } else if (*right) {
      verification.passed.push_back(verbatim(pdf.filename()));
    } else {
      verification.failed.push_back(bilingual(
          "{} is not the PDF of this report; move it away, or make it anew with `iriseval report --pdf`",
          "{} 不是本报告的 PDF；请将其移走，或用 `iriseval report --pdf` 重新生成", pdf.string()));
    }
  }
}

void check_todays(Verification& verification, const fs::path& folder, const json& published,
                  results::Results results) {
  check_figures(verification, folder, results.accuracy, differences(published, json_of(results), 1e-12));

  std::vector<Text> problems;
  results.paperwork = results::read_results(folder).paperwork;
  if (const fs::path list = folder / report::kIssuedList; !results.paperwork.draft && !fs::exists(list))
    verification.failed.push_back(bilingual("{} is missing, though the report says that it was issued",
                                            "报告标为已签发，但缺少 {}", list.string()));
  for (const fs::path& page : report::pages_unlike(results, folder)) {
    problems.push_back(
        bilingual("{} is not what this iriseval makes of the results; `iriseval report` rebuilds it",
                  "{} 与由检测结果生成的内容不一致；可用 `iriseval report` 重新生成", page.string()));
  }
  verification.add(bilingual("the HTML reports and det.svg", "HTML 报告和 det.svg"), problems);
  check_pdfs(verification, folder, [&](const fs::path& pdf, Language language) {
    return paper::is_print_of(pdf, report_file(folder, language, "html"));
  });
}

// The rest is for what 0.1.1 published, which today's code does not give again word for word.

// No later release writes a plan without these.
bool was_begun_by_0_1_1(const run::History& history) {
  return !history.plan->through_shim && history.plan->given_name.empty();
}

// The journal decides this, under the digest, so no edit of the published files makes a later run pass for
// one.
bool was_published_by_0_1_1(const run::FinishedRun& run, const json& published) {
  const auto is_old = [](const run::Session& session) {
    return session.version == "0.1.0" || session.version == "0.1.1";
  };
  return was_begun_by_0_1_1(run.history()) && std::ranges::all_of(run.history().sessions, is_old) &&
         !published.contains("valid");
}

bool has_key(const std::string& pointer, std::initializer_list<std::string_view> keys) {
  return std::ranges::any_of(keys, [&](std::string_view key) {
    return (pointer + '/').find(fmt::format("/{}/", key)) != std::string::npos;
  });
}

bool is_wording(const std::string& pointer) {
  return !pointer.starts_with("/attestations") &&
         has_key(pointer, {"en", "zh", "findings", "readings", "interval_method", "command", "machine_busy"});
}

// 0.1.1 took the variance as the mean square less the squared mean, which loses digits.
bool take_lossy_deviation(results::Comparisons& now, const results::Comparisons& old) {
  if (!now.deviation || !old.deviation || !now.mean) return false;
  const double lost = std::abs(std::pow(*now.deviation, 2) - std::pow(*old.deviation, 2));
  if (lost <= 1e-10 * std::pow(*now.deviation, 2) || lost > 1e-10 * std::pow(*now.mean, 2)) return false;
  now.deviation = old.deviation;
  return true;
}

// Puts back all else that 0.1.1 decided otherwise.
results::Results as_of_0_1_1(results::Results now, const run::FinishedRun& run, const results::Results& old) {
  const settings::Settings& settings = run.settings();
  now.run->digest = run.record_digest();
  now.attestations = settings.attested.notes();
  if (settings.attested.shim && !run.history().plan->is_reference)
    std::erase_if(now.deviations, [](const Note& note) { return note.id == "argument_lists"; });
  const bool genuine_lossy = take_lossy_deviation(now.accuracy.genuine, old.accuracy.genuine);
  if (take_lossy_deviation(now.accuracy.impostor, old.accuracy.impostor) || genuine_lossy)
    now.accuracy.d_prime = old.accuracy.d_prime;
  // Its one bin was wider where all scores are equal.
  if (now.accuracy.distribution.genuine.size() == 1)
    now.accuracy.distribution.edges = old.accuracy.distribution.edges;
  return now;
}

bool was_superseded(const fs::path& pdf) {
  const fs::path folder = pdf.parent_path() / "superseded";
  return fs::is_directory(folder) &&
         std::ranges::any_of(fs::directory_iterator(folder), [&](const auto& revision) {
           const fs::path kept = revision.path() / pdf.filename();
           return fs::exists(kept) && read_file(kept) == read_file(pdf);
         });
}

void check_pages_of_0_1_1(Verification& verification, const run::FinishedRun& run) {
  std::vector<Text> problems;
  for (const Language language : report::kAllLanguages) {
    const fs::path page = report_file(run.folder(), language, "html");
    if (!fs::exists(page) || read_file(page).find(verification.digest) == std::string::npos)
      problems.push_back(
          bilingual("{} does not carry this run's digest", "{} 中没有本次检测的杂凑值", page.string()));
  }
  verification.add(bilingual("the digest in the HTML reports", "HTML 报告中的杂凑值"), problems);
  check_pdfs(verification, run.folder(),
             [&](const fs::path& pdf, Language /*language*/) -> std::optional<bool> {
               if (was_superseded(pdf)) return false;
               std::optional<std::string> text = paper::text_of_pdf(pdf);
               if (!text) return std::nullopt;
               std::erase_if(*text, [](unsigned char sign) { return std::isspace(sign) != 0; });
               return text->find(verification.digest) != std::string::npos;
             });
}

void check_of_0_1_1(Verification& verification, const run::FinishedRun& run, const json& published,
                    unsigned jobs) {
  verification.digest = run.record_digest();
  const results::Results expected = as_of_0_1_1(run::conclude(run, jobs, run::Extent::as_0_1_1).results, run,
                                                results::read_results(run.folder()));
  std::vector<Difference> wrong = differences(published, json_of(expected), 1e-9);
  std::erase_if(wrong, [](const Difference& one) { return one.is_new_key || is_wording(one.pointer); });
  check_figures(verification, run.folder(), expected.accuracy, wrong);
  check_pages_of_0_1_1(verification, run);
  verification.skipped.push_back(
      bilingual("the findings and the rest of the reports' text: iriseval 0.1.1 wrote them, and this version "
                "words them differently",
                "提示及报告的其余文字：由 iriseval 0.1.1 生成，本版本的表述有所不同"));
}

}  // namespace

void check_published(Verification& verification, const run::FinishedRun& run, unsigned jobs) {
  const json published = published_in(run.folder());
  if (was_published_by_0_1_1(run, published)) return check_of_0_1_1(verification, run, published, jobs);
  results::Results results = run::conclude(run, jobs).results;
  verification.digest = results.run->digest;
  check_todays(verification, run.folder(), published, std::move(results));
  if (was_begun_by_0_1_1(run.history())) verification.earlier_digest = run.record_digest();
}

void check_published_scores(Verification& verification, const fs::path& folder, unsigned jobs) {
  const scorefiles::Request request = scorefiles::kept_request(folder);
  verification.add(bilingual("the kept score files", "保存的分数文件"), {});
  const settings::Settings settings = settings::load_kept(folder / "settings.toml");
  results::Results results =
      results_of(read_scores(request, settings, jobs), request.direction, settings, jobs);
  // These name the files as they were given.
  results::Results old = results::read_results(folder);
  results.findings = std::move(old.findings);
  std::ranges::copy_if(old.score_files, std::back_inserter(results.score_files),
                       [&](const auto& file) { return scorefiles::keeps_file(folder, file.sha256); });
  check_todays(verification, folder, published_in(folder), std::move(results));
}

}  // namespace iriseval::commands
