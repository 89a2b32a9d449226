#include "workbench/browser.hpp"
#include "workbench/served.hpp"
#include "workbench/workspace_lab.hpp"

namespace iriseval::workbench {
namespace {

using testing::HasSubstr;

class JobsInBrowser : public WorkspaceLab {
 protected:
  void SetUp() override {
    WorkspaceLab::SetUp();
    if (!Browser::is_installed()) GTEST_SKIP() << "needs chromium: ./dev test --all";
  }
};

void describe_the_lab(Browser& browser) {
  browser.click("填写实验室信息");
  browser.fill("lab.name", "示例检测中心");
  browser.fill("lab.address", "示例路 1 号");
  browser.click("采集设备符合");
  browser.look("lab");
  browser.click("保存");
  browser.wait_for("已保存");
}

void add_and_probe(Browser& browser, const fs::path& given) {
  browser.click("送检算法");
  browser.click("浏览");
  browser.click(given);
  browser.click("acme");
  browser.wait_for("irisrec.so");
  browser.look("chooser");
  browser.click("选择此文件夹");
  browser.look("submissions");
  browser.click("添加");
  browser.click("开始预检");
  browser.wait_for("预检通过");
  browser.look("probe");
}

void issue_and_keep(Browser& browser) {
  browser.click("签发报告");
  browser.click("签发");
  browser.wait_for("未填写");
  EXPECT_EQ(browser.evaluate("document.activeElement.name"), "item.received");
  browser.look("issue");
  browser.fill("item.received", "2020年1月2日");
  browser.fill("report.number", "2020-017");
  browser.press("Enter");
  browser.wait_for("报告 2020-017 已签发");
  browser.click("归档");
  browser.wait_for("已签发并归档");
  browser.look("issued");
  browser.click("核验");
  browser.wait_for("全部一致");
  browser.look("verified");
}

TEST_F(JobsInBrowser, AVendorsFolderBecomesAnIssuedReportAndARankingInChinese) {
  const fs::path given = lab.scratch() / "given";
  lab.vendor = given / "acme";
  lab.add_to_script("pair_ns", 10'000'000);
  lab.write_files();
  lab.scratch().write("workspace/stations.toml",
                      fmt::format("[另一台]\non = '''sh -c \"touch used && exec {}\"'''\n",
                                  (test::build_folder() / "bin/iriseval-station").string()));
  std::optional<Served> served(std::in_place, root, test::Arguments{"--folder", given});
  Browser browser(served->address());
  EXPECT_EQ(browser.evaluate("location.search"), "");
  browser.click("中文");
  browser.look("welcome");
  describe_the_lab(browser);
  add_and_probe(browser, given);

  browser.click("新建检测任务");
  browser.fill("client.name", "示例委托单位");
  browser.fill("item.name", "示例算法");
  browser.click("判定限值");
  browser.fill("limits.eer_percent", "很低");
  browser.click("加入队列");
  browser.wait_for("0～100");
  browser.look("job-form");
  browser.fill("limits.eer_percent", "50");
  browser.press("Enter");
  browser.wait_for("比对（计时）");
  browser.look("running");

  served->stop(SIGKILL);

  browser.wait_for("工作台没有响应");
  lab.scratch().write("workspace/submissions/quick/irisrec.so", read_file(lab.library()));
  lab.scratch().write("workspace/submissions/quick/script.txt", "");
  served.emplace(root, test::Arguments{"--folder", given});
  browser.open(served->address());
  browser.click("新建检测任务");
  browser.fill("name", "第二家");
  browser.fill("library", "submissions/quick/irisrec.so");
  browser.fill("station", "另一台");
  browser.click("加入队列");
  browser.wait_for("报告待签发");
  browser.click("检测任务");
  browser.click("acme");
  browser.wait_for("满足技术要求");
  browser.look("draft");
  lab.expect_right_figures();
  EXPECT_TRUE(fs::exists(root / "used"));

  browser.click("查看报告");
  browser.look("report");
  browser.click("acme");
  issue_and_keep(browser);

  browser.click("对比报告");
  browser.click("acme");
  browser.click("第二家");
  browser.fill("name", "招标");
  browser.look("comparisons");
  browser.click("开始对比");
  browser.wait_for("中文 PDF");
  browser.look("comparison");
  browser.click("检测任务");
  browser.look("jobs");
  browser.click("acme");
  browser.click("销毁数据");
  browser.fill("by", "检测员");
  browser.click("我已知悉");
  browser.look("purge");
  browser.click("销毁");
  browser.wait_for("请打印销毁记录");
  browser.look("purged");
}

TEST_F(JobsInBrowser, AFolderThatIsListedLateNeitherReplacesANewerOneNorOpensTheChooserAgain) {
  const fs::path given = lab.scratch() / "given";
  lab.scratch().write("given/slow/slow.txt", "");
  lab.scratch().write("given/quick/quick.txt", "");
  const Served served(root, {"--folder", given});
  Browser browser(served.address());
  browser.click("Submissions");
  browser.click("Browse");
  browser.click(given);
  browser.wait_for("slow");
  // The slow folder's answer comes only with `arrive()`.
  browser.evaluate(R"(
    const realFetch = fetch;
    fetch = address => !address.includes('slow') ? realFetch(address) : new Promise(resolve => {
      window.arrive = async () => {
        const text = await (await realFetch(address)).text();
        resolve({text: () => text});
        await new Promise(done => setTimeout(done));
        return document.querySelector('dialog[open]')?.innerText ?? 'closed';
      };
    });)");
  browser.click("slow");
  browser.click("quick");
  browser.wait_for("quick.txt");
  EXPECT_THAT(browser.evaluate("arrive()").dump(), HasSubstr("quick.txt"));

  browser.click("Up one level");
  browser.click("slow");
  browser.click("Cancel");
  EXPECT_EQ(browser.evaluate("arrive()"), "closed");
}

TEST_F(JobsInBrowser, AnEmptyWorkspaceRunsTheDemoByKeyboardAlone) {
  const Served served(root);
  Browser browser(served.address());
  browser.look("welcome-en");
  for (int tabs = 0; browser.evaluate("document.activeElement.innerText") != "Run the demo"; ++tabs) {
    ASSERT_LT(tabs, 20);
    browser.press("Tab");
  }
  browser.press("Enter");
  browser.wait_for("Read the report");
  EXPECT_THAT(browser.text(), HasSubstr("Synthetic"));
  EXPECT_EQ(browser.evaluate("document.querySelector('.plot').decode().then(() => true)"), true);
  browser.look("demo-en");
  browser.click("中文");
  browser.wait_for("查看报告");
  browser.look("demo");
}

}  // namespace
}  // namespace iriseval::workbench
