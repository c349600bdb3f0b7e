// Sensors, queries, casts and drags on what is thick, turned, an arc or one-way; and `touching`.

#include <numbers>

#include "support/parts.hpp"
#include "support/trial.hpp"

namespace carom::test {
namespace {

using std::numbers::pi;

TEST(WallSensors, AreAsThickAsTheyAreDrawnAndAnArcHasNoInside) {
  Scene scene{{}, {{-200, 0, 10, 100}}, {{.r = 100, .startAngle = -1, .endAngle = 4}}, {kCapsule}};
  scene.fixedCircles[0].sensor = scene.fixedPolygons[0].sensor = true;
  tryIn(everyWay(), scene, [](Trial& trial) {
    trial.listen();
    trial.run(4);
    const std::vector<double> times{0.9, 1.1, 1.35, 2.65, 2.9, 3.1};
    ASSERT_EQ(trial.events().size(), times.size());
    for (std::size_t index = 0; index < times.size(); ++index) {
      EXPECT_NEAR(trial.events()[index].time, times[index], 1e-9);
    }
  });
}

TEST(WallQueries, SeeThicknessAnglesAndArcs) {
  World world;
  FixedPolygon upright = kCapsule;
  upright.cx = 500;
  upright.angle = pi / 2;
  const std::vector capsule{world.addFixedPolygon(upright)};
  const std::vector arch{world.addFixedCircle(kArch)};
  const std::vector<Id> none;
  EXPECT_EQ(world.queryPoint({504.9, 49}), capsule);
  EXPECT_EQ(world.queryPoint({505.1, 0}), none);
  EXPECT_EQ(world.queryPoint({504, 54}), none);
  EXPECT_EQ(world.queryCircle({500, 60}, 5.1), capsule);
  EXPECT_EQ(world.queryRect({503, 53.9}, {600, 99}), capsule);
  EXPECT_EQ(world.queryRect({503, 54.1}, {600, 99}), none);
  EXPECT_EQ(world.queryPoint({0, 50}), none);
  EXPECT_EQ(world.queryCircle({0, 95}, 5.1), arch);
  EXPECT_EQ(world.queryCircle({0, -100}, 50), none);
  EXPECT_EQ(world.queryCircle({100, -5}, 5.1), arch);
  EXPECT_EQ(world.queryRect({-50, -200}, {50, 86}), none);
  EXPECT_EQ(world.queryRect({-50, -200}, {50, 87}), arch);
  EXPECT_EQ(world.queryRect({-1, 99}, {1, 101}), arch);
  EXPECT_EQ(world.queryRect({-200, -200}, {200, -0.1}), none);
  EXPECT_EQ(world.queryRect({-200, -200}, {200, 200}), arch);
}

TEST(WallQueries, FillATurnedPolygonWhereItIsNow) {
  World world;
  FixedPolygon plank = box(50, 5);
  plank.spin = 1;
  const Id id = world.addFixedPolygon(plank);
  world.step(pi / 4);
  EXPECT_EQ(world.queryPoint({30, 30}), std::vector{id});
  EXPECT_TRUE(world.queryPoint({40, 0}).empty());
  EXPECT_TRUE(world.queryRect({20, -50}, {50, 0}).empty());
}

TEST(WallCasts, MeetThickEdgesArcsAndTheClosedSideOfAOneWay) {
  const auto expectHit = [](const Scene& scene, const Cast& cast, double fraction, Vec normal) {
    const CastHit hit = scene.world().cast(cast).value_or(CastHit{.fraction = 1});
    EXPECT_NEAR(hit.fraction, fraction, 1e-9) << cast.x << " " << cast.y;
    EXPECT_TRUE(isNear(hit.normal, normal, 1e-9));
    if (fraction == 1) return;
    const Vec stop = Vec{cast.x, cast.y} + Vec{cast.dx, cast.dy} * fraction;
    EXPECT_TRUE(isNear(hit.point, stop - normal * cast.r, 1e-9));
  };
  const Scene capsule{.fixedPolygons = {kCapsule}};
  expectHit(capsule, {0, 55, 0, -100}, 0.5, {0, 1});
  expectHit(capsule, {-112, 9, 100, 0, 10}, 0.5, {-0.8, 0.6});
  const Scene arch{.fixedCircles = {kArch}};
  expectHit(arch, {0, -300, 0, 800}, 0.5, {0, -1});
  expectHit(arch, {60, 130, 0, -100}, 0.5, {0.6, 0.8});
  expectHit(arch, {106, -58, 0, 100, 10}, 0.5, {0.6, -0.8});
  expectHit(arch, {-200, -50, 400, 0, 10}, 1, {});
  const Scene shelf{.fixedPolygons = {kShelf}};
  expectHit(shelf, {0, 160, 0, -100, 10}, 0.5, {0, 1});
  expectHit(shelf, {0, 40, 0, 100, 10}, 1, {});
  for (const double slant : {0.0, 0.3, -7.1}) {
    expectHit(shelf, {0, 150, slant, -100}, 0.5, {0, 1});
    expectHit(shelf, {0, 40, slant, 100}, 1, {});
  }
  expectHit({.fixedPolygons = {{.x = {-99, 99}, .y = {0, 0}, .angle = pi / 2}}}, {-50, 9, 100, 0},
            0.5, {-1, 0});
}

TEST(WallDrags, StopAtThickEdgesAndPassGapsAndOpenSides) {
  tryIn(everyWay(), {{}, {{0, 50, 10}}, {}, {kCapsule, kShelf}}, [](Trial& trial) {
    EXPECT_TRUE(isNear(trial.dragTo(1, {0, -500}), {0, 15}, 0.05));
    EXPECT_TRUE(isNear(trial.dragTo(1, {0, 300}), {0, 300}, 1e-6));
    EXPECT_TRUE(isNear(trial.dragTo(1, {0, 0}), {0, 110}, 0.05));
  });
  tryIn(everyWay(), {{}, {{0, -300, 10}}, {kArch}}, [](Trial& trial) {
    EXPECT_TRUE(isNear(trial.dragTo(1, {0, 500}), {0, 90}, 0.05));
    EXPECT_TRUE(isNear(trial.dragTo(1, {0, -500}), {0, -500}, 1e-6));
  });
}

TEST(WallDrags, PushWithATurnedThickEdge) {
  Scene scene{{}, {{40, 30, 10}}, {}, {kCapsule}};
  scene.fixedPolygons[0].angle = pi / 2;
  tryIn(everyWay(), scene, [](Trial& trial) {
    EXPECT_TRUE(isNear(trial.dragTo(2, {200, 0}), {200, 0}, 1e-6));
    EXPECT_TRUE(isNear(trial.centre(1), {215, 30}, 0.05));
  });
}

TEST(Touching, ListsWhatAShapeTouchesNowFromBothSides) {
  using Ids = std::vector<Id>;
  const Scene scene{{.gravity = {0, -1000}, .restitution = 0},
                    {{0, 10, 10}, {0, 30, 10}, {100, 60, 10}},
                    {{.r = 500, .sensor = true}},
                    {ground()}};
  tryIn(squareWays(), scene, [](Trial& trial) {
    trial.run(0.1);
    EXPECT_EQ(trial.touching(3), Ids{});
    EXPECT_EQ(trial.touching(5), Ids{1});
    trial.run(3);
    EXPECT_EQ(trial.touching(1), (Ids{2, 5}));
    EXPECT_EQ(trial.touching(2), Ids{1});
    EXPECT_EQ(trial.touching(4), Ids{});
    EXPECT_EQ(trial.touching(5), (Ids{1, 3}));
    trial.remove(2);
    EXPECT_EQ(trial.touching(1), Ids{5});
    trial.applyImpulse(3, {0, 300 * trial.circle(3).mass()});
    trial.run(0.01);
    EXPECT_EQ(trial.touching(3), Ids{});
    EXPECT_NE(errorOf([&] { std::ignore = trial.touching(2); }), "");
  });
}

TEST(Touching, HoldsInEveryFrameOfARollAndNotForWhatIsPassedThrough) {
  Scene scene{{.gravity = {0, -1000}, .restitution = 0.5, .friction = 0.5},
              {{0, 10, 10, 200}, {.cx = 50, .cy = 10, .r = 10, .traits = {.group = 2, .mask = 2}}},
              {},
              {ground(), {.x = {101.3, 101.3}, .y = {50, 0}, .oneWay = true}}};
  scene.fixedPolygons[0].traits.group = 3;
  tryIn(everyWay(), scene, [](Trial& trial) {
    trial.run(1.5, [&] { ASSERT_EQ(trial.touching(1), std::vector<Id>{3}) << trial.time(); });
  });
}

}  // namespace
}  // namespace carom::test
