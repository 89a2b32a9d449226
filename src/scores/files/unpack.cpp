#include <unistd.h>
#include <zlib.h>

#include <algorithm>

#include "base/mapped.hpp"
#include "base/module.hpp"
#include "scores/files/input.hpp"
#include "scores/files/loadable.hpp"
#include "scores/files/npy.hpp"
#include "tables/spelling.hpp"

namespace iriseval::scorefiles {
namespace {

constexpr Phrase kDamagedFile{"the file is damaged or cut short; copy it again",
                              "文件已损坏或不完整；请重新复制"};

class TemporaryCopy {
 public:
  explicit TemporaryCopy(std::string name) : name_(std::move(name)) {}

  void append(std::string_view piece) {
    // An endless stream would fill the disk. Packed data holds line breaks by chance.
    may_be_lines_ = may_be_lines_ || piece.find_first_of("\r\n") != std::string_view::npos;
    if (!may_be_lines_ && size_ > 1 << 20) throw InputError(name_ + ":1", kLineTooLong());
    write_temporary(*file, size_, std::as_bytes(std::span(piece)));
    size_ += piece.size();
  }

  std::shared_ptr<const File> file = std::make_shared<File>(temporary_file());

 private:
  std::string name_;
  std::uint64_t size_ = 0;
  bool may_be_lines_ = false;
};

// Picks the member that the user named, or else the only one.
class MemberChoice {
 public:
  explicit MemberChoice(const Input& input) : input_(input) {}

  bool takes(std::string_view name) {
    const fs::path path(name);
    // macOS adds one of these for each file.
    if (path.filename().native().starts_with("._")) return false;
    names_.emplace_back(name);
    const std::string& wanted = input_.given.member;
    return (wanted.empty() || name == wanted || path.filename() == wanted || name == wanted + ".npy") &&
           ++matches_ == 1;
  }

  void require_one(bool intact) const {
    if (!intact) throw InputError(input_.name, kDamagedFile());
    if (matches_ == 1) return;
    if (names_.empty()) throw InputError(input_.name, kNoScores());
    if (std::ranges::count(names_, "[Content_Types].xml") > 0) {
      throw InputError(input_.name, bilingual("this is a workbook; save the scores as CSV",
                                              "这是工作簿；请将分数另存为 CSV 文件"));
    }
    const std::vector<Text> names = mapped(mapped(names_, tables::in_quotes), verbatim);
    throw InputError(
        input_.name,
        bilingual("it holds {}; name the one to read, as in {}:{}", "其中含有 {}；请指明读取哪一项，如 {}:{}",
                  joined(first_few(names), kComma), input_.given.name, names_.front()));
  }

 private:
  const Input& input_;
  std::vector<std::string> names_;
  std::size_t matches_ = 0;
};

std::string path_to(const File& file) { return fmt::format("/proc/self/fd/{}", file.descriptor()); }

void unpack_gzip(Input& input) {
  if (input.head(2) != "\x1F\x8B") return;
  const std::unique_ptr<gzFile_s, int (*)(gzFile)> stream(::gzopen(path_to(*input.file).c_str(), "rbe"),
                                                          ::gzclose);
  if (!stream) throw_errno(input.name);
  ::gzbuffer(stream.get(), 1 << 16);
  TemporaryCopy copy(input.name);
  std::string piece(1 << 20, '\0');
  for (int count = 1; count > 0;) {
    count = ::gzread(stream.get(), piece.data(), piece.size());
    int status = Z_OK;
    ::gzerror(stream.get(), &status);
    if (status == Z_ERRNO) throw_errno(input.name);
    if (status != Z_OK) throw InputError(input.name, kDamagedFile());
    copy.append(std::string_view(piece).substr(0, count));
  }
  input.replace_by(copy.file);
}

bool unpack_archive(Input& input) {
  const std::string head = input.head(263);
  const bool is_tar =
      head.size() == 263 && head.substr(257, 5) == "ustar" && head.find('\0') != std::string::npos;
  const bool is_bzip2 = head.starts_with("BZh") && head.find("1AY&SY") == 4;
  if (!is_tar && !is_bzip2 && !head.starts_with("PK\3\4") && !head.starts_with("\3757zXZ")) return false;
  MemberChoice choice(input);
  TemporaryCopy copy(input.name);
  choice.require_one(load_module<const Archives>("archives.so", "iriseval_archives")
                         .read(path_to(*input.file).c_str(), std::bind_front(&MemberChoice::takes, &choice),
                               std::bind_front(&TemporaryCopy::append, &copy)));
  input.replace_by(copy.file);
  return true;
}

bool unpack_matlab(Input& input) {
  const std::string head = input.head(128);
  if (!head.starts_with("MATLAB ") || (!head.ends_with("\1IM") && !head.ends_with("\2IM"))) return false;
  MemberChoice choice(input);
  TemporaryCopy copy(input.name);
  const auto take = [&](const MatlabArray& array) {
    copy.append(npy_header(array.type, {array.rows, array.columns}, /*by_columns=*/true));
    copy.append(array.bytes);
  };
  choice.require_one(
      load_module<const Matlab>("matlab.so", "iriseval_matlab")
          .read(path_to(*input.file).c_str(), std::bind_front(&MemberChoice::takes, &choice), take));
  input.replace_by(copy.file);
  return true;
}

}  // namespace

std::shared_ptr<const File> drain(int descriptor, const std::string& name) {
  TemporaryCopy copy(name);
  std::string piece(1 << 20, '\0');
  while (const ssize_t count = ::read(descriptor, piece.data(), piece.size())) {
    if (count < 0 && errno != EINTR) throw_errno(name);
    if (count > 0) copy.append(std::string_view(piece).substr(0, count));
  }
  return copy.file;
}

void unpack(Input& input) {
  unpack_gzip(input);
  const bool was_archive = unpack_archive(input);
  if (was_archive) unpack_gzip(input);
  if (!unpack_matlab(input) && !was_archive && !input.given.member.empty()) {
    throw InputError(input.name,
                     bilingual("only an archive or a MATLAB file has members; leave out :{}",
                               "只有压缩包和 MATLAB 文件可以指定其中一项；请去掉 :{}", input.given.member));
  }
}

}  // namespace iriseval::scorefiles
