#include <algorithm>

#include "base/mapped.hpp"
#include "documents/report/cells.hpp"
#include "documents/report/numbers.hpp"
#include "documents/report/parts.hpp"
#include "documents/report/wording.hpp"

namespace iriseval::report {

namespace say {
constexpr Phrase kDatabaseRules{"Test database", "测试库建库规则"};
constexpr Phrase kDatabasePairs{
    "The database has {} people, {} eyes and {} images. They give {} genuine pairs, counted in both orders; "
    "{} of these join images from two makers' devices.",
    "测试库含 {} 人、{} 只眼、{} 幅图像，按两种顺序计可组成 {} 次真实人比对，其中 {} 次跨采集设备厂商。"};
constexpr Phrase kRule{"Rule", "项目"};
constexpr Phrase kRequirement{"Requirement", "标准要求"};
constexpr Phrase kFound{"Found", "实际情况"};
constexpr Phrase kStatus{"Status", "结论"};
constexpr Phrase kAttestations{"Attested by the lab, not measured", "实验室声明的事项（未经测量）"};

constexpr Phrase kEnvironment{"Test environment", "测试环境"};
constexpr Phrase kKernel{"Kernel", "内核"};
constexpr Phrase kCommand{"Command", "命令"};

constexpr Phrase kProcedure{"Test procedure", "测试流程"};
constexpr Phrase kSubmission{"The library", "接口提交方式"};
constexpr Phrase kLibraryPlatform{"Built for", "目标平台"};
constexpr Phrase kLibraryFolder{"Files in its folder", "所在文件夹的文件"};
constexpr Phrase kFilesInAll{"{} ({} in all)", "{} 个，共 {}"};
constexpr Phrase kFolderDigest{
    "The algorithm's SHA-256 on the first page covers all files in that folder, models included. It is the "
    "digest of the lines that sha256sum prints for them, so it differs from the library file's own.",
    "首页的算法 SHA-256 涵盖该文件夹下的全部文件（含模型），是对 sha256sum 为这些文件输出的各行再取的杂凑值，"
    "因此不同于动态链接库文件本身的杂凑值。"};
constexpr Phrase kIsolation{"Isolation", "隔离措施"};
constexpr Phrase kSandboxed{"Sandbox, with no view of the database or the labels",
                            "在沙箱中运行，无法读取测试库和标注"};
constexpr Phrase kUnsandboxed{"A process of its own, without a sandbox", "在独立进程中运行，未使用沙箱"};
constexpr Phrase kWithNetwork{"network allowed", "允许访问网络"};
constexpr Phrase kWithoutNetwork{"no network", "不能访问网络"};
constexpr Phrase kWithPath{"may read {}", "允许读取 {}"};
constexpr Phrase kVariables{"Environment variables", "指定的环境变量"};
constexpr Phrase kPeakThreads{"Most threads at once", "线程数峰值"};
constexpr Phrase kInOneProcess{"{} in one process", "单个进程 {} 个"};
constexpr Phrase kRetimed{"Batches timed again", "重新计时的批次"};
constexpr Phrase kRetimedCounts{
    "{} of enrolment and {} of comparison, after a disturbance from outside the library",
    "注册 {} 批，比对 {} 批（均因算法库以外的干扰）"};
constexpr Phrase kControl{"Control", "对照试验"};
constexpr Phrase kNoControl{
    "This run had no control. Nothing was done to find out whether the library used what it had seen in "
    "earlier calls.",
    "本次检测未作对照试验，未核查算法库是否利用了此前调用的信息。"};
constexpr Phrase kFile{"File", "文件"};
constexpr Phrase kSize{"Size", "大小"};
constexpr Phrase kExtraction{"Feature extraction", "虹膜特征提取"};
constexpr Phrase kExtractionCalls{
    "After IR_Alg_Init and IR_Alg_GetFeatureLength, each image went through IR_Alg_EyeDetection, "
    "IR_Alg_Processing and IR_Alg_ExtractFeature; IR_Alg_Free came last. Each image has a feature file as in "
    "Table 1. The library saw the images in a random order, without names or labels.",
    "调用 IR_Alg_Init 和 IR_Alg_GetFeatureLength 后，对每幅图像依次调用 "
    "IR_Alg_EyeDetection、IR_Alg_Processing 和 "
    "IR_Alg_ExtractFeature，最后调用 "
    "IR_Alg_Free。每幅图像按表1的结构保存一个特征文件。图像以随机顺序送入，不附文件名和标注。"};
constexpr Phrase kComparing{"Feature comparison", "虹膜特征比对"};
constexpr Phrase kComparingCalls{
    "Between IR_Alg_Init and IR_Alg_Free, IR_Alg_IrisVerifyF compared each extracted feature with every "
    "other, in both orders. Every score is kept.",
    "在 IR_Alg_Init 与 IR_Alg_Free 之间，调用 IR_Alg_IrisVerifyF "
    "将每个提取成功的特征与其余所有特征按两种顺序比对，并保存全部比对分数。"};
constexpr Phrase kSimilarities{
    "Scores are similarities: a pair is accepted when its score is at least the threshold.",
    "比对分数为相似度：分数不小于阈值即判为同一虹膜。"};
constexpr Phrase kDistances{
    "Scores are distances: a pair is accepted when its score is at most the threshold.",
    "比对分数为距离：分数不大于阈值即判为同一虹膜。"};
constexpr Phrase kReadings{"How the standard was read where it is silent", "标准未明确之处的处理"};
constexpr Phrase kTheScores{"The scores", "比对分数"};
}  // namespace say

namespace {

std::string subclause_of(std::string_view rule) {
  if (rule == "makers" || rule == "devices") return "5.1";
  constexpr std::array kAboutPeople{"subjects", "sex", "age", "ethnicity", "tinted_eyewear", "clear_eyewear"};
  return std::ranges::find(kAboutPeople, rule) != kAboutPeople.end() ? "5.2" : "5.3";
}

void add_database(Document& document, const results::DatabaseCheck& database,
                  const results::Results& results) {
  document.add(Heading{Level::part, say::kDatabaseRules(), say::kNumberedClause(5)});
  document.add(Paragraph{say::kDatabasePairs(grouped(database.subjects), grouped(database.eyes),
                                             grouped(database.images), grouped(database.genuine_pairs),
                                             grouped(database.cross_maker_genuine_pairs))});
  Table rules{.head = {say::kClause(), say::kRule(), say::kRequirement(), say::kFound(), say::kStatus()},
              .name = "table.database"};
  std::vector<results::RuleCheck> worst_first = database.rules;
  std::ranges::stable_sort(worst_first, {}, [](const results::RuleCheck& rule) {
    return rule.met() ? 2 : rule.status == results::CheckStatus::unknown ? 1 : 0;
  });
  for (const results::RuleCheck& rule : worst_first) {
    rules.rows.push_back({{subclause_of(rule.id), Style::number},
                          rule.name,
                          rule.required,
                          rule.measured,
                          status_cell(rule.status)});
  }
  document.add(std::move(rules));
  if (results.run)
    document.add(Facts{{{{say::kDatabaseDigest(), {results.run->database_sha256, Style::code}}}}});
  if (!results.attestations.empty()) {
    document.add(Heading{Level::section, say::kAttestations()});
    document.add(list_of(results.attestations, "list.attestations"));
  }
}

void add_environment(Document& document, const results::RunRecord& run) {
  document.add(Heading{Level::part, say::kEnvironment(), say::kNumberedClause(6)});
  Table checks{.head = {say::kClause(), say::kRequirement(), say::kFound(), say::kStatus()},
               .name = "table.platform"};
  for (const results::PlatformCheck& check : run.timing.platform) {
    checks.rows.push_back({{std::string(check.id == "system" ? "6.2" : "6.1"), Style::number},
                           check.requirement,
                           check.measured,
                           status_cell(check.status)});
  }
  document.add(std::move(checks));
  Facts facts{
      {{{say::kKernel(), run.timing.machine.kernel}}, {{say::kCommand(), {run.command, Style::code}}}},
      "table.execution"};
  const Text variables = joined(mapped(run.sandbox.environment, verbatim), kNewLine);
  if (variables != Text{}) facts.rows.push_back({{say::kVariables(), {variables, Style::code}}});
  if (const auto threads = run.algorithm.peak_threads)
    facts.rows.push_back({{say::kPeakThreads(), say::kInOneProcess(*threads)}});
  const std::uint64_t enrol = run.timing.enrol.retimed_batches;
  const std::uint64_t compare = run.timing.compare.retimed_batches;
  if (enrol + compare > 0)
    facts.rows.push_back({{say::kRetimed(), say::kRetimedCounts(grouped(enrol), grouped(compare))}});
  document.add(std::move(facts));
}

Text isolation_of(const results::Sandbox& sandbox) {
  if (!sandbox.enabled) return say::kUnsandboxed();
  Text text =
      joined(say::kSandboxed(), kSemicolon, sandbox.network ? say::kWithNetwork() : say::kWithoutNetwork());
  for (const std::string& path : sandbox.allowed_paths) text = joined(text, kSemicolon, say::kWithPath(path));
  return text;
}

void add_library(Document& document, const results::RunRecord& run) {
  const results::AlgorithmRecord& algorithm = run.algorithm;
  document.add(Heading{Level::section, say::kSubmission(), verbatim("7.1")});
  Table files{.head = {say::kFile(), say::kSize(), verbatim("SHA-256")}, .name = "table.files"};
  const auto add_file = [&](const results::FileIdentity& file) {
    files.rows.push_back({file.name, {byte_size(file.bytes), Style::number}, {file.sha256, Style::code}});
  };
  add_file(algorithm.library);
  for (const auto& file : algorithm.loaded_libraries) {
    if (file.name != algorithm.library.name) add_file(file);
  }
  document.add(std::move(files));
  std::uint64_t bytes = 0;
  for (const auto& file : algorithm.files) bytes += file.bytes;
  document.add(
      Facts{{{{say::kLibraryPlatform(), algorithm.platform},
              {say::kLibraryFolder(), say::kFilesInAll(grouped(algorithm.files.size()), byte_size(bytes))}},
             {{say::kIsolation(), isolation_of(run.sandbox)}}},
            "table.library"});
  document.add(SmallPrint{say::kFolderDigest()});
}

}  // namespace

void add_conditions(Document& document, const results::Results& results) {
  const bool distances = results.accuracy.direction == ScoreDirection::distance;
  const Text direction =
      joined(distances ? say::kDistances() : say::kSimilarities(), kNextSentence, results.direction_reason);
  if (results.database) add_database(document, *results.database, results);
  if (results.run) {
    add_environment(document, *results.run);
    document.add(Heading{Level::part, say::kProcedure(), say::kNumberedClause(7)});
    add_library(document, *results.run);
    document.add(Heading{Level::section, say::kExtraction(), verbatim("7.2")});
    document.add(Paragraph{say::kExtractionCalls()});
    document.add(Heading{Level::section, say::kComparing(), verbatim("7.3")});
    document.add(Paragraph{say::kComparingCalls()});
  } else {
    document.add(Heading{Level::part, say::kTheScores()});
  }
  document.add(Paragraph{direction});
  if (const auto& run = results.run) {
    document.add(Heading{Level::section, say::kControl()});
    document.add(Paragraph{run->control ? run->control->statement : say::kNoControl()});
  }
  if (!results.readings.empty()) {
    document.add(Heading{Level::section, say::kReadings()});
    document.add(list_of(results.readings, "list.readings"));
  }
}

}  // namespace iriseval::report
