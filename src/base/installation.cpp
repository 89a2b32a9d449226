#include "base/installation.hpp"

namespace iriseval::installation {
namespace {

fs::path prefix() { return fs::read_symlink("/proc/self/exe").parent_path().parent_path(); }

}  // namespace

std::string_view version() { return IRISEVAL_VERSION; }

fs::path program() { return prefix() / "bin" / "iriseval"; }

fs::path reference_library() { return prefix() / "lib" / "irisrec.so"; }

fs::path private_file(std::string_view name) { return prefix() / "lib" / "iriseval" / name; }

}  // namespace iriseval::installation
