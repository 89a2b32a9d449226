#pragma once

#include <map>
#include <mutex>

#include "workbench/frame/admission.hpp"
#include "workbench/frame/background.hpp"
#include "workbench/frame/visit.hpp"

namespace iriseval::workbench {

// Takes each request to its route, and makes a reply of what that gives. Threads may share one.
class Site {
 public:
  // `language` is for a browser that neither prefers Chinese nor has been told.
  Site(const Workspace& workspace, Routes routes, Language language);

  const std::string& token() const { return admission_.token(); }

  std::optional<Reply> refuse(const Request& request) const;
  // For a request that was not refused.
  Reply answer(const Request& request);

 private:
  const Route* route_to(std::string_view path) const;
  Answer dispatch(const Request& request, std::vector<Text>& notices);
  Answer carry_out(const Route& route, const Request& request, const Observer& observer);
  Answer follow_work(const Request& request, std::vector<Text>& notices);
  Reply reply_with(Answer answer, const Request& request, std::vector<Text> notices, Language language);
  Language language_for(const Request& request) const;

  const Workspace& workspace_;
  Routes routes_;
  Language language_;
  Admission admission_;
  std::mutex changes_;  // so that what a quick form checks still holds when it writes
  std::mutex notices_mutex_;
  std::map<std::uint32_t, std::vector<Text>> notices_;  // for the pages to which we have redirected
  std::uint32_t last_notice_ = 0;
  Background background_;  // last, as its work uses the rest
};

}  // namespace iriseval::workbench
