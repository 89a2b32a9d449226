/* A template for the shim between iriseval and a library built to GA/T 1486-2018; see ../README.md.
 *
 * THE VENDOR'S SIGNATURES ARE MADE UP. Name your own header and its success code below; the compiler then
 * shows each call that does not fit it. Never mend one with a cast of a pointer.
 *
 *   cc -O2 -shared -fPIC -I../.. shim.c -nodefaultlibs -lgcc -o irisrec.so
 */

#define VENDOR_HEADER "made_up.h"
#define VENDOR_SUCCESS 1
#include "vendor_library.h"

/* All that is done in a call is timed as the vendor's work, so allocate in IR_Alg_Init. What passes between
 * the three calls on an image may stay in statics. */
static int feature_length;
static int box[4];
static float circles[6];

int32_t IR_CALL IR_Alg_Init(void) { return vendor_load() != 0 ? -1 : status(vendor.init()); }

int32_t IR_CALL IR_Alg_GetFeatureLength(int32_t* length) {
  *length = feature_length = vendor.get_feature_length();
  return 0;
}

int32_t IR_CALL IR_Alg_EyeDetection(const IR_Image* image, IR_EyeRegion* eye) {
  const int code = vendor.eye_detection(image->pixels, image->width, image->height, box);
  /* The region and the circles are only drawn on the lab's pages, and may be left unfilled. */
  *eye = (IR_EyeRegion){box[0], box[1], box[2], box[3]};
  return status(code);
}

int32_t IR_CALL IR_Alg_Processing(const IR_Image* image, const IR_EyeRegion* eye, IR_IrisInfo* iris) {
  (void)eye;
  const int code = vendor.processing(image->pixels, image->width, image->height, box, circles);
  *iris = (IR_IrisInfo){circles[0], circles[1], circles[2], circles[3], circles[4], circles[5]};
  return status(code);
}

int32_t IR_CALL IR_Alg_ExtractFeature(const IR_Image* image, const IR_IrisInfo* iris, uint8_t* feature,
                                      int32_t* length) {
  (void)iris;
  *length = feature_length;
  return status(vendor.extract_feature(image->pixels, image->width, image->height, circles, feature));
}

int32_t IR_CALL IR_Alg_IrisVerifyF(const uint8_t* a, int32_t a_length, const uint8_t* b, int32_t b_length,
                                   float* score) {
  /* A library that forgets to set its score must not get one from us. */
  double vendor_score = *score;
  (void)a_length;
  (void)b_length;
  const int code = vendor.verify(a, b, &vendor_score);
  *score = (float)vendor_score;
  return status(code);
}

int32_t IR_CALL IR_Alg_Free(void) { return status(vendor.free()); }
