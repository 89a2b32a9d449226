#include "base/mapped.hpp"
#include "documents/report/cells.hpp"
#include "documents/report/parts.hpp"
#include "documents/report/revision.hpp"
#include "documents/report/wording.hpp"

namespace iriseval::report {

namespace say {
constexpr std::array kUsualStatements{
    Phrase{"This report is valid only with the lab's seal, also across its pages, and with the signatures of "
           "those who tested, reviewed and approved.",
           "本报告无检验检测专用章和骑缝章无效，无主检、审核、批准人签字无效。"},
    Phrase{"This report is void if it has been altered.", "本报告涂改、增删无效。"},
    Phrase{"It may be reproduced in part only with the lab's written approval. A copy is valid only if it is "
           "sealed anew.",
           "未经实验室书面批准，不得部分复制本报告；复制件未重新加盖检验检测专用章无效。"},
    Phrase{"The results relate only to the item tested, as it was received, and to the data that it was "
           "tested on.",
           "本报告的结果仅与收到的被测样品及所用测试数据有关。"},
    Phrase{
        "The lab is not responsible for information that the client supplied, which may affect the results.",
        "委托单位提供的信息可能影响结果的有效性，其真实性由委托单位负责。"},
    Phrase{"Objections must reach the lab in writing within 15 days of receiving this report.",
           "对本报告如有异议，请于收到报告之日起 15 日内以书面形式向实验室提出。"}};
}  // namespace say

Document report_by(const results::Paperwork& paperwork, const Text& title, const Text& kind,
                   const Text& item) {
  const Text number = designation(paperwork);
  Cover cover{paperwork.logo,
              paperwork.marks,
              {{say::kReportNumber(), number},
               {say::kItemName(), item},
               {say::kClient(), paperwork.client_name},
               {say::kCategory(), paperwork.category}},
              paperwork.statements,
              {{bilingual("Laboratory", "实验室名称"), supplied(paperwork.lab_name)},
               {bilingual("Address", "地址"), supplied(paperwork.lab_address)},
               {bilingual("Contact", "联系方式"), supplied(paperwork.lab_contact)},
               {bilingual("Accreditation", "认可证书编号"), supplied(paperwork.accreditation)}}};
  if (cover.statements.empty())
    cover.statements = mapped(say::kUsualStatements, [](const Phrase& one) { return one(); });
  return {.issuer = paperwork.lab_name,
          .title = title,
          .subtitle = say::kStandard(),
          .running_head =
              say::kLabelled(say::kReportNumber(), number == Text{} ? verbatim("______________") : number),
          .cover = std::move(cover),
          .kind = kind};
}

}  // namespace iriseval::report
