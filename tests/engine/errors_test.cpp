// Wrong values of what turns, pulls and links, and what the tutorial's solver refuses of it.

#include <cmath>

#include "support/trial.hpp"

namespace carom::test {
namespace {

/// A call, and a word that its error must have.
struct Refusal {
  const char* word;
  void (*call)(World&);
};

void expectRefusals(const World& start, std::initializer_list<Refusal> refusals) {
  for (const Refusal& refusal : refusals) {
    World world = start;
    const std::string error = errorOf([&] { refusal.call(world); });
    EXPECT_NE(error.find(refusal.word), std::string::npos)
        << refusal.word << ", number " << &refusal - refusals.begin() << ": " << error;
    EXPECT_EQ(world.hash(), start.hash()) << error;
  }
}

/// Circles 1 and 2, a ring 3, a link 4 and an attractor 5.
World oneOfEach() {
  return Scene{{}, {{0, 0, 1}, {5, 0, 1}}, {{.r = 9}}, {}, {{.a = 1, .b = 2}}, {{.strength = 1}}}
      .world();
}

TEST(Errors, NameAWrongFieldOfAFixedShape) {
  expectRefusals(
      oneOfEach(),
      {
          {"angle", [](World& w) { w.addFixedCircle({.r = 1, .angle = NAN}); }},
          {"angle", [](World& w) { w.addFixedPolygon({.x = {0}, .y = {0}, .angle = 2e12}); }},
          {"spin",
           [](World& w) { w.set(3, FixedCircle{.r = 1, .spin = -1.0001 * limits::kFixedSpin}); }},
          {"r must", [](World& w) { w.addFixedPolygon({.x = {0}, .y = {0}, .r = -1}); }},
          {"endAngle", [](World& w) { w.addFixedCircle({.r = 1, .startAngle = 1}); }},
          {"startAngle", [](World& w) { w.addFixedCircle({.r = 1, .endAngle = 1}); }},
          {"endAngle",
           [](World& w) { w.addFixedCircle({.r = 1, .startAngle = 1, .endAngle = INFINITY}); }},
          {"kick", [](World& w) { w.addFixedCircle({.r = 1, .kick = -1}); }},
          {"surfaceSpeed", [](World& w) { w.addFixedCircle({.r = 1, .surfaceSpeed = NAN}); }},
          {"gravity", [](World& w) { w.addFixedCircle({.r = 1, .gravity = Vec{}}); }},
          {"gravity",
           [](World& w) { w.addFixedCircle({.r = 1, .sensor = true, .gravity = Vec{NAN}}); }},
          {"damping", [](World& w) { w.addFixedCircle({.r = 1, .sensor = true, .damping = -1}); }},
          {"seconds", [](World& w) { w.moveTo(3, {1}, -1); }},
          {"seconds",
           [](World& w) {
             w.addFixedCircle({.r = 1, .move = Move{{1}, NAN}});
           }},
          {"cy",
           [](World& w) {
             w.moveTo(3, {1, 2e12}, 1);
           }},
          {"angle", [](World& w) { w.moveTo(3, {.angle = NAN}, 1); }},
          {"id 1", [](World& w) { w.moveTo(1, {1}, 1); }},
          {"id 9", [](World& w) { w.moveTo(9, {1}, 1); }},
      });
}

TEST(Errors, NameAWrongFieldOfAForce) {
  expectRefusals(
      oneOfEach(),
      {
          {"ax", [](World& w) { w.addCircle({.r = 1, .ax = 2e12}); }},
          {"ay", [](World& w) { w.set(1, Circle{.r = 1, .ay = NAN}); }},
          {"gravityScale", [](World& w) { w.addCircle({.r = 1, .gravityScale = INFINITY}); }},
          {"damping", [](World& w) { w.addCircle({.r = 1, .damping = -1}); }},
          {"rollingResistance", [](World& w) { w.configure({.rollingResistance = -1}); }},
          {"rollingResistance", [](World& w) { w.addSegment({}, {}, {.rollingResistance = NAN}); }},
          {"cx", [](World& w) { w.addAttractor({.cx = NAN}); }},
          {"strength", [](World& w) { w.addAttractor({.strength = INFINITY}); }},
          {"power", [](World& w) { w.addAttractor({.power = -1.5}); }},
          {"power", [](World& w) { w.set(5, Attractor{.power = 2}); }},
          {"r must", [](World& w) { w.addAttractor({.r = -1}); }},
          {"id 4", [](World& w) { w.set(4, Attractor{}); }},
      });
}

TEST(Errors, NameWhatIsWrongWithALink) {
  expectRefusals(oneOfEach(),
                 {
                     {"9", [](World& w) { w.addLink({.a = 9}); }},
                     {"9", [](World& w) { w.addLink({.a = 1, .b = 9}); }},
                     {"circle", [](World& w) { w.addLink({.a = 1, .b = 4}); }},
                     {"circle", [](World& w) { w.addLink({.a = 3, .b = 1}); }},
                     {"stiffness", [](World& w) { w.addLink({.a = 1, .stiffness = 0}); }},
                     {"maxTension", [](World& w) { w.addLink({.a = 1, .maxTension = -1}); }},
                     {"seconds", [](World& w) { w.moveLinkTo(4, {.length = 1}, 0); }},
                     {"must name", [](World& w) { w.moveLinkTo(4, {}, 1); }},
                     {"itself", [](World& w) { w.addLink({.a = 1, .b = 1}); }},
                     {"itself", [](World& w) { w.set(4, Link{.a = 2, .b = 2}); }},
                     {"x must", [](World& w) { w.addLink({.a = 1, .x = NAN}); }},
                     {"length", [](World& w) { w.addLink({.a = 1, .length = -1}); }},
                     {"hertz", [](World& w) { w.addLink({.a = 1, .hertz = -1}); }},
                     {"hertz", [](World& w) { w.addLink({.a = 1, .hertz = 1.0001e6}); }},
                     {"dampingRatio", [](World& w) { w.addLink({.a = 1, .dampingRatio = -1}); }},
                     {"id 1", [](World& w) { w.set(1, Link{.a = 2}); }},
                     {"id 4", [](World& w) { w.dragTo(4, {}); }},
                     {"id 4", [](World& w) { w.applyImpulse(4, {}); }},
                 });
}

TEST(Errors, TheTutorialSolverRefusesEachNewerFieldByName) {
  expectRefusals(
      Scene{{Solver::kTutorial}, {{0, 0, 1}}, {{.r = 9}}}.world(),
      {
          {"angle",
           [](World& w) {
             w.addFixedPolygon({.x = {0, 1}, .y = {0, 1}, .angle = 1});
           }},
          {"spin", [](World& w) { w.addFixedCircle({.r = 1, .spin = 1}); }},
          {"cannot honour", [](World& w) { w.addFixedPolygon({.x = {0}, .y = {0}, .r = 1}); }},
          {"cannot honour",
           [](World& w) { w.addFixedCircle({.r = 1, .startAngle = 0, .endAngle = 1}); }},
          {"oneWay", [](World& w) { w.addFixedCircle({.r = 1, .oneWay = true}); }},
          {"kick", [](World& w) { w.addFixedCircle({.r = 1, .kick = 1}); }},
          {"surfaceSpeed", [](World& w) { w.addFixedCircle({.r = 1, .surfaceSpeed = 1}); }},
          {"mov", [](World& w) { w.moveTo(2, {1}, 1); }},
          {"ax", [](World& w) { w.addCircle({.r = 1, .ax = 1}); }},
          {"gravityScale", [](World& w) { w.addCircle({.r = 1, .gravityScale = 2}); }},
          {"damping", [](World& w) { w.set(1, Circle{.r = 1, .damping = 1}); }},
          {"rollingResistance",
           [](World& w) { w.configure({.solver = Solver::kTutorial, .rollingResistance = 1}); }},
          {"link", [](World& w) { w.addLink({.a = 1}); }},
          {"attractor", [](World& w) { w.addAttractor({.strength = 1}); }},
          {"ay", [](World& w) { w.setArrays({.ay = std::vector{1.0}}); }},
      });
  expectRefusals(oneOfEach(),
                 {{"cannot honour", [](World& w) { w.configure({Solver::kTutorial}); }}});
}

TEST(Errors, SetArraysChecksEverythingBeforeItChangesAnything) {
  using Ids = std::vector<Id>;
  expectRefusals(oneOfEach(),
                 {
                     {"vy",
                      [](World& w) {
                        w.setArrays({.cx = std::vector{1.0, 2.0}, .vy = std::vector{1.0}});
                      }},
                     {"cx",
                      [](World& w) {
                        w.setArrays({.id = Ids{1}, .cx = std::vector{1.0, 2.0}});
                      }},
                     {"r[1]",
                      [](World& w) {
                        w.setArrays({.cx = std::vector{1.0, 2.0}, .r = std::vector{2.0, 0.0}});
                      }},
                     {"ax[1]",
                      [](World& w) {
                        w.setArrays({.ax = std::vector{1.0, 2e12}});
                      }},
                     {"9",
                      [](World& w) {
                        w.setArrays({.id = Ids{1, 9}, .cx = std::vector{1.0, 2.0}});
                      }},
                     {"circle",
                      [](World& w) {
                        w.setArrays({.id = Ids{1, 3}, .cx = std::vector{1.0, 2.0}});
                      }},
                 });
}

TEST(Limits, OfTurningAndPullingAreThemselvesAllowed) {
  World world = oneOfEach();
  world.addFixedCircle({.r = 1, .angle = -limits::kFixedAngle, .spin = limits::kFixedSpin});
  world.addLink({.a = 1, .type = LinkType::kSpring, .length = 0, .hertz = limits::kHertz});
  while (world.ids(Kind::kAttractor).size() < limits::kAttractors) world.addAttractor({});
  expectRefusals(world, {{"1024", [](World& w) { w.addAttractor({}); }}});
}

}  // namespace
}  // namespace carom::test
