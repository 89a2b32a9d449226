// The reference algorithm behind the interface of irisrec.h. No call leaves anything for the next.
#include "irisrec.h"

#include <cstring>
#include <new>

#include "reference/encoding.hpp"
#include "reference/heap.hpp"
#include "reference/matching.hpp"

namespace {

namespace reference = iriseval::reference;
using reference::IrisCode;

enum Status : int32_t { done = 0, bad_argument = 1, out_of_memory = 3 };

Status status_of(reference::Refusal refusal) { return static_cast<Status>(refusal); }

// Exceptions must not cross the C interface.
template <class Stage>
int32_t on_image(const IR_Image* image, Stage stage) {
  if (!image || !image->pixels || image->width <= 0 || image->height <= 0) return bad_argument;
  try {
    return stage(reference::ImageView{image->pixels, image->width, image->height});
  } catch (const std::bad_alloc&) {
    return out_of_memory;
  }
}

bool lies_within(const IR_EyeRegion& eye, reference::ImageView image) {
  return eye.x >= 0 && eye.y >= 0 && eye.width > 0 && eye.height > 0 && eye.width <= image.width - eye.x &&
         eye.height <= image.height - eye.y;
}

bool is_code(const uint8_t* feature, int32_t length) {
  static_assert(alignof(IrisCode) == 1);
  return feature && length == sizeof(IrisCode);
}

}  // namespace

int32_t IR_CALL IR_Alg_Init() {
  reference::keep_heap_between_images();
  return done;
}

int32_t IR_CALL IR_Alg_GetFeatureLength(int32_t* length) {
  if (!length) return bad_argument;
  *length = sizeof(IrisCode);
  return done;
}

int32_t IR_CALL IR_Alg_EyeDetection(const IR_Image* image, IR_EyeRegion* eye) {
  return on_image(image, [&](reference::ImageView view) {
    if (!eye) return bad_argument;
    const auto region = reference::detect_eye(view);
    if (!region) return status_of(region.refusal());
    *eye = {region->x, region->y, region->width, region->height};
    return done;
  });
}

int32_t IR_CALL IR_Alg_Processing(const IR_Image* image, const IR_EyeRegion* eye, IR_IrisInfo* iris) {
  return on_image(image, [&](reference::ImageView view) {
    if (!eye || !iris || !lies_within(*eye, view)) return bad_argument;
    const auto found = reference::locate_iris(view, {eye->x, eye->y, eye->width, eye->height});
    if (!found) return status_of(found.refusal());
    *iris = {found->pupil.x, found->pupil.y, found->pupil.radius,
             found->iris.x,  found->iris.y,  found->iris.radius};
    return done;
  });
}

int32_t IR_CALL IR_Alg_ExtractFeature(const IR_Image* image, const IR_IrisInfo* iris, uint8_t* feature,
                                      int32_t* length) {
  return on_image(image, [&](reference::ImageView view) {
    if (!iris || !feature || !length || *length < int32_t{sizeof(IrisCode)}) return bad_argument;
    const auto outline = reference::outline_iris(view, {{iris->pupil_x, iris->pupil_y, iris->pupil_radius},
                                                        {iris->iris_x, iris->iris_y, iris->iris_radius}});
    if (!outline) return status_of(outline.refusal());
    const auto code = reference::encode(reference::unroll(*outline));
    if (!code) return status_of(code.refusal());
    std::memcpy(feature, &*code, sizeof(IrisCode));
    *length = sizeof(IrisCode);
    return done;
  });
}

int32_t IR_CALL IR_Alg_IrisVerifyF(const uint8_t* a, int32_t a_length, const uint8_t* b, int32_t b_length,
                                   float* score) {
  if (!is_code(a, a_length) || !is_code(b, b_length) || !score) return bad_argument;
  *score =
      reference::code_distance(*reinterpret_cast<const IrisCode*>(a), *reinterpret_cast<const IrisCode*>(b));
  return done;
}

int32_t IR_CALL IR_Alg_Free() { return done; }
