#pragma once

#include "database/corrections/labels.hpp"

namespace iriseval::database {

struct Signature {
  std::string by;
  std::string when;
  // How many decisions the list had when this person looked. Without it, all.
  std::optional<std::size_t> seen;
};

// A database's list of corrections, claimed so that decisions can be added. Nothing is written before
// commit().
class Decisions {
 public:
  explicit Decisions(const fs::path& manifest_or_folder);

  const Corrections& list() const { return list_; }
  const Labels& labels() const { return labels_; }

  // Its ids may have lost their zeros, and its image may be named by any path that leads to it. Returns
  // false, and adds nothing, if all is so already. Throws InputError, without a place, if it names what the
  // database lacks; but with `new_person` an image may go to an id that is not there yet. It also
  // throws if a decision that the signer has not seen bears on the same suspicion, person or image.
  bool add(Correction correction, const Signature& signature, bool new_person = false);

  void commit();

  // These throw likewise.
  const Subject& subject_named(const std::string& id) const;
  ImageId image_named(const std::string& path) const;

 private:
  void spell_out(Correction& correction, bool new_person) const;
  void refuse_if_overtaken(const Correction& correction, std::size_t seen) const;
  bool changes_anything(const Correction& correction);

  Manifest listed_;
  OutputFile file_;
  Corrections list_;
  std::size_t stored_ = list_.size();
  Labels labels_;
  std::set<std::string> dismissed_;
};

}  // namespace iriseval::database
