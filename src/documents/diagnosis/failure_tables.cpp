#include "database/manifest/vocabulary.hpp"
#include "documents/diagnosis/failures.hpp"
#include "documents/diagnosis/outline.hpp"
#include "documents/report/csv.hpp"

namespace iriseval::diagnosis {
namespace {

using report::Csv;
constexpr std::string_view kErrorHeadings = "errors,false_rejects,genuine_comparisons,false_accepts";

void add_errors(Csv& csv, const Errors& errors, const LabelledScores& scores) {
  scores.threshold() ? csv.add(errors.total(), errors.false_rejects, errors.genuine, errors.false_accepts)
                     : csv.add("", "", "", "");
}

std::string images_table(const Failures& failures) {
  const database::Manifest& manifest = failures.scores.manifest;
  std::string header = fmt::format(
      "path,subject,eye,extracted,{},region_x,region_y,region_width,region_height,found_pupil_x,found_pupil_"
      "y,"
      "found_pupil_radius,found_iris_x,found_iris_y,found_iris_radius",
      kErrorHeadings);
  for (const quality::Definition& metric : quality::kDefinitions)
    header += fmt::format(",{}", metric.name.id);
  Csv csv(header, manifest.synthetic);
  for (const auto& [id, errors] : failures.blame.images) {
    const database::Image& image = manifest.image(id);
    csv.add(image.path, manifest.subject_of(image).id, database::word_for(image.eye),
            database::word_for<bool>(failures.scores.extracted[index_of(id)]));
    add_errors(csv, errors, failures.scores);
    const Shapes shapes(failures.outlines.empty() ? protocol::Outline{} : failures.outlines[index_of(id)]);
    const auto& region = shapes.region;
    region ? csv.add(region->x, region->y, region->width, region->height) : csv.add("", "", "", "");
    for (const auto& circle : {shapes.pupil, shapes.iris})
      circle ? csv.add(circle->x, circle->y, circle->radius) : csv.add("", "", "");
    for (const auto& value : failures.quality.empty() ? quality::Measures{} : failures.quality[index_of(id)])
      csv.add(value);
    csv.add_row();
  }
  return std::move(csv.text);
}

std::string eyes_table(const Failures& failures) {
  const database::Manifest& manifest = failures.scores.manifest;
  Csv csv(fmt::format("subject,eye,{}", kErrorHeadings), manifest.synthetic);
  for (const auto& [eye, errors] : failures.blame.eyes) {
    csv.add(manifest.subjects[index_of(owner_of(eye))].id, database::word_for(side_of(eye)));
    add_errors(csv, errors, failures.scores);
    csv.add_row();
  }
  return std::move(csv.text);
}

std::string bands_table(const Failures& failures) {
  Csv csv("metric,lowest,highest,median," + Csv::rate_headings("frr"), failures.scores.manifest.synthetic);
  for (const QualityEffect& effect : failures.effects) {
    for (const QualityBand& band : effect.bands) {
      csv.add_row(effect.metric.id, band.lowest, band.highest, band.median, band.frr);
    }
    if (effect.unmeasured.trials == 0) continue;
    csv.add_row(effect.metric.id, "", "", "", effect.unmeasured);
  }
  return std::move(csv.text);
}

std::string discards_table(const Failures& failures) {
  Csv csv("metric,discarded_share,discarded,frr,frr_errors,frr_trials", failures.scores.manifest.synthetic);
  for (const QualityEffect& effect : failures.effects) {
    for (const DiscardPoint& point : effect.discards) {
      const results::Rate frr = effect.frr_at(point);
      csv.add_row(effect.metric.id, static_cast<double>(point.discarded) / effect.pairs, point.discarded,
                  frr.value(), frr.errors, frr.trials);
    }
  }
  return std::move(csv.text);
}

}  // namespace

void write_failure_tables(const Failures& failures, Draft& draft) {
  draft.write("review/images.csv", images_table(failures));
  draft.write("review/eyes.csv", eyes_table(failures));
  for (const auto& [name, table] :
       {std::pair("review/frr-by-quality.csv", &bands_table), {"review/discard.csv", &discards_table}}) {
    failures.effects.empty() ? draft.remove(name) : draft.write(name, table(failures));
  }
}

}  // namespace iriseval::diagnosis
