#include <dlfcn.h>
#include <cstring>
#include "base/random.hpp"
#include "database/synthesis/eye.hpp"
#include "expectations.hpp"
#include "irisrec.h"
#include "reference/iris_code.hpp"

namespace iriseval::reference {
namespace {

// The built irisrec.so, called as a host calls it.
class Library : public testing::Test {
 protected:
  void TearDown() override { ::dlclose(handle_); }

  template <class Function>
  Function* find(const char* name) const {
    void* address = handle_ ? ::dlsym(handle_, name) : nullptr;
    if (!address) throw std::runtime_error(name);
    return reinterpret_cast<Function*>(address);
  }

  std::optional<IrisCode> feature_of(ImageView view, std::int32_t capacity = sizeof(IrisCode)) const {
    const IR_Image image{view.pixels, view.width, view.height};
    IR_EyeRegion region{};
    IR_IrisInfo iris{};
    IrisCode code{};
    if (detect(&image, &region) != 0 || process(&image, &region, &iris) != 0 ||
        extract(&image, &iris, reinterpret_cast<std::uint8_t*>(&code), &capacity) != 0) {
      return std::nullopt;
    }
    return code;
  }

  IrisCode code_of(const ModelEye& eye) const { return must(feature_of(eye.drawn().view())); }

  std::optional<float> score(const IrisCode& a, const IrisCode& b,
                             std::int32_t length = sizeof(IrisCode)) const {
    float result = 0;
    const int status = verify(reinterpret_cast<const std::uint8_t*>(&a), sizeof a,
                              reinterpret_cast<const std::uint8_t*>(&b), length, &result);
    return status == 0 ? std::optional(result) : std::nullopt;
  }

  void* handle_ = ::dlopen(IRISREC_FILE, RTLD_NOW);
  decltype(&IR_Alg_EyeDetection) detect = find<decltype(IR_Alg_EyeDetection)>("IR_Alg_EyeDetection");
  decltype(&IR_Alg_Processing) process = find<decltype(IR_Alg_Processing)>("IR_Alg_Processing");
  decltype(&IR_Alg_ExtractFeature) extract = find<decltype(IR_Alg_ExtractFeature)>("IR_Alg_ExtractFeature");
  decltype(&IR_Alg_IrisVerifyF) verify = find<decltype(IR_Alg_IrisVerifyF)>("IR_Alg_IrisVerifyF");
};

TEST_F(Library, KnowsAnEyeUnderEachChangeOfCaptureAndTellsItFromAnother) {
  const IrisCode same = code_of({}), other = code_of({.texture = 2});
  const float degree = kFullTurn / 360;
  const std::vector<std::pair<const char*, ModelEye>> captures{
      {"90 pixels", {.pupil = {100, 100, 17}, .iris = {100, 100, 45}}},
      {"400 pixels", {640, 480, {320, 240, 75}, {320, 240, 200}}},
      {"wide pupil", {.pupil = {160, 140, 58}}},
      {"displaced pupil", {.pupil = {168, 142, 30}}},
      {"35 degrees right", {.tilt = 35 * degree}},
      {"35 degrees left", {.tilt = -35 * degree}},
      {"low lid and lashes", {.upper_lid = 0.3F, .lashes = 6}},
      {"glare of glasses", {.glints = {{110, 160, 22}, {170, 130, 5}}}},
      {"glare across the pupil's edge", {.glints = {{190, 160, 26}}}},
      {"stark texture", {.contrast = 70}},
      {"pale pupil", {.pupil_grey = 70}},
      {"bright pupil", {.pupil_grey = 190}},
      {"touching every side", {192, 192, {96, 96, 36}, {96, 96, 96}}},
      {"dark", {.gain = 0.25F}},
      {"hazy", {.gain = 0.4F, .haze = 120}},
      {"noisy", {.noise = 10}}};
  for (auto [name, eye] : captures) {
    SCOPED_TRACE(name);
    eye.noise_seed = 2;
    IrisCode code{};
    ASSERT_NO_THROW(code = code_of(eye));
    EXPECT_LT(must(score(code, same)), 0.38);
    EXPECT_GT(must(score(code, other)), 0.43);
  }
}

TEST_F(Library, SeparatesGoodSyntheticEyes) {
  std::vector<IrisCode> codes;
  for (int i = 0; i < 24; ++i) {
    const images::GreyImage image = synthesis::draw_eye(1, i / 3, i % 3);
    codes.push_back(must(feature_of({image.pixels.data(), image.width, image.height})));
  }
  std::vector<float> genuine, impostor;
  for (int i = 0; i < 24; ++i) {
    for (int j = 0; j < i; ++j)
      (i / 3 == j / 3 ? genuine : impostor).push_back(must(score(codes[i], codes[j])));
  }
  EXPECT_LT(std::ranges::max(genuine), std::ranges::min(impostor));
}

TEST_F(Library, AFeatureDependsOnNeitherEarlierCallsNorTheInstructionSet) {
  const Drawing drawing = ModelEye{.lashes = 4}.drawn();
  const IrisCode first = must(feature_of(drawing.view()));
  code_of({.texture = 2});
  on_every_instruction_set([&] {
    const IrisCode again = must(feature_of(drawing.view()));
    EXPECT_EQ(std::memcmp(&again, &first, sizeof first), 0);
  });
}

TEST_F(Library, NoiseOfAnyShapeIsRefused) {
  Random random(1);
  for (const int width : {1, 2, 23, 24, 25, 97, 3000}) {
    for (const int height : {1, 2, 24, 61, 700}) {
      const Drawing drawing = drawing_of(width, height, [&](int, int) { return random.below(256); });
      EXPECT_FALSE(feature_of(drawing.view())) << width << " by " << height;
    }
  }
}

TEST_F(Library, AnEyeThatTheFrameCutsGivesItsOwnCodeOrNone) {
  const IrisCode whole = code_of({});
  int enrolled = 0;
  for (const Point centre :
       {Point{0, 0}, {30, 140}, {75, 140}, {160, 20}, {160, 230}, {260, 200}, {319, 279}}) {
    const ModelEye eye{.pupil = {centre.x, centre.y, 36}, .iris = {centre.x, centre.y, 96}};
    if (const std::optional<IrisCode> code = feature_of(eye.drawn().view())) {
      ++enrolled;
      EXPECT_LT(must(score(*code, whole)), 0.42) << centre.x << ", " << centre.y;
    }
  }
  EXPECT_GE(enrolled, 3);
}

TEST_F(Library, EachRefusalHasItsOwnCode) {
  const auto code_for = [&](const Drawing& drawing, std::optional<IR_IrisInfo> circles = {}) {
    const IR_Image image{drawing.pixels.data(), drawing.width, drawing.height};
    IR_EyeRegion region{0, 0, drawing.width, drawing.height};
    IrisCode code{};
    std::int32_t length = sizeof code;
    return circles ? extract(&image, &*circles, reinterpret_cast<std::uint8_t*>(&code), &length)
                   : detect(&image, &region);
  };
  EXPECT_EQ(code_for(drawing_of(320, 280, [](int, int) { return 90; })), 10);
  EXPECT_EQ(code_for(drawing_of(320, 280, [](int x, int y) { return (x + y) / 3.F; })), 11);
  EXPECT_EQ(code_for(ModelEye{}.drawn(), IR_IrisInfo{20, 20, 36, 160, 140, 96}), 13);
  EXPECT_EQ(code_for(ModelEye{.texture = 0, .noise = 0}.drawn(), IR_IrisInfo{160, 140, 36, 160, 140, 96}),
            19);
}

TEST_F(Library, WrongArgumentsAreErrors) {
  const Drawing drawing = ModelEye{}.drawn();
  const IR_Image image{drawing.pixels.data(), drawing.width, drawing.height};
  IR_IrisInfo iris{};
  for (const IR_EyeRegion region :
       {IR_EyeRegion{-1, 0, 320, 280}, {1, 0, 320, 280}, {0, 0, 0, 0}, {9, 9, INT32_MAX, INT32_MAX}}) {
    EXPECT_NE(process(&image, &region, &iris), 0);
  }
  EXPECT_FALSE(feature_of({nullptr, 320, 280}));
  EXPECT_FALSE(feature_of({drawing.pixels.data(), -320, 280}));
  EXPECT_FALSE(feature_of(drawing.view(), sizeof(IrisCode) - 1));
  EXPECT_FALSE(score({}, {}, sizeof(IrisCode) - 1));
}

}  // namespace
}  // namespace iriseval::reference
