#include "twins.hpp"

#include <string_view>

#include "scenes.hpp"
#include "source_text.hpp"

namespace carom::test {
namespace {

bool mentions(const Error& error, const char* words) {
  return std::string_view(error.what()).find(words) != std::string_view::npos;
}

}  // namespace

void Twins::checkAlike() const {
  checkSavesAndLoads(world_);
  require(contentsOf(world_) == contentsOf(twin_) && world_.time() == twin_.time() &&
              world_.stats().collisions == twin_.stats().collisions,
          "reading, watching, copying, snapshots and wrong calls change nothing");
}

bool Twins::change(const Choices& choices, const std::string& text,
                   const std::function<void(World&)>& act, bool isValid) {
  note(text);
  isValid = isValid && !choices.isSpoilt();
  try {
    act(world_);
  } catch (const Error& error) {
    if (!isValid || mentions(error, "cannot honour") || mentions(error, "leaves the speed") ||
        mentions(error, "long enough for a speed")) {
      return false;
    }
    throw Broken{"a valid call is accepted", error.what()};
  }
  require(isValid, "a wrong call is refused");
  act(twin_);
  return true;
}

bool Twins::stepBoth(double dt, bool isWild) {
  note("step(" + source(dt) + ")");
  const auto finishes = [dt](World& world) {
    try {
      world.step(dt);
      return true;
    } catch (const Error& error) {
      require(mentions(error, "maxCollisionsPerStep") || mentions(error, "the limit"),
              "a step throws only at a limit");
      return false;
    }
  };
  const Reading before(world_);
  const bool isWhole = finishes(world_);
  finishes(twin_);
  const Reading after(world_);
  require(isWhole ? after.time == before.time + dt
                  : after.time >= before.time && after.time <= before.time + dt,
          "a step takes its time", after.time);
  for (const auto& [id, circle] : after.circles) {
    if (!limits::allows(centreOf(circle) + velocityOf(circle))) checkSavesAndLoads(world_);
  }
  checkArrays(world_, after);
  checkEvents(world_.events(), before, after);
  sensors_.note(world_.events());
  if (isWild) return isWhole;
  touches_.check(world_.events(), world_, after);
  if (isWhole) sensors_.check(after);
  if (before.settings.solver != Solver::kTutorial) checkNothingCrosses(before, after);
  if (isWhole && dt > 0) checkSolidsAreEmpty(after);
  energy_.check(before, after);
  checkNoNewOverlap(before, after);
  return isWhole;
}

void Twins::copyTwin() {
  checkAlike();
  transcript_ += "twin = world;\n";
  twin_ = world_;
}

void Twins::restoreTwin() {
  checkAlike();
  transcript_ += "twin.restore(world.snapshot());\n";
  try {
    twin_.restore(world_.snapshot());
  } catch (const Error& error) {
    throw Broken{"a snapshot is accepted", error.what()};
  }
  require(twin_.hash() == world_.hash(), "a snapshot keeps the hash");
}

}  // namespace carom::test
