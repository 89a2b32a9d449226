#include "settings/schema.hpp"

#include <algorithm>

namespace iriseval::settings {
namespace {

constexpr std::size_t kMostMarks = 4;

void read_texts(Section& section, std::string_view name, results::Paperwork& paperwork) {
  for (const auto& field : results::kPaperworkFields) {
    if (field.section == name) paperwork.*field.text = section.text(field.key);
  }
}

void read_lab(Section& section, results::Paperwork& paperwork) {
  paperwork.logo = section.file_name("logo");
  paperwork.marks = section.file_names("marks");
  if (paperwork.marks.size() > kMostMarks)
    section.complain(bilingual("has more than {} marks", "的 marks 不得多于 {} 个", kMostMarks));
  paperwork.statements = section.texts("statements");
  section.list_of_sections("equipment", [&](Section& item) {
    paperwork.equipment.push_back({item.text("name"), item.text("model"), item.text("number")});
  });
}

void read_paperwork(Section& file, results::Paperwork& paperwork) {
  for (const std::string_view name : {"lab", "client", "item", "database", "report"}) {
    file.section(name, [&](Section& section) {
      read_texts(section, name, paperwork);
      if (name == "lab") read_lab(section, paperwork);
      if (name == "report") paperwork.revision = section.whole_number("revision", 9999).value_or(0);
    });
  }
}

void read_codes(Section& section, Codes& codes) {
  codes.algorithm_version = section.whole_number("algorithm_version", 255).value_or(Codes::kUnknown);
  codes.owner = section.whole_number("owner", 255).value_or(Codes::kUnknown);
  section.section("devices", [&](Section& devices) {
    for (const std::string_view device : devices.keys()) {
      if (const auto code = devices.whole_number(device, 255)) codes.devices[std::string(device)] = *code;
    }
  });
}

// An item's far_percent, which goes with the key `other`.
double read_far(Section& section, std::string_view other) {
  // The FARs at which a report gives the FRR.
  constexpr std::array kTargets{1e-2, 1e-3, 1e-4, 1e-5, 1e-6, 1e-7, 1e-8, 1e-9, 1e-10, 1e-11, 1e-12};
  const std::optional<double> far = section.percentage("far_percent");
  if (!section.has("far_percent") || !section.has(other)) {
    section.complain(bilingual("needs both far_percent and {}", "须同时填写 far_percent 和 {}", other));
  } else if (far && std::ranges::find(kTargets, *far) == kTargets.end()) {
    section.complain(
        bilingual("needs a far_percent of 1, 0.1, 0.01, ...", "的 far_percent 须为 1、0.1、0.01……"));
  }
  return far.value_or(0);
}

void read_ranking(Section& section, results::RankingRule& rule) {
  const auto weigh = [&](Section& table, std::string_view key, std::string_view measure,
                         std::optional<double> far) {
    const std::optional<double> weight = table.positive(key);
    if (weight > 1e9) table.complain(bilingual("has a weight above 1000000000", "的权重超过 1000000000"));
    if (weight) rule.weights.push_back({std::string(measure), far, *weight});
  };
  for (const std::string_view measure : {"fte", "eer"}) weigh(section, measure, measure, {});
  for (const std::string_view measure : {"frr_at_far", "generalised_frr_at_far"})
    section.list_of_sections(
        measure, [&](Section& item) { weigh(item, "weight", measure, read_far(item, "weight")); });
  for (const std::string_view measure : {"enrol_ms", "compare_us"}) weigh(section, measure, measure, {});
  rule.points = section.falling_numbers("points");
}

void read_limits(Section& section, results::Limits& limits) {
  if (const auto rule = section.choice("rule", {"simple", "guarded"}))
    limits.rule = results::DecisionRule(*rule);
  limits.fte = section.percentage("fte_percent");
  limits.eer = section.percentage("eer_percent");
  limits.far = section.percentage("far_percent");
  limits.frr = section.percentage("frr_percent");
  limits.generalised_frr = section.percentage("generalised_frr_percent");
  section.list_of_sections("frr_at_far", [&](Section& item) {
    limits.frr_at_far.push_back({read_far(item, "frr_percent"), item.percentage("frr_percent").value_or(0)});
  });
  limits.enrol_ms = section.positive("enrol_ms");
  limits.compare_us = section.positive("compare_us");
}

void read_quality_limit(Section& section, QualityLimit& limit) {
  limit = {section.number("min"), section.number("max")};
  if (limit.min && limit.max && *limit.min > *limit.max)
    section.complain(bilingual("has a min above its max", "的 min 大于 max"));
}

}  // namespace

Settings read_keys(Section& file) {
  Settings settings;
  read_paperwork(file, settings.paperwork);
  file.section("codes", [&](Section& section) { read_codes(section, settings.codes); });
  file.section("attestations", [&](Section& section) {
    settings.attested.devices = section.attestation("devices");
    settings.attested.image_quality = section.attestation("image_quality");
    settings.attested.shim = section.attestation("shim");
    settings.attested.shim_sha256 = section.digests("shim_sha256");
  });
  file.section("shim", [&](Section& section) { settings.shims = section.file_names("files"); });
  file.section("measurement", [&](Section& section) {
    settings.threshold = section.number("threshold");
    settings.failed_values = section.failed_values("failed_value");
  });
  file.section("annex", [&](Section& section) {
    settings.demographics = section.flag("demographics");
    settings.identification = section.flag("identification");
  });
  file.section("limits", [&](Section& section) {
    read_texts(section, "limits", settings.paperwork);
    read_limits(section, settings.limits);
  });
  file.section("ranking", [&](Section& section) { read_ranking(section, settings.ranking); });
  file.section("quality", [&](Section& section) {
    for (const std::string_view metric : kQualityMetrics) {
      section.section(
          metric, [&](Section& ends) { read_quality_limit(ends, settings.quality[std::string(metric)]); });
    }
  });
  return settings;
}

}  // namespace iriseval::settings
