// Capabilities in pairs, and piles at the edge of rest.

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "support/linkages.hpp"
#include "support/trial.hpp"

namespace carom::test {
namespace {

/// Rows of touching circles of radius 10 on the line y = 0, each one shorter than the last.
std::vector<Circle> pyramid(int rows, const Circle& like = {}) {
  std::vector<Circle> circles;
  for (int row = 0; row < rows; ++row) {
    for (int index = 0; index < rows - row; ++index) {
      Circle& circle = circles.emplace_back(like);
      circle.cx = 20 * index + 10 * row;
      circle.cy = 10 + row * std::sqrt(300);
      circle.r = 10;
    }
  }
  return circles;
}

constexpr Circle kBlock{.traits = {.friction = 3}, .fixedRotation = true};

FixedPolygon floorOf(double friction) {
  FixedPolygon floor = ground();
  floor.traits.friction = friction;
  return floor;
}

double totalEnergyOf(const World& world) {
  return world.stats().kineticEnergy + world.stats().potentialEnergy;
}

TEST(EdgeOfRest, ARowThatTouchesRollsDownTheGentlestSlope) {
  for (const double pull : {2.0, 17.0}) {
    Scene scene{{.gravity = {pull, -1000}, .friction = 0.3}, {}, {}, {ground()}};
    for (int index = 0; index < 4; ++index) scene.circles.push_back({20.0 * index, 10, 10});
    tryIn(fewWays(), scene, [&](Trial& trial) {
      trial.run(3);
      EXPECT_NEAR(trial.velocity(4).x, 2 * pull, 0.1 * pull);
    });
  }
}

TEST(EdgeOfRest, ThreeLogsStandOnlyWithAFrictionOfTan15Degrees) {
  for (const double friction : {0.24, 0.26, 0.275}) {
    const Settings settings{.gravity = {0, -1000}, .restitution = 0, .friction = friction};
    tryIn(fewWays(), {settings, pyramid(2), {}, {ground()}}, [&](Trial& trial) {
      trial.run(5);
      EXPECT_EQ(trial.centre(3).y > 25, friction > 2 - std::numbers::sqrt3) << friction;
    });
  }
}

TEST(EdgeOfRest, ASleepingPileSlidesUnderAPushThatFrictionCannotBear) {
  const Scene scene{
      {.gravity = {0, -1000}, .restitution = 0}, pyramid(3, kBlock), {}, {floorOf(0.3)}};
  for (const double push : {280.0, 330.0, 400.0}) {
    tryIn(fewWays(), scene, [&](Trial& trial) {
      trial.run(2);
      Circle pushed = trial.circle(1);
      pushed.ax = 6 * push;
      trial.set(1, pushed);
      trial.run(1);
      EXPECT_NEAR(momentumOf(trial.circles()).x / (6 * pushed.mass()), std::max(0.0, push - 300),
                  0.03 * push);
    });
  }
}

TEST(EdgeOfRest, ASlowBeltCarriesAPile) {
  Scene scene{{.gravity = {0, -1000}, .restitution = 0}, pyramid(3, kBlock), {}, {floorOf(0.3)}};
  scene.fixedPolygons[0].surfaceSpeed = 0.2;
  tryIn(fewWays(), scene, [](Trial& trial) {
    trial.run(10);
    EXPECT_NEAR(trial.centre(1).x, 2, 0.1);
  });
}

TEST(EdgeOfRest, ABallBouncesOnAnElasticColumnOfAnyHeight) {
  for (const int count : {8, 25, 60}) {
    Scene scene{{.gravity = {0, -1000}}, {}, {}, {ground()}};
    for (int index = 0; index < count; ++index) scene.circles.push_back({0, 10.0 + 20 * index, 10});
    World world = scene.world();
    world.step(1);
    const Id ball = world.addCircle({0, 30.0 + 20 * count, 10});
    const double before = totalEnergyOf(world);
    runFrames(world, 60);
    EXPECT_NEAR(totalEnergyOf(world), before, kEnergyDrift * world.circle(ball).mass() * 1000 * 20)
        << count;
  }
}

TEST(Symmetry, ATightRackBreaksEvenlyAtALowRestitution) {
  for (const auto& [rows, restitution] : {std::pair{2, 0.2}, {4, 0.45}, {4, 0.5}, {5, 0.3}}) {
    Scene scene{{.restitution = restitution}, pyramid(rows)};
    const double middle = scene.circles.back().cx;
    scene.circles.push_back({middle, scene.circles.back().cy + 21, 10, 0, -2000});
    tryIn(fewWays(), scene, [&](Trial& trial) {
      trial.run(0.02);
      const std::vector<Circle> circles = trial.circles();
      for (std::size_t a = 0; a < circles.size(); ++a) {
        for (std::size_t b = 0; b < circles.size(); ++b) {
          const Vec mirrored{2 * middle - scene.circles[b].cx, scene.circles[b].cy};
          if (centreOf(scene.circles[a]) != mirrored) continue;
          ASSERT_TRUE(isNear(velocityOf(circles[a]), {-circles[b].vx, circles[b].vy}, 1e-6 * 2000));
        }
      }
    });
  }
}

TEST(Pairings, AClumpOfChargesKeepsTurning) {
  for (const auto& [count, friction] : {std::pair{2, 0.3}, {3, 0.0}, {3, 0.3}}) {
    Scene scene{{.friction = friction, .pairForce = PairForce{0.01}}};
    for (int index = 0; index < count; ++index) {
      const double step = std::numbers::pi / count;
      const Vec centre = heading(2 * step * index) * (0.03 / std::sin(step));
      scene.circles.push_back(
          {.cx = centre.x, .cy = centre.y, .r = 0.03, .m = 1, .spin = 1, .charge = 1});
    }
    spinUp(scene, 1);
    World world = scene.world();
    runFrames(world, 600);
    EXPECT_NEAR(angularMomentumOf(circlesOf(world)) / angularMomentumOf(scene.circles), 1,
                kSpeedDrift)
        << count << " " << friction;
  }
}

TEST(Pairings, ALargeSmoothClumpKeepsTurningSlowly) {
  Scene scene{{.restitution = 0.3, .pairForce = PairForce{1e5}}};
  for (int row = -2; row <= 2; ++row) {
    for (int column = -2; column <= 2; ++column) {
      const double x = 30 * column + 4 * std::sin(35 * row + 7 * column);
      scene.circles.push_back({.cx = x, .cy = 30.0 * row, .r = 10, .m = 1, .charge = 1});
    }
  }
  spinUp(scene, 0.02);
  World world = scene.world();
  world.step(5);
  const double before = angularMomentumOf(circlesOf(world));
  world.step(20);
  EXPECT_NEAR(angularMomentumOf(circlesOf(world)) / before, 1, kSpeedDrift);
}

TEST(Pairings, ASpringWeighsAPile) {
  for (const int count : {30, 60, 150}) {
    Scene scene{{.gravity = {0, -980}, .restitution = 0.1},
                heap(count, 8, 5, 55),
                {},
                {{{-50, -50}, {-900, 900}}, {{50, 50}, {-900, 900}}}};
    for (Circle& marble : scene.circles) marble.m = 1;
    scene.circles.push_back({.r = 49, .m = 10});
    const Id plunger = count + 1;
    scene.links.push_back(
        {.a = plunger, .y = -400, .type = LinkType::kSpring, .dampingRatio = 1, .stiffness = 2000});
    World world = scene.world();
    runFrames(world, 900);
    const double sag = (count + 10) * 980.0 / 2000;
    EXPECT_NEAR(world.circle(plunger).cy, -sag, 0.01 * sag) << count;
    EXPECT_NEAR(world.circle(plunger).vy, 0, 0.5) << count;
  }
}

TEST(Pairings, ABeltDoesNotFireBlocksThatItWedgesOnAPost) {
  for (int seed = 1; seed <= 12; ++seed) {
    Random random(seed);
    Scene scene{{.gravity = {0, -9.81}, .restitution = seed % 2 * 0.4, .friction = 0.5},
                {},
                {{.cy = -0.6, .r = 0.1}},
                {box(1, 1)}};
    scene.fixedPolygons[0].surfaceSpeed = 0.5;
    for (int row = 0; row < 4; ++row) {
      for (int column = 0; column < 10; ++column) {
        scene.circles.push_back({.cx = column * 0.18 - 0.85 + random(0, 0.02),
                                 .cy = row * 0.2,
                                 .r = 0.06,
                                 .fixedRotation = scene.circles.size() % 4 == 0});
      }
    }
    World world = scene.world();
    for (int frame = 0; frame < 240; ++frame) {
      world.step();
      // No faster than if they had all fallen through the whole box.
      ASSERT_LT(rmsSpeed(world), std::sqrt(2 * 9.81 * 2)) << seed;
    }
  }
}

TEST(EdgeOfRest, ASmoothPileComesToRestUnderALargeBall) {
  for (const double mass : {64, 300}) {
    for (int seed = 1; seed <= 4; ++seed) {
      Scene scene{{.gravity = {0, -980}, .restitution = 0}, heap(100, 16, 5), {}, {bin(200, 1000)}};
      for (Circle& circle : scene.circles) circle.m = 1;
      World world = scene.world();
      world.step(2);
      world.addCircle({.cx = 1.0 * seed, .cy = 150, .r = 40, .m = mass});
      world.step(25);
      EXPECT_LT(rmsSpeed(world), 0.01) << mass << ", " << seed;
    }
  }
}

TEST(EdgeOfRest, ASleepingPileFallsAsOneWhenItsBinIsTaken) {
  World world = Scene{
      {.gravity = {0, -980}, .restitution = 0.1, .friction = 0.3},
      heap(200, 8, 5),
      {},
      {bin(100,
           900)}}.world();
  world.step(10);
  world.remove(201);
  world.step(0.5);
  for (const Circle& circle : circlesOf(world)) ASSERT_NEAR(circle.vy, -490, 2 * 980 * kSubstep);
}

TEST(Pairings, ASmoothPileKeepsGoingRoundItsPlanet) {
  Scene scene{{.restitution = 0}, {}, {{.r = 0.2}}, {}, {}, {{.strength = 9.81, .power = 0}}};
  for (int index = 0; index < 30; ++index) {
    const Vec centre = heading(index * 2.39996) * std::sqrt(0.06 + index * 0.0016);
    scene.circles.push_back({.cx = centre.x, .cy = centre.y, .r = 0.03, .m = 1});
  }
  spinUp(scene, 1);
  World world = scene.world();
  const auto aboutPlanet = [&] {
    double sum = 0;
    for (const Circle& circle : circlesOf(world))
      sum += cross(centreOf(circle), velocityOf(circle));
    return sum;
  };
  world.step(2);
  const double before = aboutPlanet();
  runFrames(world, 600);
  EXPECT_NEAR(aboutPlanet() / before, 1, kSpeedDrift);
}

TEST(Pairings, ChargesThatClumpKeepTheirMomentum) {
  for (int seed = 0; seed < 12; ++seed) {
    Random random(seed);
    World world({.restitution = 0.3, .pairForce = PairForce{0.1}});
    for (int index = 0; index < 4 + seed; ++index) {
      const Vec centre = heading(index * 2.4 + random(0, 0.3)) * (0.1 * std::sqrt(index + 1));
      world.addCircle({.cx = centre.x, .cy = centre.y, .r = 0.03, .m = 1, .charge = 1});
    }
    runFrames(world, 120);
    // They meet at about 2, and piles are solved in single precision.
    EXPECT_TRUE(isNear(momentumOf(circlesOf(world)), {}, 2e-3)) << seed;
  }
}

TEST(Pairings, ChargedPendulumsThatCollideKeepTheirEnergy) {
  for (const double strength : {-0.1, 0.1}) {
    World world({.gravity = {0, -9.81}, .pairForce = PairForce{strength}});
    for (const double side : {1, -1})
      world.addLink(
          {.a = world.addCircle({.cx = side * 0.6, .cy = -0.8, .r = 0.03, .m = 1, .charge = 1})});
    const double before = totalEnergyOf(world);
    runFrames(world, 1800);
    EXPECT_NEAR(totalEnergyOf(world), before, kEnergyDrift * 2 * 9.81 * 0.2);
  }
}

TEST(Pairings, AChargeThatBouncesOnAWallNearAnotherKeepsItsEnergy) {
  World world({.pairForce = PairForce{0.1}});
  world.addSegment({0, -1}, {0, 1});
  world.addCircle({.cx = -0.03, .r = 0.03, .m = 1e9, .charge = 1});
  world.addCircle({.cx = 0.3, .r = 0.03, .m = 1, .charge = 1});
  const double before = totalEnergyOf(world);
  runFrames(world, 1800);
  EXPECT_NEAR(totalEnergyOf(world), before, kEnergyDrift * (0.1 / 0.06 - 0.1 / 0.33));
}

TEST(Pairings, AMotorStallsOnClothThatIsStrongerAndElseHasItsSpin) {
  for (const double gain : {5.0, 50.0}) {
    World world({.table = Table{.g = 9.81, .spinning = 10.9}});
    const Id ball = world.addCircle({.r = 1, .m = 1, .motorSpin = 10, .motorTorque = 0.4 * gain});
    runFrames(world, 60);
    EXPECT_NEAR(world.circle(ball).spin, gain > 10.9 ? 10 : 0, 1e-9);
  }
}

}  // namespace
}  // namespace carom::test
