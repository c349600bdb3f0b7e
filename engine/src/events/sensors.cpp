#include "events/sensors.hpp"

#include <utility>

#include "support/sort.hpp"

namespace carom {
namespace {

/// The ids that `id` is paired with.
List<Id> partnersOf(Id id, const KeySet& pairs) {
  List<Id> partners;
  for (auto key = pairs.firstFrom(keyOf(id, 0)); key >> 32 == id; key = pairs.firstFrom(key + 1)) {
    partners.push_back(static_cast<Id>(key));
  }
  return partners;
}

}  // namespace

void Sensors::follow(const Stage& stage, EventLog& log, Slot circle, const Path& path, double start,
                     double seconds) {
  if (!(seconds > 0)) return;
  const double radius = stage.radiusOf(circle);
  const auto& near = stage.piecesNear(stage.sensorOutlines, Region::along(path, seconds, radius));
  for (auto ref = near.begin(); ref != near.end();) {
    const Slot slot = ref->shape;
    const FixedShape& sensor = stage.fixed[slot];
    const Vec centre = sensor.centreAt(start);
    const Path seen{path.start, path.flight, sensor.motion.velocity};
    times_.assign(1, 0);
    times_.push_back(seconds);
    for (; ref != near.end() && ref->shape == slot; ++ref) {
      appendCrossings(sensor.outline.piece(ref->piece, centre), seen, radius, seconds, times_);
    }
    if (!stage.meets(circle, slot, true)) continue;

    // Nothing changes between two crossings, so the midpoint tells, clear of any rounding.
    sortUnique(times_);
    for (std::size_t index = 1; index < times_.size(); ++index) {
      const Vec midpoint = seen.at((times_[index - 1] + times_[index]) / 2).position;
      // Summed in this order, no time is rounded past the start of the next flight.
      report(stage.circles.ids[circle], sensor.id, sensor.outline.touches(midpoint, radius, centre),
             stage.epoch + (start + times_[index - 1]), log);
    }
  }
}

void Sensors::catchUp(Stage& stage, EventLog& log) {
  const double time = stage.epoch + stage.now;
  for (const Slot circle : std::exchange(stage.unsensed, {})) {
    stage.circles.set(circle, kUnsensed, false);
    if (!stage.circles.bodies[circle].isAlive()) continue;
    const Id id = stage.circles.ids[circle];
    const Vec centre = stage.centreOf(circle);
    const double radius = stage.radiusOf(circle);

    List<Id> left = partnersOf(id, byCircle_);
    List<Id> entered;
    for (const PieceRef area : stage.piecesNear(stage.areas, Region::disc(centre, radius))) {
      const FixedShape& shape = stage.fixed[area.shape];
      if (shape.isSensor && stage.meets(circle, area.shape, true) &&
          shape.outline.touches(centre, radius, shape.centreAt(stage.now)) &&
          left.erase(shape.id) == 0) {
        entered.push_back(shape.id);
      }
    }
    for (const Id sensor : left) report(id, sensor, false, time, log);
    for (const Id sensor : entered) report(id, sensor, true, time, log);
  }
}

void Sensors::forget(Id id, double time, EventLog& log) {
  for (const Id sensor : partnersOf(id, byCircle_)) report(id, sensor, false, time, log);
  for (const Id circle : partnersOf(id, bySensor_)) report(circle, id, false, time, log);
}

void Sensors::forgetAll(double time, EventLog& log) {
  while (byCircle_.firstFrom(0) != KeySet::kNone) {
    forget(static_cast<Id>(byCircle_.firstFrom(0) >> 32), time, log);
  }
}

void Sensors::report(Id circle, Id sensor, bool isInside, double time, EventLog& log) {
  if (byCircle_.has(keyOf(circle, sensor)) == isInside) return;
  bySensor_.set(keyOf(sensor, circle), isInside);
  byCircle_.set(keyOf(circle, sensor), isInside);
  log.record({isInside ? EventType::kEnter : EventType::kLeave, circle, sensor, time});
}

}  // namespace carom
