// Balls on a table, against closed forms.

#include <cmath>
#include <numbers>

#include "support/rates.hpp"
#include "support/trial.hpp"

namespace carom::test {
namespace {

constexpr Table kCloth{9.81};
constexpr double kSlide = kCloth.sliding * kCloth.g;
constexpr double kRoll = kCloth.rolling * kCloth.g;
constexpr double kBall = 0.028575;
constexpr double kExactly = 1e-6;

template <class Check>
void onTable(Scene scene, Check check) {
  if (!scene.settings.table) scene.settings.table = kCloth;
  atTwoRates(scene, check);
}

Circle rolling(double cx, double cy, double speed, double share = 1) {
  return {.cx = cx, .cy = cy, .r = kBall, .vx = speed, .spinY = share * speed / kBall};
}

double degreesOf(Vec vec) { return std::atan2(vec.y, vec.x) * 180 / std::numbers::pi; }

/// A cloth that nothing slows a rolling ball on.
constexpr Settings kEndless{.table = Table{.g = 9.81, .rolling = 0}};

TEST(Table, ABallStruckAtItsCentreRollsAtFiveSeventhsAndThenStops) {
  constexpr double kSpeed = 2;
  const double slide = 12 * kSpeed * kSpeed / (49 * kSlide);
  const double rolled = 5 * kSpeed / 7;
  onTable({.circles = {{0, 0, kBall, kSpeed}}}, [&](World& world, auto runTo) {
    runTo(2 * kSpeed / (7 * kSlide));
    EXPECT_NEAR(world.circle(1).cx, slide, kExactly);
    EXPECT_NEAR(world.circle(1).vx, rolled, kExactly);
    EXPECT_NEAR(world.circle(1).spinY * kBall, rolled, kExactly);
    runTo(20);
    EXPECT_NEAR(world.circle(1).cx, slide + rolled * rolled / (2 * kRoll), kExactly);
    EXPECT_EQ(world.stats().kineticEnergy, 0);
  });
}

TEST(Table, AFullHitFollowsOrDrawsAtTwoSevenths) {
  for (const double spin : {1.0, -1.0}) {
    onTable({kEndless, {rolling(0, 0, 2, spin), {2 * kBall, 0, kBall}}},
            [&](World& world, auto runTo) {
              runTo(1);
              EXPECT_NEAR(world.circle(1).vx, spin * 2 * 2 / 7, kExactly);
              EXPECT_NEAR(world.circle(2).vx, 2.0 * 5 / 7, kExactly);
            });
  }
}

TEST(Table, AHalfBallHitLeavesAtTheNaturalAngle) {
  onTable({kEndless, {rolling(-0.5, 0, 2), {0, -kBall, kBall}}}, [&](World& world, auto runTo) {
    runTo(1);
    // tan θ = sin φ·cos φ / (sin² φ + 2/5), for a cut φ of 30°.
    const double expected = degreesOf({0.25 + 0.4, std::sqrt(3) / 4});
    EXPECT_NEAR(expected, 33.67, 0.005);
    EXPECT_NEAR(degreesOf(velocityOf(world.circle(1))), expected, kExactly);
  });
}

/// A cue ball with no spin, as it touches a ball that lies at this angle off its line.
std::vector<Circle> stunCut(double degrees) {
  const Vec at = heading(degrees * std::numbers::pi / 180) * (2 * kBall);
  return {{0, 0, kBall, 2}, {at.x, at.y, kBall}};
}

TEST(Table, AStunShotPartsAtARightAngle) {
  onTable({.circles = stunCut(40)}, [&](World& world, auto runTo) {
    runTo(1);
    EXPECT_NEAR(degreesOf(velocityOf(world.circle(2))), 40, kExactly);
    EXPECT_NEAR(degreesOf(velocityOf(world.circle(1))), -50, kExactly);
  });
}

TEST(Table, FrictionThrowsTheObjectBall) {
  constexpr double kFriction = 0.06;
  for (const double cut : {10, 45}) {
    const double slope = std::min(kFriction, std::tan(cut * std::numbers::pi / 180) / 7);
    onTable({{.friction = kFriction}, stunCut(cut)}, [&](World& world, auto runTo) {
      runTo(1);
      EXPECT_NEAR(degreesOf(velocityOf(world.circle(2))), cut - degreesOf({1, slope}), kExactly);
    });
  }
}

TEST(Table, ARoughCushionTakesTwoSeventhsOfTheSlip) {
  Circle ball = rolling(-kBall, 0, 2);
  ball.spin = 30;
  const Scene scene{{.friction = 1}, {ball}, {}, {{.x = {0, 0}, .y = {-1, 1}}}};
  onTable(scene, [&](World& world, auto runTo) {
    runTo(1e-8);
    EXPECT_NEAR(world.circle(1).vy, -30 * kBall * 2 / 7, kExactly);
    // Its front was going down at 2, and 5/7 of that comes off its roll.
    EXPECT_NEAR(world.circle(1).spinY * kBall, 2 * 2.0 / 7, kExactly);
  });
}

TEST(Table, SpinAboutItsLineSwervesItOnAParabola) {
  Circle ball = rolling(0, 0, 1);
  ball.spinX = -1.4 / kBall;
  const double seconds = 2 * 1.4 / (7 * kSlide);
  onTable({kEndless, {ball}}, [&](World& world, auto runTo) {
    for (const double time : {seconds / 2, seconds}) {
      runTo(time);
      EXPECT_TRUE(isNear(centreOf(world.circle(1)), {time, kSlide * time * time / 2}, kExactly));
    }
    runTo(seconds + 1);
    EXPECT_TRUE(
        isNear(centreOf(world.circle(1)), {seconds + 1, 0.4 * seconds / 2 + 0.4}, kExactly));
  });
}

TEST(Table, SpinDiesAwaySteadily) {
  onTable({.circles = {{.r = kBall, .spin = -21.8}}}, [&](World& world, auto runTo) {
    runTo(1);
    EXPECT_NEAR(world.circle(1).spin, -10.9, kExactly);
    runTo(3);
    EXPECT_EQ(world.circle(1).spin, 0);
    EXPECT_NEAR(world.circle(1).angle, -21.8, kExactly);
  });
}

TEST(Table, APuckSlidesToAStop) {
  onTable({.circles = {{.r = kBall, .vy = 3, .puck = true}}}, [&](World& world, auto runTo) {
    runTo(2);
    EXPECT_NEAR(world.circle(1).cy, 9 / (2 * kSlide), kExactly);
    EXPECT_EQ(world.circle(1).spinX, 0);
  });
}

TEST(Table, APuttStopsInSandAsThePatchSays) {
  const Scene scene{
      .circles = {rolling(0, 0, 1)},
      .fixedCircles = {{.cx = 3, .r = 1, .sensor = true, .table = Patch{.rolling = 0.3}}}};
  onTable(scene, [&](World& world, auto runTo) {
    runTo(5);
    EXPECT_NEAR(world.circle(1).cx, 2 + (1 - 2 * kRoll * 2) / (2 * 0.3 * kCloth.g), kExactly);
  });
}

TEST(Table, ATiltSpeedsABallUpAtFiveSevenths) {
  Settings tilted = kEndless;
  tilted.gravity = {0.3, -0.4};
  onTable({tilted, {{0, 0, kBall}}}, [&](World& world, auto runTo) {
    runTo(2);
    EXPECT_TRUE(isNear(velocityOf(world.circle(1)), tilted.gravity * (2 * 5.0 / 7), 1e-3));
    EXPECT_TRUE(isNear(centreOf(world.circle(1)), tilted.gravity * (2 * 5.0 / 7), 1e-3));
  });
}

TEST(Table, TheClothHoldsWhatItCanOnATilt) {
  const Scene scene{{.gravity = {kRoll * 1.3, 0}},
                    {{0, 0, kBall}, {.cy = 1, .r = kBall, .puck = true}}};
  onTable(scene, [&](World& world, auto runTo) {
    runTo(2);
    for (const Id id : {1, 2}) EXPECT_NEAR(world.circle(id).cx, 0, 1e-12);
  });
}

TEST(Table, ABallThatIsFrozenToACushionRollsAlongIt) {
  const Scene scene{{.restitution = 0.9, .friction = 0.2},
                    {rolling(0, kBall, 0.5)},
                    {},
                    {{.x = {-1, 9}, .y = {0, 0}}}};
  onTable(scene, [&](World& world, auto runTo) {
    runTo(6);
    EXPECT_TRUE(isNear(centreOf(world.circle(1)), {0.25 / (2 * kRoll), kBall}, kExactly));
    EXPECT_LE(world.stats().collisions, 1U);
  });
}

// With no bounce they go on as one, so the cloth shares the topspin between them.
TEST(Table, ABallWithTopspinPushesOneThatItTouches) {
  Settings dead = kEndless;
  dead.restitution = 0;
  const Scene scene{dead, {{.r = kBall, .spinY = 1 / kBall}, {2 * kBall, 0, kBall}}};
  onTable(scene, [&](World& world, auto runTo) {
    runTo(1);
    for (const Id id : {1, 2}) EXPECT_NEAR(world.circle(id).vx, 1.0 / 7, 1e-3);
    EXPECT_LE(world.stats().collisions, 4U);
  });
}

TEST(Table, AWallThatOnlyGuidesABallLeavesItsRollAsLong) {
  const double way = 1 / (2 * kRoll);
  const Scene tilted{{.gravity = {0, -1}, .restitution = 0},
                     {rolling(0, kBall, 1)},
                     {},
                     {{.x = {-1, 9}, .y = {0, 0}}}};
  onTable(tilted, [&](World& world, auto runTo) {
    runTo(12);
    EXPECT_NEAR(world.circle(1).cx, way, 1e-3 * way);
  });
  const Scene tethered{kEndless, {rolling(0, -1, 1)}, {}, {}, {{.a = 1}}};
  onTable(tethered, [&](World& world, auto runTo) {
    const double energy = world.stats().kineticEnergy;
    runTo(30);
    EXPECT_NEAR(world.stats().kineticEnergy, energy, kEnergyDrift * energy);
  });
}

TEST(Table, TheClothHoldsAPuckThatIsLeantOnOrPulled) {
  const Scene leant{{.gravity = {0.5, 0}, .restitution = 0},
                    {{0, 0, kBall}, {.cx = 2 * kBall, .r = kBall, .puck = true}}};
  const Scene pulled{{},
                     {{.r = kBall}, {.cx = 1, .r = kBall, .puck = true}},
                     {},
                     {},
                     {{.a = 2, .x = 2, .type = LinkType::kSpring, .length = 0.97, .hertz = 1}}};
  for (const Scene& scene : {leant, pulled}) {
    onTable(scene, [&](World& world, auto runTo) {
      runTo(10);
      EXPECT_NEAR(world.circle(2).cx, scene.circles[1].cx, kLoneOverlap * kBall);
    });
  }
}

TEST(Table, ANarrowPatchOnATiltTakesItsShare) {
  Settings tilted = kEndless;
  tilted.gravity = {0, 1e-6};
  FixedPolygon strip = box(5e-4, 1);
  strip.cx = 0.3;
  strip.sensor = true;
  strip.table = Patch{.rolling = 10};
  onTable({tilted, {rolling(0, 0, 1)}, {}, {strip}}, [&](World& world, auto runTo) {
    runTo(1);
    EXPECT_NEAR(world.circle(1).vx, std::sqrt(1 - 2 * 10 * kCloth.g * 1e-3), 1e-3);
  });
}

TEST(Table, StopSpeedEndsARollThatDampingHasSlowed) {
  Settings damped = kEndless;
  damped.damping = 1;
  damped.stopSpeed = 0.2;
  onTable({damped, {rolling(0, 0, 1)}}, [&](World& world, auto runTo) {
    runTo(3);
    EXPECT_NEAR(world.circle(1).cx, 0.8, kExactly);
  });
}

Scene breakOf(std::uint64_t seed) {
  Random random(seed);
  const double gap = seed % 2 == 0 ? 0 : 1e-4;
  Scene scene{{.restitution = seed % 5 == 0 ? random(0, 1) : 0.95,
               .friction = random(0, 0.2),
               .table = kCloth},
              {{.cx = -0.6,
                .cy = random(-0.03, 0.03),
                .r = kBall,
                .vx = random(1, 10),
                .spin = random(-99, 99),
                .spinX = random(-50, 50),
                .spinY = random(-200, 200)}},
              {{.cx = -0.9, .cy = 0.3, .r = 0.3, .sensor = true, .table = Patch{0.5, 0.05}}},
              {box(1.27, 0.635)}};
  for (int row = 0; row < 5; ++row) {
    for (int place = 0; place <= row; ++place) {
      scene.circles.push_back({.cx = 0.6 + row * std::sqrt(3) * (kBall + gap),
                               .cy = (2 * place - row) * (kBall + gap),
                               .r = kBall,
                               .puck = seed % 7 == 0 && place == 1});
    }
  }
  return scene;
}

TEST(Table, RandomBreaksLoseEnergyAndComeToRest) {
  for (std::uint64_t seed = 1; seed <= 60; ++seed) {
    SCOPED_TRACE(seed);
    World world = breakOf(seed).world();
    const double rounding = 1e-15 * world.stats().kineticEnergy;
    for (double last = world.stats().kineticEnergy; last > 0;) {
      world.step(0.05);
      ASSERT_LE(world.stats().kineticEnergy, last + rounding);
      last = world.stats().kineticEnergy;
      ASSERT_LT(deepestOverlap(world), kRestOverlap);
      ASSERT_LT(reachOutOfBox(world, 1.27, 0.635), kLoneOverlap * kBall);
      ASSERT_LT(world.time(), 40);
    }
    EXPECT_LT(world.stats().collisions, 3000U);
  }
}

TEST(Table, ABreakIsTheSameHoweverItIsSlicedOrSaved) {
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    SCOPED_TRACE(seed);
    Scene scene = breakOf(seed);
    if (seed > 10) scene.settings.restitution = 0;
    World whole = scene.world();
    World sliced = whole;
    whole.step(4);
    for (int slice = 0; slice < 64; ++slice) {
      sliced.step(1.0 / 16);
      sliced.restore(sliced.snapshot());
    }
    EXPECT_EQ(sliced.hash(), whole.hash());
  }
}

TEST(Table, TakingItAwayLeavesTheBallsFlying) {
  World world = Scene{{.table = kCloth}, {{0, 0, kBall, 2}}}.world();
  world.step(0.1);
  world.configure({});
  world.step(1);
  EXPECT_NEAR(world.circle(1).vx, 2 - 0.1 * kSlide, kExactly);
  world.configure({.table = kCloth});
  world.step(1);
  EXPECT_NEAR(world.circle(1).spinY * kBall, world.circle(1).vx, kExactly);
}

TEST(Table, RefusesWhatMakesNoSense) {
  EXPECT_EQ(errorOf([] { World({.table = Table{}}); }), "table.g must be a positive number, got 0");
  EXPECT_EQ(errorOf([] { World({.solver = Solver::kTutorial, .table = kCloth}); }),
            "the \"tutorial\" solver cannot honour table");
  EXPECT_EQ(errorOf([] { World().addFixedCircle({.r = 1, .table = Patch{}}); }),
            "table makes a patch of cloth, so the shape must be a sensor");
}

}  // namespace
}  // namespace carom::test
