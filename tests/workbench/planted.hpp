#pragma once

#include <map>

#include "database/corrections/list_file.hpp"
#include "database/synthesis/anatomy.hpp"
#include "database/synthesis/eye.hpp"
#include "images/decode.hpp"
#include "support/sandbox.hpp"
#include "support/scratch.hpp"

namespace iriseval::workbench {

// The database "eyes" of a scratch workspace: six people with three images an eye, where "2L1" is the second
// of person 2's left eye. Person 0 is also under the id 042, and 2L1 is filed under person 3. "twin" is a
// copy of 5L0, and "blank" shows nothing.
class Planted {
 public:
  explicit Planted(const test::Scratch& scratch) : scratch_(scratch) {
    constexpr std::uint64_t kSeed = 5;
    std::map<std::string, std::string> labels;
    const auto add = [&](const std::string& name, const std::string& label, const images::GreyImage& image) {
      scratch.write("workspace/databases/eyes/" + name + ".bmp", images::encode_bmp(image));
      labels[name] = label;
    };
    for (std::uint32_t eye = 0; eye < 12; ++eye) {
      const synthesis::Anatomy anatomy(kSeed, eye);
      for (std::uint32_t image = 0; image < 3; ++image) {
        add(fmt::format("{}{}{}", eye / 2, "LR"[eye % 2], image),
            fmt::format("00{},{}", eye / 2, "LR"[eye % 2]), synthesis::draw_eye(anatomy, kSeed, eye, image));
      }
    }
    add("twin", "005,L", images::decode_file(manifest().parent_path() / "5L0.bmp"));
    add("blank", "004,L", {64, 48, std::vector<std::uint8_t>(std::size_t{64} * 48, 90)});
    labels["0L2"] = "042,L";
    for (const char* name : {"0R0", "0R1", "0R2"}) labels[name] = "042,R";
    labels["2L1"] = "003,R";
    std::string rows = "path,subject,eye,synthetic\n";
    for (const auto& [name, label] : labels) rows += fmt::format("{}.bmp,{},yes\n", name, label);
    replace_file(manifest(), rows);
  }

  fs::path manifest() const { return scratch_ / "workspace/databases/eyes/manifest.csv"; }
  fs::path run_folder() const { return scratch_ / "workspace/runs/first"; }

  test::Ended run() const {
    return test::run_iriseval(
        test::sandboxed_if_possible({"run", "--algorithm", "reference", "--database", manifest(), "--out",
                                     run_folder(), "--threshold", "0.43"}));
  }

  // "what; who" for each.
  std::vector<std::string> decisions() const {
    std::vector<std::string> lines;
    for (const database::Correction& one : database::read_decisions(database::corrections_file(manifest())))
      lines.push_back(one.what().en + "; " + one.by);
    return lines;
  }

 private:
  const test::Scratch& scratch_;
};

}  // namespace iriseval::workbench
