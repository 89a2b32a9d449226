#include "commands/probe.hpp"

#include "run/plan/shim.hpp"

namespace iriseval::commands {

run::ProbeReport probe(const ProbeOptions& options, const Observer& observer) {
  run::LibraryOptions algorithm = options.algorithm;
  run::choose_shim(algorithm, settings::load(options.settings_files));
  return run::probe_library(algorithm, options.database, observer);
}

Text describe_pass(const run::ProbeReport& report) {
  const hosting::ProbeResult& result = report.result;
  const Text direction = !result.direction ? bilingual("the direction could not be told", "无法判断方向")
                         : *result.direction == ScoreDirection::similarity
                             ? bilingual("similarity (higher is more alike)", "相似度（越大越相似）")
                             : bilingual("distance (lower is more alike)", "距离（越小越相似）");
  Text text = bilingual(
      "It keeps to irisrec.h.\nFeatures: at most {} bytes; {} of {} images extracted.\nScores: {}.\n",
      "接口符合 irisrec.h。\n特征：不超过 {0} 字节；{2} 幅图像中 {1} 幅提取成功。\n比对分数：{3}。\n",
      result.feature_capacity, result.extracted, result.images, direction);
  for (const Note& finding : result.findings) text += bilingual("Finding: {}\n", "提示：{}\n", finding.text);
  return text;
}

bool may_refuse_synthetic_eyes(const run::ProbeReport& report) {
  const hosting::ProbeResult& result = report.result;
  return result.extracted < 2 && (result.verdict == hosting::ProbeVerdict::passed ||
                                  result.verdict == hosting::ProbeVerdict::no_features);
}

}  // namespace iriseval::commands
