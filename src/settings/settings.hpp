#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"
#include "base/text.hpp"
#include "results/paperwork.hpp"
#include "results/ranking_rule.hpp"
#include "results/verdict.hpp"

namespace iriseval::settings {

// Bytes 2 to 4 of a feature file (Table 1).
struct Codes {
  static constexpr std::uint8_t kUnknown = 0xFF;

  std::uint8_t algorithm_version = kUnknown;
  std::uint8_t owner = kUnknown;
  std::map<std::string, std::uint8_t, std::less<>> devices;  // by the manifest's `device`

  // As in a manifest, case, width and spaces do not make another device.
  std::uint8_t device(std::string_view name) const;
  bool operator==(const Codes&) const = default;
};

// What cannot be measured, but the lab vouches for. Each holds the lab's grounds, which may be empty.
struct Attestations {
  std::optional<Text> devices;           // they meet GB/T 41990-2022 clause 5
  std::optional<Text> image_quality;     // frontal gaze, and GB/T 41988-2022 clause 5
  std::optional<Text> shim;              // the shim follows GA/T 1486-2018 clause 6.2.3
  std::vector<std::string> shim_sha256;  // of the shims that this is said of

  // What was attested and on what grounds, for the report.
  std::vector<Note> notes() const;
};

// The lab's word on the scores by which a library says "could not compare".
struct FailedValues {
  static constexpr std::string_view kNone = "none";

  std::vector<float> values;  // ascending; each counts as a failed comparison
  bool no_others = false;     // "none": every other score is a real one, however it looks

  bool given() const { return no_others || !values.empty(); }
};

inline constexpr std::array<std::string_view, 10> kQualityMetrics{
    "usable_iris_area", "iris_sclera_contrast", "iris_pupil_contrast", "pupil_circularity", "grey_scale_use",
    "iris_radius",      "pupil_dilation",       "concentricity",       "margin_adequacy",   "sharpness"};

// Inclusive. An end that is not given keeps the metric's default.
struct QualityLimit {
  std::optional<double> min, max;
};

struct Settings {
  Codes codes;
  Attestations attested;
  std::vector<std::string> shims;   // the lab's, one for each platform; absolute
  results::Limits limits;           // each rate is the double nearest to the decimal that was typed
  std::optional<double> threshold;  // of the headline FAR and FRR, in the library's own scale
  FailedValues failed_values;
  bool demographics = false;    // the annex gives breakdowns by sex, age and ethnicity
  bool identification = false;  // and one-to-many accuracy
  std::map<std::string, QualityLimit, std::less<>> quality;  // by one of kQualityMetrics
  results::Paperwork paperwork;
  results::RankingRule ranking;  // for `compare`

  // All of the above as one file, from which load() gives the same again.
  std::string toml;
};

// Reads the files in order; where two give one key, the later counts. No files give the defaults. Throws
// InputError with the file and line of every unknown key and wrong value.
Settings load(std::span<const fs::path> files);

// The settings.toml of an output folder. In one of 0.1.1 a text attests, and becomes the grounds.
Settings load_kept(const fs::path& file);

// All that bears on a figure or the verdict, in a form that no release may change: digests rest on it.
std::string digest_text(const Settings& settings);

// Settings that a command's options give. They count over any file.
struct Choices {
  std::optional<double> threshold;
  std::optional<bool> demographics, identification;
  std::vector<std::string> failed_values;  // as typed
};

// Lays `files` over the settings that a folder keeps. Their [attestations], and their [limits] or
// [measurement] unless bare, replace the kept ones whole, so that what was struck out does not live on. The
// failed values stay until others are given.
Settings revise(const Settings& kept, std::span<const fs::path> files, const Choices& choices = {});

// What of one job's settings also serves the next vendor on that database: all but the client, the item, the
// report's own details, the codes of the algorithm, the threshold, the failed values and an attestation of
// a shim that names no digest.
Settings for_another_vendor(const Settings& kept);

}  // namespace iriseval::settings
