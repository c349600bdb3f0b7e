#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "carom/settings.hpp"
#include "carom/shapes.hpp"
#include "carom/vec.hpp"

namespace carom {

enum class EventType : std::uint8_t { kHit, kEnter, kLeave };

struct Event {
  EventType type = EventType::kHit;
  /// A circle; of two, the lower id.
  Id a = 0;
  /// What it hit, or the sensor.
  Id b = 0;
  double time = 0;
  /// For a hit: where, the normal from `b` to `a`, and the impulse along it.
  Vec point{};
  Vec normal{};
  double impulse = 0;
};

struct Stats {
  std::size_t circles = 0;
  /// All so far, walls too.
  std::uint64_t collisions = 0;
  double kineticEnergy = 0;
  /// Zero at the origin.
  double potentialEnergy = 0;
  Vec momentum{};
  /// The one in use.
  Solver solver = Solver::kExact;
};

/// Every circle, in the order added, for drawing.
struct CircleArrays {
  std::vector<Id> id;
  std::vector<double> cx, cy, r, vx, vy, angle;
};

}  // namespace carom
