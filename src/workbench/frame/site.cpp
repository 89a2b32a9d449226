#include "workbench/frame/site.hpp"

#include <algorithm>

#include "base/any_error.hpp"
#include "workbench/frame/form.hpp"
#include "workbench/frame/layout.hpp"
#include "workbench/frame/turns.hpp"
#include "workbench/frame/widgets.hpp"

namespace iriseval::workbench {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view kWork = "/work";
constexpr std::uint32_t kMostNotices = 100;
constexpr const char* kLanguageCookie = "iriseval-language";

constexpr const char* kOurPolicy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "frame-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";
// A report holds its own style and script. The sandbox makes it a stranger to our pages and our cookie.
constexpr const char* kReportPolicy =
    "sandbox allow-scripts; default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; "
    "img-src data:; form-action 'none'; base-uri 'none'; frame-ancestors 'self'";

Reply guarded_reply(Status status, const std::string& type, const char* policy = kOurPolicy) {
  return {.status = status,
          .headers = {{"Content-Type", type},
                      {"Content-Security-Policy", policy},
                      {"X-Content-Type-Options", "nosniff"},
                      {"Cross-Origin-Resource-Policy", "same-origin"},
                      // With no-referrer, a browser would not name the origin of our own forms.
                      {"Referrer-Policy", "same-origin"},
                      // Eyes must not stay in a browser's cache after a purge.
                      {"Cache-Control", "no-store"}}};
}

Answer trouble(Status status, const Text& message) {
  return {
      Page{.title = bilingual("That did not work", "无法完成"),
           .body = banner(Tone::bad, message) + row(button({bilingual("To the jobs", "返回检测任务"), "/"}))},
      status};
}

bool holds_zero_byte(const Values& values) {
  return std::ranges::any_of(values,
                             [](const auto& entry) { return entry.second.find('\0') != std::string::npos; });
}

std::uint32_t number_in(const Request& request, std::string_view name) {
  return std::strtoul(std::string(first(request.query, name)).c_str(), nullptr, 10);
}

// What is being handled, as the user is told it.
std::vector<InputError> current_errors() {
  try {
    throw;
  } catch (const Mistakes& mistakes) {
    return mistakes.all;
  } catch (const Cancelled&) {
    return {InputError(bilingual("You stopped this work.", "操作已取消。"))};
  } catch (const std::exception& error) {
    return {as_input_error(error)};
  }
}

Page waiting_page(Background::Id id, const Background::State& state) {
  const Html news =
      state.begun ? progress_bar(state.progress)
                  : paragraph(bilingual(
                        "This waits while a job's calls are timed, so as not to slow them, or for "
                        "other work to end. It will then go on by itself.",
                        "检测任务正在计时（为不影响计时结果），或有其他操作尚未结束；届时将自动继续。"));
  return {
      .title = state.title,
      .body = html(R"(<section class="card"><div id="work" data-live>{}</div>{}{}</section>)", news,
                   html(R"(<p class="muted">{}</p>)", bilingual("You may leave this page; the work goes on.",
                                                                "可以离开本页，操作不会中断。")),
                   action(address(kWork, {{"id", std::to_string(id)}}), bilingual("Stop", "取消操作")))};
}

}  // namespace

Site::Site(const Workspace& workspace, Routes routes, Language language)
    : workspace_(workspace), routes_(std::move(routes)), language_(language) {
  std::ranges::move(frame_routes(), std::back_inserter(routes_));
}

std::optional<Reply> Site::refuse(const Request& request) const {
  const std::optional<Status> status = admission_.objection(request);
  if (!status) return std::nullopt;
  const Text why =
      *status == Status::forbidden
          ? bilingual("Open the whole address that `iriseval serve` printed when it was last started.",
                      "请打开 `iriseval serve` 最近一次启动时给出的完整地址。")
          : bilingual("The request is too large, or of a kind that the workbench does not take.",
                      "请求过大，或工作台不接受此类请求。");
  Reply reply = guarded_reply(*status, "text/plain; charset=utf-8");
  reply.body = why.zh + "\n" + why.en + "\n";
  return reply;
}

Reply Site::answer(const Request& request) {
  std::vector<Text> notices;
  {
    const std::scoped_lock lock(notices_mutex_);
    if (auto said = notices_.extract(number_in(request, "said"))) notices = std::move(said.mapped());
  }
  Request plain = request;
  for (const char* ours : {"token", "lang", "said"}) plain.query.erase(ours);
  Answer answer;
  try {
    answer = dispatch(plain, notices);
  } catch (const std::exception& error) {
    answer = trouble(Status::bad_request, as_input_error(error).message());
  }
  const Language language = language_for(request);
  Reply reply = reply_with(std::move(answer), plain, std::move(notices), language);
  if (const auto cookie = admission_.cookie_for(request)) reply.headers.emplace_back("Set-Cookie", *cookie);
  if (request.query.contains("lang")) {
    reply.headers.emplace_back(
        "Set-Cookie", fmt::format("{}={}; Path=/; Max-Age=31536000; SameSite=Strict", kLanguageCookie,
                                  language == Language::zh ? "zh" : "en"));
  }
  return reply;
}

Language Site::language_for(const Request& request) const {
  for (const std::string_view told :
       {first(request.query, "lang"), first(request.cookies, kLanguageCookie)}) {
    if (!told.empty()) return told == "zh" ? Language::zh : Language::en;
  }
  return first(request.headers, "accept-language").starts_with("zh") ? Language::zh : language_;
}

const Route* Site::route_to(std::string_view path) const {
  const auto route = std::ranges::find(routes_, path, &Route::path);
  return route != routes_.end() ? &*route : nullptr;
}

Answer Site::dispatch(const Request& request, std::vector<Text>& notices) {
  if (holds_zero_byte(request.query) || holds_zero_byte(request.form))
    throw InputError(bilingual("A value holds a zero byte.", "所填内容含有空字符。"));
  if (request.path == kWork) return follow_work(request, notices);
  const Route* route = route_to(request.path);
  const bool posts = request.method == "POST";
  if (route != nullptr && !posts && !route->page.empty())
    return {Redirect{address(route->page, {request.query.begin(), request.query.end()}), {}}};
  if (route == nullptr || !(posts ? route->post : route->get).call)
    return trouble(Status::not_found, bilingual("There is no such page.", "该页面不存在。"));

  const Phrase& heavy = (posts ? route->post : route->get).heavy;
  if (heavy.en.empty()) {
    std::unique_lock lock(changes_, std::defer_lock);
    if (posts) lock.lock();
    return carry_out(*route, request, {});
  }
  const Background::Id id = background_.add(heavy(), [this, route, request](const Observer& observer) {
    return carry_out(*route, request, observer);
  });
  std::optional<Background::State> state = background_.state(id, 1500ms);
  if (!state || !state->answer) return {Redirect{address(kWork, {{"id", std::to_string(id)}}), {}}};
  std::ranges::move(state->notices, std::back_inserter(notices));
  return std::move(*state->answer);
}

Answer Site::carry_out(const Route& route, const Request& request, const Observer& observer) {
  const bool posts = request.method == "POST";
  const Handler& handler = posts ? route.post : route.get;
  Visit visit{request, workspace_, observer, {}};
  std::shared_ptr<void> turn;
  try {
    if (!handler.heavy.en.empty()) {
      turn = take_turn(workspace_, observer.stop);
      observer.throw_if_cancelled();
      observer.on_progress({});
    }
    return {handler.call(visit)};
  } catch (const std::exception&) {
    visit.errors = current_errors();
  }
  const Route* page = route.page.empty() ? &route : route_to(route.page);
  if (posts && page != nullptr && page->get.call) {
    try {
      Response again = page->get.call(visit);
      // A form that is only a button, or that is no longer on the page, has no place for the errors.
      if (Page* shown = std::get_if<Page>(&again)) {
        if (shown->body.in(Language::en).find(" data-sent>") == std::string::npos)
          shown->body = banner(Tone::bad, visit.errors.front().message()) + shown->body;
        return {std::move(again), Status::refused};
      }
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the first error says more
    }
  }
  return trouble(Status::bad_request, visit.errors.front().message());
}

Answer Site::follow_work(const Request& request, std::vector<Text>& notices) {
  const Background::Id id = number_in(request, "id");
  if (request.method == "POST") background_.cancel(id);
  std::optional<Background::State> state = background_.state(id, request.method == "POST" ? 500ms : 0ms);
  if (!state) return {Redirect{"/", {}}};
  std::ranges::move(state->notices, std::back_inserter(notices));
  return state->answer ? std::move(*state->answer) : Answer{waiting_page(id, *state)};
}

Reply Site::reply_with(Answer answer, const Request& request, std::vector<Text> notices, Language language) {
  constexpr const char* kHtml = "text/html; charset=utf-8";
  if (auto* content = std::get_if<Content>(&answer.response)) {
    Reply reply = guarded_reply(Status::ok, content->type, content->is_report ? kReportPolicy : kOurPolicy);
    reply.body = std::move(content->bytes);
    return reply;
  }
  if (const auto* download = std::get_if<Download>(&answer.response)) {
    Reply reply = guarded_reply(Status::ok, "application/octet-stream");
    reply.file = download->file;
    reply.headers.emplace_back("Content-Disposition",
                               "attachment; filename*=UTF-8''" + percent_encoded(download->name));
    return reply;
  }
  if (auto* redirect = std::get_if<Redirect>(&answer.response)) {
    if (redirect->notice != Text{}) notices.insert(notices.begin(), redirect->notice);
    if (!notices.empty()) {
      const std::scoped_lock lock(notices_mutex_);
      notices_[++last_notice_] = std::move(notices);
      notices_.erase(last_notice_ - kMostNotices);
      redirect->to = address(redirect->to, {{"said", std::to_string(last_notice_)}});
    }
    Reply reply = guarded_reply(Status::see_other, kHtml);
    reply.headers.emplace_back("Location", redirect->to);
    return reply;
  }
  Surroundings around{
      .language = language,
      .address = address(route_to(request.path) != nullptr || request.path == kWork ? request.path : "/",
                         {request.query.begin(), request.query.end()}),
      .notices = std::move(notices)};
  if (const auto work = background_.current(); work && request.path != kWork)
    around.work = {work->second, address(kWork, {{"id", std::to_string(work->first)}})};
  Reply reply = guarded_reply(answer.status, kHtml);
  reply.body = lay_out(std::get<Page>(answer.response), around);
  return reply;
}

}  // namespace iriseval::workbench
