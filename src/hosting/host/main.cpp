// The only program that runs a vendor's code.
//   host LIBRARY          serves the controller through the descriptors of protocol.hpp
//   host LIBRARY CALL     repeats the call that `iriseval replay` saved in the file CALL, for a debugger
// For an algorithm in Python it is a library, and the interpreter calls iriseval_host.

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>

#include "hosting/host/library.hpp"
#include "hosting/host/system.hpp"

namespace iriseval::host {
namespace {

// The crash handler has no other way to it.
protocol::Exchange* shared_exchange = nullptr;

[[noreturn]] void serve_controller(const char* path) {
  shared_exchange = static_cast<protocol::Exchange*>(system::map_exchange(sizeof(protocol::Exchange)));
  system::watch_memory_faults(
      [](const void* address) { shared_exchange->bad_access = Zone::meaning_of(address); });
  Library library(path, *shared_exchange);
  // The first ring tells the controller that the sandbox and this program came up.
  for (system::ring(); system::wait_for_ring(); system::ring()) {
    const protocol::Request request = shared_exchange->request;
    library.serve(request);
    shared_exchange->answered = request.number;
  }
  // The library's destructors are no part of the test.
  std::_Exit(0);
}

// `iriseval replay` passes its own language on.
const char* worded(const char* english, const char* chinese) {
  for (const char* variable : {"IRISEVAL_LANG", "LC_ALL", "LC_MESSAGES", "LANG"}) {
    const char* language = std::getenv(variable);
    if (language != nullptr && *language != 0)
      return std::strncmp(language, "zh", 2) == 0 ? chinese : english;
  }
  return english;
}

bool say_if_failed(const protocol::Outcome& outcome, const char* message = "") {
  if (!outcome.failed()) return false;
  if (outcome.step == protocol::Step::load) {
    std::printf(outcome.code == protocol::kLacksFunctions
                    ? worded("the library does not export %s\n", "算法库未导出 %s\n")
                    : worded("the library cannot be loaded: %s\n", "无法加载算法库：%s\n"),
                message);
    return true;
  }
  const char* cause =
      outcome.cause == protocol::Cause::overrun ? worded("wrote outside a buffer", "写入超出缓冲区")
      : outcome.cause == protocol::Cause::bad_length ? worded("gave a bad length", "给出的长度无效")
                                                     : worded("returned an error", "返回错误码");
  std::printf(worded("%s %s (%d)\n", "%s %s（%d）\n"), name_of(outcome.step), cause,
              static_cast<int>(outcome.code));
  return true;
}

// The file holds a Request and then the input that it refers to.
int replay(const char* path, const char* call_file) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(call_file, "rb"), std::fclose);
  protocol::Request request{};
  const bool has_request = file && std::fread(&request, sizeof request, 1, file.get()) == 1;
  GuardedBuffer input(has_request ? request.input_bytes : 0, protocol::Cause::overread);
  if (!has_request || std::fread(input.data(), input.size(), 1, file.get()) != 1) {
    std::fprintf(stderr,
                 worded("%s: not a call saved by iriseval replay\n", "%s：不是 iriseval replay 保存的调用\n"),
                 call_file);
    return 2;
  }
  input.make_read_only();

  const auto exchange = std::make_unique<protocol::Exchange>();
  Library library(path, *exchange);
  const auto fails = [&](const protocol::Request& next) {
    library.serve(next);
    return say_if_failed(exchange->outcome, exchange->message);
  };
  const bool extracting = request.command == protocol::Command::extract;
  library.use_input(input.data(), input.size());
  if (fails({protocol::Command::load}) || fails({protocol::Command::init}) ||
      (extracting && fails({protocol::Command::feature_length})) || fails(request) ||
      say_if_failed(exchange->extractions[0].outcome)) {
    return 1;
  }
  if (extracting) {
    std::printf(worded("feature of %d bytes\n", "得到 %d 字节的特征\n"),
                static_cast<int>(exchange->extractions[0].length));
  } else {
    float score = 0;
    std::memcpy(&score, exchange->score_bits, sizeof score);
    std::printf(worded("score %.9g\n", "比对分数 %.9g\n"), score);
  }
  return fails({protocol::Command::free}) ? 1 : 0;
}

}  // namespace
}  // namespace iriseval::host

extern "C" IR_EXPORT int iriseval_host(const char* library, const char* call) {
  // A library's last words reach the log even if it then crashes.
  std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
  if (call == nullptr) iriseval::host::serve_controller(library);
  return iriseval::host::replay(library, call);
}

#ifndef IRISEVAL_PYTHON_HOST
int main(int argc, char** argv) {
  if (argc == 2 || argc == 3) return iriseval_host(argv[1], argv[2]);
  std::fputs(iriseval::host::worded("usage: host LIBRARY [CALL]; iriseval starts this program itself\n",
                                    "用法：host 算法库 [调用文件]；本程序由 iriseval 自行启动\n"),
             stderr);
  return 2;
}
#endif
