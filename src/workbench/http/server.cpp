#include <fcntl.h>
#include <microhttpd.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

#include "workbench/http/message.hpp"

namespace iriseval::workbench {
namespace {

constexpr unsigned kMostConnections = 128;
constexpr unsigned kIdleSeconds = 60;

struct Exchange {
  Request request;
  std::string body;
};

MHD_Result take_value(void* values, MHD_ValueKind kind, const char* key, std::size_t key_size,
                      const char* value, std::size_t size) {
  std::string name(key, key_size);
  if (kind == MHD_HEADER_KIND)
    std::ranges::transform(name, name.begin(), [](unsigned char letter) { return std::tolower(letter); });
  static_cast<Values*>(values)->emplace(name, value != nullptr ? std::string(value, size) : "");
  return MHD_YES;
}

// A long value comes in pieces.
MHD_Result take_field(void* form, MHD_ValueKind /*kind*/, const char* key, const char* /*file*/,
                      const char* /*type*/, const char* /*encoding*/, const char* piece, std::uint64_t offset,
                      std::size_t size) {
  if (key == nullptr) return MHD_NO;
  Values& values = *static_cast<Values*>(form);
  const auto field =
      offset > 0 && values.contains(key) ? std::prev(values.upper_bound(key)) : values.emplace(key, "");
  if (size > 0) field->second.append(piece, size);
  return MHD_YES;
}

bool read_form(MHD_Connection* connection, Exchange& exchange) {
  if (exchange.body.empty()) return true;
  MHD_PostProcessor* reader = MHD_create_post_processor(connection, 4096, take_field, &exchange.request.form);
  const bool read =
      reader != nullptr && MHD_post_process(reader, exchange.body.data(), exchange.body.size()) == MHD_YES;
  MHD_destroy_post_processor(reader);  // which hands over the last value
  return read;
}

MHD_Response* response_for(Reply& reply) {
  if (reply.file.empty())
    return MHD_create_response_from_buffer(reply.body.size(), reply.body.data(), MHD_RESPMEM_MUST_COPY);
  const int file = ::open(reply.file.c_str(), O_RDONLY | O_CLOEXEC);
  struct stat about {};
  MHD_Response* response =
      ::fstat(file, &about) == 0 ? MHD_create_response_from_fd64(about.st_size, file) : nullptr;
  if (response == nullptr) ::close(file);
  return response;
}

MHD_Result send(MHD_Connection* connection, Reply reply) {
  const std::unique_ptr<MHD_Response, void (*)(MHD_Response*)> response(response_for(reply),
                                                                        MHD_destroy_response);
  if (!response) return MHD_NO;
  for (const auto& [name, value] : reply.headers)
    MHD_add_response_header(response.get(), name.c_str(), value.c_str());
  return MHD_queue_response(connection, static_cast<unsigned>(reply.status), response.get());
}

// Called once for the head, once for each piece of the body, and once more. MHD_NO closes the connection.
MHD_Result on_request(void* closure, MHD_Connection* connection, const char* path, const char* method,
                      const char* /*version*/, const char* piece, std::size_t* size, void** state) try {
  const Responder& responder = *static_cast<const Responder*>(closure);
  if (*state == nullptr) {
    auto* exchange = new Exchange{{.method = method, .path = path}, {}};
    *state = exchange;
    Request& request = exchange->request;
    MHD_get_connection_values_n(connection, MHD_GET_ARGUMENT_KIND, take_value, &request.query);
    MHD_get_connection_values_n(connection, MHD_HEADER_KIND, take_value, &request.headers);
    MHD_get_connection_values_n(connection, MHD_COOKIE_KIND, take_value, &request.cookies);
    std::optional<Reply> refusal = responder.refuse(request);
    return refusal ? send(connection, std::move(*refusal)) : MHD_YES;
  }
  Exchange& exchange = *static_cast<Exchange*>(*state);
  if (*size > 0) {
    if (exchange.body.size() + *size > kLargestBody) return MHD_NO;
    exchange.body.append(piece, std::exchange(*size, 0));
    return MHD_YES;
  }
  return send(connection, read_form(connection, exchange) ? responder.answer(exchange.request)
                                                          : Reply{.status = Status::bad_request});
} catch (const std::exception&) {
  return MHD_NO;
}

void on_end(void* /*closure*/, MHD_Connection* /*connection*/, void** state,
            MHD_RequestTerminationCode /*reason*/) {
  delete static_cast<Exchange*>(std::exchange(*state, nullptr));
}

std::shared_ptr<void> start(int socket, const Responder& responder) {
  MHD_Daemon* daemon =
      MHD_start_daemon(MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC, 0, nullptr,
                       nullptr, on_request, const_cast<Responder*>(&responder), MHD_OPTION_LISTEN_SOCKET,
                       socket, MHD_OPTION_NOTIFY_COMPLETED, on_end, nullptr,
                       MHD_OPTION_CONNECTION_MEMORY_LIMIT, kLargestHead, MHD_OPTION_CONNECTION_LIMIT,
                       kMostConnections, MHD_OPTION_CONNECTION_TIMEOUT, kIdleSeconds, MHD_OPTION_END);
  return daemon != nullptr ? std::shared_ptr<MHD_Daemon>(daemon, MHD_stop_daemon) : nullptr;
}

}  // namespace

extern "C" [[gnu::visibility("default")]] const StartServer iriseval_http = start;

}  // namespace iriseval::workbench
