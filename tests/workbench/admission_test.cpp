#include <fmt/format.h>
#include <gmock/gmock.h>

#include "workbench/served.hpp"

namespace iriseval::workbench {
namespace {

using testing::HasSubstr;
using testing::Not;

class OverHttp : public testing::Test {
 protected:
  std::string send(const std::string& line, const std::string& headers = "",
                   const std::string& body = "") const {
    const std::string host = headers.starts_with("Host:") ? "" : "Host: " + served.host() + "\r\n";
    return served.exchange(line + " HTTP/1.1\r\n" + host + headers + "Connection: close\r\n\r\n" + body);
  }
  int status(const std::string& line, const std::string& headers = "", const std::string& body = "") const {
    return std::stoi(send(line, headers, body).substr(9, 3));
  }
  std::string cookie() const { return "Cookie: iriseval-" + served.port() + "=" + served.token() + "\r\n"; }
  std::string origin() const { return "Origin: http://" + served.host() + "\r\n"; }

  test::Scratch scratch;
  Served served{scratch / "workspace"};
};

TEST_F(OverHttp, WithoutTheTokenOrItsCookieEveryPathIsForbidden) {
  for (const std::string path : {"/", "/workbench.css", "/nothing", "/?token=", "/?token=0123"})
    EXPECT_EQ(status("GET " + path), 403) << path;
  EXPECT_EQ(status("GET /", "Cookie: iriseval-" + served.port() + "=0123\r\n"), 403);

  const std::string reply = send("GET /choose?token=" + served.token());
  EXPECT_THAT(reply, HasSubstr(" 200 "));
  EXPECT_THAT(reply, HasSubstr("Set-Cookie: iriseval-" + served.port() + "=" + served.token() +
                               "; Path=/; HttpOnly; SameSite=Strict"));
  EXPECT_THAT(reply,
              HasSubstr("Content-Security-Policy: default-src 'none'; script-src 'self'; style-src 'self';"));
  EXPECT_THAT(reply.substr(reply.find("\r\n\r\n")), Not(HasSubstr(served.token())));
  EXPECT_EQ(status("GET /choose", cookie()), 200);
}

TEST_F(OverHttp, AnotherSiteIsForbiddenEvenWithTheCookieButATunnelIsNot) {
  const std::string with_token = "GET /choose?token=" + served.token();
  for (const std::string host : {"lab.example", "127.0.0.1.lab.example", "localhost:80@lab.example", ""})
    EXPECT_EQ(status(with_token, "Host: " + host + "\r\n"), 403) << host;
  for (const std::string other : {"http://lab.example", "http://127.0.0.1:1", "null"})
    EXPECT_EQ(status("POST /work", cookie() + "Origin: " + other + "\r\n"), 403) << other;
  EXPECT_EQ(status("POST /work", cookie()), 403);
  EXPECT_EQ(status("GET /choose", cookie() + "Sec-Fetch-Site: same-site\r\n"), 403);

  EXPECT_EQ(status("POST /work", cookie() + origin()), 303);
  EXPECT_EQ(status(with_token, "Host: localhost:8000\r\nOrigin: http://localhost:8000\r\n"), 200);
}

TEST_F(OverHttp, ARequestPastTheLimitsIsRefusedBeforeItIsRead) {
  EXPECT_EQ(status("POST /work", cookie() + origin() + "Content-Length: 1048577\r\n"), 413);
  EXPECT_EQ(status("POST /work", cookie() + origin() + "Transfer-Encoding: chunked\r\n"), 413);
  EXPECT_THAT(send("GET /choose", cookie() + "Padding: " + std::string(70'000, 'x') + "\r\n"),
              Not(HasSubstr(" 200 ")));
  EXPECT_EQ(status("DELETE /choose", cookie() + origin()), 405);
  EXPECT_EQ(status("GET /choose?in=a%00b", cookie()), 400);
}

TEST_F(OverHttp, ItListensOnLoopbackOnlyAndAloneOnItsWorkspace) {
  // /proc gives 127.0.0.1 with its bytes reversed, and 0A for a listener.
  EXPECT_THAT(read_file("/proc/net/tcp"),
              HasSubstr(fmt::format("0100007F:{:04X} 00000000:0000 0A", std::stoi(served.port()))));
  EXPECT_EQ(test::run_iriseval({"serve", scratch / "workspace"}).status, 2);
  EXPECT_THAT(test::run_iriseval({"serve", scratch / "other", "--port", served.port()}).err,
              HasSubstr("another program has port"));
  EXPECT_EQ(fs::status(scratch / "workspace").permissions(), fs::perms::owner_all);

  const std::string token = served.token();
  EXPECT_EQ(served.stop(SIGINT), 0);
  const Served again(scratch / "workspace", {"--port", served.port()});
  EXPECT_NE(again.token(), token);
}

}  // namespace
}  // namespace iriseval::workbench
