#pragma once

#include <nlohmann/json.hpp>

#include "support/scratch.hpp"

namespace iriseval::workbench {

// Chromium, 1024 pixels wide, driven through its DevTools pipe. Each step waits up to two minutes for what it
// needs, and then throws with the page's text. An error in the page's console fails the test.
class Browser {
 public:
  static bool is_installed();

  explicit Browser(const std::string& address);
  Browser(const Browser&) = delete;
  Browser& operator=(const Browser&) = delete;
  ~Browser();

  void open(const std::string& address);
  // With the mouse, on the first link, button, summary or tick box that is in sight and whose words begin so.
  void click(const std::string& words);
  // Types into the field of that name, or for a list chooses that value.
  void fill(const std::string& name, const std::string& value);
  // A letter, "Enter", "Tab", "Escape", "ArrowLeft" or the like.
  void press(const std::string& key);
  // In the open dialog, or else in the page.
  void wait_for(const std::string& words);
  std::string text();
  nlohmann::json evaluate(const std::string& expression);

  // Checks that the page fits the window. With IRISEVAL_SCREENS set to a folder, saves it there as NAME.png.
  void look(const std::string& name);

 private:
  nlohmann::json call(const std::string& method, const nlohmann::json& parameters = nlohmann::json::object());
  nlohmann::json wait_until(const std::string& expression);

  test::Scratch profile_;
  Descriptor pipe_;
  pid_t pid_ = 0;
  std::string session_;
  std::string unread_;
  int calls_ = 0;
  bool loading_ = false;
};

}  // namespace iriseval::workbench
