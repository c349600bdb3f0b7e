// Physics against results that nobody here produced. Each test records its data for
// tools/validation, which plots them.

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <initializer_list>
#include <numbers>
#include <string>

#include "support/scenes.hpp"

namespace carom::test {
namespace {

using std::numbers::pi;

constexpr int kSide = 60;
constexpr double kDiscs = kSide * kSide;
constexpr double kDiameter = 8;

/// The density N·d²/A, and the pressure Z = P·A / N·kT.
struct State {
  double density;
  double pressure;
};

/// J. Kolafa and M. Rottner, Mol. Phys. 104, 3435 (2006), table 1.
constexpr std::array<State, 4> kPublished{
    {{0.4, 2.1514}, {0.5, 2.7601}, {0.6, 3.6637}, {0.7, 5.0824}}};

class Physics : public testing::Test {
 protected:
  void record(std::initializer_list<double> row) {
    for (const double value : row) rows_ += numberText(value) + " ";
    rows_.back() = ';';
    RecordProperty("rows", rows_);
  }

 private:
  std::string rows_;
};

Scene gasAt(double density) { return gas(kSide, density * pi / 4, 1); }

Scene withEqualSpeeds(Scene scene) {
  for (Circle& circle : scene.circles) {
    const double scale = 100 / length(velocityOf(circle));
    circle.vx *= scale;
    circle.vy *= scale;
  }
  return scene;
}

/// A collision counts for two discs.
double collisionsPerDisc(const World& world) {
  const Stats stats = world.stats();
  return 2 * static_cast<double>(stats.collisions) / static_cast<double>(stats.circles);
}

void runFor(World& world, double collisionsEach) {
  const double end = collisionsPerDisc(world) + collisionsEach;
  while (collisionsPerDisc(world) < end) world.step();
}

// The virial theorem in the plane: Z = 1 + Σ d·impulse / (2·E·t), over the hits between discs.
TEST_F(Physics, PressureOfHardDiscsMatchesKolafaAndRottner) {
  for (const auto [density, published] : kPublished) {
    World world = gasAt(density).world();
    runFor(world, 30);
    world.watch(EventType::kHit);
    const double start = world.time();
    double impulses = 0;
    while (collisionsPerDisc(world) < 130) {
      world.step();
      for (const Event& hit : world.events()) impulses += hit.b <= kDiscs ? hit.impulse : 0;
    }
    const double pressure =
        1 + kDiameter * impulses / (2 * energyOf(world) * (world.time() - start));
    EXPECT_NEAR(pressure / published, 1, 0.02) << "at density " << density;
    record({density, pressure, published});
  }
}

// In the plane, the share of discs under u times the rms speed is 1 − e^(−u²).
TEST_F(Physics, EqualSpeedsRelaxToMaxwellBoltzmann) {
  World world = withEqualSpeeds(gasAt(0.4)).world();
  runFor(world, 30);
  std::vector<double> speeds;
  for (const Circle& circle : circlesOf(world)) speeds.push_back(length(velocityOf(circle)) / 100);
  std::sort(speeds.begin(), speeds.end());

  double distance = 0;
  double slower = 0;
  for (const double speed : speeds) {
    const double expected = 1 - std::exp(-speed * speed);
    distance = std::max({distance, expected - slower / kDiscs, (slower + 1) / kDiscs - expected});
    ++slower;
  }
  // Kolmogorov's test: a true sample is further off than this once in 10,000 times.
  EXPECT_LT(distance, 2.23 / std::sqrt(kDiscs));

  RecordProperty("figure", numberText(distance));
  constexpr double kBin = 0.15;
  for (int bin = 0; bin < 20; ++bin) {
    const auto count = std::lower_bound(speeds.begin(), speeds.end(), (bin + 1) * kBin) -
                       std::lower_bound(speeds.begin(), speeds.end(), bin * kBin);
    record({(bin + 0.5) * kBin, static_cast<double>(count) / kDiscs / kBin});
  }
}

TEST_F(Physics, TwoMassesReachEqualMeanEnergy) {
  Scene scene = withEqualSpeeds(gasAt(0.4));
  for (std::size_t index = 0; index < scene.circles.size(); ++index) {
    scene.circles[index].m = (index + index / kSide) % 2 == 0 ? 1 : 10;
  }
  World world = scene.world();
  const double mean = energyOf(world) / kDiscs;
  std::array<double, 2> lateSums{};
  for (; collisionsPerDisc(world) < 200; runFor(world, 1.5)) {
    const bool isLate = collisionsPerDisc(world) > 30;
    std::array<double, 2> energies{};
    for (const Circle& circle : circlesOf(world)) {
      const std::size_t sort = circle.mass() > 1 ? 1 : 0;
      const double energy = circle.mass() * lengthSquared(velocityOf(circle)) / 2;
      energies[sort] += energy / (kDiscs / 2) / mean;
      lateSums[sort] += isLate ? energy : 0;
    }
    record({collisionsPerDisc(world), energies[0], energies[1]});
  }
  // At any moment the ratio scatters by √(4/N) = 3.3%, and it forgets in about six collisions a
  // disc. That leaves 0.9% over these 170, and this allows four times as much.
  EXPECT_NEAR(lateSums[1] / lateSums[0], 1, 0.036);
  RecordProperty("figure", numberText(lateSums[1] / lateSums[0]));
}

// Haff's law, E = E₀ / (1 + t/τ)², with nothing fitted: 1/τ = (1 − e²)·ω/4, where the published
// pressure gives the rate of collisions, ω = 4·(Z − 1)·√(kT/πm) / d.
TEST_F(Physics, AGranularGasCoolsByHaffsLaw) {
  constexpr double kRestitution = 0.95;
  const auto [density, pressure] = kPublished[0];
  Scene scene = gasAt(density);
  scene.fixedPolygons[0].traits.restitution = 1;
  World world = scene.world();
  runFor(world, 30);
  world.configure({.restitution = kRestitution});

  const double rate = 4 * (pressure - 1) * rmsSpeed(world) / std::sqrt(2 * pi) / kDiameter;
  const double tau = 4 / ((1 - kRestitution * kRestitution) * rate);
  const double start = energyOf(world);
  for (int tenth = 0; tenth <= 15; ++tenth, world.step(tau / 10)) {
    const double age = 1 + tenth / 10.0;
    // Walls raise the rate by up to 2%, and later on eddies begin to keep energy from collisions.
    EXPECT_NEAR(energyOf(world) / start * age * age, 1, 0.05) << "at " << age - 1 << " τ";
    record({tenth / 10.0, energyOf(world) / start});
  }
}

TEST_F(Physics, ReversingEveryVelocityRetracesAShortRun) {
  const Scene scene = gas(20, 0.3, 1);
  for (int collisionsEach = 1; collisionsEach <= 30; ++collisionsEach) {
    World world = scene.world();
    runFor(world, collisionsEach);
    const double collisions = collisionsPerDisc(world);
    for (const Id id : world.ids(Kind::kCircle)) {
      Circle circle = world.circle(id);
      circle.vx = -circle.vx;
      circle.vy = -circle.vy;
      world.set(id, circle);
    }
    world.step(world.time());

    double furthest = 0;
    for (const Id id : world.ids(Kind::kCircle)) {
      const Circle& start = scene.circles[id - 1];
      furthest = std::max(furthest, length(centreOf(world.circle(id)) - centreOf(start)) / start.r);
    }
    // Chaos magnifies a rounding of 1e-14 radii up to tenfold at each collision.
    if (collisions < 8) {
      EXPECT_LT(furthest, 1e-6) << "after " << collisions << " collisions a disc";
    }
    record({collisions, furthest});
  }
}

}  // namespace
}  // namespace carom::test
