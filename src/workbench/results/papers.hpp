#pragma once

#include "documents/paper/files.hpp"
#include "workbench/frame/form.hpp"

// The documents in the folder of a run or of a comparison.
namespace iriseval::workbench {

// A page of the folder within ours, such as "report", in the reader's language.
Html framed_page(Shelf shelf, const std::string& name, std::string_view stem);
// The same for one of its plots; nothing if the folder lacks it.
Html plot_image(const Workspace& workspace, Shelf shelf, const std::string& name, std::string_view stem,
                const Text& title);

// Links to the documents that the folder has, superseded ones too.
Html paper_links(const Workspace& workspace, Shelf shelf, const std::string& name);

// PDF and Word, the latter in the lab's own form if the field names one.
Html word_form_field(Form& form);
paper::Formats formats_from(const Visit& visit);

}  // namespace iriseval::workbench
