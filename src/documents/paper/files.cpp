#include "documents/paper/files.hpp"

#include "base/error.hpp"
#include "base/module.hpp"
#include "base/parallel.hpp"
#include "base/sha256.hpp"
#include "documents/paper/layout.hpp"
#include "documents/paper/word.hpp"
#include "documents/paper/workbook.hpp"
#include "documents/printer/printer.hpp"
#include "hosting/system/spawn.hpp"

namespace iriseval::paper {
namespace {

using report::file_name;
using report::kAllLanguages;

// Begins a comment in the PDF, which goes on with the digest of its page and of the rest of the PDF.
constexpr std::string_view kStamp = "%iriseval ";

const Printer& printer() {
  static const Printer loaded = [] {
    const Printer& module = load_module<const Printer>("printer.so", "iriseval_printer");
    // The bundle brings its own.
    if (const fs::path fonts = installation::private_file("fonts.conf"); fs::exists(fonts))
      module.use_fonts(fonts.c_str());
    return module;
  }();
  return loaded;
}

std::string drawn(std::string file) {
  if (!file.empty()) return file;
  throw InputError(bilingual("the document cannot be drawn; check the lab's logo and marks, and the fonts",
                             "无法绘制文档；请检查实验室的徽标、标志图片和字体"));
}

std::string stamp_for(const std::string& page, const std::string& pdf) {
  return fmt::format("{}{}\n", kStamp, hex(Sha256().add(hex(sha256(page))).add(pdf).finish()));
}

// Before the last "startxref" the comment moves nothing that the PDF finds by its offset.
std::string stamped(std::string pdf, const std::string& page) {
  return pdf.insert(pdf.rfind("startxref"), stamp_for(page, pdf));
}

void keep_if_edited(const fs::path& name, Draft& draft) {
  if (!fs::is_regular_file(draft.folder() / name)) return;
  const std::string bytes = read_file(draft.folder() / name);
  if (is_unedited(bytes)) return;
  for (int number = 1;; ++number) {
    const fs::path kept =
        fmt::format("edited/{}.{}{}", name.stem().string(), number, name.extension().string());
    if (!fs::exists(draft.folder() / kept)) return draft.write(kept, bytes);
  }
}

void write_word(const report::Document& document, const Pages& pages, const Formats& formats,
                Language language, Draft& draft) {
  std::map<std::string, std::string> plots;
  for (const Item& item : pages.items) {
    const auto* row = std::get_if<PictureRow>(&item);
    const auto* drawing = row != nullptr ? std::get_if<report::Drawing>(&row->pictures[0].content) : nullptr;
    if (drawing == nullptr) continue;
    const std::string& name = row->pictures[0].name;
    draft.write("plots/" + file_name(name, language, "png"), plots[name] = drawn(printer().png(*drawing)));
  }
  const Rasterise rasterise = [&](const Picture& plot) { return plots.at(plot.name); };
  const std::string name = file_name(document.stem, language, "docx");
  keep_if_edited(name, draft);
  draft.write(name, formats.form ? filled_form(*formats.form, document, language, rasterise)
                                 : to_docx(pages, rasterise));
}

}  // namespace

// Without a font there would be empty boxes for all Chinese, and no error.
void require_fonts() {
  if (printer().has_chinese_font()) return;
  throw InputError(bilingual("PDF and Word files need a font with Chinese characters. Install one with: {}",
                             "生成 PDF 和 Word 文件需要中文字体。安装命令：{}",
                             "sudo apt install fonts-noto-cjk"));
}

Formats with_prints_in(const fs::path& folder, std::string_view stem, Formats formats) {
  for (const Language language : kAllLanguages) {
    formats.pdf = formats.pdf || fs::exists(folder / file_name(stem, language, "pdf"));
    formats.docx = formats.docx || fs::exists(folder / file_name(stem, language, "docx"));
  }
  return formats;
}

bool is_filled_form(const fs::path& docx) {
  return fs::is_regular_file(docx) && is_unedited(read_file(docx), kFormRemark);
}

void write_document(const report::Document& document, const Formats& formats, Draft& draft) {
  if (formats.needs_fonts()) require_fonts();
  parallel_for(kAllLanguages.size(), core_count(), [&](std::size_t item, unsigned /*worker*/) {
    const Language language = kAllLanguages[item];
    const std::string page = formats.html || formats.pdf ? to_html(document, language) : "";
    if (formats.html) draft.write(file_name(document.stem, language, "html"), page);
    if (!formats.needs_fonts()) return;
    const Pages pages = lay_out(document, language);
    if (formats.docx || formats.form) write_word(document, pages, formats, language, draft);
    if (formats.pdf)
      draft.write(file_name(document.stem, language, "pdf"), stamped(drawn(printer().pdf(pages)), page));
  });
}

void write_workbook(const report::Document& document, Draft& draft) {
  const std::string name = document.stem + ".xlsx";
  keep_if_edited(name, draft);
  const fs::path file = draft.file(name);
  write_xlsx(document, file);
  const std::string bytes = marked_as_ours(read_file(file));
  fs::remove(file);
  draft.write(name, bytes);
}

void withdraw_prints(Draft& draft) {
  std::vector<std::string> editable{"record.xlsx"};
  for (const Language language : kAllLanguages) {
    editable.push_back(file_name("report", language, "docx"));
    draft.remove(file_name("report", language, "pdf"));
    for (const std::string_view plot : report::kPlotNames)
      draft.remove("plots/" + file_name(plot, language, "png"));
  }
  for (const std::string& name : editable) {
    keep_if_edited(name, draft);
    draft.remove(name);
  }
}

bool is_print_of(const fs::path& pdf, const fs::path& page) {
  std::string bytes = read_file(pdf);
  const std::size_t at = bytes.rfind(kStamp);
  if (at == std::string::npos || !fs::exists(page)) return false;
  const std::string stamp = bytes.substr(at, kStamp.size() + 2 * sizeof(Digest) + 1);
  return stamp == stamp_for(read_file(page), bytes.erase(at, stamp.size()));
}

std::optional<std::string> text_of_pdf(const fs::path& pdf) {
  if (!hosting::find_program("pdftotext")) return std::nullopt;
  const hosting::ProgramOutput output = hosting::run_tool({"pdftotext", "-raw", "-enc", "UTF-8", "-", "-"},
                                                          hosting::our_environment(), read_file(pdf));
  return output.status == 0 ? output.out : "";
}

}  // namespace iriseval::paper
