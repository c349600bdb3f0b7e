// Links keep their lengths, do no work, and answer a blow as one body, however many they are.

#include <algorithm>
#include <cmath>
#include <numbers>

#include "support/linkages.hpp"
#include "support/trial.hpp"

namespace carom::test {
namespace {

using std::numbers::pi;

void expectLinksHold(Trial& trial, const Scene& scene, double seconds,
                     double stretch = kLinkStretch) {
  trial.run(seconds,
            [&] { ASSERT_LT(worstStretch(scene, trial.circles()), stretch) << trial.time(); });
}

/// `energy` is what the drift is a share of.
void expectEnergyKept(Trial& trial, const Scene& scene, double seconds, double energy) {
  const double start = energyOf(scene, scene.circles);
  trial.run(seconds, [&] {
    ASSERT_NEAR((energyOf(scene, trial.circles()) - start) / energy, 0, kEnergyDrift)
        << trial.time();
  });
}

TEST(Chains, HoldAWreckingBallWithOneRodMoreOrLess) {
  for (const int rods : {64, 65}) {
    SCOPED_TRACE(rods);
    const Scene scene = hangingChain(rods, 100);
    tryIn(fewWays(), scene, [&](Trial& trial) {
      trial.run(1);
      trial.applyImpulse(rods, {100 * 300, 0});
      expectLinksHold(trial, scene, 2);
    });
  }
}

TEST(Chains, HoldAnEndTenThousandTimesAsHeavy) {
  for (const LinkType type : {LinkType::kRod, LinkType::kRope}) {
    Scene scene = hangingChain(30, 1e4);
    for (Link& link : scene.links) link.type = type;
    spinUp(scene, 1.5);
    tryIn(fewWays(), scene, [&](Trial& trial) { expectLinksHold(trial, scene, 2); });
  }
}

TEST(Chains, HoldWithAThousandLinks) {
  Scene scene = hangingChain(1000, 1e4);
  spinUp(scene, 0.1);
  tryIn(fewWays(), scene, [&](Trial& trial) { expectLinksHold(trial, scene, 0.25); });
}

TEST(Chains, HoldWhereTheyLieInAPile) {
  Scene scene{{.gravity = {0, -980}, .restitution = 0.1, .friction = 0.3},
              heap(40, 10, 10),
              {},
              {bin(222, 2000)}};
  addChain(scene, {-95, 95, 4.5}, {10, 0}, 20);
  for (const Circle& circle : heap(40, 10, 10, 105)) scene.circles.push_back(circle);
  tryIn(fewWays(), scene, [&](Trial& trial) {
    expectLinksHold(trial, scene, 1.5);
    EXPECT_LT(deepestOverlap(trial.world()), kPileOverlap);
  });
}

TEST(Chains, AnswerABlowOnTheirEndAsOneBody) {
  for (const int count : {2, 64, 65, 66, 1001}) {
    SCOPED_TRACE(count);
    Scene scene{.circles = {{-50, 0, 5, 1000, 0, 1}}};
    addChain(scene, {.r = 5, .m = 1}, {20, 0}, count);
    tryIn(fewWays(), scene, [&](Trial& trial) {
      trial.run(0.1);
      const double passed = 2 * 1000.0 / (1 + count);
      EXPECT_TRUE(isNear(trial.velocity(1), {passed - 1000, 0}, kSpeedDrift * 1000));
      EXPECT_TRUE(isNear(trial.velocity(count + 1), {passed, 0}, kSpeedDrift * passed));
    });
  }
}

TEST(Bridges, KeepTheirLengthUnderAHeavyBallThatLands) {
  const auto at = [](int bead) {
    const double angle = bead / 30.0 - 0.5;
    return Vec{std::sin(angle), std::cos(0.5) - std::cos(angle)} * 300;
  };
  Scene scene{.settings = {.gravity = {0, -980}, .restitution = 0.2, .friction = 0.3},
              .links = {{.a = 1, .x = at(0).x}, {.a = 29, .x = at(30).x}}};
  for (Id bead = 1; bead <= 29; ++bead) {
    const Vec centre = at(static_cast<int>(bead));
    scene.circles.push_back({centre.x, centre.y, 4, 0, 0, 1});
    if (bead > 1) scene.links.push_back({.a = bead, .b = bead - 1});
  }
  scene.circles.push_back({3, 100, 20, 0, 0, 200});
  tryIn(fewWays(), scene, [&](Trial& trial) { expectLinksHold(trial, scene, 3); });
}

TEST(Cloths, HoldAsTheySwingFromTheirTopRow) {
  constexpr int kAcross = 16;
  for (const LinkType type : {LinkType::kRod, LinkType::kRope}) {
    Scene scene = squareNet(kAcross, 10, 2, {.type = type}, false);
    scene.settings = {.gravity = {400, -900}, .restitution = 0};
    for (Id column = 0; column < kAcross; column += 3) {
      const Id top = kAcross * (kAcross - 1) + column + 1;
      scene.links.push_back({.a = top, .x = 10.0 * column, .y = 10 * kAcross, .type = type});
    }
    tryIn({fewWays()[type == LinkType::kRod ? 1 : 0]}, scene,
          [&](Trial& trial) { expectLinksHold(trial, scene, 1, kClothStretch); });
  }
}

// Two ropes bear it all, and the top row starts straight. It peaks as the cloth first catches.
TEST(Cloths, HangFromTwoCorners) {
  constexpr int kAcross = 20;
  Scene scene = squareNet(kAcross, 10, 2, {.type = LinkType::kRope}, false);
  scene.settings = {.gravity = {0, -980}};
  for (const Id column : {0, kAcross - 1}) {
    scene.links.push_back({.a = kAcross * (kAcross - 1) + column + 1,
                           .x = 10.0 * column,
                           .y = 10 * kAcross,
                           .type = LinkType::kRope});
  }
  tryIn({{}}, scene, [&](Trial& trial) { expectLinksHold(trial, scene, 1.5, kClothStretch); });
}

// Its beads strike each other as it folds, and a blow to one must not carry it off alone.
TEST(Cloths, HoldWhenTheyAreThrown) {
  constexpr int kAcross = 20;
  Scene scene = squareNet(kAcross, 0.1, 0.02, {.type = LinkType::kRope}, false);
  scene.settings = {.gravity = {0, -9.81}};
  for (Circle& bead : scene.circles) bead.vx = 2 * (0.1 * kAcross - bead.cy);
  for (const Id column : {0, kAcross - 1}) {
    scene.links.push_back({.a = kAcross * (kAcross - 1) + column + 1,
                           .x = 0.1 * column,
                           .y = 0.1 * kAcross,
                           .type = LinkType::kRope});
  }
  tryIn({{}}, scene, [&](Trial& trial) { expectLinksHold(trial, scene, 2, kClothStretch); });
}

// The beads are too close to pass between each other, so no link can come to cross another.
TEST(Chains, OneThatIsShakenByItsPointTiesNoKnot) {
  Scene scene{.settings = {.gravity = {0, -980}, .restitution = 0.3}, .links = {{.a = 1}}};
  addChain(scene, {0, -12, 5}, {0, -12}, 20);
  const Id top = 21;
  tryIn(fewWays(), scene, [&](Trial& trial) {
    Scene moved = scene;
    moved.links[0].length = 12;
    trial.run(4, [&] {
      moved.links[0].x = 100 * heading(6 * trial.time()).y;
      moved.links[0].y = 50 * heading(6.67 * trial.time()).y;
      Link link = moved.links[0];
      link.a = trial.idOf(1);
      trial.set(top, link);
    });
    trial.run(2);
    EXPECT_LT(worstStretch(moved, trial.circles()), kLinkStretch);
  });
}

TEST(Linkages, AParallelogramKeepsItsEnergyAsItPassesThroughFlat) {
  for (const double speed : {500, 700}) {
    const Scene scene{.settings = {.gravity = {0, -980}},
                      .circles = {{0, -100, 5, speed}, {150, -100, 5, speed}},
                      .links = {{.a = 1}, {.a = 2, .x = 150}, {.a = 1, .b = 2}}};
    const double given = energyOf(scene.circles, {});
    tryIn(fewWays(), scene, [&](Trial& trial) {
      const double start = trial.energy();
      trial.run(30);
      EXPECT_NEAR(trial.energy(), start, kEnergyDrift * given);
    });
  }
}

TEST(Bridges, OneThatIsPulledTooFarComesToRest) {
  Scene scene{.settings = {.gravity = {0, -980}}, .links = {{.a = 1}}};
  addChain(scene, {20, 0, 5}, {20, 0}, 10);
  scene.links.push_back({.a = 10, .x = 224.4, .length = 20});
  tryIn(fewWays(), scene, [&](Trial& trial) {
    trial.run(3);
    const Vec middle = trial.centre(5);
    // A hundredth of a radius in a second cannot be seen.
    trial.run(1, [&] {
      ASSERT_TRUE(isNear(trial.centre(5), middle, 0.05));
      ASSERT_LT(rmsSpeed(trial.circles()), 0.05);
    });
  });
}

TEST(Bridges, AStraightOneGivesAHeavyBallNoEnergy) {
  constexpr Id kBeads = 200;
  Scene scene{.settings = {.gravity = {0, -9.81}, .restitution = 0}, .links = {{.a = 1}}};
  for (Id bead = 1; bead <= kBeads; ++bead) {
    scene.circles.push_back({0.1 * bead, 0, 0.045, 0, 0, 1});
    scene.links.push_back(bead < kBeads ? Link{.a = bead, .b = bead + 1}
                                        : Link{.a = bead, .x = 0.1 * (bead + 1)});
  }
  scene.circles.push_back({10, 1, 0.3, 0, 0, 1000});
  const double start = energyOf(scene, scene.circles);
  tryIn({{}}, scene, [&](Trial& trial) {
    trial.run(0.6, [&] {
      ASSERT_LT(energyOf(scene, trial.circles()) - start, kEnergyDrift * 1000 * 9.81);
    });
  });
}

// Each time that it straightens, the light bob whips across at some fifty times the heavy one's
// speed.
TEST(Pendulums, KeepTheirEnergyThroughAWhip) {
  constexpr double kHeavy = 3000;
  const Scene scene{.settings = {.gravity = {0, -9.81}},
                    .circles = {{.cx = 1, .r = 0.05, .m = 1, .traits = {.mask = 0}},
                                {.cx = 2, .r = 0.05, .m = kHeavy, .traits = {.mask = 0}}},
                    .links = {{.a = 1}, {.a = 1, .b = 2}}};
  tryIn({{}}, scene,
        [&](Trial& trial) { expectEnergyKept(trial, scene, 30, 9.81 * (1 + 2 * kHeavy)); });
}

TEST(Wheels, KeepTheirSpinInEmptySpace) {
  Scene scene = spokedWheel(48, 200);
  spinUp(scene, 5);
  tryIn(fewWays(), scene, [&](Trial& trial) {
    expectLinksHold(trial, scene, 3);
    EXPECT_NEAR(angularMomentumOf(trial.circles()) / angularMomentumOf(scene.circles), 1,
                kSpeedDrift);
  });
}

TEST(Pendulums, ADoubleOneWithAHeavyEndKeepsItsEnergy) {
  for (const double mass : {10, 100}) {
    SCOPED_TRACE(mass);
    const Scene scene{.settings = {.gravity = {0, -980}},
                      .circles = {{.cx = 60, .cy = 80, .r = 10, .m = 1, .traits = {.mask = 0}},
                                  {.cy = 160, .r = 10, .m = mass, .traits = {.mask = 0}}},
                      .links = {{.a = 1}, {.a = 1, .b = 2}}};
    const double fall = 980 * ((80 + 100) + mass * (160 + 200));
    tryIn(fewWays(), scene, [&](Trial& trial) { expectEnergyKept(trial, scene, 30, fall); });
  }
}

TEST(Pendulums, FireOneHitOnARoughRingThatTurns) {
  for (int strike = 0; strike < 100; ++strike) {
    SCOPED_TRACE(strike);
    const Scene scene{.settings = {.restitution = 0.5, .friction = 0.8},
                      .circles = {{-236.5, -299, 13.1, -1350.0 - strike}},
                      .fixedCircles = {{.r = 400, .spin = 0.9}},
                      .links = {{.a = 1, .x = -72.4, .y = 123.3}}};
    tryIn(everyWay(), scene, [](Trial& trial) {
      trial.listen();
      trial.run(0.02);
      EXPECT_EQ(trial.events(EventType::kHit).size(), 1U);
    });
  }
}

TEST(Rods, PassTheirWholeLinkagesMomentumToAHit) {
  for (const double restitution : {0.0, 0.01, 0.5, 1.0}) {
    SCOPED_TRACE(restitution);
    const Scene scene{.settings = {.restitution = restitution},
                      .circles = {{-50, 0, 10, 500, 0, 1}, {-100, 0, 10, 500, 0, 9}},
                      .fixedPolygons = {{{0, 0}, {-100, 100}}},
                      .links = {{.a = 1, .b = 2}}};
    tryIn(everyWay(), scene, [&](Trial& trial) {
      trial.listen();
      trial.run(1);
      const std::vector<Event> hits = trial.events(EventType::kHit);
      ASSERT_EQ(hits.size(), 1U);
      EXPECT_NEAR(hits[0].impulse, (1 + restitution) * 5000, kSpeedDrift * 5000);
      EXPECT_NEAR(momentumOf(trial.circles()).x, -restitution * 5000, kSpeedDrift * 5000);
    });
  }
}

TEST(Rods, ACircleThatIsPinnedReturnsAnElasticBall) {
  for (const double reach : {0.0, 1e-6, 1.0}) {
    SCOPED_TRACE(reach);
    const Scene scene{.circles = {{0, 0, 20}, {-100, 0, 20, 300}}, .links = {{.a = 1, .x = reach}}};
    tryIn(everyWay(), scene, [](Trial& trial) {
      trial.run(1);
      EXPECT_TRUE(isNear(trial.velocity(2), {-300, 0}, kSpeedDrift * 300));
    });
  }
}

// The belt and both circles run at 300. The rod is a lever, but not of five to one.
TEST(Rods, DoNotFlingACircleThatABeltDrawsIntoAWedge) {
  const Scene scene{
      .settings = {.restitution = 0.3, .friction = 0.3},
      .circles = {{-150, 1, 10, 300}, {140, 90, 15, 300}},
      .fixedPolygons = {{.x = {-200, 0}, .y = {20, 0}, .surfaceSpeed = 300}, {{-200, 0}, {-20, 0}}},
      .links = {{.a = 1, .b = 2}}};
  tryIn(everyWay(), scene, [](Trial& trial) {
    trial.run(1, [&] { ASSERT_LT(std::max(trial.speed(1), trial.speed(2)), 5 * 300); });
  });
}

TEST(Rods, ThatCannotAllHoldComeToRestAndShowNoSpeed) {
  const Scene scene{.settings = {.gravity = {0, -980}},
                    .circles = {{10, 5, 5}},
                    .links = {{.a = 1, .x = -50, .length = 40}, {.a = 1, .x = 50, .length = 40}}};
  tryIn(fewWays(), scene, [](Trial& trial) {
    trial.run(2);
    const Vec rest = trial.centre(1);
    trial.run(1, [&] {
      ASSERT_TRUE(isNear(trial.centre(1), rest, kLoneOverlap * 5));
      ASSERT_LT(trial.speed(1), kLoneOverlap * 5);
    });
  });
}

TEST(Links, FollowAPointThatIsSetInEveryFrame) {
  for (const int count : {1, 20}) {
    for (const Vec velocity : {Vec{0, 600}, Vec{600, 0}}) {
      SCOPED_TRACE(testing::Message() << count << " rods, at " << velocity.x << " sideways");
      Scene scene{.settings = {.gravity = {0, -980}}, .links = {{.a = 1, .length = 200}}};
      addChain(scene, {.cy = -200, .r = 5}, {0, -20}, count);
      tryIn(everyWay(), scene, [&](Trial& trial) {
        Scene moved = scene;
        while (trial.time() < 0.5 && !testing::Test::HasFailure()) {
          const Vec point = velocity * (trial.time() + trial.frame());
          moved.links[0] = {.a = 1, .x = point.x, .y = point.y, .length = 200};
          trial.set(count + 1, Link{.a = trial.idOf(1), .x = point.x, .y = point.y, .length = 200});
          expectLinksHold(trial, moved, trial.frame());
        }
      });
    }
  }
}

TEST(Links, TakeALengthThatIsSetByTheEndOfTheNextStep) {
  for (const LinkType type : {LinkType::kRod, LinkType::kRope}) {
    for (const double reach : {20, 190, 500}) {
      SCOPED_TRACE(reach);
      Scene scene{.settings = {.gravity = {0, -980}}, .links = {{.a = 1, .type = type}}};
      addChain(scene, {.cy = -200, .r = 5}, {0, -20}, 5);
      Scene changed = scene;
      changed.links[0].length = reach;
      tryIn(everyWay(), scene, [&](Trial& trial) {
        trial.run(1);
        trial.set(6, Link{.a = trial.idOf(1), .type = type, .length = reach});
        expectLinksHold(trial, changed, 3 * trial.frame());
      });
    }
  }
}

TEST(Springs, ANetOfStiffOnesKeepsItsEnergy) {
  const auto expectKept = [](const Ways& ways, int side, double seconds) {
    Scene scene = squareNet(side, 30, 10, {.type = LinkType::kSpring, .hertz = 30}, true);
    double index = 0;
    for (Circle& circle : scene.circles) {
      circle.vx = 80 * std::sin(index * index);
      circle.vy = 80 * std::cos(index * index * index);
      ++index;
    }
    tryIn(ways, scene, [&](Trial& trial) {
      expectEnergyKept(trial, scene, seconds, energyOf(scene, scene.circles));
    });
  };
  expectKept({{}}, 12, 1);
  expectKept({{}}, 3, 30);
  expectKept(fewWays(), 4, 2);
}

TEST(Springs, StiffOnesSwingWithinHalfAPercentOfTheirPeriod) {
  constexpr int kSwings = 20;
  for (const double hertz : {30.0, 60.0, 76.0, 77.0, 150.0, 240.0, kStiffestHertz}) {
    SCOPED_TRACE(hertz);
    const Scene scene{
        .circles = {{102, 0, 5}},
        .links = {{.a = 1, .type = LinkType::kSpring, .length = 100, .hertz = hertz}}};
    tryIn(everyWay(), scene, [&](Trial& trial) {
      // Its stretch and its speed go round a circle, which is read eight times a turn.
      Vec last{2, 0};
      double phase = 0;
      for (int reading = 0; reading < 8 * kSwings; ++reading) {
        trial.run(1 / hertz / 8);
        const Vec now{trial.circle(1).cx - 100, -trial.circle(1).vx / (2 * pi * hertz)};
        phase += std::atan2(cross(last, now), dot(last, now));
        last = now;
      }
      EXPECT_NEAR(phase / (2 * pi * kSwings), 1, 0.005);
    });
  }
}

TEST(Springs, OverTheLimitAreRods) {
  for (const double hertz : {kStiffestHertz + 1, limits::kHertz}) {
    SCOPED_TRACE(hertz);
    const Scene scene{
        .circles = {{110, 0, 5, 300}},
        .links = {{.a = 1, .type = LinkType::kSpring, .length = 100, .hertz = hertz}}};
    tryIn(everyWay(), scene, [&](Trial& trial) {
      expectLinksHold(trial, scene, 0.2);
      EXPECT_LT(trial.speed(1), kSpeedDrift * 300);
    });
  }
}

}  // namespace
}  // namespace carom::test
