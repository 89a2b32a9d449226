#include "workbench/browser.hpp"

#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/socket.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "hosting/system/spawn.hpp"
#include "support/command_line.hpp"

namespace iriseval::workbench {

using nlohmann::json;

bool Browser::is_installed() { return hosting::find_program("chromium").has_value(); }

Browser::Browser(const std::string& address) {
  std::vector<std::string> command{hosting::find_program("chromium").value(),
                                   "--headless",
                                   "--remote-debugging-pipe",
                                   "--disable-gpu",
                                   "--disable-quic",
                                   "--no-first-run",
                                   "--disable-background-networking",
                                   "--disable-component-update",
                                   "--disable-sync",
                                   "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                                   "--user-data-dir=" + profile_.path().string()};
  if (::geteuid() == 0) command.emplace_back("--no-sandbox");
  auto ends = hosting::socket_pair();
  const File nothing("/dev/null", O_RDWR);
  const int silent = nothing.descriptor();
  pid_ = hosting::spawn(command, hosting::our_environment(),
                        {{0, silent}, {1, silent}, {2, silent}, {3, ends[1].get()}, {4, ends[1].get()}});
  pipe_ = std::move(ends[0]);
  ends[1] = {};
  const json target = call("Target.createTarget", {{"url", "about:blank"}})["targetId"];
  session_ = call("Target.attachToTarget", {{"targetId", target}, {"flatten", true}})["sessionId"];
  for (const char* domain : {"Page.enable", "Runtime.enable", "Log.enable"}) call(domain);
  call("Emulation.setDeviceMetricsOverride",
       {{"width", 1024}, {"height", 700}, {"deviceScaleFactor", 1}, {"mobile", false}});
  open(address);
}

Browser::~Browser() {
  pipe_ = {};  // it then ends by itself
  hosting::wait_for_exit(pid_);
}

json Browser::call(const std::string& method, const json& parameters) {
  const int id = ++calls_;
  json message{{"id", id}, {"method", method}, {"params", parameters}};
  if (!session_.empty()) message["sessionId"] = session_;
  const std::string sent = message.dump() + '\0';
  ::send(pipe_.get(), sent.data(), sent.size(), MSG_NOSIGNAL);
  for (;;) {
    for (std::array<char, 65536> piece{}; unread_.find('\0') == std::string::npos;) {
      const ssize_t size = ::read(pipe_.get(), piece.data(), piece.size());
      if (size <= 0) throw std::runtime_error("Chromium has ended");
      unread_.append(piece.data(), size);
    }
    json news = json::parse(unread_.c_str());
    unread_.erase(0, unread_.find('\0') + 1);
    if (news["id"] == id) return news["result"];
    const json event = news["method"];
    if (event == "Page.frameRequestedNavigation" || event == "Page.frameStartedLoading") loading_ = true;
    if (event == "Page.frameStoppedLoading" || event == "Page.frameDetached") loading_ = false;
    if (event == "Page.javascriptDialogOpening") throw std::runtime_error("a dialog opened: " + news.dump());
    // A form that is shown again has a status of its own, which the console notes.
    if (event == "Runtime.exceptionThrown" ||
        (event == "Log.entryAdded" && news["params"]["entry"]["level"] == "error" &&
         news["params"]["entry"]["source"] != "network"))
      ADD_FAILURE() << news.dump();
  }
}

json Browser::evaluate(const std::string& expression) {
  return call(
      "Runtime.evaluate",
      {{"expression", expression}, {"returnByValue", true}, {"awaitPromise", true}})["result"]["value"];
}

json Browser::wait_until(const std::string& expression) {
  const auto end = std::chrono::steady_clock::now() + std::chrono::minutes(2);
  for (; std::chrono::steady_clock::now() < end; std::this_thread::sleep_for(std::chrono::milliseconds(30))) {
    evaluate("0");  // takes in the news of a page that has begun to load
    if (loading_) continue;
    json value = evaluate("document.readyState === 'complete' && (" + expression + ")");
    if (!value.is_null() && value != false) return value;
  }
  throw std::runtime_error("waited in vain for " + expression + " in:\n" +
                           evaluate("document.body.innerText").dump(1));
}

void Browser::open(const std::string& address) {
  call("Page.navigate", {{"url", address}});
  wait_until("location.protocol === 'http:'");
}

void Browser::click(const std::string& words) {
  // A live page may change between aiming and clicking. A click that misses does nothing, and is made again.
  for (int tries = 0; tries < 100; ++tries) {
    json point = wait_until(R"((words => {
      const within = document.querySelector('dialog[open]') || document;
      const target = [...within.querySelectorAll('main a, main button, dialog a, dialog button, summary, label.tick'),
                      ...within.querySelectorAll('a')]
          .find(one => one.checkVisibility() && one.innerText.trim().startsWith(words));
      if (!target) return false;
      window.aim = target;
      addEventListener('click', window.judgeClick ??= event => {
        if (!window.aim || window.aim.contains(event.target)) return window.aim = null;
        event.preventDefault();
        event.stopPropagation();
      }, true);
      target.scrollIntoView({block: 'center'});
      const box = target.getClientRects()[0];
      return {x: box.left + Math.min(box.width / 2, 10), y: box.top + box.height / 2};
    })()" + json(words).dump() +
                            ")");
    point.update({{"button", "left"}, {"clickCount", 1}});
    for (const char* type : {"mousePressed", "mouseReleased"}) {
      point["type"] = type;
      call("Input.dispatchMouseEvent", point);
    }
    if (evaluate("!!window.aim") != true) return;
  }
  throw std::runtime_error("no click reaches " + words);
}

void Browser::fill(const std::string& name, const std::string& value) {
  const json is_list = wait_until(R"(((name, value) => {
    const field = document.getElementsByName(name)[0];
    if (!field || !field.checkVisibility()) return false;
    field.focus();
    field.value = field.options ? value : '';
    field.dispatchEvent(new Event('input', {bubbles: true}));
    return field.value === (field.options ? value : '') && [!!field.options];
  })()" + json(name).dump() + "," +
                                  json(value).dump() + ")");
  if (is_list[0] == false) call("Input.insertText", {{"text", value}});
}

void Browser::press(const std::string& key) {
  wait_until("true");
  const std::map<std::string, int> codes{{"Tab", 9},        {"Enter", 13},   {"Escape", 27},
                                         {"ArrowLeft", 37}, {"ArrowUp", 38}, {"ArrowRight", 39},
                                         {"ArrowDown", 40}};
  const bool named = codes.contains(key);
  json event{{"key", key},
             {"windowsVirtualKeyCode", named ? codes.at(key) : std::toupper(key[0])},
             {"text", key == "Enter" ? "\r"
                      : named        ? ""
                                     : key}};
  for (const char* type : {"keyDown", "keyUp"}) {
    event["type"] = type;
    call("Input.dispatchKeyEvent", event);
  }
}

void Browser::wait_for(const std::string& words) {
  wait_until("(document.querySelector('dialog[open]') || document.body).innerText.includes(" +
             json(words).dump() + ")");
}

std::string Browser::text() { return wait_until("document.body.innerText"); }

void Browser::look(const std::string& name) {
  const json size =
      wait_until("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]");
  EXPECT_LE(size[0], 1024) << name;
  const char* folder = std::getenv("IRISEVAL_SCREENS");
  if (folder == nullptr) return;
  const json clip{{"x", 0}, {"y", 0}, {"width", 1024}, {"height", size[1]}, {"scale", 1}};
  const std::string png =
      call("Page.captureScreenshot", {{"clip", clip}, {"captureBeyondViewport", true}})["data"];
  replace_file(fs::path(folder) / (name + ".png"), test::run_program({"/usr/bin/base64", "-d"}, png).out);
}

}  // namespace iriseval::workbench
