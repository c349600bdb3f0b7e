// Setting many circles at once.

#include <array>
#include <string>

#include "carom/world.hpp"
#include "stage/circle_edits.hpp"
#include "world/checks.hpp"
#include "world/require.hpp"
#include "world/simulation.hpp"

namespace carom {
namespace {

using Column = std::optional<std::span<const double>>;

void checkColumn(const char* name, const Column& column, std::size_t count) {
  if (!column) return;
  if (column->size() != count) {
    const std::string rule =
        "as long as there are circles to set, which is " + numberText(static_cast<double>(count));
    refuse(name, rule.c_str(), static_cast<double>(column->size()));
  }
  const bool isRadius = name[0] == 'r';
  const double most =
      isRadius ? limits::kMaxRadius : (name[0] == 's' ? limits::kSpin : limits::kMagnitude);
  const double least = isRadius ? limits::kMinRadius : -most;
  for (std::size_t index = 0; index < count; ++index) {
    const double value = (*column)[index];
    if (value >= least && value <= most) continue;
    const std::string field =
        std::string(name) + "[" + numberText(static_cast<double>(index)) + "]";
    checkRange(field.c_str(), value, least, most);
  }
}

Slots slotsOf(const Stage& stage, const std::optional<std::span<const Id>>& ids) {
  Slots slots;
  slots.reserve(ids ? ids->size() : stage.census.circles);
  if (!ids) {
    for (Slot slot = 0; slot < stage.circles.size(); ++slot) {
      if (stage.circles.bodies[slot].isAlive()) slots.push_back(slot);
    }
    return slots;
  }
  for (const Id id : *ids) {
    // Ids usually come in order, and then need no search.
    const Slot next = slots.empty() ? 0 : slots.back() + 1;
    const bool isNext = next < stage.circles.size() && stage.circles.ids[next] == id &&
                        stage.circles.bodies[next].isAlive();
    slots.push_back(isNext ? next : require(stage, id, Kind::kCircle));
  }
  return slots;
}

}  // namespace

void World::setArrays(const CircleColumns& columns) {
  simulation_->repair();
  Stage& stage = simulation_->stage;
  const Slots slots = slotsOf(stage, columns.id);
  const std::array<std::pair<const char*, const Column&>, 9> named{{{"cx", columns.cx},
                                                                    {"cy", columns.cy},
                                                                    {"r", columns.r},
                                                                    {"vx", columns.vx},
                                                                    {"vy", columns.vy},
                                                                    {"ax", columns.ax},
                                                                    {"ay", columns.ay},
                                                                    {"spinX", columns.spinX},
                                                                    {"spinY", columns.spinY}}};
  for (const auto& [name, column] : named) checkColumn(name, column, slots.size());
  for (const auto& [name, column] : std::span(named).last(4)) {
    if (!column || stage.settings.solver != Solver::kTutorial) continue;
    const char* const feature = name[0] == 'a' ? "ax or ay" : "spinX or spinY";
    for (const double value : *column) checkHonoured(Solver::kTutorial, feature, value != 0);
  }

  simulation_->change([&] {
    for (std::size_t index = 0; index < slots.size(); ++index) {
      const Slot slot = slots[index];
      const auto given = [index](const Column& column, double old) {
        return column ? (*column)[index] : old;
      };
      if (columns.ax || columns.ay) {
        Drive drive = stage.circles.driveOf(slot);
        drive.acceleration = {given(columns.ax, drive.acceleration.x),
                              given(columns.ay, drive.acceleration.y)};
        setDrive(stage, slot, drive);
      }
      if (columns.vx || columns.vy) {
        const Vec old = columns.vx && columns.vy ? Vec{} : stage.motionOf(slot).velocity;
        setVelocity(stage, slot, {given(columns.vx, old.x), given(columns.vy, old.y)});
      }
      if (columns.spinX || columns.spinY) {
        const Vec old = stage.tumbleOf(slot);
        setTumble(stage, slot, {given(columns.spinX, old.x), given(columns.spinY, old.y)});
      }
      if (columns.cx || columns.cy || columns.r) {
        Circle circle = stage.circleAt(slot);
        circle.cx = given(columns.cx, circle.cx);
        circle.cy = given(columns.cy, circle.cy);
        circle.r = given(columns.r, circle.r);
        setCircle(stage, slot, circle);
      }
    }
  });
}

}  // namespace carom
