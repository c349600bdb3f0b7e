// What circles, fixed shapes and links can be given beyond the usual, against closed forms.

#include <cmath>
#include <numbers>
#include <set>

#include "support/linkages.hpp"
#include "support/rates.hpp"
#include "support/trial.hpp"

namespace carom::test {
namespace {

constexpr double kG = 9.81;
constexpr double kPi = std::numbers::pi;
constexpr Settings kRough{.gravity = {0, -kG}, .restitution = 0, .friction = 1};

/// A level floor, under a gravity that is turned as a slope of this angle would be, down along +x.
Scene onSlope(double angle, Circle circle) {
  Settings settings = kRough;
  settings.gravity = {kG * std::sin(angle), -kG * std::cos(angle)};
  circle.cy = circle.r;
  return {settings, {circle}, {}, {ground()}};
}

TEST(Inertia, AHoopADiscAndASphereRollDownASlope) {
  for (const double inertia : {1.0, 0.5, 0.4}) {
    atTwoRates(onSlope(0.3, {.r = 0.1, .inertia = inertia}), [&](World& world, auto runTo) {
      runTo(2);
      const double speed = 2 * kG * std::sin(0.3) / (1 + inertia);
      EXPECT_NEAR(world.circle(1).vx, speed, 1e-5);
      EXPECT_NEAR(world.stats().kineticEnergy / world.circle(1).mass(),
                  (1 + inertia) * speed * speed / 2, 1e-4);
    });
  }
}

TEST(Inertia, OneWithFixedRotationSlides) {
  Scene scene = onSlope(0.5, {.r = 0.1, .fixedRotation = true});
  scene.settings.friction = 0.2;
  atTwoRates(scene, [&](World& world, auto runTo) {
    runTo(2);
    EXPECT_NEAR(world.circle(1).vx, 2 * kG * (std::sin(0.5) - 0.2 * std::cos(0.5)), 1e-5);
    EXPECT_EQ(world.circle(1).spin, 0);
  });
}

TEST(Inertia, NoneWithFixedRotationTurnsInAPile) {
  Scene scene = pile(8, 8, 1);
  for (Circle& circle : scene.circles) circle.fixedRotation = true;
  World world = scene.world();
  world.step(2);
  for (const Circle& circle : circlesOf(world)) EXPECT_EQ(circle.angle, 0);
}

TEST(Inertia, AHoopLeavesARoughWallRollingAtHalfItsSpeed) {
  const Scene scene{
      {.friction = 9}, {{.cy = 2, .r = 1, .vx = 4, .vy = -4, .inertia = 1}}, {}, {ground()}};
  atTwoRates(scene, [&](World& world, auto runTo) {
    runTo(1);
    EXPECT_NEAR(world.circle(1).vx, 2, 1e-9);
    EXPECT_NEAR(world.circle(1).spin, -2, 1e-9);
  });
}

constexpr Circle kDrivenWheel{.r = 0.5, .m = 2, .motorSpin = -8, .motorTorque = 3};

TEST(Motors, AWheelSpeedsUpUntilItHasItsSpinAndThenBrakes) {
  const double gain = 3 / (2 * 0.5 * 1.5);
  atTwoRates(onSlope(0, kDrivenWheel), [&](World& world, auto runTo) {
    runTo(1);
    EXPECT_NEAR(world.circle(1).vx, gain, 1e-4);
    runTo(3);
    EXPECT_NEAR(world.circle(1).spin, -8, 1e-4);
    Circle braking = world.circle(1);
    braking.motorSpin = 0;
    world.set(1, braking);
    runTo(7);
    EXPECT_NEAR(world.circle(1).cx - braking.cx, 16 / (2 * gain), 1e-3);
    EXPECT_NEAR(world.circle(1).vx, 0, 1e-6);
  });
}

TEST(Motors, AWheelStallsOnASlopeThatIsTooSteep) {
  for (const double slope : {0.25, 0.4}) {
    atTwoRates(onSlope(-slope, kDrivenWheel), [&](World& world, auto runTo) {
      runTo(1);
      EXPECT_NEAR(world.circle(1).vx, (3 / (2 * 0.5) - kG * std::sin(slope)) / 1.5, 1e-4);
    });
  }
}

TEST(Motors, AWheelThatIsSweptWithOthersPushesThemAlong) {
  Scene scene = onSlope(0, kDrivenWheel);
  for (const double cx : {1, 2}) scene.circles.push_back({.cx = cx, .cy = 0.5, .r = 0.5, .m = 2});
  scene.settings.friction = 1e-6;
  scene.fixedPolygons[0].traits.friction = 1;
  atTwoRates(scene, [&](World& world, auto runTo) {
    runTo(2);
    EXPECT_NEAR(world.circle(3).vx, 2 * 3 / (3 * 2 * 0.5 * 1.5), 0.01);
  });
}

TEST(Motors, OneInFlightTurnsOnlyItself) {
  atTwoRates({.circles = {kDrivenWheel}}, [&](World& world, auto runTo) {
    runTo(0.5);
    EXPECT_NEAR(world.circle(1).spin, -0.5 * 3 / (0.5 * 2 * 0.25), 1e-9);
    runTo(2);
    EXPECT_NEAR(world.circle(1).spin, -8, 1e-9);
  });
}

TEST(Charges, TheFigureOfEightCloses) {
  // Chenciner and Montgomery's orbit, with Simó's starting values.
  constexpr double kPeriod = 6.32591398;
  const Vec place{0.97000436, -0.24308753};
  const Vec pace{-0.93240737, -0.86473146};
  const auto body = [](Vec at, Vec velocity) {
    return Circle{
        .cx = at.x, .cy = at.y, .r = 0.01, .vx = velocity.x, .vy = velocity.y, .m = 1, .charge = 1};
  };
  const Scene scene{{.pairForce = PairForce{1}},
                    {body(place, pace / -2), body(-place, pace / -2), body({}, pace)}};
  atTwoRates(scene, [&](World& world, auto runTo) {
    const auto energy = [&] { return world.stats().kineticEnergy + world.stats().potentialEnergy; };
    EXPECT_NEAR(energy(), -1.287142, 1e-6);
    runTo(10 * kPeriod);
    EXPECT_TRUE(isNear(centreOf(world.circle(1)), place, 0.01));
    EXPECT_NEAR(energy(), -1.287142, 1e-4);
    EXPECT_TRUE(isNear(world.stats().momentum, {}, 1e-10));
  });
}

TEST(Charges, EachPowerGivesItsForce) {
  for (const double power : {-2, -1, 0, 1}) {
    World world = Scene{
        {.pairForce = PairForce{-0.1, power}},
        {{.r = 1, .m = 2, .charge = 3},
         {.cx = 5, .r = 1, .m = 4, .charge = 2},
         {.cy = 9,
          .r = 1}}}.world();
    world.step(kSubstep);
    const double impulse = 0.6 * std::pow(5, power) * kSubstep;
    EXPECT_NEAR(world.circle(1).vx, -impulse / 2, 1e-12);
    EXPECT_NEAR(world.circle(2).vx, impulse / 4, 1e-12);
    EXPECT_EQ(velocityOf(world.circle(3)), Vec{});
  }
}

TEST(Charges, TwoThatBounceKeepTheirEnergyAsDoesOneByAnAttractor) {
  const Circle ball{.r = 10, .m = 1, .charge = 1};
  Scene pair{{.pairForce = PairForce{2e6}}, {ball, ball}};
  pair.circles[1].cx = 100;
  const Scene well{.circles = {{.cx = 100, .r = 10, .m = 1}},
                   .fixedCircles = {{.r = 10}},
                   .attractors = {{.strength = 4e6}}};
  for (const Scene& scene : {pair, well}) {
    World world = scene.world();
    const double start = world.stats().potentialEnergy;
    world.step(30);
    // It is judged against the energy of the motion at the bounce, which is four times as much.
    EXPECT_NEAR(world.stats().kineticEnergy + world.stats().potentialEnergy, start,
                kEnergyDrift * 4 * -start);
  }
}

TEST(Charges, OneThatSleepsFeelsANewOne) {
  World world = Scene{{.pairForce = PairForce{1, 0}}, {{.r = 1, .m = 1, .charge = 1}}}.world();
  world.step(2);
  world.addCircle({.cx = 50, .r = 1, .m = 1, .charge = 1});
  world.step(1);
  EXPECT_NEAR(world.circle(1).vx, 1, 1e-9);
}

TEST(Solids, OneThatGrowsOverCirclesLeavesNoneInside) {
  Scene scene = gas(10, 0.1, 1);
  for (Circle& circle : scene.circles) circle.vx = circle.vy = 0;
  World world = scene.world();
  FixedCircle ring{.r = 1, .solid = true};
  const Id id = world.addFixedCircle(ring);
  FixedPolygon bar = box(scene.fixedPolygons[0].x[1] + 5, 20);
  bar.solid = true;
  world.addFixedPolygon(bar);
  for (; ring.r < 80; ring.r += 13) {
    world.set(id, ring);
    world.step();
    for (const Circle& circle : circlesOf(world)) {
      ASSERT_GT(length(centreOf(circle)), ring.r);
      ASSERT_GT(std::abs(circle.cy), 20);
      ASSERT_LT(std::abs(circle.cx), scene.fixedPolygons[0].x[1]);
    }
  }
  EXPECT_LT(rmsSpeed(world), 1e-6);
}

TEST(Solids, ACircleLeavesByTheNearestWay) {
  FixedPolygon block = box(100, 30);
  block.solid = true;
  World world = Scene{.circles = {{50, 10, 4}}, .fixedPolygons = {block}}.world();
  world.step();
  EXPECT_TRUE(isNear(centreOf(world.circle(1)), {50, 34}, 1e-9));
}

TEST(LivelyWalls, GiveMoreThanTheApproachAndLeaveRestAtRest) {
  FixedPolygon floor = ground();
  floor.traits.restitution = 1.5;
  atTwoRates({.circles = {{0, 2, 1, 0, -4}}, .fixedPolygons = {floor}},
             [&](World& world, auto runTo) {
               runTo(1);
               EXPECT_NEAR(world.circle(1).vy, 6, 1e-9);
             });
  for (const double gap : {0.0, 1e-3}) {
    atTwoRates({kRough, {{0, 1 + gap, 1, 1}}, {}, {floor}}, [&](World& world, auto runTo) {
      runTo(5);
      EXPECT_NEAR(world.circle(1).cy, 1, kLoneOverlap);
    });
  }
}

TEST(Jams, AShapeThatWaitsSaysThatItIsBlocked) {
  const FixedPolygon lever{.x = {0, 100}, .y = {0, 0}, .cy = 40, .spin = -1};
  World world =
      Scene{kRough,
            {{60, 10, 10}},
            {},
            {ground(), lever, {.x = {70, 70}, .y = {0, 9}}, {.x = {50, 50}, .y = {0, 10}}}}
          .world();
  EXPECT_FALSE(world.fixedPolygon(3).isBlocked);
  world.step(1);
  EXPECT_TRUE(world.fixedPolygon(3).isBlocked);
  world.remove(1);
  world.step(0.1);
  EXPECT_FALSE(world.fixedPolygon(3).isBlocked);
}

TEST(Stiffness, AMassSwingsAtItsOwnPeriodAfterItIsChangedToo) {
  const Link spring{.a = 1, .type = LinkType::kSpring, .length = 2, .stiffness = 50};
  atTwoRates({.circles = {{.cx = 2.5, .r = 0.1, .m = 2}}, .links = {spring}},
             [&](World& world, auto runTo) {
               EXPECT_NEAR(world.tensionOf(2), 25, 1e-9);
               runTo(2 * kPi * std::sqrt(2.0 / 50) * 1.25);
               EXPECT_NEAR(world.circle(1).cx, 2, 1e-4);
               world.set(1, Circle{.cx = 2.5, .r = 0.1, .m = 8});
               runTo(world.time() + 2 * kPi * std::sqrt(8.0 / 50) * 1.25);
               EXPECT_NEAR(world.circle(1).cx, 2, 1e-4);
             });
}

Scene levelPendulum(Link link) {
  link.a = 1;
  return {{.gravity = {0, -kG}}, {{.cx = 1, .r = 0.05, .m = 2}}, {}, {}, {link}};
}

TEST(Tension, OfAPendulumIsThreeTimesItsWeightByTheSine) {
  atTwoRates(levelPendulum({}), [&](World& world, auto runTo) {
    for (int tenth = 1; tenth <= 20; ++tenth) {
      runTo(0.1003 * tenth);
      ASSERT_NEAR(world.tensionOf(2), -3 * 2 * kG * world.circle(1).cy, 1e-4 * 3 * 2 * kG);
    }
  });
}

TEST(Tension, IsNegativeInARodThatPushes) {
  World world = Scene{
      {.gravity = {0, -kG}, .damping = 30},
      {{.cy = 1, .r = 0.05, .m = 2}},
      {},
      {},
      {{.a = 1}}}.world();
  world.step(2);
  EXPECT_NEAR(world.tensionOf(2), -2 * kG, 1e-4);
}

TEST(Breaks, ARopeBreaksAtTheInstantThatItPassesItsLimit) {
  atTwoRates(levelPendulum({.type = LinkType::kRope, .maxTension = 3 * 2 * kG * 0.6}),
             [&](World& world, auto runTo) {
               world.watch(EventType::kBreak);
               while (world.has(2) && world.time() < 1) runTo(world.time() + 1.0 / 144);
               ASSERT_EQ(world.events().size(), 1U);
               const Event event = world.events()[0];
               EXPECT_EQ(std::vector({event.link, event.a, event.b}), std::vector({2U, 1U, 0U}));
               // It has flown freely since, and had the speed along its arc of a fall of 0.6.
               const double since = world.time() - event.time;
               const Circle bob = world.circle(1);
               EXPECT_NEAR(bob.cy - bob.vy * since - kG * since * since / 2, -0.6, 1e-4);
               EXPECT_NEAR(bob.vx, -0.6 * std::sqrt(2 * kG * 0.6), 1e-3);
             });
}

TEST(Breaks, AJerkBreaksALinkAndIsNotStopped) {
  const Link rope{.a = 1, .type = LinkType::kRope, .length = 1, .maxTension = 100};
  atTwoRates({.circles = {{.r = 0.1, .vx = 3, .m = 1}}, .links = {rope}},
             [&](World& world, auto runTo) {
               runTo(1);
               EXPECT_FALSE(world.has(2));
               EXPECT_NEAR(world.circle(1).vx, 3, 1e-9);
             });
  const Scene struck{
      .circles = {{.cx = 1, .r = 0.1, .m = 1}, {.cx = 0.5, .r = 0.1, .vx = 3, .m = 1}},
      .links = {{.a = 1, .maxTension = 100}}};
  atTwoRates(struck, [&](World& world, auto runTo) {
    runTo(1);
    EXPECT_FALSE(world.has(3));
    EXPECT_NEAR(world.circle(1).vx, 3, 1e-5);
  });
}

TEST(Winches, HalfTheLengthGivesTwiceTheSpeed) {
  for (const LinkType type : {LinkType::kRod, LinkType::kRope}) {
    atTwoRates({.circles = {{2, 0, 0.1, 0, 3}}, .links = {{.a = 1, .type = type}}},
               [&](World& world, auto runTo) {
                 world.moveLinkTo(2, {.length = 1}, 2.001);
                 runTo(1.0005);
                 EXPECT_NEAR(world.link(2).length.value_or(0), 1.5, 1e-9);
                 runTo(3);
                 EXPECT_FALSE(world.link(2).move);
                 EXPECT_NEAR(length(centreOf(world.circle(1))), 1, kLinkStretch);
                 const Circle bob = world.circle(1);
                 EXPECT_NEAR(cross(centreOf(bob), velocityOf(bob)), 6, 1e-3);
               });
  }
}

// A small swing whose point goes as A·sin ωt at its own ω grows by π·A in each period.
TEST(Winches, ASwingWhosePointIsDrivenResonates) {
  const double omega = std::sqrt(kG);
  for (const double hertz : {30, 144}) {
    World world = Scene{{.gravity = {0, -kG}}, {{0, -1, 0.05}}, {}, {}, {{.a = 1}}}.world();
    while (world.time() < 10 * 2 * kPi / omega) {
      world.moveLinkTo(2, {.x = 0.002 * std::sin(omega * (world.time() + 1 / hertz))}, 1 / hertz);
      world.step(1 / hertz);
    }
    const Circle bob = world.circle(1);
    EXPECT_NEAR(std::hypot(bob.cx, bob.vx / omega), 10 * kPi * 0.002, 0.01 * 10 * kPi * 0.002);
  }
}

TEST(LinksOnShapes, OneOnATurningShapeIsCarriedRound) {
  for (const double rod : {0, 1}) {
    const Scene scene{.circles = {{2 + rod, 0, 0.1, 0, 1.5 * (2 + rod)}},
                      .fixedCircles = {{.r = 1, .spin = 1.5}},
                      .links = {{.a = 1, .b = 2, .x = 2}}};
    atTwoRates(scene, [&](World& world, auto runTo) {
      runTo(5);
      EXPECT_TRUE(isNear(centreOf(world.circle(1)), heading(7.5) * (2 + rod), 1e-3));
      EXPECT_TRUE(
          isNear(velocityOf(world.circle(1)), leftOf(heading(7.5)) * (1.5 * (2 + rod)), 1e-3));
      world.remove(2);
      EXPECT_FALSE(world.has(3));
    });
  }
}

TEST(LinksOnShapes, OneThatSleepsFollowsItsShape) {
  World world =
      Scene{{.gravity = {0, -kG}}, {{0, -2, 0.1}}, {{.r = 1}}, {}, {{.a = 1, .b = 2}}}.world();
  world.step(2);
  world.moveTo(2, {.cy = 3}, 3);
  world.step(2);
  EXPECT_NEAR(world.circle(1).cy, 0, 1e-6);
  EXPECT_NEAR(world.circle(1).vy, 1, 1e-5);
}

TEST(LooseLinks, LetTheirEndsOverlap) {
  const Link rope{.a = 1, .b = 2, .type = LinkType::kRope, .length = 50, .collide = false};
  World world = Scene{.circles = {{0, 0, 1, 5}, {5, 0, 1}, {9, 0, 1}}, .links = {rope}}.world();
  world.step(2);
  EXPECT_NEAR(world.circle(2).cx, 5, 1e-9);
  EXPECT_NEAR(world.circle(3).vx, 5, 1e-6);
}

TEST(Parts, ABounceEndsAtOnceAndARestWhenItIsOver) {
  World world =
      Scene{{.gravity = {0, -kG}, .restitution = 0.5}, {{0, 2, 1}}, {}, {ground()}}.world();
  watchAll(world);
  world.watch(EventType::kPart);
  const std::vector<Event> events = eventsOver(world, 180);
  ASSERT_EQ(events.size() % 2, 1U);
  for (std::size_t at = 0; at < events.size(); ++at) {
    EXPECT_EQ(events[at].type, at % 2 == 0 ? EventType::kHit : EventType::kPart);
  }
  EXPECT_EQ(events[1].time, events[0].time);
  world.applyImpulse(1, {0, 30});
  const std::vector<Event> jump = eventsOver(world, 10);
  ASSERT_EQ(jump.size(), 1U);
  EXPECT_NEAR(jump[0].time, 3, 0.01);
}

TEST(Parts, ABallThatReboundsFromAWallIsStillOnTheFloorOfItsBox) {
  World world =
      Scene{{.gravity = {0, -kG}, .restitution = 0.6}, {{0, 1, 1, 4}}, {}, {bin(10, 10)}}.world();
  for (const EventType type : {EventType::kHit, EventType::kPart}) world.watch(type);
  const std::vector<Event> events = eventsOver(world, 120);
  ASSERT_EQ(events.size(), 3U);
  EXPECT_EQ(events.back().type, EventType::kHit);
}

TEST(Parts, ComeInTheStepAfterARemovalThoughTheHitWasNotWatched) {
  World world = Scene{kRough, {{0, 1, 1}}, {}, {ground()}}.world();
  world.step(1);
  world.watch(EventType::kPart, 1);
  world.step();
  EXPECT_TRUE(world.events().empty());
  world.remove(2);
  world.step();
  ASSERT_EQ(world.events().size(), 1U);
  EXPECT_EQ(world.events()[0].b, 2U);
}

TEST(Parts, TakeTurnsWithHitsAndAgreeWithTouchingInAPile) {
  for (const Scene& scene : {pile(8, 8, 1), fairground()}) {
    World world = scene.world();
    world.watch(EventType::kHit);
    world.watch(EventType::kPart);
    std::set<std::pair<Id, Id>> open;
    for (const Event& event : eventsOver(world, 300)) {
      ASSERT_TRUE(event.type == EventType::kHit ? open.emplace(event.a, event.b).second
                                                : open.erase({event.a, event.b}) == 1);
    }
    std::set<std::pair<Id, Id>> touching;
    for (const Id id : world.ids(Kind::kCircle)) {
      for (const Id other : world.touching(id)) {
        if (other > id || world.kindOf(other) != Kind::kCircle) touching.emplace(id, other);
      }
    }
    std::vector<std::pair<Id, Id>> odd;
    std::ranges::set_symmetric_difference(open, touching, std::back_inserter(odd));
    EXPECT_EQ(odd, decltype(odd){});
  }
}

}  // namespace
}  // namespace carom::test
