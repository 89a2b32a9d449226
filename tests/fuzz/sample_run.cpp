#include "fuzz/sample_run.hpp"

#include "fuzz/targets.hpp"

namespace iriseval::fuzz {

const test::Lab& sample_run() {
  static test::Lab lab(3, 2);
  if (fs::exists(lab.out)) return lab;
  lab.spoil_image(1, DEED_ERROR);
  lab.spoil_image(2, DEED_ABORT);
  lab.spoil_pair(4, 5, DEED_ERROR);
  lab.spoil_pair(6, 9, DEED_ABORT);
  require(lab.run({"--seed", "1", "--timing-sample", std::to_string(kSampleRunTimes), "--jobs", "1",
                   "--keep-going"})
              .status == 0);
  return lab;
}

}  // namespace iriseval::fuzz
