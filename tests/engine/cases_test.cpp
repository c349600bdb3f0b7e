// Scenes with known answers: each as given, and turned, mirrored, moved, scaled and reordered.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "support/scenes.hpp"

namespace carom::test {
namespace {

struct Disguise {
  const char* name;
  /// Where the x axis goes, times the scale.
  Vec axis{1, 0};
  double mirror = 1;
  Vec offset{};
  bool isReversed = false;

  [[nodiscard]] double scale() const { return length(axis); }
  [[nodiscard]] Vec direction(Vec v) const { return axis * v.x + leftOf(axis) * (v.y * mirror); }
  [[nodiscard]] Vec place(Vec p) const { return direction(p) + offset; }
  [[nodiscard]] Vec undone(Vec v) const {
    return Vec{dot(v, axis), cross(axis, v) * mirror} / lengthSquared(axis);
  }

  template <class Shape>
  void move(Shape& shape) const {
    const Vec centre = place({shape.cx, shape.cy});
    const Vec velocity = direction({shape.vx, shape.vy});
    std::tie(shape.cx, shape.cy, shape.vx, shape.vy) =
        std::tie(centre.x, centre.y, velocity.x, velocity.y);
  }

  [[nodiscard]] Scene of(Scene scene) const {
    scene.settings.gravity = direction(scene.settings.gravity);
    for (Circle& circle : scene.circles) {
      move(circle);
      circle.r *= scale();
    }
    for (FixedCircle& circle : scene.fixedCircles) {
      move(circle);
      circle.r *= scale();
    }
    for (FixedPolygon& polygon : scene.fixedPolygons) {
      move(polygon);
      for (std::size_t index = 0; index < polygon.x.size(); ++index) {
        const Vec vertex = direction({polygon.x[index], polygon.y[index]});
        polygon.x[index] = vertex.x;
        polygon.y[index] = vertex.y;
      }
    }
    if (isReversed) std::reverse(scene.circles.begin(), scene.circles.end());
    return scene;
  }
};

void expectAnswer(const Json& known, const Disguise& disguise, bool isFrameByFrame) {
  World world = disguise.of(Scene::from(known["scene"])).world();
  const double seconds = known["seconds"].number;
  const int frames = isFrameByFrame ? static_cast<int>(seconds * 60) : 0;
  runFrames(world, frames);
  world.step(std::max(0.0, seconds - frames / 60.0));

  std::vector<Circle> circles = circlesOf(world);
  if (disguise.isReversed) std::reverse(circles.begin(), circles.end());
  for (std::size_t index = 0; index < known["expect"].items.size(); ++index) {
    const Json& expected = known["expect"].items[index];
    const Vec centre = disguise.undone(centreOf(circles[index]) - disguise.offset);
    const Vec velocity = disguise.undone(velocityOf(circles[index]));
    const Json got{.items = {{centre.x},
                             {centre.y},
                             {velocity.x},
                             {velocity.y},
                             {circles[index].spin * disguise.mirror}},
                   .keys = {"cx", "cy", "vx", "vy", "spin"}};
    for (const std::string& key : expected.keys) {
      EXPECT_NEAR(got[key].number, expected[key].number, known["tolerance"].number) << key;
    }
  }
  if (known.has("collisions")) {
    EXPECT_EQ(world.stats().collisions, known["collisions"].number);
  }
}

TEST(Cases, HaveTheirClosedFormAnswers) {
  const Json cases = Json::load("cases.json");
  ASSERT_EQ(cases.items.size(), 23);
  for (const Json& known : cases.items) {
    for (const Disguise& disguise :
         {Disguise{"as given"}, Disguise{"a quarter turn", {0, 1}}, Disguise{"turned", {0.6, 0.8}},
          Disguise{"mirrored", {1, 0}, -1}, Disguise{"moved", {1, 0}, 1, {1e5, -3e5}},
          Disguise{"in metres", {0.005, 0}}, Disguise{"reordered", {1, 0}, 1, {}, true}}) {
      // Thousands of head-on hits amplify the rounding of a slanted line until the balls miss.
      if (known.has("collisions") && disguise.axis.x * disguise.axis.y != 0) continue;
      SCOPED_TRACE(known["name"].text + ", " + disguise.name);
      expectAnswer(known, disguise, false);
      expectAnswer(known, disguise, true);
    }
  }
}

TEST(Tutorial, GivesTheOriginalsBits) {
  const Json recordings = Json::load("tutorial-frames.json");
  ASSERT_EQ(recordings.items.size(), 2);
  for (const Json& recording : recordings.items) {
    Scene scene = Scene::from(recording["scene"]);
    scene.settings.solver = Solver::kTutorial;
    World world = scene.world();
    int frame = 0;
    for (const std::string& key : recording["frames"].keys) {
      runFrames(world, std::stoi(key) - frame);
      frame = std::stoi(key);
      const std::vector<Circle> circles = circlesOf(world);
      for (std::size_t index = 0; index < circles.size(); ++index) {
        const Circle& got = circles[index];
        ASSERT_EQ((std::vector{got.cx, got.cy, got.vx, got.vy}),
                  recording["frames"][key].items[index].numbers())
            << recording["name"].text << ", frame " << key;
      }
    }
  }
}

TEST(Tutorial, RunsWholeTicksAndCarriesTheRest) {
  Scene scene = tutorialScene();
  scene.settings.solver = Solver::kTutorial;
  World byFrames = scene.world();
  World atOnce = scene.world();
  World at144 = scene.world();
  runFrames(byFrames, 60);
  atOnce.step(1);
  for (int frame = 0; frame < 144; ++frame) at144.step(1.0 / 144);
  EXPECT_TRUE(isSameMotion(byFrames, atOnce));
  EXPECT_TRUE(isSameMotion(byFrames, at144));

  const Circle before = atOnce.circle(1);
  atOnce.step(0.01);
  CircleArrays arrays;
  atOnce.read(arrays);
  EXPECT_EQ(atOnce.circle(1).cx, before.cx);
  EXPECT_NEAR(arrays.cx[0], before.cx + 0.01 * before.vx, 1e-9);
}

}  // namespace
}  // namespace carom::test
