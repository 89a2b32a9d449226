#pragma once

#include "base/text.hpp"
#include "database/manifest/manifest.hpp"

namespace iriseval::workbench {

// "female, 34 years, Han", as far as that is known.
inline Text details_of(const database::Subject& subject) {
  using database::Ethnicity, database::Sex;
  return joined({!subject.sex               ? Text()
                 : subject.sex == Sex::male ? bilingual("male", "男")
                                            : bilingual("female", "女"),
                 subject.age ? bilingual("aged {}", "{} 岁", *subject.age) : Text(),
                 !subject.ethnicity                    ? Text()
                 : subject.ethnicity == Ethnicity::han ? bilingual("Han", "汉族")
                                                       : bilingual("not Han", "其他民族")},
                kComma);
}

// Maker, device, role and eyewear likewise.
inline Text details_of(const database::Image& image) {
  using database::Eyewear, database::Role;
  return joined({verbatim(image.maker), verbatim(image.device),
                 !image.role                 ? Text()
                 : image.role == Role::enrol ? bilingual("for enrolment", "注册用")
                                             : bilingual("probe", "识别用"),
                 !image.eyewear                    ? Text()
                 : image.eyewear == Eyewear::none  ? bilingual("no eyewear", "未戴镜")
                 : image.eyewear == Eyewear::clear ? bilingual("clear lenses", "无色镜片")
                                                   : bilingual("tinted lenses", "有色镜片")},
                kComma);
}

}  // namespace iriseval::workbench
