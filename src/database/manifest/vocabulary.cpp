#include "database/manifest/vocabulary.hpp"

#include <array>
#include <string>

#include "tables/spelling.hpp"

namespace iriseval::database {
namespace {

// For each value in the order of its enum: the word that we write, then folded words that mean the same.
template <typename Value>
constexpr std::array<std::string_view, 0> kWords{};
template <>
constexpr std::array<std::string_view, 2> kWords<Eye>{"L l left lefteye os 左 左眼",
                                                      "R r right righteye od 右 右眼"};
template <>
constexpr std::array<std::string_view, 2> kWords<Sex>{"M m male man 男 男性", "F f female woman 女 女性"};
template <>
constexpr std::array<std::string_view, 2> kWords<bool>{"no n false 0 否", "yes y true 1 是"};
template <>
constexpr std::array<std::string_view, 2> kWords<Role>{
    "enrol enroll enrolment enrollment gallery reference 注册 注册用 注册图像",
    "probe query recognition verification 识别 识别用 识别图像 验证"};
// "glasses", "yes" and 有 are absent: they do not say whether the lenses are tinted.
template <>
constexpr std::array<std::string_view, 3> kWords<Eyewear>{
    "none no 无 否 未戴 不戴 未佩戴 不佩戴 裸眼",
    "clear clearglasses clearlenses clearcontactlenses 无色 透明 无色眼镜 透明眼镜 无色镜片 无色镜片眼镜 "
    "无色隐形眼镜 透明隐形眼镜",
    "tinted tintedglasses tintedlenses tintedcontactlenses sunglasses 有色 有色眼镜 有色镜片 有色镜片眼镜 "
    "有色隐形眼镜 墨镜 太阳镜 美瞳"};
// The 55 other recognised groups are listed, without 族, so that a slip of the pen is not counted as one.
template <>
constexpr std::array<std::string_view, 2> kWords<Ethnicity>{
    "han hanchinese 汉 漢",
    "other others nonhan minority 其他 其它 其他民 其它民 少数民 非汉 未识别民 穿青人 "
    "蒙古 蒙 回 藏 维吾尔 维 苗 彝 壮 布依 朝鲜 满 侗 瑶 白 土家 哈尼 哈萨克 傣 黎 傈僳 佤 畲 高山 拉祜 水 "
    "东乡 纳西 景颇 柯尔克孜 土 达斡尔 仫佬 羌 布朗 撒拉 毛南 仡佬 锡伯 阿昌 普米 塔吉克 怒 乌孜别克 "
    "俄罗斯 鄂温克 德昂 保安 裕固 京 塔塔尔 独龙 鄂伦春 赫哲 门巴 珞巴 基诺 "
    "mongol mongolian hui tibetan zang uyghur uygur uighur miao yi zhuang bouyei buyei buyi korean chosen "
    "manchu man dong yao bai tujia hani kazakh kazak dai li lisu wa va she gaoshan lahu shui sui dongxiang "
    "naxi jingpo kyrgyz kirgiz tu daur mulao qiang blang salar maonan gelao xibe achang pumi tajik nu uzbek "
    "russian russ ewenki evenki deang bonan baoan yugur gin jing tatar derung dulong oroqen hezhen hezhe "
    "monba monpa lhoba jino jinuo"};
// Names and identity numbers are no heading of `subject`: they must never reach an output.
template <>
constexpr std::array<std::string_view, kColumnCount> kWords<Column>{
    "path filepath imagepath relativepath 路径 文件路径 图像路径 图片路径 相对路径",
    "subject subjectid subjectno person personid participant participantid 人员编号 对象编号 采集对象编号 "
    "受试者编号 被试编号 志愿者编号 人员id 对象id 受试者id",
    "eye eyeside 眼 眼别 眼睛 左右眼 左/右眼 眼位",
    "role 角色 用途 图像用途 注册/识别",
    "maker manufacturer devicemaker 厂商 厂家 制造商 设备厂商 设备厂家 生产厂商 生产厂家",
    "device deviceid devicemodel 设备 采集设备 设备型号 设备编号",
    "sex gender 性别",
    "age ageyears ageinyears age(years) age(y) age(岁) age(年龄) 年龄 周岁 年龄(岁) 年龄(周岁) 年龄(age)",
    "ethnicity ethnicgroup ethnic 民族",
    "eyewear 配饰 眼部配饰 眼镜 佩戴 佩戴情况 眼镜类型 戴镜情况 眼镜情况 眼镜佩戴情况",
    "synthetic 合成",
    "altered",
    "subject_eye subjecteye subject/eye 编号眼别 编号/眼别 编号和眼别",
    "meets_limits meetslimits",
    "birth_date birthdate dateofbirth birthday dob born 出生日期 出生年月日 出生年月 出生时间 生日",
    "id_number idcard idcardno idcardnumber nationalid identitynumber 身份证号 身份证号码 身份证 "
    "公民身份号码 居民身份证号 居民身份证号码 身份证件号码",
    "captured capturedate dateofcapture capturetime collectiondate 采集日期 采集时间 拍摄日期 拍摄时间"};

// Headings that count only where a sheet has none of those above.
constexpr std::array<std::string_view, kColumnCount> kVagueHeadings{
    "file filename image imagefile imagename 文件 文件名 图像 图片 图像文件 图片文件 图像文件名",
    "id 编号 人员 对象 采集对象 受试者 被试",
    "side 左右",
    "usage",
    "vendor brand 品牌",
    "camera sensor 型号",
    "",
    "",
    "",
    "glasses 佩戴眼镜 是否戴眼镜 是否佩戴眼镜 戴眼镜 戴镜 是否戴镜",
    "",
    "",
    "class",
    "",
    "出生",
    "idnumber 证件号 证件号码",
    ""};

constexpr std::array<std::string_view, kColumnCount> kChineseHeadings{
    "路径", "采集对象编号", "眼别",    "用途",      "厂商",         "设备",     "性别",     "年龄",    "民族",
    "配饰", "合成",         "altered", "编号-眼别", "meets_limits", "出生日期", "身份证号", "采集日期"};

template <typename Value, std::size_t count>
std::optional<Value> listed_in(const std::array<std::string_view, count>& table, std::string_view key) {
  for (std::size_t value = 0; value < count; ++value) {
    if (tables::is_among(key, table[value])) return static_cast<Value>(value);
  }
  return std::nullopt;
}

std::string key_of(std::string_view word) { return tables::folded(word, "_-*.:"); }

std::string_view without_ending(std::string_view text, std::initializer_list<std::string_view> endings) {
  for (const std::string_view ending : endings) {
    if (text.ends_with(ending)) return text.substr(0, text.size() - ending.size());
  }
  return text;
}

}  // namespace

template <typename Value>
std::optional<Value> meaning_of(std::string_view word) {
  const std::string key = key_of(word);
  return listed_in<Value>(kWords<Value>,
                          std::is_same_v<Value, Ethnicity> ? without_ending(key, {"族"}) : key);
}

template <typename Value>
std::string_view word_for(Value value) {
  const std::string_view list = kWords<Value>[static_cast<std::size_t>(value)];
  return list.substr(0, list.find(' '));
}

#define IRISEVAL_WORDS_OF(Value)                              \
  template std::optional<Value> meaning_of(std::string_view); \
  template std::string_view word_for(Value);
IRISEVAL_WORDS_OF(Eye)
IRISEVAL_WORDS_OF(Role)
IRISEVAL_WORDS_OF(Eyewear)
IRISEVAL_WORDS_OF(Sex)
IRISEVAL_WORDS_OF(Ethnicity)
IRISEVAL_WORDS_OF(Column)
IRISEVAL_WORDS_OF(bool)

std::optional<Heading> heading_of(std::string_view text) {
  const std::string key = key_of(text);
  if (const auto column = listed_in<Column>(kWords<Column>, key)) {
    return Heading{*column, key == word_for(*column) ? 0 : 1};
  }
  if (const auto column = listed_in<Column>(kVagueHeadings, key)) return Heading{*column, 2};
  // A remark in brackets is ignored, but "age (months)" is not our age.
  const auto bracket = key.find('(');
  if (bracket == std::string::npos) return std::nullopt;
  const auto heading = heading_of(key.substr(0, bracket));
  return heading && heading->column == Column::age ? std::nullopt : heading;
}

std::optional<int> age_of(std::string_view text) {
  const std::string key = tables::folded(text);
  const double years = tables::number_in(without_ending(key, {"周岁", "岁", "years", "y"})).value_or(-1);
  return years >= 0 && years < 131 ? std::optional(static_cast<int>(years)) : std::nullopt;
}

Text column_name(Column column) {
  return {std::string(word_for(column)), fmt::format("“{}”", kChineseHeadings[index_of(column)])};
}

}  // namespace iriseval::database
