#include "database/corrections/labels.hpp"
#include "database/corrections/list_file.hpp"
#include "fuzz/targets.hpp"

namespace iriseval::fuzz {

// A list that is accepted reads back the same once written, and leaves every image with a person.
void corrections(std::string_view bytes) {
  using database::ListKind;
  static const database::Manifest listed = database::read_manifest(
      HeldFile("path,subject,eye\na,001,L\nb,001,R\nc,002,L\nd,002,R\n07/e,07,L\n7/f,7,L\n").path());
  for (const ListKind kind : {ListKind::proposed, ListKind::decided}) {
    const auto read = [&](std::string_view text) { return read_corrections(HeldFile(text).path(), kind); };
    database::Corrections accepted;
    if (is_refused([&] { accepted = read(bytes); })) continue;
    const std::string csv = to_csv(accepted, kind);
    require(to_csv(read(csv), kind) == csv);
    database::Manifest corrected;
    if (is_refused([&] { corrected = database::Labels(listed, accepted).corrected(); })) continue;
    for (const database::Image& image : corrected.images) require(!corrected.subject_of(image).id.empty());
  }
}

}  // namespace iriseval::fuzz
