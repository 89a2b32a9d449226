#include "reference/detection.hpp"

#include "expectations.hpp"

namespace iriseval::reference {
namespace {

TEST(Detection, FindsIrisesFrom90To400PixelsAcross) {
  for (const ModelEye& eye : {ModelEye{640, 480, {500, 120, 14}, {500, 120, 45}},
                              ModelEye{640, 480, {320, 240, 90}, {320, 240, 200}},
                              ModelEye{2000, 1500, {400, 1100, 13}, {400, 1100, 45}}}) {
    const Drawing drawing = eye.drawn();
    const Eye found = must(locate_iris(drawing.view(), must(detect_eye(drawing.view()))));
    expect_near(found.pupil, eye.pupil, 0.03F * eye.iris.radius);
    expect_near(found.iris, eye.iris, 0.04F * eye.iris.radius);
  }
}

TEST(Detection, SeesPastAGlareOnThePupil) {
  const ModelEye eye{.width = 640,
                     .height = 480,
                     .pupil = {320, 240, 40},
                     .iris = {320, 240, 100},
                     .glints = {{325, 250, 25}}};
  const Drawing drawing = eye.drawn();
  expect_near(must(locate_iris(drawing.view(), must(detect_eye(drawing.view())))).pupil, eye.pupil, 3);
}

TEST(Detection, ADarkIrisIsNotTakenForThePupil) {
  const ModelEye eye{.pupil = {160, 140, 20},
                     .iris = {160, 140, 56},
                     .contrast = 4,
                     .pupil_grey = 85,
                     .gain = 2,
                     .haze = -160};
  const Drawing drawing = eye.drawn();
  expect_near(must(locate_iris(drawing.view(), must(detect_eye(drawing.view())))).pupil, eye.pupil, 2);
}

TEST(Detection, ARingOfLampsIsNotTakenForThePupil) {
  ModelEye eye;
  for (const Point direction : directions<8>()) {
    const Point lamp = eye.pupil.at(direction, 18);
    eye.glints.push_back({lamp.x, lamp.y, 5});
  }
  const Drawing drawing = eye.drawn();
  expect_near(must(locate_iris(drawing.view(), must(detect_eye(drawing.view())))).pupil, eye.pupil, 2);
}

}  // namespace
}  // namespace iriseval::reference
