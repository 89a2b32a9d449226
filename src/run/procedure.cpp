#include "run/procedure.hpp"

#include "run/plan/open_run.hpp"
#include "run/schedule/library_calls.hpp"

namespace iriseval::run {
namespace {

constexpr store::Round kTheTest = 0;

void test(LibraryCalls& library, bool quick) {
  // 7.2 figure 1, 8.2 and 8.6: a feature file from each image, with a sample timed on one thread.
  library.extract_features(kTheTest);
  // 7.2 figure 2, 8.3, 8.4 and 8.7: every file against every other, with a sample timed on one thread.
  library.compare_all_pairs(kTheTest);
  // Our addition: has the library gained by what it saw in earlier calls?
  if (!quick) library.run_control();
  library.finish(kTheTest);
}

// 8.6 and 8.7 once more, on the same samples.
void time_again(LibraryCalls& library) {
  const store::Round round = library.history().timing_round() + 1;
  library.extract_features(round);
  library.compare_all_pairs(round);
  library.finish(round);
}

}  // namespace

FinishedRun evaluate(store::RunFolder folder, const RunOptions& options) {
  // 7.1: the library, the database and the interface are checked before any long work.
  if (OpenRun run(folder, options); run.session()) {
    LibraryCalls library(folder, run);
    if (run.is_new() || !library.history().is_complete()) test(library, run.options().quick);
    if (options.retime) time_again(library);
  }
  return FinishedRun::just_checked(std::move(folder));
}

}  // namespace iriseval::run
