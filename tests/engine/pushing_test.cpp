#include <cmath>

#include "support/linkages.hpp"
#include "support/solvers.hpp"
#include "support/trial.hpp"

namespace carom::test {
namespace {

CAROM_IN_BOTH_SOLVERS(Drag);

TEST_P(Drag, ArrivesWhereThereIsRoomAndChangesNoVelocity) {
  World world = worldOf({{}, {{0, 0, 10, 3, 4}, {50, 0, 10, -1, 2}, {75, 0, 10}}});
  EXPECT_EQ(world.dragTo(1, {200.1, 0}), (Vec{200.1, 0}));
  EXPECT_NEAR(world.circle(2).cx, 220.1, 0.01);
  EXPECT_NEAR(world.circle(3).cx, 240.1, 0.01);
  EXPECT_EQ(velocityOf(world.circle(1)), (Vec{3, 4}));
  EXPECT_EQ(velocityOf(world.circle(2)), (Vec{-1, 2}));
}

TEST_P(Drag, FiresNoHit) {
  World world = worldOf({{}, {{0, 0, 10}, {50, 1, 10}, {75, 0, 10}}, {}, {box(100, 100)}});
  world.watch(EventType::kHit);
  for (int frame = 1; frame < 30; ++frame) {
    world.dragTo(1, {frame * 5.0, 0});
    EXPECT_TRUE(eventsOver(world, 1).empty());
  }
  EXPECT_GT(world.circle(3).cx, 85);
}

TEST_P(Drag, SlidesAlongWalls) {
  World world = worldOf({{}, {{0, 0, 10}}, {}, {box(100, 100)}});
  EXPECT_LT(length(world.dragTo(1, {5000, 40}) - Vec{90, 40}), 0.01);
  EXPECT_LT(length(world.dragTo(1, {-1e9, -1e9}) - Vec{-90, -90}), 0.01);

  World ringed = worldOf({{}, {{0, -50, 10}}, {{0, 0, 100}}});
  EXPECT_LT(length(ringed.dragTo(1, {600, 800}) - Vec{54, 72}), 0.05);
}

TEST_P(Drag, SlidesOverTheJointsOfAFloor) {
  World world = worldOf({{}, {{0, 20, 10}}});
  for (int index = -5; index < 50; ++index)
    world.addSegment({index * 7.0, 0}, {index * 7.0 + 7, 0});
  EXPECT_LT(length(world.dragTo(1, {300, -80}) - Vec{300, 10}), 0.05);
}

TEST_P(Drag, StopsWhenARowIsTight) {
  Scene scene{.fixedPolygons = {box(200, 200), {{0, 0}, {-50, 50}, false, -190}}};
  for (int index = 0; index < 6; ++index) scene.circles.push_back({index * 30.0 - 150, 0, 10});
  for (const Id hand : {1, 8}) {
    World world = worldOf(scene);
    for (int frame = 0; frame < 20; ++frame) {
      ASSERT_NEAR(world.dragTo(hand, {1000, 0}).x, hand == 1 ? 90 : 80, 0.05);
      world.step();
    }
    EXPECT_LT(reachOutOfBox(world, 200, 200), 0.01);
  }
}

TEST_P(Drag, ARingCarriesWhatIsInIt) {
  World world = worldOf({{}, {{0, 0, 5}, {12, 0, 5}, {0, 14, 3}}, {{0, 0, 30}}});
  EXPECT_EQ(world.dragTo(4, {3000, -700}), (Vec{3000, -700}));
  for (const Circle& circle : circlesOf(world)) {
    EXPECT_LT(length(centreOf(circle) - Vec{3000, -700}) + circle.r, 30.01);
  }
}

TEST(Stirring, ACrowdLosesNone) {
  for (const bool isFixed : {false, true}) {
    Scene scene = gas(20, 0.55, 1);
    const double half = scene.fixedPolygons[0].x[1];
    std::erase_if(scene.circles,
                  [](const Circle& circle) { return length(centreOf(circle)) < 20; });
    for (Circle& circle : scene.circles) circle.vx = circle.vy = 0;
    scene.settings.solver = isFixed ? Solver::kExact : Solver::kAuto;
    World world = scene.world();
    const Id hand = isFixed ? world.addSegment({-14, 0}, {14, 0}) : world.addCircle({0, 0, 15});
    Random random(4);
    double travelled = 0;
    Vec at;
    for (int frame = 0; frame < 200; ++frame) {
      const Vec target = frame % 10 == 0
                             ? Vec{random(-2, 2), random(-2, 2)} * half
                             : Vec{std::cos(frame / 5.0), std::sin(frame / 7.0)} * (0.8 * half);
      const Vec end = world.dragTo(hand, target);
      travelled += length(end - std::exchange(at, end));
      ASSERT_LT(deepestOverlap(world), 0.02);
      ASSERT_LT(reachOutOfBox(world, half, half), 0.02 * 4);
      world.step();
    }
    EXPECT_GT(travelled, 30 * half);
    EXPECT_EQ(world.stats().kineticEnergy, 0);
  }
}

TEST(UnderWeight, APileCanBeStirred) {
  World world = pile(20, 20, 1).world();
  const Id hand = world.addCircle({0, 110, 15});
  runFrames(world, 180);
  for (int frame = 0; frame < 120; ++frame) {
    const Vec target{80 * std::sin(frame / 10.0), std::max(-80.0, 100 - 4.0 * frame)};
    ASSERT_LT(length(world.dragTo(hand, target) - target), frame == 0 ? 200 : 5) << frame;
    world.step();
    ASSERT_LT(reachOutOfBox(world, 130, 130), 1);
  }
}

CAROM_IN_BOTH_SOLVERS(Easing);

TEST_P(Easing, FiftyOnOneSpotAreApartInTwoSeconds) {
  World world = worldOf({{}, std::vector<Circle>(50, {0, 0, 10}), {}, {box(100, 100)}});
  runFrames(world, 120);
  EXPECT_LT(deepestOverlap(world), 1e-6);
  EXPECT_LT(reachOutOfBox(world, 100, 100), 1e-6);
  EXPECT_EQ(world.stats().kineticEnergy, 0);
}

TEST_P(Easing, ACircleLeavesAWallOnTheSideOfItsCentre) {
  World world =
      worldOf({{}, {{0, 1, 10}, {50, -1, 10}, {195, 0, 10}}, {{0, 0, 200}}, {{{-90, 90}, {0, 0}}}});
  runFrames(world, 30);
  EXPECT_NEAR(world.circle(1).cy, 10, 0.1);
  EXPECT_NEAR(world.circle(2).cy, -10, 0.1);
  EXPECT_NEAR(world.circle(3).cx, 190, 0.1);
  EXPECT_EQ(world.stats().kineticEnergy, 0);
}

TEST_P(Easing, GoesOnWhenAnEditMakesRoom) {
  World world = worldOf({{}, std::vector<Circle>(12, {0, 0, 10}), {}, {box(20, 20)}});
  runFrames(world, 600);
  EXPECT_LT(reachOutOfBox(world, 20, 20), 5);
  world.remove(13);
  runFrames(world, 120);
  EXPECT_LT(deepestOverlap(world), 1e-6);
}

TEST(UnderWeight, ACircleAddedInsideAPileCausesNoExplosion) {
  World world = pile(12, 12, 1).world();
  runFrames(world, 240);
  world.addCircle({0, -45, 14});
  for (int frame = 0; frame < 180; ++frame) {
    world.step();
    // What the pile is lifted by is the height that anything can fall from.
    for (const Circle& circle : circlesOf(world)) ASSERT_LT(circle.vy, 60);
  }
  EXPECT_LT(deepestOverlap(world), 0.08);
}

TEST(Drags, TheEndOfALongChainFollowsTheHand) {
  const Scene scene = hangingChain(100, 1);
  const auto hand = static_cast<Id>(scene.circles.size());
  World world = scene.world();
  const Vec start = centreOf(world.circle(hand));
  for (int frame = 1; frame <= 30; ++frame) {
    const Vec target = start + Vec{5.0 * frame, 5.0 * frame};
    ASSERT_TRUE(isNear(world.dragTo(hand, target), target, scene.circles.back().r)) << frame;
    world.step();
    ASSERT_LT(worstStretch(scene, circlesOf(world)), kLinkStretch);
  }
}

}  // namespace
}  // namespace carom::test
